// Keeps the results of a league's regulars and accounts in line with its scores.
//
// Each team's night has a ledger: an item that lists its postings, which say what each bowler gets from that night.
// Posting a night takes three steps, so that a retry can finish what a crash interrupted:
//
// 1. Save the new postings in the ledger, with the addresses of the results that must change (`unwritten`).
// 2. Write those results.
// 3. Save the ledger again, without `unwritten`.
//
// A change to scores posts its one night at once. A change to the claims, the regulars or the dates can affect the whole
// season, which is too much for one call. So `catchUp` posts a batch of nights and then writes the league's `claims`
// item. That write appears on the table's stream, which calls `catchUp` again for the next batch.

import { groupBy } from "../../domain/group-by.ts";
import type { League } from "../../domain/league/league.ts";
import { memberGamesOf, type Recipient, recipientsOf } from "../../domain/league/member-games.ts";
import type { TeamScores } from "../../domain/league/scores.ts";
import { rebuildTally } from "../bowlers/history.ts";
import {
  disputing,
  giving,
  keeping,
  type LeagueEdit,
  overruling,
  withdrawing,
  writeLeagueResult,
} from "../bowlers/league-results.ts";
import type { ResultAddress } from "../bowlers/results.ts";
import { deflated, type Ledger, ledgerIn, loadLedger, saveLedger, unsavedLedger } from "../keeper/ledger.ts";
import { addChild } from "../owners/owner.ts";
import type { Store } from "../services.ts";
import { textIn, unlessUnreadable } from "../table/attributes.ts";
import { deleteItem, inParallel } from "../table/dynamo.ts";
import { type ItemKey, itemKey, PENDING } from "../table/keys.ts";
import { type KeyRange, queryAll } from "../table/query.ts";
import type { Consumer } from "../table/stream.ts";
import { CLAIMS, type Claims, claimsItem } from "./claims.ts";
import { LEAGUE, leagueIn, loadActiveLeague } from "./league.ts";
import {
  addressOf,
  digestOf,
  type Night,
  type PlannedPosting,
  type Posting,
  planNight,
} from "./night-results.ts";
import { isScoresItem, loadScores, nightIn, scoresItem, type TeamNight, weekKey } from "./scores.ts";

const PREFIX = "posted#";

// A night of five members who each have a regular and an account takes about 250 calls to the table.
const NIGHTS_A_STEP = 24;

interface Posted {
  readonly postings: readonly Posting[];
  /** The `basisOf` the night that the postings were made from. */
  readonly basis?: string;
  /** The addresses at which the results may not match the postings yet. One that has no posting is to be withdrawn. */
  readonly unwritten?: readonly ResultAddress[];
}

/** A league with its claims, and who gets its games. */
interface Membership {
  readonly id: string;
  readonly league: League;
  readonly claims: Ledger<Claims>;
  readonly recipients: readonly Recipient[];
}

const PACKING = /* @__PURE__ */ deflated<Posted>();
const NOTHING_POSTED: Posted = { postings: [] };

export const MEMBER_RESULTS: readonly Consumer<Store>[] = [
  {
    handles: isScoresItem,
    consume: (item, services) => postScores(services, textIn(item, "pk"), [nightIn(item)]),
  },
  {
    handles: ({ sk }) => sk?.S === LEAGUE,
    consume: async (item, services) => {
      const { id, league } = leagueIn(item);
      if (league) await startCatchingUp(services, await withClaims(services, id, league));
    },
  },
  { handles: ({ sk }) => sk?.S === CLAIMS, consume: (item, services) => catchUp(services, textIn(item, "pk")) },
];

export function postedOf(league: string): KeyRange {
  return { partition: league, prefix: PREFIX };
}

/** With `hasGameChanged` it reads the match's games even if the scores are as they were. */
export async function postScores(
  services: Store,
  league: string,
  nights: readonly TeamNight[],
  hasGameChanged = false,
): Promise<void> {
  const membership = await loadMembership(services, league);
  if (!membership) return;
  await startCatchingUp(services, membership);
  if (membership.recipients.length > 0)
    await inParallel(nights, (night) => postNight(services, league, night, hasGameChanged));
}

/** Takes one step of any work that the stream has yet to do. A league that is deleted can give no more results. */
export async function postBeforeDeletion(services: Store, league: string): Promise<void> {
  // A damaged item must not stop the deletion, which is the way to be rid of it.
  await unlessUnreadable(services, league, async () => {
    const membership = await loadMembership(services, league);
    if (membership && (membership.recipients.length > 0 || membership.claims.version > 0))
      await postSomeNights(services, membership);
  });
}

async function startCatchingUp(services: Store, membership: Membership): Promise<void> {
  if (!isCaughtUp(membership)) await saveProgress(services, membership, undefined);
}

// If `caughtUpWith` is set but out of date, this call only clears it, and the next call starts to post. Suppose that we
// posted first: a date changes from 1 May to 8 May, we move some results, and the date changes back. `caughtUpWith` would
// match the league again, so nothing would move those results back to 1 May.
async function catchUp(services: Store, id: string): Promise<void> {
  const membership = await loadMembership(services, id);
  if (!membership || isCaughtUp(membership)) return;
  const isDone =
    membership.claims.state.caughtUpWith === undefined && (await postSomeNights(services, membership));
  await saveProgress(services, membership, isDone ? seasonDigestOf(membership) : undefined);
}

/**
 * The write is conditional, and is not retried if somebody else wrote the `claims` item first. Their write also appears on
 * the stream, so `catchUp` is called again either way.
 */
async function saveProgress(services: Store, { id, claims }: Membership, caughtUpWith?: string): Promise<void> {
  const item = claimsItem(services, id);
  await addChild({
    write: () => saveLedger(services, item, { ...claims, state: { ...claims.state, caughtUpWith } }, PENDING),
    loadOwner: () => loadActiveLeague(services, id),
    undo: () => deleteItem(services, item.key),
  });
}

function isCaughtUp(membership: Membership): boolean {
  const { claims, recipients } = membership;
  return claims.version === 0
    ? recipients.length === 0
    : claims.state.caughtUpWith === seasonDigestOf(membership);
}

function seasonDigestOf({ league, claims, recipients }: Membership): string {
  return digestOf([recipients, claims.state.freed, league.schedule.map(({ number, date }) => [number, date])]);
}

/** Returns true if that left no night behind. Weeks go one at a time, so that their writes do not race for a bowler's tally. */
async function postSomeNights(services: Store, membership: Membership): Promise<boolean> {
  const { id } = membership;
  const [stored, items] = await Promise.all([loadScores(services, id), queryAll(services, postedOf(id))]);
  const posted = new Map(items.map((item) => [item.sk?.S, ledgerIn(item, PACKING).state]));
  const behind = stored.filter(({ scores, ...night }) =>
    isBehind(nightOf(membership, night, scores), posted.get(keyOf(id, night).sk.S) ?? NOTHING_POSTED),
  );
  for (const nights of groupBy(behind.slice(0, NIGHTS_A_STEP), ({ week }) => week).values())
    await inParallel(nights, (night) => postNight(services, id, night, false));
  return behind.length <= NIGHTS_A_STEP;
}

// Two calls may post one night at the same time. Two rules keep old scores from winning:
//
// - We read the ledger first, then the league and the scores, and save only if the ledger is unchanged. So we cannot
//   overwrite postings that were made from newer scores than ours.
// - After each save we read everything again. Suppose that we read a score of 160, and the secretary changes it back to the
//   150 that the ledger still has. The call for that change finds nothing to do. We then save 160, and must correct it.
async function postNight(services: Store, id: string, at: TeamNight, hasGameChanged: boolean): Promise<void> {
  for (let mustPlan = hasGameChanged; ; mustPlan = true) {
    const ledger = (await loadLedger(services, keyOf(id, at), PACKING)) ?? unsavedLedger(NOTHING_POSTED);
    const [membership, scores] = await Promise.all([
      loadMembership(services, id),
      scoresItem(services, id, at).load(),
    ]);
    if (!membership) return ledger.version > 0 ? deleteItem(services, keyOf(id, at)) : undefined;
    const night = nightOf(membership, at, scores.state);
    if (!mustPlan && !isBehind(night, ledger.state)) return;
    const planned = await planNight(services, night, ledger.state.postings);
    const next = postedFrom(night, planned, ledger.state);
    const decided = { ...ledger, state: next };
    // If the ledger already has our postings, we only write its results. If we saved it again, two calls could make each
    // other's conditional writes fail for ever.
    if (!isSame(next, ledger.state)) await savePosted(services, night, decided);
    else if (next.unwritten) await writeResults(services, night, decided, planned);
    else return;
  }
}

function postedFrom(night: Night, planned: readonly PlannedPosting[], before: Posted): Posted {
  const postings = planned.map(({ result: _, ...posting }) => posting);
  const notIn = (list: readonly Posting[]) => (one: Posting) => !list.some((other) => isSame(one, other));
  // A game stores its own players' results, which leaves nothing to do unless they have a typed score too.
  const needsWork = ({ kind, bowler }: Posting): boolean =>
    kind !== "own" || postings.some((other) => other.bowler === bowler && other.kind === "paper");
  const changed = [...before.postings.filter(notIn(postings)), ...postings.filter(notIn(before.postings))];
  const unwritten = new Map(
    [...(before.unwritten ?? []), ...changed.filter(needsWork)].map(({ bowler, gameId, playedAt }) => {
      const address = { bowler, gameId, playedAt };
      return [addressOf(address), address];
    }),
  );
  return {
    postings,
    basis: basisOf(night, postings),
    unwritten: unwritten.size > 0 ? [...unwritten.values()] : undefined,
  };
}

function savePosted(services: Store, night: Night, ledger: Ledger<Posted>): Promise<boolean> {
  return saveLedger(services, { key: keyOf(night.league, night), packing: PACKING }, ledger);
}

async function writeResults(
  services: Store,
  night: Night,
  ledger: Ledger<Posted>,
  planned: readonly PlannedPosting[],
): Promise<void> {
  const { unwritten = [], ...written } = ledger.state;
  await inParallel([...groupBy(unwritten, ({ bowler }) => bowler)], ([bowler, addresses]) => {
    const own = planned.filter((posting) => posting.bowler === bowler);
    return writeForBowler(services, night, ledger.version, addresses, own);
  });
  await savePosted(services, night, { ...ledger, state: written });
}

/** Results are taken out before others are put in, so that a game never counts twice. */
async function writeForBowler(
  services: Store,
  night: Night,
  posted: number,
  addresses: readonly ResultAddress[],
  postings: readonly PlannedPosting[],
): Promise<void> {
  const postingAt = (address: ResultAddress) => postings.find((each) => addressOf(each) === addressOf(address));
  const gives = (address: ResultAddress): number => Number(postingAt(address)?.result !== undefined);
  for (const address of addresses.toSorted((one, other) => gives(one) - gives(other))) {
    const neighbours = postings.filter((each) => addressOf(each) !== addressOf(address));
    await writeLeagueResult(services, {
      address,
      posted,
      neighbours,
      edit: editFor(night, postingAt(address)),
    });
  }
  // A game looks for its high series only among other games' results, and so misses a typed score between them.
  const [own, paper] = ["own", "paper"].map((kind) => postings.find((posting) => posting.kind === kind));
  if (own && paper) await rebuildTally(services, own.bowler);
}

function editFor({ league: leagueId, week }: Night, posting?: PlannedPosting): LeagueEdit {
  if (posting?.result) return giving(posting.result, { leagueId, week });
  if (posting?.kind === "overruled") return overruling;
  if (posting?.kind === "disputed") return disputing;
  return posting?.kind === "kept" ? keeping(posting.gameDeleted === true) : withdrawing;
}

function isBehind(night: Night, { postings, basis, unwritten }: Posted): boolean {
  return unwritten !== undefined || basis !== basisOf(night, postings);
}

/** Returns a digest of what the postings depend on, apart from the match's games, or undefined if there is nothing to post. */
function basisOf(
  { day, memberGames, recipients, freed }: Night,
  postings: readonly Posting[],
): string | undefined {
  if (memberGames.length + postings.length === 0) return undefined;
  const isPosted = (bowler: string): boolean => postings.some((posting) => posting.bowler === bowler);
  return digestOf([
    day,
    memberGames,
    recipients.filter(({ bowler }) => isPosted(bowler)),
    freed.filter(isPosted),
  ]);
}

function nightOf(
  { id, league, claims, recipients }: Membership,
  { week, team }: TeamNight,
  scores: TeamScores,
): Night {
  const day = scores.entered?.bowledOn ?? league.schedule.find(({ number }) => number === week)?.date;
  const memberGames = day ? memberGamesOf(recipients, scores) : [];
  const { scoring = "traditional" } = league.rules;
  return {
    league: id,
    week,
    team,
    day: day ?? "",
    scoring,
    memberGames,
    recipients,
    freed: claims.state.freed,
  };
}

async function loadMembership(services: Store, id: string): Promise<Membership | undefined> {
  const record = await loadActiveLeague(services, id);
  return record && withClaims(services, id, record.league);
}

async function withClaims(services: Store, id: string, league: League): Promise<Membership> {
  const claims = await claimsItem(services, id).load();
  return { id, league, claims, recipients: recipientsOf(league, claims.state.claims) };
}

function keyOf(league: string, { week, team }: TeamNight): ItemKey {
  return itemKey(league, `${PREFIX}${weekKey(week)}#${team}`);
}

function isSame(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}
