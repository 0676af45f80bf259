// Every feature's request and response schemas, under the names that routes and generated code know them by.

import { toJsonSchema, toJsonSchemaDefs } from "@valibot/to-json-schema";
import type { GenericSchema } from "valibot";
import * as accounts from "../../accounts/answers.ts";
import * as alleys from "../../alleys/answers.ts";
import * as bookings from "../../bookings/answers.ts";
import * as bowlers from "../../bowlers/answers.ts";
import * as cslam from "../../cslam/answers.ts";
import * as events from "../../events/answers.ts";
import * as games from "../../games/answers.ts";
import * as gameRequests from "../../games/requests.ts";
import { FAILURE_EXAMPLES, FAILURES } from "../../http/answers.ts";
import * as imports from "../../imports/answers.ts";
import * as leagues from "../../leagues/answers.ts";
import * as members from "../../leagues/member-answers.ts";
import * as leagueRequests from "../../leagues/requests.ts";
import * as lineage from "../../lineage/answers.ts";
import * as live from "../../live/answers.ts";
import * as pinsetters from "../../pinsetters/answers.ts";
import * as staff from "../../staff/answers.ts";
import { CONTRACTS } from "./routes.ts";

const WITH_EXAMPLES = [
  games,
  accounts,
  alleys,
  lineage,
  bookings,
  staff,
  pinsetters,
  bowlers,
  leagues,
  members,
  imports,
  cslam,
  events,
];

/** An example of each body, requests included, by its schema's name. */
export const EXAMPLES: Readonly<Record<string, unknown>> = Object.assign(
  { Health: { status: "ok" }, ...FAILURE_EXAMPLES },
  ...WITH_EXAMPLES.map((answers) => answers.EXAMPLES),
);

const SCHEMAS: Readonly<Record<string, GenericSchema>> = Object.fromEntries(
  [gameRequests, leagueRequests, CONTRACTS, ...WITH_EXAMPLES, live, FAILURES]
    .flatMap((exported) => Object.entries(exported))
    .filter(([, value]) => value.kind === "schema"),
);

export type Json = Readonly<Record<string, unknown>>;

const CONVERSION = {
  target: "draft-2020-12",
  // A player may be sent as a bare name. Describing a schema's output documents the object that the name
  // becomes.
  typeMode: "output",
  ignoreActions: ["check", "raw_check", "trim", "to_lower_case"] as string[],
} as const;

export function componentSchemas(): Json {
  return toJsonSchemaDefs(SCHEMAS, {
    ...CONVERSION,
    overrideRef: ({ referenceId }) => `#/components/schemas/${referenceId}`,
    // A custom schema describes itself in its metadata.
    overrideSchema: ({ valibotSchema }) => (valibotSchema.type === "custom" ? {} : undefined),
  });
}

export function parametersIn(place: "path" | "query", parameters?: GenericSchema): Json[] {
  const properties = (parameters && toJsonSchema(parameters, CONVERSION).properties) ?? {};
  return Object.entries(properties).map(([name, schema]) => ({ name, in: place, schema }));
}

export function nameOf(schema: GenericSchema): string {
  const name = Object.keys(SCHEMAS).find((known) => SCHEMAS[known] === schema);
  if (!name) throw new Error("A request's schema has no name.");
  return name;
}

export function reference(section: string, name: string): Json {
  return { $ref: `#/components/${section}/${name}` };
}
