// A league apart from its scores: its rules and their defaults, its teams and members, and its schedule.

import { allow, type Ruling, refuse } from "../ruling.ts";

export const DEFAULT_UNKNOWN_AVERAGE = 120;
export const MAX_TEAMS = 100;
export const MAX_MEMBERS = 1000;
export const MAX_WEEKS = 60;
export const MAX_TEAM_SIZE = 8;
export const MAX_GAMES_A_NIGHT = 8;
export const HANDICAP_METHODS = ["bowler", "difference"] as const;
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

export interface LeagueRules {
  readonly teamSize: number;
  readonly games: number;
  /** Absent in a scratch league. */
  readonly handicap?: LeagueHandicap;
  readonly enteringAverageGames: number;
  readonly blindPenalty: number;
  readonly unknownAverage: number;
  readonly vacancy: number;
  readonly legalLineup: number;
  readonly earnWithin?: number;
  readonly points: PointValues;
  readonly tieBreak: (typeof TIE_BREAKS)[number];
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

export interface Team extends NewTeam {
  readonly number: number;
}

export interface Member extends NewMember {
  readonly number: number;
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

/** Teams and members are never removed, so team n is `teams[n - 1]` and member n is `members[n - 1]`. */
export interface League {
  readonly name: string;
  readonly rules: LeagueRules;
  readonly teams: readonly Team[];
  readonly members: readonly Member[];
  /** The weeks in order of number. Numbers may be skipped. */
  readonly schedule: readonly ScheduledWeek[];
  /**
   * The weeks after which the season is split into parts. A position round, which pairs the teams by their
   * places, counts only the weeks of the current part.
   */
  readonly splitAfter: readonly number[];
  /** The lower lane of a position round's first match. */
  readonly firstLane?: number;
}

/**
 * Needs each number to be within its own range. Returns the rules with defaults filled in, or a refusal if two
 * of them contradict each other.
 */
export function judgeRules(asked: NewRules): Ruling<LeagueRules> {
  const rules = withDefaults(asked);
  const { handicap, legalLineup, teamSize } = rules;
  if (legalLineup > teamSize)
    return refuse("invalid-request", `A team of ${teamSize} can never have a legal lineup of ${legalLineup}.`);
  if (handicap && (handicap.by === "difference") !== (handicap.basis === undefined))
    return refuse("invalid-request", 'A handicap has either a basis, or "by": "difference".');
  return allow(rules);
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

/** Returns the rules with a default for each one that was left out. It checks nothing. */
export function withDefaults(asked: NewRules): LeagueRules {
  const { teamGame = 1, teamSeries = 1, bowlerGame = 0, bowlerSeries = 0 } = asked.points ?? {};
  return {
    teamSize: asked.teamSize,
    games: asked.games,
    handicap: asked.handicap,
    enteringAverageGames: asked.enteringAverageGames ?? 1,
    blindPenalty: asked.blindPenalty ?? 10,
    unknownAverage: asked.unknownAverage ?? DEFAULT_UNKNOWN_AVERAGE,
    vacancy: asked.vacancy ?? 120,
    legalLineup: asked.legalLineup ?? 1,
    earnWithin: asked.earnWithin,
    points: { teamGame, teamSeries, bowlerGame, bowlerSeries },
    tieBreak: asked.tieBreak ?? "handicap-pins",
  };
}
