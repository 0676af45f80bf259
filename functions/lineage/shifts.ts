// Stores an alley's lineage, as one item for each shift of four hours in UTC. Each game that was bowled in a shift has
// an attribute of its own there, so storing a count takes no read, and two games never race.

import { QUARTER_MS, quarterOf } from "../../domain/alley/lineage.ts";
import { groupBy } from "../../domain/group-by.ts";
import { alleyOf, loadAlley } from "../alleys/alley.ts";
import type { GameRecord, Tombstone } from "../keeper/record.ts";
import { addChild, removeSome } from "../owners/owner.ts";
import type { Store } from "../services.ts";
import { bytesIn, numeric, requireKnownFormat, textIn, unlessDamaged } from "../table/attributes.ts";
import { fixed } from "../table/bytes.ts";
import { deleteItem, type Item, inParallel, type Update, updateItem } from "../table/dynamo.ts";
import { type ItemKey, itemKey } from "../table/keys.ts";
import { queryAll } from "../table/query.ts";
import { type GameCount, gameCountOf, packCounts, unpackCounts } from "./game-count.ts";

const SHIFT = "lineage#";

// A write is billed by the size of the whole item, and four hours at a busy alley of 24 lanes come to about 1 KB. With
// shorter shifts, more games would be stored in two of them, so a year would cost more to read.
const QUARTERS_A_SHIFT = 16;

/** Starts the name of each game's attribute. */
const GAME = "_";

const VERSION_BYTES = 3;

const SHIFTS_A_STEP = 200;

/** Does nothing for a game that is at no alley. */
export async function countGame(services: Store, game: GameRecord | Tombstone): Promise<void> {
  const alley = alleyOf(game)?.alley;
  if (alley) await saveCount(services, alley, gameCountOf(game));
}

/** Stores a game's count, unless that of a later version is there already. */
export async function saveCount(services: Store, alley: string, count: GameCount): Promise<void> {
  const shifts = [...groupBy(count.counts, ({ quarter }) => quarter - (quarter % QUARTERS_A_SHIFT))];
  if (shifts.length === 0) return;
  await addChild({
    write: () =>
      inParallel(shifts, ([start, counts]) =>
        updateItem(services, keyOf(alley, start), updateFor({ ...count, counts }, start)),
      ),
    loadOwner: () => loadAlley(services, alley),
    undo: () => inParallel(shifts, ([start]) => deleteItem(services, keyOf(alley, start))),
  });
}

/** Needs days in UTC. Returns one count for each game in each shift of those days. */
export async function loadCounts(
  services: Store,
  alley: string,
  from: string,
  to: string,
): Promise<GameCount[]> {
  return (await queryAll(services, { partition: alley, prefix: SHIFT, from, to })).flatMap(countsIn);
}

/** Removes some of a deleted alley's shifts. Returns true if none are left. */
export function sweepLineage(services: Store, alley: string): Promise<boolean> {
  return removeSome(services, { partition: alley, prefix: SHIFT }, SHIFTS_A_STEP);
}

function keyOf(alley: string, start: number): ItemKey {
  return itemKey(alley, SHIFT + new Date(start * QUARTER_MS).toISOString());
}

// The value begins with the version, and DynamoDB compares binary values byte by byte. A game with no frames in the
// shift still stores its version, so that an earlier one that arrives late cannot bring them back.
function updateFor({ name, version, counts }: GameCount, start: number): Update {
  const bowled = counts.filter(({ frames }) => frames > 0);
  const value = Buffer.concat([fixed(version, VERSION_BYTES), packCounts(bowled, start)]);
  return {
    UpdateExpression: "SET #format = if_not_exists(#format, :format), #game = :value",
    ConditionExpression: "attribute_not_exists(#game) OR #game < :value",
    ExpressionAttributeNames: { "#format": "format", "#game": GAME + name },
    ExpressionAttributeValues: { ":format": numeric(3), ":value": { B: value } },
  };
}

function countsIn(shift: Item): GameCount[] {
  requireKnownFormat(shift);
  const start = quarterOf(Date.parse(textIn(shift, "sk").slice(SHIFT.length)));
  const countIn = (attribute: string): GameCount => {
    const value = bytesIn(shift, attribute);
    return {
      name: attribute.slice(GAME.length),
      version: value.readUIntBE(0, VERSION_BYTES),
      counts: unpackCounts(value.subarray(VERSION_BYTES), start),
    };
  };
  return unlessDamaged(() =>
    Object.keys(shift)
      .filter((name) => name.startsWith(GAME))
      .map(countIn),
  );
}
