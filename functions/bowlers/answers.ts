// The schemas of the bowlers' responses, with examples.

import * as v from "valibot";
import { scoreLine } from "../../domain/bowling/scorecard.ts";
import { SCORING_NAMES } from "../../domain/bowling/scoring.ts";
import { statisticsOf } from "../../domain/bowling/statistics.ts";
import { Frame, Game, PENALTY, TOTAL_ONLY } from "../games/answers.ts";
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
  counted: about("Whether it is in their average and statistics for its scoring.", v.boolean()),
  disputed: v.optional(about("The game's owner said that this player was somebody else.", TRUE)),
  handicap: v.optional(INTEGER),
  series: v.optional(ResultSeries),
  totalOnly: TOTAL_ONLY,
  total: INTEGER,
  penalty: PENALTY,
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

export const NamedLeave = shape("How often one of five-pin's named leaves came, and was spared.", {
  mark: v.string(),
  name: about("Such as head pin.", v.string()),
  times: about("How many first balls left it.", INTEGER),
  chances: about("How often a second ball was bowled at it.", INTEGER),
  converted: INTEGER,
});

const THREE_BALL_FIGURES = {
  marks: v.optional(
    about("Strikes and spares. This and the rest are only for games with three balls.", INTEGER),
  ),
  marksPerGame: v.optional(v.number()),
  averageFill: v.optional(about("The average bonus that a strike or a spare earned.", v.number())),
  averageStrikeFill: v.optional(v.number()),
  averageSpareFill: v.optional(v.number()),
  pinsLeft: v.optional(about("What was still standing after third balls.", INTEGER)),
  pinsLeftPerGame: v.optional(v.number()),
  tenBoxes: v.optional(about("In candlepin and duckpin, racks that a third ball cleared.", INTEGER)),
  middleChances: v.optional(
    about("In five-pin, first balls of which it is known whether they hit the head pin.", INTEGER),
  ),
  middleHits: v.optional(INTEGER),
  middleHitRate: RATE,
  namedLeaves: v.optional(v.array(NamedLeave)),
};

export const Stats = shape("A bowler's statistics in one scoring, counted by rack.", {
  name: v.string(),
  otherScorings: v.optional(
    about(
      "The other scorings in which they have such counted games, the most played first.",
      v.array(openEnum(SCORING_NAMES)),
    ),
  ),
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
  ...THREE_BALL_FIGURES,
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
