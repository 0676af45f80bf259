// The routes by which an account becomes a league's member, and stops being one.

import { Join } from "../accounts/contract.ts";
import { BY_ID, BY_ID_AND_NUMBER, fields, PAGE_QUERY } from "../http/fields.ts";
import type { Route, SchemasIn } from "../http/route.ts";
import type * as answers from "./member-answers.ts";

declare module "../http/route.ts" {
  interface AnswerSchemas extends SchemasIn<typeof answers> {}
}

export const MemberCode = fields({ code: Join.entries.code });

export const inviteMember = {
  summary: "Make a code with which an account claims a member",
  tag: "Leagues",
  method: "POST",
  path: "/v1/leagues/{id}/members/{number}/invites",
  lambda: "desk",
  access: "league",
  effect: "issues",
  params: BY_ID_AND_NUMBER,
  answer: "Invitation",
} as const satisfies Route;

export const getLeagueClaims = {
  summary: "Read which members an account has claimed",
  tag: "Leagues",
  method: "GET",
  path: "/v1/leagues/{id}/claims",
  lambda: "read",
  access: "runLeagueNight",
  effect: "reads",
  params: BY_ID,
  answer: "LeagueClaims",
} as const satisfies Route;

export const freeMember = {
  summary: "Free a member whom the wrong account claimed",
  tag: "Leagues",
  method: "DELETE",
  path: "/v1/leagues/{id}/members/{number}/claim",
  lambda: "desk",
  access: "league",
  effect: "sets-once",
  params: BY_ID_AND_NUMBER,
} as const satisfies Route;

export const joinLeague = {
  summary: "Claim a league's member with a code",
  tag: "Accounts",
  method: "POST",
  path: "/v1/me/leagues",
  lambda: "create",
  access: "me",
  effect: "sets-once",
  body: MemberCode,
  answer: "MyLeague",
  refusals: ["not-found", "already-claimed"],
} as const satisfies Route;

export const listMyLeagues = {
  summary: "List the leagues in which an account is a member",
  tag: "Accounts",
  method: "GET",
  path: "/v1/me/leagues",
  lambda: "read",
  access: "me",
  effect: "reads",
  query: PAGE_QUERY,
  answer: "MyLeaguePage",
  refusals: ["not-found"],
} as const satisfies Route;

export const leaveLeague = {
  summary: "Give up an account's member, and the results from their league",
  tag: "Accounts",
  method: "DELETE",
  path: "/v1/me/leagues/{id}",
  lambda: "desk",
  access: "me",
  effect: "sets-once",
  params: BY_ID,
} as const satisfies Route;
