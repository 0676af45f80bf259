// A feed's exchange with the desk, through the service's list of the lane's held balls.
//
// A ball is recorded once because only one side may act on it at a time: the desk while it is on that list, and the
// feed otherwise. The feed replaces the list only at the version that it has read, so it never misses what a desk has
// done.

import {
  type FeedsBalls,
  type Lane,
  type LaneTicket,
  type PinfallClient,
  PinfallError,
} from "../client/index.ts";
import type { FedBall } from "./queue.ts";
import { gistOf, reportOf, settledIn, withDesksWord } from "./reporting.ts";
import type { SavedQueue } from "./saved-queue.ts";

const ONCE = { attempts: 1 };

export interface DeskOptions {
  readonly client: PinfallClient;
  readonly lane: LaneTicket;
  /** Called when the feed learns that the desk has placed or dropped a ball. */
  readonly onSettled?: (ball: FedBall, outcome: FeedsBalls["settled"][number]["outcome"]) => void;
}

export class Desk {
  readonly #options: DeskOptions;
  readonly #saved: SavedQueue;
  /** `gistOf` the service's list, as last seen. It is undefined if the list must be read before it is replaced. */
  #listed?: string;

  constructor(options: DeskOptions, saved: SavedQueue) {
    this.#options = options;
    this.#saved = saved;
    this.#listed = saved.queue.shown.length > 0 ? undefined : gistOf([]);
  }

  /** True if the service's list may differ from the balls that the feed has aside. */
  isBehind(): boolean {
    return this.#listed !== gistOf(reportOf(this.#saved.queue));
  }

  /** True if a waiting ball may be on the service's list. `tell` must take it off the list before the feed sends it. */
  hasSeenWaiting(): boolean {
    const { waiting, shown } = this.#saved.queue;
    return waiting.some(({ key }) => shown.includes(key));
  }

  /**
   * Reads the service's list, if the desk may have acted. Returns true if that changed the queue, and the lane must
   * then be read again. `isInDoubt` says that a ball is about to go aside, perhaps only because of what the desk has
   * just done.
   */
  async hear(lane: Lane, isInDoubt: boolean): Promise<boolean> {
    const { client, lane: ticket, onSettled } = this.#options;
    const { queue } = this.#saved;
    // The lane's `heldVersion` lags a moment behind the desk's action. So before a ball goes aside, read the list
    // anyway, in case the change to the game was the desk placing balls.
    const isAtStake = isInDoubt && queue.shown.length > 0;
    if (!isAtStake && this.#listed !== undefined && lane.heldVersion === (queue.heldVersion || undefined))
      return false;
    const listed = await client.heldBalls.get(ticket, ONCE);
    const settled = settledIn(this.#saved.queue, listed);
    const isNews = withDesksWord(this.#saved.queue, listed, lane) !== this.#saved.queue;
    await this.#saved.change((saved) => withDesksWord(saved, listed, lane));
    this.#listed = gistOf(listed.balls);
    for (const ball of settled) onSettled?.(ball, ball.outcome);
    return isNews;
  }

  /**
   * Shows the desk the balls that are aside, and the waiting ones too if `whyWaiting` is given. If the service's list
   * has changed since it was read, this does nothing, and the next `hear` finds out why.
   */
  async tell(whyWaiting?: string): Promise<undefined> {
    const balls = reportOf(this.#saved.queue, whyWaiting);
    const keys = balls.map(({ key }) => key);
    // A report that got no answer may yet arrive. Only a later report rules that out, by raising the list's version. So
    // one is sent even if the list looks right, while `shown` has other balls.
    if (this.#listed === gistOf(balls) && this.#saved.queue.shown.every((key) => keys.includes(key))) return;
    await this.#saved.change((queue) => ({ ...queue, shown: [...new Set([...queue.shown, ...keys])] }));
    this.#listed = undefined;
    const version = this.#saved.queue.heldVersion ?? 0;
    const answer = await this.#options.client.heldBalls
      .report(this.#options.lane, balls, { ...ONCE, version })
      .catch((error: Error) => (isStale(error) ? undefined : Promise.reject(error)));
    if (answer?.version !== version + 1) return;
    await this.#saved.change((queue) => ({ ...queue, shown: keys, heldVersion: answer.version }));
    // The service leaves out any ball that it finds recorded already.
    if (answer.balls.length === balls.length) this.#listed = gistOf(balls);
  }
}

function isStale(error: Error): boolean {
  return error instanceof PinfallError && error.code === "stale-version";
}
