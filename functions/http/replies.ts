// The replies that endpoints return, each with the headers that the OpenAPI document promises for it.

import type { ChangeResult } from "../keeper/changes.ts";
import { PROBLEMS, type Problem, type ProblemBody } from "../problem.ts";
import type { GatewayReply } from "./gateway.ts";
import { type ApiRequest, hasCachedVersion } from "./request.ts";

type ReplyHeaders = GatewayReply["headers"];

/**
 * A response whose body is not yet serialised, so that the compiler can check `answer` against the route's
 * schema.
 */
export interface Reply<Answer> extends Omit<GatewayReply, "body"> {
  /** The body. A string is sent as it is, and anything else as JSON. */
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
  { value, replayed }: ChangeResult<Answer>,
  collection: string,
): Reply<Answer> {
  return json(value, { location: `${collection}/${value.id}`, ...etag(value), ...replay(replayed) }, 201);
}

export function changed<Answer extends Versioned>({ value, replayed }: ChangeResult<Answer>): Reply<Answer> {
  return json(value, { ...etag(value), ...replay(replayed) });
}

/** The reply to a request that has no idempotency key, with its body's version as the ETag. */
export function versioned<Answer extends Versioned>(value: Answer): Reply<Answer> {
  return json(value, etag(value));
}

/** Like `changed`, but without an ETag, for a body that has no version. */
export function done<Answer>({ value, replayed }: ChangeResult<Answer>, statusCode = 200): Reply<Answer> {
  return json(value, replay(replayed), statusCode);
}

/**
 * Adds an ETag to a reply in which only a part of the body has a version, such as one team's scores in a week.
 */
export function withEtag<Answer>(reply: Reply<Answer>, version?: number): Reply<Answer> {
  return { ...reply, headers: { ...reply.headers, ...etag({ version }) } };
}

export function deleted({ replayed }: Pick<ChangeResult<unknown>, "replayed">): Reply<undefined> {
  return { statusCode: 204, headers: replay(replayed) };
}

/** Returns 304 if the request's If-None-Match names `version`, and otherwise calls `show` for the reply. */
export function unlessCached<Answer>(
  request: ApiRequest,
  version: number,
  show: () => Reply<Answer>,
): Reply<Answer> {
  const reply = hasCachedVersion(request.headers, version) ? { statusCode: 304, headers: {} } : show();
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
