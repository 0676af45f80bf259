// The two things that can be watched in an alley: one lane with its game, and the board, which is a summary of
// all its lanes. Each is a `Topic`, which a `Watch` keeps up to date.

import { partyOnLane } from "../../domain/alley/party.ts";
import { call } from "./calls.ts";
import { sameState } from "./same-state.ts";
import type { ClientOptions } from "./transport.ts";
import type { Board, BoardLane, Game, Lane, Push } from "./types.ts";
import { FLOOR_TIMING, type Topic, type WatchSettings } from "./watch.ts";
import type { GameWatchSettings } from "./watch-game.ts";

interface Reading<State> {
  readonly received: State;
  /** What was known when the request was sent. */
  readonly before?: State;
}

export interface LaneWatchOptions extends GameWatchSettings {
  /**
   * Called at once, and after each change to the lane or its game. The lane includes the whole game, and is
   * older than in the call before only after `onRewind`.
   */
  readonly onLane: (lane: Lane) => void;
}

export class LaneTopic implements Topic<Reading<Lane>> {
  readonly name: { readonly lane: string };
  readonly timing = FLOOR_TIMING;
  live?: string;
  readonly #options: LaneWatchOptions;
  #lane?: Lane;

  constructor(laneId: string, options: LaneWatchOptions) {
    this.name = { lane: laneId };
    this.#options = options;
  }

  async read(client: ClientOptions): Promise<Reading<Lane>> {
    const before = this.#lane;
    const params = { laneId: this.name.lane };
    return { received: await call(client, "GET /v1/lanes/{laneId}", { params }), before };
  }

  onResponse({ received, before }: Reading<Lane>): undefined {
    this.live = received.live;
    if (before && before === this.#lane && !sameState(mergeLane(before, received), received)) {
      this.#lane = undefined;
      this.#options.onRewind?.();
    }
    this.#update(received);
  }

  onPush(push: Push): "unread" | undefined {
    const lane = this.#lane;
    if (push.type === "series") this.catchUp();
    if (push.type === "lane") return this.#update(push.lane);
    if (push.type !== "game" && push.type !== "changed" && push.type !== "gone") return undefined;
    const { id } = push.type === "game" ? push.game : push;
    // The push for a game can arrive before the push that puts the game on this lane. That second push would
    // carry an older version of the game, so the lane is read instead.
    if (!lane?.game || id !== lane.gameId) return "unread";
    if (push.type === "changed") return "unread";
    if (push.type === "game") return this.#update(withGame(lane, push.game));
    return this.#update(withGame({ ...lane, side: undefined, gameId: undefined }));
  }

  isEndedBy(push: Push): boolean {
    return push.type === "gone" && push.id === this.#lane?.laneId;
  }

  catchUp(): void {
    if (this.#lane?.game?.series.previous) this.#options.onSeriesChange?.();
  }

  #update(received: Lane): "unread" | undefined {
    const lane = this.#lane ? mergeLane(this.#lane, received) : received;
    // A push leaves out the game if it is too large for a WebSocket message, and the lane must then be read.
    if (lane.gameId && !lane.game) return "unread";
    const isNews = lane !== this.#lane;
    this.#lane = lane;
    if (isNews) this.#options.onLane(lane);
    return sameState(lane, received) ? undefined : "unread";
  }
}

function mergeLane(known: Lane, received: Lane): Lane {
  const lane = laterLane(known, received);
  const { game } = laterGame(known, received, (each) => each.game?.version);
  return withLaterHeld(game === lane.game ? lane : withGame(lane, game), known, received);
}

/** A game's push has only the game, so the lane's own fields about its party are worked out again. */
function withGame(lane: Lane, game?: Game): Lane {
  return { ...lane, ...partyOnLane(game), game };
}

export interface BoardWatchOptions extends WatchSettings {
  /** Called at once, and after each change, with every lane. A lane is older than before only after `onRewind`. */
  readonly onBoard: (board: Board) => void;
  /**
   * Called when the alley's settings, lanes, staff, token, bookings or waiting list have changed, and also when the
   * push that says so may have been missed. Read the alley again.
   */
  readonly onAlleyChange?: () => void;
}

interface BoardReading extends Reading<Board> {
  /** Counts the reads, in the order in which they were sent. */
  readonly serial: number;
}

export class BoardTopic implements Topic<BoardReading> {
  readonly name: { readonly board: string };
  readonly timing = FLOOR_TIMING;
  readonly #options: BoardWatchOptions;
  #board?: Board;
  /** Set if the alley's name, its number of lanes, its bookings or its waiting list may have changed. No push has those. */
  #isInDoubt = false;
  #readsSent = 0;
  #latestAnswered = 0;

  constructor(boardId: string, options: BoardWatchOptions) {
    this.name = { board: boardId };
    this.#options = options;
  }

  get live(): string | undefined {
    return this.#board?.live;
  }

  get lapses(): boolean {
    const { waiting = [], reserved = [] } = this.#board ?? {};
    return waiting.length > 0 || reserved.some(({ until }) => Date.parse(until) < Date.now());
  }

  async read(client: ClientOptions): Promise<BoardReading> {
    const before = this.#board;
    const params = { boardId: this.name.board };
    this.#isInDoubt = false;
    const serial = ++this.#readsSent;
    return { received: await call(client, "GET /v1/boards/{boardId}", { params }), before, serial };
  }

  // A busy board has often changed during a read, so each lane is judged by itself.
  onResponse({ received, before, serial }: BoardReading): undefined {
    // The waiting list has no version, so a slow read that a later one overtook would bring back an older list.
    if (serial < this.#latestAnswered) return;
    this.#latestAnswered = serial;
    const known = this.#board ?? received;
    const merged = received.lanes.map((lane, index) => mergeBoardLane(known.lanes[index] ?? lane, lane));
    const lanes = merged.map((lane, index) => {
      const isTruth = known.lanes[index] === before?.lanes[index];
      return isTruth && !sameState(lane, received.lanes[index]) ? (received.lanes[index] ?? lane) : lane;
    });
    if (lanes.some((lane, index) => hasGoneBack(merged[index], lane))) this.#options.onRewind?.();
    this.#publish(sameState(known, { ...received, lanes }) ? known : { ...received, lanes });
    if (lanes.length !== known.lanes.length) this.#options.onAlleyChange?.();
  }

  onPush(push: Push): "unread" | undefined {
    if (push.type === "alley") this.catchUp();
    const pushed = push.type === "board" ? push.lanes : [];
    if (this.#board) this.#publish(withLanes(this.#board, pushed));
    const differs = pushed.some((lane) => !sameState(lane, this.#board?.lanes[lane.number - 1]));
    return differs || this.#isInDoubt ? "unread" : undefined;
  }

  catchUp(): void {
    this.#isInDoubt = true;
    this.#options.onAlleyChange?.();
  }

  isEndedBy(push: Push): boolean {
    return push.type === "gone";
  }

  #publish(board: Board): void {
    if (board === this.#board) return;
    this.#board = board;
    this.#options.onBoard(board);
  }
}

// Returns the board with the received lanes merged in. A lane that has not changed stays the same object, and
// so does the board if no lane has changed. A screen can then skip redrawing whatever is unchanged.
function withLanes(board: Board, received: readonly BoardLane[]): Board {
  const byNumber = new Map(received.map((lane) => [lane.number, lane]));
  const lanes = board.lanes.map((known) => mergeBoardLane(known, byNumber.get(known.number) ?? known));
  return lanes.some((lane, index) => lane !== board.lanes[index]) ? { ...board, lanes } : board;
}

// A read of a very large board leaves out players that a push had, which is no step back.
function hasGoneBack(known: BoardLane | undefined, read: BoardLane): boolean {
  const isAbridged = read.gameId !== undefined && !read.players && read.version === known?.version;
  return read !== known && !isAbridged;
}

function mergeBoardLane(known: BoardLane, received: BoardLane): BoardLane {
  const { version, closed } = laterLane(known, received);
  const lane = laterGame(known, received, ({ gameVersion }) => gameVersion);
  return withLaterHeld(version === lane.version ? lane : { ...lane, version, closed }, known, received);
}

// What a response or a push says about a lane. Reports can arrive in any order. A lane and its game each have
// their own version, so one report may have the later lane and another the later game.
interface LaneReport {
  readonly version: number;
  readonly gameId?: string;
  readonly heldBalls?: number;
  readonly heldVersion?: number;
}

/** Returns `merged` with the later of the two reports' counts of held balls, which have a version of their own. */
function withLaterHeld<Report extends LaneReport>(merged: Report, known: Report, received: Report): Report {
  const { heldBalls, heldVersion } = (received.heldVersion ?? 0) > (known.heldVersion ?? 0) ? received : known;
  if (merged === known && heldVersion === known.heldVersion) return known;
  // These come last, as in a response, because `sameState` compares the fields in order.
  const { heldBalls: _balls, heldVersion: _version, ...rest } = merged;
  return { ...rest, ...(heldBalls && { heldBalls }), ...(heldVersion && { heldVersion }) } as Report;
}

/** Returns the report that has the later state of the lane. */
function laterLane<Report extends LaneReport>(known: Report, received: Report): Report {
  if (received.version !== known.version) return received.version > known.version ? received : known;
  // When a game is deleted or expires, it leaves its lane without the lane's version changing. So at equal
  // versions, the report without a game is the later one.
  return known.gameId !== undefined && received.gameId === undefined ? received : known;
}

/**
 * Returns the report that has the later state of the lane's game. If the reports name different games, that is
 * the report which `laterLane` picks. If they name the same game, it is the one with the higher game version,
 * or `known` in a tie.
 */
export function laterGame<Report extends LaneReport>(
  known: Report,
  received: Report,
  gameVersionOf: (report: Report) => number | undefined,
): Report {
  if (received.gameId !== known.gameId) return laterLane(known, received);
  return (gameVersionOf(received) ?? -1) > (gameVersionOf(known) ?? -1) ? received : known;
}
