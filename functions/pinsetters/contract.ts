// The routes of a lane's pinsetter, and of the balls that its feed holds.

import * as v from "valibot";
import { HELD_STATES, MAX_HELD_BALLS } from "../../domain/alley/held-balls.ts";
import { hasOneOutcome } from "../../domain/bowling/ball.ts";
import { FRAMES } from "../../domain/bowling/frame.ts";
import { SIDES } from "../../domain/bowling/sides.ts";
import { MAX_PLAYERS } from "../../domain/names.ts";
import { Bowl, ONE_OUTCOME_IN_ANY_GAME } from "../games/requests.ts";
import type { Infer } from "../http/answers.ts";
import {
  BY_ID_AND_NUMBER,
  BY_LANE_ID,
  FLAG,
  fields,
  ID,
  listOf,
  oneOf,
  optional,
  TEXT,
  wholeNumber,
} from "../http/fields.ts";
import type { Route, SchemasIn } from "../http/route.ts";
import { isId } from "../ids.ts";
import { parseMoment } from "../time.ts";
import type * as answers from "./answers.ts";

declare module "../http/route.ts" {
  interface AnswerSchemas extends SchemasIn<typeof answers> {}
}

const { lane: _, ...BALL } = Bowl.entries;

export const LaneBowl = v.pipe(
  fields({ ...BALL, gameId: optional(ID, "The game that it is meant for. In any other, it is refused.") }),
  v.check((bowl) => hasOneOutcome(bowl), ONE_OUTCOME_IN_ANY_GAME),
  v.description(ONE_OUTCOME_IN_ANY_GAME),
);

export type LaneBowl = Infer<typeof LaneBowl>;

const { pins, standing, foul, split } = Bowl.entries;

const PLACE = { player: wholeNumber(1, MAX_PLAYERS), frame: wholeNumber(1, FRAMES), ball: wholeNumber(1, 3) };

const KEY = shortText(64, "The idempotency key with which the feed sends the ball.");

export const ReportedPlace = v.pipe(
  fields(PLACE),
  v.description("Where a ball had been recorded, if the service has since lost it."),
);

export const ReportedBall = fields({
  key: KEY,
  text: shortText(200, "The ball as a line of the feed's input, such as `left 7 10`."),
  readAt: v.pipe(
    shortText(40, "When the feed read it."),
    v.check(
      (text) => !Number.isNaN(parseMoment(text)),
      "Must be a date and time, such as 2026-12-25T19:00:00Z.",
    ),
  ),
  state: oneOf(HELD_STATES),
  reason: shortText(300, "Why it was not recorded, in words for the desk."),
  gameId: optional(
    v.pipe(ID, v.check(isId, "Must be a game's id.")),
    "The lane's game when the ball was read.",
  ),
  side: optional(oneOf(SIDES), "The lane's side in that game."),
  players: optional(
    listOf(wholeNumber(1, MAX_PLAYERS), 0, MAX_PLAYERS),
    "The numbers of those who were then in that game. The desk offers the ball to one of them.",
  ),
  place: v.optional(ReportedPlace),
});

export const HeldReport = fields({
  balls: v.pipe(
    listOf(ReportedBall, 0, MAX_HELD_BALLS),
    v.check(
      (balls) => new Set(balls.map(({ key }) => key)).size === balls.length,
      "Give each ball its own key.",
    ),
  ),
});

export const PlacedBall = v.pipe(
  fields({ key: KEY, ...PLACE, pins, standing, foul, split }),
  v.check((bowl) => hasOneOutcome(bowl), "A ball needs exactly one of pins, standing and foul."),
  v.description("A held ball, what fell, and its place, which must be that player's next ball."),
);

export const Settlement = fields({
  gameId: optional(ID, "The game that gets the balls in `place`. It may be any of the alley's."),
  gameVersion: optional(wholeNumber(0, 1_000_000), "The version of that game that you looked at."),
  place: optional(listOf(PlacedBall, 0, MAX_HELD_BALLS), "Balls to record, in order."),
  drop: optional(listOf(KEY, 0, MAX_HELD_BALLS), "The keys of balls to forget."),
  resume: optional(FLAG, "The other held balls follow in order, so the feed records them as their turns come."),
});

export type HeldReport = Infer<typeof HeldReport>;
export type Settlement = Infer<typeof Settlement>;

function shortText(most: number, description: string): v.GenericSchema<string> {
  const message = `Must be 1 to ${most} characters.`;
  return v.pipe(TEXT, v.minLength(1, message), v.maxLength(most, message), v.description(description));
}

export const createLaneToken = {
  summary: "Make a lane's pinsetter a token, in place of any other",
  tag: "Pinsetters",
  method: "POST",
  path: "/v1/alleys/{id}/lanes/{number}/token",
  lambda: "desk",
  access: "createPinsetterToken",
  effect: "issues",
  params: BY_ID_AND_NUMBER,
  answer: "LaneToken",
} as const satisfies Route;

export const bowlOnLane = {
  summary: "Bowl for whoever is up on a lane",
  tag: "Pinsetters",
  method: "POST",
  path: "/v1/lanes/{laneId}/bowls",
  lambda: "change",
  access: "pinsetter",
  effect: "changes",
  params: BY_LANE_ID,
  body: LaneBowl,
  answer: "Game",
  refusals: ["no-game", "wrong-turn", "impossible-bowl"],
} as const satisfies Route;

export const getFeedsBalls = {
  summary: "Read a feed's held balls, and what the desk did with them",
  tag: "Pinsetters",
  method: "GET",
  path: "/v1/lanes/{laneId}/held-balls",
  lambda: "desk",
  access: "pinsetter",
  effect: "reads-editable",
  params: BY_LANE_ID,
  answer: "FeedsBalls",
} as const satisfies Route;

export const reportHeldBalls = {
  summary: "Report all the balls that a feed has not recorded",
  tag: "Pinsetters",
  method: "PUT",
  path: "/v1/lanes/{laneId}/held-balls",
  lambda: "desk",
  access: "pinsetter",
  effect: "sets-version",
  params: BY_LANE_ID,
  answer: "FeedsBalls",
  body: HeldReport,
  stale: "StaleHeldBalls",
} as const satisfies Route;

export const listHeldBalls = {
  summary: "List a lane's held balls",
  tag: "Pinsetters",
  method: "GET",
  path: "/v1/alleys/{id}/lanes/{number}/held-balls",
  lambda: "desk",
  access: "desk",
  effect: "reads-editable",
  params: BY_ID_AND_NUMBER,
  answer: "HeldBalls",
} as const satisfies Route;

export const settleHeldBalls = {
  summary: "Place or drop a lane's held balls",
  tag: "Pinsetters",
  method: "POST",
  path: "/v1/alleys/{id}/lanes/{number}/held-balls",
  lambda: "desk",
  access: "desk",
  effect: "changes",
  params: BY_ID_AND_NUMBER,
  answer: "HeldBalls",
  body: Settlement,
  stale: "StaleHeldBalls",
  refusals: ["wrong-turn", "impossible-bowl", "game-over"],
} as const satisfies Route;
