// The routes of CSlam, and the schemas of their request bodies.

import * as v from "valibot";
import { DICE, FACES } from "../../domain/cslam/hand.ts";
import { MAX_PLAYERS } from "../../domain/names.ts";
import type { Infer } from "../http/answers.ts";
import {
  BY_ID,
  FLAG,
  fields,
  listOf,
  OBJECT_WITH_NAME,
  optional,
  orBareName,
  PLAYED_AT,
  wholeNumber,
} from "../http/fields.ts";
import type { Route, SchemasIn } from "../http/route.ts";
import type * as answers from "./answers.ts";

declare module "../http/route.ts" {
  interface AnswerSchemas extends SchemasIn<typeof answers> {}
}

const PLAYER = optional(wholeNumber(1, MAX_PLAYERS), "Whose turn the sender believes it is.");

export const DiceToName = v.pipe(
  fields({
    dice: optional(listOf(wholeNumber(1, FACES), DICE, DICE), "The faces that were rolled."),
    simulate: optional(FLAG, "Rolls the dice."),
  }),
  v.check(({ dice, simulate }) => !dice !== !simulate, "Give either dice or simulate."),
);

export const NewCslamGame = fields({
  players: listOf(orBareName(OBJECT_WITH_NAME), 1, MAX_PLAYERS),
  playedAt: PLAYED_AT,
});

export const Roll = fields({
  keep: optional(listOf(wholeNumber(1, DICE), 0, DICE), "The positions of the dice to hold."),
  player: PLAYER,
});

export const Stand = fields({ player: PLAYER });

export type NewCslamGame = Infer<typeof NewCslamGame>;

export const nameHand = {
  summary: "Name five dice, storing nothing",
  tag: "Cslam",
  method: "POST",
  path: "/v1/cslam/hands",
  lambda: "stateless",
  access: "anyone",
  effect: "computes",
  body: DiceToName,
  answer: "Hand",
} as const satisfies Route;

export const createCslamGame = {
  summary: "Start a game of CSlam",
  tag: "Cslam",
  method: "POST",
  path: "/v1/cslam/games",
  lambda: "create",
  access: "create",
  effect: "creates",
  body: NewCslamGame,
  answer: "CreatedCslamGame",
} as const satisfies Route;

export const getCslamGame = {
  summary: "Read a game of CSlam",
  tag: "Cslam",
  method: "GET",
  path: "/v1/cslam/games/{id}",
  lambda: "read",
  access: "anyone",
  effect: "reads-version",
  params: BY_ID,
  answer: "CslamGame",
} as const satisfies Route;

export const roll = {
  summary: "Roll the dice that are not kept",
  tag: "Cslam",
  method: "POST",
  path: "/v1/cslam/games/{id}/rolls",
  lambda: "change",
  access: "score",
  effect: "changes",
  params: BY_ID,
  body: Roll,
  answer: "CslamGame",
  refusals: ["game-over", "wrong-turn", "impossible-roll"],
  stale: "StaleCslamGame",
} as const satisfies Route;

export const stand = {
  summary: "End a turn with the hand as it is",
  tag: "Cslam",
  method: "POST",
  path: "/v1/cslam/games/{id}/stand",
  lambda: "change",
  access: "score",
  effect: "changes",
  params: BY_ID,
  body: Stand,
  answer: "CslamGame",
  refusals: ["game-over", "wrong-turn", "impossible-roll"],
  stale: "StaleCslamGame",
} as const satisfies Route;

export const deleteCslamGame = {
  summary: "Delete a game of CSlam",
  tag: "Cslam",
  method: "DELETE",
  path: "/v1/cslam/games/{id}",
  lambda: "change",
  access: "delete",
  effect: "changes",
  params: BY_ID,
  stale: "StaleCslamGame",
} as const satisfies Route;
