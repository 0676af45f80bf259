// Follows a topic, which is a game, a lane or a board (the summary of an alley's lanes). It uses a WebSocket
// while one is connected, and otherwise polls.

import { PinfallError } from "./errors.ts";
import { backoff, type ClientOptions } from "./transport.ts";
import type { Push } from "./types.ts";

export type WatchStatus = "live" | "polling" | "offline";

/** The options that every kind of watch accepts. */
export interface WatchSettings {
  /** Called if the game, lane or board is deleted or unknown. The watch has then ended. */
  readonly onGone?: () => void;
  readonly onStatus?: (status: WatchStatus) => void;
  /** Called if too many others are watching. The watch then polls, and asks for a place again every few minutes. */
  readonly onFull?: () => void;
  /**
   * Called if the service has gone back to an earlier state, as when it is restored from a backup. The watch follows it
   * back. Anything else that the app has read from the service may be out of date.
   */
  readonly onRewind?: () => void;
  /** While this returns true, the periodic reads are skipped. A web page passes `() => document.hidden`. */
  readonly isHidden?: () => boolean;
  /**
   * Subscribes `check` to the moments at which the network may have come or gone, such as a phone waking, and
   * returns a function that unsubscribes. The watch then checks at once, and does not wait for its timer.
   */
  readonly checkOn?: (check: () => void) => () => void;
  /**
   * How often to poll while there is no socket. @default 3000 for a game, 5000 for a lane or a board, and twice that
   * after `onFull`
   */
  readonly pollMs?: number;
  /** How long a socket may be silent before it is checked. @default 60000 for a game, 300000 for a lane or a board */
  readonly pingMs?: number;
  /**
   * How long a socket has to respond to the `watch` message, or to push a change that a check found. @default
   * 12000
   */
  readonly answerMs?: number;
  /** @default the platform's WebSocket; without one, the watch only polls */
  readonly WebSocket?: SocketClass;
}

/** A kind of topic's default intervals, and how its socket is checked after a silence. */
export interface WatchTiming {
  readonly pollMs: number;
  readonly pingMs: number;
  /**
   * "ping and read" pings the socket and reads the topic from the API. "watch again" repeats the socket's
   * `watch` message, whose reply both shows that the socket works and brings whatever was missed.
   */
  readonly check: "ping and read" | "watch again";
}

/** Half of the ten minutes after which API Gateway closes an idle socket. */
const LONGEST_SILENCE_MS = 300_000;

/** A watch that found no place waits between this long and twice as long before it asks again. */
const WAIT_FOR_PLACE_MS = 300_000;

/** Reading a series costs several times as much as reading a game, so it is not asked for at every poll. */
const POLLS_PER_CATCH_UP = 5;

/** For lanes and boards, whose screens are never switched off. */
export const FLOOR_TIMING: WatchTiming = { pollMs: 5000, pingMs: LONGEST_SILENCE_MS, check: "watch again" };

/**
 * A game, a lane or a board. A topic keeps its latest known state, and calls the app when a later one arrives. Reads
 * are consistent, so a response is the truth, whatever its version, if the known state is from before its request.
 */
export interface Topic<Result> {
  /** The fields that name the topic in the socket's `watch` message, such as `{ lane: id }`. */
  readonly name: Readonly<Record<string, string>>;
  readonly timing: WatchTiming;
  /** The WebSocket's URL, from a read. A push has the service's main address, which this device may not reach. */
  readonly live?: string;
  /** True while the state has a part that lapses with time, of which no push tells. It is then read at each check. */
  readonly lapses?: boolean;
  /** Reads the topic from the API. */
  read(client: ClientOptions): Promise<Result>;
  /**
   * Takes the result of `read`. Returns "unpushed" if the result has a change that no push has mentioned, which
   * suggests that the socket is dead.
   */
  onResponse(result: Result): "unpushed" | undefined;
  /**
   * Takes a push. Returns "unread" if the topic must be read: the push mentions a change without carrying it, or it
   * is behind the known state. Only a read can tell a late push from a service that has gone back.
   */
  onPush(push: Push): "unread" | undefined;
  isEndedBy(push: Push): boolean;
  /** Called when pushes may have been missed, for whatever they say that `read` does not. */
  catchUp?(): void;
}

// The part of the WebSocket standard that browsers, React Native, Node 22 and the `ws` package all implement.
interface Socket {
  send(text: string): void;
  close(): void;
  addEventListener(type: "open" | "close" | "error" | "message", listener: (event: object) => void): void;
}

type SocketClass = new (url: string) => Socket;

export class Watch<Result> {
  readonly #client: ClientOptions;
  readonly #topic: Topic<Result>;
  readonly #settings: WatchSettings;
  readonly #stopped = new AbortController();
  #socket?: Socket;
  #status?: WatchStatus;
  #drops = 0;
  #isFull = false;
  #pushedSinceCheck = false;
  #answers = 0;
  #pollsUntilCatchUp = POLLS_PER_CATCH_UP;
  #deadline?: ReturnType<typeof setTimeout>;
  #nextCheck?: ReturnType<typeof setTimeout>;
  #nextSocket?: ReturnType<typeof setTimeout>;

  constructor(client: ClientOptions, topic: Topic<Result>, settings: WatchSettings) {
    this.#client = { ...client, attempts: 1, signal: this.#stopped.signal };
    this.#topic = topic;
    this.#settings = settings;
    const unsubscribe = settings.checkOn?.(() => this.#checkNow());
    if (unsubscribe) this.#stopped.signal.addEventListener("abort", unsubscribe);
    if (client.signal?.aborted) this.stop();
    client.signal?.addEventListener("abort", this.stop, { once: true });
    void this.#poll();
  }

  readonly stop = (): void => {
    this.#stopped.abort();
    clearTimeout(this.#nextCheck);
    clearTimeout(this.#nextSocket);
    this.#closeSocket();
  };

  async #poll(): Promise<void> {
    const answersBefore = this.#answers;
    const result = await this.#topic.read(this.#client).catch((error: PinfallError) => error);
    if (this.#stopped.signal.aborted) return;
    if (!(result instanceof PinfallError)) this.#onResponse(result);
    else if (result.code === "not-found") this.#endAsGone();
    else if (result.code === "throttled") this.#onThrottled();
    // A read that was sent during an outage may time out after a later read has been answered.
    else if (this.#answers === answersBefore) this.#goOffline();
  }

  #onResponse(result: Result): void {
    this.#answers++;
    this.#setStatus(this.#status === "live" ? "live" : "polling");
    // The app may have stopped the watch from inside `onStatus`.
    if (this.#stopped.signal.aborted) return;
    // The read found a change that was not pushed. The push may be on its way, so the socket gets a deadline
    // before it is dropped.
    if (this.#topic.onResponse(result) === "unpushed") this.#expectPush();
    if (this.#status === "polling") this.#pollsUntilCatchUp--;
    if (this.#pollsUntilCatchUp <= 0) this.#catchUp();
    if (!this.#nextSocket) this.#connect();
  }

  // The service is there, so this is no outage. The read is made again by a poll, even if the socket works.
  #onThrottled(): void {
    if (this.#status === "live") this.#onSocketLost(backoff(6));
    else this.#setStatus("polling");
  }

  #connect(): void {
    const { live } = this.#topic;
    if (!live || this.#socket || this.#stopped.signal.aborted) return;
    const socket = openSocket(live, this.#settings.WebSocket);
    if (!socket) return;
    this.#socket = socket;
    this.#expectPush();
    socket.addEventListener("open", () => this.#socket === socket && this.#sendWatch());
    socket.addEventListener("message", (event) => this.#socket === socket && this.#onMessage(parsePush(event)));
    for (const type of ["close", "error"] as const)
      socket.addEventListener(type, () => this.#socket === socket && this.#onSocketLost());
  }

  #sendWatch(): void {
    this.#expectPush();
    this.#socket?.send(JSON.stringify({ action: "watch", ...this.#topic.name }));
  }

  // Drops the socket unless a push arrives in time. API Gateway sends nothing if the function that handles
  // `watch` fails, and a socket can die without a close event.
  #expectPush(): void {
    if (this.#socket)
      this.#deadline ??= setTimeout(() => this.#onSocketLost(), this.#settings.answerMs ?? 12_000);
  }

  #clearDeadline(): void {
    clearTimeout(this.#deadline);
    this.#deadline = undefined;
  }

  #onMessage(push?: Push): void {
    if (push?.type === "error" && push.code === "full") this.#onFull();
    else if (push?.type === "error") this.#onSocketLost();
    else if (push?.type) this.#onPush(push);
    // Any other message is API Gateway's refusal of a message that we sent. Before the watch is live, the
    // refused message was `watch`, so the socket is useless. Afterwards only a check was refused, and the
    // socket still works.
    else if (this.#status !== "live") this.#onSocketLost();
  }

  #onFull(): void {
    this.#isFull = true;
    this.#onSocketLost(WAIT_FOR_PLACE_MS * (1 + Math.random()));
    this.#settings.onFull?.();
  }

  #onPush(push: Push): void {
    this.#drops = 0;
    this.#isFull = false;
    this.#pushedSinceCheck = true;
    if (this.#pollsUntilCatchUp > 0) this.#pollsUntilCatchUp = POLLS_PER_CATCH_UP;
    this.#clearDeadline();
    if (this.#topic.isEndedBy(push)) this.#endAsGone();
    else this.#goLive();
    if (!this.#stopped.signal.aborted && this.#topic.onPush(push) === "unread") void this.#poll();
  }

  // Whatever was pushed before this socket began to watch has been missed.
  #goLive(): void {
    const wasLive = this.#status === "live";
    this.#setStatus("live");
    if (!wasLive) this.#catchUp();
  }

  #catchUp(): void {
    this.#pollsUntilCatchUp = POLLS_PER_CATCH_UP;
    if (!this.#stopped.signal.aborted) this.#topic.catchUp?.();
  }

  // The socket's backoff starts afresh, so that a socket is opened as soon as a read is answered.
  #goOffline(): void {
    this.#closeSocket();
    clearTimeout(this.#nextSocket);
    this.#nextSocket = undefined;
    this.#drops = 0;
    this.#pollsUntilCatchUp = 0;
    this.#setStatus("offline");
  }

  #onSocketLost(waitMs = backoff(++this.#drops)): void {
    this.#closeSocket();
    this.#nextSocket = setTimeout(() => {
      this.#nextSocket = undefined;
      this.#connect();
    }, waitMs);
    if (this.#status === "live") this.#setStatus("polling");
  }

  #setStatus(status: WatchStatus): void {
    const changed = status !== this.#status;
    this.#status = status;
    this.#scheduleCheck();
    if (changed) this.#settings.onStatus?.(status);
  }

  #scheduleCheck(): void {
    const interval = this.#status === "live" ? "pingMs" : "pollMs";
    const usualMs = this.#topic.timing[interval] * (this.#isFull ? 2 : 1);
    clearTimeout(this.#nextCheck);
    this.#nextCheck = setTimeout(() => this.#check(), this.#settings[interval] ?? usualMs);
  }

  #checkNow(): void {
    this.#pollsUntilCatchUp = 0;
    this.#check();
  }

  #check(): void {
    if (this.#status === "live" && this.#topic.timing.check === "watch again") {
      this.#sendWatch();
      if (this.#topic.lapses) void this.#poll();
    } else this.#pingAndRead();
  }

  #pingAndRead(): void {
    // Every ping is billed, and most silences are only a pause between balls. So the ping is skipped if there
    // was a push since the last check, provided that the next check comes well before API Gateway's idle
    // timeout.
    const { pingMs = this.#topic.timing.pingMs } = this.#settings;
    const canWait = this.#pushedSinceCheck && 2 * pingMs <= LONGEST_SILENCE_MS;
    this.#pushedSinceCheck = false;
    if (this.#status === "live" && !canWait) this.#ping();
    const isHidden = this.#settings.isHidden?.();
    // On Wi-Fi that drops packets, a read hangs until its timeout, even if the network comes back meanwhile. So
    // while offline, the next read does not wait for this one.
    if (isHidden || this.#status === "offline") this.#scheduleCheck();
    if (!isHidden) void this.#poll();
  }

  // A ping is not answered, so the socket may be dead, and may have lost a push that no read would reveal. So a
  // long run of pings with no push between them leads to a catch-up, as polls do.
  #ping(): void {
    this.#socket?.send(JSON.stringify({ action: "ping" }));
    this.#pollsUntilCatchUp--;
  }

  #endAsGone(): void {
    this.stop();
    this.#settings.onGone?.();
  }

  #closeSocket(): void {
    const socket = this.#socket;
    this.#socket = undefined;
    this.#clearDeadline();
    socket?.close();
  }
}

/**
 * Opens a WebSocket. Returns undefined if the platform has none, or if a page's content security policy forbids
 * this URL.
 */
function openSocket(
  url: string,
  WebSocket = (globalThis as { WebSocket?: SocketClass }).WebSocket,
): Socket | undefined {
  try {
    return WebSocket && new WebSocket(url);
  } catch {
    return undefined;
  }
}

function parsePush({ data }: { readonly data?: unknown }): Push | undefined {
  try {
    return JSON.parse(String(data)) as Push;
  } catch {
    return undefined;
  }
}
