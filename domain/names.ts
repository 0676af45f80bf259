// The limits on who may be in a game: how many players, and what they may be called.

import { allow, mapRulings, type Ruling, refuse } from "./ruling.ts";

export const MAX_PLAYERS = 100;
export const MAX_NAME_LENGTH = 40;
export const MAX_NAME_BYTES = 1500;
const MAX_NAME_BYTES_IN_GAME = 16 * 1024;

// Control characters, lone surrogates, line and paragraph separators, and overrides of the writing direction.
const CONTROL = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/u;
const VISIBLE = /[^\p{Default_Ignorable_Code_Point}\p{M}\s]/u;

/**
 * Returns the name trimmed, or a refusal. A name has 1 to 40 characters as a reader counts them (graphemes), no
 * control characters, and at most 1,500 bytes.
 */
export function judgeName(typed: string): Ruling<string> {
  const name = judgeStoredName(typed);
  return name.ok ? judgeSize(name.value) : name;
}

/** Like `judgeName`, but without the limit on bytes, which a name that is already stored may exceed. */
export function judgeStoredName(typed: string): Ruling<string> {
  const name = typed.trim();
  if (CONTROL.test(name)) return refuse("invalid-request", "A name cannot contain control characters.");
  if (!VISIBLE.test(name)) return refuse("invalid-request", "A name needs at least one character.");
  if (isTooLong(name)) return refuse("invalid-request", `A name has at most ${MAX_NAME_LENGTH} characters.`);
  return allow(name);
}

/** Returns the number of players if it is from 1 to 100, and otherwise a refusal. */
export function judgeHeadcount(players: number): Ruling<number> {
  if (players >= 1 && players <= MAX_PLAYERS) return allow(players);
  return refuse("invalid-request", `A game has 1 to ${MAX_PLAYERS} players, not ${players}.`);
}

/** Returns the names trimmed, or a refusal if one is illegal or if together they are too large for one game. */
export function judgeNames(typed: readonly string[]): Ruling<readonly string[]> {
  const names = mapRulings(typed, judgeName);
  return names.ok ? judgeRoomForNames(names.value) : names;
}

/**
 * Needs every name in a game, each of them legal. Returns them, or a refusal if together they exceed 16 KB of
 * UTF-8, or if one that is not in `stored` exceeds 1,500 bytes.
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

/** Returns the length of `text` in UTF-8 bytes. It avoids TextEncoder, which React Native may lack. */
export function utf8Length(text: string): number {
  // encodeURIComponent turns each byte into one character or one %XX. It throws on a lone surrogate, so those
  // are replaced first.
  return encodeURIComponent(text.replace(/\p{Cs}/gu, "\ufffd")).replace(/%../g, "%").length;
}

// Counting characters is not enough: one character can carry any number of accents, so that a few short names
// could use up a game's 16 KB.
function judgeSize(name: string): Ruling<string> {
  const bytes = utf8Length(name);
  if (bytes <= MAX_NAME_BYTES) return allow(name);
  return refuse("invalid-request", `A name may take 1,500 bytes, and this one takes ${bytes}. Shorten it.`);
}

function isTooLong(name: string): boolean {
  if (name.length <= MAX_NAME_LENGTH) return false;
  if (name.length > MAX_NAME_BYTES_IN_GAME) return true;
  // React Native has no Intl.Segmenter, and may have no Intl at all, so there this counts code points. That
  // count is never lower, so the server accepts every name that passes it.
  const characters = globalThis.Intl?.Segmenter ? new Intl.Segmenter().segment(name) : name;
  let count = 0;
  for (const _ of characters) if (++count > MAX_NAME_LENGTH) return true;
  return false;
}
