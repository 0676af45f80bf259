// The choice of scoring, which the forms that create a game or a league share.

import { Choice } from "./controls/form.tsx";
import { SCORING_TITLES } from "./words.ts";

export function ScoringChoice() {
  return <Choice label="Scoring" name="scoring" options={Object.entries(SCORING_TITLES)} />;
}
