// CSlam, as a game to be kept.

import {
  type CslamEvent,
  type CslamSetup,
  evolveCslam,
  type Rollers,
  replayCslam,
  type Standings,
  standingsOf,
} from "../../domain/cslam/game.ts";
import { Keeper } from "../keeper/keeper.ts";
import { packCslamEvent, unpackCslamEvent } from "./packing.ts";

export const cslam = new Keeper<CslamSetup, CslamEvent, Rollers, Standings>({
  kind: "cslam",
  packSetup: JSON.stringify,
  unpackSetup: ({ setup }) => JSON.parse(setup),
  packEvent: packCslamEvent,
  unpackEvent: unpackCslamEvent,
  replay: replayCslam,
  evolve: evolveCslam,
  advances: () => true,
  view: standingsOf,
});
