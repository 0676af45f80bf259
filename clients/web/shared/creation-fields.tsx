// The choice of a game and its scoring, for the forms that create a game, a league or an alley.

import { useState } from "preact/hooks";
import { SCORING_NAMES, SCORINGS, type ScoringName } from "../../../domain/bowling/scoring.ts";
import { Choice } from "./controls/form.tsx";
import { useStore } from "./device.ts";

interface ScoringChoiceProps {
  readonly label?: string;
  /** @default every scoring */
  readonly among?: readonly ScoringName[];
  readonly value: ScoringName;
  readonly onChoose: (scoring: ScoringName) => void;
}

export function ScoringChoice({
  label = "Game and scoring",
  among = SCORING_NAMES,
  value,
  onChoose,
}: ScoringChoiceProps) {
  const options = among.map((name) => [name, SCORINGS[name].title] as const);
  return (
    <Choice
      label={label}
      name="scoring"
      options={options}
      value={value}
      onChoose={(name) => onChoose(name as ScoringName)}
    />
  );
}

/** A form's choice of scoring. It begins as the last that was remembered on this device, which is never no-tap. */
export function useUsualScoring() {
  const saved = useStore().onDevice<ScoringName>("pinfall.scoring");
  const usual = saved.get() ?? "traditional";
  const [scoring, setScoring] = useState(usual);
  return {
    scoring,
    setScoring,
    remember: () => scoring !== usual && SCORINGS[scoring].counted && saved.set(scoring),
  };
}
