// The route of an alley's lineage, and the schema of its query.

import * as v from "valibot";
import { isLineageDay, MAX_LINEAGE_DAYS } from "../../domain/alley/lineage.ts";
import type { Infer } from "../http/answers.ts";
import { BY_ID, oneOf, optional, TEXT } from "../http/fields.ts";
import type { Route, SchemasIn } from "../http/route.ts";
import type * as answers from "./answers.ts";

declare module "../http/route.ts" {
  interface AnswerSchemas extends SchemasIn<typeof answers> {}
}

const DAY = v.pipe(
  TEXT,
  v.check(isLineageDay, "Must be a day from the years 1900 to 2999, such as 2026-12-25."),
);

const LINEAGE_QUERY = v.object({
  from: optional(DAY, "The first day, in the alley's time zone. The default makes a range of 30 days."),
  to: optional(DAY, `The last day. The default is today. A range has at most ${MAX_LINEAGE_DAYS} days.`),
  format: optional(oneOf(["json", "csv"]), "The default is json."),
});

export type LineageDays = Omit<Infer<typeof LINEAGE_QUERY>, "format">;

export const getLineage = {
  summary: "Count the games that were bowled, by day and lane",
  tag: "Alleys",
  method: "GET",
  path: "/v1/alleys/{id}/lineage",
  lambda: "read",
  access: "desk",
  effect: "reads",
  params: BY_ID,
  query: LINEAGE_QUERY,
  answer: "Lineage",
  alsoAs: ["text/csv"],
} as const satisfies Route;
