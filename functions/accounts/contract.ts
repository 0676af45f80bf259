// The routes of an account, and the schemas of their request bodies.

import * as v from "valibot";
import { MAX_WEEKS } from "../../domain/league/league.ts";
import { MAX_PLAYERS } from "../../domain/names.ts";
import { BOWLER_STATS_QUERY, PERIOD_QUERY } from "../bowlers/period.ts";
import { GAME_FIELDS, NewPlayer } from "../games/requests.ts";
import type { Infer } from "../http/answers.ts";
import {
  BY_ID,
  BY_ID_AND_NUMBER,
  FLAG,
  fields,
  listOf,
  NAME,
  NEW_TOKEN,
  optional,
  orBareName,
  PAGE_QUERY,
  TEXT,
  TEXT_VALUES,
  wholeNumber,
} from "../http/fields.ts";
import type { Route, SchemasIn } from "../http/route.ts";
import type * as answers from "./answers.ts";

declare module "../http/route.ts" {
  interface AnswerSchemas extends SchemasIn<typeof answers> {}
}

export const NewAccount = fields({ name: NAME });

export const MyPlayer = v.pipe(
  fields({
    ...NewPlayer.entries,
    name: v.optional(NAME),
    me: optional(FLAG, "This player is the account, whose name is the default."),
  }),
  v.check(({ name, me }) => name !== undefined || me === true, "Give a name, or me."),
);

export const NewMyGame = fields({
  ...GAME_FIELDS,
  players: v.pipe(
    listOf(orBareName(MyPlayer), 1, MAX_PLAYERS),
    v.check((players) => players.filter(({ me }) => me).length <= 1, "Only one player can be me."),
  ),
});

export type MyPlayer = Infer<typeof MyPlayer>;
export type NewMyGame = Infer<typeof NewMyGame>;

export const Join = fields({
  code: v.pipe(TEXT, v.description("In any letter case, with or without spaces and dashes.")),
  player: optional(
    wholeNumber(1, MAX_PLAYERS),
    "The player whom the caller picks. An account also claims them.",
  ),
});

export const PlayerChoice = fields({ player: wholeNumber(1, MAX_PLAYERS) });

export const AccountChanges = v.pipe(
  fields({
    name: v.optional(NAME),
    private: optional(FLAG, "While it is set, the open routes under /v1/bowlers do not find the account."),
  }),
  v.check((changes) => Object.keys(changes).length > 0, "Give a name or private."),
);

export const MyGameChanges = v.pipe(
  fields({
    tags: optional(
      TEXT_VALUES,
      "Laid over the game's tags, with the limits of metadata. An empty value removes its key.",
    ),
    counted: optional(FLAG, "Whether the account's disputed results in this series are in its statistics."),
  }),
  v.check((changes) => Object.keys(changes).length > 0, "Give tags or counted."),
);

const FILTER = {
  ...PERIOD_QUERY.entries,
  tag: optional(
    v.pipe(
      TEXT,
      v.check((tag) => /^.+:.+$/s.test(tag), "Must be a tag's key and its value, such as ball:Zen."),
    ),
    "Only the games that have this tag, such as ball:Zen.",
  ),
};

const WEEK = v.pipe(TEXT, v.transform(Number), wholeNumber(1, MAX_WEEKS));

const RESULTS_QUERY = v.object({
  ...PAGE_QUERY.entries,
  leagueId: optional(TEXT, "Only the results from paper of this league."),
  week: optional(WEEK, "Only the results from paper of this week of a league."),
});

const SERIES_QUERY = v.object({ ...PAGE_QUERY.entries, ...FILTER });

const STATS_QUERY = v.object({
  ...BOWLER_STATS_QUERY.entries,
  ...FILTER,
  groupBy: optional(
    v.pipe(
      TEXT,
      v.check(
        (by) => /^(week|month|tag:.+)$/s.test(by),
        "Must be week, month, or a tag's key, such as tag:ball.",
      ),
    ),
    "Also gives the statistics of each week, of each month, or of each value of a tag, such as tag:ball.",
  ),
});

const CHANGES_QUERY = v.object({ cursor: optional(TEXT, "The cursor of the answer before.") });

export type Join = Infer<typeof Join>;
export type AccountChanges = Infer<typeof AccountChanges>;
export type MyGameChanges = Infer<typeof MyGameChanges>;
export type ResultsQuery = Infer<typeof RESULTS_QUERY>;
export type SeriesQuery = Infer<typeof SERIES_QUERY>;
export type StatsQuery = Infer<typeof STATS_QUERY>;

export const createAccount = {
  summary: "Make an account with a token",
  tag: "Accounts",
  method: "POST",
  path: "/v1/accounts",
  lambda: "create",
  access: "create",
  effect: "creates",
  body: NewAccount,
  answer: "CreatedAccount",
} as const satisfies Route;

export const putMe = {
  summary: "Rename an account, or make that of a JWT",
  tag: "Accounts",
  method: "PUT",
  path: "/v1/me",
  lambda: "create",
  access: "me",
  effect: "changes",
  body: NewAccount,
  answer: "Account",
  stale: "StaleAccount",
  refusals: ["not-found"],
} as const satisfies Route;

export const getMe = {
  summary: "Read an account",
  tag: "Accounts",
  method: "GET",
  path: "/v1/me",
  lambda: "read",
  access: "me",
  effect: "reads-editable",
  answer: "Account",
  refusals: ["not-found"],
} as const satisfies Route;

export const changeMe = {
  summary: "Rename an account, or make it private",
  tag: "Accounts",
  method: "PATCH",
  path: "/v1/me",
  lambda: "desk",
  access: "me",
  effect: "changes",
  body: AccountChanges,
  answer: "Account",
  stale: "StaleAccount",
  refusals: ["not-found"],
} as const satisfies Route;

export const replaceMyToken = {
  summary: "Replace an account's token",
  tag: "Accounts",
  method: "PUT",
  path: "/v1/me/token",
  lambda: "desk",
  access: "me",
  effect: "changes",
  body: NEW_TOKEN,
  answer: "Account",
  stale: "StaleAccount",
  refusals: ["not-found"],
} as const satisfies Route;

export const createMyGame = {
  summary: "Start a game of an account's",
  tag: "Accounts",
  method: "POST",
  path: "/v1/me/games",
  lambda: "create",
  access: "me",
  effect: "creates",
  body: NewMyGame,
  answer: "CreatedGame",
  refusals: ["not-found", "impossible-bowl", "unreadable-notation"],
} as const satisfies Route;

export const listMyGames = {
  summary: "List the games that an account made or joined",
  tag: "Accounts",
  method: "GET",
  path: "/v1/me/games",
  lambda: "read",
  access: "me",
  effect: "reads",
  query: PAGE_QUERY,
  answer: "MyGamePage",
  refusals: ["not-found"],
} as const satisfies Route;

export const getMyGame = {
  summary: "Read an account's game, its result and its tags",
  tag: "Accounts",
  method: "GET",
  path: "/v1/me/games/{id}",
  lambda: "read",
  access: "me",
  effect: "reads",
  params: BY_ID,
  answer: "MyEntry",
} as const satisfies Route;

export const changeMyGame = {
  summary: "Tag a game, or count a series' disputed results",
  tag: "Accounts",
  method: "PATCH",
  path: "/v1/me/games/{id}",
  lambda: "desk",
  access: "me",
  effect: "sets-once",
  params: BY_ID,
  body: MyGameChanges,
  answer: "MyEntry",
} as const satisfies Route;

export const setMyPlayer = {
  summary: "Claim a player, in place of any other in the series",
  tag: "Accounts",
  method: "PUT",
  path: "/v1/me/games/{id}/player",
  lambda: "desk",
  access: "me",
  effect: "changes",
  params: BY_ID,
  body: PlayerChoice,
  answer: "MyGame",
  refusals: ["already-claimed"],
} as const satisfies Route;

export const leaveMyGame = {
  summary: "Give up an account's player and results in a series",
  tag: "Accounts",
  method: "DELETE",
  path: "/v1/me/games/{id}",
  lambda: "desk",
  access: "me",
  effect: "sets-once",
  params: BY_ID,
} as const satisfies Route;

export const listMyResults = {
  summary: "List an account's results",
  tag: "Accounts",
  method: "GET",
  path: "/v1/me/results",
  lambda: "read",
  access: "me",
  effect: "reads",
  query: RESULTS_QUERY,
  answer: "MyResultPage",
  refusals: ["not-found"],
} as const satisfies Route;

export const listMySeries = {
  summary: "List an account's evenings",
  tag: "Accounts",
  method: "GET",
  path: "/v1/me/series",
  lambda: "read",
  access: "me",
  effect: "reads",
  query: SERIES_QUERY,
  answer: "EveningPage",
  refusals: ["not-found"],
} as const satisfies Route;

export const getMyStats = {
  summary: "Read an account's statistics, filtered or grouped",
  tag: "Accounts",
  method: "GET",
  path: "/v1/me/stats",
  lambda: "read",
  access: "me",
  effect: "reads",
  query: STATS_QUERY,
  answer: "MyStats",
  refusals: ["not-found"],
} as const satisfies Route;

export const listMyOpponents = {
  summary: "List an account's record against others",
  tag: "Accounts",
  method: "GET",
  path: "/v1/me/opponents",
  lambda: "read",
  access: "me",
  effect: "reads",
  query: PAGE_QUERY,
  answer: "OpponentPage",
  refusals: ["not-found"],
} as const satisfies Route;

export const listMyChanges = {
  summary: "List an account's games that have changed",
  tag: "Accounts",
  method: "GET",
  path: "/v1/me/changes",
  lambda: "read",
  access: "me",
  effect: "reads",
  query: CHANGES_QUERY,
  answer: "Changes",
  refusals: ["not-found", "cursor-expired"],
} as const satisfies Route;

export const freeClaim = {
  summary: "Free a player whom the wrong account claimed",
  tag: "Invitations",
  method: "DELETE",
  path: "/v1/games/{id}/players/{number}/claim",
  lambda: "desk",
  access: "own",
  effect: "changes",
  params: BY_ID_AND_NUMBER,
} as const satisfies Route;

export const deleteMe = {
  summary: "Delete an account",
  tag: "Accounts",
  method: "DELETE",
  path: "/v1/me",
  lambda: "desk",
  access: "me",
  effect: "changes",
  stale: "StaleAccount",
  refusals: ["not-found"],
} as const satisfies Route;

export const join = {
  summary: "Turn a code into a token",
  tag: "Invitations",
  method: "POST",
  path: "/v1/joins",
  lambda: "create",
  access: "join",
  effect: "sets-once",
  body: Join,
  answer: "JoinedGame",
  refusals: ["not-found", "already-claimed", "too-many-changes"],
} as const satisfies Route;
