// An account's history when the stream is late, shows only an item's newest write, or repeats itself, and when a
// request is cut off.

import { expect, test } from "vitest";
import { expectProblem } from "../harness/caller.ts";
import { useHeldService } from "../harness/held-service.ts";
import { listOf, resultsOf, seriesOf, statsOf, totalsOf } from "../harness/history.ts";

const held = useHeldService();
const { api } = held;
const DAY_MS = 24 * 60 * 60 * 1000;

async function twoFriends(count = 2) {
  const [ann, bob] = [await api.openAccount("Ann"), await api.openAccount("Bob")];
  const games = await seriesOf(
    api,
    ann,
    [
      [100, 150, 200],
      [101, 151, 201],
    ].slice(0, count),
    { playedOn: "2026-03-14" },
  );
  await bob.claim(games[0], 2);
  return { ann, bob, games };
}

function keepOnlyNewestWrites() {
  const keyOf = ({ dynamodb: { NewImage } }) => `${NewImage.pk.S} ${NewImage.sk.S}`;
  held.records = [...new Map(held.records.map((record) => [keyOf(record), record])).values()];
}

test("a friend keeps a result that the stream saw only as a tombstone", async () => {
  const { ann, bob, games } = await twoFriends();
  for (const game of games) await api.remove(game);
  keepOnlyNewestWrites();
  await held.deliverStream();
  expect([await totalsOf(ann), await totalsOf(bob)]).toEqual([[], [151, 150]]);
});

test("late and repeated records bring back nothing that an account removed or moved", async () => {
  const { ann, bob, games } = await twoFriends();
  await api.change(games[0], "PATCH", "", { playedOn: "2026-03-15" });
  await api.remove(games[1]);
  await bob.at("DELETE", `/games/${games[1].id}`);
  const records = [...held.records];
  for (const batch of [records.toReversed(), records])
    for (const record of batch) await held.consumers.offer(record);
  await held.deliverStream();
  expect([await totalsOf(bob), await listOf(bob), (await statsOf(bob)).games]).toEqual([[], [], 0]);
  expect([await resultsOf(ann), await statsOf(ann)]).toMatchObject([
    [{ playedOn: "2026-03-15" }],
    { games: 1 },
  ]);
});

const OPERATIONS = {
  "giving up a series": {
    send: ({ bob, games }) => bob.at("DELETE", `/games/${games[0].id}`, undefined, { key: "k" }),
    after: { results: [], listed: 0, pinfall: 0, deleted: [true] },
  },
  "freeing a claim": {
    send: ({ games }) => api.change(games[0], "DELETE", "/players/2/claim", undefined, { key: "k" }),
    after: { results: [[150, "2026-03-14"]], listed: 1, pinfall: 0, deleted: [false] },
  },
  "mending a date": {
    send: ({ games }) => api.change(games[0], "PATCH", "", { playedOn: "2026-03-15" }, { key: "k" }),
    after: { results: [[150, "2026-03-15"]], listed: 1, pinfall: 150, deleted: [false] },
  },
};

test.each(Object.keys(OPERATIONS))(
  "%s, cut off after any write but the first, is completed by the stream",
  async (name) => {
    const { send, after } = OPERATIONS[name];
    for (let made = 1, stoppedAt = "the first"; stoppedAt; made++) {
      const world = await twoFriends(1);
      const { bob } = world;
      await held.deliverStream();
      const { cursor } = (await bob.at("GET", "/changes")).body;
      stoppedAt = await held.cutOff(made, () => send(world));
      expect(await held.deliverStream()).toBe(true);
      const look = async () => ({
        results: (await resultsOf(bob)).map(({ total, playedOn }) => [total, playedOn]),
        listed: (await listOf(bob)).length,
        pinfall: (await statsOf(bob)).pinfall,
        deleted: (await bob.at("GET", `/changes?cursor=${cursor}`)).body.items.map(({ deleted }) => deleted),
      });
      expect(await look(), `after ${made} writes`).toEqual(after);
      expect((await send(world)).status).toBeLessThan(300);
      expect(await look(), `after ${made} writes and a retry`).toEqual(after);
    }
  },
  120_000,
);

test("a cursor of changes lasts 30 days from its last use, and a long list of changes comes in parts", async () => {
  const ann = await api.openAccount("Ann");
  const changes = (cursor = "") => ann.at("GET", `/changes?cursor=${cursor}`);
  const { cursor: old } = (await changes()).body;
  const ids = [];
  for (let count = 0; count < 301; count++) ids.push((await ann.start({ players: ["A"] })).id);
  held.skewMs = 29 * DAY_MS;
  const { body: first, text } = await changes(old);
  const { body: rest } = await changes(first.cursor);
  expect([first.more, rest.more, text.length < 20_000]).toEqual([true, undefined, true]);
  expect([...first.items, ...rest.items].map(({ gameId }) => gameId)).toEqual(ids);
  held.skewMs = 31 * DAY_MS;
  expectProblem(await changes(old), 410, "cursor-expired");
  expect((await changes(rest.cursor)).body.items).toEqual([]);
}, 60_000);

test("a kept result is tagged and removed after its game's tombstone has expired", async () => {
  const { bob, games } = await twoFriends();
  await api.remove(games[1]);
  await held.deliverStream();
  held.skewMs = 31 * DAY_MS;
  const { body } = await bob.at("PATCH", `/games/${games[1].id}`, { tags: { ball: "Zen" } });
  expect(body).toMatchObject({ result: { total: 151, tags: { ball: "Zen" } } });
  await bob.at("DELETE", `/games/${games[1].id}`);
  expect([await totalsOf(bob), (await api.read(games[0])).body.claimed]).toEqual([[], [1]]);
});

test("a deleted account leaves no tags and no log, and a new feature raises only its own items to format 3", async () => {
  const { ann, bob, games } = await twoFriends();
  const plain = await ann.start({ players: [{ me: true, total: 99 }] });
  await bob.at("PATCH", `/games/${games[0].id}`, { tags: { ball: "Zen" } });
  await bob.at("DELETE", "");
  await held.deliverStream();
  const items = await held.items();
  expect(items.filter(({ pk }) => pk.S === bob.bowlerId).map(({ sk }) => sk.S)).toEqual(["bowler"]);
  const formatOf = ({ id }) => items.find(({ pk, sk }) => pk.S === id && sk.S === "game").format.N;
  expect([plain, ...games].map(formatOf)).toEqual(["2", "3", "3"]);
});

test("a line that was finished in an unfinished game is disputed, even if freeing it was cut off", async () => {
  const bob = await api.openAccount("Bob");
  const game = await api.start(["Jo", { name: "Cy", total: 300 }]);
  await bob.claim(game, 2);
  await held.cutOff(1, () => api.change(game, "DELETE", "/players/2/claim"));
  await held.deliverStream();
  await api.change(game, "POST", "/end");
  await held.deliverStream();
  expect(await resultsOf(bob)).toMatchObject([{ total: 300, disputed: true }]);
});

test("an invitation that is made while its maker's account is swept ends with the game's tokens", async () => {
  const { ann, games } = await twoFriends();
  await held.deliverStream();
  await ann.at("DELETE", "");
  let token = "";
  const invite = async () => {
    token = await api.invited(games[0]);
  };
  const revokes = ({ input }) => input.Key?.pk.S === games[0].id && input.UpdateExpression?.includes("#owner");
  await held.overtake(revokes, invite, held.deliverStream);
  expect(token).toMatch(/\w{40}/);
  expectProblem(await api.change(games[0], "PATCH", "/players/2", { total: 1 }, { token }), 403, "wrong-token");
});
