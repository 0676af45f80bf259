// Stores a lane's held balls, in one ledger that the feed and the desks take turns to change.
//
// Placing balls changes their game too. So the desk's request first saves a claim in the ledger: its settlement, which
// names one version of the game. Whoever finds that claim tries the game's write, which can succeed only once, and then
// removes the claim.

import { MAX_LANES, withHeldBalls } from "../../domain/alley/floor.ts";
import {
  decidePlacing,
  type GameAtVersion,
  type HeldBalls,
  NO_HELD_BALLS,
  type Settlement,
  withSettlement,
} from "../../domain/alley/held-balls.ts";
import { loadAlley } from "../alleys/alley.ts";
import { changeFloor, loadFloor } from "../alleys/floor.ts";
import type { GameServices } from "../games/hosts.ts";
import { games } from "../games/keeper.ts";
import { type Change, type ChangeResult, internalChange } from "../keeper/changes.ts";
import { changeLedger, deflated, type Ledger, loadLedger, unsavedLedger } from "../keeper/ledger.ts";
import { addChild, removeSome } from "../owners/owner.ts";
import { Problem } from "../problem.ts";
import type { Store } from "../services.ts";
import { textIn } from "../table/attributes.ts";
import { deleteItem } from "../table/dynamo.ts";
import { type ItemKey, itemKey, PENDING } from "../table/keys.ts";
import type { Consumer } from "../table/stream.ts";

const HELD = "held#";

const RECENT_KEYS = 32;

export interface LaneAtAlley {
  readonly alley: string;
  readonly number: number;
}

interface Claim {
  /** The digest of the request's idempotency key. */
  readonly request: number;
  readonly settlement: Settlement;
  readonly leftAt?: GameAtVersion;
}

export interface StoredBalls extends HeldBalls {
  readonly claim?: Claim;
  /** The latest claims whose game had changed first, so that a retry of such a request is refused too. */
  readonly refused?: readonly number[];
}

const PACKING = deflated<StoredBalls>();

/** Finishes a request that died after its write to the ledger. */
export const HELD_BALLS_FOLLOW_UP: Consumer<GameServices> = {
  handles: ({ sk }) => sk?.S?.startsWith(HELD) === true,
  consume: async (item, services) => {
    const number = Number(textIn(item, "sk").slice(HELD.length));
    await finishHeldBalls(services, { alley: textIn(item, "pk"), number });
  },
};

/** Loads the lane's held balls, after carrying out any claim on them. It also brings the floor's count up to date. */
export async function finishHeldBalls(services: GameServices, lane: LaneAtAlley): Promise<Ledger<StoredBalls>> {
  const ledger = await withoutClaim(services, lane);
  await countOnFloor(services, lane, ledger);
  return ledger;
}

/** `decide` gets a ledger that has no claim. Call `finishHeldBalls` afterwards. */
export async function changeHeldBalls(
  services: GameServices,
  lane: LaneAtAlley,
  change: Change,
  decide: (held: StoredBalls, ledger: Ledger<StoredBalls>) => Promise<StoredBalls>,
): Promise<Pick<ChangeResult<unknown>, "replayed">> {
  return save(services, lane, change, () => withoutClaim(services, lane), decide);
}

/** Removes a deleted alley's held balls. Returns true if none are left. */
export function sweepHeldBalls(services: Store, alley: string): Promise<boolean> {
  return removeSome(services, { partition: alley, prefix: HELD }, MAX_LANES);
}

async function withoutClaim(services: GameServices, lane: LaneAtAlley): Promise<Ledger<StoredBalls>> {
  const ledger = await load(services, lane);
  const { claim } = ledger.state;
  if (!claim) return ledger;
  const step = internalChange("place held balls", `${lane.number} ${ledger.version} ${claim.request}`);
  const isPlaced = await placeInGame(services, step, claim.settlement);
  const release = async ({ claim: present, ...held }: StoredBalls): Promise<StoredBalls> => {
    if (present?.request !== claim.request) return { ...held, claim: present };
    if (isPlaced) return { ...held, ...withSettlement(held, claim.settlement, claim.leftAt) };
    return { ...held, refused: [claim.request, ...(held.refused ?? [])].slice(0, RECENT_KEYS) };
  };
  await save(services, lane, step, () => load(services, lane), release);
  return withoutClaim(services, lane);
}

/** Returns false if the balls are not in the game and never will be, because the game has changed or gone. */
async function placeInGame(services: GameServices, step: Change, settlement: Settlement): Promise<boolean> {
  const { gameId = "", gameVersion, place = [] } = settlement;
  const record = await games.loadIfReadable(services, gameId);
  const change = { ...step, isMeantFor: (version: number) => version === gameVersion };
  try {
    if (record) await games.change(services, record, change, (game) => decidePlacing(game, place));
    return record !== undefined;
  } catch (error) {
    if (error instanceof Problem && error.code !== "busy") return false;
    throw error;
  }
}

async function countOnFloor(services: Store, lane: LaneAtAlley, ledger: Ledger<StoredBalls>): Promise<void> {
  const { version, state } = ledger;
  const onFloor = version > 0 && (await loadFloor(services, lane.alley))?.state[lane.number - 1];
  const alley = onFloor && (onFloor.held?.version ?? 0) < version && (await loadAlley(services, lane.alley));
  if (!alley) return;
  const step = internalChange("count held balls", `${lane.number} ${onFloor.version} ${version}`);
  await changeFloor(services, alley, step, (floor) =>
    withHeldBalls(floor, lane.number, { balls: state.balls.length, version }),
  );
}

async function save(
  services: Store,
  lane: LaneAtAlley,
  change: Change,
  loadLedger: () => Promise<Ledger<StoredBalls>>,
  decide: (held: StoredBalls, ledger: Ledger<StoredBalls>) => Promise<StoredBalls>,
): Promise<Pick<ChangeResult<unknown>, "replayed">> {
  const key = keyOf(lane);
  const item = {
    key,
    packing: PACKING,
    load: loadLedger,
    recentKeys: RECENT_KEYS,
    attributesOf: () => PENDING,
  };
  let replayed = false;
  await addChild({
    write: async () => ({ replayed } = await changeLedger(services, item, change, decide)),
    loadOwner: () => loadAlley(services, lane.alley),
    undo: () => deleteItem(services, key),
  });
  return { replayed };
}

async function load(services: Store, lane: LaneAtAlley): Promise<Ledger<StoredBalls>> {
  return (await loadLedger(services, keyOf(lane), PACKING)) ?? unsavedLedger(NO_HELD_BALLS);
}

function keyOf({ alley, number }: LaneAtAlley): ItemKey {
  return itemKey(alley, `${HELD}${number}`);
}
