// The Highs tab: the season's best games and series, of teams and of bowlers, scratch and with handicap.

import type { ComponentChildren } from "preact";
import { givesBowlersHandicap } from "../../../../domain/league/averages.ts";
import type { LeagueRules } from "../../../../domain/league/league.ts";
import type { Highs } from "../../../../domain/league/team-standings.ts";
import type { League, Standings } from "../../../client/index.ts";
import { standingsQuery } from "../../shared/queries.ts";
import { TabFrame, type TabProps } from "./tab-frame.tsx";
import { MemberLink, Table, TeamLink } from "./table.tsx";

type Contender = Highs & { readonly link: ComponentChildren };
type Leader = { readonly link: ComponentChildren; readonly pins: number };

const KINDS: readonly (readonly [high: keyof Highs, title: string, withHandicap: boolean])[] = [
  ["highGame", "game", false],
  ["highSeries", "series", false],
  ["highGameWithHandicap", "game + hcp", true],
  ["highSeriesWithHandicap", "series + hcp", true],
];

export function HighsTab(props: TabProps) {
  return (
    <TabFrame {...props} tab="Highs" read={({ id }, readShared) => readShared(standingsQuery(id))}>
      {(league, standings) => (
        <HighScores league={league} rules={league.rules} standings={standings} places={5} />
      )}
    </TabFrame>
  );
}

export function HighScores({
  league,
  rules,
  standings,
  places,
}: {
  league: League;
  /** Those of the standings' last week. */
  rules: LeagueRules;
  standings: Standings;
  places: number;
}) {
  const teams = standings.teams.map((each) => ({
    ...each,
    link: <TeamLink league={league} number={each.team} />,
  }));
  const members = standings.members.map((each) => ({
    ...each,
    link: <MemberLink league={league} number={each.member} />,
  }));
  const lists = [
    ...listsOf("Team", teams, Boolean(rules.handicap), places),
    ...listsOf("Bowler", members, givesBowlersHandicap(rules), places),
  ];
  if (lists.length === 0) return <p class="quiet">No games have been bowled yet.</p>;
  const tables = lists.map(({ title, leaders }) => (
    <Table
      key={title}
      rows={leaders}
      columns={[
        { heading: <b>{title}</b>, cell: ({ link }) => link, kind: "label" },
        { heading: "Pins", cell: ({ pins }) => pins, kind: "chief" },
      ]}
    />
  ));
  return <div class="league-highs">{tables}</div>;
}

function listsOf(whose: string, contenders: readonly Contender[], hasHandicap: boolean, places: number) {
  return KINDS.filter(([, , withHandicap]) => hasHandicap || !withHandicap)
    .map(([high, title]) => ({ title: `${whose} ${title}`, leaders: leadersIn(contenders, high, places) }))
    .filter(({ leaders }) => leaders.length > 0);
}

// Returns the best `places` contenders, and one more row if others tie with the last of them. That row names a
// single contender, or counts several: "and 3 more".
function leadersIn(contenders: readonly Contender[], high: keyof Highs, places: number): Leader[] {
  const ranked = contenders
    .flatMap(({ link, [high]: pins }) => (pins === undefined ? [] : [{ link, pins }]))
    .sort((one, other) => other.pins - one.pins);
  const leaders = ranked.slice(0, places);
  const tied = ranked.slice(places).filter(({ pins }) => pins === leaders.at(-1)?.pins);
  const [first, second] = tied;
  return [...leaders, ...(first && second ? [{ ...first, link: `and ${tied.length} more` }] : tied)];
}
