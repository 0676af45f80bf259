// An app's own text values on a game, which the rules only keep.

import { utf8Length } from "../names.ts";
import { allow, type Ruling, refuse } from "../ruling.ts";

export const MAX_METADATA_KEYS = 20;
const MAX_METADATA_BYTES = 1024;

export type Metadata = Readonly<Record<string, string>>;

/** Guarantees `before` with `changes` laid over it, where "" removes a key. With no key left, it gives nothing. */
export function withMetadata(before: Metadata | undefined, changes: Metadata = {}): Metadata | undefined {
  const kept = Object.entries({ ...before, ...changes }).filter(([, value]) => value !== "");
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

/** Guarantees at most 20 keys, none of them empty, that come with their values to at most 1 KB of UTF-8. */
export function judgeMetadata(metadata: Metadata | undefined): Ruling<Metadata | undefined> {
  const entries = Object.entries(metadata ?? {});
  const bytes = utf8Length(entries.flat().join(""));
  if (entries.some(([key]) => key === ""))
    return refuse("invalid-request", "A key in metadata cannot be empty.");
  if (entries.length > MAX_METADATA_KEYS)
    return refuse(
      "invalid-request",
      `metadata takes ${MAX_METADATA_KEYS} keys, and this would be ${entries.length}.`,
    );
  if (bytes > MAX_METADATA_BYTES)
    return refuse("invalid-request", `metadata takes 1 KB, and this would be ${bytes} bytes.`);
  return allow(metadata);
}
