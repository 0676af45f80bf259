// The routes of a game of bowling, its series and its invitations.

import * as v from "valibot";
import { BY_ID, BY_ID_AND_NUMBER, oneOf, optional, PAGE_QUERY, PATH_ID, PATH_NUMBER } from "../http/fields.ts";
import type { Route, SchemasIn } from "../http/route.ts";
import type * as answers from "./answers.ts";
import * as bodies from "./requests.ts";

declare module "../http/route.ts" {
  interface AnswerSchemas extends SchemasIn<typeof answers> {}
}

const BY_FRAME = v.object({ id: PATH_ID, number: PATH_NUMBER, frame: PATH_NUMBER });
const SHEET_QUERY = v.object({ format: optional(oneOf(["text", "csv", "svg"]), "The default is text.") });

export const createGame = {
  summary: "Start a game",
  tag: "Games",
  method: "POST",
  path: "/v1/games",
  lambda: "create",
  access: "create",
  effect: "creates",
  body: bodies.NewGame,
  answer: "CreatedGame",
  refusals: ["impossible-bowl", "unreadable-notation"],
} as const satisfies Route;

export const getGame = {
  summary: "Read a game",
  tag: "Games",
  method: "GET",
  path: "/v1/games/{id}",
  lambda: "read",
  access: "anyone",
  effect: "reads-version",
  params: BY_ID,
  answer: "Game",
} as const satisfies Route;

export const bowl = {
  summary: "Bowl one ball",
  tag: "Games",
  method: "POST",
  path: "/v1/games/{id}/bowls",
  lambda: "change",
  access: "bowl",
  effect: "changes",
  params: BY_ID,
  body: bodies.Bowl,
  answer: "Game",
  refusals: ["game-over", "wrong-turn", "impossible-bowl"],
} as const satisfies Route;

export const bowlBatch = {
  summary: "Bowl several balls, all or none",
  tag: "Games",
  method: "POST",
  path: "/v1/games/{id}/bowls/batch",
  lambda: "change",
  access: "bowl",
  effect: "changes",
  params: BY_ID,
  body: bodies.Batch,
  answer: "Game",
  refusals: ["game-over", "wrong-turn", "impossible-bowl"],
} as const satisfies Route;

export const correctFrame = {
  summary: "Replace a frame that has begun",
  tag: "Games",
  method: "PUT",
  path: "/v1/games/{id}/players/{number}/frames/{frame}",
  lambda: "change",
  access: "bowl",
  effect: "changes",
  params: BY_FRAME,
  body: bodies.Correction,
  answer: "Game",
  refusals: ["impossible-bowl", "unreadable-notation", "wrong-turn", "too-many-changes"],
} as const satisfies Route;

export const undo = {
  summary: "Cancel the newest request that still stands",
  tag: "Games",
  method: "POST",
  path: "/v1/games/{id}/undo",
  lambda: "change",
  access: "score",
  effect: "changes",
  params: BY_ID,
  body: bodies.Undo,
  answer: "Game",
  refusals: ["nothing-to-undo", "too-many-changes"],
} as const satisfies Route;

export const addPlayer = {
  summary: "Add a latecomer, or bring somebody back",
  tag: "Games",
  method: "POST",
  path: "/v1/games/{id}/players",
  // Not `change`: the game goes on the list of an account that comes back, which that function may not write.
  lambda: "desk",
  access: "score",
  effect: "changes",
  params: BY_ID,
  body: bodies.Latecomer,
  answer: "Game",
  refusals: ["game-over", "impossible-bowl", "unreadable-notation", "too-many-changes"],
} as const satisfies Route;

export const changePlayer = {
  summary: "Rename or withdraw a player, or change their handicap or bumpers",
  tag: "Games",
  method: "PATCH",
  path: "/v1/games/{id}/players/{number}",
  lambda: "change",
  access: "score",
  effect: "changes",
  params: BY_ID_AND_NUMBER,
  body: bodies.PlayerChanges,
  answer: "Game",
  refusals: ["too-many-changes"],
} as const satisfies Route;

export const listEvents = {
  summary: "List a game's changes, oldest first",
  tag: "Games",
  method: "GET",
  path: "/v1/games/{id}/events",
  lambda: "read",
  access: "anyone",
  effect: "reads-version",
  params: BY_ID,
  query: PAGE_QUERY,
  answer: "EventPage",
} as const satisfies Route;

export const getScoresheet = {
  summary: "Read a game's scoresheet",
  tag: "Games",
  method: "GET",
  path: "/v1/games/{id}/scoresheet",
  lambda: "read",
  access: "anyone",
  effect: "reads-version",
  params: BY_ID,
  query: SHEET_QUERY,
  answer: ["text/plain", "text/csv", "image/svg+xml"],
} as const satisfies Route;

export const deleteGame = {
  summary: "Delete a game",
  tag: "Games",
  method: "DELETE",
  path: "/v1/games/{id}",
  lambda: "change",
  access: "delete",
  effect: "changes",
  params: BY_ID,
} as const satisfies Route;

export const score = {
  summary: "Score rolls or marks, storing nothing",
  tag: "Games",
  method: "POST",
  path: "/v1/scorecards",
  lambda: "stateless",
  access: "anyone",
  effect: "computes",
  body: bodies.BallsToScore,
  answer: "Scorecard",
  refusals: ["impossible-bowl", "unreadable-notation"],
} as const satisfies Route;

export const takeBack = {
  summary: "Remove one ball",
  tag: "Games",
  method: "POST",
  path: "/v1/games/{id}/take-back",
  lambda: "change",
  access: "bowl",
  effect: "changes",
  params: BY_ID,
  body: bodies.TakeBack,
  answer: "Game",
  refusals: ["nothing-to-undo", "too-many-changes"],
} as const satisfies Route;

export const endGame = {
  summary: "Withdraw everyone who has not finished",
  tag: "Games",
  method: "POST",
  path: "/v1/games/{id}/end",
  lambda: "change",
  access: "score",
  effect: "changes",
  params: BY_ID,
  body: bodies.End,
  answer: "Game",
  refusals: ["game-over"],
} as const satisfies Route;

export const changeGame = {
  summary: "Change a game's metadata, date or party name, or the games and minutes that its series may have",
  tag: "Games",
  method: "PATCH",
  path: "/v1/games/{id}",
  // Not `change`: mending a date moves the game in its lists, which that function may not write.
  lambda: "desk",
  access: "score",
  effect: "changes",
  params: BY_ID,
  body: bodies.GameChanges,
  answer: "Game",
  refusals: ["too-many-changes"],
} as const satisfies Route;

export const nextGame = {
  summary: "Start the same people's next game, or find it",
  tag: "Series",
  method: "POST",
  path: "/v1/games/{id}/next",
  lambda: "create",
  access: "next",
  effect: "continues",
  params: BY_ID,
  body: bodies.NextGame,
  answer: "Game",
  refusals: ["game-not-over", "series-over", "impossible-bowl", "unreadable-notation", "lane-busy"],
} as const satisfies Route;

export const undoNext = {
  summary: "Remove a next game that has no ball",
  tag: "Series",
  method: "DELETE",
  path: "/v1/games/{id}/next",
  lambda: "desk",
  access: "score",
  effect: "changes",
  params: BY_ID,
  refusals: ["has-scores", "too-many-changes"],
} as const satisfies Route;

export const getSeries = {
  summary: "Read the games and totals of a game's series",
  tag: "Series",
  method: "GET",
  path: "/v1/games/{id}/series",
  lambda: "read",
  access: "anyone",
  effect: "reads",
  params: BY_ID,
  answer: "Series",
} as const satisfies Route;

export const invite = {
  summary: "Make a code that invites somebody to score",
  tag: "Invitations",
  method: "POST",
  path: "/v1/games/{id}/invites",
  lambda: "desk",
  access: "score",
  effect: "issues",
  params: BY_ID,
  body: bodies.NewInvitation,
  answer: "Invitation",
  refusals: ["too-many-changes"],
} as const satisfies Route;

export const endInvites = {
  summary: "End a series' codes, and every right to score that came from them",
  tag: "Invitations",
  method: "DELETE",
  path: "/v1/games/{id}/invites",
  lambda: "desk",
  access: "own",
  effect: "sets-once",
  params: BY_ID,
} as const satisfies Route;
