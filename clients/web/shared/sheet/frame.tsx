// The pieces of a scoresheet: a frame with its marks, and a diagram of standing pins.

import { boxesIn } from "../../../../domain/bowling/frame.ts";
import { isTenBox } from "../../../../domain/bowling/notation.ts";
import { type Scoring, TRADITIONAL } from "../../../../domain/bowling/scoring.ts";
import { type Pin, pinNumbersOf } from "../../../../domain/bowling/variant.ts";
import type { MarkedBall, ScoredFrame } from "../../../../domain/index.ts";
import { Button } from "../controls/button.tsx";
import { frameInWords } from "../words.ts";

const LOOKS: Readonly<Record<string, string>> = { X: "strike", "/": "spare", F: "foul" };

interface FrameProps {
  readonly number: number;
  readonly scoring: Scoring;
}

/** A frame's boxes and running score, and the same in words for a screen reader, after `label`. */
export function FrameBox({
  number,
  frame,
  scoring,
  label = "",
}: FrameProps & { frame: ScoredFrame; label?: string }) {
  const marks = boxesOf(frame.balls, boxesIn(number, scoring)).map((ball, box) => (
    <Mark key={box} ball={ball} tenBox={box === 2 && isTenBox(frame.balls, scoring)} />
  ));
  return (
    <>
      <span class="unseen">{label + frameInWords(number, frame, scoring)}</span>
      <span class="frame-box" aria-hidden="true">
        <span class="marks">{marks}</span>
        <span class="running">{frame.score}</span>
      </span>
    </>
  );
}

/** A frame shown outside a scoresheet, with no running score. */
export function LoneFrame({ number, scoring, balls }: FrameProps & { balls: readonly MarkedBall[] }) {
  return (
    <span class="lone-frame">
      <FrameBox number={number} scoring={scoring} frame={{ balls, score: null }} />
    </span>
  );
}

// As on a paper sheet, a strike goes in the second box of a frame that has two.
function boxesOf([first, second, third]: readonly MarkedBall[], boxes: number): (MarkedBall | undefined)[] {
  if (boxes === 3) return [first, second, third];
  return first?.mark === "X" ? [undefined, first] : [first, second];
}

export function Mark({ ball, tenBox }: { ball?: Omit<MarkedBall, "pins">; tenBox?: boolean }) {
  const look = ball?.split ? "split" : tenBox ? "ten-box" : (LOOKS[ball?.mark ?? ""] ?? "");
  const isPenalised = ball?.foul && ball.mark !== "F";
  return (
    <span class={`mark ${ball?.simulated ? "simulated" : look}${isPenalised ? " penalised" : ""}`}>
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
