// What the scorer enters next: whose ball it is, and the actions that enter, simulate or undo one.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Outcome } from "../../../../domain/bowling/ball.ts";
import { gameFromScoreboard } from "../../../../domain/bowling/preview.ts";
import { isUnderWay, type Turn, turnOf, whoIsUpOn, whoseTurn } from "../../../../domain/bowling/turn.ts";
import type { Game } from "../../../client/index.ts";
import { useAttempt } from "../../shared/controls/attempt.tsx";
import { ignoreTaps } from "../../shared/controls/second-tap.ts";
import { isFreed, isLatest, mayScoreFor, numberingOf, ownPlayer, type Scorer } from "./scorer.ts";

/** An action that is absent is not possible now. */
export interface Entry {
  /** Undefined once the game is over, and for a game that this screen cannot add a ball to. */
  readonly turn?: Turn;
  /** Text that identifies the ball that is due. */
  readonly ballId: string;
  /** Picks who bowls, in free order or on a pair of lanes. */
  readonly choose: (player: number) => void;
  readonly bowl: (outcome: Outcome) => void;
  /** Lets a phone that scores for one player enter their ball before the balls of those who are up first. */
  readonly skipWait?: () => void;
  /** The one action that waits for the network. */
  readonly simulate?: () => void;
  readonly undo?: () => void;
  readonly failure?: Error;
}

export function useEntry(scorer: Scorer, offline: boolean): Entry {
  const { outbox, saved, game } = scorer;
  const { turn: due, pick } = useTurn(scorer);
  const { turn, skipWait } = useOwnTurn(scorer, due, offline);
  const place = { player: turn?.player, frame: turn?.frame, ball: turn?.ball };
  const ballId = [numberingOf(game), ...Object.values(place), turn?.rack.pinsUp].join();
  const { failure, act } = useOwnActions(ballId);
  const simulating = useRef(false);
  const simulate = async () => {
    if (simulating.current) return;
    simulating.current = true;
    await act(() => outbox.simulate(place));
    simulating.current = false;
  };
  return {
    turn,
    ballId,
    failure,
    skipWait: skipWait && (() => act(skipWait)),
    choose: (player) => act(() => pick(player)),
    bowl: (outcome) => act(() => outbox[saved.seat ? "bowlAhead" : "bowl"]({ ...outcome, ...place })),
    simulate: turn && !saved.seat ? simulate : undefined,
    undo: mayUndo(scorer) ? () => act(() => outbox.undo()) : undefined,
  };
}

// Suppose that another phone enters Ann's strike just as this scorer reaches for Strike. The tap would go to Bob. So
// when the ball that is due changes, and not by an action that was given to `act`, the pad ignores taps for a moment.
// A failure is cleared then too, as it was about a ball or a game that has passed.
function useOwnActions(ballId: string) {
  const { failure, run } = useAttempt();
  const underWay = useRef(0);
  useLayoutEffect(() => {
    if (underWay.current > 0) return;
    const pad = document.querySelector(".console .pad");
    if (pad) ignoreTaps(pad);
    if (failure) void run(() => undefined);
  }, [ballId]);
  const act = async (work: () => unknown) => {
    underWay.current++;
    await run(work);
    // The action is drawn after it has resolved, and before any timer fires.
    setTimeout(() => underWay.current--);
  };
  return { failure, act };
}

function useTurn(scorer: Scorer) {
  const { outbox, game } = scorer;
  const numbering = numberingOf(game);
  const [picked, setPicked] = useState<Turn & { numbering: string }>();
  const pick = (player: number) => {
    const turn = turnOf(gameFromScoreboard(game), player);
    setPicked(turn && { ...turn, numbering });
  };
  if (outbox.state.deleted || !isLatest(scorer)) return { pick };
  const lastPick = picked?.numbering === numbering ? picked : undefined;
  return { turn: turnToEnter(game, lastPick, ownPlayer(scorer)?.number), pick };
}

// A phone that scores for one player normally waits for that player's turn. In an outage it cannot hear the others' balls,
// so it takes its own player's next ball whoever seems to be up. It goes on doing so until the others have caught up.
function useOwnTurn(scorer: Scorer, due: Turn | undefined, offline: boolean): Pick<Entry, "turn" | "skipWait"> {
  const { outbox, game } = scorer;
  const [impatientIn, setImpatientIn] = useState<number>();
  const own = turnOf(gameFromScoreboard(game), ownPlayer(scorer)?.number ?? 0);
  if (!due || !own || own.player === due.player || isFreed(scorer)) return { turn: due };
  if (offline || outbox.state.ahead || impatientIn === game.series.number) return { turn: own };
  return { turn: due, skipWait: () => setImpatientIn(game.series.number) };
}

// Returns the turn that the pad enters next. `own` is set if the device's token scores for one player only, and
// is that player's number. `picked` is the turn that the scorer picked last. In free order, a pick lasts until
// that player has finished the game. On a pair of lanes a pick lasts for one turn, and the pad then moves to
// whoever is up next on the same lane.
function turnToEnter(board: Game, picked?: Turn, own?: number): Turn | undefined {
  const game = gameFromScoreboard(board);
  if (game.order === "rotation") return whoseTurn(game);
  const turn = turnOf(game, own ?? picked?.player ?? 0);
  if (
    turn &&
    (own ||
      game.order === "free" ||
      (turn.lane === picked?.lane && (isUnderWay(turn) || turn.frame === picked?.frame)))
  )
    return turn;
  return whoIsUpOn(game, picked?.lane ?? "left") ?? whoseTurn(game);
}

// True if this screen may undo the series' last change. The screen of an earlier game can undo only what was done in
// that game, and never a ball, as it has no pad to finish the game on. A device whose token scores for one player can
// undo only that player's ball.
function mayUndo(scorer: Scorer): boolean {
  const { undoable, deleted } = scorer.outbox.state;
  if (!undoable || deleted) return false;
  const reopens = undoable.type === "ball" || undoable.type === "end";
  if (!isLatest(scorer) && (reopens || undoable.game !== scorer.game.series.number)) return false;
  return !scorer.saved.seat || (undoable.type === "ball" && mayScoreFor(scorer, undoable.player));
}
