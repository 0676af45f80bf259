// Ten-pin: ten pins in a triangle, and two balls at them.

import { isSplit } from "../split.ts";
import { TRIANGLE, USUAL_WORDS, type Variant } from "../variant.ts";

export const PINS = 10;

export const TEN_PIN: Variant = {
  title: "Ten-pin",
  pins: TRIANGLE,
  ballsPerRack: 2,
  framesPerTurn: 1,
  // One mark, or a run such as `8S1`. `readAroundSplit` decides which count the S belongs to.
  mark: /S\d|\dS\d?|\S/gu,
  isSplit,
  words: USUAL_WORDS,
  impossibleTotals: [],
  league: { basis: 220, vacancy: 120 },
};
