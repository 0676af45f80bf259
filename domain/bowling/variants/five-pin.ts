// Five-pin: five pins in a V, worth 2, 3, 5, 3 and 2 from the left, and three balls at them.

import { USUAL_WORDS, type Variant } from "../variant.ts";

export const FIVE_PIN: Variant = {
  title: "Five-pin",
  pins: [2, 3, 5, 3, 2].map((value, index) => ({ value, row: Math.abs(index - 2), across: index - 2 })),
  ballsPerRack: 3,
  framesPerTurn: 1,
  foulPenalty: 15,
  // No ball is worth 1, so a 1 always begins a value of two digits. An F follows the ball that was a foul.
  mark: /(?:1\d|\S)F?/gu,
  namedLeaves: [
    { mark: "H", name: "head pin", standing: [[1, 2, 4, 5]] },
    {
      mark: "S",
      name: "split",
      standing: [
        [1, 4, 5],
        [1, 2, 5],
      ],
    },
    {
      mark: "C",
      name: "chop-off",
      standing: [
        [4, 5],
        [1, 2],
      ],
    },
    { mark: "A", name: "aces", standing: [[1, 5]] },
    { mark: "L", name: "left corner", standing: [[1]] },
    { mark: "R", name: "right corner", standing: [[5]] },
  ],
  words: { ...USUAL_WORDS, pin: "point" },
  // No game without fouls comes to 1 either, but 16 with one foul does.
  impossibleTotals: [434, 436, 449],
  league: { basis: 260, vacancy: 150 },
};
