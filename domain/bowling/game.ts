// A game's set-up and events, and how replaying them gives its state. Nothing here checks the rules: an event
// is checked once, before it is stored.

import type { Ball } from "./ball.ts";
import type { Frame } from "./frame.ts";
import type { GameDate } from "./game-date.ts";
import { type Line, withBall, withFrame } from "./line.ts";
import { type Metadata, withMetadata } from "./metadata.ts";
import type { Party } from "./party.ts";
import type { Profile } from "./profile.ts";
import type { ScoringName } from "./scoring.ts";
import type { Fixture } from "./teams.ts";
import type { LineOrTotal } from "./total-only.ts";

export const ORDERS = ["rotation", "free", "pair"] as const;

export type Order = (typeof ORDERS)[number];

export interface Player extends Profile, LineOrTotal {
  /** Identifies the person throughout a series. Absent if it follows from their player number: see `seatOf`. */
  readonly seat?: number;
  /** The id of the alley's regular whose history gets this player's result. The API never shows it. */
  readonly regular?: string;
  /** The id of the account whose history also gets this player's result. The API never shows it. */
  readonly account?: string;
  readonly withdrawn?: boolean;
  /** Set if the player was withdrawn because the game was ended early, rather than individually. */
  readonly ended?: true;
}

export type PlayerChanges = Partial<Pick<Player, "name" | "handicap" | "bumpers" | "withdrawn" | "total">>;

/** A game's number in its series, with the ids of the series' first game and of the previous game. */
export interface SeriesPosition {
  readonly number: number;
  readonly first: string;
  readonly previous: string;
}

export interface Setup {
  readonly players: readonly Player[];
  readonly scoring?: ScoringName;
  readonly order?: Order;
  readonly maxGames?: number;
  readonly metadata?: Metadata;
  /** The day on which it was played, if its time is not known. */
  readonly playedOn?: string;
  /** Absent for the first game of a series. */
  readonly series?: SeriesPosition;
  /** The league match that this game is part of, if any. */
  readonly league?: Fixture;
  /** Only a game at an alley has one. */
  readonly party?: Party;
}

/** Changes to a game's settings. In `metadata`, a value of "" removes that key. `party` has only the fields that change. */
export type GameChanges = Pick<Setup, "maxGames" | "metadata" | "party"> & GameDate;

export interface FramePlace {
  readonly player: number;
  readonly frame: number;
}

export interface BallPlace extends FramePlace {
  readonly ball: number;
}

/** A legal ball, with the player and the frame that it belongs to. */
export interface Delivery extends FramePlace {
  readonly ball: Ball;
}

/** An event that an undo can cancel. */
type UndoableEvent =
  | { readonly type: "bowls"; readonly deliveries: readonly Delivery[] }
  | ({ readonly type: "correction"; readonly balls: Frame } & FramePlace)
  | ({ readonly type: "take-back" } & FramePlace)
  | { readonly type: "player-added"; readonly player: Player }
  | { readonly type: "player-changed"; readonly player: number; readonly changes: PlayerChanges }
  | { readonly type: "end"; readonly players: readonly number[] };

/** The next game was removed before its first ball. */
export interface NextUndone {
  readonly type: "next-undone";
  /** The version at which it was removed. A game that is started in its place goes on from there. */
  readonly version: number;
  /** The series' limit, if that had been changed on the removed game. */
  readonly maxGames?: number;
}

/** An event that an undo skips: its effect stays, and the undo cancels the event before it. */
type Amendment =
  | { readonly type: "next"; readonly id: string }
  | NextUndone
  /** Takes up a version that an undone game with the same id had used. It changes nothing. */
  | { readonly type: "placeholder" }
  | { readonly type: "game-changed"; readonly changes: GameChanges }
  | { readonly type: "regular-changed"; readonly player: number; readonly regular?: string }
  | {
      readonly type: "account-changed";
      readonly player: number;
      readonly account?: string;
      /** The game's owner freed the player from the account that had claimed them. */
      readonly disputed?: true;
    };

const AMENDMENTS: readonly string[] = [
  "next",
  "next-undone",
  "placeholder",
  "game-changed",
  "regular-changed",
  "account-changed",
] satisfies Amendment["type"][];

/**
 * Replaces the players of a league's game before its first ball. Neither it nor any earlier event can be
 * undone.
 */
type LineupChange = { readonly type: "lineups"; readonly players: readonly Player[]; readonly league: Fixture };

export type BowlingEvent = UndoableEvent | Amendment | LineupChange | { readonly type: "undo" };

/**
 * A linked list of the balls that were bowled or taken back, newest first. Entries are only ever added at the
 * head, so all versions of a game share one list without copying it.
 */
export interface BallTrail extends BallPlace {
  readonly takenBack?: true;
  readonly earlier?: BallTrail;
}

export interface GameState extends Setup {
  readonly scoring: ScoringName;
  readonly order: Order;
  /** The time at which it was played. It is set only once the date has been mended, and is otherwise stored apart. */
  readonly playedAt?: string;
  /** The id of the next game in the series, once that has been started. */
  readonly next?: string;
  readonly trail?: BallTrail;
  /** The latecomers whose joining was undone after an account had claimed them, each with the number that they had. */
  readonly undoneClaims?: readonly { readonly number: number; readonly seat?: number }[];
  /** The state that an undo restores. Absent if there is nothing to undo. */
  readonly before?: GameState;
}

export interface GameLog {
  readonly setup: Setup;
  readonly events: readonly BowlingEvent[];
}

/** The part of a game's state that an undo restores. */
type UndoableState = Pick<GameState, "players" | "trail">;

/** Needs a set-up that `judgeSetup` or `judgeNext` allowed. Returns the game's state before any event. */
export function startGame(setup: Setup): GameState {
  const {
    players,
    scoring = "traditional",
    order = "rotation",
    maxGames,
    metadata,
    playedOn,
    series,
    league,
    party,
  } = setup;
  return { scoring, order, maxGames, metadata, playedOn, series, league, party, players };
}

/** Needs an event that was decided on `game`. Returns the state after the event, and does not modify `game`. */
export function evolve(game: GameState, event: BowlingEvent): GameState {
  if (event.type === "undo") return applyUndo(game);
  if (event.type === "lineups")
    return { ...game, trail: undefined, before: undefined, players: event.players, league: event.league };
  if (isAmendment(event)) return applyAmendment(game, event);
  const { scoring, order, maxGames, metadata, playedAt, playedOn, series, league, next, undoneClaims } = game;
  const { players, trail } = applyUndoable(game, event);
  return {
    scoring,
    order,
    maxGames,
    metadata,
    playedAt,
    playedOn,
    series,
    league,
    party: game.party,
    next,
    undoneClaims,
    players,
    trail,
    before: game,
  };
}

/**
 * Needs the events in the order in which they were decided. Returns the game's state after all of them. They
 * are not checked again, so a later change to the rules cannot alter a stored game.
 */
export function replay(setup: Setup, events: readonly BowlingEvent[]): GameState {
  return events.reduce(evolve, startGame(setup));
}

/** Like `replay`, but returns the game's state at every version, from 0. */
export function versionsOf({ setup, events }: GameLog): GameState[] {
  let game = startGame(setup);
  const versions = [game];
  for (const event of events) {
    game = evolve(game, event);
    versions.push(game);
  }
  return versions;
}

/** True for an event that an undo skips. */
export function isAmendment(event: BowlingEvent): event is Amendment {
  return AMENDMENTS.includes(event.type);
}

// Returns the state before the last undoable event. An undo must not change the players' links to regulars and
// accounts, so the current links are copied onto the restored players.
function applyUndo(game: GameState): GameState {
  if (!game.before) return game;
  const { players, trail, before } = game.before;
  const withCurrentLinks = (player: Player, index: number): Player => {
    const { regular, account } = game.players[index] ?? player;
    return regular === player.regular && account === player.account ? player : { ...player, regular, account };
  };
  const gone = game.players[players.length];
  const undoneClaims = gone?.account
    ? [...(game.undoneClaims ?? []), { number: players.length + 1, seat: gone.seat }]
    : game.undoneClaims;
  return { ...game, players: players.map(withCurrentLinks), trail, before, undoneClaims };
}

function applyAmendment(game: GameState, event: Amendment): GameState {
  if (event.type === "next") return { ...game, next: event.id };
  if (event.type === "next-undone")
    return { ...game, next: undefined, maxGames: event.maxGames ?? game.maxGames };
  if (event.type === "placeholder") return game;
  if (event.type === "game-changed") {
    const { maxGames = game.maxGames, metadata, playedAt, playedOn, party } = event.changes;
    return {
      ...game,
      ...(playedAt && { playedAt, playedOn }),
      ...(party && { party: { ...game.party, ...party } }),
      maxGames,
      metadata: withMetadata(game.metadata, metadata),
    };
  }
  const link = event.type === "regular-changed" ? { regular: event.regular } : { account: event.account };
  return { ...game, players: withPlayerChanged(game.players, event.player, link) };
}

function applyUndoable(play: UndoableState, event: UndoableEvent): UndoableState {
  if (event.type === "bowls") return event.deliveries.reduce(applyDelivery, play);
  if (event.type === "take-back") return applyTakeBack(play, event);
  return { players: playersAfter(play.players, event), trail: play.trail };
}

function applyDelivery({ players, trail }: UndoableState, { player, frame, ball }: Delivery): UndoableState {
  const line = withBall(lineOf(players, player), frame, ball);
  return {
    players: withPlayerChanged(players, player, { line }),
    trail: { player, frame, ball: line[frame - 1]?.length ?? 0, earlier: trail },
  };
}

function applyTakeBack({ players, trail }: UndoableState, { player, frame }: FramePlace): UndoableState {
  const line = lineOf(players, player);
  const balls = line[frame - 1] ?? [];
  return {
    players: withPlayerChanged(players, player, { line: withFrame(line, frame, balls.slice(0, -1)) }),
    trail: { player, frame, ball: balls.length, takenBack: true, earlier: trail },
  };
}

function playersAfter(
  players: readonly Player[],
  event: Exclude<UndoableEvent, { type: "bowls" | "take-back" }>,
): readonly Player[] {
  switch (event.type) {
    case "correction":
      return withPlayerChanged(players, event.player, {
        line: withFrame(lineOf(players, event.player), event.frame, event.balls),
      });
    case "player-added":
      return [...players, event.player];
    case "player-changed": {
      const setsWithdrawn = event.changes.withdrawn !== undefined;
      return withPlayerChanged(
        players,
        event.player,
        setsWithdrawn ? { ...event.changes, ended: undefined } : event.changes,
      );
    }
    case "end":
      return players.map((player, index) =>
        event.players.includes(index + 1) ? { ...player, withdrawn: true, ended: true } : player,
      );
  }
}

function lineOf(players: readonly Player[], number: number): Line {
  return players[number - 1]?.line ?? [];
}

function withPlayerChanged(
  players: readonly Player[],
  number: number,
  changes: Partial<Player>,
): readonly Player[] {
  const changed = players.slice();
  const player = players[number - 1];
  if (player) changed[number - 1] = { ...player, ...changes };
  return changed;
}
