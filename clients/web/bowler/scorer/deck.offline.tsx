// The pad's pin deck, on which the scorer taps the pins that a ball left standing.

import type { Scoring } from "../../../../domain/bowling/scoring.ts";
import { hasPinValues, type Pin } from "../../../../domain/bowling/variant.ts";
import { Button } from "../../shared/controls/button.tsx";
import { pinRowsOf } from "../../shared/sheet/pin-diagram.tsx";

interface DeckProps {
  readonly scoring: Scoring;
  /** The pins that have been tapped. */
  readonly standing: readonly number[];
  /** Returns the action that stands the pin up or lays it down, or undefined if that pin cannot be standing. */
  readonly toggle: (pin: number) => (() => void) | undefined;
}

// Five-pin's bowlers call a pin by its value and its side, and ten-pin's by its number.
export function Deck({ scoring, standing, toggle }: DeckProps) {
  const byValue = hasPinValues(scoring);
  const pinButton = ({ number, value, across }: Pin & { number: number }) => {
    const onPress = toggle(number);
    const side = across === 0 ? "Head pin," : across < 0 ? "Left" : "Right";
    return (
      <Button
        key={number}
        kind="pin"
        label={byValue ? `${side} ${value}` : `Pin ${number}`}
        pressed={standing.includes(number)}
        off={!onPress}
        onPress={() => onPress?.()}
      >
        <span>{byValue ? value : number}</span>
      </Button>
    );
  };
  return (
    <>
      {pinRowsOf(scoring).map((row, index) => (
        <div key={index}>{row.map(pinButton)}</div>
      ))}
      <p>Tap pins left up</p>
    </>
  );
}
