// A league's standings, as data and as CSV: the teams' places, and each member's pins, average, handicap and
// highs.

import { cellForName, csvOf } from "../csv.ts";
import { bowlerHandicap, establishedAverage, isCounted, NO_GAMES } from "./averages.ts";
import type { League, Member, Tally } from "./league.ts";
import type { LineGame, MatchSide } from "./match.ts";
import { type ReckonedWeek, recordsAfter, sidesIn } from "./season.ts";
import {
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
  readonly team?: number;
  /** `average` and `handicap` are those that the member would have in the next week. */
  readonly average: number;
  readonly handicap: number;
  /** Set if the member has no average yet. `average` is then the league's `unknownAverage`. */
  readonly unrated?: true;
}

export interface Standings {
  /** The last week that has a score, among the weeks that these standings cover. */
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
 * cover the whole season.
 */
export function standingsOf(league: League, weeks: readonly ReckonedWeek[], from?: number): Standings {
  const period = weeks.filter(({ number }) => number >= (from ?? 1));
  const records = recordsAfter(league, weeks);
  const nights = countedNights(league, period);
  return {
    week: period.filter(hasResults).at(-1)?.number,
    teams: teamStandingsOf(league, weeks, from),
    members: league.members.map((member, index) => {
      const carried = from === undefined ? member.carriedIn : undefined;
      return memberStandingOf(league, member, nights[index] ?? [], records[index] ?? NO_GAMES, carried);
    }),
  };
}

/**
 * Needs every week from the first. Returns the member's standing over those weeks, with each night for which
 * the member has a score, oldest first.
 */
export function seasonOf(
  league: League,
  weeks: readonly ReckonedWeek[],
  member: Member,
): MemberStanding & { readonly nights: readonly MemberNight[] } {
  const nights = weeks.flatMap((week) =>
    sidesIn([week]).map((side) => ({
      week: week.number,
      date: week.date,
      team: side.team,
      games: gamesOf(side, member.number),
    })),
  );
  const counted = countedNights(league, weeks)[member.number - 1] ?? [];
  const record = recordsAfter(league, weeks)[member.number - 1] ?? NO_GAMES;
  return {
    ...memberStandingOf(league, member, counted, record, member.carriedIn),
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

// Returns the counted games by member (member 1 at index 0) and then by night. A member who bowls for two teams
// in one week has two nights.
function countedNights({ members }: League, weeks: readonly ReckonedWeek[]): Pins[][][] {
  const nights = members.map((): Pins[][] => []);
  for (const side of sidesIn(weeks)) {
    const tonight = new Map<number, Pins[]>();
    for (const { games } of side.lines)
      for (const { member, total, handicap } of games.filter(isCounted)) {
        if (!tonight.has(member)) tonight.set(member, []);
        tonight.get(member)?.push({ scratch: total, withHandicap: total + handicap });
      }
    for (const [member, games] of tonight) nights[member - 1]?.push(games);
  }
  return nights;
}

function memberStandingOf(
  { rules }: League,
  member: Member,
  nights: readonly (readonly Pins[])[],
  record: Tally,
  carried: Tally = NO_GAMES,
): MemberStanding {
  const established = establishedAverage(rules, member, record);
  const average = established ?? rules.unknownAverage;
  return {
    member: member.number,
    name: member.name,
    team: member.team,
    games: nights.reduce((games, night) => games + night.length, carried.games),
    pins: carried.pins + pinsTogether(nights.map(pinsTogether)).scratch,
    average,
    handicap: bowlerHandicap(rules, average, member.basis),
    unrated: established === undefined || undefined,
    ...highsOf(nights, rules.games),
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

function hasResults({ matches }: ReckonedWeek): boolean {
  return matches.some(({ teams }) =>
    teams.some(({ points, lines }) => points > 0 || lines.some(({ games }) => games.length > 0)),
  );
}
