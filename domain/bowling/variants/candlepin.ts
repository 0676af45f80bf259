// Candlepin: scored as duckpin is, but a frame is a box, a game is a string, and each turn is two boxes.

import type { Variant } from "../variant.ts";
import { DUCKPIN } from "./duckpin.ts";

export const CANDLEPIN: Variant = {
  ...DUCKPIN,
  title: "Candlepin",
  framesPerTurn: 2,
  words: { ...DUCKPIN.words, frame: "box", game: "string" },
  league: { basis: 130, vacancy: 80 },
};
