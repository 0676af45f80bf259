// A league apart from its scores: its rules and their defaults, its teams and members, and its schedule.

import { type ScoringName, scoringOf } from "../bowling/scoring.ts";
import { allow, type Refusal, type Ruling, refuse } from "../ruling.ts";

export const MAX_TEAMS = 100;
export const MAX_MEMBERS = 1000;
export const MAX_WEEKS = 60;
export const MAX_TEAM_SIZE = 8;
export const MAX_GAMES_A_NIGHT = 8;
export const HANDICAP_METHODS = ["bowler", "difference"] as const;
export const ROUNDINGS = ["down", "nearest"] as const;
export const BLIND_CONTESTS = ["pins", "team"] as const;
export const TIE_BREAKS = ["handicap-pins", "scratch-pins"] as const;

export interface LeagueHandicap {
  /**
   * "bowler" gives each bowler a handicap. "difference" gives a handicap only to the weaker team, from the
   * difference between the teams' averages. @default bowler
   */
  readonly by?: (typeof HANDICAP_METHODS)[number];
  readonly basis?: number;
  /** A percentage with at most two decimals. */
  readonly percent: number;
  readonly max?: number;
}

/**
 * The points for winning each contest in a match: a game or the series, between teams or between opposite
 * bowlers.
 */
export interface PointValues {
  readonly teamGame: number;
  readonly teamSeries: number;
  readonly bowlerGame: number;
  readonly bowlerSeries: number;
}

/** What a team gets for a member with no entering average, until the member has bowled `games` games. */
export interface NewcomerRule {
  readonly games: number;
  readonly score: number;
  /** @default the league's handicap for an average of `score` */
  readonly handicap?: number;
}

/** In cents, for each member of a team. */
export interface Dues {
  readonly perNight: number;
  /** The part of `perNight` that goes to the alley. @default 0 */
  readonly lineage?: number;
}

export interface LeagueRules {
  /** The game that the league bowls. It is the same in every week. @default traditional */
  readonly scoring?: ScoringName;
  readonly teamSize: number;
  readonly games: number;
  /** Absent in a scratch league. */
  readonly handicap?: LeagueHandicap;
  readonly enteringAverageGames: number;
  /** How averages, handicaps and a blind's percent come to whole pins. @default down */
  readonly rounding?: (typeof ROUNDINGS)[number];
  readonly blindPenalty: number;
  /** In place of `blindPenalty`: the percent of the average that comes off. */
  readonly blindPercent?: number;
  /** In place of both: the score of every blind. */
  readonly blindScore?: number;
  readonly blindHandicap?: number;
  /** For how many nights a member can be a blind before the penalty applies. */
  readonly blindFreeNights?: number;
  /** What decides the points between two blinds that face each other. @default pins */
  readonly blindAgainstBlind?: (typeof BLIND_CONTESTS)[number];
  readonly newcomer?: NewcomerRule;
  readonly unknownAverage: number;
  readonly vacancy: number;
  readonly legalLineup: number;
  readonly earnWithin?: number;
  readonly points: PointValues;
  readonly tieBreak: (typeof TIE_BREAKS)[number];
  readonly dues?: Dues;
}

export interface NewRules extends Partial<Omit<LeagueRules, "points">> {
  readonly teamSize: number;
  readonly games: number;
  readonly points?: Partial<PointValues>;
}

/** The pins that a member has knocked down, and in how many games. */
export interface Tally {
  readonly pins: number;
  readonly games: number;
}

export interface TeamRecord {
  readonly won: number;
  readonly lost: number;
  readonly scratchPins: number;
  /** Pins with handicap. */
  readonly handicapPins: number;
}

export interface NewTeam {
  readonly name: string;
  readonly carriedIn?: Partial<TeamRecord>;
}

export interface NewMember {
  readonly name: string;
  /** The number of the member's team. Absent for a substitute. */
  readonly team?: number;
  readonly enteringAverage?: number;
  /** A handicap basis for this member, which overrides the league's. */
  readonly basis?: number;
  readonly carriedIn?: Tally;
  /** The id of the alley's regular whose history gets this member's games. The API never shows it. */
  readonly bowlerId?: string;
}

/** Values that were in force up to and including week `toWeek`. past.ts reads and writes lists of them. */
export type Until<Values> = Values & { readonly toWeek: number };

/** The part of a team that can change from one week to the next. */
export interface TeamStatus {
  readonly left?: true;
  /** Members' numbers in bowling order. Anybody on the team who is not listed follows, by number. */
  readonly order?: readonly number[];
}

/** The part of a member that can change from one week to the next. */
export interface MemberStatus extends Pick<NewMember, "team" | "basis"> {
  readonly left?: true;
}

export interface Team extends NewTeam, TeamStatus {
  readonly number: number;
  /** The team's first week. @default 1 */
  readonly joined?: number;
  readonly earlier?: readonly Until<TeamStatus>[];
}

export interface Member extends NewMember, MemberStatus {
  readonly number: number;
  /** The member's first week. @default 1 */
  readonly joined?: number;
  readonly earlier?: readonly Until<MemberStatus>[];
}

export interface Pairing {
  readonly lanes: readonly number[];
  /** The numbers of the two teams, or of one team that has a bye. */
  readonly teams: readonly number[];
}

export interface ScheduledWeek {
  readonly number: number;
  /** Such as 2026-09-08. */
  readonly date: string;
  readonly positionRound?: true;
  /** Empty for a position round until its pairings are fixed. */
  readonly matches: readonly Pairing[];
}

/** The rules, teams and members have their latest values. For those of one week, use past.ts. */
export interface League {
  readonly name: string;
  readonly rules: LeagueRules;
  readonly earlierRules?: readonly Until<{ readonly rules: LeagueRules }>[];
  /** Team n is `teams[n - 1]`. */
  readonly teams: readonly Team[];
  /** In order of number. A removed member leaves a gap, so find one with `memberOf`. */
  readonly members: readonly Member[];
  /** The members who were removed as mistakes. Their numbers are not used again, and the API never shows them. */
  readonly removed?: readonly Member[];
  /** The weeks in order of number. Numbers may be skipped. */
  readonly schedule: readonly ScheduledWeek[];
  /**
   * The weeks after which the season is split into parts. A position round, which pairs the teams by their
   * places, counts only the weeks of the current part.
   */
  readonly splitAfter: readonly number[];
  /** The lower lane of a position round's first match. */
  readonly firstLane?: number;
  /** The nights off. If it is absent, `nightsOff` works them out from the gaps between the weeks. */
  readonly skipDates?: readonly string[];
  /** When a night begins, such as 18:30, and for how long it holds its lanes. */
  readonly time?: string;
  readonly minutes?: number;
}

/** Returns the member who has that number, or undefined if nobody has. */
export function memberOf<Listed extends Pick<Member, "number">>(
  { members }: { readonly members: readonly Listed[] },
  number = 0,
): Listed | undefined {
  // Member n is at index n - 1, or a few places before it if some members were removed.
  let index = Math.min(number, members.length) - 1;
  while ((members[index]?.number ?? 0) > number) index--;
  return members[index]?.number === number ? members[index] : undefined;
}

/**
 * Needs each number to be within the range that some game allows. Returns the rules with defaults filled in, or a
 * refusal if one is too high for the league's game, or if two of them contradict each other.
 */
export function judgeRules(asked: NewRules): Ruling<LeagueRules> {
  const rules = withDefaults(asked);
  const { handicap, legalLineup, teamSize, dues } = rules;
  if (dues && (dues.lineage ?? 0) > dues.perNight)
    return refuse(
      "invalid-request",
      "The lineage is paid out of the dues, so it cannot be more than they are.",
    );
  if (legalLineup > teamSize)
    return refuse("invalid-request", `A team of ${teamSize} can never have a legal lineup of ${legalLineup}.`);
  if (handicap && (handicap.by === "difference") !== (handicap.basis === undefined))
    return refuse("invalid-request", 'A handicap has either a basis, or "by": "difference".');
  const { blindPenalty, blindScore, blindHandicap, newcomer, unknownAverage, vacancy, earnWithin } = rules;
  const scores = { blindPenalty, blindScore, blindHandicap, unknownAverage, vacancy, earnWithin };
  const nested = {
    "handicap basis": handicap?.basis,
    "newcomer's score": newcomer?.score,
    "newcomer's handicap": newcomer?.handicap,
  };
  return refusalOfTooHigh(rules, { ...scores, ...nested }, "The") ?? allow(rules);
}

/**
 * Needs scores, averages or handicaps by name, and the words that come before a name in a sentence. Returns a refusal if
 * one is above a perfect game of the league's scoring.
 */
export function refusalOfTooHigh(
  rules: Pick<LeagueRules, "scoring">,
  figures: Readonly<Record<string, number | undefined>>,
  whose: string,
): Refusal | undefined {
  const { perfectGame } = scoringOf(rules);
  const [name, figure] = Object.entries(figures).find(([, each = 0]) => each > perfectGame) ?? [];
  if (!name) return undefined;
  return refuse(
    "invalid-request",
    `${whose} ${name} is ${figure}, and a perfect game in this league is ${perfectGame}.`,
  );
}

/** True for a position round whose pairings are not fixed yet, and so still change with the standings. */
export function isOpen({ positionRound, matches }: ScheduledWeek): boolean {
  return positionRound === true && matches.length === 0;
}

/**
 * Needs the teams of each match. Returns the matches on consecutive pairs of lanes, starting at `firstLane`.
 */
export function onPairsFrom(firstLane: number, matches: readonly Pairing["teams"][]): Pairing[] {
  return matches.map((teams, pair) => ({ lanes: [firstLane + 2 * pair, firstLane + 2 * pair + 1], teams }));
}

/** Returns the lane from which new matches are placed: the league's `firstLane`, or else the lowest that it uses. */
export function firstLaneOf({ firstLane, schedule }: League): number {
  const lanes = schedule.flatMap(({ matches }) => matches.flatMap((match) => match.lanes));
  return firstLane ?? (lanes.length > 0 ? Math.min(...lanes) : 1);
}

/** Returns the rules with a default for each one that was left out. It checks nothing. */
export function withDefaults(asked: NewRules): LeagueRules {
  const { teamGame = 1, teamSeries = 1, bowlerGame = 0, bowlerSeries = 0 } = asked.points ?? {};
  const { vacancy } = scoringOf(asked).league;
  return {
    scoring: asked.scoring,
    teamSize: asked.teamSize,
    games: asked.games,
    handicap: asked.handicap,
    enteringAverageGames: asked.enteringAverageGames ?? 1,
    rounding: asked.rounding,
    blindPenalty: asked.blindPenalty ?? 10,
    blindPercent: asked.blindPercent,
    blindScore: asked.blindScore,
    blindHandicap: asked.blindHandicap,
    blindFreeNights: asked.blindFreeNights,
    blindAgainstBlind: asked.blindAgainstBlind,
    newcomer: asked.newcomer,
    unknownAverage: asked.unknownAverage ?? vacancy,
    vacancy: asked.vacancy ?? vacancy,
    legalLineup: asked.legalLineup ?? 1,
    earnWithin: asked.earnWithin,
    points: { teamGame, teamSeries, bowlerGame, bowlerSeries },
    tieBreak: asked.tieBreak ?? "handicap-pins",
    dues: asked.dues,
  };
}
