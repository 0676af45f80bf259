// The keeper of CSlam games, and how their events are stored. docs/contributor/storage.md has the layout.

import {
  type CslamEvent,
  type CslamScoreboard,
  type CslamSetup,
  cslamScoreboardOf,
  evolveCslam,
  type Rollers,
  replayCslam,
} from "../../domain/cslam/game.ts";
import type { PackedEvent } from "../keeper/journal.ts";
import { Keeper } from "../keeper/keeper.ts";

const ROLL = 1;

const STAND = 2;

export const cslam = new Keeper<CslamSetup, CslamEvent, Rollers, CslamScoreboard>({
  kind: "cslam",
  packSetup: JSON.stringify,
  unpackSetup: ({ setup }) => JSON.parse(setup),
  packEvent: packCslamEvent,
  unpackEvent: unpackCslamEvent,
  replay: replayCslam,
  evolve: evolveCslam,
  advances: () => true,
  view: cslamScoreboardOf,
});

function packCslamEvent(event: CslamEvent): PackedEvent {
  if (event.type === "stand") return { kind: STAND, payload: Buffer.from([event.player]) };
  return { kind: ROLL, payload: Buffer.from([event.player, ...event.dice]) };
}

function unpackCslamEvent({ kind, payload: [player = 0, ...dice] }: PackedEvent): CslamEvent {
  if (kind === ROLL) return { type: "roll", player, dice };
  if (kind === STAND) return { type: "stand", player };
  throw new RangeError(`No event is of kind ${kind}.`);
}
