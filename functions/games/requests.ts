// The schemas of bowling's request bodies.

import * as v from "valibot";
import { MAX_LANES } from "../../domain/alley/floor.ts";
import { hasOneOutcome, ONE_OUTCOME } from "../../domain/bowling/ball.ts";
import { MAX_BATCH } from "../../domain/bowling/bowl.ts";
import { hasOneForm, ONE_FORM } from "../../domain/bowling/correction.ts";
import { FRAMES } from "../../domain/bowling/frame.ts";
import { ORDERS } from "../../domain/bowling/game.ts";
import { MAX_METADATA_KEYS } from "../../domain/bowling/metadata.ts";
import { MAX_MINUTES } from "../../domain/bowling/party.ts";
import { MAX_LINEUP } from "../../domain/bowling/profile.ts";
import { SCORING_NAMES } from "../../domain/bowling/scoring.ts";
import { MAX_GAMES } from "../../domain/bowling/series.ts";
import { SIDES } from "../../domain/bowling/sides.ts";
import { PINS } from "../../domain/bowling/variants/ten-pin.ts";
import { MAX_PLAYERS } from "../../domain/names.ts";
import type { Infer } from "../http/answers.ts";
import {
  FLAG,
  fields,
  listOf,
  NAME,
  NAME_WITHOUT_BYTE_LIMIT,
  oneOf,
  optional,
  orBareName,
  PLAYED_AT,
  PLAYED_ON,
  TEXT,
  TEXT_VALUES,
  wholeNumber,
} from "../http/fields.ts";
import { FALL_IN_ANY_GAME, SCORE_IN_ANY_GAME } from "./limits.ts";

const HANDICAP = optional(SCORE_IN_ANY_GAME, "Pins added to the total.");
const BUMPERS = optional(FLAG, "They bowl with bumpers, so their result is not counted.");
const MAX_GAMES_FIELD = optional(
  wholeNumber(1, MAX_GAMES),
  `How many games its series may have. The default is ${MAX_GAMES}.`,
);
export const MINUTES = optional(
  wholeNumber(1, MAX_MINUTES),
  "From an alley's desk: how long after its start the series may begin further games.",
);
const METADATA = optional(
  TEXT_VALUES,
  `The app's own values: ${MAX_METADATA_KEYS} keys and 1 KB at most. An empty one removes its key.`,
);
export const ONE_OUTCOME_IN_ANY_GAME = `${ONE_OUTCOME} In five-pin, foul goes beside pins or standing.`;
const SCORING = optional(
  oneOf(SCORING_NAMES),
  "The game and how it is scored. The default is traditional, which is ten-pin, or for an alley's game that alley's own scoring.",
);

const MAX_SEAT = 9999;

const MOST_BALLS = 3 * FRAMES;

const FALL = {
  pins: optional(FALL_IN_ANY_GAME, "How many pins fell or, in five-pin, what they are worth."),
  standing: optional(
    listOf(wholeNumber(1, PINS), 0, PINS),
    "The pins left up. Five-pin's are 1 to 5 from the left. An empty list clears the deck.",
  ),
  foul: optional(
    FLAG,
    "The ball counts 0. In five-pin it goes beside pins or standing, which count, and costs 15.",
  ),
  split: optional(FLAG, "With pins, flags a ten-pin split without naming its pins."),
};

export const PastBowl = v.pipe(
  fields({
    ...FALL,
    simulated: optional(FLAG, "With pins, says that chance chose them, so the game is not counted."),
  }),
  v.check((bowl) => hasOneOutcome(bowl), "A past bowl needs exactly one of pins, standing and foul."),
);

export const NewPlayer = fields({
  name: NAME_WITHOUT_BYTE_LIMIT,
  handicap: HANDICAP,
  lineup: optional(
    listOf(NAME_WITHOUT_BYTE_LIMIT, 1, MAX_LINEUP),
    "Bowlers who share this line frame by frame, Baker style.",
  ),
  startsOn: optional(oneOf(SIDES), "In pair order, the lane of their first frame."),
  bumpers: BUMPERS,
  notation: optional(TEXT, "Balls already bowled, as marks."),
  bowls: optional(
    listOf(PastBowl, 0, MOST_BALLS),
    "In place of notation: balls already bowled, with every detail.",
  ),
  total: optional(SCORE_IN_ANY_GAME, "In place of notation: the score of a game whose balls are not known."),
});

export const Latecomer = v.pipe(
  fields({
    ...NewPlayer.entries,
    name: v.optional(NAME_WITHOUT_BYTE_LIMIT),
    seat: optional(
      wholeNumber(1, MAX_SEAT),
      "Brings back this person from an earlier game of the series, as they were there but for any field given here.",
    ),
  }),
  v.forward(
    v.check(
      ({ name, seat }) => (name ?? seat) !== undefined,
      "This field is required, unless there is a seat.",
    ),
    ["name"],
  ),
  v.description("A newcomer, with a name, or somebody who comes back, with a seat."),
);

export const PlayerChanges = v.pipe(
  fields({
    name: v.optional(NAME_WITHOUT_BYTE_LIMIT),
    handicap: HANDICAP,
    bumpers: BUMPERS,
    withdrawn: optional(FLAG, "They keep their frames, and can neither bowl nor win."),
    total: optional(SCORE_IN_ANY_GAME, "Corrects the score of a player who is totalOnly."),
  }),
  v.check(
    (changes) => Object.keys(changes).length > 0,
    "Give a name, a handicap, bumpers, a total or withdrawn.",
  ),
);

/** What every request that creates a game may have. */
export const GAME_FIELDS = {
  players: listOf(orBareName(NewPlayer), 1, MAX_PLAYERS),
  playedAt: PLAYED_AT,
  playedOn: PLAYED_ON,
  scoring: SCORING,
  maxGames: MAX_GAMES_FIELD,
  metadata: METADATA,
  order: optional(
    oneOf(ORDERS),
    "In free order any player may bowl, and a pair is two lanes. The default is rotation.",
  ),
};

export const NewGame = fields({
  ...GAME_FIELDS,
  imported: optional(FLAG, "Marks an old game that is being copied in from a file. It raises no events."),
});

export const GameChanges = v.pipe(
  fields({
    maxGames: MAX_GAMES_FIELD,
    minutes: MINUTES,
    party: optional(NAME, "Renames the party in this game and its later ones. Only an alley or its staff may."),
    metadata: METADATA,
    playedAt: PLAYED_AT,
    playedOn: PLAYED_ON,
  }),
  v.check((changes) => Object.keys(changes).length > 0, "Give maxGames, minutes, party, metadata or a date."),
);

export const Bowl = v.pipe(
  fields({
    ...FALL,
    simulate: optional(FLAG, "Bowls a random ball, with every possible score equally likely."),
    player: optional(wholeNumber(1, MAX_PLAYERS), "Whose ball the sender believes this is."),
    lane: optional(oneOf(SIDES), "In pair order, bowls for whoever is up on that lane."),
    frame: optional(wholeNumber(1, FRAMES), "Which frame the sender believes this ball is in."),
    ball: optional(wholeNumber(1, 3), "Which ball of its frame the sender believes this is."),
  }),
  v.check((bowl) => hasOneOutcome(bowl), ONE_OUTCOME_IN_ANY_GAME),
  v.description(ONE_OUTCOME_IN_ANY_GAME),
);

export const BallsToScore = v.pipe(
  fields({
    rolls: optional(listOf(FALL_IN_ANY_GAME, 0, 100), "Each ball's pins, in the order bowled."),
    notation: optional(TEXT, "Marks, such as `X 7/ 9-`."),
    scoring: SCORING,
  }),
  v.check(({ rolls, notation }) => !rolls !== (notation === undefined), "Give either rolls or notation."),
);

export const Batch = fields({ bowls: listOf(Bowl, 1, MAX_BATCH) });

export const Correction = v.pipe(
  fields({
    notation: optional(TEXT, "The frame's marks, such as `7/`."),
    bowls: v.optional(listOf(Bowl, 0, 3)),
  }),
  v.check((correction) => hasOneForm(correction), ONE_FORM),
);

export const Undo = fields({});

export const End = fields({});

export const TakeBack = fields({
  player: optional(
    wholeNumber(1, MAX_PLAYERS),
    "Whose newest ball to remove. Without it, the last that was bowled.",
  ),
});

export type NewGame = Infer<typeof NewGame>;
export type BallsToScore = Infer<typeof BallsToScore>;
export type GameChanges = Infer<typeof GameChanges>;

export const NextScore = v.pipe(
  fields({
    player: v.pipe(wholeNumber(1, MAX_PLAYERS), v.description("Their number in the game that the path names.")),
    notation: NewPlayer.entries.notation,
    bowls: NewPlayer.entries.bowls,
    total: NewPlayer.entries.total,
  }),
  v.check(
    ({ total, notation, bowls }) => (total ?? notation ?? bowls) !== undefined,
    "Give a total or notation, or bowls.",
  ),
);

export const NextGame = fields({
  playedAt: PLAYED_AT,
  playedOn: PLAYED_ON,
  players: optional(listOf(NextScore, 0, MAX_PLAYERS), "What they bowled in it, for a series of the past."),
  sitOut: optional(
    listOf(wholeNumber(1, MAX_PLAYERS), 0, MAX_PLAYERS),
    "Those who are left out of it, by their numbers in the game that the path names.",
  ),
  latecomers: optional(
    listOf(Latecomer, 0, MAX_PLAYERS),
    "Players who join the series with this game, or come back.",
  ),
  lanes: optional(
    listOf(wholeNumber(1, MAX_LANES), 1, MAX_LANES),
    "From an alley's desk: the lanes for it. Each must be open, and free or this series'.",
  ),
  imported: optional(FLAG, "As for a new game. It is ignored unless the game before was imported too."),
});

export type NextGame = Infer<typeof NextGame>;

export const NewInvitation = v.pipe(
  fields({
    player: optional(
      wholeNumber(1, MAX_PLAYERS),
      "The one player whom it scores for. Without it, the whole game.",
    ),
    pick: optional(FLAG, "One code for a party. Each person picks a player, and scores only for that one."),
  }),
  v.check(({ player, pick }) => !(pick && player), "Give player or pick, not both."),
);

export type NewInvitation = Infer<typeof NewInvitation>;
