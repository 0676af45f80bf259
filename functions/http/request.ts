// Validates API Gateway's event against a route's schemas, and reads the request's token, idempotency key and
// conditional headers.

import { randomUUID } from "node:crypto";
import * as v from "valibot";
import type { IncomingRequest } from "../access/gate.ts";
import { missingToken, needsToken } from "../access/permissions.ts";
import { type Credentials, deriveCredentials } from "../access/tokens.ts";
import { type Change, stampOf } from "../keeper/changes.ts";
import { Problem } from "../problem.ts";
import { MAX_QUOTED_LENGTH, readBody } from "./body.ts";
import type { GatewayEvent } from "./gateway.ts";
import type { PartOf, Route } from "./route.ts";

// Matches "3", and also W/"3" and 3, because proxies make an ETag weak and people leave out its quotes.
const VERSION_TAG = /^(?:W\/)?("?)(\d{1,15})\1$/i;

const MAX_KEY_LENGTH = 255;

const MIN_SECRET_KEY_LENGTH = 20;

export type RequestHeaders = Readonly<Record<string, string | undefined>>;

export interface ApiRequest<Params = object | undefined, Query = unknown, Body = unknown>
  extends IncomingRequest {
  readonly routeKey: string;
  readonly headers: RequestHeaders;
  /** The JWT's `sub` claim, on a route where API Gateway checks a JWT. */
  readonly jwtSubject?: string;
  /** Stands in for the idempotency key if the caller sent none. */
  readonly spareKey: string;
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
  // A missing token is reported before any other mistake in the request.
  if (token === undefined && needsToken(route.access)) throw missingToken();
  return {
    routeKey: event.routeKey,
    headers: event.headers,
    token,
    jwtSubject: event.requestContext.authorizer?.jwt?.claims.sub,
    spareKey: randomUUID(),
    params: route.params && v.parse(route.params, event.pathParameters),
    query: readQuery(event, route),
    body: route.body && readBody(event, route.body),
  } as RequestOf<Declared>;
}

// An empty parameter counts as absent.
function readQuery(
  { queryStringParameters = {}, rawQueryString }: GatewayEvent,
  { query: schema, lists = [] }: Route,
): unknown {
  requireKnown(Object.keys(queryStringParameters), Object.keys(schema?.entries ?? {}));
  if (!schema) return undefined;
  requireEachOnce([...new URLSearchParams(rawQueryString).keys()].filter((name) => !lists.includes(name)));
  const given = Object.fromEntries(Object.entries(queryStringParameters).filter(([, value]) => value !== ""));
  const result = v.safeParse(schema, given, { abortEarly: true });
  if (result.success) return result.output;
  throw new Problem("invalid-request", `?${v.getDotPath(result.issues[0])}: ${result.issues[0].message}`);
}

// Suppose that `?from=` is mistyped as `?form=`. Ignoring it would answer with the figures of all time.
function requireKnown(sent: readonly string[], known: readonly string[]): void {
  const unknown = sent.find((name) => !known.includes(name));
  if (unknown === undefined) return;
  const detail = `Unknown parameter. The parameters here are: ${known.join(", ") || "none"}.`;
  throw new Problem("invalid-request", `?${unknown.slice(0, MAX_QUOTED_LENGTH)}: ${detail}`);
}

// API Gateway joins repeated values with commas, so two tags would be taken for one that no game has.
function requireEachOnce(sent: readonly string[]): void {
  const twice = sent.find((name, index) => sent.indexOf(name) < index);
  if (twice !== undefined) throw new Problem("invalid-request", `?${twice}: Give this parameter only once.`);
}

export interface Creation extends Change {
  readonly credentials: Credentials;
}

export function changeOf(request: ApiRequest): Change {
  const sent = idempotencyKey(request.headers);
  if (sent === "" || (sent?.length ?? 0) > MAX_KEY_LENGTH)
    throw new Problem("invalid-request", `An Idempotency-Key has 1 to ${MAX_KEY_LENGTH} characters.`);
  // A request without an idempotency key is given a random one. Suppose that a write succeeds but DynamoDB's
  // reply is lost: the next attempt must be able to recognise that write as its own, and not apply the change
  // again.
  const key = sent ?? request.spareKey;
  // The first path parameter identifies the item that the stamp is stored in, so only the others need to be in
  // the stamp.
  const within = Object.fromEntries(Object.entries(request.params ?? {}).slice(1));
  return {
    key,
    keyed: sent !== undefined,
    stamp: stampOf(key, [request.routeKey, within, request.body]),
    isMeantFor: (version) => ifMatchAllows(request.headers, version),
  };
}

/**
 * Like `changeOf`, for a request that creates something. The id and tokens are derived from the idempotency
 * key, so a retry finds what its first attempt stored. They also depend on the parent, such as the alley or
 * `account`, so the same key under two parents creates two things.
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

/** The IETF draft puts a key in quotes and Stripe does not, so a key is the same with or without them. */
function idempotencyKey(headers: RequestHeaders): string | undefined {
  const key = headers["idempotency-key"]?.trim().replace(/^"(.*)"$/, "$1");
  // Some generated clients send the text "null" or "undefined" when they were given no key. If that counted as
  // a key, a second ball would be taken for a retry of the first.
  return /^(null|undefined)$/i.test(key ?? "") ? undefined : key;
}

/**
 * Throws `stale-version` unless the request's If-Match allows a change to `current`. The problem shows `current` in
 * the field that `name` gives.
 */
export function requireVersionOf(
  name: "account" | "alley" | "booking" | "bowler",
  current: { readonly version: number },
  { headers }: ApiRequest,
): void {
  const { version } = current;
  if (ifMatchAllows(headers, version)) return;
  const detail = `The ${name} is at version ${version}. Look at it, in "${name}", and send again if you still mean to.`;
  throw new Problem("stale-version", detail, { [name]: current, version });
}

/** Whether the request's If-Match allows a change to `version`. Throws if the header is malformed. */
export function ifMatchAllows(headers: RequestHeaders, version: number): boolean {
  const sent = headers["if-match"];
  // A generated client sends "null" when it was given no version. Any other word, such as "undefined", may mean
  // that the caller meant to send a version and lost it, so it is refused.
  if (sent === undefined || sent === "null" || namesVersion(sent, version)) return true;
  if (tagsIn(sent).every((tag) => VERSION_TAG.test(tag))) return false;
  throw new Problem("invalid-request", 'If-Match takes a version, such as "3".');
}

/** Whether the request's If-Match has this very version. Leaving the header out, or sending `*`, names none. */
export function ifMatchNames(headers: RequestHeaders, version: number): boolean {
  return tagsIn(headers["if-match"] ?? "").some((tag) => versionIn(tag) === version);
}

export function hasCachedVersion(headers: RequestHeaders, version: number): boolean {
  return namesVersion(headers["if-none-match"] ?? "", version);
}

/** Whether If-None-Match names a weak ETag that is not a version. It matches with or without the `W/`. */
export function hasCachedTag(headers: RequestHeaders, etag: string): boolean {
  return tagsIn(headers["if-none-match"] ?? "").some((tag) => ["*", etag].includes(tag) || `W/${tag}` === etag);
}

function namesVersion(header: string, version: number): boolean {
  return tagsIn(header).some((tag) => tag === "*" || versionIn(tag) === version);
}

function versionIn(tag: string): number {
  return Number(VERSION_TAG.exec(tag)?.[2]);
}

function tagsIn(header: string): string[] {
  return header.split(",").map((tag) => tag.trim());
}
