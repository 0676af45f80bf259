// The season's best games and series, of teams and of bowlers, scratch and with handicap.

import type { ComponentChildren } from "preact";
import { givesBowlersHandicap } from "../../../../domain/league/averages.ts";
import type { Highs } from "../../../../domain/league/places.ts";
import type { League, Standings } from "../../../client/index.ts";
import { MemberLink, TeamLink } from "./names.tsx";
import { Table } from "./table.tsx";
import { LeagueView, type ViewProps } from "./view.tsx";

type Contender = Highs & { readonly link: ComponentChildren };
type Leader = { readonly link: ComponentChildren; readonly pins: number };

const KINDS: readonly (readonly [high: keyof Highs, title: string, withHandicap: boolean])[] = [
  ["highGame", "game", false],
  ["highSeries", "series", false],
  ["highGameWithHandicap", "game + hcp", true],
  ["highSeriesWithHandicap", "series + hcp", true],
];

export function HighsView({ reader }: ViewProps) {
  return (
    <LeagueView reader={reader} tab="Highs" read={() => reader.standings()}>
      {(league, standings) => <HighScores league={league} standings={standings} places={5} />}
    </LeagueView>
  );
}

export function HighScores({
  league,
  standings,
  places,
}: {
  league: League;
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
    ...listsOf("Team", teams, Boolean(league.rules.handicap), places),
    ...listsOf("Bowler", members, givesBowlersHandicap(league.rules), places),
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

// Whoever ties for the last place is never dropped: one is named, and more are counted.
function leadersIn(contenders: readonly Contender[], high: keyof Highs, places: number): Leader[] {
  const ranked = contenders
    .flatMap(({ link, [high]: pins }) => (pins === undefined ? [] : [{ link, pins }]))
    .sort((one, other) => other.pins - one.pins);
  const leaders = ranked.slice(0, places);
  const tied = ranked.slice(places).filter(({ pins }) => pins === leaders.at(-1)?.pins);
  const [first, second] = tied;
  return [...leaders, ...(first && second ? [{ ...first, link: `and ${tied.length} more` }] : tied)];
}
