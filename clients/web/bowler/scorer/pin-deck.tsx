// The pin deck: tap the pins that are left standing, then enter them.

import { judgeBall } from "../../../../domain/bowling/ball.ts";
import type { Rack } from "../../../../domain/bowling/frame.ts";
import { Button } from "../../shared/controls/button.tsx";
import { PIN_ROWS } from "../../shared/sheet/frame.tsx";

interface DeckProps {
  /** Absent when no ball can be entered. */
  readonly rack?: Rack;
  readonly standing: readonly number[];
  readonly onChange: (standing: readonly number[]) => void;
}

export function PinDeck({ rack, standing, onChange }: DeckProps) {
  const pinButton = (pin: number) => {
    const stands = standing.includes(pin);
    const after = stands ? standing.filter((other) => other !== pin) : [...standing, pin];
    const legal = rack && judgeBall({ standing: after }, rack, "").ok;
    return (
      <Button
        key={pin}
        kind="pin"
        label={`Pin ${pin}`}
        pressed={stands}
        off={!legal}
        onPress={() => onChange(after)}
      >
        {pin}
      </Button>
    );
  };
  return (
    <fieldset class="deck" aria-label="Pins left standing">
      {PIN_ROWS.map((row) => (
        <div key={row[0]}>{row.map(pinButton)}</div>
      ))}
    </fieldset>
  );
}
