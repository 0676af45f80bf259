// A fixture: what a game records about the league match that it is part of, with each team's lineup.

import type { Scoreboard } from "./scoreboard.ts";

export interface FixtureLine {
  /** The league member's number. Absent for a vacancy. */
  readonly member?: number;
  /** The member's player number in the game. Absent for a blind or a vacancy. */
  readonly player?: number;
  /** The absent member's name. Set only for a blind; a player's name is in the game. */
  readonly name?: string;
  /**
   * The line's handicap if nobody bowls it. A player's own handicap is in the game, so a player's line has this
   * only if the league gives a blind another.
   */
  readonly handicap?: number;
  /** The pins that this line scores if nobody bowls it: the blind score or the vacancy score. */
  readonly absent: number;
  /** What the team gets whatever the player bowls, in a league that gives a newcomer a fixed score. */
  readonly teamTotal?: number;
  /** The member has no average yet, so their handicap or blind score changes with tonight's games. */
  readonly provisional?: true;
}

export interface FixtureTeam {
  readonly team: number;
  readonly name: string;
  /** The team's handicap, in a league that gives one from the difference between the teams' averages. */
  readonly handicap?: number;
  /** The revision of the lineup that `lines` came from. A lineup that the desk gives later has a higher one. */
  readonly revision: number;
  readonly lines: readonly FixtureLine[];
}

export interface Fixture {
  /** The league's id. */
  readonly id: string;
  readonly week: number;
  /** The fewest bowlers that a team needs. A team with fewer forfeits the game. @default 1 */
  readonly legalLineup?: number;
  readonly teams: readonly FixtureTeam[];
}

/** A game as the API shows it, with its fixture if it is part of a league's match. */
export interface FixtureBoard extends Scoreboard {
  readonly league?: Fixture;
}
