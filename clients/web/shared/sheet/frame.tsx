// The pieces of a scoresheet: a frame with its marks, and a diagram of standing pins.

import { FRAMES } from "../../../../domain/bowling/frame.ts";
import type { MarkedBall, ScoredFrame } from "../../../../domain/index.ts";
import { Button } from "../controls/button.tsx";
import { frameInWords } from "../words.ts";

const LOOKS: Readonly<Record<string, string>> = { X: "strike", "/": "spare", F: "foul" };

export function FrameBox({ number, frame }: { number: number; frame: ScoredFrame }) {
  const marks = boxesOf(number, frame.balls).map((ball, box) => <Mark key={box} ball={ball} />);
  return (
    <span class="frame-box" aria-hidden="true">
      <span class="marks">{marks}</span>
      <span class="running">{frame.score}</span>
    </span>
  );
}

/** A frame shown outside a scoresheet, with no running score. */
export function LoneFrame({ number, balls }: { number: number; balls: readonly MarkedBall[] }) {
  const frame = { balls, score: null };
  return (
    <span class="lone-frame">
      <span class="unseen">{frameInWords(number, frame)}</span>
      <FrameBox number={number} frame={frame} />
    </span>
  );
}

// As on a paper sheet, a strike goes in the second box, except in the tenth frame.
function boxesOf(number: number, [first, second, third]: readonly MarkedBall[]): (MarkedBall | undefined)[] {
  if (number === FRAMES) return [first, second, third];
  return first?.mark === "X" ? [undefined, first] : [first, second];
}

export function Mark({ ball }: { ball?: Omit<MarkedBall, "pins"> }) {
  const look = ball?.split ? "split" : (LOOKS[ball?.mark ?? ""] ?? "");
  return (
    <span class={`mark ${ball?.simulated ? "simulated" : look}`}>
      <span>{ball?.mark}</span>
    </span>
  );
}

/** Stands where the frames would, for a player of whom only the total is known. */
export function LoneTotal({ name, onCorrect }: { name: string; onCorrect?: () => void }) {
  return (
    <div class="lone-total">
      <span>Total only</span>
      {onCorrect && (
        <Button label={`Correct ${name}'s total`} onPress={onCorrect}>
          Correct
        </Button>
      )}
    </div>
  );
}

/** From the back row to the head pin. */
export const PIN_ROWS = [[7, 8, 9, 10], [4, 5, 6], [2, 3], [1]] as const;

export const FULL_RACK: readonly number[] = PIN_ROWS.flat().sort((one, other) => one - other);

const PLACES = PIN_ROWS.flatMap((row, depth) =>
  row.map((pin, across) => ({ pin: pin as number, cx: 12 + 12 * depth + 24 * across, cy: 12 + 21 * depth })),
);

/** The rack as the bowler sees it, with the standing pins drawn large. */
export function PinDiagram({ standing }: { standing: readonly number[] }) {
  const pins = PLACES.map(({ pin, cx, cy }) => {
    const stands = standing.includes(pin);
    return <circle key={pin} cx={cx} cy={cy} r={stands ? 10 : 4} class={stands ? "stands" : "fallen"} />;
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
