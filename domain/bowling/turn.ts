// The order of play: who is up next, on one lane or on a pair, and which ball was bowled last.

import type { BallPlace, GameState } from "./game.ts";
import { type NextBall, nextBall } from "./line.ts";
import { SCORINGS } from "./scoring.ts";
import { laneOf, type Side } from "./sides.ts";
import { turnOfFrame } from "./variant.ts";

/** The next ball that is due from one player. */
export interface Turn extends NextBall {
  readonly player: number;
  readonly name: string;
  /** The member of a Baker lineup who is up. Whoever starts the tenth frame bowls all of it. */
  readonly bowlerName?: string;
  /** The lane for this ball. Set only in pair order. */
  readonly lane?: Side;
}

/**
 * Returns the turn of the player who is up, or undefined once the game is over. A player in the middle of a
 * frame goes first, then one who is between the frames of a turn, then the player with the fewest complete frames, then the one with the lowest number.
 */
export function whoseTurn(game: GameState): Turn | undefined {
  return firstUp(turnsOf(game));
}

/**
 * Returns the turn that goes first, by the rule of `whoseTurn`, among the players who are due on `lane`.
 * Returns undefined if nobody is due there, which is always so outside pair order.
 */
export function whoIsUpOn(game: GameState, lane: Side): Turn | undefined {
  return firstUpOn(turnsOf(game), lane);
}

/** Returns the next turn of player `number`, or undefined if they have finished or withdrawn. */
export function turnOf(game: GameState, number: number): Turn | undefined {
  const player = game.players[number - 1];
  if (!player || player.withdrawn || player.total !== undefined) return undefined;
  const scoring = SCORINGS[game.scoring];
  const next = nextBall(player.line, scoring);
  if (!next) return undefined;
  const { frame, ball, rack } = next;
  const bowlerName = player.lineup?.[(turnOfFrame(frame, scoring) - 1) % player.lineup.length];
  return {
    player: number,
    name: player.name,
    frame,
    ball,
    rack,
    bowlerName,
    lane: laneOf(player, frame, scoring),
  };
}

/** Returns each player's next turn in player order, with undefined for a player who has no ball left. */
export function turnsOf(game: GameState): (Turn | undefined)[] {
  return game.players.map((_, index) => turnOf(game, index + 1));
}

/** Needs turns in player order. Returns the one that goes first, by the rule of `whoseTurn`. */
export function firstUp(turns: readonly (Turn | undefined)[]): Turn | undefined {
  return turns.reduce((first, turn) => (turn && (!first || goesBefore(turn, first)) ? turn : first), undefined);
}

/** Needs turns in player order. Returns the one that goes first on `lane`, by the rule of `whoseTurn`. */
export function firstUpOn(turns: readonly (Turn | undefined)[], lane: Side): Turn | undefined {
  return firstUp(turns.filter((turn) => turn?.lane === lane));
}

/**
 * Returns the position of the most recently bowled ball that is still in the game. Balls that came with the
 * set-up or with a latecomer do not count. Returns undefined if there is no such ball.
 */
export function lastBowled({ trail: newest, players }: GameState): BallPlace | undefined {
  // The loop goes from newest to oldest. For each player's frame, this holds the lowest ball number taken back
  // so far: older entries for that ball or a later one describe balls that are gone.
  const goneFrom = new Map<string, number>();
  for (let trail = newest; trail; trail = trail.earlier) {
    const { player, frame, ball, takenBack } = trail;
    const key = `${player} ${frame}`;
    if (ball >= (goneFrom.get(key) ?? Number.POSITIVE_INFINITY)) continue;
    // A correction may since have lengthened, shortened or emptied the frame, so use the balls that it has now.
    const balls = players[player - 1]?.line[frame - 1];
    if (takenBack) goneFrom.set(key, ball);
    else if (balls) return { player, frame, ball: balls.length };
  }
  return undefined;
}

/**
 * Returns the position of the ball that would be the last if everyone had bowled in turn, or undefined if
 * nobody has a ball. It prefers the player who is furthest into a turn, then the highest frame, then the highest
 * player number.
 */
export function lastByTurns(game: GameState): BallPlace | undefined {
  const newest = game.players.flatMap((_, index) => newestBallOf(game, index + 1) ?? []);
  const progressOf = ({ player }: BallPlace): number => progressInto(turnOf(game, player));
  return newest.sort(
    (one, other) => progressOf(other) - progressOf(one) || other.frame - one.frame || other.player - one.player,
  )[0];
}

/** Returns the position of the ball at the end of the player's line, or undefined if the line is empty. */
export function newestBallOf({ players }: GameState, player: number): BallPlace | undefined {
  const line = players[player - 1]?.line ?? [];
  const balls = line[line.length - 1];
  return balls && { player, frame: line.length, ball: balls.length };
}

function goesBefore(one: Turn, other: Turn): boolean {
  return (progressInto(other) - progressInto(one) || one.frame - other.frame) < 0;
}

/** True if the player is part-way through a frame, or between candlepin's two boxes, and so keeps the lane. */
export function isUnderWay(turn?: NextBall): boolean {
  return progressInto(turn) > 0;
}

// 2 in the middle of a frame, 1 between two frames of one turn, as after a candlepin bowler's first box, and otherwise 0.
function progressInto(turn?: NextBall): number {
  if (!turn) return 0;
  return turn.ball > 1 ? 2 : Math.sign((turn.frame - 1) % turn.rack.scoring.framesPerTurn);
}
