// Puts a request that changes or creates something into the keeper's terms.

import { randomUUID } from "node:crypto";
import { type Credentials, deriveCredentials } from "../access/credentials.ts";
import { type Change, stampOf } from "../keeper/stamp.ts";
import { Problem } from "../problem.ts";
import { idempotencyKey, ifMatchAllows } from "./headers.ts";
import type { ApiRequest } from "./request.ts";

const MAX_KEY_LENGTH = 255;
const MIN_SECRET_KEY_LENGTH = 20;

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

/** The id and the tokens derive from the key, so that a repeat finds its own work. Each alley and account has its own. */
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
