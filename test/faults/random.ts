// A run's random choices, seeded by FAULT_SEED, and its counts of what happened.

import { hash } from "node:crypto";

const { FAULT_SEED = "300" } = process.env;

/** The seed fixes the sequence of choices, but which call gets which choice still depends on timing. */
export function randomAndCounts() {
  let draws = 0;
  const counts = {};
  return {
    random: (outcomes) => hash("sha1", `${FAULT_SEED} ${draws++}`, "buffer").readUInt32BE() % outcomes,
    countEvent: (what) => Object.assign(counts, { [what]: (counts[what] ?? 0) + 1 }),
    counts,
  };
}
