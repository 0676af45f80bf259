// Delivers a pinsetter's balls to its lane: in order, exactly once, and only to the bowler and frame that each belongs
// to. To "place" a ball is to decide which game and turn that is. A ball whose turn has not come waits. One that cannot
// be placed for sure goes aside, and is reported to the desk.

import { allow, type Ruling } from "../../domain/ruling.ts";
import {
  type ErrorCode,
  type Game,
  type GameEvent,
  type Lane,
  type LaneBowl,
  type LaneTicket,
  type OutboxStorage,
  type PinfallClient,
  PinfallError,
  type WatchSettings,
} from "../client/index.ts";
import { backoff, pause } from "../client/transport.ts";
import { Desk, type DeskOptions } from "./desk.ts";
import { readInput } from "./input.ts";
import { placeBall } from "./placing.ts";
import { Promptness } from "./promptness.ts";
import * as queues from "./queue.ts";
import { SavedQueue } from "./saved-queue.ts";
import { missingBalls, suggestsSetback, withBallsAfterLost, withReading } from "./setback.ts";
import { snapshotOf } from "./snapshot.ts";

// The feed does its own retries, because it must know of every failure that delays a ball.
const ONCE = { attempts: 1 };
const PATIENCE_MS = 5000;
const MAX_MISSES = 3;
// These refusals mean that the lane changed between placing the ball and sending it. That is called a miss, and
// the ball is placed again, up to MAX_MISSES times.
const MISSED: readonly ErrorCode[] = ["no-game", "wrong-turn"];
// These refusals mean that the server will never take the ball as it was sent. The ball is held, unless
// the refusal is a miss and the ball can be placed again.
const REFUSED: readonly ErrorCode[] = [...MISSED, "impossible-bowl", "invalid-request", "key-reused"];
// No ball can be sent with this token or to this lane, so the feed stops sending.
const FATAL: readonly ErrorCode[] = ["missing-token", "wrong-token", "not-found"];

const SETBACK =
  "The service has lost balls that were bowled on this lane. The feed goes on once the desk has placed them, or they are entered by hand.";

export interface FeedOptions extends DeskOptions {
  readonly client: PinfallClient;
  /** Two open feeds for the same lane must not share a storage. */
  readonly storage: OutboxStorage;
  readonly lane: LaneTicket;
  /**
   * Settings for watching the lane. The feed watches the lane so that, if the network fails before a ball is
   * bowled, it still knows which game was on the lane. That is also how it hears that the desk has acted.
   */
  readonly watch?: Pick<WatchSettings, "WebSocket" | "pollMs" | "pingMs" | "answerMs">;
  /** How long a ball may wait for its turn before anybody is told. @default 5000 */
  readonly patienceMs?: number;
  /**
   * Called when a ball is recorded, with the game just after that ball. If the feed is killed at that moment,
   * the call may be missed.
   */
  readonly onScored?: (ball: queues.FedBall, game: Game) => void;
  /** Called when a ball is kept for the desk. If `isHeld` is true, the later balls are kept too until the desk acts. */
  readonly onAside?: (ball: queues.AsideBall, isHeld: boolean) => void;
  /**
   * Called when balls have to wait, and again whenever the reason changes. If `isFinal` is true, this feed will
   * send no more.
   */
  readonly onTrouble?: (reason: string, isFinal: boolean) => void;
}

/** Why the feed must pause before its next step. It has no `reason` if that is not worth telling anybody yet. */
interface Delay {
  readonly reason?: string;
}

interface Reading {
  readonly lane: Lane;
  readonly judge: queues.Judge;
}

export class Feed {
  readonly #options: FeedOptions;
  readonly #saved: SavedQueue;
  readonly #desk: Desk;
  readonly #stopped = new AbortController();
  /** Cuts a pause short. */
  #wake = new AbortController();
  readonly #promptness = new Promptness();
  #hasHeardOfLane = false;
  #mustRead = false;
  #waitingSince?: number;
  #trouble?: string;
  #sending?: Promise<void>;

  /** Opens the feed without needing the network, and starts sending whatever an earlier feed left waiting. */
  static async open(options: FeedOptions): Promise<Feed> {
    return new Feed(options, await SavedQueue.open(options.storage, options.lane.laneId, options.onAside));
  }

  private constructor(options: FeedOptions, saved: SavedQueue) {
    this.#options = options;
    this.#saved = saved;
    this.#desk = new Desk(options, saved);
    const stopWatching = options.client.alleys.watchLane(options.lane.laneId, {
      ...options.watch,
      // A failure to save is ignored. The older snapshot of the lane then stays, and at worst a ball is held.
      onLane: (lane) => void this.#onLane(lane).catch(() => {}),
      onRewind: () => this.#work({ mustRead: true }),
      onGone: () => this.#stopSending("No lane has this id. Copy its link from the front desk."),
    });
    this.#stopped.signal.addEventListener("abort", stopWatching);
    this.#work();
  }

  get waiting(): readonly queues.FedBall[] {
    return this.#saved.queue.waiting;
  }

  /** The balls that are held or set aside for the desk. */
  get aside(): readonly queues.AsideBall[] {
    return this.#saved.queue.aside;
  }

  /**
   * Takes a line of input, and resolves to its ball once that is saved. A blank line or a comment has no ball.
   * Rejects if the storage fails.
   */
  async enter(input: string): Promise<Ruling<queues.FedBall | undefined>> {
    const text = readInput(input, this.#saved.queue.seen?.scoring);
    if (!text.ok) return text;
    if (text.value === undefined) return allow(undefined);
    const ball = { key: this.#options.client.makeKey(), text: text.value, readAt: new Date().toISOString() };
    await this.#saved.change((queue) => {
      this.#promptness.add(ball, queue.waiting);
      return queues.withBall(queue, ball);
    });
    this.#work();
    return allow(ball);
  }

  /**
   * Resolves when no ball is waiting and the desk has been told of all that are aside, or when the feed has been closed
   * or has stopped sending.
   */
  async drain(): Promise<void> {
    await this.#saved.written();
    while (this.#sending) await this.#sending;
  }

  /**
   * Stops the feed, after any request that is under way. The next feed that is opened sends the balls that
   * still wait.
   */
  async close(): Promise<void> {
    this.#stop();
    await this.drain();
  }

  async #onLane(lane: Lane): Promise<void> {
    const isSuspect = suggestsSetback(this.#saved.queue, lane, !this.#hasHeardOfLane);
    this.#hasHeardOfLane = true;
    await this.#saved.change((queue) => queues.withSnapshot(queue, snapshotOf(lane)));
    const { setback, heldVersion = 0 } = this.#saved.queue;
    this.#work({ mustRead: isSuspect || setback !== undefined || (lane.heldVersion ?? 0) > heldVersion });
  }

  #work({ mustRead = false } = {}): void {
    this.#mustRead ||= mustRead;
    this.#wake.abort();
    if (this.#hasWork()) this.#sending ??= this.#sendAll();
  }

  async #sendAll(): Promise<void> {
    for (let delays = 0; this.#hasWork(); ) {
      this.#wake = new AbortController();
      const delay = await this.#step().catch((error: Error) => this.#delayFor(error));
      if (this.#stopped.signal.aborted) break;
      this.#report(delay?.reason ?? (this.#saved.queue.setback && SETBACK));
      delays = delay ? delays + 1 : 0;
      if (delay) this.#promptness.noteDelay();
      if (delay) await pause(backoff(delays), this.#wake.signal);
    }
    this.#sending = undefined;
  }

  async #step(): Promise<Delay | undefined> {
    const [first] = this.#saved.queue.waiting;
    if (first?.bowl) return this.#deliver(first, first.bowl);
    if (!first) this.#waitingSince = undefined;
    const { lane, judge } = await this.#readLane();
    const sort = (queue: queues.FeedQueue) => queues.withDoubtsAside(withBallsAfterLost(queue), lane, judge);
    const isInDoubt = sort(this.#saved.queue) !== this.#saved.queue;
    if (await this.#desk.hear(lane, isInDoubt)) return this.#readAgain();
    await this.#saved.change(sort);
    return this.#sendFirst({ lane, judge });
  }

  async #sendFirst({ lane, judge }: Reading): Promise<Delay | undefined> {
    const [ball] = this.#saved.queue.waiting;
    if (!ball) return this.#desk.tell();
    const verdict = judge(ball);
    if (!verdict || verdict.is === "aside") return undefined;
    if (verdict.is === "waiting") return this.#wait(verdict.reason);
    this.#waitingSince = undefined;
    if (this.#desk.hasSeenWaiting()) return this.#desk.tell();
    await this.#saved.change((queue) => queues.withPlaced(queue, verdict.bowl, snapshotOf(lane)));
    return this.#deliver(ball, verdict.bowl);
  }

  async #wait(reason: string): Promise<Delay> {
    const { patienceMs = PATIENCE_MS } = this.#options;
    this.#waitingSince ??= performance.now();
    const isLong = this.#desk.hasSeenWaiting() || performance.now() - this.#waitingSince >= patienceMs;
    const told = isLong ? reason : undefined;
    await this.#desk.tell(told);
    return { reason: told };
  }

  async #readLane(): Promise<Reading> {
    this.#mustRead = false;
    const { seen: known, waiting } = this.#saved.queue;
    const keys = waiting.map(({ key }) => key);
    const lane = await this.#options.client.alleys.getLane(this.#options.lane.laneId, ONCE);
    const isMissingBalls = lane.gameId && missingBalls(this.#saved.queue, lane).length > 0;
    const events = isMissingBalls ? await this.#eventsOf(lane.gameId) : [];
    await this.#saved.change((queue) => {
      const fresh = this.#promptness.noteRead();
      keys.push(...fresh);
      return queues.withJustRead(withReading(queue, known, lane, events), fresh, snapshotOf(lane));
    });
    const { unsteadyGameId } = this.#saved.queue;
    const judge: queues.Judge = (ball) =>
      keys.includes(ball.key)
        ? placeBall(ball, lane, { isPrompt: this.#promptness.has(ball), unsteadyGameId })
        : undefined;
    return { lane, judge };
  }

  async #eventsOf(gameId: string, cursor?: string): Promise<GameEvent[]> {
    // A game that has just been deleted must not stop the feed, as a lane that is not found does.
    const { items, next } = await this.#options.client
      .listEvents(gameId, { cursor })
      .catch((cause: Error) => Promise.reject(new Error(cause.message, { cause })));
    return next ? [...items, ...(await this.#eventsOf(gameId, next))] : [...items];
  }

  async #deliver(ball: queues.WaitingBall, bowl: LaneBowl): Promise<undefined> {
    const { client, lane, onScored } = this.#options;
    const answer = await client.alleys
      .bowlOnLane(lane, bowl, { ...ONCE, key: ball.key })
      .catch((error: PinfallError) => (REFUSED.includes(error.code) ? error : Promise.reject(error)));
    if (answer instanceof PinfallError) {
      const shouldRetry = MISSED.includes(answer.code) && (ball.misses ?? 0) < MAX_MISSES;
      const why = { reason: answer.message, gameId: bowl.gameId };
      this.#promptness.noteDelay();
      return this.#saved.change((queue) =>
        shouldRetry ? queues.withMiss(queue) : queues.withAside(queue, why),
      );
    }
    await this.#saved.change((queue) => queues.withScored(queue, answer));
    onScored?.(ball, answer);
  }

  #readAgain(): undefined {
    this.#mustRead = true;
  }

  #delayFor(error: Error): Delay {
    if (error instanceof PinfallError && FATAL.includes(error.code)) this.#stopSending(error.message);
    this.#readAgain();
    return { reason: error.message };
  }

  #report(trouble?: string): void {
    if (trouble && trouble !== this.#trouble) this.#options.onTrouble?.(trouble, false);
    this.#trouble = trouble;
  }

  // The feed still accepts and saves balls after this, so that a feed that is started with the right token can
  // send them.
  #stopSending(reason: string): void {
    if (this.#stopped.signal.aborted) return;
    this.#stop();
    this.#options.onTrouble?.(reason, true);
  }

  #stop(): void {
    this.#stopped.abort();
    this.#wake.abort();
  }

  #hasWork(): boolean {
    const isDue = this.#saved.queue.waiting.length > 0 || this.#mustRead || this.#desk.isBehind();
    return isDue && !this.#stopped.signal.aborted;
  }
}
