// The field for the operator's secret, which a service may want before it creates anything.

import { Field, textIn } from "./controls/form.tsx";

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
