// Duckpin: ten squat pins in a triangle, and three balls at them.

import { TRIANGLE, USUAL_WORDS, type Variant } from "../variant.ts";

export const DUCKPIN: Variant = {
  title: "Duckpin",
  pins: TRIANGLE,
  ballsPerRack: 3,
  framesPerTurn: 1,
  // 10 is one ball if it stands alone, or follows two balls that hit nothing, as in `--10`. So `810` is 8, 1 and 0.
  mark: /(?<=(?:^|\s)(?:[-0F]{2})?)10(?!\S)|\S/gu,
  words: { ...USUAL_WORDS, tenBox: "ten-box" },
  impossibleTotals: [],
  league: { basis: 150, vacancy: 90 },
};
