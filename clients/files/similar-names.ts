// Finds names that are alike without being the same, as Zoe and Zoë are. names.ts has the rule for that.

import { nameKey } from "./names.ts";

const BASE_LETTERS = new Intl.Collator("en", { sensitivity: "base", ignorePunctuation: true });

/** True if the names are equal apart from case, spaces, accents and punctuation. They may still be two people. */
export function isSimilarName(one: string, other: string): boolean {
  return BASE_LETTERS.compare(one, other) === 0;
}

/** Returns the candidates that have this name or, if none has, those whose names are similar to it. */
export function closestByName<Named extends { readonly name: string }>(
  candidates: readonly Named[],
  name: string,
): Named[] {
  const similar = candidates.filter((candidate) => isSimilarName(candidate.name, name));
  const same = similar.filter((candidate) => nameKey(candidate.name) === nameKey(name));
  return same.length > 0 ? same : similar;
}

/**
 * Returns a function that finds the candidates whose names are similar to a name. It searches a sorted list, because
 * comparing each of a file's names with each of 1,000 members takes seconds.
 */
export function similarFinder<Candidate>(
  candidates: readonly Candidate[],
  nameOf: (candidate: Candidate) => string,
): (name: string) => Candidate[] {
  const sorted = candidates
    .map((candidate) => ({ candidate, name: nameOf(candidate) }))
    .sort((one, other) => BASE_LETTERS.compare(one.name, other.name));
  const countBefore = (name: string, order: number): number => {
    let [low, high] = [0, sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (Math.sign(BASE_LETTERS.compare(sorted[middle]?.name ?? "", name)) < order) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  return (name) => sorted.slice(countBefore(name, 0), countBefore(name, 1)).map(({ candidate }) => candidate);
}

/** Returns the key of a name with its surname last: "Chen, Mei" and "Mei Chen" both give "mei chen". */
export function firstNameFirst(name: string): string {
  return nameKey(name.replace(/^([^,]+),(.+)$/, "$2 $1"));
}
