// Scores a line: its marks, running scores, total and highest possible total.

import { FRAMES, type Shot, shotsOf } from "./frame.ts";
import { type Line, nextBall, withBall } from "./line.ts";
import { type MarkedBall, markBall } from "./notation.ts";
import { type FrameValue, type Scoring, TRADITIONAL } from "./scoring.ts";

export interface ScoredFrame {
  readonly balls: readonly MarkedBall[];
  /** The running score up to and including this frame, or null while it depends on balls still to be bowled. */
  readonly score: number | null;
}

export interface Scorecard {
  /** Every pin and bonus earned so far, including those of frames whose `score` is still null. */
  readonly total: number;
  /**
   * What the fouls cost, in a game where they have a penalty. It is already taken off `total`, which stops at 0, and
   * off `maxPossible`. The frames' running scores are without it.
   */
  readonly penalty?: number;
  readonly maxPossible: number;
  readonly finished: boolean;
  /** Always ten frames. Those not yet begun have no balls. */
  readonly frames: readonly ScoredFrame[];
}

/**
 * Needs a legal line. Returns its scorecard, in which `total <= maxPossible`. The two are equal once it is
 * finished.
 */
export function scoreLine(line: Line, scoring: Scoring = TRADITIONAL): Scorecard {
  const shots = line.map((frame) => shotsOf(frame, scoring));
  const values = frameValues(shots, scoring);
  const best = bestFinish(line, scoring);
  return {
    total: totalFrom(values, line, scoring),
    ...(scoring.foulPenalty && { penalty: penaltyOf(line, scoring) }),
    maxPossible: totalOf(best, scoring),
    finished: best === line,
    frames: scoredFrames(shots, values),
  };
}

/** Needs a legal line. Returns the sum of every pin and bonus that it has earned so far, less any penalty. */
export function totalOf(line: Line, scoring: Scoring): number {
  const shots = line.map((frame) => shotsOf(frame, scoring));
  return totalFrom(frameValues(shots, scoring), line, scoring);
}

function frameValues(frames: readonly Shot[][], scoring: Scoring): FrameValue[] {
  const worths: number[] = [];
  const starts = frames.map((shots) => {
    for (const shot of shots) worths.push(shot.worth);
    return worths.length - shots.length;
  });
  return starts.map((start) => scoring.frameValue(worths[start] ?? 0, worths[start + 1], worths[start + 2]));
}

function scoredFrames(shots: readonly Shot[][], values: readonly FrameValue[]): ScoredFrame[] {
  const frames: ScoredFrame[] = [];
  let running = 0;
  for (let index = 0; index < FRAMES; index++) {
    running += values[index]?.points ?? 0;
    frames.push({ balls: shots[index]?.map(markBall) ?? [], score: values[index]?.settled ? running : null });
  }
  return frames;
}

// Completes the line with the best possible balls. In every scoring system, the best ball knocks down all that
// stand.
function bestFinish(line: Line, scoring: Scoring): Line {
  const next = nextBall(line, scoring);
  if (!next) return line;
  const longer = withBall(line, next.frame, { pins: next.rack.pinsUp });
  const strikes = Array(Math.max(FRAMES - 1 - longer.length, 0)).fill([{ pins: scoring.fullRack }]);
  return bestFinish(longer.concat(strikes), scoring);
}

function totalFrom(values: readonly FrameValue[], line: Line, scoring: Scoring): number {
  return Math.max(values.reduce((sum, { points }) => sum + points, 0) - penaltyOf(line, scoring), 0);
}

function penaltyOf(line: Line, { foulPenalty }: Scoring): number {
  return foulPenalty ? foulPenalty * line.flat().filter(({ foul }) => foul).length : 0;
}
