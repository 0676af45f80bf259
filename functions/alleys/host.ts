// An alley as a host of games: its credentials control them, it lists them, and its lanes follow their series.

import { type Floor, handBack, handOver } from "../../domain/alley/floor.ts";
import type { GameServices, HostRules, HostSteps } from "../games/hosts.ts";
import { gameIfAny, games, isImported } from "../games/keeper.ts";
import { listingOf, relistGame, unlistGame } from "../games/lists.ts";
import { starterAttributesOfNext } from "../games/starter.ts";
import type { GameRecord, Tombstone } from "../keeper/record.ts";
import { saveListing } from "../owners/listings.ts";
import { addChild } from "../owners/owner.ts";
import { HAS_TOTALS, PENDING } from "../table/keys.ts";
import {
  type AlleyRecord,
  alleyAttributes,
  alleyOf,
  callerByAlleyToken,
  endAtAlley,
  loadAlley,
} from "./alley.ts";
import { changeFloor, floorChangeFor, vacateLanes } from "./floor.ts";
import { relistParty } from "./laneless.ts";
import { logGame } from "./log.ts";
import { moveSeries, placeNext, tellGame, tellMovedGames } from "./placing.ts";
import { catchUpWithLinks } from "./regular-links.ts";
import { bookingOf, finishSeating, seatingAttributes } from "./seating.ts";
import { deleteListedGame } from "./sweep.ts";

export const ALLEY_RULES: HostRules = {
  // A game stores its alley's id and not the token's hash. That costs this read, but replacing the token is one
  // write.
  identifyFirst: async (services, game, token) => {
    const caller = await callerByAlleyToken(services, alleyOf(game)?.alley, token);
    return caller.role === "stranger" ? undefined : caller;
  },
  endOf: async (services, game, { serial, league }) => {
    const alley = alleyOf(game)?.alley;
    return alley && !league ? endAtAlley(services, alley, serial) : undefined;
  },
  afterAct: logGame,
  // The flag has the stream call `afterChange`, which keeps the list of the parties that have no lane.
  attributesOnChange: ({ party }) => (party?.lanes?.length === 0 ? HAS_TOTALS : {}),
  attributesOnDeletion: (game) => (alleyOf(game) ? PENDING : {}),
};

export const ALLEY_STEPS: HostSteps = {
  attributesOfNext: (services, previous, setup) => {
    const alley = alleyOf(previous)?.alley;
    if (!alley) return {};
    const seating = seatingAttributes({ bookingId: bookingOf(previous) });
    return { ...alleyAttributes(services, alley, setup), ...starterAttributesOfNext(previous), ...seating };
  },
  placeNext,
  moveSeries,
  accept,
  catchUp: async (services, game) => {
    const alley = alleyOf(game)?.alley;
    // A start may have taken its lanes from another party.
    if (alley && game.hidden) await tellMovedGames(services, alley);
    await catchUpWithLinks(services, game);
  },
  afterChange: relistParty,
  afterDeletion: async (services, game) => {
    const alley = alleyOf(game)?.alley;
    if (alley) await vacateLanes(services, alley, game);
    await relistParty(services, game);
  },
  afterUndoing,
  afterDateChange: async (services, game) => {
    const alley = alleyOf(game)?.alley;
    if (alley) await relistGame(services, alley, game.id, (present) => listGame(services, alley, present));
  },
};

/**
 * Lists the game, and seats its party or gives it the lanes of the game before it. If the alley has been deleted, so is the game.
 */
async function accept(services: GameServices, game: GameRecord): Promise<boolean> {
  const owner = alleyOf(game)?.alley;
  if (!owner) return true;
  const alley = await listGame(services, owner, game);
  const { series, party } = games.stateOf(game, 0);
  if (alley && !series) await finishSeating(services, game);
  if (alley && series && !isImported(game)) {
    const takeOver = (floor: Floor): Floor => handOver(floor, series.previous, game.id, party?.lanes);
    await changeFloor(services, alley, floorChangeFor("take over", game), takeOver);
    // Suppose that the lanes were cleared after this game was set up. It has then moved nowhere, so the floor's
    // `pending` does not list it, but its set-up names lanes that it never got.
    if (party?.lanes) await tellGame(services, game.id);
  }
  return alley !== undefined;
}

async function afterUndoing(services: GameServices, game: Tombstone, previous: string): Promise<void> {
  const owner = alleyOf(game)?.alley;
  if (!owner) return;
  await unlistGame(services, owner, game);
  await relistParty(services, game);
  const alley = await loadAlley(services, owner);
  if (!alley) return;
  await changeFloor(services, alley, floorChangeFor("give back", game), (floor) =>
    handBack(floor, game.id, previous),
  );
  // If the undone game had no lane, the floor does not change, but the game before it still names its old lanes.
  if ((await gameIfAny(services, previous))?.lanes) await tellGame(services, previous);
}

function listGame(services: GameServices, alley: string, game: GameRecord): Promise<AlleyRecord | undefined> {
  const listing = listingOf(alley, game);
  return addChild({
    write: () => saveListing(services, listing, game.expires),
    loadOwner: () => loadAlley(services, alley),
    undo: () => deleteListedGame(services, listing),
  });
}
