// The routes of an account, and the schemas of their request bodies.

import * as v from "valibot";
import { MAX_PLAYERS } from "../../domain/names.ts";
import { NewGame, NewPlayer } from "../games/requests.ts";
import type { Infer } from "../http/answers.ts";
import {
  FLAG,
  fields,
  listOf,
  NAME,
  NEW_TOKEN,
  optional,
  orBareName,
  PAGE_QUERY,
  TEXT,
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
  ...NewGame.entries,
  players: v.pipe(
    listOf(orBareName(MyPlayer), 1, MAX_PLAYERS),
    v.check((players) => players.filter(({ me }) => me).length <= 1, "Only one player can be me."),
  ),
});

export type MyPlayer = Infer<typeof MyPlayer>;
export type NewMyGame = Infer<typeof NewMyGame>;

export const Join = fields({
  code: v.pipe(TEXT, v.description("In any letter case, with or without spaces and dashes.")),
});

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
  effect: "sets-once",
  body: NewAccount,
  answer: "Account",
  refusals: ["not-found"],
} as const satisfies Route;

export const getMe = {
  summary: "Read an account",
  tag: "Accounts",
  method: "GET",
  path: "/v1/me",
  lambda: "read",
  access: "me",
  effect: "reads",
  answer: "Account",
  refusals: ["not-found"],
} as const satisfies Route;

export const replaceMyToken = {
  summary: "Replace an account's token",
  tag: "Accounts",
  method: "PUT",
  path: "/v1/me/token",
  lambda: "desk",
  access: "me",
  effect: "sets-once",
  body: NEW_TOKEN,
  answer: "Account",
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

export const deleteMe = {
  summary: "Delete an account",
  tag: "Accounts",
  method: "DELETE",
  path: "/v1/me",
  lambda: "desk",
  access: "me",
  effect: "sets-once",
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
  refusals: ["not-found", "already-claimed"],
} as const satisfies Route;
