// What the marks on a scoresheet mean, in each game.

import type { MarkedBall } from "./notation.ts";
import type { Scoring } from "./scoring.ts";

export interface LegendEntry {
  /** An example of the mark. */
  readonly ball: Omit<MarkedBall, "pins">;
  /** Set if the example is the third ball of a ten-box. */
  readonly tenBox?: true;
  readonly meaning: string;
}

/** Returns an entry for each kind of mark that a scoresheet of that scoring can have. */
export function legendOf({ foulPenalty, isSplit, namedLeaves = [], words }: Scoring): LegendEntry[] {
  const foul: LegendEntry = foulPenalty
    ? { ball: { mark: "5", foul: true }, meaning: `a foul ball of 5, and ${foulPenalty} off the total` }
    : { ball: { mark: "F" }, meaning: "foul" };
  const split: LegendEntry = { ball: { mark: "8", split: true }, meaning: "split" };
  const tenBox: LegendEntry = { ball: { mark: "1" }, tenBox: true, meaning: `${words.tenBox}, with no bonus` };
  return [
    { ball: { mark: "X" }, meaning: "strike" },
    { ball: { mark: "/" }, meaning: "spare" },
    ...(words.tenBox ? [tenBox] : []),
    { ball: { mark: "-" }, meaning: "miss" },
    foul,
    ...(isSplit ? [split] : []),
    ...namedLeaves.map(({ mark, name }) => ({ ball: { mark }, meaning: name })),
  ];
}
