// The one error that the client throws, whoever answered and even if nobody did.

import type { Ruling } from "../../domain/ruling.ts";
import type { CslamGame, FieldError, Game, Lane, ProblemBody, ProblemCode, Week } from "./types.ts";

export type ErrorCode =
  | ProblemCode
  /** No answer came. */
  | "network"
  | "timeout"
  /** The caller's own signal fired. */
  | "aborted"
  /** API Gateway's 429. */
  | "throttled"
  /** Any other answer from API Gateway or a proxy. */
  | "gateway"
  /** A success that is not this API's, such as the sign-in page of a Wi-Fi network. */
  | "bad-response"
  /** An outbox could not save. */
  | "storage";

const UNANSWERED: readonly ErrorCode[] = ["network", "timeout", "aborted", "bad-response"];

const FROM_THE_CLIENT: readonly ErrorCode[] = [...UNANSWERED, "throttled", "gateway", "storage"];

interface Particulars {
  readonly status?: number;
  readonly errors?: readonly FieldError[];
  readonly game?: Game | CslamGame;
  readonly lane?: Lane;
  readonly week?: Week;
  readonly retryAfterMs?: number;
  readonly cause?: unknown;
}

export class PinfallError extends Error {
  override readonly name = "PinfallError";
  readonly code: ErrorCode;
  /** The HTTP status, if there was an answer. */
  readonly status?: number;
  /** With `invalid-request`: what is wrong with each field. */
  readonly errors?: readonly FieldError[];
  /** With `stale-version`: the game as it is now. */
  readonly game?: Game | CslamGame;
  /** With `stale-version` about a lane: that lane as it is now. */
  readonly lane?: Lane;
  /** With `stale-version` about a team's scores: their week as it is now. */
  readonly week?: Week;
  readonly retryAfterMs?: number;
  /** The request was not refused, and may even have happened. Repeat it with the same `key`. */
  readonly retriable: boolean;
  /** The idempotency key that the request was sent with. */
  key?: string;

  constructor(code: ErrorCode, message: string, { cause, ...particulars }: Particulars = {}) {
    super(message, { cause });
    Object.assign(this, particulars);
    this.code = code;
    const { status = 0 } = particulars;
    this.retriable = UNANSWERED.includes(code) || status === 408 || status === 429 || status >= 500;
  }
}

/** Needs an answer that is not a success. */
export function errorFrom(status: number, body: unknown, retryAfter: string | null): PinfallError {
  const { code, detail, errors, game, lane, week, message } = (body ?? {}) as Partial<ProblemBody<Game>> & {
    lane?: Lane;
    week?: Week;
    message?: unknown;
  };
  const retryAfterMs = Number(retryAfter) * 1000 || undefined;
  if (typeof code === "string" && typeof detail === "string") {
    return new PinfallError(code, detail, { status, errors, game, lane, week, retryAfterMs });
  }
  const said = answered(status, message);
  return new PinfallError(status === 429 ? "throttled" : "gateway", said, { status, retryAfterMs });
}

export function notPinfall(status?: number): PinfallError {
  const detail = "Something other than Pinfall answered. Check the URL and the network.";
  return new PinfallError("bad-response", detail, { status });
}

/** Gives what the rules allowed, and throws their refusal as the server would have sent it. */
export function upheld<Value>(ruling: Ruling<Value>): Value {
  if (!ruling.ok) throw new PinfallError(ruling.code, ruling.detail);
  return ruling.value;
}

/** True only if the service itself said no, and not a gateway, a proxy or a Wi-Fi filter. */
export function isPinfallsRefusal(error: unknown): error is PinfallError {
  return error instanceof PinfallError && !error.retriable && !FROM_THE_CLIENT.includes(error.code);
}

/** True for API Gateway's answer to a creation that lacks a good JWT. */
export function isGuardsRefusal(error: unknown): boolean {
  return error instanceof PinfallError && error.message === answered(401, "Unauthorized");
}

export function refusesToken({ code }: { readonly code: ErrorCode }): boolean {
  return code === "missing-token" || code === "wrong-token";
}

function answered(status: number, message: unknown): string {
  return `The server answered ${status}${typeof message === "string" ? `: ${message}` : ""}.`;
}
