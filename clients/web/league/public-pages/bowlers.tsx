// The Bowlers tab: every bowler's pins, games, average and handicap, team by team, and one bowler's record week
// by week.

import { useState } from "preact/hooks";
import { givesBowlersHandicap } from "../../../../domain/league/averages.ts";
import type { League, MemberRecord, Standings } from "../../../client/index.ts";
import { counted } from "../../../words.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import type { Query } from "../../shared/cache.tsx";
import { type Figure, FigureCards } from "../../shared/controls/figures.tsx";
import { Field } from "../../shared/controls/form.tsx";
import { leagueKey, standingsQuery } from "../../shared/queries.ts";
import { isFoundBy } from "../../shared/search.ts";
import { dateInWords } from "../../shared/weeks.ts";
import { LEAGUE_ADDRESSES } from "../addresses.ts";
import { teamName } from "../names.ts";
import { type ReadShared, TabFrame, type TabProps } from "./tab-frame.tsx";
import { gameColumns, MemberLink, ScoreCell, seriesOf, Table, TeamLink } from "./table.tsx";

type Members = Standings["members"];

// The substitutes are split into short tables, because one long table would make one column of the wall sheet
// longer than the rest.
const SUBSTITUTES_PER_TABLE = 5;

export function BowlersTab(props: TabProps) {
  const [search, setSearch] = useState("");
  return (
    <TabFrame {...props} tab="Bowlers" read={({ id }, readShared) => readShared(standingsQuery(id))}>
      {(league, { members }) => {
        const found = members.filter(({ name, team }) =>
          isFoundBy(search, `${name} ${team ? teamName(league, team) : "Substitutes"}`),
        );
        return (
          <>
            <Field
              label="Find a bowler or a team"
              type="search"
              onInput={(event) => setSearch(event.currentTarget.value)}
            />
            {found.length === 0 && <p class="quiet">Nobody was found.</p>}
            <Rosters league={league} members={found} />
          </>
        );
      }}
    </TabFrame>
  );
}

export function Rosters({ league, members }: { league: League; members: Members }) {
  const tables = rostersOf(league, members).map(([title, bowlers], index) => (
    <Table
      key={index}
      rows={bowlers}
      columns={[
        {
          heading: <b dir="auto">{title}</b>,
          cell: ({ member }) => <MemberLink league={league} number={member} />,
          kind: "label",
        },
        { heading: "Pins", cell: ({ pins }) => pins },
        { heading: "Gms", cell: ({ games }) => games },
        { heading: "Avg", cell: ({ average, unrated }) => (unrated ? "–" : average), kind: "chief" },
        givesBowlersHandicap(league.rules) && {
          heading: "Hcp",
          cell: ({ handicap, unrated }) => (unrated ? "–" : handicap),
        },
      ]}
    />
  ));
  return <div class="league-rosters">{tables}</div>;
}

function rostersOf({ teams }: League, members: Members): (readonly [title: string, bowlers: Members])[] {
  const rosters = teams.map(
    ({ number, name }) => [name, members.filter(({ team }) => team === number)] as const,
  );
  const substitutes = members.filter(({ team }) => team === undefined);
  while (substitutes.length > 0) rosters.push(["Substitutes", substitutes.splice(0, SUBSTITUTES_PER_TABLE)]);
  return rosters.filter(([, bowlers]) => bowlers.length > 0);
}

type MemberNight = MemberRecord["nights"][number];

interface RecordProps {
  readonly league: League;
  readonly record: MemberRecord;
}

export function MemberTab(props: TabProps) {
  const { detail } = props;
  const read = async ({ id, members }: League, readShared: ReadShared) =>
    members[Number(detail) - 1] && readShared(recordQuery(id, Number(detail)));
  return (
    <TabFrame
      {...props}
      tab="Bowlers"
      back={{ text: "Bowlers", address: LEAGUE_ADDRESSES.member(props.id) }}
      read={read}
    >
      {(league, record) =>
        record ? <SeasonRecord league={league} record={record} /> : <p>The league has no such bowler.</p>
      }
    </TabFrame>
  );
}

function recordQuery(leagueId: string, member: number): Query<MemberRecord> {
  return {
    key: [...leagueKey(leagueId), "member", member],
    read: ({ leagues }) => leagues.getMember(leagueId, member),
  };
}

function SeasonRecord({ league, record }: RecordProps) {
  const carried = league.members[record.member - 1]?.carriedIn;
  return (
    <>
      <div>
        <h2 dir="auto">{record.name}</h2>
        {record.team ? <TeamLink league={league} number={record.team} /> : <p class="quiet">Substitute</p>}
      </div>
      <section class="card">
        <h2>Week by week</h2>
        {record.nights.length > 0 ? (
          <Nights league={league} record={record} />
        ) : (
          <p class="quiet">No scores yet.</p>
        )}
        {carried && (
          <p class="quiet">
            The figures include {counted(carried.pins, "pin")} in {counted(carried.games, "game")} from before.
          </p>
        )}
      </section>
      <FigureCards figures={figuresOf(league, record)} />
    </>
  );
}

function figuresOf({ rules, members }: League, record: MemberRecord): Figure[] {
  const { average, handicap, unrated, pins, games } = record;
  const hasHandicap = givesBowlersHandicap(rules);
  const beside = (high?: number) => (hasHandicap && high !== undefined ? `best with handicap ${high}` : "");
  const nextHandicap: Figure = ["Handicap", unrated ? undefined : handicap, "for the next week"];
  // Until the member has bowled enough games, the entering average applies, so the note must not suggest that
  // it is pins divided by games.
  const entered = members[record.member - 1]?.enteringAverage;
  const entering = entered !== undefined && games < rules.enteringAverageGames ? "as entered; " : "";
  return [
    [
      "Average",
      unrated ? undefined : average,
      `${entering}${counted(pins, "pin")} in ${counted(games, "game")}`,
    ],
    ...(hasHandicap ? [nextHandicap] : []),
    ["High game", record.highGame, beside(record.highGameWithHandicap)],
    ["High series", record.highSeries, beside(record.highSeriesWithHandicap)],
  ];
}

function Nights({ league, record }: RecordProps) {
  const weekOf = ({ week, date, team }: MemberNight) => (
    <>
      <a href={ADDRESSES.leagueWeek(league.id, week)}>Week {week}</a>
      <small>
        {" "}
        {dateInWords(date)}
        {team !== record.team && ` for ${teamName(league, team)}`}
      </small>
    </>
  );
  return (
    <div class="league-wide league-nights">
      <Table<MemberNight>
        rows={record.nights.toReversed()}
        columns={[
          { heading: "Week", cell: weekOf, kind: "label" },
          { heading: "Avg", cell: ({ games }) => games[0]?.average },
          givesBowlersHandicap(league.rules) && { heading: "Hcp", cell: ({ games }) => games[0]?.handicap },
          ...gameColumns<MemberNight>(league.rules.games, ({ games }, index) => (
            <ScoreCell game={games.find(({ game }) => game === index + 1)} />
          )),
          {
            heading: "Total",
            cell: ({ games }) => seriesOf(games.map(({ total, blind }) => (blind ? undefined : total))),
            kind: "chief",
          },
        ]}
      />
    </div>
  );
}
