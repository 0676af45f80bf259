// Sends one event to the operator's webhook, as the Standard Webhooks specification says, and says when to try again.

import { createHmac } from "node:crypto";
import type { Delivery } from "../events/raising.ts";
import type { Runtime } from "../services.ts";
import { nowInSeconds } from "../time.ts";

const SECRET_PREFIX = "whsec_";

export const ANSWER_WITHIN_MS = 15_000;

const FIRST_RETRY_SECONDS = 3;
const LONGEST_RETRY_SECONDS = 60 * 60;

export interface Webhook {
  readonly url: string;
  /** The bytes that sign each request. */
  readonly key: Buffer;
}

/** An attempt that failed. Its message is logged, so it never has the webhook's URL, which may hold a secret. */
export class NotDelivered extends Error {
  /** How long the receiver asked us to wait. */
  readonly retryAfterSeconds: number;

  constructor(message: string, retryAfterSeconds = 0) {
    super(message);
    this.retryAfterSeconds = retryAfterSeconds;
  }
}

/** Returns the key in a secret, or throws. `name` is the setting that the secret came from. */
export function keyIn(secret: string, name: string): Buffer {
  const base64 = new RegExp(`^${SECRET_PREFIX}([A-Za-z0-9+/]{2,}={0,2})$`).exec(secret.trim())?.[1];
  if (base64) return Buffer.from(base64, "base64");
  throw new Error(
    `${name} must be ${SECRET_PREFIX} and then base64. Make one with: echo "${SECRET_PREFIX}$(openssl rand -base64 32)"`,
  );
}

/** Throws `NotDelivered` unless the receiver answers 2xx. A redirect is not followed. */
export async function sendWebhook(
  runtime: Runtime,
  { url, key }: Webhook,
  { id, event }: Delivery,
  signal = AbortSignal.timeout(ANSWER_WITHIN_MS),
): Promise<void> {
  const body = JSON.stringify(event);
  const timestamp = String(nowInSeconds(runtime));
  const signature = createHmac("sha256", key).update(`${id}.${timestamp}.${body}`).digest("base64");
  const headers = {
    "content-type": "application/json",
    "user-agent": "Pinfall",
    "webhook-id": id,
    "webhook-timestamp": timestamp,
    "webhook-signature": `v1,${signature}`,
  };
  const response = await fetch(url, { method: "POST", headers, body, redirect: "manual", signal }).catch(
    unanswered,
  );
  // The body is never read, so a receiver that sends one without end holds nothing up.
  await response.body?.cancel().catch(() => {});
  if (response.ok) return;
  const hint = response.status < 400 ? " Redirects are not followed, so set the webhook to the final URL." : "";
  throw new NotDelivered(`The receiver answered ${response.status}.${hint}`, retryAfterIn(runtime, response));
}

/**
 * Returns the seconds to wait after failed attempt number `attempt`, counted from 1. The wait doubles from 3 seconds to an hour. It
 * has a random part, so that events which failed together do not all come back together.
 */
export function secondsUntilRetry({ random }: Runtime, attempt: number, error: unknown): number {
  const usual = Math.min(FIRST_RETRY_SECONDS * 2 ** (attempt - 1), LONGEST_RETRY_SECONDS);
  const asked = error instanceof NotDelivered ? Math.min(error.retryAfterSeconds, LONGEST_RETRY_SECONDS) : 0;
  return Math.max(usual + random(Math.ceil(usual / 4) + 1), asked);
}

/** Returns the log's line for a failed attempt. */
export function failureEntry(
  { id, event }: Delivery,
  attempt: number,
  retryIn: number,
  error: unknown,
): Record<string, unknown> {
  const reason = error instanceof Error ? error.message : String(error);
  return { level: "WARN", id, type: event.type, attempt, retryInSeconds: retryIn, error: reason };
}

function unanswered({ name, cause }: Error): never {
  if (name === "TimeoutError") throw new NotDelivered("The receiver did not answer in time.");
  const { code = name } = (cause ?? {}) as NodeJS.ErrnoException;
  throw new NotDelivered(`The receiver could not be reached (${code}).`);
}

// Retry-After is either a number of seconds or a date.
function retryAfterIn({ now }: Runtime, { headers }: Response): number {
  const value = headers.get("retry-after") ?? "";
  return Math.ceil(/^\d+$/.test(value) ? Number(value) : (Date.parse(value) - now()) / 1000) || 0;
}
