// The pieces of a scoresheet: a frame with its marks, or a total that has none.

import { boxesIn } from "../../../../domain/bowling/frame.ts";
import { isTenBox } from "../../../../domain/bowling/notation.ts";
import type { Scoring } from "../../../../domain/bowling/scoring.ts";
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
  const kinds = [
    ball?.simulated ? "simulated" : look,
    ball?.foul && ball.mark !== "F" && "penalised",
    ball?.mark[1] && "two-digits",
  ];
  return (
    <span class={["mark", ...kinds].filter(Boolean).join(" ")}>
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
