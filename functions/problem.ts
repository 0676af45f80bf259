// A failure that is meant for the caller to read. Any other error is a 500 that says nothing.

import type { Ruling } from "../domain/ruling.ts";
import type { FieldError, ProblemCode } from "./http/problems.ts";

interface Particulars {
  readonly errors?: readonly FieldError[];
  readonly game?: { readonly version: number };
  readonly lane?: object;
  /** A team's scores have a version, and are shown in their week. */
  readonly week?: object;
  readonly version?: number;
}

export class Problem extends Error {
  readonly code: ProblemCode;
  readonly particulars: Particulars;

  /** A `cause` is for the log alone. */
  constructor(code: ProblemCode, detail: string, { cause, ...particulars }: Particulars & ErrorOptions = {}) {
    super(detail, { cause });
    this.code = code;
    this.particulars = particulars;
  }
}

/** What the rules allowed. Their refusal is thrown as a problem. */
export function allowed<T>(ruling: Ruling<T>): T {
  if (ruling.ok) return ruling.value;
  const errors = ruling.code === "invalid-request" ? [{ pointer: "", detail: ruling.detail }] : undefined;
  throw new Problem(ruling.code, ruling.detail, { errors });
}

export function busy(cause: unknown): Problem {
  return new Problem("busy", "The service is busy. Repeat the request with the same Idempotency-Key.", {
    cause,
  });
}

/** Whatever was thrown, as a log should have it. For a problem, that is what lay behind it. */
export function traceOf(error: unknown): string {
  const fault = error instanceof Problem ? (error.cause ?? error) : error;
  return String(fault instanceof Error ? fault.stack : fault);
}
