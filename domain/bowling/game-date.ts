// When a game was played: at a known time, or on a day whose time nobody wrote down.

import { allow, type Ruling, refuse } from "../ruling.ts";

export interface GameDate {
  /** A date and time with its zone. */
  readonly playedAt?: string;
  /** A day, such as 2026-12-01. A game that has one falls on that day in every time zone. */
  readonly playedOn?: string;
}

/**
 * Needs a well-formed time or day, or neither. Returns the time by which the game is sorted, if either was given.
 * Refuses a date that has both.
 */
export function judgeDate({ playedAt, playedOn }: GameDate): Ruling<string | undefined> {
  if (playedOn === undefined) return allow(playedAt);
  return playedAt === undefined
    ? allow(noonOf(playedOn))
    : refuse("invalid-request", "Give playedAt or playedOn, not both.");
}

/**
 * Needs a game's date, and a request for its next game. Returns the date that was asked for, if any. Otherwise scores
 * that were bowled earlier stay on the old game's day, and any other game has no date, as it is played now.
 */
export function dateOfNext(
  old: GameDate,
  asked: GameDate & { readonly players?: readonly unknown[] },
): GameDate {
  const { playedAt, playedOn, players = [] } = asked;
  return playedAt || playedOn || players.length === 0 ? { playedAt, playedOn } : { playedOn: old.playedOn };
}

/** Returns only the field that would create a game with this date: its day if it has one, and otherwise its time. */
export function dateOf({ playedAt, playedOn }: GameDate): GameDate {
  return playedOn ? { playedOn } : { playedAt };
}

/** Needs a day. Returns its noon in UTC, which is still that day in most time zones. */
export function noonOf(day: string): string {
  return `${day}T12:00:00.000Z`;
}
