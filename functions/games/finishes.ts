// Raises `game.finished`. The events are worked out from the game's journal, so none is missed if the game is finished,
// reopened and finished again before the stream shows it. Deleting a game removes its journal, so that write copies the
// finishes into the tombstone.

import { type Finish, finishesOf } from "../../domain/bowling/finishes.ts";
import type { GameState } from "../../domain/bowling/game.ts";
import { whoseTurn } from "../../domain/bowling/turn.ts";
import { announce, REMEMBERED_DAYS } from "../events/raising.ts";
import { deflated } from "../keeper/ledger.ts";
import { firstVersionOf, type GameRecord, gameKey, isLive, type Tombstone } from "../keeper/record.ts";
import type { Store } from "../services.ts";
import { bytesIn, numberIn, numeric, unlessDamaged } from "../table/attributes.ts";
import { type Item, updateItem } from "../table/dynamo.ts";
import { HAS_TOTALS } from "../table/keys.ts";
import { daysFromNow, isoTime } from "../time.ts";
import type { HostRules, HostSteps } from "./hosts.ts";
import { games, isImported } from "./keeper.ts";

/** A finish with its time, and the time at which its game was created, both in epoch seconds. */
interface TimedFinish extends Finish {
  readonly at: number;
  readonly created: number;
}

/** The last finish that was announced. A game that is deleted and created again has the same id, and starts at version 0. */
type Announced = Pick<TimedFinish, "created" | "version">;

const PACKING = /* @__PURE__ */ deflated<TimedFinish[]>();

/** A deployment has these rules only while events are on. */
export const FINISH_RULES: HostRules = { attributesOnChange, attributesOnDeletion: finishesAttribute };

export const FINISH_STEPS: HostSteps = {
  afterChange: announceFinishes,
  afterDeletion: announceFinishes,
  afterUndoing: announceFinishes,
};

/** Returns the attribute in which a game's tombstone keeps its finishes until they have been announced. */
export function finishesAttribute(record: GameRecord): Item {
  // A game that is still hidden was never successfully created, so nobody saw it.
  const finishes = record.hidden ? [] : finishesIn(record);
  return finishes.length > 0 ? { finishes: { B: PACKING.pack(finishes) } } : {};
}

// `announceFrom` is the first version at which the game was over while events were on. Without it, correcting a game
// from before events were turned on would announce its old finish too.
function attributesOnChange(state: GameState, game: GameRecord): Item {
  if (game.attributes.announceFrom || isImported(game) || whoseTurn(state)) return {};
  // A game that is being created has no stored version.
  return { announceFrom: numeric(Number(game.attributes.version?.N ?? -1) + 1), ...HAS_TOTALS };
}

async function announceFinishes(services: Store, stored: GameRecord | Tombstone): Promise<void> {
  if (!stored.attributes.announceFrom) return;
  // What was announced is remembered for only so long, so an older finish may have been sent already.
  const recent = finishesIn(stored).filter(({ at }) => at > daysFromNow(services, 1 - REMEMBERED_DAYS));
  await announce<Announced>(services, ["game", stored.id], (announced) => {
    const fresh = recent.filter((finish) => !announced || isLater(finish, announced));
    const events = fresh.map(({ at, created, ...finish }) => ({
      key: `${created} ${finish.version}`,
      event: { type: "game.finished" as const, timestamp: isoTime(at), data: { gameId: stored.id, ...finish } },
    }));
    const last = fresh.at(-1);
    return last && { announced: { created: last.created, version: last.version }, events };
  });
  if (stored.attributes.finishes) await removeFinishes(services, stored);
}

// A deleted game's scores and metadata must not stay in its tombstone for the month that it is kept.
async function removeFinishes(services: Store, tombstone: GameRecord | Tombstone): Promise<void> {
  await updateItem(services, gameKey(tombstone), {
    UpdateExpression: "REMOVE finishes",
    ConditionExpression: "finishes = :seen",
    ExpressionAttributeValues: { ":seen": { B: bytesIn(tombstone.attributes, "finishes") } },
  });
}

function finishesIn(stored: GameRecord | Tombstone): TimedFinish[] {
  const { attributes } = stored;
  if (!isLive(stored))
    return attributes.finishes ? unlessDamaged(() => PACKING.unpack(bytesIn(attributes, "finishes"))) : [];
  if (!attributes.announceFrom) return [];
  const [from, first] = [numberIn(attributes, "announceFrom"), firstVersionOf(stored)];
  const timeOf = (version: number): number => stored.entries[version]?.at ?? 0;
  return games
    .fromEvents(stored, (setup, events) => finishesOf({ setup, events }, from, first))
    .map((finish) => ({ ...finish, at: timeOf(finish.version), created: timeOf(0) }));
}

function isLater(one: Announced, other: Announced): boolean {
  return (one.created - other.created || one.version - other.version) > 0;
}
