// What a game at an alley knows about its party: the people to whom the desk sold its series.

import { allow, type Ruling, refuse } from "../ruling.ts";
import type { BowlingEvent, GameState } from "./game.ts";

export const MAX_MINUTES = 24 * 60;
export const MINUTE_MS = 60_000;

export interface Party {
  /** When the series began, in epoch milliseconds. */
  readonly startedAt?: number;
  readonly name?: string;
  /** How long after `startedAt` the party may still start a game. */
  readonly minutes?: number;
  /**
   * The lanes that the game is on, or that it was on when its next game took them. It is empty once the party has
   * lost its lanes, and absent if it never had any.
   */
  readonly lanes?: readonly number[];
  /** The desk has said that the party has gone, so it is not waiting for a lane. */
  readonly left?: boolean;
}

/** The games and minutes sold for a whole series, and the party's name. Every game of the series stores a copy. */
export interface Sale {
  readonly name?: string;
  readonly maxGames?: number;
  readonly minutes?: number;
}

/** Returns when the party's time is up, in epoch milliseconds, or undefined if it was not sold by time. */
export function endOfTime({ startedAt, minutes }: Party = {}): number | undefined {
  return startedAt === undefined || minutes === undefined ? undefined : startedAt + minutes * MINUTE_MS;
}

/** Returns the game if its party may still start another at `now`, and otherwise a refusal. */
export function judgeTimeLeft(game: GameState, now: number): Ruling<GameState> {
  return now < (endOfTime(game.party) ?? Infinity)
    ? allow(game)
    : refuse("series-over", "This party's time is up. The front desk can sell more.");
}

/** Returns the games and minutes that the game's series was sold, and its party's name. */
export function saleOf({ maxGames, party }: Pick<GameState, "maxGames" | "party">): Sale {
  return { name: party?.name, maxGames, minutes: party?.minutes };
}

/** Returns the parts of the sale `after` that differ from the sale `before`. */
export function changedSale(before: Sale, { name, maxGames, minutes }: Sale): Sale {
  return {
    name: name === before.name ? undefined : name,
    maxGames: maxGames === before.maxGames ? undefined : maxGames,
    minutes: minutes === before.minutes ? undefined : minutes,
  };
}

/** Returns an event that changes only these facts about the party. */
export function partyChanged(party: Party): BowlingEvent {
  return { type: "game-changed", changes: { party } };
}

/** True for an event that says only where the party is. It changes no score, player or sale. */
export function isLaneChange(event: BowlingEvent): boolean {
  return event.type === "game-changed" && event.changes.party?.lanes !== undefined;
}
