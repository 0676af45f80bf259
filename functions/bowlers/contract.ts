// The routes that read a bowler, their results and their statistics.

import { BY_ID, PAGE_QUERY } from "../http/fields.ts";
import type { Route, SchemasIn } from "../http/route.ts";
import type * as answers from "./answers.ts";
import { BOWLER_STATS_QUERY } from "./period.ts";

declare module "../http/route.ts" {
  interface AnswerSchemas extends SchemasIn<typeof answers> {}
}

export const getBowler = {
  summary: "Read a bowler",
  tag: "Bowlers",
  method: "GET",
  path: "/v1/bowlers/{id}",
  lambda: "read",
  access: "anyone",
  effect: "reads-editable",
  params: BY_ID,
  answer: "Bowler",
} as const satisfies Route;

export const listResults = {
  summary: "List a bowler's finished scorecards",
  tag: "Bowlers",
  method: "GET",
  path: "/v1/bowlers/{id}/games",
  lambda: "read",
  access: "anyone",
  effect: "reads",
  params: BY_ID,
  query: PAGE_QUERY,
  answer: "ResultPage",
} as const satisfies Route;

export const getStats = {
  summary: "Read a bowler's statistics",
  tag: "Bowlers",
  method: "GET",
  path: "/v1/bowlers/{id}/stats",
  lambda: "read",
  access: "anyone",
  effect: "reads",
  params: BY_ID,
  query: BOWLER_STATS_QUERY,
  answer: "Stats",
} as const satisfies Route;
