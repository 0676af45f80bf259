// Decides which game, player and frame a pinsetter's ball belongs to, or that nobody can be sure. It compares a
// snapshot of the lane from when the ball was read with the lane as it is now.

import { framesToCome } from "../../domain/alley/lane-order.ts";
import { judgeBall } from "../../domain/bowling/ball.ts";
import type { GameState } from "../../domain/bowling/game.ts";
import { gameFromScoreboard } from "../../domain/bowling/preview.ts";
import { type Turn, whoIsUpOn, whoseTurn } from "../../domain/bowling/turn.ts";
import type { Game, Lane, LaneBowl } from "../client/index.ts";
import { readOutcome } from "./input.ts";
import type { WaitingBall } from "./queue.ts";
import { type LaneSnapshot, samePlace, snapshotOf } from "./snapshot.ts";

export type Verdict =
  /** The bowl names its game, player, frame and ball, so the server cannot record it anywhere else, however late. */
  | { readonly is: "placed"; readonly bowl: LaneBowl }
  | { readonly is: "waiting"; readonly reason: string }
  | {
      readonly is: "aside";
      readonly reason: string;
      /** The game in which the ball was most likely bowled. */
      readonly gameId?: string;
      /**
       * The reason assumes that this is the lane's next ball. If an earlier one is held, that is given as the reason.
       */
      readonly isByTurn?: true;
    };

const NO_GAME = "The lane had no game.";
const NEVER_REACHED = "It was read before the lane had ever been reached.";
const OTHER_GAME = "The lane changed games while it waited.";
const OTHER_LANES = "The game changed lanes while it waited.";
const OTHER_PLAYERS = "Who bowls was changed while it waited.";
const TOUCHED = "Somebody else changed the game while it waited, and may have entered it.";
const GAME_OVER = "The game was over.";
const OUT_OF_STEP =
  "Somebody is catching up on this pair, or was, so it could be either of two bowlers' balls.";
const NOBODY_DUE = "Nobody is due on this lane of the pair. The other lane is behind.";
const NO_NEXT_GAME = "The game is over, and the next one has not been started.";

/** What the feed knows, apart from the ball and the lane. */
export interface Circumstances {
  /** The ball has only just been bowled, and no ball ahead of it had to wait. */
  readonly isPrompt: boolean;
  readonly unsteadyGameId?: string;
}

export function placeBall(ball: WaitingBall, lane: Lane, circumstances: Circumstances): Verdict {
  const { seen } = ball;
  const { game } = lane;
  if (!game) return { is: "aside", reason: seen?.gameId ? OTHER_GAME : NO_GAME, gameId: seen?.gameId };
  const now = snapshotOf(lane);
  if (!seen?.gameId || ![now.gameId, now.previous].includes(seen.gameId)) return fromAnotherGame(ball, game);
  const reason = reasonToDoubt(seen, now);
  if (reason) return { is: "aside", reason, gameId: seen.finished ? game.id : seen.gameId };
  // A delayed ball waits for the next game, as the bowlers may have gone on while the scoresheet was behind. A prompt
  // one was bowled with the scoresheet showing the game as over, so it may be practice.
  if (game.status === "finished")
    return circumstances.isPrompt
      ? { is: "aside", reason: GAME_OVER, gameId: game.id }
      : { is: "waiting", reason: NO_NEXT_GAME };
  return placeInGame(ball, game, now, circumstances);
}

// The ball was read before the feed knew of this game, so only the clocks can say whether this party may have bowled
// it. If so, it goes aside with this game's id, and the later balls are held too. No clock ever puts a ball on a
// scoresheet.
function fromAnotherGame({ seen, readAt }: WaitingBall, { id, startedAt, playedAt }: Game): Verdict {
  const mayBeTheirs = Date.parse(readAt) > Date.parse(startedAt ?? playedAt);
  return { is: "aside", reason: seen ? OTHER_GAME : NEVER_REACHED, gameId: mayBeTheirs ? id : seen?.gameId };
}

// Needs two snapshots of one party. The lane's version counts its changes, and it takes two changes for another party
// to come and go. So after at most one change, no other party can have bowled the ball.
function reasonToDoubt(seen: LaneSnapshot, now: LaneSnapshot): string | undefined {
  const isSameGame = now.gameId === seen.gameId;
  if (![0, 1].includes(now.version - seen.version) || !(isSameGame || seen.finished)) return OTHER_GAME;
  if (now.side !== seen.side) return OTHER_LANES;
  if (seen.seats !== undefined && now.seats !== seen.seats) return OTHER_PLAYERS;
  return (isSameGame ? samePlace(seen, now) : now.balls === 0) ? undefined : TOUCHED;
}

function placeInGame(
  ball: WaitingBall,
  game: Game,
  now: LaneSnapshot,
  { isPrompt, unsteadyGameId }: Circumstances,
): Verdict {
  const state = gameFromScoreboard(game);
  const turn = now.side ? whoIsUpOn(state, now.side) : whoseTurn(state);
  if (!turn) return { is: "waiting", reason: NOBODY_DUE };
  const isUnsteady = now.side && (now.outOfStep || unsteadyGameId === game.id);
  if (isUnsteady && !isSureOutOfStep(state, turn, isPrompt))
    return { is: "aside", reason: OUT_OF_STEP, gameId: game.id, isByTurn: true };
  const outcome = readOutcome(ball.text, turn);
  const legal = outcome.ok
    ? judgeBall(outcome.value, turn.rack, `for ${turn.name} in frame ${turn.frame}`)
    : outcome;
  if (!legal.ok) return { is: "aside", reason: legal.detail, gameId: game.id, isByTurn: true };
  const place = { gameId: game.id, player: turn.player, frame: turn.frame, ball: turn.ball };
  return { is: "placed", bowl: { ...(outcome.ok && outcome.value), ...place } };
}

// Suppose that a latecomer is due on the other lane, and comes to this one next. A ball here is somebody else's if the
// latecomer is still over there, and the latecomer's if the other lane's feed is only behind. The same doubt holds for
// a ball that waited while the latecomer came across.
function isSureOutOfStep(game: GameState, turn: Turn, isPrompt: boolean): boolean {
  const toCome = framesToCome(game, turn.lane);
  const isAlone = toCome.every(({ player }) => player === turn.player);
  return turn.ball > 1 || isAlone || (isPrompt && toCome[0]?.player === turn.player);
}
