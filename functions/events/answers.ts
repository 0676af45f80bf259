// The schemas of the events that an operator's app is sent, with an example of each.

import * as v from "valibot";
import { SCORING_NAMES } from "../../domain/bowling/scoring.ts";
import { about, INTEGER, type Infer, MOMENT, openEnum, shape } from "../http/answers.ts";
import { TEXT_VALUES } from "../http/fields.ts";

export const GameFinishedData = shape("A game as it was when it finished.", {
  gameId: v.string(),
  version: about("Of two events for one game, the one with the higher version is the later.", INTEGER),
  metadata: about("The game's metadata, which may be empty.", TEXT_VALUES),
  totals: about("Scratch scores, in the players' order.", v.array(INTEGER)),
});

export const ResultRecordedData = shape("A bowler's result.", {
  bowlerId: v.string(),
  gameId: v.optional(about("Absent for a score that a league's secretary typed in.", v.string())),
  leagueId: v.optional(about("With `week` and `game`, in place of `gameId`.", v.string())),
  week: v.optional(INTEGER),
  game: v.optional(about("With `week`: which of that night's games it is.", INTEGER)),
  playedAt: about("When it was bowled. An account can get an old result, by claiming its player.", MOMENT),
  scoring: v.optional(about("Absent if it is traditional.", openEnum(SCORING_NAMES))),
  total: about("The scratch score.", INTEGER),
  personalBest: about(
    "True if it beats every other counted result that the bowler had in that scoring. A first result does.",
    v.boolean(),
  ),
});

export const MatchFinishedData = shape("A league's match.", {
  leagueId: v.string(),
  week: INTEGER,
  teams: about("The two teams' numbers.", v.array(INTEGER)),
  points: about("Each team's points, in the order of `teams`.", v.array(v.number())),
});

export const AccountDeletedData = shape("A deleted account.", { bowlerId: v.string() });

export const GameFinished = eventOf(
  "game.finished",
  "A game finished, finished again after being reopened, or had its final totals changed.",
  GameFinishedData,
);

export const ResultRecorded = eventOf(
  "result.recorded",
  "An account or a regular got a counted result, or its total was corrected.",
  ResultRecordedData,
);

export const MatchFinished = eventOf(
  "league.match.finished",
  "Both teams of a league's match have all their games, or its points changed afterwards.",
  MatchFinishedData,
);

export const AccountDeleted = eventOf(
  "account.deleted",
  "An account was deleted, and its data has been removed.",
  AccountDeletedData,
);

function eventOf<const Type extends string, Data>(
  type: Type,
  description: string,
  data: v.GenericSchema<unknown, Data>,
): v.GenericSchema<unknown, { type: Type; timestamp: string; data: Data }> {
  const timestamp = about("When it happened. Events can arrive out of order.", MOMENT);
  return shape(description, { type: openEnum([type]), timestamp, data });
}

/** The body of a webhook. Its `type` says which event it is. Later releases may add types. */
export type PinfallEvent = Infer<
  typeof GameFinished | typeof ResultRecorded | typeof MatchFinished | typeof AccountDeleted
>;

const timestamp = "2026-03-14T19:52:07.000Z";
const [gameId, bowlerId] = ["5f0c1a7e9b2d4c6e8a1b3d5f", "9d4e2b6a0c8f1e3d5b7a9c2e"];

export const EXAMPLES = {
  GameFinished: {
    type: "game.finished",
    timestamp,
    data: { gameId, version: 38, metadata: { order: "A-1042" }, totals: [187, 142] },
  },
  ResultRecorded: {
    type: "result.recorded",
    timestamp,
    data: { bowlerId, gameId, playedAt: "2026-03-14T19:20:00.000Z", total: 187, personalBest: true },
  },
  MatchFinished: {
    type: "league.match.finished",
    timestamp,
    data: { leagueId: "3b8f6d1a5c9e2f4a7d0b6c1e", week: 12, teams: [3, 4], points: [2.5, 1.5] },
  },
  AccountDeleted: { type: "account.deleted", timestamp, data: { bowlerId } },
} satisfies Record<string, PinfallEvent>;
