// The routes of leagues.

import * as v from "valibot";
import { MAX_WEEKS } from "../../domain/league/league.ts";
import { TokenReplacement } from "../alleys/contract.ts";
import type { Infer } from "../http/answers.ts";
import {
  BY_ID,
  BY_ID_AND_NUMBER,
  oneOf,
  optional,
  PAGE_QUERY,
  PATH_ID,
  PATH_NUMBER,
  TEXT,
  wholeNumber,
} from "../http/fields.ts";
import type { Route, SchemasIn } from "../http/route.ts";
import type * as answers from "./answers.ts";
import * as bodies from "./requests.ts";

declare module "../http/route.ts" {
  interface AnswerSchemas extends SchemasIn<typeof answers> {}
}

const BY_TEAM = v.object({ ...BY_ID_AND_NUMBER.entries, team: PATH_NUMBER });

const BY_MATCH = v.object({ ...BY_ID_AND_NUMBER.entries, match: PATH_NUMBER });

const BY_PAYMENT = v.object({ id: PATH_ID, paymentId: PATH_ID });

const STANDINGS_QUERY = v.object({
  from: optional(weekFrom(1), "The first week. With it, what was carried in is left out."),
  to: optional(weekFrom(0), "The last week. 0 gives the standings before the season."),
  format: optional(oneOf(["json", "csv"]), "The default is json."),
});

const TREASURY_QUERY = v.object({
  tonight: optional(weekFrom(1), "A week to charge as well, although it has no scores yet."),
});

export type Weeks = Omit<Infer<typeof STANDINGS_QUERY>, "format">;

export const createLeague = {
  summary: "Found a league",
  tag: "Leagues",
  method: "POST",
  path: "/v1/leagues",
  lambda: "create",
  access: "create",
  effect: "creates",
  body: bodies.NewLeague,
  answer: "CreatedLeague",
} as const satisfies Route;

export const createAlleyLeague = {
  summary: "Found a league at an alley",
  tag: "Leagues",
  method: "POST",
  path: "/v1/alleys/{id}/leagues",
  lambda: "create",
  access: "createLeague",
  effect: "creates",
  params: BY_ID,
  body: bodies.NewLeague,
  answer: "CreatedLeague",
} as const satisfies Route;

export const createNextSeason = {
  summary: "Found a league's next season",
  tag: "Leagues",
  method: "POST",
  path: "/v1/leagues/{id}/next-season",
  lambda: "create",
  access: "league",
  effect: "creates",
  params: BY_ID,
  body: bodies.NextSeason,
  answer: "CreatedLeague",
  refusals: ["too-many-changes"],
} as const satisfies Route;

export const listLeagues = {
  summary: "List an alley's leagues",
  tag: "Leagues",
  method: "GET",
  path: "/v1/alleys/{id}/leagues",
  lambda: "read",
  access: "desk",
  effect: "reads",
  params: BY_ID,
  query: PAGE_QUERY,
  answer: "LeaguePage",
} as const satisfies Route;

export const getLeague = {
  summary: "Read a league's rules, roster and schedule",
  tag: "Leagues",
  method: "GET",
  path: "/v1/leagues/{id}",
  lambda: "read",
  access: "anyone",
  effect: "reads-version",
  params: BY_ID,
  answer: "League",
} as const satisfies Route;

export const changeLeague = {
  summary: "Rename a league, or replace its rules",
  tag: "Leagues",
  method: "PATCH",
  path: "/v1/leagues/{id}",
  lambda: "desk",
  access: "league",
  effect: "changes",
  stale: "StaleLeague",
  params: BY_ID,
  body: bodies.LeagueChanges,
  answer: "League",
  refusals: ["has-scores"],
} as const satisfies Route;

export const replaceLeagueToken = {
  summary: "Replace a league's token",
  tag: "Leagues",
  method: "PUT",
  path: "/v1/leagues/{id}/token",
  lambda: "desk",
  access: "replaceLeagueToken",
  effect: "sets-once",
  params: BY_ID,
  body: TokenReplacement,
  answer: "League",
} as const satisfies Route;

export const deleteLeague = {
  summary: "Delete a league, with its scores",
  tag: "Leagues",
  method: "DELETE",
  path: "/v1/leagues/{id}",
  lambda: "desk",
  access: "deleteLeague",
  effect: "sets-version",
  stale: "StaleLeague",
  params: BY_ID,
} as const satisfies Route;

export const addTeam = {
  summary: "Add a team",
  tag: "Leagues",
  method: "POST",
  path: "/v1/leagues/{id}/teams",
  lambda: "desk",
  access: "league",
  effect: "changes",
  stale: "StaleLeague",
  params: BY_ID,
  body: bodies.JoiningTeam,
  answer: "League",
  refusals: ["lane-busy", "too-many-changes"],
} as const satisfies Route;

export const changeTeam = {
  summary: "Change a team",
  tag: "Leagues",
  method: "PATCH",
  path: "/v1/leagues/{id}/teams/{number}",
  lambda: "desk",
  access: "league",
  effect: "changes",
  stale: "StaleLeague",
  params: BY_ID_AND_NUMBER,
  body: bodies.TeamChanges,
  answer: "League",
  refusals: ["has-scores", "lane-busy", "too-many-changes"],
} as const satisfies Route;

export const addMember = {
  summary: "Add a member",
  tag: "Leagues",
  method: "POST",
  path: "/v1/leagues/{id}/members",
  lambda: "desk",
  access: "runLeagueNight",
  effect: "changes",
  stale: "StaleLeague",
  params: BY_ID,
  body: bodies.JoiningMember,
  answer: "League",
} as const satisfies Route;

export const changeMember = {
  summary: "Change a member",
  tag: "Leagues",
  method: "PATCH",
  path: "/v1/leagues/{id}/members/{number}",
  lambda: "desk",
  access: "league",
  effect: "changes",
  stale: "StaleLeague",
  params: BY_ID_AND_NUMBER,
  body: bodies.MemberChanges,
  answer: "League",
} as const satisfies Route;

export const removeMember = {
  summary: "Remove a member who has no scores",
  tag: "Leagues",
  method: "DELETE",
  path: "/v1/leagues/{id}/members/{number}",
  lambda: "desk",
  access: "league",
  effect: "changes",
  stale: "StaleLeague",
  params: BY_ID_AND_NUMBER,
  refusals: ["has-scores"],
} as const satisfies Route;

export const getMember = {
  summary: "Read a member's season, night by night",
  tag: "Leagues",
  method: "GET",
  path: "/v1/leagues/{id}/members/{number}",
  lambda: "read",
  access: "anyone",
  effect: "reads-version",
  params: BY_ID_AND_NUMBER,
  answer: "MemberRecord",
} as const satisfies Route;

export const setSchedule = {
  summary: "Draw a season's schedule, or the rest of it",
  tag: "Leagues",
  method: "PUT",
  path: "/v1/leagues/{id}/schedule",
  lambda: "desk",
  access: "league",
  effect: "changes",
  stale: "StaleLeague",
  params: BY_ID,
  body: bodies.SchedulePlan,
  answer: "League",
  refusals: ["has-scores", "lane-busy", "too-many-changes"],
} as const satisfies Route;

export const changeSchedule = {
  summary: "Change a schedule's nights off, length or time, without a new draw",
  tag: "Leagues",
  method: "PATCH",
  path: "/v1/leagues/{id}/schedule",
  lambda: "desk",
  access: "league",
  effect: "changes",
  stale: "StaleLeague",
  params: BY_ID,
  body: bodies.ScheduleChanges,
  answer: "League",
  refusals: ["has-scores", "lane-busy", "too-many-changes"],
} as const satisfies Route;

export const setWeek = {
  summary: "Schedule one week",
  tag: "Leagues",
  method: "PUT",
  path: "/v1/leagues/{id}/weeks/{number}",
  lambda: "desk",
  access: "runLeagueNight",
  effect: "changes",
  stale: "StaleLeague",
  params: BY_ID_AND_NUMBER,
  body: bodies.WeekPlan,
  answer: "Week",
  refusals: ["has-scores", "lane-busy", "too-many-changes"],
} as const satisfies Route;

export const getWeek = {
  summary: "Read a week's matches, scores and points",
  tag: "Leagues",
  method: "GET",
  path: "/v1/leagues/{id}/weeks/{number}",
  lambda: "read",
  access: "anyone",
  effect: "reads-version",
  params: BY_ID_AND_NUMBER,
  answer: "Week",
} as const satisfies Route;

export const setScores = {
  summary: "Enter, correct or clear a team's scores",
  tag: "Leagues",
  method: "PUT",
  path: "/v1/leagues/{id}/weeks/{number}/teams/{team}",
  lambda: "desk",
  access: "runLeagueNight",
  effect: "changes",
  params: BY_TEAM,
  body: bodies.NewScores,
  answer: "Week",
  refusals: ["impossible-scores"],
  stale: "StaleWeek",
} as const satisfies Route;

export const listScores = {
  summary: "List the season's scores as they were given, latest week first",
  tag: "Leagues",
  method: "GET",
  path: "/v1/leagues/{id}/scores",
  lambda: "read",
  access: "anyone",
  effect: "reads",
  params: BY_ID,
  query: PAGE_QUERY,
  answer: "TeamScoresPage",
} as const satisfies Route;

export const startMatch = {
  summary: "Start a match on its lanes",
  tag: "Leagues",
  method: "POST",
  path: "/v1/leagues/{id}/weeks/{number}/matches/{match}/start",
  lambda: "create",
  access: "runLeagueNight",
  effect: "creates",
  params: BY_MATCH,
  body: bodies.MatchStart,
  answer: "CreatedGame",
  refusals: ["impossible-scores", "already-started", "lane-busy"],
} as const satisfies Route;

export const setLineups = {
  summary: "Give the lineups of a match's games that have not begun",
  tag: "Leagues",
  method: "PUT",
  path: "/v1/leagues/{id}/weeks/{number}/matches/{match}/lineups",
  lambda: "desk",
  access: "runLeagueNight",
  effect: "changes",
  stale: "StaleWeek",
  params: BY_MATCH,
  body: bodies.NewLineups,
  answer: "Week",
  refusals: ["impossible-scores", "series-over"],
} as const satisfies Route;

export const getStandings = {
  summary: "Read the standings",
  tag: "Leagues",
  method: "GET",
  path: "/v1/leagues/{id}/standings",
  lambda: "read",
  access: "anyone",
  effect: "reads-version",
  params: BY_ID,
  query: STANDINGS_QUERY,
  answer: "Standings",
  alsoAs: ["text/csv"],
} as const satisfies Route;

export const addPayment = {
  summary: "Take a member's payment",
  tag: "Leagues",
  method: "POST",
  path: "/v1/leagues/{id}/payments",
  lambda: "desk",
  access: "league",
  effect: "creates",
  params: BY_ID,
  body: bodies.NewPayment,
  answer: "Payment",
  refusals: ["too-many-changes", "stale-version"],
  stale: "StalePayment",
} as const satisfies Route;

export const deletePayment = {
  summary: "Delete a payment",
  tag: "Leagues",
  method: "DELETE",
  path: "/v1/leagues/{id}/payments/{paymentId}",
  lambda: "desk",
  access: "league",
  effect: "sets",
  params: BY_PAYMENT,
} as const satisfies Route;

export const listPayments = {
  summary: "List a member's payments, newest first",
  tag: "Leagues",
  method: "GET",
  path: "/v1/leagues/{id}/members/{number}/payments",
  lambda: "read",
  access: "league",
  effect: "reads",
  params: BY_ID_AND_NUMBER,
  query: PAGE_QUERY,
  answer: "PaymentPage",
} as const satisfies Route;

export const getTreasury = {
  summary: "Read what each member owes and has paid, the lineage and the prize fund",
  tag: "Leagues",
  method: "GET",
  path: "/v1/leagues/{id}/treasury",
  lambda: "read",
  access: "league",
  effect: "reads",
  params: BY_ID,
  query: TREASURY_QUERY,
  answer: "Treasury",
} as const satisfies Route;

function weekFrom(least: number): v.GenericSchema<string, number> {
  return v.pipe(TEXT, v.transform(Number), wholeNumber(least, MAX_WEEKS));
}
