// An alley's own item, who may use it, and the attributes that mark a game as the alley's.

import { type Access, endOf, FIRST_ACCESS } from "../../domain/alley/access.ts";
import type { Setup } from "../../domain/bowling/game.ts";
import { SCORING_NAMES, type ScoringName, unlessTraditional } from "../../domain/bowling/scoring.ts";
import type { Gate } from "../access/gate.ts";
import { type Caller, STRANGER } from "../access/permissions.ts";
import { hashToken, sameHash } from "../access/tokens.ts";
import { regularsAttribute } from "../games/keeper.ts";
import { isId } from "../ids.ts";
import type { GameHeading } from "../keeper/record.ts";
import type { OwnerItem } from "../owners/owner.ts";
import { Problem } from "../problem.ts";
import type { Runtime, Store } from "../services.ts";
import {
  bytesIn,
  formatted,
  getKnownItem,
  numberIn,
  numeric,
  textIn,
  unlessDamaged,
} from "../table/attributes.ts";
import { IF_NEW, type Item, putItem, updateItem, updateOf } from "../table/dynamo.ts";
import { itemKey, keyOfItem, PENDING, WATCHED } from "../table/keys.ts";
import type { NewAlley } from "./contract.ts";

export const ALLEY = "alley";

export const DEFAULT_TIME_ZONE = "UTC";

// The attribute that counts the steps of a deleted alley's sweep. Only a deleted alley has it. It is stored as
// "version", by which the stream puts an item's records in order.
const SWEEP_STEP = "version";

export interface AlleyRecord extends Required<NewAlley> {
  readonly id: string;
  /** The most lanes that it has had. A removed lane's item stays, until the alley is swept. */
  readonly mostLanes: number;
  /** The version at which its settings last changed, if they have. It is stored as `settings`. */
  readonly settingsVersion?: number;
  readonly ownerHash: Buffer;
  /** It is stored as `credentials`, once the alley has had a member of staff or a new token. */
  readonly access: Access;
  /** Counts the changes to `access`. */
  readonly accessVersion: number;
  /** The digest of the request that created it, by which a retry is recognised. */
  readonly request: number;
  /** Counts the changes to its settings and its token. It is stored as `revision`. */
  readonly version: number;
  /** Set once the alley is deleted. A deleted alley's name is empty. */
  readonly deleted?: { readonly sweepStep: number };
}

export interface AlleyOfGame {
  readonly alley: string;
  /** When the game was created, in epoch milliseconds. */
  readonly created: number;
}

export const OWNER: Caller = { role: "alley", isOrganiser: true, alleyRole: "owner", who: { role: "owner" } };

export const ALLEY_GATE: Gate<AlleyRecord> = {
  find: (services, { params }) => findAlley(services, params.id),
  identify: (_, alley, { token }) => alleyCaller(alley, token),
};

/** Also finds a deleted alley, so that a request to delete it can be retried. */
export const ALLEY_GATE_EVEN_DELETED: Gate<AlleyRecord> = {
  find: async (services, { params }) => orNoSuchAlley(await loadAlleyEvenDeleted(services, params.id)),
  identify: ALLEY_GATE.identify,
};

/** An alley's item dates from format 1, and is not a ledger as the items of other owners are. */
export const ALLEY_ITEM: OwnerItem = {
  isDeleted: (item) => alleyIn(item).deleted !== undefined,
  saveSweepStep,
};

export function alleyCaller(alley: AlleyRecord | undefined, token = ""): Caller {
  if (!alley) return STRANGER;
  const sent = hashToken(token);
  if (sameHash(sent, alley.ownerHash)) return { ...OWNER, credential: { serial: alley.access.owner } };
  const member = alley.access.staff.find(({ hash }) => sameHash(sent, Buffer.from(hash, "base64url")));
  if (!member) return STRANGER;
  const { id, name, role, serial } = member;
  const credential = { serial, isDesk: role === "desk" || undefined };
  return { role: "alley", isOrganiser: true, alleyRole: role, staffId: id, who: { role, name }, credential };
}

/**
 * Returns when one of the alley's credentials ended, or a token of one `kind` that it made, in epoch seconds. Returns
 * undefined if it has not. All have ended once the alley is deleted.
 */
export async function endAtAlley(
  services: Store,
  id: string,
  serial: number,
  kind?: "pinsetters" | "leagues",
): Promise<number | undefined> {
  const alley = await loadAlley(services, id);
  return alley ? endOf(alley.access, serial, kind) : 0;
}

/** Identifies the caller by the credentials of the alley that something belongs to, if it belongs to one. */
export async function callerByAlleyToken(
  services: Store,
  alley: string | undefined,
  token?: string,
): Promise<Caller> {
  return alleyCaller(alley === undefined ? undefined : await loadAlley(services, alley), token);
}

export async function findAlley(services: Store, id: string): Promise<AlleyRecord> {
  return orNoSuchAlley(await loadAlley(services, id));
}

export async function loadAlley(services: Store, id: string): Promise<AlleyRecord | undefined> {
  const alley = await loadAlleyEvenDeleted(services, id);
  return alley?.deleted ? undefined : alley;
}

export async function loadAlleyEvenDeleted(services: Store, id: string): Promise<AlleyRecord | undefined> {
  const item = isId(id) ? await getKnownItem(services, itemKey(id, ALLEY)) : undefined;
  return item && alleyIn(item);
}

export function alleyIn(item: Item): AlleyRecord {
  const deleted = item[SWEEP_STEP] && { sweepStep: numberIn(item, SWEEP_STEP) };
  return {
    id: textIn(item, "pk"),
    name: deleted ? "" : textIn(item, "title"),
    laneCount: numberIn(item, "laneCount"),
    mostLanes: numberIn(item, item.mostLanes ? "mostLanes" : "laneCount"),
    timeZone: item.timeZone?.S ?? DEFAULT_TIME_ZONE,
    scoring: SCORING_NAMES.find((name) => name === item.scoring?.S) ?? "traditional",
    settingsVersion: item.settings && numberIn(item, "settings"),
    ownerHash: bytesIn(item, "tokenHash"),
    access: item.credentials
      ? unlessDamaged(() => JSON.parse(textIn(item, "credentials")) as Access)
      : FIRST_ACCESS,
    accessVersion: item.accessVersion ? numberIn(item, "accessVersion") : 0,
    request: numberIn(item, "request"),
    version: item.revision ? numberIn(item, "revision") : 0,
    deleted,
  };
}

export function saveNewAlley(services: Store, alley: AlleyRecord): Promise<boolean> {
  const item = {
    ...itemKey(alley.id, ALLEY),
    ...formatted(1),
    title: { S: alley.name },
    tokenHash: { B: alley.ownerHash },
    laneCount: numeric(alley.laneCount),
    timeZone: { S: alley.timeZone },
    request: numeric(alley.request),
    // An older release would take no notice of it, and start games of ten-pin.
    ...(alley.scoring !== "traditional" && { ...formatted(3), scoring: { S: alley.scoring } }),
  };
  return putItem(services, item, IF_NEW);
}

/** Needs the alley with its version raised by one. Returns false if the alley has changed since, or is deleted. */
export function saveAlleySettings(services: Store, alley: AlleyRecord): Promise<boolean> {
  const update = updateOf({
    set: {
      ...formatted(3),
      title: { S: alley.name },
      timeZone: { S: alley.timeZone },
      scoring: { S: alley.scoring },
      laneCount: numeric(alley.laneCount),
      mostLanes: numeric(alley.mostLanes),
      revision: numeric(alley.version),
      settings: numeric(alley.version),
      ...PENDING,
      ...WATCHED,
    },
    when: "attribute_exists(title) AND (attribute_not_exists(revision) OR revision < :revision)",
  });
  return updateItem(services, itemKey(alley.id, ALLEY), update);
}

/** Starts the alley's sweep. Marking it again restarts a sweep that the stream gave up. */
export async function markAlleyDeleted(
  services: Store,
  { id, deleted, settingsVersion, scoring }: AlleyRecord,
): Promise<void> {
  const update = updateOf({
    set: {
      ...formatted(settingsVersion === undefined && scoring === "traditional" ? 2 : 3),
      [SWEEP_STEP]: numeric(deleted ? deleted.sweepStep + 1 : 0),
      ...PENDING,
      ...WATCHED,
    },
    remove: ["title", "credentials"],
    when: `attribute_exists(pk) AND (attribute_not_exists(${SWEEP_STEP}) OR ${SWEEP_STEP} < :${SWEEP_STEP})`,
  });
  await updateItem(services, itemKey(id, ALLEY), update);
}

async function saveSweepStep(services: Store, item: Item, expires?: number): Promise<void> {
  const step = numberIn(item, SWEEP_STEP);
  const update = updateOf({
    set: { [SWEEP_STEP]: numeric(step + 1), ...(expires && { expires: numeric(expires) }) },
    remove: expires ? ["watched", "pending"] : ["watched"],
    when: `${SWEEP_STEP} = :seen`,
    values: { ":seen": numeric(step) },
  });
  await updateItem(services, keyOfItem(item), update);
}

/** Returns the alley that a game is bowled at. It works for a deleted game too. */
export function alleyOf({ attributes }: GameHeading): AlleyOfGame | undefined {
  return attributes.alley && { alley: textIn(attributes, "alley"), created: numberIn(attributes, "created") };
}

/** Returns a new game, or a new league's rules, with the alley's scoring if it names none. */
export function withAlleysScoring<Asked extends { readonly scoring?: ScoringName }>(
  asked: Asked,
  { scoring }: AlleyRecord,
): Asked {
  return asked.scoring ? asked : { ...asked, ...unlessTraditional(scoring) };
}

export function alleyAttributes(services: Runtime, alley: string, setup: Setup): Item {
  return { alley: { S: alley }, created: numeric(services.now()), ...regularsAttribute(setup) };
}

function orNoSuchAlley(alley?: AlleyRecord): AlleyRecord {
  if (!alley) throw new Problem("not-found", "No alley has this id.");
  return alley;
}
