// An alley's floor: one item that says which game is on each lane, so that all changes to its lanes have one
// order. The items of its lanes and its board only lead from their ids to the alley.

import { changedLanes, decideLanes, type Floor, lanesOf, movedGames } from "../../domain/alley/floor.ts";
import type { HostServices } from "../games/hosts.ts";
import { games } from "../games/keeper.ts";
import { successorOf } from "../games/series.ts";
import { settleGame, stepFor } from "../games/settling.ts";
import { deriveId, isId } from "../ids.ts";
import type { Change, ChangeResult } from "../keeper/changes.ts";
import {
  changeLedger,
  deflated,
  type Ledger,
  ledgerIn,
  loadLedger,
  saveLedger,
  unsavedLedger,
} from "../keeper/ledger.ts";
import {
  abandon,
  type GameHeading,
  type GameRecord,
  isFull,
  isLive,
  revive,
  saveTombstoneRegardless,
  versionOf,
} from "../keeper/record.ts";
import { addChild } from "../owners/owner.ts";
import { allowed, busy, Problem } from "../problem.ts";
import type { Store } from "../services.ts";
import { formatted, getKnownItem, numberIn, numeric, textIn, unlessUnreadable } from "../table/attributes.ts";
import {
  deleteItem,
  getItem,
  type Item,
  inParallel,
  putItem,
  updateAndRead,
  updateOf,
} from "../table/dynamo.ts";
import { itemKey, WATCHED } from "../table/keys.ts";
import { type AlleyRecord, alleyOf, loadAlley } from "./alley.ts";

export const FLOOR = "floor";

const LANE = "lane";

const BOARD = "board";

// Every ball of a watched game reads the floor. Deflated, a floor of 24 lanes costs one read unit instead of
// two.
const PACKING = deflated<Floor>();

// After this long, no write from a request to start a game can still arrive: a request lasts for seconds, and
// DynamoDB refuses a write that was signed over 15 minutes ago.
const LONGEST_START_MS = 60 * 60 * 1000;

export interface LaneRecord {
  readonly laneId: string;
  readonly number: number;
  /** Absent in format 1. Such a lane names its game itself, in `gameId`, until its alley gets a floor. */
  readonly alley?: string;
  readonly gameId?: string;
}

/** For a hidden game. Finishes starting it if it was given lanes, and has it expire if it never can be. */
export async function settleOrAbandon(services: HostServices, id: string): Promise<void> {
  const game = await games.load(services, id);
  const start = isLive(game) && game.hidden && alleyOf(game);
  if (!start) return;
  if (wasGivenLanes(game, await loadFloor(services, start.alley))) await settleGame(services, game);
  else if (services.now() - start.created > LONGEST_START_MS) await abandon(services, game);
}

// Release 0.2.0 dropped a game from the floor's `pending` at the floor's next write. So this also looks for the
// game on the lanes, among their earlier games, and in the floor's idempotency keys. A version above 0 is proof
// too, because only the pinsetter of the game's lane can change a hidden game.
function wasGivenLanes(game: GameRecord, floor?: Ledger<Floor>): boolean {
  const { state, stamps, pending } = floor ?? unsavedLedger<Floor>([]);
  const named = [
    gamesToFollow(pending),
    ...state.map(({ gameId, earlier = [] }) => [gameId, ...earlier]),
  ].flat();
  const { key } = floorChangeFor("start", game).stamp;
  return named.includes(game.id) || stamps.some((stamp) => stamp.key === key) || versionOf(game) > 0;
}

/** Parses the floor's `pending` flag: the ids of the games that have been moved, and may not know it or still be hidden. */
export function gamesToFollow(pending?: string): string[] {
  return pending?.split(",") ?? [];
}

export function loadFloor(services: Store, alley: string): Promise<Ledger<Floor> | undefined> {
  return loadLedger(services, itemKey(alley, FLOOR), PACKING);
}

/**
 * Loads the floor, and creates it if there is none. A format 1 alley gets its floor at first use, from its
 * lanes' items.
 */
export async function loadOrCreateFloor(services: Store, alley: AlleyRecord): Promise<Ledger<Floor>> {
  const known = await loadFloor(services, alley.id);
  if (known) return known;
  await addChild({
    write: () => createFloor(services, alley),
    loadOwner: () => loadAlley(services, alley.id),
    undo: () => removeFloor(services, alley),
  });
  const created = await loadFloor(services, alley.id);
  if (!created) throw busy("The alley was deleted while its floor was being opened.");
  return created;
}

/** The floor is written last, so that whenever a floor exists, its lanes and its board point to its alley. */
async function createFloor(services: Store, alley: AlleyRecord): Promise<void> {
  const gameIds = await inParallel(laneNumbersOf(alley), (number) => linkLane(services, alley.id, number));
  await saveBoard(services, alley.id);
  await saveLedger(
    services,
    { key: itemKey(alley.id, FLOOR), packing: PACKING },
    unsavedLedger(gameIds.map((gameId) => ({ version: 0, gameId }))),
  );
}

/** Writes the items of the alley's lanes that come after the first `existing`. */
export async function linkLanes(services: Store, alley: AlleyRecord, existing: number): Promise<void> {
  const numbers = laneNumbersOf(alley).slice(existing, alley.laneCount);
  await addChild({
    write: () => inParallel(numbers, (number) => linkLane(services, alley.id, number)),
    loadOwner: () => loadAlley(services, alley.id),
    undo: () => removeFloor(services, alley),
  });
}

/**
 * Every game that the change moves, or puts on its first lanes, is added to the floor's `pending`. The stream then
 * finishes starting it and tells it its lanes, if the request dies. A later change takes it off once that is done.
 */
export function changeFloor(
  services: Store,
  alley: AlleyRecord,
  change: Pick<Change, "stamp" | "keyed">,
  decide: (floor: Floor, ledger: Ledger<Floor>) => Floor | Promise<Floor>,
): Promise<ChangeResult<Floor>> {
  let checked: Promise<(id: string, floor: Floor) => boolean> | undefined;
  let open: string[] = [];
  const load = async (): Promise<Ledger<Floor>> => {
    const ledger = await loadOrCreateFloor(services, alley);
    // Only the first attempt reads the games. A change that has lost a race must be quick, or it loses the next too.
    checked ??= checkFollowed(services, ledger);
    const hasFollowed = await checked;
    open = gamesToFollow(ledger.pending).filter((id) => !hasFollowed(id, ledger.state));
    return { ...ledger, pending: undefined };
  };
  const attributesOf = (before: Floor, after: Floor): Item => {
    const changed = changedLanes(before, after).join();
    const pending = [...new Set([...open, ...movedGames(before, after)])].join();
    return {
      ...(changed && { ...WATCHED, changed: { S: changed } }),
      ...(pending && { pending: { S: pending } }),
    };
  };
  const ledgerItem = { key: itemKey(alley.id, FLOOR), packing: PACKING, load, attributesOf };
  return changeLedger(services, ledgerItem, change, decide);
}

/**
 * Reads the games in the floor's `pending`. Returns a test for those that need nothing more. The test takes a floor,
 * because a game that was up to date may have been moved again by the change that won a race.
 */
async function checkFollowed(
  services: Store,
  { state, pending }: Ledger<Floor>,
): Promise<(id: string, floor: Floor) => boolean> {
  const followed = await inParallel(gamesToFollow(pending), async (id) => {
    const record = await games.loadIfReadable(services, id);
    const isBehind = async () => record && (record.hidden || !(await knowsItsLanes(services, record, state)));
    return (await unlessUnreadable(services, id, isBehind)) ? undefined : id;
  });
  return (id, floor) => followed.includes(id) && lanesOf(floor, id).join() === lanesOf(state, id).join();
}

/**
 * Whether the game needs no word of where the floor has it. A game whose next game has taken over keeps the lanes that it
 * was bowled on, and one that is full can be told nothing.
 */
export async function knowsItsLanes(services: Store, record: GameRecord, floor: Floor): Promise<boolean> {
  const { party, next } = games.stateOf(record);
  const lanes = lanesOf(floor, record.id);
  if (isFull(record) || lanes.join() === party?.lanes?.join()) return true;
  if (lanes.length > 0) return false;
  return next !== undefined || (await games.loadIfReadable(services, successorOf(record.id))) !== undefined;
}

/** Puts a hidden game on lanes, with the write that decides its start. */
export async function giveLanes(
  services: Store,
  alley: AlleyRecord,
  hidden: GameRecord,
  place: (floor: Floor) => Promise<Floor>,
): Promise<void> {
  await revive(services, hidden);
  try {
    await changeFloor(services, alley, floorChangeFor("start", hidden), place);
  } catch (error) {
    // The game is not on the alley's list yet, so the sweep of a deleted alley would never find it.
    if (!(await loadAlley(services, alley.id))) await saveTombstoneRegardless(services, hidden);
    // Only a refusal proves that the game got no lanes. After any other failure, the floor's write may have
    // succeeded.
    else if (error instanceof Problem && error.code !== "busy") await abandon(services, hidden);
    throw error;
  }
}

/** Takes a deleted game off its lanes. Writes nothing if the game is on none. */
export async function vacateLanes(services: Store, alleyId: string, game: GameHeading): Promise<void> {
  if (lanesOf((await loadFloor(services, alleyId))?.state ?? [], game.id).length === 0) return;
  const alley = await loadAlley(services, alleyId);
  if (alley)
    await changeFloor(services, alley, floorChangeFor("vacate", game), (floor) =>
      allowed(decideLanes(floor, game.id, [])),
    );
}

/** Removes the floor, the items of its lanes and its board, and the hidden games that only the floor names. */
export async function removeFloor(services: Store, alley: AlleyRecord): Promise<void> {
  await inParallel(
    gamesToFollow((await getItem(services, itemKey(alley.id, FLOOR)))?.pending?.S),
    async (id) => {
      const game = await games.loadIfReadable(services, id);
      if (game?.hidden) await saveTombstoneRegardless(services, game);
    },
  );
  await inParallel(laneNumbersOf(alley), (number) => removeLane(services, alley.id, number));
  await removeBoard(services, alley.id);
  await deleteItem(services, itemKey(alley.id, FLOOR));
}

/** Reads a stream record of the floor: its state, and the numbers of the lanes that the write changed. */
export function floorIn(item: Item): { readonly floor: Floor; readonly changed: readonly number[] } {
  return { floor: ledgerIn(item, PACKING).state, changed: item.changed?.S?.split(",").map(Number) ?? [] };
}

/**
 * The idempotency key for one step, such as "start", that changes the floor once for a game. It includes the
 * creation time, because a game can be deleted and later created again under the same id.
 */
export function floorChangeFor(step: string, game: GameHeading): Change {
  return stepFor(step, game, `${game.id} ${alleyOf(game)?.created}`);
}

/** The ids of lanes and boards derive from the alley's id, but do not reveal it. */
export function laneIdOf(alley: string, number: number): string {
  return deriveId(alley, [LANE, String(number)]);
}

export function boardIdOf(alley: string): string {
  return deriveId(alley, [BOARD]);
}

/** Returns the numbers of all the lanes that the alley has or once had. */
export function laneNumbersOf({ mostLanes }: AlleyRecord): number[] {
  return Array.from({ length: mostLanes }, (_, index) => index + 1);
}

export async function loadLane(services: Store, laneId: string): Promise<LaneRecord | undefined> {
  const item = isId(laneId) ? await getKnownItem(services, itemKey(laneId, LANE)) : undefined;
  return (
    item && { laneId, number: numberIn(item, "lane"), alley: item.alley?.S, gameId: item.game?.S || undefined }
  );
}

/**
 * Creates the lane's item, or adds the alley to a format 1 item. Returns the id of the game that the item
 * named.
 */
async function linkLane(services: Store, alley: string, number: number): Promise<string | undefined> {
  // A release that knows only format 1 changes a lane only if its item has `since`. Removing `since` stops such
  // a release from changing the game id after it has been returned here.
  const update = updateOf({
    set: { ...formatted(2), alley: { S: alley }, lane: numeric(number) },
    remove: ["since"],
  });
  const item = await updateAndRead(services, itemKey(laneIdOf(alley, number), LANE), update);
  return item?.game?.S || undefined;
}

function removeLane(services: Store, alley: string, number: number): Promise<void> {
  return deleteItem(services, itemKey(laneIdOf(alley, number), LANE));
}

/** Returns the id of the board's alley. */
export async function loadBoard(services: Store, boardId: string): Promise<string | undefined> {
  const item = isId(boardId) ? await getKnownItem(services, itemKey(boardId, BOARD)) : undefined;
  return item && textIn(item, "alley");
}

async function saveBoard(services: Store, alley: string): Promise<void> {
  await putItem(services, { ...itemKey(boardIdOf(alley), BOARD), ...formatted(2), alley: { S: alley } }, {});
}

function removeBoard(services: Store, alley: string): Promise<void> {
  return deleteItem(services, itemKey(boardIdOf(alley), BOARD));
}
