// The replies that endpoints give, with the headers that the contract promises for each.

import type { Done } from "../keeper/changes.ts";
import { PROBLEMS, type Problem, type ProblemBody } from "../problem.ts";
import type { GatewayReply } from "./gateway.ts";
import { type ApiRequest, alreadyHas } from "./request.ts";

type ReplyHeaders = GatewayReply["headers"];

/** Its `answer` is checked against the route's at compile time. */
export interface Reply<Answer> extends Omit<GatewayReply, "body"> {
  /** Text goes as it is, and anything else as JSON. */
  readonly answer?: Answer;
}

interface Versioned {
  readonly version: number;
}

export function forGateway({ statusCode, headers, answer }: Reply<unknown>): GatewayReply {
  return { statusCode, headers, body: typeof answer === "string" ? answer : JSON.stringify(answer) };
}

export function json<const Answer>(
  answer: Answer,
  headers: ReplyHeaders = {},
  statusCode = 200,
): Reply<Answer> {
  return { statusCode, headers: { "content-type": "application/json", ...headers }, answer };
}

export function text(answer: string, type: string, headers: ReplyHeaders = {}): Reply<string> {
  return { statusCode: 200, headers: { "content-type": `${type}; charset=utf-8`, ...headers }, answer };
}

export function created<Answer extends Partial<Versioned> & { readonly id: string }>(
  { value, replayed }: Done<Answer>,
  collection: string,
): Reply<Answer> {
  return json(value, { location: `${collection}/${value.id}`, ...etag(value), ...replay(replayed) }, 201);
}

export function changed<Answer extends Versioned>({ value, replayed }: Done<Answer>): Reply<Answer> {
  return json(value, { ...etag(value), ...replay(replayed) });
}

/** For an answer that has no version of its own. */
export function done<Answer>({ value, replayed }: Done<Answer>, statusCode = 200): Reply<Answer> {
  return json(value, replay(replayed), statusCode);
}

/** For an answer of which only a part has a version. */
export function tagged<Answer>(reply: Reply<Answer>, version?: number): Reply<Answer> {
  return { ...reply, headers: { ...reply.headers, ...etag({ version }) } };
}

export function deleted({ replayed }: Pick<Done<unknown>, "replayed">): Reply<undefined> {
  return { statusCode: 204, headers: replay(replayed) };
}

/** What `show` gives, or 304 if the caller has `version`. */
export function unlessCached<Answer>(
  request: ApiRequest,
  version: number,
  show: () => Reply<Answer>,
): Reply<Answer> {
  const reply = alreadyHas(request.headers, version) ? { statusCode: 304, headers: {} } : show();
  return {
    ...reply,
    headers: { ...reply.headers, ...etag({ version }), "cache-control": "private, no-cache" },
  };
}

export function problemReply({ code, message, fields: { version, ...fields } }: Problem): Reply<ProblemBody> {
  const headers = {
    "content-type": "application/problem+json",
    ...etag(fields.game ?? { version }),
    ...(code === "busy" && { "retry-after": "1" }),
    ...(PROBLEMS[code].status === 401 && { "www-authenticate": "Bearer" }),
  };
  return json({ ...PROBLEMS[code], code, detail: message, ...fields }, headers, PROBLEMS[code].status);
}

function etag({ version }: Partial<Versioned>): ReplyHeaders {
  return version === undefined ? {} : { etag: `"${version}"` };
}

function replay(replayed: boolean): ReplyHeaders {
  return replayed ? { "idempotent-replayed": "true" } : {};
}
