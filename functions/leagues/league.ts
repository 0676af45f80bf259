// A league's own item, and who may use it. Its rules, roster and schedule are all in that item, so a change to
// any of them is one write.

import type { League } from "../../domain/league/league.ts";
import type { Gate, IncomingRequest } from "../access/gate.ts";
import type { Caller } from "../access/permissions.ts";
import { fingerprintOf } from "../access/tokens.ts";
import { callerByAlleyToken } from "../alleys/alley.ts";
import { isId } from "../ids.ts";
import { internalChange } from "../keeper/changes.ts";
import { deflated } from "../keeper/ledger.ts";
import { OwnerLedger } from "../owners/owner.ts";
import { Problem } from "../problem.ts";
import type { Store } from "../services.ts";
import { numeric, textIn } from "../table/attributes.ts";
import { type Item, updateAndRead } from "../table/dynamo.ts";
import { itemKey } from "../table/keys.ts";

export const LEAGUE = "league";

export interface LeagueState {
  /** Absent once the league is deleted. */
  readonly league?: League;
  /** The fingerprint of the secretary's token. */
  readonly secretary: string;
  readonly alley?: string;
  /** When it was created, in epoch milliseconds. */
  readonly created: number;
  /** The digest of the request that created it, by which a retry is recognised. */
  readonly request: number;
  /** When the table may drop the item, in epoch seconds. Set once the league is deleted and swept. */
  readonly expires?: number;
}

export interface LeagueRecord extends LeagueState {
  readonly id: string;
  readonly version: number;
}

export interface ActiveLeague extends LeagueRecord {
  readonly league: League;
}

export const leagues = new OwnerLedger<LeagueState>({
  sortKey: LEAGUE,
  // Every score rewrites this item and every reader loads it. A schedule deflates to a sixth of its JSON.
  packing: deflated(),
  contents: "league",
  notFound: noSuchLeague,
});

export const LEAGUE_GATE: Gate<ActiveLeague> = {
  find: (services, { params }) => findLeague(services, params.id),
  identify,
};

/** Also finds a deleted league, so that a request to delete it can be retried. */
export const LEAGUE_GATE_EVEN_DELETED: Gate<LeagueRecord> = {
  find: async (services, { params }) =>
    (await loadLeague(services, params.id)) ?? Promise.reject(noSuchLeague()),
  identify,
};

async function identify(
  services: Store,
  { secretary, alley }: LeagueRecord,
  { token = "" }: IncomingRequest,
): Promise<Caller> {
  return secretary === fingerprintOf(token)
    ? { role: "secretary" }
    : callerByAlleyToken(services, alley, token);
}

export async function loadLeague(services: Store, id: string): Promise<LeagueRecord | undefined> {
  const ledger = isId(id) ? await leagues.load(services, id) : undefined;
  return ledger && { ...ledger.state, id, version: ledger.version };
}

/** Returns undefined for a deleted league. */
export async function loadActiveLeague(services: Store, id: string): Promise<ActiveLeague | undefined> {
  const record = await loadLeague(services, id);
  return isActiveLeague(record) ? record : undefined;
}

export async function findLeague(services: Store, id: string): Promise<ActiveLeague> {
  return orNoSuchLeague(await loadLeague(services, id));
}

export function leagueIn(item: Item): LeagueRecord {
  const { state, version } = leagues.read(item);
  return { ...state, id: textIn(item, "pk"), version };
}

export function isActiveLeague<State extends LeagueState>(
  state?: State,
): state is State & { readonly league: League } {
  return state?.league !== undefined;
}

export function orNoSuchLeague<State extends LeagueState>(state?: State): State & { readonly league: League } {
  if (!isActiveLeague(state)) throw noSuchLeague();
  return state;
}

export function noSuchLeague(): Problem {
  return new Problem("not-found", "No league has this id. Check the id; the league may have been deleted.");
}

export function isSecretary(state: LeagueState | undefined, token = ""): boolean {
  return isActiveLeague(state) && state.secretary === fingerprintOf(token);
}

/**
 * Raises the league's version, and returns the league. Call it after writing scores or starting a match: a
 * change to the schedule that checked for those before they were written then loses its race, and checks again.
 */
export async function raiseLeagueVersion(services: Store, id: string): Promise<LeagueRecord | undefined> {
  const item = await updateAndRead(services, itemKey(id, LEAGUE), {
    UpdateExpression: "ADD version :one",
    ConditionExpression: "attribute_exists(pk)",
    ExpressionAttributeValues: { ":one": numeric(1) },
  });
  return item && leagueIn(item);
}

/** Does nothing if the league has already been swept. */
export async function markLeagueDeleted(services: Store, id: string): Promise<void> {
  const record = await loadLeague(services, id);
  if (record && !record.expires)
    await leagues.markDeleted(services, id, internalChange("delete", String(record.version)));
}
