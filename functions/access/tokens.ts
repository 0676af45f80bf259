// Tokens: how they are made, and how one is checked against its stored hash.

import { hash, timingSafeEqual } from "node:crypto";
import { derive, deriveId } from "../ids.ts";
import type { Services } from "../services.ts";
import type { Gate, IncomingRequest } from "./gate.ts";
import { type Caller, missingToken, STRANGER } from "./permissions.ts";

const TOKEN_BYTES = 20;
const TOKEN_HASH_BYTES = 16;

export interface Credentials {
  readonly id: string;
  readonly token: string;
  readonly scorerToken: string;
}

/**
 * Derives an id and tokens from an idempotency key. The same key in the same scope always derives the same
 * ones, so a retried creation finds what its first attempt stored.
 */
export function deriveCredentials(key: string, scope: readonly string[]): Credentials {
  return {
    id: deriveId(key, scope),
    token: deriveToken(key, ["owner", ...scope]),
    scorerToken: deriveToken(key, ["scorer", ...scope]),
  };
}

export function deriveToken(secret: string, purpose: readonly string[]): string {
  return derive(secret, purpose, TOKEN_BYTES).toString("hex");
}

export function hashToken(token: string): Buffer {
  return hash("sha256", token, "buffer").subarray(0, TOKEN_HASH_BYTES);
}

/** Returns a token's hash as text, for storing in JSON. */
export function fingerprintOf(token: string): string {
  return hashToken(token).toString("base64url");
}

export function sameHash(one: Buffer, other: Buffer): boolean {
  return one.length === other.length && timingSafeEqual(one, other);
}

/** Identifies a caller by a game's own two tokens. A deleted game has no scorer's token. */
export function callerByGameToken(
  { ownerHash, scorerHash }: { readonly ownerHash: Buffer; readonly scorerHash?: Buffer },
  token = "",
): Caller {
  const sent = hashToken(token);
  if (sameHash(sent, ownerHash)) return { role: "owner" };
  return scorerHash && sameHash(sent, scorerHash) ? { role: "scorer" } : STRANGER;
}

/**
 * The gate of the routes that create something with no parent, such as a game or an alley. If the deployment
 * asks for a JWT, API Gateway has checked it before the function runs.
 */
export const DEPLOYMENT_GATE: Gate<undefined, IncomingRequest> = {
  find: () => undefined,
  identify: (services, _, request) => callerAtDeployment(services, request),
};

function callerAtDeployment({ operatorSecretHash }: Services, { token }: IncomingRequest): Caller {
  if (!operatorSecretHash) return { role: "creator" };
  if (token === undefined) throw missingToken();
  const knowsSecret = sameHash(hash("sha256", token, "buffer"), Buffer.from(operatorSecretHash, "hex"));
  return knowsSecret ? { role: "creator" } : STRANGER;
}
