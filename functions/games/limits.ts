// The limits on a request's numbers that depend on its game. A schema cannot know the game, so it allows the highest that
// any game does, and the endpoint checks the request again once it knows.

import type * as v from "valibot";
import {
  highestOf,
  SCORING_NAMES,
  SCORINGS,
  type Scoring,
  scoringOf,
  TRADITIONAL,
} from "../../domain/bowling/scoring.ts";
import { invalid } from "../http/body.ts";
import { wholeNumber } from "../http/fields.ts";
import type { GameRecord } from "../keeper/record.ts";
import { unlessDamaged } from "../table/attributes.ts";

type Limit = "fullRack" | "perfectGame";

/** The fields that have such a limit, wherever they are in a body. */
const LIMITS: Readonly<Record<string, Limit | undefined>> = {
  pins: "fullRack",
  rolls: "fullRack",
  total: "perfectGame",
  handicap: "perfectGame",
  basis: "perfectGame",
};

export const FALL_IN_ANY_GAME = /* @__PURE__ */ inAnyGame("fullRack");
export const SCORE_IN_ANY_GAME = /* @__PURE__ */ inAnyGame("perfectGame");

/** Needs a body that its schema has allowed. Throws as that schema would have, had it known the game. */
export function requireWithinLimits(body: unknown, scoring: Scoring, pointer = "", field = ""): void {
  const limit = LIMITS[field];
  if (typeof body === "number" && limit && body > scoring[limit])
    throw invalid([{ pointer, detail: `Must be a whole number from 0 to ${scoring[limit]}.` }]);
  if (body instanceof Object)
    for (const [key, value] of Object.entries(body))
      requireWithinLimits(value, scoring, `${pointer}/${key}`, Array.isArray(body) ? field : key);
}

/** Like `requireWithinLimits`, for a request to a stored game. It reads only the game's set-up, so a bowl stays quick. */
export function requireWithinGame(body: unknown, { setup }: GameRecord): void {
  requireWithinLimits(body, scoringOf(unlessDamaged(() => JSON.parse(setup))));
}

function inAnyGame(limit: Limit): v.GenericSchema<number> {
  const higher = SCORING_NAMES.filter((name) => SCORINGS[name][limit] > TRADITIONAL[limit]);
  const exceptions = higher.map((name) => `, or to ${SCORINGS[name][limit]} in ${name}`).join("");
  return wholeNumber(
    0,
    highestOf(limit),
    `Must be a whole number from 0 to ${TRADITIONAL[limit]}${exceptions}.`,
  );
}
