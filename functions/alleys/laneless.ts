// The parties that have more to bowl and no lane. The stream keeps a short list of their games, so that the desk
// need not look through all of the day's.

import { needsLane } from "../../domain/alley/party.ts";
import { partyChanged } from "../../domain/bowling/party.ts";
import { allow, refuse } from "../../domain/ruling.ts";
import type { Game } from "../games/answers.ts";
import type { GameServices } from "../games/hosts.ts";
import { gameIfAny, games } from "../games/keeper.ts";
import { gamesAfter } from "../games/series.ts";
import { guarded } from "../http/endpoint.ts";
import { howManyFit } from "../http/paging.ts";
import { deleted, json } from "../http/replies.ts";
import { changeOf } from "../http/request.ts";
import { LOST_RACE, retryLostRaces } from "../keeper/changes.ts";
import { type Ledger, loadLedger, saveLedger, unsavedLedger } from "../keeper/ledger.ts";
import { type GameRecord, isLive, type Tombstone } from "../keeper/record.ts";
import { addChild } from "../owners/owner.ts";
import type { Services, Store } from "../services.ts";
import { deleteItem, inParallel } from "../table/dynamo.ts";
import { itemKey, WATCHED } from "../table/keys.ts";
import { ALLEY_GATE, alleyOf, loadAlley } from "./alley.ts";
import * as routes from "./contract.ts";
import { findGameAt } from "./games.ts";
import { tellGame } from "./placing.ts";

export const LANELESS = "laneless";

const HOUR_MS = 60 * 60 * 1000;
/** Nobody waits longer than this for a lane, so a party that went home without a word leaves the list. */
const LISTED_MS = 6 * HOUR_MS;
/** A series that began longer ago than this is not at the alley, even if its phone has started another game. */
const OLDEST_SERIES_MS = 24 * HOUR_MS;
const MAX_LISTED = 50;

interface Entry {
  readonly gameId: string;
  /** In epoch milliseconds. */
  readonly since: number;
}

export const listLaneless = /* @__PURE__ */ guarded(
  routes.listLaneless,
  ALLEY_GATE,
  async ({ subject: alley }, services) => {
    const entries = recent(services, (await loadList(services, alley.id)).state);
    const listed = await inParallel(entries, ({ gameId }) => gameIfAny(services, gameId));
    const items = listed.flatMap((game) => (game && isWaiting(services, game) ? game : []));
    return json({ items: items.slice(0, howManyFit(items)) });
  },
);

export const dismissParty = /* @__PURE__ */ guarded(
  routes.dismissParty,
  ALLEY_GATE,
  async (request, services: GameServices) => {
    const named = await findGameAt(services, request.subject.id, request.params.gameId);
    const { id } = (await gamesAfter(services, named)).at(-1) ?? named;
    await tellGame(services, id);
    const change = { ...changeOf(request), isMeantFor: () => true };
    const made = await games.change(services, await games.find(services, id), change, ({ party }) =>
      party?.lanes?.length
        ? refuse("lane-busy", `This party is on lane ${party.lanes[0]}. Clear the lane first.`)
        : allow(partyChanged({ lanes: party?.lanes, left: true })),
    );
    return deleted(made);
  },
);

/** For the stream. Puts a game on its alley's list or takes it off, whichever its state now calls for. */
export async function relistParty(services: Services, seen: GameRecord | Tombstone): Promise<void> {
  const alley = alleyOf(seen)?.alley;
  if (!alley || !seen.attributes.totals) return;
  const isListed = (await loadList(services, alley)).state.some(({ gameId }) => gameId === seen.id);
  if (isListed === (isLive(seen) && isWaiting(services, games.show(seen, services)))) return;
  await addChild({
    write: () => saveEntry(services, alley, seen.id),
    loadOwner: () => loadAlley(services, alley),
    undo: () => removeLaneless(services, alley),
  });
}

export function removeLaneless(services: Store, alley: string): Promise<void> {
  return deleteItem(services, itemKey(alley, LANELESS));
}

// The game is read again, because the stream's image of it may be an old one.
function saveEntry(services: Services, alley: string, gameId: string): Promise<void> {
  return retryLostRaces(services, async (tryWrite) => {
    const list = await loadList(services, alley);
    const game = await gameIfAny(services, gameId);
    const others = recent(services, list.state).filter((entry) => entry.gameId !== gameId);
    const own = game && isWaiting(services, game) ? [{ gameId, since: services.now() }] : [];
    const changed = { ...list, state: [...others, ...own].slice(-MAX_LISTED) };
    const save = () => saveLedger(services, { key: itemKey(alley, LANELESS) }, changed, WATCHED);
    return (await tryWrite(save)) ? undefined : LOST_RACE;
  });
}

async function loadList(services: Store, alley: string): Promise<Ledger<readonly Entry[]>> {
  return (await loadLedger<readonly Entry[]>(services, itemKey(alley, LANELESS))) ?? unsavedLedger([]);
}

function recent({ now }: Store, entries: readonly Entry[]): Entry[] {
  return entries.filter(({ since }) => now() - since < LISTED_MS);
}

function isWaiting({ now }: Store, game: Game): boolean {
  return needsLane(game, now()) && now() - Date.parse(game.startedAt ?? "") < OLDEST_SERIES_MS;
}
