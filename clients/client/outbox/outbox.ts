// The outbox, as an app uses it. What the user enters shows at once, is saved on the device, and reaches the
// server in order and exactly once.
//
// An entry becomes an `Action` in the saved `Queue` (actions.ts, queue.ts). Replaying a game's actions on the
// server's version gives a `SendPlan` (merge.ts). The plan's first ready actions become the request that is
// `InFlight` (sender.ts).

import type { Bowl } from "../../../domain/bowling/bowl.ts";
import type { Correction } from "../../../domain/bowling/correction.ts";
import type { Frame } from "../../../domain/bowling/frame.ts";
import type { BallPlace, PlayerChanges } from "../../../domain/bowling/game.ts";
import { type Latecomer, type Series, seriesOf } from "../../../domain/bowling/series.ts";
import { turnOf, whoseTurn } from "../../../domain/bowling/turn.ts";
import { counted } from "../../words.ts";
import type { Held, Ticket } from "../calls.ts";
import type { PinfallClient } from "../client.ts";
import { PinfallError } from "../errors.ts";
import { uniqueKey } from "../keys.ts";
import type { Account, Game, NewGame, NewMyGame, Tokens } from "../types.ts";
import {
  queueForNewGame,
  type SeriesFramePlace,
  withBowls,
  withCorrection,
  withEnd,
  withLatecomer,
  withPlayerChange,
  withSimulatedBall,
} from "./actions.ts";
import { shownIn } from "./ahead.ts";
import { bowlsAmong, type Choice, type Conflict, conflictIn, type Dispute, withoutOwner } from "./conflict.ts";
import { asApiGame, currentPlan, mergeQueue, plansOf, type SendPlan } from "./merge.ts";
import { withCurrentNames, withoutRemovedCreation } from "./names.ts";
import { type NextRequest, withNextGame, withoutUndoneGame, withRestarts } from "./next-game.ts";
import { noticesIn, withOverwritten } from "./notices.ts";
import {
  type Action,
  countWaiting,
  isBehind,
  newQueue,
  type Queue,
  type QueuedGame,
  storedGame,
  storedIds,
  withoutTokens,
  withSeriesGame,
} from "./queue.ts";
import { ignoreRequestFailure, Sender } from "./sender.ts";
import { changeQueue, loadQueue, localIds, type OutboxStorage, removeQueue } from "./store.ts";
import { describeUndone, type Undoable, type Undone, type UndoResult, undoableIn, undoLast } from "./undo.ts";

export interface OutboxSummary {
  /**
   * The local id, which identifies this outbox on the device. Pass it to `Outbox.open` to reopen the outbox.
   */
  readonly id: string;
  /** The id of the account that was passed to `Outbox.create`. */
  readonly bowlerId?: string;
  /**
   * The latest game that has not been deleted, with the waiting actions applied. Its `version` is the last that the server
   * confirmed.
   */
  readonly game: Game;
  /** Every known game of the series, in order, each with its waiting actions applied. */
  readonly games: readonly Game[];
  /** True once `game` is on the server. Until then it has a temporary id and empty links. */
  readonly stored: boolean;
  readonly series: Series;
  /** How many balls, changes and games the server has not acknowledged. */
  readonly waiting: number;
  /** How many of `waiting` are balls. */
  readonly waitingBalls: number;
  readonly held?: HeldBack;
  /** The balls from `bowlAhead` that wait for other players' balls. `game` has them already. */
  readonly ahead?: Pick<HeldBack, "count" | "detail">;
  /** True if `game` is deleted, which means that actions are waiting for it or that no other game is left. */
  readonly deleted: boolean;
  /**
   * The ids of the series' games that are known to be deleted, which may include a later game than `game`.
   * `series` leaves them out.
   */
  readonly gone: readonly string[];
  readonly conflict?: Conflict;
  /** The action that `undo` would cancel. */
  readonly undoable?: Undoable;
  /** Sentences for the user about entries that did not stay as they left them. `dismissNotices` clears them. */
  readonly notices: readonly string[];
}

/**
 * Waiting actions that must come after a ball which nobody has entered yet. `game` leaves them out until that
 * ball is entered.
 */
export interface HeldBack {
  readonly count: number;
  readonly bowls: readonly Bowl[];
  /** A sentence for the user that says which ball is missing. */
  readonly detail: string;
}

export interface OutboxState extends OutboxSummary {
  /** The game with its token, which is empty until the outbox knows one. */
  readonly game: Held<Game>;
  /**
   * Set if this outbox created the game, once the server has stored it. The tokens work for the whole series.
   */
  readonly tokens?: Tokens;
  /** True if something is waiting, the last attempt to send it failed, and nothing has got through since. */
  readonly offline: boolean;
  /** The action that the last `undo` cancelled. It is cleared by the next action. */
  readonly undone?: Undone;
}

/**
 * An outbox holds one series. Each method that enters something resolves once the entry is saved on the device,
 * and throws if the rules refuse the entry or the storage fails.
 */
export class Outbox {
  /** The local id. Pass it to `Outbox.open` to reopen the outbox. */
  readonly id: string;
  readonly #client: PinfallClient;
  readonly #storage: OutboxStorage;
  readonly #sender: Sender;
  readonly #listeners = new Set<(state: OutboxState) => void>();
  #queue: Queue;
  #lastUndo?: UndoResult;
  #state: OutboxState;

  private constructor(client: PinfallClient, storage: OutboxStorage, queue: Queue, token?: string) {
    this.id = queue.id;
    this.#client = client;
    this.#storage = storage;
    this.#queue = queue;
    this.#sender = new Sender(
      client,
      (change) => this.#save(change),
      () => this.#publishState(),
    );
    this.#sender.token = token;
    this.#state = this.#buildState();
  }

  /**
   * Starts a game without the network. The game is stored, and its tokens arrive, when the server can be
   * reached. With an `account`, the game belongs to that account, and is never sent with another account's
   * credential.
   */
  static async create(
    client: PinfallClient,
    storage: OutboxStorage,
    newGame: NewGame | NewMyGame,
    account?: Account,
  ): Promise<Outbox> {
    const queue = queueForNewGame(`local-${uniqueKey()}`, newGame, account, client.secretKey());
    const outbox = new Outbox(client, storage, queue);
    await outbox.#saveAndSend((saved) => saved);
    return outbox;
  }

  /**
   * Opens an outbox by a game, by the id of any game of its series, or by its local id. It needs the network
   * only if it is given just the id of a game that this device has never seen.
   */
  static async open(
    client: PinfallClient,
    storage: OutboxStorage,
    game: Held<Game> | Ticket | { readonly id: string; readonly token?: string },
  ): Promise<Outbox> {
    const given = "players" in game ? game : undefined;
    const queue =
      (await loadQueue(storage, game.id)) ?? queueForStoredGame(given ?? (await client.getGame(game.id)));
    const outbox = new Outbox(client, storage, queue, game.token);
    await outbox.#saveAndSend((saved) => (given ? withSeriesGame(saved, given) : saved));
    return outbox;
  }

  /** Returns the saved outboxes, newest first. A damaged one is left out; `peek` throws for it. */
  static async list(storage: OutboxStorage): Promise<OutboxSummary[]> {
    const peeks = (await localIds(storage)).map((id) => Outbox.peek(storage, id).catch(() => undefined));
    return (await Promise.all(peeks)).flatMap((summary) => summary ?? []);
  }

  /** Reads a saved outbox without sending anything. */
  static async peek(storage: OutboxStorage, id: string): Promise<OutboxSummary | undefined> {
    const queue = await loadQueue(storage, id);
    return queue && summaryOf(withCurrentNames(queue));
  }

  /** Deletes a saved outbox, including whatever it has not sent. Close the outbox first. */
  static remove(storage: OutboxStorage, id: string): Promise<void> {
    return removeQueue(storage, id);
  }

  /** This stays the same object until something in it changes. */
  get state(): OutboxState {
    return this.#state;
  }

  /** @internal The saved queue, which `lossesOf` reads. Its shape may change in any release. */
  get queue(): Queue {
    return this.#queue;
  }

  /** Calls `listener` after each change to `state`. Returns a function that unsubscribes. */
  subscribe(listener: (state: OutboxState) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  bowl(...bowls: readonly Bowl[]): Promise<void> {
    return this.#saveAndSend((queue) => withBowls(queue, bowls));
  }

  /**
   * Like `bowl`, but each bowl names its player, who need not be up. Use it on a device that scores for one player. The
   * ball shows at once, and is sent once the other players' balls before it have arrived.
   */
  bowlAhead(...bowls: readonly Bowl[]): Promise<void> {
    return this.#saveAndSend((queue) => withBowls(queue, bowls, true));
  }

  /**
   * Has the server simulate a ball, which needs the network. A ball drawn on the device would be stored as a
   * real one, and would count in averages.
   */
  async simulate(place: Partial<BallPlace> = {}): Promise<void> {
    const { game, waiting } = await this.flush();
    if (waiting > 0)
      throw new PinfallError("network", "A ball can be simulated only once everything before it is sent.");
    const after = await this.#client.bowl(game, { ...place, simulate: true });
    await this.update(after);
    const { last } = after;
    if (last) await this.#saveAndSend((queue) => withSimulatedBall(queue, after.series.number, last));
  }

  /**
   * Replaces a frame's balls. Pass as `was` the frame as the user saw it on beginning the correction. If
   * someone else has entered a ball in that frame since, the ball is then never overwritten without asking.
   */
  correct(place: SeriesFramePlace, correction: Correction, was?: Frame): Promise<void> {
    return this.#saveAndSend((queue) => withCorrection(queue, place, correction, was));
  }

  /** Adds a newcomer or, with a `seat` from `state.series`, brings back somebody from an earlier game. */
  addPlayer(player: Latecomer): Promise<void> {
    return this.#saveAndSend((queue) => withLatecomer(queue, player));
  }

  /** To change the player in an earlier game of the series, pass that game's number as `game`. */
  changePlayer(number: number, changes: PlayerChanges, game?: number): Promise<void> {
    return this.#saveAndSend((queue) => withPlayerChange(queue, number, changes, game));
  }

  /** Withdraws everyone who has not finished. */
  end(): Promise<void> {
    return this.#saveAndSend(withEnd);
  }

  /**
   * Starts the next game. If someone else starts it first, their date and scores stand. The `latecomers` are then added
   * to it, and those who were to `sitOut` are withdrawn from it unless they have bowled.
   */
  next(details: NextRequest = {}): Promise<void> {
    return this.#saveAndSend((queue) => withNextGame(queue, details));
  }

  /**
   * Cancels `state.undoable`, and resolves false if there is nothing to undo. If someone else has changed that
   * action or bowled after it, this throws `nothing-to-undo`, and the next call takes back the game's last
   * ball.
   */
  async undo(): Promise<boolean> {
    let outcome: UndoResult = { queue: this.#queue };
    await this.#saveAndSend((saved) => {
      outcome = undoLast(saved);
      return outcome.queue;
    });
    this.#lastUndo = outcome;
    this.#publishState();
    if (!outcome.overtaken) return Boolean(outcome.undone);
    const detail = `The game has moved on, so ${outcome.overtaken.words} cannot be undone. Undo again to take back the game's last ball.`;
    throw new PinfallError("nothing-to-undo", detail);
  }

  /** Resolves one disputed frame of a conflict. The balls of later frames are kept. */
  async choose(dispute: Dispute, choice: Choice): Promise<void> {
    const { withChoice } = await import("./resolving.offline.ts");
    return this.#saveAndSend((queue) => withChoice(queue, dispute, choice));
  }

  /**
   * Gives `player` all the disputed player's waiting balls in that game. `player` must be one of the dispute's
   * `standIns`.
   */
  async handOver(dispute: Dispute, player: number): Promise<void> {
    const { withStandIn } = await import("./resolving.offline.ts");
    return this.#saveAndSend((queue) => withStandIn(queue, dispute, player));
  }

  /**
   * Drops what cannot be sent: the actions that the server refused or, if it refused none, those that are
   * disputed or held back. `lossesOf(outbox)` lists them.
   */
  async discard(): Promise<void> {
    const { withoutUnsendable } = await import("./resolving.offline.ts");
    return this.#saveAndSend(withoutUnsendable);
  }

  async dismissNotices(): Promise<void> {
    await this.#save((queue) => ({ ...queue, overwritten: undefined, kept: undefined, lost: undefined }));
  }

  /** Sends the refused request again. If `token` is given, it is used for this and all later requests. */
  retry(token?: string): Promise<void> {
    this.#sender.token = token ?? this.#sender.token;
    return this.#saveAndSend((queue) => ({ ...queue, refusal: undefined }));
  }

  /**
   * Sends the new game again, as a game that belongs to no account. Use this after the server has refused to
   * create it for the account, for example because the account has been deleted.
   */
  disown(): Promise<void> {
    return this.#saveAndSend(withoutOwner);
  }

  /**
   * Gives the outbox a version of a game that came from elsewhere, such as a push. If someone has started the
   * next game of the series, the outbox moves on to that next game. A version that is behind the outbox's may be a late
   * push, or the service may have been restored from a backup, so the game is then read.
   */
  async update(game: Game): Promise<void> {
    const before = this.#state;
    if (isBehind(game, this.#queue)) await this.#sender.read(game.id).catch(ignoreRequestFailure);
    else await this.#save((queue) => withSeriesGame(queue, game));
    if (this.#sender.failing) this.wake();
    else if (this.#state !== before) this.#sender.flushSoon();
  }

  /** Tells the outbox that the network is back. If it is `offline`, that ends and it tries again at once. */
  wake(): void {
    this.#sender.wake();
  }

  /** Reads every game of the series again, if there is a network. */
  async refresh(): Promise<void> {
    const read = (id: string) => this.#sender.read(id).then(() => this.wake(), ignoreRequestFailure);
    await Promise.all(storedIds(this.#queue).map(read));
    await this.#sender.readPastDeleted();
    this.#sender.flushSoon();
  }

  /** Loads what another tab has saved. */
  async reload(): Promise<void> {
    await this.#save((queue) => queue);
  }

  /** Tries to send now. Resolves when everything is sent, the network has failed, or there is a conflict. */
  async flush(): Promise<OutboxState> {
    await this.#sender.flush();
    return this.#state;
  }

  /** Stops sending. What is waiting stays in storage for the next `open`. */
  close(): Promise<void> {
    return this.#sender.close();
  }

  async #saveAndSend(change: (queue: Queue) => Queue): Promise<void> {
    await this.#save(change);
    this.#sender.flushSoon();
  }

  async #save(change: (queue: Queue) => Queue): Promise<Queue> {
    const queue = await changeQueue(this.#storage, this.#queue, (saved) =>
      this.#tidied(withOverwritten(saved, change(saved))),
    );
    this.#queue = queue;
    this.#publishState();
    return queue;
  }

  // An outbox that was reopened with no token gets one by repeating the creation, so it keeps that request until it
  // has had an answer.
  #tidied(changed: Queue): Queue {
    const current = withRestarts(changed);
    const queue = withCurrentNames(withoutUndoneGame(withOverwritten(current, mergeQueue(current))));
    const needsCreation = !this.#sender.tokenFor(queue) && !queue.refusal?.creating;
    return needsCreation ? queue : withoutRemovedCreation(queue, this.#sender.tokensFor(queue));
  }

  // Each listener is called in its own microtask. If it were called during the save, a listener that throws
  // would make the save reject, and a saved ball would look lost.
  #publishState(): void {
    const state = this.#buildState();
    if (JSON.stringify(state) === JSON.stringify(this.#state)) return;
    this.#state = state;
    for (const listener of this.#listeners) Promise.resolve().then(() => listener(this.#state));
  }

  #buildState(): OutboxState {
    const queue = this.#queue;
    const summary = summaryOf(queue);
    const undone = this.#lastUndo?.queue.serial === queue.serial ? this.#lastUndo.undone : undefined;
    return {
      ...summary,
      game: { ...summary.game, token: this.#sender.tokenFor(queue) },
      tokens: this.#sender.tokensFor(queue),
      offline: summary.waiting > 0 && this.#sender.failing,
      undone: undone && describeUndone(queue, undone),
    };
  }
}

function queueForStoredGame(game: Game): Queue {
  return newQueue(game.id, { number: game.series.number, confirmed: withoutTokens(game) });
}

function summaryOf(queue: Queue): OutboxSummary {
  const plans = plansOf(queue);
  const current = currentPlan(queue, plans);
  const { shown, ahead, held } = shownIn(current);
  const game = asApiGame(queue, current, shown);
  const games = plans
    .filter(({ queued }) => !queued.undone)
    .map((each) => (each === current ? game : asApiGame(queue, each, each.end)));
  const conflict = conflictIn(queue);
  return {
    id: queue.id,
    bowlerId: queue.creation?.owner?.bowlerId,
    game,
    games,
    stored: Boolean(storedGame(current.queued)),
    series: seriesOf(games.filter(({ id }) => !queue.gone.includes(id))),
    waiting: countWaiting(queue.games),
    waitingBalls: queue.games.flatMap(({ actions }) => actions).filter(({ type }) => type === "ball").length,
    held: conflict ? undefined : heldBack(current, held, queue.games.slice(plans.length)),
    ahead: waitingAhead(current, ahead),
    deleted: queue.gone.includes(game.id),
    gone: queue.gone,
    conflict,
    undoable: undoableIn(queue, current),
    notices: noticesIn(queue, plans, current.queued.number),
  };
}

function waitingAhead({ end }: SendPlan, ahead: readonly Action[]): OutboxSummary["ahead"] {
  const count = ahead.filter(({ type }) => type === "ball").length;
  const turn = whoseTurn(end.game);
  if (count === 0 || !turn) return undefined;
  const what = count > 1 ? `${count} balls are waiting. The first` : "1 ball";
  return {
    count,
    detail: `${what} will go in after ${turn.name}'s ${turn.rack.scoring.words.frame} ${turn.frame}.`,
  };
}

function heldBack(
  current: SendPlan,
  blocked: readonly Action[],
  unplanned: readonly QueuedGame[],
): HeldBack | undefined {
  const { game } = current.end;
  const count = blocked.length + countWaiting(unplanned);
  const bowls = bowlsAmong(blocked, current);
  const turn = (game.order !== "rotation" && turnOf(game, bowls[0]?.player ?? 0)) || whoseTurn(game);
  const [next] = unplanned;
  if (!turn && next?.restart === "awaited")
    return {
      count,
      bowls,
      detail: `Game ${next.number} was undone. Your balls go in once it is started again.`,
    };
  if (count === 0 || !turn) return undefined;
  const what =
    blocked.length > 0 ? counted(bowls.length || count, bowls.length ? "ball" : "change") : "The next game";
  const detail = `${what} will go in once ball ${turn.ball} of ${turn.name}'s ${turn.rack.scoring.words.frame} ${turn.frame} is entered.`;
  return { count, bowls, detail };
}
