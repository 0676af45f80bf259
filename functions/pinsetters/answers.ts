// The schemas of the pinsetters' responses, with examples.

import * as v from "valibot";
import { HELD_STATES } from "../../domain/alley/held-balls.ts";
import { SIDES } from "../../domain/bowling/sides.ts";
import { EXAMPLES as GAME_EXAMPLES, Game } from "../games/answers.ts";
import { about, EXAMPLE_TOKENS, INTEGER, type Infer, openEnum, PROBLEM, shape } from "../http/answers.ts";

export const LaneToken = shape("A pinsetter's token.", {
  token: about("It bowls on this one lane, and is given only here.", v.string()),
});

const PLACE = { player: INTEGER, frame: INTEGER, ball: INTEGER };

export const LostPlace = shape("Where a ball had been recorded, before the service lost it.", PLACE);

export const HeldBall = shape("A ball that a lane's feed has read and not recorded.", {
  key: v.string(),
  text: about("A line of the feed's input, such as `left 7 10`.", v.string()),
  readAt: about("When the feed read it, by the feed's clock.", v.string()),
  state: about(
    "The feed records a `waiting` ball when its turn comes. A `held` one stops the lane's later balls until the desk acts. One that is `set-aside` stops nothing.",
    openEnum(HELD_STATES),
  ),
  reason: v.string(),
  gameId: v.optional(about("The lane's game when the ball was read.", v.string())),
  side: v.optional(about("The lane's side in that game.", openEnum(SIDES))),
  players: v.optional(about("The numbers of those who were then in that game.", v.array(INTEGER))),
  place: v.optional(LostPlace),
  resumed: v.optional(about("The desk has told the feed to go on with it.", v.boolean())),
});

const HELD_BALLS = { version: INTEGER, balls: about("Oldest first.", v.array(HeldBall)) };

export const HeldBalls = shape("The balls that a lane's feed has not recorded.", HELD_BALLS);

export const StaleHeldBalls = shape("A problem, with the held balls as they are now.", {
  ...PROBLEM,
  held: HeldBalls,
});

export const SettledPlace = shape("Where the desk put a ball.", {
  gameId: v.string(),
  gameVersion: INTEGER,
  ...PLACE,
});

export const SettledBall = shape("A ball that the feed must forget.", {
  key: v.string(),
  outcome: openEnum(["placed", "dropped"]),
  place: v.optional(SettledPlace),
});

export const FeedsBalls = shape("A lane's held balls, with what the desk has done.", {
  ...HELD_BALLS,
  settled: about("The last 200 balls that were placed or dropped.", v.array(SettledBall)),
  game: v.optional(Game),
});

export type HeldBall = Infer<typeof HeldBall>;
export type HeldBalls = Infer<typeof HeldBalls>;
export type FeedsBalls = Infer<typeof FeedsBalls>;

const HELD_BALL = {
  key: "ball-17",
  text: "8",
  readAt: GAME_EXAMPLES.Game.playedAt,
  state: "held",
  reason: "Only 3 pins are standing for Austin in frame 4, so 8 cannot fall.",
};

export const EXAMPLES = {
  LaneToken: { token: EXAMPLE_TOKENS.token },
  LaneBowl: { standing: [7, 10] },
  HeldReport: { balls: [HELD_BALL] },
  HeldBalls: { version: 1, balls: [HELD_BALL] },
  FeedsBalls: { version: 1, balls: [HELD_BALL], settled: [{ key: "ball-9", outcome: "dropped" }] },
  Settlement: { resume: true },
};
