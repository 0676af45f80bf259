// The schemas of the bowlers' responses, with examples.

import * as v from "valibot";
import { scoreLine } from "../../domain/bowling/scorecard.ts";
import { SCORING_NAMES } from "../../domain/bowling/scoring.ts";
import { statisticsOf } from "../../domain/bowling/statistics.ts";
import { Frame, Game, TOTAL_ONLY } from "../games/answers.ts";
import {
  about,
  EXAMPLE_STORED,
  INTEGER,
  type Infer,
  MOMENT,
  openEnum,
  PROBLEM,
  pageOf,
  shape,
  TRUE,
  VERSION,
} from "../http/answers.ts";

const RATE = v.optional(about("A fraction from 0 to 1. Absent where there were no attempts.", v.number()));

export const Bowler = shape("A regular bowler.", {
  id: about("Anyone who knows it may read their history.", v.string()),
  name: v.string(),
  version: VERSION,
  note: v.optional(
    about("What tells them apart from a namesake. Only their alley and its staff get it.", v.string()),
  ),
  addedAt: v.optional(about("When they became a regular. Only the alley's list has it.", MOMENT)),
});

export const StaleBowler = shape("A problem, with the bowler as they are now.", { ...PROBLEM, bowler: Bowler });

export const ResultSeries = shape("Where a result stands in its series.", {
  key: about("The same for every game of one series. It opens nothing.", v.string()),
  number: INTEGER,
});

export const BowlerResult = shape("A bowler's finished scorecard.", {
  playedAt: Game.entries.playedAt,
  playedOn: Game.entries.playedOn,
  scoring: openEnum(SCORING_NAMES),
  counted: about("Whether it is in their average and statistics.", v.boolean()),
  disputed: v.optional(about("The game's owner said that this player was somebody else.", TRUE)),
  handicap: v.optional(INTEGER),
  series: v.optional(ResultSeries),
  totalOnly: TOTAL_ONLY,
  total: INTEGER,
  totalWithHandicap: INTEGER,
  maxPossible: INTEGER,
  finished: v.boolean(),
  frames: v.array(Frame),
});

export const Leave = shape("Pins left by a first ball.", {
  standing: v.array(INTEGER),
  times: INTEGER,
  converted: INTEGER,
});

export const Stats = shape("A bowler's statistics, counted by rack.", {
  name: v.string(),
  games: INTEGER,
  pinfall: INTEGER,
  average: v.optional(INTEGER),
  highGame: v.optional(INTEGER),
  highSeries: v.optional(about("The best three consecutive games of one series.", INTEGER)),
  cleanGames: INTEGER,
  longestStrikeRun: INTEGER,
  firstBallAverage: v.optional(v.number()),
  strikeChances: INTEGER,
  strikes: INTEGER,
  strikeRate: RATE,
  spareChances: INTEGER,
  spares: INTEGER,
  spareRate: RATE,
  opens: INTEGER,
  openRate: RATE,
  singlePinChances: INTEGER,
  singlePinSpares: INTEGER,
  singlePinRate: RATE,
  splits: INTEGER,
  splitChances: INTEGER,
  splitsConverted: INTEGER,
  splitRate: RATE,
  leaves: about("The ten commonest.", v.array(Leave)),
  missedLeaves: about("The ten most often missed.", v.array(Leave)),
});

export const BowlerPage = pageOf(Bowler);
export const ResultPage = pageOf(BowlerResult);

export type Bowler = Infer<typeof Bowler>;
export type BowlerResult = Infer<typeof BowlerResult>;
export type Stats = Infer<typeof Stats>;

const BOWLER = { id: "7b1d4c3e8a6f0b215f0c2a9e", name: "Jennifer", version: 0 };
const NOTE = "Tuesday league, left-handed";
const NINETY = Array.from({ length: 10 }, () => [{ pins: 9, standing: [10] }, { pins: 0 }]);
const RESULT = { scoring: "traditional", counted: true } as const;

export const EXAMPLES = {
  Named: { name: BOWLER.name },
  Bowler: BOWLER,
  BowlerNote: { note: NOTE },
  BowlerPage: { items: [{ ...BOWLER, note: NOTE, addedAt: EXAMPLE_STORED.playedAt }] },
  ResultPage: {
    items: [{ playedAt: EXAMPLE_STORED.playedAt, ...RESULT, totalWithHandicap: 90, ...scoreLine(NINETY) }],
  },
  Stats: { name: BOWLER.name, ...statisticsOf([{ ...RESULT, line: NINETY }]) },
};
