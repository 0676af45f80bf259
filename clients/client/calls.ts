// Calls a route of the API by its method and path. TypeScript checks the route, the request and the response
// against the routes that the service declares.

import type { ROUTES } from "../../functions/entry/api/routes.ts";
import type { AnswerOf, PartOf } from "../../functions/http/route.ts";
import { secretKey, uniqueKey } from "./keys.ts";
import { type ClientOptions, type HttpRequest, send } from "./transport.ts";

type Declared = (typeof ROUTES)[keyof typeof ROUTES];
type Routes = { [Route in Declared as `${Route["method"]} ${Route["path"]}`]: Route };

/** A route's method and path, such as `POST /v1/games/{id}/bowls`. */
export type RouteKey = keyof Routes;

/** The `params`, `query` and `body` that a route declares. */
export type Parts<Key extends RouteKey> = {
  readonly [Part in keyof Routes[Key] & ("params" | "query" | "body")]: PartOf<Routes[Key], Part>;
};

export type Answer<Key extends RouteKey> = AnswerOf<Routes[Key]>;

/**
 * A game's id, with a token that allows changing it. With a `version`, a change is refused if the game is no
 * longer at that version.
 */
export interface Ticket {
  readonly id: string;
  readonly token: string;
  readonly scorerToken?: string;
  readonly version?: number;
}

/** A game together with its tokens, ready for the next change. */
export type Held<State> = State & Pick<Ticket, "token" | "scorerToken">;

export interface ChangeOptions {
  /** The idempotency key to send. To retry a failed call, pass the error's `key`. @default a new key */
  readonly key?: string;
  /** How many attempts to make in all. @default the client's `attempts` */
  readonly attempts?: number;
  /** Called if an earlier request with this key had already made the change. */
  readonly onReplay?: () => void;
}

export interface VersionOptions extends ChangeOptions {
  /**
   * The version that you last saw. If it has changed since, the call fails with `stale-version`, and the error has the
   * present state.
   */
  readonly version?: number;
}

export function call<Key extends RouteKey>(
  client: ClientOptions,
  route: Key,
  parts: Parts<Key>,
  manner: Omit<HttpRequest, "method" | "path" | "body"> = {},
): Promise<Answer<Key>> {
  const method = route.split(" ")[0] as HttpRequest["method"];
  return send(client, { ...manner, method, path: pathOf(route, parts), body: Reflect.get(parts, "body") });
}

export function pathOf<Key extends RouteKey>(route: Key, parts: Parts<Key>): string {
  const { params = {}, query = {} }: { params?: object; query?: object } = parts;
  const [, template = ""] = route.split(" ");
  const path = template.replace(/\{(\w+)\}/g, (_, name: string) =>
    encodeURIComponent(Reflect.get(params, name)),
  );
  return path + queryOf(query);
}

/**
 * Sends a request that creates something, with the client's `creatorToken` and a secret idempotency key. If the
 * platform cannot make a secret key, none is sent: the server derives the new tokens from the key, so a
 * guessable key would give them away.
 */
export async function create<Key extends RouteKey>(
  client: ClientOptions,
  route: Key,
  parts: Parts<Key>,
  options: ChangeOptions = {},
): Promise<Answer<Key>> {
  const { creatorToken } = client;
  const token = typeof creatorToken === "function" ? await creatorToken() : creatorToken;
  return call(client, route, parts, { ...options, token, key: options.key ?? secretKeyFor(client) });
}

/**
 * Sends a request that changes something, with the token, an idempotency key, and any `version` as `If-Match`.
 */
export function change<Key extends RouteKey>(
  client: ClientOptions,
  { token, version }: Pick<Ticket, "token" | "version">,
  route: Key,
  parts: Parts<Key>,
  options: ChangeOptions = {},
): Promise<Answer<Key>> {
  return call(client, route, parts, {
    ...options,
    token,
    key: options.key ?? uniqueKeyFor(client),
    ifMatch: version,
  });
}

export async function held<State>(
  { token, scorerToken }: Ticket,
  answer: Promise<State>,
): Promise<Held<State>> {
  return { ...(await answer), token, scorerToken };
}

export function uniqueKeyFor({ makeKey = uniqueKey }: ClientOptions): string {
  return makeKey();
}

export function secretKeyFor({ makeKey }: ClientOptions): string | undefined {
  return (makeKey ?? secretKey)();
}

// Builds the query string by hand, because React Native's URLSearchParams is incomplete.
function queryOf(parameters: object): string {
  const given = Object.entries(parameters).filter(([, value]) => value !== undefined);
  return given
    .map(([name, value], index) => `${index ? "&" : "?"}${name}=${encodeURIComponent(value)}`)
    .join("");
}
