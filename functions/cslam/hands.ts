// The endpoint that only names dice. It stands apart so that the function without a table loads no SDK.

import { handOf, rollDice } from "../../domain/cslam/hand.ts";
import { open } from "../http/endpoint.ts";
import { json } from "../http/replies.ts";
import * as routes from "./contract.ts";

export const nameHand = open(routes.nameHand, ({ body }, { random }) =>
  json(handOf(body.dice ?? rollDice(random))),
);
