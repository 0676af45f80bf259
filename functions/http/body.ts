// Parses a request's body as JSON, whatever its Content-Type says, and validates it against a schema.

import * as v from "valibot";
import { type FieldError, Problem } from "../problem.ts";
import type { GatewayEvent } from "./gateway.ts";

export const MAX_BODY_BYTES = 256 * 1024;
// No schema accepts deeper nesting or a longer list, so a body that exceeds either is refused without being
// walked.
const MAX_DEPTH = 8;
const MAX_LIST_LENGTH = 1000;
const MAX_ERRORS = 20;
export const MAX_QUOTED_LENGTH = 60;
const UTF8 = new TextDecoder("utf-8", { fatal: true });

export function readBody(event: GatewayEvent, schema: v.GenericSchema): unknown {
  // Generated clients send `null` when an optional body is omitted, so it counts as `{}` if the schema accepts
  // that.
  const sent = parseJson(bodyBytes(event)) ?? (v.is(schema, {}) ? {} : null);
  if (!isObject(sent)) throw invalid([{ pointer: "", detail: "The body must be a JSON object." }]);
  const result = v.safeParse(schema, withoutNulls(sent, []), { abortPipeEarly: true });
  if (result.success) return result.output;
  // A misspelt field causes two issues: an unknown field and a missing one. The unknown field is listed first,
  // because it shows the caller the typo.
  const issues = result.issues.toSorted((one, other) => Number(isUnknown(other)) - Number(isUnknown(one)));
  throw invalid(issues.slice(0, MAX_ERRORS).map(fieldError));
}

function bodyBytes({ body = "", isBase64Encoded }: GatewayEvent): Buffer {
  const encoding = isBase64Encoded ? "base64" : "utf8";
  if (Buffer.byteLength(body, encoding) <= MAX_BODY_BYTES) return Buffer.from(body, encoding);
  throw new Problem("too-large", "A body may take at most 256 KiB.");
}

function parseJson(bytes: Buffer): unknown {
  try {
    const text = UTF8.decode(bytes);
    return text.trim() === "" ? {} : JSON.parse(text);
  } catch (error) {
    const cause = error instanceof SyntaxError ? `is not JSON (${error.message})` : "is not UTF-8";
    throw invalid([{ pointer: "", detail: `The body ${cause}.` }]);
  }
}

// Removes the fields whose value is null, because generated clients send null for an omitted field. It also
// enforces the limits on depth and list length.
function withoutNulls(value: unknown, path: readonly unknown[]): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (path.length >= MAX_DEPTH) throw invalid([{ pointer: pointerTo(path), detail: "Nested too deeply." }]);
  if (Array.isArray(value)) {
    if (value.length > MAX_LIST_LENGTH)
      throw invalid([{ pointer: pointerTo(path), detail: "Has too many items." }]);
    return value.map((item, index) => withoutNulls(item, [...path, index]));
  }
  const present = Object.entries(value).filter(([, field]) => field !== null);
  return Object.fromEntries(present.map(([name, field]) => [name, withoutNulls(field, [...path, name])]));
}

function isObject(value: unknown): boolean {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isUnknown(issue: v.GenericIssue): boolean {
  return issue.expected === "never";
}

function fieldError({ path, message }: v.GenericIssue): FieldError {
  return { pointer: pointerTo(path?.map(({ key }) => key) ?? []), detail: message };
}

function pointerTo(path: readonly unknown[]): string {
  const names = path.map((key) => String(key).slice(0, MAX_QUOTED_LENGTH));
  return names.map((name) => `/${name.replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
}

export function invalid(errors: readonly FieldError[]): Problem {
  const sentences = errors
    .slice(0, 3)
    .map(({ pointer, detail }) => (pointer ? `${pointer}: ${detail}` : detail));
  return new Problem("invalid-request", sentences.join(" "), { errors });
}
