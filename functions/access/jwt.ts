// Checks a JWT against its issuer's published keys. This file is bundled separately, and loaded only when the
// first JWT arrives, so it must import nothing from the project.

import { createRemoteJWKSet, errors, type JWTPayload, type JWTVerifyGetKey, jwtVerify } from "jose";

// Only public-key algorithms. With HS256 on the list, anybody could sign a JWT by using the issuer's public key
// as the shared secret.
const ALGORITHMS = ["RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA"];
const TIMEOUT_MS = 3000;
const CLOCK_TOLERANCE_SECONDS = 5;

export interface Issuer {
  readonly url: string;
  /** A JWT's audience must be one of these. */
  readonly audience: readonly string[];
}

export type JwtCheck =
  | { readonly subject: string }
  | { readonly fault: "expired" | "wrong" | "unanswered"; readonly reason: string };

class IssuerUnreachable extends Error {}

export function jwtVerifier({ url, audience }: Issuer): (jwt: string, now: number) => Promise<JwtCheck> {
  const keyFor = keysOfIssuer(url);
  const requirements = {
    issuer: url,
    algorithms: ALGORITHMS,
    requiredClaims: ["exp", "sub"],
    clockTolerance: CLOCK_TOLERANCE_SECONDS,
  };
  return async (jwt, now) => {
    try {
      const { payload } = await jwtVerify(jwt, keyFor, { ...requirements, currentDate: new Date(now) });
      if (!hasAudience(payload, audience)) return { fault: "wrong", reason: "it is for another audience" };
      return payload.sub ? { subject: String(payload.sub) } : { fault: "wrong", reason: "it names nobody" };
    } catch (error) {
      if (error instanceof IssuerUnreachable) return { fault: "unanswered", reason: String(error.cause) };
      if (error instanceof errors.JWTExpired) return { fault: "expired", reason: "it has expired" };
      return { fault: "wrong", reason: error instanceof errors.JOSEError ? error.message : "it is malformed" };
    }
  };
}

// There is no cooldown: a JWT with an unknown key id refetches the keys at once, as the issuer may just have
// rotated them.
function keysOfIssuer(issuer: string): JWTVerifyGetKey {
  let keys: JWTVerifyGetKey | undefined;
  return async (header, token) => {
    try {
      keys ??= createRemoteJWKSet(await keysUrlOf(issuer), {
        timeoutDuration: TIMEOUT_MS,
        cooldownDuration: 0,
      });
      return await keys(header, token);
    } catch (error) {
      const isFaultOfJwt =
        error instanceof errors.JWKSNoMatchingKey || error instanceof errors.JWKSMultipleMatchingKeys;
      throw isFaultOfJwt
        ? error
        : new IssuerUnreachable("The issuer's keys could not be had.", { cause: error });
    }
  };
}

async function keysUrlOf(issuer: string): Promise<URL> {
  const url = `${issuer.replace(/\/$/, "")}/.well-known/openid-configuration`;
  const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
  return new URL(((await response.json()) as { jwks_uri: string }).jwks_uri);
}

// Cognito's access tokens have `client_id` in place of `aud`.
function hasAudience({ aud, client_id }: JWTPayload, audience: readonly string[]): boolean {
  return [aud ?? client_id].flat().some((each) => audience.some((ours) => ours === each));
}
