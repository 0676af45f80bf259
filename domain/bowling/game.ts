// A game is its set-up and its events. This replays them, and judges nothing.

import type { Ball } from "./ball.ts";
import type { Frame } from "./frame.ts";
import { type Line, withBall, withFrame } from "./line.ts";
import { type Metadata, withMetadata } from "./metadata.ts";
import type { Profile } from "./profile.ts";
import type { ScoringName } from "./scoring.ts";
import type { Fixture } from "./teams.ts";
import type { Bowled } from "./total-only.ts";

export const ORDERS = ["rotation", "free", "pair"] as const;

export type Order = (typeof ORDERS)[number];

export interface Player extends Profile, Bowled {
  /** Who they are across a series, if their number alone does not say. See `seatOf`. */
  readonly seat?: number;
  /** The id of the bowler whose results this line goes to. It is never shown. */
  readonly regular?: string;
  /** The id of the account whose results it goes to as well. It is never shown. */
  readonly account?: string;
  readonly withdrawn?: boolean;
  /** They were withdrawn by the game being ended, and not by hand. */
  readonly ended?: true;
}

export type PlayerChanges = Partial<Pick<Player, "name" | "handicap" | "withdrawn" | "total">>;

/** Where a game stands in its series, with the ids of the first game and of the one before. */
export interface SeriesPlace {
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
  /** Absent on a first game. */
  readonly series?: SeriesPlace;
  /** The league match that it is a game of. */
  readonly league?: Fixture;
}

/** In `metadata`, "" removes a key. */
export type GameChanges = Pick<Setup, "maxGames" | "metadata">;

export interface FramePlace {
  readonly player: number;
  readonly frame: number;
}

export interface BallPlace extends FramePlace {
  readonly ball: number;
}

/** A legal ball, with whose it is and where it goes. */
export interface Delivery extends FramePlace {
  readonly ball: Ball;
}

/** An event that an undo cancels. */
type UndoableEvent =
  | { readonly type: "bowls"; readonly deliveries: readonly Delivery[] }
  | ({ readonly type: "correction"; readonly balls: Frame } & FramePlace)
  | ({ readonly type: "take-back" } & FramePlace)
  | { readonly type: "player-added"; readonly player: Player }
  | { readonly type: "player-changed"; readonly player: number; readonly changes: PlayerChanges }
  | { readonly type: "end"; readonly players: readonly number[] };

/** An event that an undo passes over, and whose effect it keeps. */
type Amendment =
  | { readonly type: "next"; readonly id: string }
  | { readonly type: "game-changed"; readonly changes: GameChanges }
  | { readonly type: "regular-changed"; readonly player: number; readonly regular?: string }
  | { readonly type: "account-changed"; readonly player: number; readonly account?: string };

/** A league's game gets other players before its first ball. No undo goes back past this. */
type LineupChange = { readonly type: "lineups"; readonly players: readonly Player[]; readonly league: Fixture };

export type BowlingEvent = UndoableEvent | Amendment | LineupChange | { readonly type: "undo" };

/** The balls that were bowled or taken back, newest first. It only grows, so every version of a game shares it. */
export interface Trail extends BallPlace {
  readonly takenBack?: true;
  readonly earlier?: Trail;
}

export interface GameState extends Setup {
  readonly scoring: ScoringName;
  readonly order: Order;
  /** The id of the game that follows it. */
  readonly next?: string;
  readonly trail?: Trail;
  /** What an undo goes back to. */
  readonly before?: GameState;
}

/** The part of a game that an undo restores. */
type Play = Pick<GameState, "players" | "trail">;

/** Needs a set-up that `judgeSetup` or `judgeNext` allowed. Guarantees the game before any event. */
export function startGame(setup: Setup): GameState {
  const { players, scoring = "traditional", order = "rotation", maxGames, metadata, series, league } = setup;
  return { scoring, order, maxGames, metadata, series, league, players };
}

/** Needs an event that was decided on `game`. Guarantees the game after it, and leaves `game` as it was. */
export function evolve(game: GameState, event: BowlingEvent): GameState {
  if (event.type === "undo") return undone(game);
  if (event.type === "lineups")
    return { ...startGame(game), next: game.next, players: event.players, league: event.league };
  if (isAmendment(event)) return amended(game, event);
  const { scoring, order, maxGames, metadata, series, league, next } = game;
  const { players, trail } = playAfter(game, event);
  return { scoring, order, maxGames, metadata, series, league, next, players, trail, before: game };
}

/** Needs the events in the order decided. Guarantees the same game whatever the rules have since become. */
export function replay(setup: Setup, events: readonly BowlingEvent[]): GameState {
  return events.reduce(evolve, startGame(setup));
}

/** True for an event that an undo passes over. */
export function isAmendment(event: BowlingEvent): event is Amendment {
  const { type } = event;
  return type === "next" || type === "game-changed" || type === "regular-changed" || type === "account-changed";
}

function undone(game: GameState): GameState {
  if (!game.before) return game;
  const { players, trail, before } = game.before;
  const linkedAsNow = (player: Player, index: number): Player => {
    const { regular, account } = game.players[index] ?? player;
    return regular === player.regular && account === player.account ? player : { ...player, regular, account };
  };
  return { ...game, players: players.map(linkedAsNow), trail, before };
}

function amended(game: GameState, event: Amendment): GameState {
  if (event.type === "next") return { ...game, next: event.id };
  if (event.type === "game-changed") {
    const { maxGames = game.maxGames, metadata } = event.changes;
    return { ...game, maxGames, metadata: withMetadata(game.metadata, metadata) };
  }
  const link = event.type === "regular-changed" ? { regular: event.regular } : { account: event.account };
  return { ...game, players: changing(game.players, event.player, link) };
}

function playAfter(play: Play, event: UndoableEvent): Play {
  if (event.type === "bowls") return event.deliveries.reduce(deliver, play);
  if (event.type === "take-back") return takeBack(play, event);
  return { players: playersAfter(play.players, event), trail: play.trail };
}

function deliver({ players, trail }: Play, { player, frame, ball }: Delivery): Play {
  const line = withBall(lineOf(players, player), frame, ball);
  return {
    players: changing(players, player, { line }),
    trail: { player, frame, ball: line[frame - 1]?.length ?? 0, earlier: trail },
  };
}

function takeBack({ players, trail }: Play, { player, frame }: FramePlace): Play {
  const line = lineOf(players, player);
  const balls = line[frame - 1] ?? [];
  return {
    players: changing(players, player, { line: withFrame(line, frame, balls.slice(0, -1)) }),
    trail: { player, frame, ball: balls.length, takenBack: true, earlier: trail },
  };
}

function playersAfter(
  players: readonly Player[],
  event: Exclude<UndoableEvent, { type: "bowls" | "take-back" }>,
): readonly Player[] {
  switch (event.type) {
    case "correction":
      return changing(players, event.player, {
        line: withFrame(lineOf(players, event.player), event.frame, event.balls),
      });
    case "player-added":
      return [...players, event.player];
    case "player-changed": {
      const byHand = event.changes.withdrawn !== undefined;
      return changing(players, event.player, byHand ? { ...event.changes, ended: undefined } : event.changes);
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

function changing(players: readonly Player[], number: number, changes: Partial<Player>): readonly Player[] {
  const changed = players.slice();
  const player = players[number - 1];
  if (player) changed[number - 1] = { ...player, ...changes };
  return changed;
}
