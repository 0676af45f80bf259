// A game's metadata: text values that an app attaches, which are stored and have no effect on play.

import { utf8Length } from "../names.ts";
import { allow, type Ruling, refuse } from "../ruling.ts";

export const MAX_METADATA_KEYS = 20;
const MAX_METADATA_BYTES = 1024;

export type Metadata = Readonly<Record<string, string>>;

/**
 * Returns `before` merged with `changes`, where a value of "" removes its key. Returns undefined if no key is
 * left.
 */
export function withMetadata(before: Metadata | undefined, changes: Metadata = {}): Metadata | undefined {
  const kept = Object.entries({ ...before, ...changes }).filter(([, value]) => value !== "");
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

/**
 * Returns the metadata, or a refusal if it has an empty key, more than 20 keys, or more than 1 KB of keys and
 * values in UTF-8. A refusal calls it by the name of its `field`.
 */
export function judgeMetadata(
  metadata: Metadata | undefined,
  field = "metadata",
): Ruling<Metadata | undefined> {
  const entries = Object.entries(metadata ?? {});
  const bytes = utf8Length(entries.flat().join(""));
  if (entries.some(([key]) => key === ""))
    return refuse("invalid-request", `A key in ${field} cannot be empty.`);
  if (entries.length > MAX_METADATA_KEYS)
    return refuse(
      "invalid-request",
      `${field} takes ${MAX_METADATA_KEYS} keys, and this would be ${entries.length}.`,
    );
  if (bytes > MAX_METADATA_BYTES)
    return refuse("invalid-request", `${field} takes 1 KB, and this would be ${bytes} bytes.`);
  return allow(metadata);
}
