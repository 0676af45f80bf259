// A league's standings, as data and as CSV: the teams' places, and each member's pins, average, handicap and
// highs.

import { cellForName, csvOf } from "../csv.ts";
import { bowlerHandicap, formOf, isCounted, NO_GAMES } from "./averages.ts";
import type { League, Member, Tally } from "./league.ts";
import { hasResult, type LineGame, type MatchSide } from "./match.ts";
import { isUnderWay } from "./nights.ts";
import { hasMemberLeft, isMemberIn, memberIn, rulesIn } from "./past.ts";
import { type ReckonedWeek, sidesIn } from "./season.ts";
import {
  type CountedNight,
  type Highs,
  highsOf,
  type Pins,
  pinsTogether,
  type TeamStanding,
  teamStandingsOf,
} from "./team-standings.ts";

export interface MemberStanding extends Tally, Highs {
  readonly member: number;
  readonly name: string;
  /** Absent for a substitute, and for a member who has left. */
  readonly team?: number;
  readonly left?: true;
  /** `average` and `handicap` are those that the member would have in the next week. */
  readonly average: number;
  readonly handicap: number;
  /** Set if `average` is the member's entering average. */
  readonly entering?: true;
  /** Set if the member has no average yet. `average` is then the league's `unknownAverage`. */
  readonly unrated?: true;
}

export interface Standings {
  /** The last week that has come and has a score, among the weeks that these standings cover. */
  readonly week?: number;
  readonly teams: readonly TeamStanding[];
  readonly members: readonly MemberStanding[];
}

/** A member's games for one team in one week, including blinds. */
export interface MemberNight {
  readonly week: number;
  readonly date: string;
  readonly team: number;
  readonly games: readonly (LineGame & { readonly game: number })[];
}

export interface Viewpoint {
  /** The week whose teams, rosters and rules the standings show. @default the latest */
  readonly to?: number;
  /** Today's date. Without it, every week counts as having come. */
  readonly today?: string;
}

interface NightInWeek extends CountedNight {
  readonly week: number;
}

const CSV_COLUMNS = {
  place: "Place",
  won: "Won",
  lost: "Lost",
  scratchPins: "Scratch pins",
  handicapPins: "Pins with handicap",
  games: "Games",
  average: "Average",
  handicap: "Handicap",
  highGame: "High game",
  highSeries: "High series",
  highGameWithHandicap: "High game with handicap",
  highSeriesWithHandicap: "High series with handicap",
} as const satisfies Partial<Record<keyof (TeamStanding & MemberStanding), string>>;

type CsvFigures = Partial<Record<keyof typeof CSV_COLUMNS, number>>;

/**
 * Needs every week from the first. Returns the standings. With `from`, the totals cover only that week and
 * later ones. Without `from`, they cover every week, plus each team's and member's `carriedIn`. Averages always
 * cover all the `weeks`.
 */
export function standingsOf(
  league: League,
  weeks: readonly ReckonedWeek[],
  from?: number,
  { to = Infinity, today }: Viewpoint = {},
): Standings {
  const asOf = Math.max(to, 1);
  const nights = nightsByMember(league, weeks);
  const listed = league.members.filter(
    (member) => isMemberIn(league, member, asOf) || nights.has(member.number),
  );
  const period = weeks.filter(({ number }) => number >= (from ?? 1));
  return {
    week: latestBowled(period, today),
    teams: teamStandingsOf(league, weeks, from, asOf),
    members: listed.map((member) => memberStandingOf(league, member, nights.get(member.number), asOf, from)),
  };
}

/**
 * Needs every week from the first. Returns the member's standing over those weeks, with each night for which
 * the member has a score, in the order of the weeks.
 */
export function seasonOf(
  league: League,
  weeks: readonly ReckonedWeek[],
  member: Member,
): MemberStanding & { readonly nights: readonly MemberNight[] } {
  const nights = weeks.flatMap((week) =>
    sidesIn([week]).map((side) => ({
      week: week.number,
      date: side.bowledOn ?? week.date,
      team: side.team,
      games: gamesOf(side, member.number),
    })),
  );
  return {
    ...memberStandingOf(league, member, nightsByMember(league, weeks).get(member.number), Infinity),
    nights: nights.filter(({ games }) => games.length > 0),
  };
}

/**
 * Returns the standings as one CSV table, with the teams by place and then the members. All rows have the same
 * length, and a spreadsheet will not run a name as a formula.
 */
export function csvStandings({ teams, members }: Standings): string {
  const teamNames = new Map<number | undefined, string>(
    teams.map(({ team, name }) => [team, cellForName(name)]),
  );
  const rowOf = (kind: string, number: number, name: string, team: string, figures: CsvFigures): string[] => [
    ...[kind, String(number), cellForName(name), team],
    ...Object.keys(CSV_COLUMNS).map((figure) => String(Reflect.get(figures, figure) ?? "")),
  ];
  return csvOf([
    ["Row", "Number", "Name", "Team", ...Object.values(CSV_COLUMNS)],
    ...teams.map((team) => rowOf("team", team.team, team.name, "", team)),
    ...members.map((each) =>
      rowOf("member", each.member, each.name, teamNames.get(each.team) ?? "", {
        ...each,
        scratchPins: each.pins,
      }),
    ),
  ]);
}

// Returns the nights of each member who has a score, even if it is a blind or is not counted. A member who bowls for
// two teams in one week has two nights.
function nightsByMember(league: League, weeks: readonly ReckonedWeek[]): Map<number, NightInWeek[]> {
  const nights = new Map<number, NightInWeek[]>();
  for (const week of weeks) {
    const { games: gamesANight } = rulesIn(league, week.number);
    for (const side of sidesIn([week]))
      for (const [member, games] of countedByMember(side)) {
        if (!nights.has(member)) nights.set(member, []);
        nights.get(member)?.push({ week: week.number, games, isWhole: games.length === gamesANight });
      }
  }
  return nights;
}

function countedByMember({ lines }: MatchSide): Map<number, Pins[]> {
  const counted = new Map<number, Pins[]>();
  for (const { games } of lines)
    for (const game of games) {
      const { member, total, handicap } = game;
      if (member === undefined || total === undefined) continue;
      if (!counted.has(member)) counted.set(member, []);
      if (isCounted(game)) counted.get(member)?.push({ scratch: total, withHandicap: total + handicap });
    }
  return counted;
}

function memberStandingOf(
  league: League,
  latest: Member,
  nights: readonly NightInWeek[] = [],
  asOf: number,
  from?: number,
): MemberStanding {
  const member = memberIn(latest, asOf);
  const rules = rulesIn(league, asOf);
  const record = tallyOf(nights, member.carriedIn);
  const period = nights.filter(({ week }) => week >= (from ?? 1));
  const { average, entering, provisional } = formOf(rules, member, record);
  return {
    member: member.number,
    name: member.name,
    team: isMemberIn(league, latest, asOf) ? member.team : undefined,
    left: hasMemberLeft(league, latest, asOf) || undefined,
    ...(from === undefined ? record : tallyOf(period)),
    average,
    handicap: bowlerHandicap(rules, average, member.basis),
    entering,
    unrated: provisional,
    ...highsOf(period),
  };
}

function tallyOf(nights: readonly CountedNight[], carried: Tally = NO_GAMES): Tally {
  const count = nights.reduce((games, night) => games + night.games.length, carried.games);
  return {
    games: count,
    pins: nights.reduce((pins, { games }) => pins + pinsTogether(games).scratch, carried.pins),
  };
}

function gamesOf({ lines }: MatchSide, member: number): MemberNight["games"] {
  return lines
    .flatMap(({ games }) =>
      games.flatMap((game, index) =>
        game.member === member && game.total !== undefined ? { game: index + 1, ...game } : [],
      ),
    )
    .sort((one, other) => one.game - other.game);
}

// A week whose date is still to come counts only if all its teams have bowled it, and the week before counts too. That
// is a league which is running ahead of its schedule, and not one team bowling ahead.
function latestBowled(weeks: readonly ReckonedWeek[], today?: string): number | undefined {
  let latest: ReckonedWeek | undefined;
  for (const [index, week] of weeks.entries()) {
    const sides = sidesIn([week]);
    const days = sides.filter(hasResult).map(({ bowledOn }) => bowledOn);
    const hasCome = today === undefined || (week.date <= today && isUnderWay(week, days, today));
    const isNextInFull = latest === weeks[index - 1] && sides.every(hasResult);
    if (days.length > 0 && (hasCome || isNextInFull)) latest = week;
  }
  return latest?.number;
}
