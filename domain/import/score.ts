// Games and scores in brief, as an import compares a file's with those that are there.

import type { Player } from "../bowling/game.ts";
import { nextBall } from "../bowling/line.ts";
import { SCORINGS, type ScoringName } from "../bowling/scoring.ts";
import { scoreOf } from "../bowling/total-only.ts";
import { groupBy } from "../group-by.ts";
import type { FileIdentity } from "./night.ts";

export interface PlayerScore {
  readonly name: string;
  /** The account or the regular whose result it is. A guest has none. */
  readonly bowlerId?: string;
  readonly total: number;
  readonly handicap?: number;
  /** The pins of each ball, with commas between them. Absent if only the total is known. */
  readonly balls?: string;
  readonly unfinished?: true;
}

export interface BriefGame extends FileIdentity {
  readonly playedAt?: string;
  readonly scoring?: ScoringName;
  readonly players: readonly PlayerScore[];
}

export interface FileGame extends BriefGame {
  /** In the importer's time zone. Absent if the file gives no date. */
  readonly day?: string;
}

/** A game that the account or the alley has now. */
export interface PresentGame extends BriefGame {
  /** Unique among the games. */
  readonly key: string;
  readonly id?: string;
  /** The same for all the games of one series. */
  readonly series: string;
  /** Its number in that series. */
  readonly number: number;
  /** The days that it may be on. There are two if it is unclear whether its time is a real one. */
  readonly days: readonly string[];
  /** Somebody has bowled a ball in it on Pinfall. */
  readonly bowled?: boolean;
}

/** Returns the player's score in brief, as that of `bowlerId`. */
export function playerScoreOf(
  player: Player,
  scoring: ScoringName = "traditional",
  bowlerId?: string,
): PlayerScore {
  const { name, handicap, line, total } = player;
  const score = { name, bowlerId, total: scoreOf(player, scoring), handicap };
  if (total !== undefined) return score;
  const balls = line.flatMap((frame) => frame.map(({ pins }) => pins)).join();
  return { ...score, balls, unfinished: nextBall(line, SCORINGS[scoring]) ? true : undefined };
}

/**
 * Whether two scores may be of one game. A total of 150 that was typed in may be the 150 whose balls are in a file.
 * Two games of 150 with different balls are two games.
 */
export function mayBeSameGame(one: PlayerScore, other: PlayerScore): boolean {
  const hasOtherBalls = one.balls !== undefined && other.balls !== undefined && one.balls !== other.balls;
  return one.total === other.total && one.unfinished === other.unfinished && !hasOtherBalls;
}

/** Returns the scores that are some bowler's or, if the game had only guests, all of them. */
export function scoresThatMatter<Score extends Pick<PlayerScore, "bowlerId">>(
  scores: readonly Score[],
): readonly Score[] {
  const bowlers = scores.filter(({ bowlerId }) => bowlerId !== undefined);
  return bowlers.length > 0 ? bowlers : scores;
}

/** Returns how many values the lists have in common. A value that is twice in both counts twice. */
export function countShared<Value>(one: readonly Value[], other: readonly Value[]): number {
  const others = groupBy(other, (value) => value);
  return one.filter((value) => others.get(value)?.pop() !== undefined).length;
}
