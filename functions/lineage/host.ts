// Flags a game once it is over or deleted, so that the stream stores its count then and at each later change. Until
// then a read of the lineage finds the game on the floor, so its balls need not invoke the stream's function. A game
// that has lost its lanes is flagged by `ALLEY_RULES`.

import type { GameState } from "../../domain/bowling/game.ts";
import { whoseTurn } from "../../domain/bowling/turn.ts";
import { alleyOf } from "../alleys/alley.ts";
import type { HostRules, HostSteps } from "../games/hosts.ts";
import type { GameRecord } from "../keeper/record.ts";
import { HAS_TOTALS } from "../table/keys.ts";
import { countsAttribute, lastLanesAttribute } from "./game-count.ts";
import { countGame } from "./shifts.ts";

export const LINEAGE_RULES: HostRules = {
  attributesOnChange: (state, game) => (needsStoring(state, game) ? HAS_TOTALS : {}),
  attributesOnDeletion: (game) => (alleyOf(game) ? countsAttribute(game) : {}),
};

export const LINEAGE_STEPS: HostSteps = {
  attributesOfNext: ({ now }, previous, { party }) =>
    party?.lanes?.length === 0 ? lastLanesAttribute(previous, now()) : {},
  afterChange: countGame,
  afterDeletion: countGame,
  afterUndoing: countGame,
};

// A game that has an expiry is stored at every ball. It may be left unfinished on its lane until the table drops it,
// and the stream is not shown what a dropped item held.
function needsStoring(state: GameState, { expires }: GameRecord): boolean {
  const hasBallOnLane = state.party?.lanes !== undefined && state.trail !== undefined;
  return hasBallOnLane && (expires !== undefined || state.next !== undefined || !whoseTurn(state));
}
