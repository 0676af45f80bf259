// PinfallError, which the client throws when a request fails: Pinfall refused it, something other than Pinfall
// responded, or nothing responded.

import type { Ruling } from "../../domain/ruling.ts";
import type {
  Account,
  Alley,
  Booking,
  Bowler,
  CslamGame,
  FieldError,
  Game,
  Lane,
  League,
  ProblemBody,
  ProblemCode,
  Week,
} from "./types.ts";

export type ErrorCode =
  | ProblemCode
  /** The server could not be reached. */
  | "network"
  | "timeout"
  /** The caller's abort signal fired. */
  | "aborted"
  /** API Gateway responded with 429. */
  | "throttled"
  /** Any other error response from API Gateway or a proxy. */
  | "gateway"
  /** A successful response that is not from this API, such as the sign-in page of a Wi-Fi network. */
  | "bad-response"
  /** An outbox could not write to the device's storage. */
  | "storage";

const NO_RESPONSE: readonly ErrorCode[] = ["network", "timeout", "aborted", "bad-response"];

const NOT_FROM_PINFALL: readonly ErrorCode[] = [...NO_RESPONSE, "throttled", "gateway", "storage"];

interface ErrorDetails {
  readonly status?: number;
  readonly errors?: readonly FieldError[];
  readonly game?: Game | CslamGame;
  readonly lane?: Lane;
  readonly week?: Week;
  readonly account?: Account;
  readonly alley?: Alley;
  readonly booking?: Booking;
  readonly bowler?: Bowler;
  readonly league?: League;
  readonly retryAfterMs?: number;
  readonly cause?: unknown;
}

export class PinfallError extends Error {
  override readonly name = "PinfallError";
  readonly code: ErrorCode;
  /** The HTTP status, if there was a response. */
  readonly status?: number;
  /** With `invalid-request`: what is wrong with each field. */
  readonly errors?: readonly FieldError[];
  /** With `stale-version`: the game as it is now. */
  readonly game?: Game | CslamGame;
  /** With `stale-version` for a lane: that lane as it is now. */
  readonly lane?: Lane;
  /** With `stale-version` for a team's scores or a match's lineups: that week as it is now. */
  readonly week?: Week;
  /** With `stale-version` for an account, an alley, a booking, a bowler or a league: that one as it is now. */
  readonly account?: Account;
  readonly alley?: Alley;
  readonly booking?: Booking;
  readonly bowler?: Bowler;
  readonly league?: League;
  readonly retryAfterMs?: number;
  /** True if the request was not refused, and may even have been carried out. Retry it with the same `key`. */
  readonly retriable: boolean;
  /** The idempotency key that the request was sent with. */
  key?: string;

  constructor(code: ErrorCode, message: string, { cause, ...details }: ErrorDetails = {}) {
    super(message, { cause });
    Object.assign(this, details);
    this.code = code;
    const { status = 0 } = details;
    this.retriable = NO_RESPONSE.includes(code) || status === 408 || status === 429 || status >= 500;
  }
}

/** Returns the error for a response whose status is not a success. */
export function errorFromResponse(status: number, body: unknown, retryAfter: string | null): PinfallError {
  const problem = (body ?? {}) as Partial<ProblemBody<Game>> & ErrorDetails & { message?: unknown };
  const { code, detail, errors, game, lane, week, account, alley, booking, bowler, league, message } = problem;
  const retryAfterMs = Number(retryAfter) * 1000 || undefined;
  if (typeof code === "string" && typeof detail === "string") {
    return new PinfallError(code, detail, {
      status,
      errors,
      game,
      lane,
      week,
      account,
      alley,
      booking,
      bowler,
      league,
      retryAfterMs,
    });
  }
  const text = statusMessage(status, message);
  return new PinfallError(status === 429 ? "throttled" : "gateway", text, { status, retryAfterMs });
}

export function notPinfallError(status?: number): PinfallError {
  const detail = "Something other than Pinfall answered. Check the URL and the network.";
  return new PinfallError("bad-response", detail, { status });
}

/**
 * Returns the value that a domain rule allowed. If the rule refused, this throws a PinfallError with the code
 * and detail that the server would have sent.
 */
export function valueOrThrow<Value>(ruling: Ruling<Value>): Value {
  if (!ruling.ok) throw new PinfallError(ruling.code, ruling.detail);
  return ruling.value;
}

/** True only if Pinfall itself refused the request, and not a gateway, a proxy or a Wi-Fi filter. */
export function isPinfallsRefusal(error: unknown): error is PinfallError {
  return error instanceof PinfallError && !error.retriable && !NOT_FROM_PINFALL.includes(error.code);
}

/** True for the 401 that API Gateway's authorizer sends when a creation has no valid JWT. */
export function isAuthorizerRefusal(error: unknown): boolean {
  return error instanceof PinfallError && error.message === statusMessage(401, "Unauthorized");
}

export function refusesToken({ code }: { readonly code: ErrorCode }): boolean {
  return code === "missing-token" || code === "wrong-token";
}

function statusMessage(status: number, message: unknown): string {
  return `The server answered ${status}${typeof message === "string" ? `: ${message}` : ""}.`;
}
