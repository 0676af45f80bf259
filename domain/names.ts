// Who may be in a game: how many players, and what they may be called.

import { allow, mapRulings, type Ruling, refuse } from "./ruling.ts";

export const MAX_PLAYERS = 100;
export const MAX_NAME_LENGTH = 40;
export const MAX_NAME_BYTES = 1500;
const MAX_NAME_BYTES_IN_GAME = 16 * 1024;

// Beside the control characters proper: line breaks, half characters, and overrides of the writing direction.
const CONTROL = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/u;
const VISIBLE = /[^\p{Default_Ignorable_Code_Point}\p{M}\s]/u;

/**
 * Guarantees a trimmed name of 1 to 40 characters, as a reader counts them, and at most 1,500 bytes, with no control
 * characters.
 */
export function judgeName(typed: string): Ruling<string> {
  const name = judgeStoredName(typed);
  return name.ok ? judgeSize(name.value) : name;
}

/** Guarantees what `judgeName` does but for the bytes, which names that are stored already may exceed. */
export function judgeStoredName(typed: string): Ruling<string> {
  const name = typed.trim();
  if (CONTROL.test(name)) return refuse("invalid-request", "A name cannot contain control characters.");
  if (!VISIBLE.test(name)) return refuse("invalid-request", "A name needs at least one character.");
  if (isTooLong(name)) return refuse("invalid-request", `A name has at most ${MAX_NAME_LENGTH} characters.`);
  return allow(name);
}

/** Guarantees 1 to 100 players. */
export function judgeHeadcount(players: number): Ruling<number> {
  if (players >= 1 && players <= MAX_PLAYERS) return allow(players);
  return refuse("invalid-request", `A game has 1 to ${MAX_PLAYERS} players, not ${players}.`);
}

/** Guarantees legal names, trimmed, that fit in one game. */
export function judgeNames(typed: readonly string[]): Ruling<readonly string[]> {
  const names = mapRulings(typed, judgeName);
  return names.ok ? judgeRoomForNames(names.value) : names;
}

/**
 * Needs every name in a game, each of them legal. Guarantees that they come to at most 16 KB of UTF-8, and that
 * any which is not among those `stored` already takes at most 1,500 bytes.
 */
export function judgeRoomForNames(
  names: readonly string[],
  stored: readonly string[] = [],
): Ruling<readonly string[]> {
  const known = new Set(stored);
  const fresh = names.filter((name) => !known.has(name));
  const sizes = mapRulings(fresh, judgeSize);
  if (!sizes.ok) return sizes;
  const bytes = utf8Length(names.join(""));
  if (bytes <= MAX_NAME_BYTES_IN_GAME) return allow(names);
  return refuse(
    "invalid-request",
    `A game's names may come to 16 KB, and these take ${bytes} bytes. Shorten some.`,
  );
}

// One character can carry any number of accents, and a few such names would fill a game.
function judgeSize(name: string): Ruling<string> {
  const bytes = utf8Length(name);
  if (bytes <= MAX_NAME_BYTES) return allow(name);
  return refuse("invalid-request", `A name may take 1,500 bytes, and this one takes ${bytes}. Shorten it.`);
}

function isTooLong(name: string): boolean {
  if (name.length <= MAX_NAME_LENGTH) return false;
  if (name.length > MAX_NAME_BYTES_IN_GAME) return true;
  // React Native has no segmenter, and may have no Intl at all. Code points are the stricter count, so the server
  // agrees with what passes.
  const characters = globalThis.Intl?.Segmenter ? new Intl.Segmenter().segment(name) : name;
  let count = 0;
  for (const _ of characters) if (++count > MAX_NAME_LENGTH) return true;
  return false;
}

// How much room text takes when it is stored.

/** Guarantees the length of `text` in UTF-8, also on React Native, which may have no TextEncoder. */
export function utf8Length(text: string): number {
  // Escaped for a URL, each byte is one character or one %XX. Half a character cannot be escaped.
  return encodeURIComponent(text.replace(/\p{Cs}/gu, "\ufffd")).replace(/%../g, "%").length;
}
