// The schemas of CSlam's request bodies.

import * as v from "valibot";
import { DICE, FACES } from "../../domain/cslam/hand.ts";
import { MAX_PLAYERS } from "../../domain/names.ts";
import {
  FLAG,
  fields,
  listOf,
  optional,
  orBareName,
  PLAYED_AT,
  REPEATABLY_NAMED,
  wholeNumber,
} from "../http/fields.ts";
import type { Infer } from "../http/shapes.ts";

const PLAYER = optional(wholeNumber(1, MAX_PLAYERS), "Whose turn the sender believes it is.");

export const DiceToName = v.pipe(
  fields({
    dice: optional(listOf(wholeNumber(1, FACES), DICE, DICE), "The faces that were rolled."),
    simulate: optional(FLAG, "Rolls the dice."),
  }),
  v.check(({ dice, simulate }) => !dice !== !simulate, "Give either dice or simulate."),
);

export const NewCslamGame = fields({
  players: listOf(orBareName(REPEATABLY_NAMED), 1, MAX_PLAYERS),
  playedAt: PLAYED_AT,
});

export const Roll = fields({
  keep: optional(listOf(wholeNumber(1, DICE), 0, DICE), "The positions of the dice to hold."),
  player: PLAYER,
});

export const Stand = fields({ player: PLAYER });

export type NewCslamGame = Infer<typeof NewCslamGame>;
