// The schemas of CSlam's responses, with examples. The rules calculate the examples, so they stay correct.

import * as v from "valibot";
import { cslamScoreboardOf, replayCslam } from "../../domain/cslam/game.ts";
import { COMBINATIONS, handOf } from "../../domain/cslam/hand.ts";
import {
  about,
  EXAMPLE_STORED,
  EXAMPLE_TOKENS,
  INTEGER,
  type Infer,
  openEnum,
  PROBLEM,
  STORED,
  shape,
  TOKENS,
} from "../http/answers.ts";

const HAND = {
  dice: v.array(INTEGER),
  counts: about("How many ones, how many twos, and so on.", v.array(INTEGER)),
  combination: openEnum(COMBINATIONS),
};

export const Hand = shape("Five dice, and what they are called.", HAND);

export const CslamPlayer = shape("A player, and their hand once they have rolled.", {
  number: INTEGER,
  name: v.string(),
  rollsUsed: INTEGER,
  finished: v.boolean(),
  hand: v.optional(Hand),
});

export const CslamTurn = shape("Who is up, and for which of their rolls.", { player: INTEGER, roll: INTEGER });

export const LastRoll = shape("The roll made last.", { player: INTEGER, roll: INTEGER, ...HAND });

const GAME = {
  ...STORED,
  turn: v.optional(CslamTurn),
  last: v.optional(LastRoll),
  players: v.array(CslamPlayer),
};

export const CslamGame = shape("A game of CSlam.", GAME);

export const CreatedCslamGame = shape("A new game of CSlam, with its tokens.", { ...GAME, ...TOKENS });

export type CslamGame = Infer<typeof CslamGame>;

export const StaleCslamGame = shape("A problem, with the game as it is now.", { ...PROBLEM, game: CslamGame });

const SETUP = { players: [{ name: "Jennifer" }, { name: "Austin" }] };

const DICE = [1, 3, 3, 2, 4];

export const EXAMPLES = {
  DiceToName: { dice: DICE },
  Hand: handOf(DICE),
  NewCslamGame: SETUP,
  CreatedCslamGame: {
    ...EXAMPLE_STORED,
    version: 0,
    ...cslamScoreboardOf(replayCslam(SETUP, [])),
    ...EXAMPLE_TOKENS,
  },
  Roll: { keep: [1, 4] },
  Stand: {},
  CslamGame: {
    ...EXAMPLE_STORED,
    version: 1,
    ...cslamScoreboardOf(replayCslam(SETUP, [{ type: "roll", player: 1, dice: DICE }])),
  },
};
