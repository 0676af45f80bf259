// A game's pins as the bowler sees them.

import { type Scoring, TRADITIONAL } from "../../../../domain/bowling/scoring.ts";
import { type Pin, pinNumbersOf } from "../../../../domain/bowling/variant.ts";

/** Returns the game's pins by row, from the back to the head pin, each with its number. */
export function pinRowsOf({ pins }: Scoring): (Pin & { number: number })[][] {
  const numbered = pins.map((pin, index) => ({ ...pin, number: index + 1 }));
  return [3, 2, 1, 0].map((row) => numbered.filter((pin) => pin.row === row)).filter((row) => row.length > 0);
}

/** The rack as the bowler sees it, with the standing pins drawn large. @default all the pins of ten-pin */
export function PinDiagram({
  scoring = TRADITIONAL,
  standing = pinNumbersOf(scoring),
}: {
  scoring?: Scoring;
  standing?: readonly number[];
}) {
  const rows = pinRowsOf(scoring);
  // Three rows are spread over the room that four take.
  const scale = 3 / (rows.length - 1);
  const pins = rows.flat().map(({ number, row, across }) => {
    const stands = standing.includes(number);
    const [cx, cy] = [48 + 12 * scale * across, 75 - 21 * scale * row];
    return <circle key={number} cx={cx} cy={cy} r={stands ? 10 : 4} class={stands ? "stands" : "fallen"} />;
  });
  return (
    <svg
      class="pin-diagram"
      role="img"
      aria-label={`Pins standing: ${standing.join(", ")}`}
      viewBox="0 0 96 87"
    >
      {pins}
    </svg>
  );
}
