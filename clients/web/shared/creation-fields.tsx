// The fields that the forms which create something share: the scoring, and the operator's secret.

import { Choice, Field, textIn } from "./controls/form.tsx";
import { SCORING_TITLES } from "./words.ts";

/**
 * The typed secret, without the curly quotes and invisible marks that mail and chat programs add. No HTTP
 * header can carry those.
 */
export function secretIn(fields: FormData): string {
  const secret = textIn(fields, "secret").replace(/[‘-‟«»\p{Cf}]/gu, "");
  const stray = secret.match(/[^ -~]/u);
  if (stray) throw new Error(`A secret cannot have “${stray[0]}” in it. Copy it again.`);
  return secret;
}

export function SecretField() {
  return <Field label="Operator's secret" name="secret" type="password" required />;
}

export function ScoringChoice() {
  return <Choice label="Scoring" name="scoring" options={Object.entries(SCORING_TITLES)} />;
}
