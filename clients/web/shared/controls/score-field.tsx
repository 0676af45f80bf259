// A field for a total, an average or a handicap, none of which can be above a perfect game.

import type { InputHTMLAttributes } from "preact";
import { type ScoringName, scoringOf } from "../../../../domain/bowling/scoring.ts";
import { Field } from "./form.tsx";

interface ScoreFieldProps
  extends Pick<
    InputHTMLAttributes<HTMLInputElement>,
    "name" | "value" | "defaultValue" | "required" | "placeholder" | "inputMode" | "onInput"
  > {
  readonly label: string;
  /** The game, or the league's rules, whose scoring sets the limit. */
  readonly of: { readonly scoring?: ScoringName };
}

export function ScoreField({ of, ...field }: ScoreFieldProps) {
  return <Field type="number" min={0} max={scoringOf(of).perfectGame} {...field} />;
}
