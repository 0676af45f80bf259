// Starts a series' next game, and undoes that. Each is decided by one write to the next game's item, and settling.ts
// does the rest.

import type { Setup } from "../../domain/bowling/game.ts";
import { dateOfNext, judgeDate } from "../../domain/bowling/game-date.ts";
import { judgeTimeLeft } from "../../domain/bowling/party.ts";
import { judgeLatecomers } from "../../domain/bowling/roster.ts";
import { judgeNext, judgeSitters, judgeUndoingNext } from "../../domain/bowling/series.ts";
import {
  type Change,
  type ChangeResult,
  indexOfRepeat,
  LOST_RACE,
  retryLostRaces,
  sinceDeleted,
} from "../keeper/changes.ts";
import type { JournalEntry } from "../keeper/journal.ts";
import { type GameRecord, isLive, pendingAfter, type Tombstone } from "../keeper/record.ts";
import { blankEntries, continuing, entriesOf, isUndone, saveInPlaceOf, saveUndone } from "../keeper/undone.ts";
import { allowed, Problem } from "../problem.ts";
import type { Store } from "../services.ts";
import type { Item } from "../table/dynamo.ts";
import { finishesAttribute } from "./finishes.ts";
import type { HostServices } from "./hosts.ts";
import { games, importAttribute, isImported } from "./keeper.ts";
import type { NextGame } from "./requests.ts";
import { gamesAfter, statesBefore, successorOf } from "./series.ts";
import { settleGame, settleUndoing, undoingAttributes } from "./settling.ts";

/**
 * Returns the game's successor, and whether this call created it. If-Match is checked against the old game only while
 * that has no successor.
 */
export function findOrStartSuccessor(
  services: HostServices,
  loaded: GameRecord,
  change: Change,
  asked: NextGame,
): Promise<{ readonly record: GameRecord; readonly isNew: boolean }> {
  // Throws if this idempotency key was already used for a change to the old game.
  indexOfRepeat(change.stamp, loaded.entries);
  return retryLostRaces(services, async (tryWrite) => {
    const stored = await games.load(services, successorOf(loaded.id));
    if (isLive(stored)) return { record: stored, isNew: false };
    // If the old game's own start was cut off, it must get its lanes before it can hand them on.
    await settleGame(services, loaded);
    const old = await makeWayForSuccessor(services, loaded, change, stored);
    games.requireVersion(services, old, change);
    const fresh = await buildSuccessor(services, old, change, asked);
    const record = continuing(entriesUndone(services, old, stored), fresh);
    return (await tryWrite(() => saveInPlaceOf(services, record, stored)))
      ? { record, isNew: true }
      : LOST_RACE;
  });
}

/** Needs a game whose successor another request has started. Puts the series on `lanes`, and returns the successor. */
export async function moveSuccessor(
  services: HostServices,
  old: GameRecord,
  lanes: readonly number[],
  change: Change,
): Promise<GameRecord> {
  for (const host of services.hostSteps) await host.moveSeries?.(services, old, lanes, change);
  return games.find(services, successorOf(old.id));
}

/** Removes the game's successor, on condition that it is still as it was when it was seen to have no ball. */
export function undoSuccessor(
  services: HostServices,
  old: GameRecord,
  change: Change,
): Promise<ChangeResult<undefined>> {
  indexOfRepeat(change.stamp, old.entries);
  let replayed = change.keyed;
  return retryLostRaces(services, async (tryWrite) => {
    const stored = await games.load(services, successorOf(old.id));
    if (indexOfRepeat(change.stamp, entriesOf(stored)) !== undefined) {
      if (isUndone(stored)) await settleUndoing(services, stored);
      return { value: undefined, replayed };
    }
    if (!isLive(stored)) throw new Problem("not-found", "This game has no next game to undo.");
    games.requireVersion(services, old, change);
    const attributes = await prepareUndoing(services, old, stored);
    replayed = false;
    await tryWrite(() => saveUndone(services, stored, change.stamp, attributes));
    // Whether the write won or lost, the next attempt reads what happened.
    return LOST_RACE;
  });
}

/** Throws unless `next` may be undone. Returns the attributes for its tombstone. */
async function prepareUndoing(services: HostServices, old: GameRecord, next: GameRecord): Promise<Item> {
  allowed(judgeUndoingNext(games.stateOf(next), (await gamesAfter(services, next)).length));
  // Finish linking the next game and giving it lanes before undoing it. Each step runs only once, so a slow
  // `POST /next` cannot redo them after the undo.
  await settleGame(services, next);
  return { ...undoingAttributes(old, next), ...finishesAttribute(next) };
}

/** Throws unless a successor may be written in place of `tombstone`. Returns the old game as it is then. */
async function makeWayForSuccessor(
  services: HostServices,
  old: GameRecord,
  { stamp }: Change,
  tombstone?: Tombstone,
): Promise<GameRecord> {
  if (!tombstone && !games.stateOf(old).next) return old;
  if (!isUndone(tombstone))
    throw new Problem(
      "not-found",
      "The next game has been deleted, and a game has only one. Start a new game.",
    );
  if (indexOfRepeat(stamp, entriesOf(tombstone)) !== undefined) throw sinceDeleted();
  // The stream may show only an item's newest state, so the undoing is finished before its tombstone is replaced.
  await settleUndoing(services, tombstone);
  return games.find(services, old.id);
}

/** Once the tombstone of an undone successor has expired, only the old game knows which version it had reached. */
function entriesUndone(services: Store, old: GameRecord, tombstone?: Tombstone): readonly JournalEntry[] {
  if (tombstone) return entriesOf(tombstone);
  const undoing = games.fromEvents(old, (_, events) =>
    events.findLast((event) => event.type === "next-undone"),
  );
  return undoing ? blankEntries(services, undoing.version) : [];
}

/** The successor gets the old game's token hashes, so every token of the old game is valid for it too. */
async function buildSuccessor(
  services: HostServices,
  old: GameRecord,
  change: Change,
  asked: NextGame,
): Promise<GameRecord> {
  const date = dateOfNext(games.stateOf(old), asked);
  const playedAt = allowed(judgeDate(date));
  let setup: Setup = { ...(await setUpSuccessor(services, old, asked)), playedOn: date.playedOn };
  for (const host of services.hostSteps)
    setup = (await host.placeNext?.(services, old, setup, asked.lanes)) ?? setup;
  const attributes = {
    ...pendingAfter(change.stamp),
    ...(asked.imported && isImported(old) && importAttribute()),
  };
  for (const host of services.hostSteps)
    Object.assign(attributes, host.attributesOfNext?.(services, old, setup));
  const holders = { id: successorOf(old.id), ownerHash: old.ownerHash, scorerHash: old.scorerHash };
  return games.buildRecord(services, holders, change, { setup, playedAt, attributes });
}

async function setUpSuccessor(services: HostServices, old: GameRecord, asked: NextGame): Promise<Setup> {
  const game = games.stateOf(old);
  // Members may sit out only once their match is over, and only the league's `setUpNext` knows whether it is. So the
  // league is ignored here, and `sitOut` is checked below if the next game is still in the match.
  let next = allowed(judgeNext({ ...game, league: undefined }, old, asked.players, asked));
  const { party } = allowed(judgeTimeLeft(game, services.now()));
  next = { ...next, party: party && { ...party, left: undefined } };
  for (const host of services.hostSteps) next = (await host.setUpNext?.(services, old, next)) ?? next;
  if (next.league) allowed(judgeSitters(game, asked));
  const comesBack = asked.latecomers?.some(({ seat }) => seat !== undefined);
  const earlier = comesBack ? [...(await statesBefore(services, old)), game] : [];
  return allowed(judgeLatecomers(next, asked.latecomers, earlier));
}
