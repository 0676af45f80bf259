// What a league is, apart from its scores: its rules, its teams and members, and its schedule.

import { allow, type Ruling, refuse } from "../ruling.ts";

export const MAX_TEAMS = 100;
export const MAX_MEMBERS = 1000;
export const MAX_WEEKS = 60;

/** Pins over a number of games. */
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
  /** A substitute has none. */
  readonly team?: number;
  readonly enteringAverage?: number;
  /** In place of the league's. */
  readonly basis?: number;
  readonly carriedIn?: Tally;
  /** The alley's regular whose results their games go to. It is never shown. */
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
  /** One alone has a bye. */
  readonly teams: readonly number[];
}

export interface ScheduledWeek {
  readonly number: number;
  /** Such as 2026-09-08. */
  readonly date: string;
  readonly positionRound?: true;
  /** A position round has none until it is fixed. */
  readonly matches: readonly Pairing[];
}

/** Nobody is ever removed, so team and member n are the nth of their lists. */
export interface League {
  readonly name: string;
  readonly rules: LeagueRules;
  readonly teams: readonly Team[];
  readonly members: readonly Member[];
  /** By number, which may skip. */
  readonly schedule: readonly ScheduledWeek[];
  /** The weeks after which position rounds start from nothing. */
  readonly splitAfter: readonly number[];
  /** Where a position round's first match is bowled. */
  readonly firstLane?: number;
}

/** True for a position round whose pairings still follow the standings. */
export function isOpen({ positionRound, matches }: ScheduledWeek): boolean {
  return positionRound === true && matches.length === 0;
}

/** Guarantees each of `matches` on a pair of lanes, in their order from `firstLane`. */
export function onPairsFrom(firstLane: number, matches: readonly Pairing["teams"][]): Pairing[] {
  return matches.map((teams, pair) => ({ lanes: [firstLane + 2 * pair, firstLane + 2 * pair + 1], teams }));
}

// The rules that a league chooses for itself, and those that it gets if it does not choose.

export const MAX_TEAM_SIZE = 8;
export const MAX_GAMES_A_NIGHT = 8;
export const HANDICAP_METHODS = ["bowler", "difference"] as const;
export const TIE_BREAKS = ["handicap-pins", "scratch-pins"] as const;

export interface LeagueHandicap {
  /** Each bowler has one, or the weaker team gets one from the difference. @default bowler */
  readonly by?: (typeof HANDICAP_METHODS)[number];
  readonly basis?: number;
  /** With up to two decimals. */
  readonly percent: number;
  readonly max?: number;
}

/** What each contest of a match is worth. */
export interface Stakes {
  readonly teamGame: number;
  readonly teamSeries: number;
  readonly bowlerGame: number;
  readonly bowlerSeries: number;
}

export interface LeagueRules {
  readonly teamSize: number;
  readonly games: number;
  /** A scratch league has none. */
  readonly handicap?: LeagueHandicap;
  readonly enteringAverageGames: number;
  readonly blindPenalty: number;
  readonly unknownAverage: number;
  readonly vacancy: number;
  readonly legalLineup: number;
  readonly earnWithin?: number;
  readonly points: Stakes;
  readonly tieBreak: (typeof TIE_BREAKS)[number];
}

export interface NewRules extends Partial<Omit<LeagueRules, "points">> {
  readonly teamSize: number;
  readonly games: number;
  readonly points?: Partial<Stakes>;
}

/** Needs each number in its range. Guarantees every rule, by default where none was asked, and none that clash. */
export function judgeRules(asked: NewRules): Ruling<LeagueRules> {
  const rules = withDefaults(asked);
  const { handicap, legalLineup, teamSize } = rules;
  if (legalLineup > teamSize)
    return refuse("invalid-request", `A team of ${teamSize} can never have a legal lineup of ${legalLineup}.`);
  if (handicap && (handicap.by === "difference") !== (handicap.basis === undefined))
    return refuse("invalid-request", 'A handicap has either a basis, or "by": "difference".');
  return allow(rules);
}

function withDefaults(asked: NewRules): LeagueRules {
  const { teamGame = 1, teamSeries = 1, bowlerGame = 0, bowlerSeries = 0 } = asked.points ?? {};
  return {
    teamSize: asked.teamSize,
    games: asked.games,
    handicap: asked.handicap,
    enteringAverageGames: asked.enteringAverageGames ?? 1,
    blindPenalty: asked.blindPenalty ?? 10,
    unknownAverage: asked.unknownAverage ?? 120,
    vacancy: asked.vacancy ?? 120,
    legalLineup: asked.legalLineup ?? 1,
    earnWithin: asked.earnWithin,
    points: { teamGame, teamSeries, bowlerGame, bowlerSeries },
    tieBreak: asked.tieBreak ?? "handicap-pins",
  };
}
