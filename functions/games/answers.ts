// The schemas of bowling's responses and pushes, with examples. The rules calculate the examples, so they stay
// correct.

import * as v from "valibot";
import { ORDERS, replay } from "../../domain/bowling/game.ts";
import { historyOf } from "../../domain/bowling/history.ts";
import { scoreboardOf } from "../../domain/bowling/scoreboard.ts";
import { scoreLine } from "../../domain/bowling/scorecard.ts";
import { SCORING_NAMES } from "../../domain/bowling/scoring.ts";
import { seriesOf } from "../../domain/bowling/series.ts";
import { SIDES } from "../../domain/bowling/sides.ts";
import {
  about,
  DAY,
  EXAMPLE_STORED,
  EXAMPLE_TOKENS,
  INTEGER,
  type Infer,
  MOMENT,
  openEnum,
  PROBLEM,
  pageOf,
  STORED,
  shape,
  TOKENS,
  TRUE,
} from "../http/answers.ts";
import { TEXT_VALUES } from "../http/fields.ts";

const MARK = about(
  "X, /, -, F, the count, or in five-pin a first ball's H, S, C, A, L or R. X is always a strike.",
  v.string(),
);
const PLACE = { player: INTEGER, frame: INTEGER, ball: INTEGER };

const BALL = {
  pins: about("How many pins fell or, in five-pin, what they are worth.", INTEGER),
  mark: MARK,
  standing: v.optional(about("The pins that it left up, if they were named.", v.array(INTEGER))),
  split: v.optional(TRUE),
  foul: v.optional(TRUE),
  simulated: v.optional(TRUE),
};

export const Ball = shape("A ball in a frame.", BALL);

export const Frame = shape("One of a player's ten frames.", {
  balls: v.array(Ball),
  score: v.pipe(
    v.custom<number | null>(() => true),
    v.metadata({ type: ["integer", "null"], description: "The running sum, or null until it can be known." }),
  ),
});

export const PENALTY = v.optional(
  about(
    "In five-pin, what the fouls cost. It is already off the total, and is not off the frames' scores.",
    INTEGER,
  ),
);

const SCORECARD = {
  total: about("Every pin and bonus earned so far, open frames included.", INTEGER),
  penalty: PENALTY,
  maxPossible: about("The highest score still possible.", INTEGER),
  finished: v.boolean(),
  frames: about("Always ten.", v.array(Frame)),
};

export const Scorecard = shape("One player's score.", SCORECARD);

const NEXT = {
  frame: INTEGER,
  ball: INTEGER,
  pinsUp: about("How many pins stand or, in five-pin, what they are worth.", INTEGER),
  lane: v.optional(about("Only in pair order.", openEnum(SIDES))),
  bowlerName: v.optional(about("Which of a Baker lineup is up.", v.string())),
};

export const NextBall = shape("A player's next ball.", NEXT);

export const TOTAL_ONLY = v.optional(about("Only the score is known, so the frames are empty.", TRUE));

const OPTIONS = {
  handicap: v.optional(INTEGER),
  lineup: v.optional(v.array(v.string())),
  startsOn: v.optional(openEnum(SIDES)),
  bumpers: v.optional(about("They bowl with bumpers, so their result is not counted.", v.boolean())),
};

export const Player = shape("A player and their scorecard.", {
  number: INTEGER,
  seat: v.optional(about("Who they are in the series' totals, if their number alone does not say.", INTEGER)),
  name: v.string(),
  ...OPTIONS,
  withdrawn: v.optional(TRUE),
  ended: v.optional(about("They were withdrawn by the game being ended, and not by hand.", TRUE)),
  totalOnly: TOTAL_ONLY,
  totalWithHandicap: about("What decides the winners.", INTEGER),
  next: v.optional(NextBall),
  ...SCORECARD,
});

export const Turn = shape("Who is up. Only a game in rotation has a turn.", { player: INTEGER, ...NEXT });

export const LaneTurn = shape("Who is up on one lane of a pair.", {
  player: INTEGER,
  ...NEXT,
  lane: openEnum(SIDES),
});

export const LastBall = shape("The ball bowled last.", { ...PLACE, pins: INTEGER, mark: MARK });

export const Links = shape("Where to follow a game.", {
  live: about("A WebSocket URL.", v.string()),
  page: about("Its web page.", v.string()),
});

export const SeriesPlace = shape("Where a game stands in its series, with the ids of its neighbours.", {
  number: INTEGER,
  previous: v.optional(v.string()),
  next: v.optional(v.string()),
});

export const FixtureLine = shape(
  "A place in a team's lineup. A vacancy has no member, and a blind no player.",
  {
    member: v.optional(INTEGER),
    player: v.optional(INTEGER),
    name: v.optional(about("A blind's.", v.string())),
    handicap: v.optional(
      about("A blind's or a vacancy's. For a player, their handicap as a blind, if that differs.", INTEGER),
    ),
    absent: about("What the place scores if nobody bowls in it.", INTEGER),
    teamTotal: v.optional(
      about("What the team gets whatever the player bowls, as they are a newcomer.", INTEGER),
    ),
    provisional: v.optional(
      about("They have no average yet, so their handicap or blind score changes with tonight's games.", TRUE),
    ),
  },
);

export const FixtureTeam = shape("A team in a league's game.", {
  team: INTEGER,
  name: v.string(),
  handicap: v.optional(about("The team's own, where the league goes by difference.", INTEGER)),
  revision: about("Rises when the team is given another lineup.", INTEGER),
  lines: v.array(FixtureLine),
});

export const Fixture = shape("The league match that a game belongs to.", {
  id: about("The league's.", v.string()),
  week: INTEGER,
  legalLineup: v.optional(about("A team with fewer bowlers forfeits the game. Absent if it is 1.", INTEGER)),
  teams: v.array(FixtureTeam),
});

const GAME = {
  ...STORED,
  winners: about(
    "The winners' numbers. Empty until the game is finished, and if it was ended too early to say.",
    v.array(INTEGER),
  ),
  firstVersion: v.optional(
    about(
      "The version that it began at, if not 0. Earlier versions were of a next game that was undone.",
      INTEGER,
    ),
  ),
  playedOn: v.optional(about("The day, if the time is not known. playedAt is then only for sorting.", DAY)),
  scoring: openEnum(SCORING_NAMES),
  order: openEnum(ORDERS),
  turn: v.optional(Turn),
  turns: v.optional(v.array(LaneTurn)),
  last: v.optional(LastBall),
  players: v.array(Player),
  claimed: v.optional(about("The players whom an account has, if there are any.", v.array(INTEGER))),
  series: SeriesPlace,
  maxGames: v.optional(about("How many games the series may have, if that was set.", INTEGER)),
  party: v.optional(about("The name that an alley's desk gave the party.", v.string())),
  startedAt: v.optional(about("At an alley, when its series began.", MOMENT)),
  minutes: v.optional(about("How long its series was sold for, from startedAt.", INTEGER)),
  endsAt: v.optional(about("From then on its series can start no further game.", MOMENT)),
  lanes: v.optional(
    about(
      "The lanes that it is on, or was on when its next game began. Empty once its party has lost its lanes.",
      v.array(INTEGER),
    ),
  ),
  partyLeft: v.optional(about("The desk has said that the party has gone home.", TRUE)),
  metadata: v.optional(about("The app's own values.", TEXT_VALUES)),
  league: v.optional(Fixture),
  links: Links,
};

export const Game = shape("A game of bowling.", GAME);

export const CreatedGame = shape("A new game of bowling, with its tokens.", { ...GAME, ...TOKENS });

export const BowledBall = shape("A ball, and where it went.", {
  ...PLACE,
  ...BALL,
});

export const GameEvent = shape("One accepted request. Which fields it has depends on its type.", {
  version: INTEGER,
  type: openEnum([
    "bowls",
    "correction",
    "undo",
    "player-added",
    "player-changed",
    "take-back",
    "end",
    "next",
    "next-undone",
    "game-changed",
    "regular-changed",
    "account-changed",
    "lineups",
  ]),
  at: MOMENT,
  undone: v.optional(about("A later undo cancelled it.", TRUE)),
  undoes: v.optional(about("The version that this undo cancelled.", INTEGER)),
  bowls: v.optional(v.array(BowledBall)),
  player: v.optional(INTEGER),
  seat: v.optional(about("A latecomer's, if their number alone does not say.", INTEGER)),
  frame: v.optional(INTEGER),
  balls: v.optional(about("The corrected frame.", v.array(Ball))),
  replaced: v.optional(about("The frame before a correction, or the ball that was taken back.", v.array(Ball))),
  name: v.optional(v.string()),
  ...OPTIONS,
  notation: v.optional(v.string()),
  total: v.optional(INTEGER),
  withdrawn: v.optional(v.boolean()),
  players: v.optional(about("Those whom ending the game withdrew.", v.array(INTEGER))),
  gameId: v.optional(about("The next game.", v.string())),
  maxGames: v.optional(INTEGER),
  minutes: v.optional(INTEGER),
  party: v.optional(about("The party's new name.", v.string())),
  lanes: v.optional(
    about("Where the game was moved to. Empty if it was taken off its lanes.", v.array(INTEGER)),
  ),
  partyLeft: v.optional(v.boolean()),
  metadata: v.optional(TEXT_VALUES),
  playedAt: v.optional(MOMENT),
  playedOn: v.optional(DAY),
});

export const EventPage = pageOf(GameEvent);

export type Links = Infer<typeof Links>;
export type Game = Infer<typeof Game>;
export type GameEvent = Infer<typeof GameEvent>;

export const StaleGame = shape("A problem, with the game as it is now.", { ...PROBLEM, game: Game });

export const SeriesGame = shape("One game of a series.", {
  id: v.string(),
  number: INTEGER,
  status: STORED.status,
});

export const SeriesScore = shape("One player's score in one game.", {
  game: about("The game's number.", INTEGER),
  total: INTEGER,
  handicap: v.optional(about("Absent until they have a ball or a total in that game.", INTEGER)),
});

export const SeriesPlayer = shape("One person's scores over a series.", {
  name: about("As in the latest game that they played.", v.string()),
  seat: about("The same for one person in every game.", INTEGER),
  scores: v.array(SeriesScore),
  total: INTEGER,
  totalWithHandicap: INTEGER,
});

export const Series = shape("The games of a series, without any that were deleted.", {
  games: v.array(SeriesGame),
  players: v.array(SeriesPlayer),
});

export type Series = Infer<typeof Series>;

export const Invitation = shape("A code that gives a token for a series.", {
  code: about("Eight characters, none of which looks like another.", v.string()),
  expiresAt: MOMENT,
});

export type Invitation = Infer<typeof Invitation>;

export const GamePush = shape("A watched game as it is now.", { type: openEnum(["game"]), game: Game });

export const ChangedPush = shape("A watched game has changed, and is too large for a frame: fetch it.", {
  type: openEnum(["changed"]),
  id: v.string(),
  version: INTEGER,
});

export type PushOfGame = Infer<typeof GamePush | typeof ChangedPush>;

const PLAYERS = [{ name: "Jennifer" }, { name: "Austin" }];

const SETUP = { players: PLAYERS.map(({ name }) => ({ name, line: [] })) };

const SEVEN = { type: "bowls", deliveries: [{ player: 1, frame: 1, ball: { pins: 7 } }] } as const;

const STORED_GAME = {
  ...EXAMPLE_STORED,
  series: { number: 1 },
  links: {
    live: "wss://live.example.com/live",
    page: `https://scores.example.com/#/games/${EXAMPLE_STORED.id}`,
  },
};

const EXAMPLE_GAME = { ...STORED_GAME, version: 1, ...scoreboardOf(replay(SETUP, [SEVEN])) };

export const EXAMPLES = {
  NewGame: { players: PLAYERS },
  CreatedGame: { ...STORED_GAME, version: 0, ...scoreboardOf(replay(SETUP, [])), ...EXAMPLE_TOKENS },
  Bowl: { pins: 7 },
  Game: EXAMPLE_GAME,
  Batch: { bowls: [{ standing: [7, 10] }, { foul: true }] },
  Correction: { notation: "7/" },
  Undo: {},
  GameChanges: { metadata: { ball: "red" } },
  TakeBack: {},
  End: {},
  Latecomer: { name: "Mei", handicap: 36 },
  PlayerChanges: { withdrawn: true },
  EventPage: { items: historyOf(SETUP, [SEVEN]).map((event) => ({ ...event, at: EXAMPLE_STORED.playedAt })) },
  BallsToScore: { notation: "X 7/" },
  Scorecard: scoreLine([[{ pins: 10 }], [{ pins: 7 }, { pins: 3 }]]),
  NextGame: {},
  Series: seriesOf([EXAMPLE_GAME]),
  NewInvitation: {},
  Invitation: { code: "K7MT4XPA", expiresAt: "2026-12-25T20:00:00.000Z" },
};
