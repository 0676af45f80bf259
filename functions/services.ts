// What a handler is given from outside: the clock, randomness, the log, the table and the deployment's
// settings.

import { randomInt } from "node:crypto";
import type { DynamoDBClient } from "@aws-sdk/client-dynamodb";
import type { Context } from "aws-lambda";
import type { Random } from "../domain/chance.ts";

export interface Runtime {
  readonly now: () => number;
  readonly random: Random;
  readonly log: (entry: Readonly<Record<string, unknown>>) => void;
}

export interface Settings {
  readonly retentionDays?: number;
  /** The SHA-256, in hex, of the secret that a caller must send to create anything. */
  readonly operatorSecretHash?: string;
  /** Set if the deployment names an OpenID Connect issuer. */
  readonly signIn?: SignIn;
}

/** Checks a JWT and returns a permanent id for its person. Throws a problem if the JWT is not accepted. */
export type SignIn = (jwt: string, now: number) => Promise<string>;

/** The URLs at which callers reach this deployment. */
export interface Addresses {
  readonly publicUrl: string;
  readonly liveUrl: string;
  /** Set if `publicUrl` is CloudFront's. A request without this secret has gone around it. */
  readonly cdnSecret?: string;
}

export interface Store extends Runtime {
  readonly dynamo: DynamoDBClient;
  readonly tableName: string;
  /** The deadline of the current Lambda invocation. */
  readonly deadline?: Deadline;
  /** Aborts when a local service is asked to stop. A local service has no deadline. */
  readonly stopping?: AbortSignal;
  /** Set if the operator has named a webhook or an event bus. Without it, nothing is written for events. */
  readonly raisesEvents?: boolean;
}

export interface Services extends Store, Settings, Addresses {}

export type LambdaClock = Pick<Context, "getRemainingTimeInMillis">;

export interface Deadline {
  /** Aborts when the time is up. */
  readonly signal: AbortSignal;
  /** The time that is left. With it, a call that is sure to end in time can skip listening for the signal. */
  readonly msLeft?: () => number;
}

export const RUNTIME: Runtime = {
  now: () => Date.now(),
  random: (outcomes) => randomInt(outcomes),
  // Not console.log, whose output Lambda wraps in a second layer of JSON.
  log: (entry) => process.stdout.write(`${JSON.stringify(entry)}\n`),
};

export function addressesIn(env: NodeJS.ProcessEnv): Addresses {
  return {
    publicUrl: required(env, "PUBLIC_URL"),
    liveUrl: required(env, "LIVE_URL"),
    cdnSecret: env.CDN_SECRET,
  };
}

export function required(env: NodeJS.ProcessEnv, name: string): string {
  const value = env[name];
  if (!value) throw new Error(`${name} is not set.`);
  return value;
}

/**
 * Returns a deadline `reserveMs` before Lambda's own timeout. Outside Lambda there is no clock and no deadline.
 */
export function deadlineOf(clock: LambdaClock | undefined, reserveMs: number): Deadline | undefined {
  return clock && { signal: AbortSignal.timeout(Math.max(0, clock.getRemainingTimeInMillis() - reserveMs)) };
}
