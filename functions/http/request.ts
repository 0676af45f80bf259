// Turns API Gateway's event into a request whose parts fit its route's schemas, and that into the keeper's
// terms.

import { randomUUID } from "node:crypto";
import * as v from "valibot";
import { type IncomingRequest, missingToken, needsToken } from "../access/permissions.ts";
import { type Credentials, deriveCredentials } from "../access/tokens.ts";
import { type Change, stampOf } from "../keeper/changes.ts";
import { Problem } from "../problem.ts";
import { readBody } from "./body.ts";
import type { GatewayEvent } from "./gateway.ts";
import type { PartOf, Route } from "./route.ts";

// Proxies weaken a tag, and people drop its quotes.
const VERSION_TAG = /^(?:W\/)?("?)(\d{1,15})\1$/i;

const MAX_KEY_LENGTH = 255;

const MIN_SECRET_KEY_LENGTH = 20;

export type RequestHeaders = Readonly<Record<string, string | undefined>>;

export interface ApiRequest<Params = object | undefined, Query = unknown, Body = unknown>
  extends IncomingRequest {
  readonly routeKey: string;
  readonly headers: RequestHeaders;
  /** Whom the JWT names, where API Gateway checks one. */
  readonly jwtSubject?: string;
  readonly params: Params;
  readonly query: Query;
  readonly body: Body;
}

export type RequestOf<Declared> = ApiRequest<
  PartOf<Declared, "params">,
  PartOf<Declared, "query">,
  PartOf<Declared, "body">
>;

export function readRequest<Declared extends Route>(event: GatewayEvent, route: Declared): RequestOf<Declared> {
  const token = bearerToken(event.headers);
  // A caller with no token hears that first, whatever else is wrong.
  if (token === undefined && needsToken(route.access)) throw missingToken();
  return {
    routeKey: event.routeKey,
    headers: event.headers,
    token,
    jwtSubject: event.requestContext.authorizer?.jwt?.claims.sub,
    params: route.params && v.parse(route.params, event.pathParameters),
    query: route.query && readQuery(event, route.query),
    body: route.body && readBody(event, route.body),
  } as RequestOf<Declared>;
}

// An empty parameter is an absent one. Unknown ones are let be, as links pick them up on their travels.
function readQuery({ queryStringParameters = {} }: GatewayEvent, schema: v.GenericSchema): unknown {
  const given = Object.fromEntries(Object.entries(queryStringParameters).filter(([, value]) => value !== ""));
  const result = v.safeParse(schema, given, { abortEarly: true });
  if (result.success) return result.output;
  throw new Problem("invalid-request", `?${v.getDotPath(result.issues[0])}: ${result.issues[0].message}`);
}

export interface Creation extends Change {
  readonly credentials: Credentials;
}

export function changeOf(request: ApiRequest): Change {
  const sent = idempotencyKey(request.headers);
  if (sent === "" || (sent?.length ?? 0) > MAX_KEY_LENGTH)
    throw new Problem("invalid-request", `An Idempotency-Key has 1 to ${MAX_KEY_LENGTH} characters.`);
  // A request without a key gets one, because a write can succeed and look failed, and must then be found.
  const key = sent ?? randomUUID();
  // The first parameter names the item that the stamp is stored in, so the stamp has only the others.
  const within = Object.fromEntries(Object.entries(request.params ?? {}).slice(1));
  return {
    key,
    keyed: sent !== undefined,
    stamp: stampOf(key, [request.routeKey, within, request.body]),
    isMeantFor: (version) => ifMatchAllows(request.headers, version),
  };
}

/**
 * The id and the tokens derive from the key, so that a repeat finds its own work. Each alley and account has
 * its own.
 */
export function creationOf(request: ApiRequest, account?: string): Creation {
  const change = changeOf(request);
  if (change.key.length < MIN_SECRET_KEY_LENGTH) {
    const rule = `a secret of ${MIN_SECRET_KEY_LENGTH} characters or more, such as a UUID`;
    throw new Problem(
      "invalid-request",
      `The id and tokens derive from this Idempotency-Key, so it must be ${rule}.`,
    );
  }
  const [parent = account ?? ""] = Object.values(request.params ?? {});
  const scope = [request.routeKey, String(parent), request.jwtSubject ?? ""];
  return { ...change, credentials: deriveCredentials(change.key, scope) };
}

function bearerToken({ authorization = "" }: RequestHeaders): string | undefined {
  return /^Bearer\s+(\S.*)$/i.exec(authorization.trim())?.[1];
}

/** The IETF draft quotes a key and Stripe does not. Both spellings are one key. */
function idempotencyKey(headers: RequestHeaders): string | undefined {
  const key = headers["idempotency-key"]?.trim().replace(/^"(.*)"$/, "$1");
  // Some generated clients spell out a key that they were not given. As a key, it would make two balls one.
  return /^(null|undefined)$/i.test(key ?? "") ? undefined : key;
}

/** Whether the caller will have their change made on top of `version`. */
function ifMatchAllows(headers: RequestHeaders, version: number): boolean {
  const sent = headers["if-match"];
  // A generated client sends null for none. Any other word may be a version that went missing, and is refused.
  if (sent === undefined || sent === "null" || namesVersion(sent, version)) return true;
  if (tagsIn(sent).every((tag) => VERSION_TAG.test(tag))) return false;
  throw new Problem("invalid-request", 'If-Match takes a version, such as "3".');
}

export function alreadyHas(headers: RequestHeaders, version: number): boolean {
  return namesVersion(headers["if-none-match"] ?? "", version);
}

/** For a tag that is no version. Whether either side calls it weak makes no difference. */
export function alreadyHasTag(headers: RequestHeaders, etag: string): boolean {
  return tagsIn(headers["if-none-match"] ?? "").some((tag) => ["*", etag].includes(tag) || `W/${tag}` === etag);
}

function namesVersion(header: string, version: number): boolean {
  return tagsIn(header).some((tag) => tag === "*" || Number(VERSION_TAG.exec(tag)?.[2]) === version);
}

function tagsIn(header: string): string[] {
  return header.split(",").map((tag) => tag.trim());
}
