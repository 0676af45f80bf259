// The routes of alleys and their lanes.

import * as v from "valibot";
import { BY_ID, BY_ID_AND_NUMBER, BY_LANE_ID, PAGE_QUERY, PATH_ID, PATH_NUMBER } from "../http/fields.ts";
import type { Route } from "../http/route.ts";
import * as bodies from "./requests.ts";

const BY_BOARD_ID = v.object({ boardId: PATH_ID });
const BY_GAME = v.object({ id: PATH_ID, gameId: PATH_ID });
const BY_PLAYER = v.object({ id: PATH_ID, gameId: PATH_ID, number: PATH_NUMBER });

export const createAlley = {
  summary: "Open an alley",
  method: "POST",
  path: "/v1/alleys",
  lambda: "create",
  access: "create",
  effect: "creates",
  body: bodies.NewAlley,
  answer: "CreatedAlley",
} as const satisfies Route;

export const getAlley = {
  summary: "Read an alley's lanes",
  method: "GET",
  path: "/v1/alleys/{id}",
  // The first read of an alley of format 1 lays its floor, which is a write.
  lambda: "desk",
  access: "desk",
  effect: "reads",
  params: BY_ID,
  answer: "Alley",
} as const satisfies Route;

export const replaceAlleyToken = {
  summary: "Replace an alley's token",
  method: "PUT",
  path: "/v1/alleys/{id}/token",
  lambda: "desk",
  access: "desk",
  effect: "sets",
  params: BY_ID,
  body: bodies.NewToken,
  answer: "Alley",
} as const satisfies Route;

export const createAlleyGame = {
  summary: "Start a game at an alley",
  method: "POST",
  path: "/v1/alleys/{id}/games",
  lambda: "create",
  access: "desk",
  effect: "creates",
  params: BY_ID,
  body: bodies.NewAlleyGame,
  answer: "CreatedGame",
  refusals: ["impossible-bowl", "unreadable-notation", "lane-busy"],
} as const satisfies Route;

export const listAlleyGames = {
  summary: "List an alley's games",
  method: "GET",
  path: "/v1/alleys/{id}/games",
  lambda: "read",
  access: "desk",
  effect: "reads",
  params: BY_ID,
  query: PAGE_QUERY,
  answer: "GamePage",
} as const satisfies Route;

export const setLane = {
  summary: "Move a game to a lane, or clear it",
  method: "PUT",
  path: "/v1/alleys/{id}/lanes/{number}",
  lambda: "desk",
  access: "desk",
  effect: "changes",
  params: BY_ID_AND_NUMBER,
  body: bodies.LaneChange,
  answer: "Lane",
  stale: "StaleLane",
  refusals: ["lane-busy"],
} as const satisfies Route;

export const getLane = {
  summary: "Read a lane and its game",
  method: "GET",
  path: "/v1/lanes/{laneId}",
  lambda: "read",
  access: "anyone",
  effect: "reads",
  params: BY_LANE_ID,
  answer: "Lane",
} as const satisfies Route;

export const changeLane = {
  summary: "Close or open a lane",
  method: "PATCH",
  path: "/v1/alleys/{id}/lanes/{number}",
  lambda: "desk",
  access: "desk",
  effect: "changes",
  params: BY_ID_AND_NUMBER,
  body: bodies.LaneClosing,
  answer: "Lane",
  stale: "StaleLane",
} as const satisfies Route;

export const getAlleyGame = {
  summary: "Read a game with its lanes and its regulars",
  method: "GET",
  path: "/v1/alleys/{id}/games/{gameId}",
  lambda: "desk",
  access: "desk",
  effect: "reads",
  params: BY_GAME,
  answer: "AlleyGame",
} as const satisfies Route;

export const setGameLanes = {
  summary: "Put a game on exactly these lanes",
  method: "PUT",
  path: "/v1/alleys/{id}/games/{gameId}/lanes",
  lambda: "desk",
  access: "desk",
  effect: "sets-once",
  params: BY_GAME,
  body: bodies.Placement,
  answer: "AlleyGame",
  refusals: ["lane-busy"],
} as const satisfies Route;

export const setRegular = {
  summary: "Make a player a regular, or a guest",
  method: "PUT",
  path: "/v1/alleys/{id}/games/{gameId}/players/{number}",
  lambda: "desk",
  access: "desk",
  effect: "changes",
  params: BY_PLAYER,
  body: bodies.RegularChange,
  answer: "AlleyGame",
  refusals: ["too-many-changes"],
} as const satisfies Route;

export const getBoard = {
  summary: "Read every lane in brief, for a lobby",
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
  method: "DELETE",
  path: "/v1/alleys/{id}",
  lambda: "desk",
  access: "desk",
  effect: "sets",
  params: BY_ID,
} as const satisfies Route;
