// Asks how many games a party has paid for.

import { MAX_GAMES } from "../../../domain/index.ts";
import { Field, numberIn } from "../shared/controls/form.tsx";

interface GamesSoldProps {
  /** Absent for a series with no limit. */
  readonly sold?: number;
  readonly least?: number;
  /** A limit that is set can be changed, but not taken away. */
  readonly required?: boolean;
}

export function GamesSold({ sold, least = 1, required = sold !== undefined }: GamesSoldProps) {
  return (
    <Field
      label={required ? "Games sold in all" : "Games sold"}
      name="sold"
      type="number"
      min={least}
      max={MAX_GAMES}
      defaultValue={sold}
      placeholder={required ? undefined : "No limit"}
      required={required}
    />
  );
}

export function gamesSoldIn(fields: FormData): number | undefined {
  return numberIn(fields, "sold");
}
