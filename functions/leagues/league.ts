// A league's own item, and who may use it. Its rules, roster and schedule are all in that item, so a change to
// any of them is one write.

import type { Ending } from "../../domain/alley/access.ts";
import { LEAGUE_TOKEN_ENDED } from "../../domain/league/ended-token.ts";
import type { League } from "../../domain/league/league.ts";
import type { Gate, IncomingRequest } from "../access/gate.ts";
import type { Caller } from "../access/permissions.ts";
import { fingerprintOf } from "../access/tokens.ts";
import { callerByAlleyToken, endAtAlley } from "../alleys/alley.ts";
import { isId } from "../ids.ts";
import { internalChange } from "../keeper/changes.ts";
import { deflated } from "../keeper/ledger.ts";
import { listingIn, listingsOf } from "../owners/listings.ts";
import { OwnerLedger } from "../owners/owner.ts";
import { Problem } from "../problem.ts";
import type { Store } from "../services.ts";
import { formatted, numeric, textIn, unlessUnreadable } from "../table/attributes.ts";
import { type Item, inParallel, updateAndRead } from "../table/dynamo.ts";
import { itemKey, PENDING } from "../table/keys.ts";
import { queryAll } from "../table/query.ts";

export const LEAGUE = "league";

const RULES_OF_FORMAT_3 = [
  "scoring",
  "rounding",
  "blindPercent",
  "blindScore",
  "blindHandicap",
  "blindFreeNights",
  "blindAgainstBlind",
  "newcomer",
  "dues",
] as const;

export interface LeagueState {
  /** Absent once the league is deleted. */
  readonly league?: League;
  /**
   * The version that callers see. The item's own version will not do, as every score raises that. Absent in a league
   * that was last edited by an earlier release, which is shown as version 0.
   */
  readonly revision?: number;
  /** The fingerprint of the secretary's token. */
  readonly secretary: string;
  /** How often that token has been replaced, which is its serial number in the league. */
  readonly serial?: number;
  /** The serial of the alley's credential that the token ends with. @default 0 */
  readonly madeWith?: number;
  /** The league's tokens that ended lately. */
  readonly ended?: readonly Ending[];
  /** The ids of the next seasons that were made with the league's token. Their tokens end with it. */
  readonly nextSeasons?: readonly string[];
  /** If this league's token ends with last season's: the serial that last season's token had when this one was set. */
  readonly lastSeasonSerial?: number;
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
  attributesOf: (state) => ({ ...PENDING, ...(needsFormat3(state) && formatted(3)) }),
});

// An older release would take no notice of a token that has ended, of the league's past, or of the newer rules.
function needsFormat3({ serial, madeWith, nextSeasons, league }: LeagueState): boolean {
  if (serial || madeWith || nextSeasons) return true;
  if (!league) return false;
  const { teams, members, earlierRules, removed, time, rules } = league;
  const hasPast = [...teams, ...members].some(({ joined, left, earlier }) => joined ?? left ?? earlier);
  const hasNewerRule = RULES_OF_FORMAT_3.some((rule) => rules[rule] !== undefined);
  return (
    hasPast || hasNewerRule || teams.some(({ order }) => order) || Boolean(earlierRules ?? removed ?? time)
  );
}

/**
 * Returns the state with its `revision` raised. An earlier release showed the item's version as the ETag, so a league's
 * first revision is above that, and no caller has it cached.
 */
export function revised(state: LeagueState, itemVersion: number): LeagueState {
  return { ...state, revision: (state.revision ?? itemVersion) + 1 };
}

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
  record: LeagueRecord,
  { token = "" }: IncomingRequest,
): Promise<Caller> {
  if (record.secretary !== fingerprintOf(token)) return callerByAlleyToken(services, record.alley, token);
  return (
    (await secretaryOf(services, record, token)) ??
    Promise.reject(new Problem("wrong-token", LEAGUE_TOKEN_ENDED))
  );
}

/** Returns the caller if `token` is the league's, and has not ended. */
export async function secretaryOf(
  services: Store,
  record: LeagueRecord,
  token = "",
): Promise<Caller | undefined> {
  const { id, secretary, serial = 0, league } = record;
  if (secretary !== fingerprintOf(token) || (await endOfToken(services, record)) !== undefined)
    return undefined;
  return {
    role: "secretary",
    credential: { serial, league: id },
    who: { role: "secretary", name: league?.name },
  };
}

/** Returns when the league's token of that serial ended, in epoch seconds, or undefined if it has not. */
export async function endOfToken(
  services: Store,
  { serial: present = 0, madeWith = 0, ended, alley }: LeagueState,
  serial = present,
): Promise<number | undefined> {
  if (serial !== present) return ended?.find((ending) => ending.serial === serial)?.at ?? 0;
  return alley === undefined ? undefined : endAtAlley(services, alley, madeWith, "leagues");
}

/** Returns the league that one of an alley's listings names, unless it is deleted or unreadable. */
export function loadListedLeague(services: Store, listing: Item): Promise<ActiveLeague | undefined> {
  const { id } = listingIn(listing);
  return unlessUnreadable(services, id, () => loadActiveLeague(services, id));
}

export async function leaguesAt(services: Store, alley: string): Promise<ActiveLeague[]> {
  const listings = await queryAll(services, listingsOf(alley, "league"));
  const records = await inParallel(listings, (listing) => loadListedLeague(services, listing));
  return records.filter((record) => record !== undefined);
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
