// Opens every state in which an earlier release's outbox could have saved a queue. The present outbox must
// deliver each entry once.

import { describe, expect, onTestFinished, test } from "vitest";
import { Outbox, PinfallClient } from "../../clients/client/index.ts";
import {
  damaged,
  missingFrom,
  notingKeys,
  offlineClient,
  sheetOf,
  storageWith,
  useUpgrade,
} from "./devices.ts";
import { FIRST, LATER, marksIn, recordOf } from "./records.ts";

const ACTIONS = "type=ball type=correction type=player-added type=player-changed type=end";

/** Every field that 0.2.0 can save for an outbox, except those inside games, which are the API's own. */
const SAVED_BY_0_2_0 = {
  "": "format outbox queue",
  queue: "id serial gone",
  "queue.creation": "game.playedAt key owner.bowlerId owner.player tokens.token tokens.scorerToken",
  "queue.games": "number confirmed confirmed.league newer playedAt undoStack",
  "queue.games.actions": `${ACTIONS} type=take-back type=undo serial cancels seat name frame was now removes`,
  "queue.games.actions.inverse": "was now cancels",
  "queue.games.actions.now": "pins standing foul name handicap withdrawn",
  "queue.games.actions.player": "name handicap notation",
  "queue.flight": "key game id version size",
  "queue.flight.request":
    "type=bowls type=take-back type=correction type=player-added type=player-changed type=end type=undo type=next",
  "queue.refusal": "game detail creating code=missing-token code=wrong-token code=not-found",
  "queue.deeds.action": `${ACTIONS} now.simulated taken withdraws`,
};

/** The ways in which the user can resolve a saved queue's conflict. */
const RESOLUTIONS = {
  mine: (outbox, dispute) => outbox.choose(dispute, "mine"),
  theirs: (outbox, dispute) => outbox.choose(dispute, "theirs"),
  handOver: (outbox, dispute) => outbox.handOver(dispute, dispute.standIns[0].number),
  strike: (outbox) => outbox.bowl({ pins: 10 }),
  retry: (outbox) => outbox.retry(),
  disown: (outbox) => outbox.disown(),
  discard: (outbox) => outbox.discard(),
};

async function open(client, storage, ticket) {
  const outbox = await Outbox.open(client, storage, ticket);
  onTestFinished(() => outbox.close());
  return outbox;
}

/** Returns a correction with the other scorer's balls, followed by this phone's later balls in that frame. */
function bothScorers({ mine, theirs }) {
  return { bowls: [...theirs, ...mine.slice(theirs.length)].map(({ pins }) => ({ pins })) };
}

async function sheetsFrom(client, id) {
  const game = await client.getGame(id).catch((error) => {
    if (error.code !== "not-found") throw error;
  });
  if (!game) return [];
  return [sheetOf(game), ...(game.series.next ? await sheetsFrom(client, game.series.next) : [])];
}

async function expectShown({ storage: items, ticket, listed, waiting, held, conflict, shown }) {
  const storage = storageWith(items);
  expect((await Outbox.list(storage)).map(({ id }) => id)).toEqual(listed);
  const { state } = await open(offlineClient(), storage, ticket);
  expect(state.games.map(sheetOf)).toEqual(shown);
  expect([state.waiting, state.held?.count, state.conflict?.code]).toEqual([waiting, held, conflict]);
}

/** Sends everything that is waiting, and returns the id of the series' first game. */
async function deliver(client, storage, { ticket, conflict, disputed, settle }) {
  const outbox = await open(client, storage, ticket);
  const stopped = (await outbox.flush()).conflict;
  expect(stopped?.code).toBe(conflict);
  expect(stopped?.disputes ?? []).toMatchObject(disputed ? [disputed] : []);
  if (settle) await RESOLUTIONS[settle](outbox, stopped?.disputes[0]);
  const { waiting, games } = await outbox.flush();
  expect(waiting).toBe(0);
  await outbox.close();
  return games[0].id;
}

async function expectDelivered(service, queue) {
  const { ticket, account, firstId, repeats, delivered, me, undone } = queue;
  const { client, keys } = notingKeys({ url: service.url, account });
  const storage = storageWith(queue.storage);
  const id = await deliver(client, storage, queue);
  // A request that was in flight must be retried with its saved key. With a new key, merging would hide the
  // mistake here, but in a race the request could be stored twice.
  if (repeats) expect(keys).toContain(repeats);
  if (firstId) expect(id).toBe(firstId);
  const reopened = await open(client, storage, ticket);
  const { games, gone } = await reopened.flush();
  expect(games.filter((game) => !gone.includes(game.id)).map(sheetOf)).toEqual(delivered);
  expect(await sheetsFrom(client, id)).toEqual(delivered);
  if (me) await expectOnlyGame(service, client, { id, me });
  if (undone) await expectUndone(reopened, client, undone);
}

async function expectOnlyGame(service, client, game) {
  await service.settled();
  expect((await client.me.listGames()).items).toMatchObject([game]);
}

async function expectUndone(outbox, client, undone) {
  await outbox.undo();
  expect(await sheetsFrom(client, (await outbox.flush()).games[0].id)).toEqual(undone);
}

// The first release saved only one game's balls, so its record has a simpler form.
describe(`the outbox of ${FIRST}`, () => {
  const record = recordOf(FIRST, "outbox");
  const service = useUpgrade(record);

  test.each(record.queues)(
    "opens without a network, with $what",
    async ({ storage, ticket, waiting, shown, delivered }) => {
      const { game, conflict } = (await open(offlineClient(), storageWith(storage), ticket)).state;
      // If the two scorers' balls do not clash, the outbox may merge them at once and show both.
      if (conflict) expect(conflict.bowls).toHaveLength(waiting);
      else expect([shown, delivered]).toContainEqual(marksIn(game));
    },
  );

  test.each(record.queues)("delivers $what", async ({ storage, ticket, stored, disputed, delivered }) => {
    const client = new PinfallClient({ url: service.url });
    const saved = storageWith(storage);
    const outbox = await open(client, saved, ticket);
    const { conflict } = await outbox.flush();
    if (disputed) {
      expect(conflict.bowls).toContainEqual(expect.objectContaining(disputed));
      expect(marksIn(await client.getGame(ticket.id))).toEqual(stored);
      await outbox.choose(conflict.disputes[0], bothScorers(conflict.disputes[0]));
    }
    expect((await outbox.flush()).waiting).toBe(0);
    await outbox.close();

    const reopened = await (await open(client, saved, ticket)).flush();
    expect([marksIn(reopened.game), marksIn(await client.getGame(ticket.id))]).toEqual([delivered, delivered]);
  });
});

describe.each(LATER)("the outbox of %s", (release) => {
  const record = recordOf(release, "outbox");
  const service = useUpgrade(record);

  test.each(record.queues)("opens without a network, with $what", expectShown);
  test.each(record.queues)("delivers $what", (queue) => expectDelivered(service, queue));
});

describe("the record of 0.2.0", () => {
  const record = recordOf("0.2.0", "outbox");
  const service = useUpgrade(record);
  const savedIn = (queues) =>
    queues
      .flatMap(({ storage }) => Object.entries(storage))
      .flatMap(([key, text]) => (key.startsWith("pinfall.outbox.") && text ? JSON.parse(text) : []));

  test("has every kind of entry, and the index", () => {
    expect(missingFrom(savedIn(record.queues), SAVED_BY_0_2_0)).toEqual([]);
    for (const { storage } of record.queues) expect(storage["pinfall.outboxes"]).toBeTruthy();
  });

  test("the check for that notices a missing one", () => {
    const others = record.queues.filter(({ what }) => !what.includes("next game"));
    expect(missingFrom(savedIn(others), SAVED_BY_0_2_0)).toEqual(["queue.flight.request.type=next"]);
  });

  test.each([
    ["balls that were never sent", '"standing":[7,10]', '"standing":[4,6]'],
    ["a batch whose reply was lost", '"key":"', '"key":"0'],
    ["a creation whose reply was lost", '"key":"', '"key":"0'],
    ["a stored latecomer whom undo can still remove", /"undoStack":\[\d+\]/g, '"undoStack":[]'],
  ])("the check of delivery notices damage to %s", async (what, from, to) => {
    await expect(expectDelivered(service, damaged(record, what, from, to))).rejects.toThrow(/^expected/);
  });

  test("the offline check notices a changed ball", async () => {
    const queue = damaged(record, "balls that were never sent", '"pins":9', '"pins":8');
    await expect(expectShown(queue)).rejects.toThrow(/^expected/);
  });
});
