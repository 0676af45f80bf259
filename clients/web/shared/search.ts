// Finds names as people type them: in any case, and without accents or punctuation.

import { isSimilarName } from "../../files/similar-names.ts";

/**
 * True if every word of `typed` is somewhere in `text`, in any order. A number must match whole: 2 does not
 * find 2025.
 */
export function isFoundBy(typed: string, text: string): boolean {
  const searched = bare(text);
  // Stripping accents does not turn "ø" into "o", but `isSimilarName` treats those letters as equal. So
  // `isSimilarName` compares `word` with each substring of the same length.
  const isIn = (word: string) =>
    /^\d+$/.test(word)
      ? searched.split(/\D+/).includes(word)
      : searched.split("").some((_, at) => isSimilarName(searched.slice(at, at + word.length), word));
  return bare(typed).split(/\s+/).filter(Boolean).every(isIn);
}

function bare(text: string): string {
  return text.normalize("NFKD").replace(/[\p{M}\p{P}]/gu, "");
}
