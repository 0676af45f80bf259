// The Bowlers tab: every bowler's pins, games, average and handicap, team by team, and one bowler's record week
// by week.

import { useState } from "preact/hooks";
import { givesBowlersHandicap } from "../../../../domain/league/averages.ts";
import { memberOf } from "../../../../domain/league/league.ts";
import { hasMemberLeft, memberIn, rosterOf, rulesIn } from "../../../../domain/league/past.ts";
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
import { weekOfRosters } from "./season.tsx";
import { type ReadShared, TabFrame, type TabProps } from "./tab-frame.tsx";
import {
  Average,
  type Column,
  gameColumns,
  MemberLink,
  ScoreCell,
  seriesOf,
  Table,
  TeamLink,
} from "./table.tsx";

export type MemberStanding = Standings["members"][number];
type Members = readonly MemberStanding[];

// Members with no team are split into short tables, because one long table would make one column of the wall sheet
// longer than the rest.
const TEAMLESS_PER_TABLE = 5;
const SUBSTITUTES = "Substitutes";
const LEAVERS = "Left the league";

export function BowlersTab(props: TabProps) {
  const [search, setSearch] = useState("");
  const read = async (league: League, readShared: ReadShared) => {
    const to = await weekOfRosters(readShared, league);
    return { to, ...(await readShared(standingsQuery(league.id, { to }))) };
  };
  return (
    <TabFrame {...props} tab="Bowlers" read={read}>
      {(league, { to, members }) => {
        const found = members.filter((member) =>
          isFoundBy(search, `${member.name} ${groupOf(league, member)}`),
        );
        return (
          <>
            <Field
              label="Find a bowler or a team"
              type="search"
              onInput={(event) => setSearch(event.currentTarget.value)}
            />
            {found.length === 0 && <p class="quiet">Nobody was found.</p>}
            <Rosters league={league} members={found} week={to} />
            {found.some(({ entering }) => entering) && <p class="quiet">e: entering average</p>}
          </>
        );
      }}
    </TabFrame>
  );
}

interface RostersProps {
  readonly league: League;
  readonly members: Members;
  /** The week whose bowling order and rules apply. @default the latest */
  readonly week?: number;
  /** The columns that come before the season's figures. */
  readonly first?: readonly Column<MemberStanding>[];
}

export function Rosters({ league, members, week, first = [] }: RostersProps) {
  const tables = rostersOf(league, members, week).map(([title, bowlers], index) => (
    <Table
      key={index}
      rows={bowlers}
      columns={[
        {
          heading: <b dir="auto">{title}</b>,
          cell: ({ member }) => <MemberLink league={league} number={member} />,
          kind: "label",
        },
        ...first,
        { heading: "Pins", cell: ({ pins }) => pins },
        { heading: "Gms", cell: ({ games }) => games },
        { heading: "Avg", cell: (member) => (member.unrated ? "–" : <Average of={member} />), kind: "chief" },
        givesBowlersHandicap(rulesIn(league, week)) && {
          heading: "Hcp",
          cell: ({ handicap, unrated }) => (unrated ? "–" : handicap),
        },
      ]}
    />
  ));
  return <div class="league-rosters">{tables}</div>;
}

function rostersOf(
  league: League,
  members: Members,
  week?: number,
): (readonly [title: string, bowlers: Members])[] {
  const rosters = league.teams.map(({ number, name }) => {
    const order = rosterOf(league, number, week).map((member) => member.number);
    const own = members.filter(({ team }) => team === number);
    return [name, own.sort((one, other) => order.indexOf(one.member) - order.indexOf(other.member))] as const;
  });
  for (const title of [SUBSTITUTES, LEAVERS]) {
    const rest = members.filter((member) => member.team === undefined && groupOf(league, member) === title);
    while (rest.length > 0) rosters.push([title, rest.splice(0, TEAMLESS_PER_TABLE)]);
  }
  return rosters.filter(([, bowlers]) => bowlers.length > 0);
}

function groupOf(league: League, { team, left }: MemberStanding): string {
  if (team) return teamName(league, team);
  return left ? LEAVERS : SUBSTITUTES;
}

type MemberNight = MemberRecord["nights"][number];

interface RecordProps {
  readonly league: League;
  readonly record: MemberRecord;
}

export function MemberTab(props: TabProps) {
  const { detail } = props;
  return (
    <TabFrame
      {...props}
      tab="Bowlers"
      back={{ text: "Bowlers", address: LEAGUE_ADDRESSES.member(props.id) }}
      read={(league, readShared) => readRecord(readShared, league, Number(detail))}
    >
      {(league, record) =>
        record ? <SeasonRecord league={league} record={record} /> : <p>The league has no such bowler.</p>
      }
    </TabFrame>
  );
}

// The server's record has the member's team after every change, even one that is still weeks away.
async function readRecord(
  readShared: ReadShared,
  league: League,
  number: number,
): Promise<MemberRecord | undefined> {
  const member = memberOf(league, number);
  if (!member) return undefined;
  const [record, week] = await Promise.all([
    readShared(recordQuery(league.id, number)),
    weekOfRosters(readShared, league),
  ]);
  const left = hasMemberLeft(league, member, week) || undefined;
  return { ...record, left, team: left ? undefined : memberIn(member, week).team };
}

function recordQuery(leagueId: string, member: number): Query<MemberRecord> {
  return {
    key: [...leagueKey(leagueId), "member", member],
    read: ({ leagues }) => leagues.getMember(leagueId, member),
  };
}

function SeasonRecord({ league, record }: RecordProps) {
  const carried = memberOf(league, record.member)?.carriedIn;
  return (
    <>
      <div>
        <h2 dir="auto">{record.name}</h2>
        {record.team ? (
          <TeamLink league={league} number={record.team} />
        ) : (
          <p class="quiet">{record.left ? LEAVERS : "Substitute"}</p>
        )}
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

function figuresOf({ rules }: League, record: MemberRecord): Figure[] {
  const { average, handicap, unrated, pins, games } = record;
  const hasHandicap = givesBowlersHandicap(rules);
  const beside = (high?: number) => (hasHandicap && high !== undefined ? `best with handicap ${high}` : "");
  const nextHandicap: Figure = ["Handicap", unrated ? undefined : handicap, "for the next week"];
  // Until the member has bowled enough games, the entering average applies, so the note must not suggest that
  // it is pins divided by games.
  const entering = record.entering ? "as entered; " : "";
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
  const rules = record.nights.map(({ week }) => rulesIn(league, week));
  const averageOf = ({ games: [first] }: MemberNight) => (
    <>
      {first && <Average of={first} />}
      {first?.provisional && <small> provisional</small>}
    </>
  );
  return (
    <div class="league-wide league-nights">
      <Table<MemberNight>
        rows={record.nights.toReversed()}
        columns={[
          { heading: "Week", cell: weekOf, kind: "label" },
          { heading: "Avg", cell: averageOf },
          rules.some(givesBowlersHandicap) && { heading: "Hcp", cell: ({ games }) => games[0]?.handicap },
          ...gameColumns<MemberNight>(Math.max(...rules.map(({ games }) => games)), ({ games }, index) => (
            <ScoreCell game={games.find(({ game }) => game === index + 1)} />
          )),
          {
            heading: "Total",
            cell: ({ games }) => seriesOf(games.map(({ total, blind }) => (blind ? undefined : total))),
            kind: "chief",
          },
        ]}
      />
      {record.nights.some(({ games }) => games[0]?.entering) && <p class="quiet">e: entering average</p>}
    </div>
  );
}
