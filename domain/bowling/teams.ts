// The teams that the players of a game bowl for, when the game is part of a match.

import type { Scoreboard } from "./scoreboard.ts";

export interface FixtureLine {
  /** A vacancy has none. */
  readonly member?: number;
  /** Their number in the game, if they bowl in it. */
  readonly player?: number;
  /** Only a blind has it. A player's name is in the game. */
  readonly name?: string;
  /** Only a blind or a vacancy has it. A player's handicap is in the game. */
  readonly handicap?: number;
  /** What the place scores if nobody bowls in it. */
  readonly absent: number;
}

export interface FixtureTeam {
  readonly team: number;
  readonly name: string;
  /** The team's own, where the league goes by the difference of averages. */
  readonly handicap?: number;
  /** Which of the lineups that the desk has given this is. */
  readonly revision: number;
  readonly lines: readonly FixtureLine[];
}

export interface Fixture {
  /** The league's. */
  readonly id: string;
  readonly week: number;
  /** A team with fewer bowlers forfeits the game. @default 1 */
  readonly legalLineup?: number;
  readonly teams: readonly FixtureTeam[];
}

/** A game as the API shows it, which may be a league's. */
export interface FixtureBoard extends Scoreboard {
  readonly league?: Fixture;
}
