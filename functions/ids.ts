// Ids, and the one-way derivation that makes both ids and tokens.

import { createHmac } from "node:crypto";

const ID_BYTES = 12;

/** A one-way function: the same secret and purpose always return the same bytes, which reveal neither. */
export function derive(secret: string, purpose: readonly string[], bytes: number): Buffer {
  return createHmac("sha256", secret).update(JSON.stringify(purpose)).digest().subarray(0, bytes);
}

export function deriveId(secret: string, scope: readonly string[]): string {
  return derive(secret, ["id", ...scope], ID_BYTES).toString("hex");
}

export function isId(text: string): boolean {
  return text.length === 2 * ID_BYTES && /^[0-9a-f]+$/.test(text);
}
