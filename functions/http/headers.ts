// Reads the request headers that have a meaning here: the token, the key and the versions.

import { Problem } from "../problem.ts";

export type RequestHeaders = Readonly<Record<string, string | undefined>>;

// Proxies weaken a tag, and people drop its quotes.
const VERSION_TAG = /^(?:W\/)?("?)(\d{1,15})\1$/i;

export function bearerToken({ authorization = "" }: RequestHeaders): string | undefined {
  return /^Bearer\s+(\S.*)$/i.exec(authorization.trim())?.[1];
}

/** The IETF draft quotes a key and Stripe does not. Both spellings are one key. */
export function idempotencyKey(headers: RequestHeaders): string | undefined {
  const key = headers["idempotency-key"]?.trim().replace(/^"(.*)"$/, "$1");
  // Some generated clients spell out a key that they were not given. As a key, it would make two balls one.
  return /^(null|undefined)$/i.test(key ?? "") ? undefined : key;
}

/** Whether the caller will have their change made on top of `version`. */
export function ifMatchAllows(headers: RequestHeaders, version: number): boolean {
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
