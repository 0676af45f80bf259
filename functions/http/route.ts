// What is declared about a route, and the types that follow from the declaration.

import type { GenericSchema, ObjectEntries, ObjectSchema } from "valibot";
import type { Access } from "../access/permissions.ts";
import type { ProblemCode } from "../problem.ts";
import type { Infer } from "./answers.ts";

/** The functions that serve routes. infra/lambdas.ts says why each is separate. */
export type LambdaName = "create" | "read" | "change" | "desk" | "stateless";

/**
 * The response schemas, by name. Each feature's contract adds its own to this interface, as types only. So a
 * route's answer is type-checked, while the function that serves the route loads no response schema.
 */
// biome-ignore lint/suspicious/noEmptyInterface: only an interface can be added to from another file.
export interface AnswerSchemas {}

export type AnswerName = keyof AnswerSchemas;

/** The schemas that a feature's `answers.ts` exports. */
export type SchemasIn<Answers> = Omit<Answers, "EXAMPLES">;

/** What a route does, which settles its status and the headers that it takes and gives. */
export type Effect =
  /** Touches nothing that is stored. */
  | "computes"
  | "reads"
  /** Reads something with a version, and answers 304 to a caller who has it. */
  | "reads-version"
  /** Makes something whose id and tokens derive from the key. */
  | "creates"
  /** Changes a game, a lane or a team's scores, under a key and `If-Match`. */
  | "changes"
  /** Makes a game's successor, or finds the one that it has. */
  | "continues"
  /** Makes a secret, which a repeat with the key gives again. */
  | "issues"
  /** Sets a value, which a repeat with the key does not set again over a later one. */
  | "sets-once"
  /** Sets a value, so that a repeat is harmless without a key. */
  | "sets";

export interface Route {
  readonly summary: string;
  /** Its heading in the OpenAPI document. */
  readonly tag: string;
  readonly method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  readonly path: string;
  readonly lambda: LambdaName;
  readonly access: Access;
  readonly effect: Effect;
  /** The path's parameters, in the path's order. */
  readonly params?: ObjectSchema<ObjectEntries, undefined>;
  readonly query?: GenericSchema;
  readonly body?: GenericSchema;
  /** The schema of a JSON answer, or the media types of any other. Without it, the answer is 204. */
  readonly answer?: AnswerName | readonly string[];
  /** Media types that it gives in place of JSON, when asked. */
  readonly alsoAs?: readonly string[];
  /** What the rules may refuse it with. The other problems follow from the fields above. */
  readonly refusals?: readonly ProblemCode[];
  /** The schema of its `stale-version` problem. @default StaleGame */
  readonly stale?: AnswerName;
}

export type PartOf<Declared, Part extends "params" | "query" | "body"> =
  Declared extends Record<Part, infer Schema extends GenericSchema> ? Infer<Schema> : undefined;

export type AnswerOf<Declared> = Declared extends { readonly answer: infer Name }
  ? Name extends AnswerName
    ? Infer<AnswerSchemas[Name]>
    : string
  : undefined;

/** The name that API Gateway knows a route by. */
export function routeKey({ method, path }: Pick<Route, "method" | "path">): string {
  return `${method} ${path}`;
}
