// Names a game's scoring in a list that may mix several.

import { SCORINGS, type ScoringName } from "../../../domain/bowling/scoring.ts";

/** Returns such as "Five-pin", or undefined for the `usual` scoring, which goes without saying. */
export function titleUnlessUsual(
  { scoring = "traditional" }: { readonly scoring?: ScoringName },
  usual: ScoringName = "traditional",
): string | undefined {
  return scoring === usual ? undefined : SCORINGS[scoring].title;
}
