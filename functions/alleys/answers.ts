// The schemas of the alleys' responses and pushes, with examples.

import * as v from "valibot";
import { ALLEY_ROLES } from "../../domain/alley/staff.ts";
import { SCORING_NAMES } from "../../domain/bowling/scoring.ts";
import { SIDES } from "../../domain/bowling/sides.ts";
import { EXAMPLES as BOWLER_EXAMPLES } from "../bowlers/answers.ts";
import { EXAMPLES as GAME_EXAMPLES, Game } from "../games/answers.ts";
import {
  about,
  EXAMPLE_TOKENS,
  INTEGER,
  type Infer,
  MOMENT,
  NEXT_PAGE,
  openEnum,
  PROBLEM,
  pageOf,
  STORED,
  shape,
  TOKENS,
  TRUE,
} from "../http/answers.ts";

const LIVE = about("The WebSocket to watch it on.", v.string());

const LANE_STATE = {
  number: INTEGER,
  version: about("Rises whenever the lane gets or loses a game, changes its side, closes or opens.", INTEGER),
  closed: about("A closed lane takes no game.", v.boolean()),
  heldBalls: v.optional(
    about("How many balls its pinsetter's feed has read and not recorded. Absent if there are none.", INTEGER),
  ),
  heldVersion: v.optional(about("The version of those balls' list. It rises apart from `version`.", INTEGER)),
};

const PARTY_STATE = {
  startedAt: v.optional(about("When its party's series began.", MOMENT)),
  gamesLeft: v.optional(
    about("The games sold to its party that have not been started, if there is a limit.", INTEGER),
  ),
  endsAt: v.optional(about("When its party's time is up, if it was sold by time.", MOMENT)),
};

export const Lane = shape("A lane, and the game that it shows.", {
  ...LANE_STATE,
  laneId: about("Anyone who knows it may read the lane.", v.string()),
  live: LIVE,
  side: v.optional(about("Only while its game is on a pair.", openEnum(SIDES))),
  gameId: v.optional(v.string()),
  ...PARTY_STATE,
  game: v.optional(Game),
});

export const StaleLane = shape("A problem, with the lane as it is now.", { ...PROBLEM, lane: Lane });

export const You = shape("Who the caller is at an alley.", {
  role: about("The alley's own token has the role `owner`.", openEnum(ALLEY_ROLES)),
  name: v.optional(about("A member of staff's name.", v.string())),
  id: v.optional(about("A member of staff's id.", v.string())),
});

const ALLEY = {
  id: v.string(),
  name: v.string(),
  version: about("Rises when its settings or its token change, and not with its lanes.", INTEGER),
  laneCount: INTEGER,
  timeZone: about("An IANA name, such as America/Chicago.", v.string()),
  scoring: about("The default for its new games and leagues.", openEnum(SCORING_NAMES)),
  boardId: about("Anyone who knows it may read the board.", v.string()),
  you: You,
  lanes: v.array(Lane),
};

export const Alley = shape("An alley.", ALLEY);

export const StaleAlley = shape("A problem, with the alley as it is now.", { ...PROBLEM, alley: Alley });

export const CreatedAlley = shape("A new alley, with its token.", { ...ALLEY, token: TOKENS.token });

export const Regular = shape("A player who is one of the alley's bowlers.", {
  player: INTEGER,
  bowlerId: v.string(),
});

export const ListedRegular = shape("A player in a listed game who is one of the alley's bowlers.", {
  gameId: v.string(),
  player: INTEGER,
  bowlerId: v.string(),
});

export const ListedGameDetails = shape("Which party a listed game is of, and where it was bowled.", {
  gameId: v.string(),
  firstGameId: about("The first game of its series, which may have been deleted.", v.string()),
  bowledOn: about(
    "The lanes that it was on when its balls were bowled or, without such a ball, the last that it had.",
    v.array(INTEGER),
  ),
});

export const GamePage = shape("A page of an alley's games.", {
  items: v.array(Game),
  next: NEXT_PAGE,
  regulars: about("The regulars in this page's games.", v.array(ListedRegular)),
  details: about("One for each of this page's games.", v.array(ListedGameDetails)),
});

export const AlleyGame = shape("A game, with what only its alley may know.", {
  game: Game,
  lanes: v.array(INTEGER),
  regulars: v.array(Regular),
});

export const LanelessList = shape("The parties that have no lane, those that have waited longest first.", {
  items: about("Each party's latest game.", v.array(Game)),
});

export const BoardPlayer = shape("A player in brief.", {
  name: v.string(),
  total: about("Without handicap.", INTEGER),
  handicap: v.optional(INTEGER),
  bumpers: v.optional(TRUE),
  withdrawn: v.optional(TRUE),
  team: v.optional(about("In a league's match, their team's place in the lane's `teams`, from 1.", INTEGER)),
});

export const BoardLane = shape("A lane and its game in brief.", {
  ...LANE_STATE,
  gameId: v.optional(v.string()),
  gameVersion: v.optional(INTEGER),
  status: v.optional(STORED.status),
  scoring: v.optional(about("The game's scoring. Absent if it is traditional.", openEnum(SCORING_NAMES))),
  frame: v.optional(about("The frame of whoever is up.", INTEGER)),
  framesLeft: v.optional(
    about("How many frames its players have yet to finish in this game, between them.", INTEGER),
  ),
  gameNumber: v.optional(about("Which game of its series it is, from 1.", INTEGER)),
  ...PARTY_STATE,
  party: v.optional(about("The name that the desk gave the party.", v.string())),
  teams: v.optional(about("The names of the teams, in a league's match.", v.array(v.string()))),
  players: v.optional(v.array(BoardPlayer)),
});

export const WaitingParty = shape("A party on the waiting list.", { name: v.string(), players: INTEGER });

export const Reservation = shape(
  "When a lane's present or next booking or league night is. It does not say whose.",
  {
    lane: INTEGER,
    from: v.string(),
    until: v.string(),
  },
);

export const Board = shape("Every lane of an alley, for its lobby.", {
  name: v.string(),
  live: LIVE,
  lanes: v.array(BoardLane),
  waiting: v.optional(
    about("Oldest first. An `alley` push says that it may have changed.", v.array(WaitingParty)),
  ),
  reserved: v.optional(about("An `alley` push says that this may have changed too.", v.array(Reservation))),
  leaguesVersion: v.optional(
    about("Rises when the nights that are to come of one of the alley's leagues change.", INTEGER),
  ),
});

export const Actor = shape("Who did something at an alley.", {
  role: about(
    "A `bowler` used one of a game's own tokens or an account. The `operator` used the pinfall command.",
    openEnum(["owner", "manager", "desk", "secretary", "bowler", "operator"]),
  ),
  name: v.optional(about("A member of staff's name, or a secretary's league's.", v.string())),
});

export const ChangedSettings = shape("The settings that were changed, with their new values.", {
  name: v.optional(v.string()),
  laneCount: v.optional(INTEGER),
  timeZone: v.optional(v.string()),
  scoring: v.optional(openEnum(SCORING_NAMES)),
});

export const LogEntry = shape("Something that was done at an alley.", {
  at: MOMENT,
  by: Actor,
  action: openEnum([
    "game-started",
    "game-ended",
    "game-corrected",
    "game-deleted",
    "bowler-deleted",
    "league-created",
    "league-deleted",
    "league-token-replaced",
    "pinsetter-token-created",
    "staff-added",
    "staff-removed",
    "token-replaced",
    "settings-changed",
    "import-started",
    "import-undone",
  ]),
  name: v.optional(
    about("The game's first eight players, or the bowler, league, member of staff or file.", v.string()),
  ),
  gameId: v.optional(v.string()),
  gameNumber: v.optional(about("Which game of its series it is, from 1.", INTEGER)),
  lane: v.optional(about("The pinsetter's lane.", INTEGER)),
  settings: v.optional(ChangedSettings),
  signedOut: v.optional(
    about("The names of the staff who lost their access with the token or the manager.", v.array(v.string())),
  ),
});

export const LogPage = pageOf(LogEntry);

export type LogEntry = Infer<typeof LogEntry>;
export type AlleyGame = Infer<typeof AlleyGame>;
export type GamePage = Infer<typeof GamePage>;
export type BoardLane = Infer<typeof BoardLane>;
export type Board = Infer<typeof Board>;
export type Lane = Infer<typeof Lane>;
export type Alley = Infer<typeof Alley>;

export const LanePush = shape(
  "A watched lane as it is now, without its game if that is too large for a frame.",
  {
    type: openEnum(["lane"]),
    lane: Lane,
  },
);

export const BoardPush = shape("Some lanes of a watched board.", {
  type: openEnum(["board"]),
  lanes: v.array(BoardLane),
});

export type PushOfAlley = Infer<typeof LanePush | typeof BoardPush>;

const GAME = GAME_EXAMPLES.Game;

const FREE = { number: 1, version: 0, closed: false };

const LANE = { ...FREE, laneId: "0b215f0c2a9e7b1d4c3e8a6f", live: GAME.links.live };

const STAR_LANES = {
  id: "4c3e8a6f0b215f0c2a9e7b1d",
  name: "Star Lanes",
  version: 0,
  laneCount: 1,
  timeZone: "America/Chicago",
  scoring: "traditional",
  boardId: "8a6f0b215f0c2a9e7b1d4c3e",
  you: { role: "owner" },
  lanes: [LANE],
};

export const EXAMPLES = {
  NewAlley: { name: STAR_LANES.name, laneCount: 12 },
  CreatedAlley: { ...STAR_LANES, token: EXAMPLE_TOKENS.token },
  Alley: STAR_LANES,
  AlleyChanges: { laneCount: 16, timeZone: STAR_LANES.timeZone },
  LogPage: {
    items: [
      {
        at: GAME.playedAt,
        by: { role: "manager", name: "Dana" },
        action: "game-deleted",
        name: "Jennifer, Austin",
        gameId: GAME.id,
      },
    ],
  },
  NewToken: { token: EXAMPLE_TOKENS.token },
  TokenReplacement: { token: EXAMPLE_TOKENS.token, keep: ["pinsetters"] },
  NewAlleyGame: {
    players: [{ bowlerId: BOWLER_EXAMPLES.Bowler.id }, { name: "Austin" }],
    lanes: [7, 8],
    handicap: { basis: 220, percent: 90 },
  },
  LaneClosing: { closed: true },
  Placement: { lanes: [1, 2], replace: false },
  RegularChange: { bowlerId: BOWLER_EXAMPLES.Bowler.id },
  AlleyGame: { game: GAME, lanes: [1, 2], regulars: [{ player: 1, bowlerId: BOWLER_EXAMPLES.Bowler.id }] },
  Board: { name: STAR_LANES.name, live: LANE.live, lanes: [FREE], waiting: [{ name: "Okafor", players: 4 }] },
  GamePage: {
    items: [GAME],
    regulars: [{ gameId: GAME.id, player: 1, bowlerId: BOWLER_EXAMPLES.Bowler.id }],
    details: [{ gameId: GAME.id, firstGameId: GAME.id, bowledOn: [1, 2] }],
  },
  LanelessList: { items: [{ ...GAME, lanes: [] }] },
  LaneChange: { gameId: GAME.id },
  Lane: { ...LANE, gameId: GAME.id, game: GAME },
};
