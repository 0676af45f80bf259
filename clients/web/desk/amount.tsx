// A whole number whose usual values are one press away, beside a field for any other.

import { Button } from "../shared/controls/button.tsx";
import { Field } from "../shared/controls/form.tsx";
import { minutesInWords } from "./alley-time.ts";

interface AmountProps {
  readonly label: string;
  /** As typed, so it may be empty or not yet a number. */
  readonly value: string;
  readonly usual: readonly number[];
  /** Names a usual value's button, such as "2 games". */
  readonly inWords: (amount: number) => string;
  /** The buttons show those words, and not only their numbers. */
  readonly worded?: boolean;
  readonly max: number;
  readonly required?: boolean;
  readonly onChange: (value: string) => void;
}

export function Amount({ label, value, usual, inWords, worded, max, required, onChange }: AmountProps) {
  return (
    <div class="amount">
      <Field
        label={label}
        type="number"
        min={1}
        max={max}
        value={value}
        placeholder="Other"
        required={required}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
      <div class="usual">
        {usual.map((amount) => (
          <Button
            key={amount}
            label={inWords(amount)}
            pressed={Number(value) === amount}
            onPress={() => onChange(String(amount))}
          >
            {worded ? inWords(amount) : amount}
          </Button>
        ))}
      </div>
    </div>
  );
}

/** A length of time, which must be given. */
export function Minutes(props: Omit<AmountProps, "inWords" | "worded" | "required">) {
  const inWords = (minutes: number) => (minutes % 60 ? `${minutes} min` : minutesInWords(minutes));
  return <Amount {...props} inWords={inWords} worded required />;
}

/** Returns what is typed in an amount's field, or 0 while the field would refuse it. */
export function amountIn(typed: string, max: number): number {
  const amount = Number(typed);
  return Number.isInteger(amount) && amount > 0 && amount <= max ? amount : 0;
}
