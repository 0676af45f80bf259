// An alley as a host of games: its token controls them, it lists them, and its lanes follow their series.

import { handOver } from "../../domain/alley/floor.ts";
import type { HostRules, HostSteps } from "../games/hosts.ts";
import { games } from "../games/keeper.ts";
import type { GameRecord } from "../keeper/record.ts";
import { saveListing } from "../owners/listings.ts";
import { addChild } from "../owners/owner.ts";
import type { Store } from "../services.ts";
import { alleyAttributes, alleyOf, callerByAlleyToken, loadAlley } from "./alley.ts";
import { changeFloor, floorChangeFor, vacateLanes } from "./floor.ts";
import { deleteListedGame } from "./sweep.ts";

export const ALLEY_RULES: HostRules = {
  // A game stores its alley's id and not the token's hash. That costs this read, but replacing the token is one
  // write.
  identifyFirst: async (services, game, token) => {
    const caller = await callerByAlleyToken(services, alleyOf(game)?.alley, token);
    return caller.role === "stranger" ? undefined : caller;
  },
  followsDeletion: (game) => alleyOf(game) !== undefined,
};

export const ALLEY_STEPS: HostSteps = {
  attributesOfNext: (services, previous, setup) => {
    const alley = alleyOf(previous)?.alley;
    return alley ? alleyAttributes(services, alley, setup) : {};
  },
  accept,
  afterDeletion: async (services, game) => {
    const alley = alleyOf(game)?.alley;
    if (alley) await vacateLanes(services, alley, game);
  },
};

/**
 * Lists the game, and gives it the lanes of the game before it. If the alley has been deleted, so is the game.
 */
async function accept(services: Store, game: GameRecord): Promise<boolean> {
  const owner = alleyOf(game)?.alley;
  if (!owner) return true;
  const listing = { owner, list: "game", at: game.playedAt, id: game.id } as const;
  const alley = await addChild({
    write: () => saveListing(services, listing, game.expires),
    loadOwner: () => loadAlley(services, owner),
    undo: () => deleteListedGame(services, listing),
  });
  const previous = games.stateOf(game).series?.previous;
  if (alley && previous)
    await changeFloor(services, alley, floorChangeFor("take over", game), (floor) =>
      handOver(floor, previous, game.id),
    );
  return alley !== undefined;
}
