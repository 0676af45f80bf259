// Finds the lane that a request names, and recognises its pinsetter.

import type { Gate } from "../access/gate.ts";
import { STRANGER } from "../access/permissions.ts";
import { fingerprintOf } from "../access/tokens.ts";
import { endAtAlley } from "../alleys/alley.ts";
import { findLane, type NumberedLane } from "../alleys/lanes.ts";
import { pinsetterIn } from "../alleys/pinsetter-token.ts";
import type { RequestOf } from "../http/request.ts";
import type { getFeedsBalls } from "./contract.ts";

type RequestByLane = Omit<RequestOf<typeof getFeedsBalls>, "body">;

export const LANE_GATE: Gate<NumberedLane & { readonly alley?: string }, RequestByLane> = {
  find: (services, { params }) => findLane(services, params.laneId),
  identify: async (services, lane, { token = "" }) => {
    const pinsetter = pinsetterIn(lane);
    if (pinsetter?.fingerprint !== fingerprintOf(token)) return STRANGER;
    const endedAt = await endAtAlley(services, lane.alley ?? "", pinsetter.madeWith, "pinsetters");
    return endedAt === undefined ? { role: "pinsetter" } : STRANGER;
  },
};
