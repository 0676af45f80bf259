// The statistics that only games with three balls to a rack have: marks and their fills, pins left, ten-boxes, middle
// hits and named leaves.

import { rate } from "./average.ts";
import { ballAt, clearsRack, possibleLeaves, rackAfter, type Shot } from "./frame.ts";
import { namedLeaveOf } from "./notation.ts";
import type { Scoring } from "./scoring.ts";

/** Counts by name, which add up over games. A name that is missing counts 0. */
export type Sums = Readonly<Record<string, number>>;

export interface NamedLeaveFigures {
  readonly mark: string;
  readonly name: string;
  /** How many first balls left it. */
  readonly times: number;
  /** How often a second ball followed. None follows the game's last ball. */
  readonly chances: number;
  readonly converted: number;
}

/** A figure is absent if its game has no such thing. A rate or an average is also absent if there was no attempt. */
export interface ThreeBallFigures {
  /** Strikes and spares together. */
  readonly marks?: number;
  readonly marksPerGame?: number;
  /** The bonus that a strike or a spare earned. */
  readonly averageFill?: number;
  readonly averageStrikeFill?: number;
  readonly averageSpareFill?: number;
  /** What was still standing after a rack's third ball. */
  readonly pinsLeft?: number;
  readonly pinsLeftPerGame?: number;
  readonly tenBoxes?: number;
  /** The first balls of which it is known whether they hit the head pin. */
  readonly middleChances?: number;
  readonly middleHits?: number;
  readonly middleHitRate?: number;
  readonly namedLeaves?: readonly NamedLeaveFigures[];
}

/** Needs the shots of each frame of a finished line. Returns that game's counts. */
export function threeBallSumsOf(frames: readonly Shot[][], scoring: Scoring): Sums {
  const shots = frames.flat();
  const ofShots = shots.map((shot, index) => ({
    ...sumsOfThirdBall(shot),
    ...(scoring.namedLeaves && shot.rack.fresh && sumsOfFirstBall(shot, shots[index + 1])),
    marks: Number(isMark(shot)),
  }));
  return addSums([{ games: 1 }, ...ofShots, ...frames.map((frame) => sumsOfFill(frame, shots))]);
}

/** Returns each count added up over all of `sums`. */
export function addSums(sums: readonly Sums[]): Sums {
  const added: Record<string, number> = {};
  for (const [name, count] of sums.flatMap(Object.entries)) added[name] = (added[name] ?? 0) + count;
  return added;
}

/** Needs the counts of some games of that scoring. Returns the figures that its bowlers follow. */
export function threeBallFiguresOf(sums: Sums, { words, namedLeaves }: Scoring): ThreeBallFigures {
  const { games = 0, marks, pinsLeft = 0, tenBoxes = 0, middleChances = 0, middleHits = 0 } = sums;
  const { strikes = 0, strikeFill = 0, spares = 0, spareFill = 0 } = sums;
  return {
    marks,
    marksPerGame: rate(marks ?? 0, games),
    averageFill: rate(strikeFill + spareFill, strikes + spares),
    averageStrikeFill: rate(strikeFill, strikes),
    averageSpareFill: rate(spareFill, spares),
    pinsLeft,
    pinsLeftPerGame: rate(pinsLeft, games),
    ...(words.tenBox && { tenBoxes }),
    ...(namedLeaves && {
      middleChances,
      middleHits,
      middleHitRate: rate(middleHits, middleChances),
      namedLeaves: namedLeaves.map(({ mark, name }) => ({
        mark,
        name,
        times: sums[mark] ?? 0,
        chances: sums[`${mark} chances`] ?? 0,
        converted: sums[`${mark} converted`] ?? 0,
      })),
    }),
  };
}

function isMark(shot: Shot): boolean {
  return clearsRack(shot) && ballAt(shot.rack) < 3;
}

function sumsOfThirdBall(shot: Shot): Sums {
  if (ballAt(shot.rack) < 3) return {};
  return { pinsLeft: shot.rack.pinsUp - shot.worth, tenBoxes: Number(clearsRack(shot)) };
}

// Only a frame's first mark is filled. A strike on one of the tenth frame's fill balls earns nothing more.
function sumsOfFill(frame: readonly Shot[], line: readonly Shot[]): Sums {
  const mark = frame.find(isMark);
  if (!mark) return {};
  const [next = 0, after = 0] = line.slice(line.indexOf(mark) + 1).map(({ worth }) => worth);
  return mark.rack.fresh ? { strikes: 1, strikeFill: next + after } : { spares: 1, spareFill: next };
}

// Only the line's last ball has no `next`, and a first ball that is no strike is followed by a second at the same rack.
function sumsOfFirstBall(first: Shot, next?: Shot): Sums {
  const isHit = hitsHeadPin(first);
  const mark = namedLeaveOf(first)?.mark;
  return {
    ...(isHit !== undefined && { middleChances: 1, middleHits: Number(isHit) }),
    ...(mark && { [mark]: 1 }),
    ...(mark && next && { [`${mark} chances`]: 1, [`${mark} converted`]: Number(clearsRack(next)) }),
  };
}

// A five-pin ball of 10 whose pins were not named may be a chop-off or everything but the head pin, so it gives undefined.
function hitsHeadPin(first: Shot): boolean | undefined {
  if (clearsRack(first)) return true;
  const headPin = first.rack.scoring.pins.findIndex(({ row }) => row === 0) + 1;
  const [hit, other] = new Set(possibleLeaves(rackAfter(first))?.map((leave) => !leave.includes(headPin)));
  return other === undefined ? hit : undefined;
}
