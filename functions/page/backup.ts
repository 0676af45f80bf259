// Keeps a copy of a device's account, desk and league credentials in cookies, which Safari leaves alone when it deletes
// what a site's scripts stored. The server stores nothing, and no other route reads a cookie.
//
// Each credential has two cookies. One holds it: HttpOnly, and sent to this route only. The other is a marker that
// holds nothing, and that the page can read and delete. It tells the page without a request that there is something to
// restore, and lets it sign out with no network: a credential without its marker is never given back.

import * as v from "valibot";
import { readBody } from "../http/body.ts";
import type { GatewayEvent, GatewayReply } from "../http/gateway.ts";
import { Problem } from "../problem.ts";
import { BACKUP_PATH, ORIGIN_HEADER } from "./contract.ts";

/** In payload format 2.0, each Set-Cookie header is an item of `cookies`. */
export interface CookieReply extends GatewayReply {
  readonly cookies?: readonly string[];
}

// The longest that browsers keep a cookie.
const LIFE_SECONDS = 400 * 24 * 60 * 60;
const MAX_COOKIE_BYTES = 4096;
// API Gateway refuses a request with over 10,240 bytes of headers, and common proxies one header of over 8 KB. With
// more cookies than that, the page could not even ask to clear them.
const MAX_HEADER_BYTES = 7500;
// A name may take 1,500 bytes. The page reads the whole name again when the account or league is opened.
const MAX_NAME_BYTES = 64;
export const MAX_CREDENTIALS = 500;

const KEY = v.pipe(v.string(), v.regex(/^(account|alley|[0-9a-f]{24})$/, "Not a credential's key."));
const CREDENTIAL = v.looseObject({ token: v.string(), name: v.optional(v.string()) });
const BODY = v.strictObject({ credentials: v.pipe(v.record(KEY, CREDENTIAL), v.maxEntries(MAX_CREDENTIALS)) });

type Credential = v.InferOutput<typeof CREDENTIAL>;
type Entry = readonly [key: string, credential: Credential];

/** The cookies that came with a request, and the names that this deployment gives its own. */
interface Jar {
  readonly cookies: ReadonlyMap<string, string>;
  readonly isSecure: boolean;
  readonly markerPrefix: string;
  readonly secretPrefix: string;
}

/**
 * Takes all the credentials that the page has, and sets their cookies. Answers with `restored`, those that only the
 * cookies have, and `leftOut`, the keys of any that there is no room for.
 */
export function backUp(event: GatewayEvent): CookieReply {
  const jar = jarOf(event);
  const { credentials } = readBody(event, BODY) as v.InferOutput<typeof BODY>;
  const restored = markedIn(jar).filter(([key]) => !(key in credentials));
  const sent = Object.entries(credentials).map(([key, each]): Entry => [key, withShortName(each)]);
  const kept = thoseThatFit(jar, restored, sent);
  const isDropped = (key: string): boolean => !kept.some(([keptKey]) => keptKey === key);
  const answer = {
    restored: Object.fromEntries(restored),
    leftOut: Object.keys(credentials).filter(isDropped),
  };
  const cleared = keysIn(jar).filter(isDropped);
  return {
    statusCode: 200,
    headers: { "content-type": "application/json" },
    cookies: [...kept, ...cleared.map((key) => [key] as const)].flatMap(([key, each]) =>
      setCookies(jar, key, each),
    ),
    // A body in base64 is never compressed, and compressing a reply would lose its cookies.
    body: Buffer.from(JSON.stringify(answer)).toString("base64"),
    isBase64Encoded: true,
  };
}

// SameSite is not enough, because a page on another port or subdomain counts as the same site. But a browser lets
// only Pinfall's own page send `ORIGIN_HEADER`, as the API's CORS settings do not list it.
function jarOf({ headers, cookies = [] }: GatewayEvent): Jar {
  const origin = /^(https?):\/\/[^/]+?(?::(\d{1,5}))?$/.exec(headers[ORIGIN_HEADER] ?? "");
  if (!origin || (headers["sec-fetch-site"] ?? "same-origin") !== "same-origin")
    throw new Problem("invalid-request", `Only Pinfall's own page may call ${BACKUP_PATH}.`);
  const [, scheme, port = ""] = origin;
  const isSecure = scheme === "https";
  const pairs = cookies.map((cookie) => cookie.trim().split(/=(.*)/, 2) as [string, string]);
  return {
    // Of two cookies with one name, a browser sends the one with the longer path first, which is ours.
    cookies: new Map(pairs.filter(([name], at) => pairs.findIndex(([other]) => other === name) === at)),
    isSecure,
    // A host's ports share their cookies, and each may have a Pinfall of its own.
    markerPrefix: `pinfall${port}.`,
    secretPrefix: `${isSecure ? "__Secure-" : ""}pinfall${port}-token.`,
  };
}

function keyOf({ markerPrefix, secretPrefix }: Jar, name: string): string | undefined {
  const prefix = [markerPrefix, secretPrefix].find((each) => name.startsWith(each));
  const key = prefix && name.slice(prefix.length);
  return v.is(KEY, key) ? key : undefined;
}

function keysIn(jar: Jar): string[] {
  return [...new Set([...jar.cookies.keys()].flatMap((name) => keyOf(jar, name) ?? []))];
}

function markedIn(jar: Jar): Entry[] {
  return keysIn(jar).flatMap((key) => {
    const credential = decode(jar.cookies.get(jar.secretPrefix + key));
    return credential && jar.cookies.has(jar.markerPrefix + key) ? [[key, credential] as const] : [];
  });
}

// What is being restored has no other copy, so it always stays. After it come the account and the desk, and then
// the leagues that have a cookie already, so that the one to be left out is the one that its user is adding.
function thoseThatFit(jar: Jar, restored: readonly Entry[], sent: readonly Entry[]): Entry[] {
  const rank = ([key]: Entry): number => {
    if (key === "account" || key === "alley") return 0;
    return jar.cookies.has(jar.secretPrefix + key) ? 1 : 2;
  };
  const others = [...jar.cookies].filter(([name]) => !keyOf(jar, name));
  let room = MAX_HEADER_BYTES - headerBytes([...others, ...restored.flatMap((each) => pairsFor(jar, ...each))]);
  const kept = [...restored];
  for (const entry of sent.toSorted((one, other) => rank(one) - rank(other))) {
    const bytes = headerBytes(pairsFor(jar, ...entry));
    if (bytes > Math.min(room, MAX_COOKIE_BYTES)) continue;
    room -= bytes;
    kept.push(entry);
  }
  return kept;
}

function headerBytes(pairs: readonly (readonly string[])[]): number {
  return pairs.map((pair) => `${pair.join("=")}; `).join("").length;
}

function pairsFor(jar: Jar, key: string, credential?: Credential): [secret: string[], marker: string[]] {
  return [
    [jar.secretPrefix + key, credential ? Buffer.from(JSON.stringify(credential)).toString("base64url") : ""],
    [jar.markerPrefix + key, credential ? "1" : ""],
  ];
}

/** Returns the Set-Cookie headers that save a credential or, without one, clear it. */
function setCookies(jar: Jar, key: string, credential?: Credential): string[] {
  const [secret, marker] = pairsFor(jar, key, credential);
  const shared = `Max-Age=${credential ? LIFE_SECONDS : 0}; SameSite=Strict${jar.isSecure ? "; Secure" : ""}`;
  return [
    `${secret.join("=")}; Path=${BACKUP_PATH}; HttpOnly; ${shared}`,
    `${marker.join("=")}; Path=/; ${shared}`,
  ];
}

function decode(value = ""): Credential | undefined {
  try {
    return v.parse(CREDENTIAL, JSON.parse(Buffer.from(value, "base64url").toString()));
  } catch {
    return undefined;
  }
}

function withShortName(credential: Credential): Credential {
  const { name = "" } = credential;
  if (Buffer.byteLength(name) <= MAX_NAME_BYTES) return credential;
  const { read } = new TextEncoder().encodeInto(name, new Uint8Array(MAX_NAME_BYTES - Buffer.byteLength("…")));
  return { ...credential, name: `${name.slice(0, read)}…` };
}
