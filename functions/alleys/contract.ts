// The routes of alleys, with their lanes, games and regulars, and the schemas of their request bodies.

import * as v from "valibot";
import { KEPT } from "../../domain/alley/access.ts";
import { MAX_LANES } from "../../domain/alley/floor.ts";
import { SCORING_NAMES } from "../../domain/bowling/scoring.ts";
import { MAX_PLAYERS } from "../../domain/names.ts";
import { PERIOD_QUERY, TIME_ZONE } from "../bowlers/period.ts";
import { SCORE_IN_ANY_GAME } from "../games/limits.ts";
import { GAME_FIELDS, MINUTES, NewPlayer } from "../games/requests.ts";
import type { Infer } from "../http/answers.ts";
import {
  BY_ID,
  BY_ID_AND_NUMBER,
  BY_LANE_ID,
  FLAG,
  fields,
  ID,
  listOf,
  NAME_WITHOUT_BYTE_LIMIT,
  NEW_TOKEN,
  OBJECT_WITH_NAME,
  oneOf,
  optional,
  orBareName,
  PAGE_QUERY,
  PATH_ID,
  PATH_NUMBER,
  TEXT,
  wholeNumber,
} from "../http/fields.ts";
import type { Route, SchemasIn } from "../http/route.ts";
import type * as answers from "./answers.ts";

declare module "../http/route.ts" {
  interface AnswerSchemas extends SchemasIn<typeof answers> {}
}

export const NewToken = NEW_TOKEN;

export const TokenReplacement = fields({
  ...NEW_TOKEN.entries,
  keep: optional(
    listOf(oneOf(KEPT), 0, KEPT.length),
    "The tokens that were made with the old one and are to go on.",
  ),
});

export const Named = OBJECT_WITH_NAME;

const SCORING = optional(
  oneOf(SCORING_NAMES),
  "The default for its new games and leagues. It begins as traditional.",
);

export const NewAlley = fields({
  name: NAME_WITHOUT_BYTE_LIMIT,
  laneCount: wholeNumber(1, MAX_LANES),
  timeZone: optional(TIME_ZONE, "Such as America/Chicago. The default is UTC."),
  scoring: SCORING,
});

export const AlleyChanges = v.pipe(
  fields({
    name: v.optional(NAME_WITHOUT_BYTE_LIMIT),
    laneCount: optional(wholeNumber(1, MAX_LANES), "The last lanes are added or removed. Each keeps its id."),
    timeZone: optional(TIME_ZONE, "Such as America/Chicago."),
    scoring: SCORING,
  }),
  v.check((changes) => Object.keys(changes).length > 0, "Give a name, a laneCount, a timeZone or a scoring."),
);

export const AlleyPlayer = v.pipe(
  fields({
    ...NewPlayer.entries,
    name: v.optional(NAME_WITHOUT_BYTE_LIMIT),
    bowlerId: optional(ID, "One of the alley's bowlers. Their name is the default."),
  }),
  v.check(({ name, bowlerId }) => name !== undefined || bowlerId !== undefined, "Give a name or a bowlerId."),
);

export const HandicapRule = fields({ basis: SCORE_IN_ANY_GAME, percent: wholeNumber(0, 100) });

const LANES = listOf(wholeNumber(1, MAX_LANES), 0, MAX_LANES);
const REPLACE = optional(
  FLAG,
  "With false, a lane refuses while its party is in a game, or has games or time left, and while it is booked for another. The default is true.",
);

const MAX_DISPLACED = 8;

export const DISPLACING = optional(
  listOf(ID, 0, MAX_DISPLACED),
  "From the alley's desk: the ids of the games, bookings and leagues whose lanes this start may take, although they are not free.",
);

export const NewAlleyGame = fields({
  ...GAME_FIELDS,
  players: listOf(orBareName(AlleyPlayer), 1, MAX_PLAYERS),
  lanes: optional(LANES, "The lanes that will show it, in place of any other."),
  replace: REPLACE,
  minutes: MINUTES,
  party: optional(NAME_WITHOUT_BYTE_LIMIT, "A name for the party, which anybody who can read the game sees."),
  bookingId: optional(
    ID,
    "Seats this booking, whose lanes then do not refuse. Its name is the default `party`.",
  ),
  waitingId: optional(
    ID,
    "Seats this waiting party, once, and needs `lanes`. Its name is the default `party`.",
  ),
  displacing: DISPLACING,
  handicap: v.optional(HandicapRule),
});

export const LaneChange = fields({
  gameId: optional(ID, "The game to move here. Without it, the lane is cleared."),
  spread: optional(FLAG, "The game stays on its other lanes too, as on a pair."),
});

export const LaneClosing = fields({ closed: FLAG });

export const Placement = fields({ lanes: LANES, replace: REPLACE });

export const RegularChange = fields({
  bowlerId: optional(ID, "One of the alley's bowlers. Without it, the player is a guest."),
  series: optional(
    FLAG,
    "With true, the same person changes in every game of the series. The default is this game only.",
  ),
});

export const BowlerNote = fields({
  note: v.pipe(
    TEXT,
    v.description(
      "Up to 40 characters, without control characters. It is trimmed, and an empty one removes the note.",
    ),
  ),
});

const GAMES_QUERY = v.object({
  ...PAGE_QUERY.entries,
  ...PERIOD_QUERY.entries,
  timeZone: optional(TIME_ZONE, "The zone that those days are in. The default is the alley's."),
});

export type LaneChange = Infer<typeof LaneChange>;
export type GamesQuery = Infer<typeof GAMES_QUERY>;
export type Placement = Infer<typeof Placement>;
export type NewAlley = Infer<typeof NewAlley>;
export type AlleyChanges = Infer<typeof AlleyChanges>;
export type AlleyPlayer = Infer<typeof AlleyPlayer>;
export type NewAlleyGame = Infer<typeof NewAlleyGame>;

const BY_BOARD_ID = v.object({ boardId: PATH_ID });
const BY_GAME = v.object({ id: PATH_ID, gameId: PATH_ID });
const BY_PLAYER = v.object({ id: PATH_ID, gameId: PATH_ID, number: PATH_NUMBER });

export const createAlley = {
  summary: "Open an alley",
  tag: "Alleys",
  method: "POST",
  path: "/v1/alleys",
  lambda: "create",
  access: "create",
  effect: "creates",
  body: NewAlley,
  answer: "CreatedAlley",
} as const satisfies Route;

export const getAlley = {
  summary: "Read an alley's lanes",
  tag: "Alleys",
  method: "GET",
  path: "/v1/alleys/{id}",
  // Not `read`: the first read of a format 1 alley creates its floor, which is a write.
  lambda: "desk",
  access: "desk",
  effect: "reads-editable",
  params: BY_ID,
  answer: "Alley",
} as const satisfies Route;

export const changeAlley = {
  summary: "Change an alley's name, lanes, time zone or game",
  tag: "Alleys",
  method: "PATCH",
  path: "/v1/alleys/{id}",
  lambda: "desk",
  access: "changeSettings",
  effect: "sets-version",
  stale: "StaleAlley",
  params: BY_ID,
  body: AlleyChanges,
  answer: "Alley",
  refusals: ["lane-busy"],
} as const satisfies Route;

export const listLog = {
  summary: "List who did what at an alley in the last 90 days",
  tag: "Alleys",
  method: "GET",
  path: "/v1/alleys/{id}/log",
  lambda: "read",
  access: "readLog",
  effect: "reads",
  params: BY_ID,
  query: PAGE_QUERY,
  answer: "LogPage",
} as const satisfies Route;

export const replaceAlleyToken = {
  summary: "Replace an alley's token, and end the tokens that were made with it",
  tag: "Alleys",
  method: "PUT",
  path: "/v1/alleys/{id}/token",
  lambda: "desk",
  access: "replaceAlleyToken",
  effect: "sets-version",
  stale: "StaleAlley",
  params: BY_ID,
  body: TokenReplacement,
  answer: "Alley",
} as const satisfies Route;

export const createAlleyGame = {
  summary: "Start a game at an alley",
  tag: "Alleys",
  method: "POST",
  path: "/v1/alleys/{id}/games",
  lambda: "create",
  access: "desk",
  effect: "creates",
  params: BY_ID,
  body: NewAlleyGame,
  answer: "CreatedGame",
  refusals: ["impossible-bowl", "unreadable-notation", "lane-busy"],
} as const satisfies Route;

export const listAlleyGames = {
  summary: "List an alley's games",
  tag: "Alleys",
  method: "GET",
  path: "/v1/alleys/{id}/games",
  lambda: "read",
  access: "desk",
  effect: "reads",
  params: BY_ID,
  query: GAMES_QUERY,
  answer: "GamePage",
} as const satisfies Route;

export const setLane = {
  summary: "Move a game to a lane, or clear it",
  tag: "Alleys",
  method: "PUT",
  path: "/v1/alleys/{id}/lanes/{number}",
  lambda: "desk",
  access: "desk",
  effect: "changes",
  params: BY_ID_AND_NUMBER,
  body: LaneChange,
  answer: "Lane",
  stale: "StaleLane",
  refusals: ["lane-busy"],
} as const satisfies Route;

export const getLane = {
  summary: "Read a lane and its game",
  tag: "Alleys",
  method: "GET",
  path: "/v1/lanes/{laneId}",
  lambda: "read",
  access: "anyone",
  effect: "reads-editable",
  params: BY_LANE_ID,
  answer: "Lane",
} as const satisfies Route;

export const changeLane = {
  summary: "Close or open a lane",
  tag: "Alleys",
  method: "PATCH",
  path: "/v1/alleys/{id}/lanes/{number}",
  lambda: "desk",
  access: "desk",
  effect: "changes",
  params: BY_ID_AND_NUMBER,
  body: LaneClosing,
  answer: "Lane",
  stale: "StaleLane",
} as const satisfies Route;

export const getAlleyGame = {
  summary: "Read a game with its lanes and its regulars",
  tag: "Alleys",
  method: "GET",
  path: "/v1/alleys/{id}/games/{gameId}",
  lambda: "desk",
  access: "desk",
  effect: "reads-editable",
  params: BY_GAME,
  answer: "AlleyGame",
} as const satisfies Route;

export const setGameLanes = {
  summary: "Put a game on exactly these lanes",
  tag: "Alleys",
  method: "PUT",
  path: "/v1/alleys/{id}/games/{gameId}/lanes",
  lambda: "desk",
  access: "desk",
  effect: "sets-once",
  params: BY_GAME,
  body: Placement,
  answer: "AlleyGame",
  refusals: ["lane-busy"],
} as const satisfies Route;

export const listLaneless = {
  summary: "List the parties that have more to bowl and no lane",
  tag: "Alleys",
  method: "GET",
  path: "/v1/alleys/{id}/laneless",
  lambda: "read",
  access: "desk",
  effect: "reads",
  params: BY_ID,
  answer: "LanelessList",
} as const satisfies Route;

export const dismissParty = {
  summary: "Say that a party with no lane has gone home",
  tag: "Alleys",
  method: "DELETE",
  path: "/v1/alleys/{id}/laneless/{gameId}",
  lambda: "desk",
  access: "desk",
  effect: "sets-once",
  params: BY_GAME,
  refusals: ["lane-busy", "too-many-changes"],
} as const satisfies Route;

export const setRegular = {
  summary: "Make a player a regular, or a guest",
  tag: "Alleys",
  method: "PUT",
  path: "/v1/alleys/{id}/games/{gameId}/players/{number}",
  lambda: "desk",
  access: "desk",
  effect: "changes",
  params: BY_PLAYER,
  body: RegularChange,
  answer: "AlleyGame",
  refusals: ["too-many-changes"],
} as const satisfies Route;

export const getBoard = {
  summary: "Read every lane in brief, for a lobby",
  tag: "Alleys",
  method: "GET",
  path: "/v1/boards/{boardId}",
  lambda: "read",
  access: "anyone",
  effect: "reads",
  params: BY_BOARD_ID,
  answer: "Board",
} as const satisfies Route;

export const deleteAlley = {
  summary: "Delete an alley, with its lanes, games, bowlers and leagues",
  tag: "Alleys",
  method: "DELETE",
  path: "/v1/alleys/{id}",
  lambda: "desk",
  access: "deleteAlley",
  effect: "sets-version",
  stale: "StaleAlley",
  params: BY_ID,
} as const satisfies Route;

export const createBowler = {
  summary: "Add a regular bowler",
  tag: "Bowlers",
  method: "POST",
  path: "/v1/alleys/{id}/bowlers",
  lambda: "create",
  access: "editRegulars",
  effect: "creates",
  params: BY_ID,
  body: Named,
  answer: "Bowler",
} as const satisfies Route;

export const listBowlers = {
  summary: "List an alley's bowlers",
  tag: "Bowlers",
  method: "GET",
  path: "/v1/alleys/{id}/bowlers",
  lambda: "read",
  access: "desk",
  effect: "reads",
  params: BY_ID,
  query: PAGE_QUERY,
  answer: "BowlerPage",
} as const satisfies Route;

export const renameBowler = {
  summary: "Rename a bowler",
  tag: "Bowlers",
  method: "PATCH",
  path: "/v1/bowlers/{id}",
  lambda: "desk",
  access: "editRegulars",
  effect: "sets-version",
  stale: "StaleBowler",
  params: BY_ID,
  body: Named,
  answer: "Bowler",
} as const satisfies Route;

export const setBowlerNote = {
  summary: "Set the alley's private note on a bowler",
  tag: "Bowlers",
  method: "PUT",
  path: "/v1/bowlers/{id}/note",
  lambda: "desk",
  access: "editRegulars",
  effect: "sets-version",
  stale: "StaleBowler",
  params: BY_ID,
  body: BowlerNote,
  answer: "Bowler",
} as const satisfies Route;

export const deleteBowler = {
  summary: "Delete a bowler and their results",
  tag: "Bowlers",
  method: "DELETE",
  path: "/v1/bowlers/{id}",
  lambda: "desk",
  access: "deleteRegular",
  effect: "sets-version",
  stale: "StaleBowler",
  params: BY_ID,
} as const satisfies Route;
