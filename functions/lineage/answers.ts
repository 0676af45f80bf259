// The schemas of the response about an alley's lineage, with an example.

import * as v from "valibot";
import { about, DAY, INTEGER, type Infer, shape } from "../http/answers.ts";

const FIGURES = {
  games: about("A tenth of `frames`.", v.number()),
  frames: about("Finished frames, of all players together.", INTEGER),
};

export const LineageLane = shape("What was bowled on one lane in a day.", { number: INTEGER, ...FIGURES });

export const LineageDay = shape("What was bowled in one day.", {
  date: about("A day in the alley's time zone.", DAY),
  ...FIGURES,
  lanes: about("The lanes on which a frame was finished, lowest first.", v.array(LineageLane)),
});

export const Lineage = shape("What was bowled on an alley's lanes.", {
  days: about("The days on which a frame was finished, oldest first.", v.array(LineageDay)),
});

export type Lineage = Infer<typeof Lineage>;

const LANES = [
  { number: 7, games: 12, frames: 120 },
  { number: 8, games: 4.5, frames: 45 },
];

export const EXAMPLES = {
  Lineage: { days: [{ date: "2026-12-25", games: 16.5, frames: 165, lanes: LANES }] },
};
