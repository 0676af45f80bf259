// Calls a route by its key. The key, what is sent and what is answered are all checked against the contracts.

import type { ROUTES } from "../../functions/entry/api/routes.ts";
import type { AnswerOf, PartOf } from "../../functions/http/route.ts";
import { secretKey, uniqueKey } from "./keys.ts";
import { type ClientOptions, type HttpRequest, send } from "./transport.ts";

type Declared = (typeof ROUTES)[keyof typeof ROUTES];
type Routes = { [Route in Declared as `${Route["method"]} ${Route["path"]}`]: Route };

/** Such as `POST /v1/games/{id}/bowls`. */
export type RouteKey = keyof Routes;

/** The `params`, `query` and `body` that a route declares. */
export type Parts<Key extends RouteKey> = {
  readonly [Part in keyof Routes[Key] & ("params" | "query" | "body")]: PartOf<Routes[Key], Part>;
};

export type Answer<Key extends RouteKey> = AnswerOf<Routes[Key]>;

/** What it takes to change a game. With a `version`, the change is refused if the game has moved on. */
export interface Ticket {
  readonly id: string;
  readonly token: string;
  readonly scorerToken?: string;
  readonly version?: number;
}

/** A game together with its tokens, ready for the next change. */
export type Held<State> = State & Pick<Ticket, "token" | "scorerToken">;

export interface ChangeOptions {
  /** The key to send, such as that of an error to retry. @default a new one */
  readonly key?: string;
  /** How often to try this call. @default as the client says */
  readonly attempts?: number;
  /** Called if an earlier request with this key had already made the change. */
  readonly onReplay?: () => void;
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

/** Without secure randomness it sends no key, as the tokens would derive from a guessable one. */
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

/** Sends a ticket's token and version, and a key. */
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

// React Native's URLSearchParams is incomplete.
function queryOf(parameters: object): string {
  const given = Object.entries(parameters).filter(([, value]) => value !== undefined);
  return given
    .map(([name, value], index) => `${index ? "&" : "?"}${name}=${encodeURIComponent(value)}`)
    .join("");
}
