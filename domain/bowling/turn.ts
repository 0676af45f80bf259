// Whose turn it is.

import type { BallPlace, GameState } from "./game.ts";
import { type NextBall, nextBall } from "./line.ts";
import { SCORINGS } from "./scoring.ts";
import { laneOf, type Side } from "./sides.ts";

export interface Turn extends NextBall {
  readonly player: number;
  readonly name: string;
  /** Which of a Baker lineup is up. Whoever has the tenth frame bowls all of it. */
  readonly bowlerName?: string;
  /** Only in pair order. */
  readonly lane?: Side;
}

/**
 * Guarantees a player in mid-frame, else the one with the fewest complete frames, else the lowest number.
 * Gives nothing once the game is over.
 */
export function whoseTurn(game: GameState): Turn | undefined {
  return firstUp(turnsOf(game));
}

/** Guarantees an entry for each player, in order: their next ball, or nothing if they have none. */
export function turnsOf(game: GameState): (Turn | undefined)[] {
  return game.players.map((_, index) => turnOf(game, index + 1));
}

/** Needs turns in their players' order. Guarantees the one that `whoseTurn` would pick among them. */
export function firstUp(turns: readonly (Turn | undefined)[]): Turn | undefined {
  return turns.reduce((first, turn) => (turn && (!first || goesBefore(turn, first)) ? turn : first), undefined);
}

/** Gives the ball that player `number` will bowl next, or nothing if they have finished or withdrawn. */
export function turnOf(game: GameState, number: number): Turn | undefined {
  const player = game.players[number - 1];
  if (!player || player.withdrawn || player.total !== undefined) return undefined;
  const next = nextBall(player.line, SCORINGS[game.scoring]);
  if (!next) return undefined;
  const { frame, ball, rack } = next;
  const bowlerName = player.lineup?.[(frame - 1) % player.lineup.length];
  return { player: number, name: player.name, frame, ball, rack, bowlerName, lane: laneOf(player, frame) };
}

function goesBefore(one: Turn, other: Turn): boolean {
  const midFrame = ({ ball }: Turn): boolean => ball > 1;
  return midFrame(one) === midFrame(other) ? one.frame < other.frame : midFrame(one);
}

// Which ball was bowled last.

/** Guarantees some player's newest ball. Gives nothing unless one that was bowled in this game is still there. */
export function lastBowled({ trail: newest, players }: GameState): BallPlace | undefined {
  // For each frame, the lowest ball that was taken back later than the entry in hand.
  const goneFrom = new Map<string, number>();
  for (let trail = newest; trail; trail = trail.earlier) {
    const { player, frame, ball, takenBack } = trail;
    const key = `${player} ${frame}`;
    if (ball >= (goneFrom.get(key) ?? Number.POSITIVE_INFINITY)) continue;
    // A correction may since have lengthened, shortened or emptied the frame.
    const balls = players[player - 1]?.line[frame - 1];
    if (takenBack) goneFrom.set(key, ball);
    else if (balls) return { player, frame, ball: balls.length };
  }
  return undefined;
}

/**
 * Guarantees the ball that came last if everyone took turns: that of a player in mid-frame, else the one in the
 * highest frame, else the highest number's. Gives nothing if nobody has a ball.
 */
export function lastByTurns(game: GameState): BallPlace | undefined {
  const newest = game.players.flatMap((_, index) => newestBallOf(game, index + 1) ?? []);
  const midFrame = newest.filter(({ player, frame }) => turnOf(game, player)?.frame === frame);
  const candidates = midFrame.length > 0 ? midFrame : newest;
  return candidates.sort((one, other) => other.frame - one.frame || other.player - one.player)[0];
}

/** Gives the ball at the end of a player's line, or nothing if they have none. */
export function newestBallOf({ players }: GameState, player: number): BallPlace | undefined {
  const line = players[player - 1]?.line ?? [];
  const balls = line[line.length - 1];
  return balls && { player, frame: line.length, ball: balls.length };
}

// Play across a pair of lanes, where somebody may be up on each.

/**
 * Guarantees, of those due on `lane`, the one in mid-frame, else the lowest frame, else the lowest number.
 * Gives nothing if nobody is due there, as nobody is outside pair order.
 */
export function whoIsUpOn(game: GameState, lane: Side): Turn | undefined {
  return firstUpOn(turnsOf(game), lane);
}

/** Needs turns in their players' order. Guarantees the one that `whoIsUpOn` would pick among them. */
export function firstUpOn(turns: readonly (Turn | undefined)[], lane: Side): Turn | undefined {
  return firstUp(turns.filter((turn) => turn?.lane === lane));
}
