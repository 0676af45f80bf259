// The schemas of the pinsetters' responses, with examples.

import * as v from "valibot";
import { about, EXAMPLE_TOKENS, shape } from "../http/answers.ts";

export const LaneToken = shape("A pinsetter's token.", {
  token: about("It bowls on this one lane, and is given only here.", v.string()),
});

export const EXAMPLES = { LaneToken: { token: EXAMPLE_TOKENS.token }, LaneBowl: { standing: [7, 10] } };
