// The text of an invitation's code: short enough to read out, and good for an hour.

import { derive } from "../ids.ts";
import { Problem } from "../problem.ts";

export const CODE_SECONDS = 60 * 60;

// Leaves out characters that people mistake for each other: 0 O Q, 1 I L, 2 Z, 5 S, 6 G, 8 B, and U V.
const ALPHABET = "3479ACDEFHJKMNPRTWXY";

const LENGTH = 8;

/** The same secret and purpose always give the same code. */
export function deriveCodeText(secret: string, purpose: readonly string[]): string {
  const bytes = derive(secret, purpose, 2 * LENGTH);
  const letterAt = (index: number): string => ALPHABET.charAt(bytes.readUInt16BE(2 * index) % ALPHABET.length);
  return Array.from({ length: LENGTH }, (_, index) => letterAt(index)).join("");
}

/** Needs a code as a person typed it. Returns it as it was made, or undefined if it has the wrong length. */
export function codeTextIn(typed: string): string | undefined {
  const text = typed
    .normalize("NFKC")
    .replace(/[\s\p{Pd}]/gu, "")
    .toUpperCase();
  return text.length === LENGTH ? text : undefined;
}

export function invitationEnded(): never {
  throw new Problem(
    "key-reused",
    "The invitation that this Idempotency-Key made has ended, or was made with another token. Make a new key.",
  );
}

export function noSuchCode(): never {
  throw new Problem(
    "not-found",
    "No invitation has this code. Check it, or ask for a new one: a code lasts an hour.",
  );
}
