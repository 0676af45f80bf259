// The endpoint that only scores. It stands apart so that the function without a table loads no SDK.

import { readRolls } from "../../domain/bowling/line.ts";
import { readNotation } from "../../domain/bowling/notation.ts";
import { scoreLine } from "../../domain/bowling/scorecard.ts";
import { SCORINGS } from "../../domain/bowling/scoring.ts";
import { open } from "../http/endpoint.ts";
import { json } from "../http/replies.ts";
import { allowed } from "../problem.ts";
import * as routes from "./contract.ts";

export const score = open(routes.score, ({ body }) => {
  const scoring = SCORINGS[body.scoring ?? "traditional"];
  const line = body.rolls ? readRolls(body.rolls, scoring) : readNotation(body.notation ?? "", scoring);
  return json(scoreLine(allowed(line), scoring));
});
