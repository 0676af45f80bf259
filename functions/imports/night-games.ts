// The games of a night in the table: writing them, reading them as they are now, and deleting them. Each step is safe to
// repeat.

import { randomBytes } from "node:crypto";
import type { Player } from "../../domain/bowling/game.ts";
import { layerGiving } from "../../domain/bowling/tags.ts";
import type { FileIdentity, NightGame } from "../../domain/import/night.ts";
import { allow } from "../../domain/ruling.ts";
import { owningAccountAttribute } from "../accounts/account.ts";
import { editResults, placeOf, resultItemsOf, seriesFor } from "../accounts/entries.ts";
import { dropFromAccount } from "../accounts/games.ts";
import { changeTags, tagLoader } from "../accounts/tags.ts";
import { alleyAttributes } from "../alleys/alley.ts";
import { loadBowler } from "../bowlers/bowler.ts";
import { editResult, recordResults } from "../bowlers/history.ts";
import {
  asMarker,
  type DatedResult,
  hashOf,
  resultIn,
  resultKey,
  resultsIn,
  withCounted,
} from "../bowlers/results.ts";
import { playedAtOf } from "../games/dates.ts";
import type { HostServices } from "../games/hosts.ts";
import { BOWLING, games, importAttribute } from "../games/keeper.ts";
import { unlistGame } from "../games/lists.ts";
import { idsInSeries } from "../games/series.ts";
import { settleGame } from "../games/settling.ts";
import { deriveId } from "../ids.ts";
import { internalChange } from "../keeper/changes.ts";
import { type GameRecord, isLive, saveNewGame, saveTombstoneInAdvance } from "../keeper/record.ts";
import type { Store } from "../services.ts";
import { unlessUnreadable } from "../table/attributes.ts";
import { getItem, type Item, inParallel } from "../table/dynamo.ts";
import { keyOfItem, PENDING } from "../table/keys.ts";
import type { ImportOwner } from "./owner.ts";

const HASH_BYTES = 16;

/** What a night remembers of each of its games. It has no name and no score, so those expire with the game. */
export interface GameLink extends FileIdentity, Pick<NightGame, "dispute"> {
  readonly id: string;
  /** The id of the first game of its series. */
  readonly first: string;
  /** With `bowlers`, this says where its results are once the game has expired. In epoch milliseconds. */
  readonly playedAt: number;
  readonly bowlers: readonly string[];
}

export interface LinkedGame {
  readonly link: GameLink;
  readonly game: NightGame;
  /** Somebody has bowled a ball in it on Pinfall. */
  readonly bowled?: true;
}

interface LeftResult {
  readonly bowler: string;
  readonly item: Item;
  readonly result: DatedResult;
}

/** Gives new ids to the games, which must have dates. */
export function linksFor(night: readonly NightGame[]): GameLink[] {
  let first = "";
  return night.map(({ follows, number, playedAt = "", players, fingerprint, source, dispute }) => {
    if (!follows) first = deriveId(randomBytes(HASH_BYTES).toString("hex"), ["night"]);
    const id = idsInSeries(first, number).at(-1) ?? first;
    const bowlers = players.flatMap(({ account, regular }) => account ?? regular ?? []);
    return { id, first, playedAt: Date.parse(playedAt), bowlers, fingerprint, source, dispute };
  });
}

/** Writes the games in order. A game that has been deleted meanwhile stays deleted. */
export async function writeGames(
  services: HostServices,
  owner: ImportOwner,
  importId: string,
  night: readonly LinkedGame[],
): Promise<void> {
  for (const [index, each] of night.entries()) {
    const before = each.game.follows ? night[index - 1] : undefined;
    if (before) await closeGap(services, before, each);
    const fresh = recordOf(services, owner, importId, each);
    const record = (await saveNewGame(services, fresh))
      ? fresh
      : await games.loadIfReadable(services, fresh.id);
    if (record) await settleGame(services, record);
    if (record && owner.kind === "account")
      await restoreTagsAndDispute(services, owner.id, record, each.game, before?.game);
  }
  // The stream would record the results too, but it falls behind a long import. A bowler who looked at their games straight
  // afterwards would find some missing.
  for (const { link } of night) {
    const record = await games.loadIfReadable(services, link.id);
    if (record?.attributes.results) await recordResults(services, record.attributes);
  }
}

/** Returns the games that have not been deleted, as they are now. For one that has expired, its results stand in. */
export async function loadGames(
  services: Store,
  owner: ImportOwner,
  links: readonly GameLink[],
): Promise<LinkedGame[]> {
  const found = await inParallel(links, async (link) => {
    const stored = await unlessUnreadable(services, link.id, () => games.load(services, link.id));
    if (!stored) return fromResults(services, owner, link);
    return isLive(stored) && !isGivenUp(stored, owner, link) ? [fromRecord(stored, owner, link)] : [];
  });
  return found.flat();
}

/** Returns the games with the account's tags on them. An alley has no tags. */
export function withPresentTags(
  services: Store,
  owner: ImportOwner,
  night: readonly LinkedGame[],
): Promise<NightGame[]> {
  const tagsOf = tagLoader(services, owner.id);
  return inParallel(night, async ({ link, game }, index) => ({
    ...game,
    follows: night[index - 1]?.link.first === link.first,
    tags: owner.kind === "account" ? await tagsOf({ key: hashOf(link.first), number: game.number }) : undefined,
  }));
}

/** Deletes a game, unless somebody has bowled in it on Pinfall. */
export async function deleteGame(services: HostServices, owner: ImportOwner, link: GameLink): Promise<void> {
  const { id } = link;
  const stored = await unlessUnreadable(services, id, () => games.load(services, id));
  if (!stored) {
    // The game may have expired, and left its results behind. They go first, because a retry will find the tombstone.
    for (const { item } of await resultsLeftBy(services, link))
      await editResult(services, keyOfItem(item), asMarker, async () => ({ gameId: id, deleted: true }));
    // Or it is yet to be written, by a slower attempt at its night. The tombstone makes that write fail.
    if (await saveTombstoneInAdvance(services, { kind: BOWLING, id })) return;
  }
  const record = stored ?? (await games.loadIfReadable(services, id));
  if (isLive(record) && wasBowled(record)) return;
  if (isLive(record)) await games.remove(services, record, internalChange("delete", id));
  await unlist(services, owner, id);
}

// A deleted game normally stays on its owner's list, where readers skip it. A season of them would be pages of nothing.
// Its results go first, because an importer believes a result whose game is not listed.
async function unlist(services: Store, owner: ImportOwner, id: string): Promise<void> {
  const tombstone = await unlessUnreadable(services, id, () => games.load(services, id));
  if (!tombstone) return;
  await recordResults(services, tombstone.attributes);
  await (owner.kind === "account" ? dropFromAccount : unlistGame)(services, owner.id, tombstone);
}

export function wasBowled(record: GameRecord): true | undefined {
  return games.fromEvents(record, (_, events) => events.some(({ type }) => type === "bowls")) || undefined;
}

export function playerOfResult({ line, total, handicap }: DatedResult, name: string): Player {
  return { name, line, total, handicap };
}

// Nobody is given a token for the game. Its account or its alley opens it.
function recordOf(
  services: HostServices,
  owner: ImportOwner,
  importId: string,
  { link, game }: LinkedGame,
): GameRecord {
  const { players, scoring, order, maxGames, metadata, playedOn, playedAt, number } = game;
  const previous = idsInSeries(link.first, number - 1).at(-1);
  const series = previous ? { number, first: link.first, previous } : undefined;
  const setup = { players, scoring, order, maxGames, metadata, playedOn, series };
  const host =
    owner.kind === "alley" ? alleyAttributes(services, owner.id, setup) : owningAccountAttribute(owner.id);
  const holders = { id: link.id, ownerHash: randomBytes(HASH_BYTES), scorerHash: randomBytes(HASH_BYTES) };
  const attributes = { ...host, ...importAttribute(importId), ...PENDING };
  return games.buildRecord(services, holders, internalChange("import", link.id), {
    setup,
    playedAt,
    attributes,
  });
}

// Suppose that an export has games 1, 3 and 4, because their bowler deleted game 2. They are one evening, and yet not
// three in a row for a high series. So game 2 is stored as a deleted game, which game 1 links to.
async function closeGap(services: HostServices, before: LinkedGame, { link, game }: LinkedGame): Promise<void> {
  const gap = idsInSeries(link.first, game.number - 1).slice(before.game.number);
  await inParallel(gap, (id) => saveTombstoneInAdvance(services, { kind: BOWLING, id }));
  const [id] = gap;
  const record = id && (await games.loadIfReadable(services, before.link.id));
  if (record)
    await games.change(services, record, internalChange("link", id), () => allow({ type: "next", id }));
}

/** Gives an account's new game its tags, and its dispute. */
async function restoreTagsAndDispute(
  services: HostServices,
  account: string,
  record: GameRecord,
  { tags, dispute, players }: NightGame,
  before?: NightGame,
): Promise<void> {
  const layer = layerGiving(tags, before?.tags);
  if (layer) await changeTags(services, account, placeOf(record), internalChange("import", record.id), layer);
  const player = players.findIndex((each) => each.account === account) + 1;
  if (!dispute || player === 0) return;
  await games.change(services, record, internalChange("dispute", record.id), () =>
    allow({ type: "account-changed", player, disputed: true }),
  );
  if (dispute.counted)
    await editResults(services, seriesFor(account, record), (item) => withCounted(item, true));
}

// An account that removes an evening gives up its player, and the game stays. To the account, that game has been deleted.
function isGivenUp(record: GameRecord, { id }: ImportOwner, { bowlers, dispute }: GameLink): boolean {
  return (
    bowlers.includes(id) && !dispute && !games.stateOf(record).players.some(({ account }) => account === id)
  );
}

function fromRecord(record: GameRecord, owner: ImportOwner, link: GameLink): LinkedGame {
  // A dispute unlinks the account from its player, so that game is read as it was created.
  const state = games.stateOf(record, link.dispute && 0);
  const { scoring, order, maxGames, metadata, playedOn, series } = state;
  // Another account that has claimed a player keeps its result when the game is deleted. If the game were written again
  // with that account in it, the account would have the result twice.
  const players = state.players.map((player) => ({
    ...player,
    account: player.account === owner.id ? owner.id : undefined,
  }));
  const { fingerprint, source, dispute } = link;
  const playedAt = new Date(playedAtOf(record)).toISOString();
  const setup = { players, scoring, order, maxGames, metadata, playedOn };
  const game = { ...setup, playedAt, number: series?.number ?? 1, fingerprint, source, dispute };
  return { link, game, bowled: wasBowled(record) };
}

async function fromResults(services: Store, { kind }: ImportOwner, link: GameLink): Promise<LinkedGame[]> {
  const left = await resultsLeftBy(services, link);
  if (!left[0]) return [];
  const players = await inParallel(left, async ({ bowler, result }) => ({
    ...playerOfResult(result, (await loadBowler(services, bowler))?.name ?? "Bowler"),
    [kind === "alley" ? "regular" : "account"]: bowler,
  }));
  const { scoring, playedAt, playedOn, series } = left[0].result;
  const { fingerprint, source } = link;
  return [{ link, game: { players, scoring, playedOn, playedAt, number: series.number, fingerprint, source } }];
}

/** Needs a game that has no item. A marker in a result's place may mean that the game's date was mended before it expired. */
async function resultsLeftBy(
  services: Store,
  { id: gameId, playedAt, bowlers }: GameLink,
): Promise<LeftResult[]> {
  const found = await inParallel(bowlers, async (bowler) => {
    const first = await getItem(services, resultKey({ bowler, gameId, playedAt }));
    const items =
      first && !resultIn(first) ? await resultItemsOf(services, bowler, gameId) : [first ?? []].flat();
    return items.flatMap((item) => resultsIn([item]).map((result) => ({ bowler, item, result })));
  });
  return found.flat();
}
