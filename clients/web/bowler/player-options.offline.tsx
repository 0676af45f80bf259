// A player's options in the form that starts a game: a handicap, bumpers, and the lane of a pair to start on.

import { Choice, Field } from "../shared/controls/form.tsx";
import { SIDE_TITLES } from "../shared/words.ts";

const STARTS = Object.entries({ "": "Either lane", ...SIDE_TITLES });

/** What was typed for one player. A row keeps its options while its name is erased and typed again. */
export interface Row {
  readonly name: string;
  readonly handicap?: string;
  readonly startsOn?: string;
  readonly bumpers?: boolean;
}

interface PlayerOptionsProps {
  readonly row: Row;
  readonly maxHandicap: number;
  readonly onPair: boolean;
  readonly onChange: (changes: Partial<Row>) => void;
}

export function PlayerOptions({
  row: { name, handicap = "", bumpers = false, startsOn = "" },
  maxHandicap,
  onPair,
  onChange,
}: PlayerOptionsProps) {
  return (
    <div class="fields">
      <Field
        label={`Handicap for ${name}`}
        type="number"
        inputMode="numeric"
        min={0}
        max={maxHandicap}
        value={handicap}
        onInput={({ currentTarget }) => onChange({ handicap: currentTarget.value })}
      />
      <Field
        label="Bumpers"
        aria-label={`Bumpers for ${name}`}
        type="checkbox"
        checked={bumpers}
        onChange={({ currentTarget }) => onChange({ bumpers: currentTarget.checked })}
      />
      {onPair && (
        <Choice
          label={`${name} starts on`}
          name="startsOn"
          options={STARTS}
          value={startsOn}
          onChoose={(side) => onChange({ startsOn: side })}
        />
      )}
    </div>
  );
}
