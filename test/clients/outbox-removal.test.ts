// What an outbox shows and saves once the server has removed a name or a game.

import { expect, test } from "vitest";
import { Outbox, PinfallClient } from "../../clients/client/index.ts";
import { counts, marksIn } from "../harness/phone.ts";
import { useScorers } from "../harness/scorers.ts";

const { api, phone } = useScorers();
const strikes = (count) => counts(...Array(count).fill(10));
const traces = ({ storage, outbox }) => [...storage.items.values(), JSON.stringify(outbox.state)].join();
const ticketOf = ({ state: { game } }) => ({ id: game.id, token: game.token });

/** A phone that started a game for Ann and Zelda, in which Zelda's account has claimed her player. */
async function withZelda() {
  const here = phone();
  const outbox = await here.create({ players: [{ name: "Ann" }, { name: "Zelda" }], order: "free" });
  await here.connect();
  const { token } = await here.client.me.create({ name: "Zelda" });
  const { me } = new PinfallClient({ url: api.url(), account: token });
  await me.join((await here.client.invite(ticketOf(outbox), { player: 2 })).code);
  await here.connect();
  const deleteAccount = async () => {
    await me.delete();
    const nameOnServer = async () =>
      (await new PinfallClient({ url: api.url() }).getGame(outbox.state.game.id)).players[1].name;
    await expect.poll(nameOnServer).toBe("Player 2");
  };
  return { here, outbox, deleteAccount };
}

test("a deleted name leaves the undo history, the creation and the words, and undo cannot bring it back", async () => {
  const { here, outbox, deleteAccount } = await withZelda();
  await outbox.changePlayer(2, { name: "Zelda B", handicap: 5 });
  await outbox.bowl({ player: 2, pins: 7 }, { player: 2, pins: 0 });
  await outbox.undo();
  await outbox.end();
  await here.connect();
  await outbox.undo();
  await outbox.undo();
  await here.connect();
  await deleteAccount();
  expect(await here.connect()).toMatchObject({
    undone: { words: "Player 2's 7 in frame 1" },
    undoable: { words: "the change to Player 2" },
  });
  expect(traces(here)).not.toContain("Zelda");

  // With the creation's key gone, the outbox must still have its tokens, and must not create a second game.
  await (await here.restart("")).undo();
  const { game, waiting } = await here.connect();
  expect([game.id, waiting, game.players[1].name, game.players[1].handicap ?? 0]).toEqual([
    outbox.state.game.id,
    0,
    "Player 2",
    0,
  ]);
});

test("a deleted name leaves a game that is in dispute, and the disputed ball is kept", async () => {
  const { here, outbox, deleteAccount } = await withZelda();
  await here.client.bowl(ticketOf(outbox), { player: 2, pins: 2 });
  here.go("offline");
  await outbox.bowl({ player: 2, pins: 3 });
  await deleteAccount();
  const { conflict } = await here.connect();
  expect(conflict.disputes).toMatchObject([{ name: "Player 2", mine: [{ pins: 3 }] }]);
  expect(traces(here)).not.toContain("Zelda");
  await outbox.choose(conflict.disputes[0], "mine");
  expect(marksIn((await here.connect()).game)).toEqual(["", "3"]);
});

test("a queue that an earlier release saved with a stale name loses it, with no network", async () => {
  const here = phone();
  const outbox = await here.open(await here.client.createGame({ players: [{ name: "Player 1" }] }));
  await outbox.bowl({ pins: 0 });
  await here.connect();
  await outbox.close();
  const key = `pinfall.outbox.${outbox.id}`;
  const saved = JSON.parse(here.storage.items.get(key));
  saved.queue.deeds[0].action.name = "Zelda";
  here.storage.items.set(key, JSON.stringify(saved));
  expect((await Outbox.peek(here.storage, outbox.id)).undoable.words).toBe("Player 1's miss in frame 1");
  await here.go("offline").restart();
  expect(traces(here)).not.toContain("Zelda");
});

test("when the last game is deleted, the one before is current, and whoever was only in the last is forgotten", async () => {
  const here = phone();
  const outbox = await here.create({ players: [{ name: "Ann" }] });
  await outbox.bowl(...strikes(12));
  await outbox.next();
  await outbox.addPlayer({ name: "Zelda" });
  await here.connect();
  await here.client.deleteGame(ticketOf(outbox));
  expect(await here.connect()).toMatchObject({
    deleted: false,
    game: { series: { number: 1 } },
    undoable: { game: 1, words: "Ann's strike in frame 10" },
  });
  expect(traces(here)).not.toContain("Zelda");
  await expect(outbox.next()).rejects.toMatchObject({ code: "not-found" });
});

test.each([0, 3])(
  "a past series opened at game index %i is found on both sides of two deleted games",
  async (index) => {
    const [here, there] = [phone().go("offline"), phone()];
    const playedOn = "2025-12-01";
    const outbox = await here.create({ players: [{ name: "Ann", total: 100 }], playedOn });
    for (const total of [110, 120, 130]) await outbox.next({ players: [{ player: 1, total }] });
    await expect(outbox.next({ playedOn, playedAt: "2025-12-01T10:00Z" })).rejects.toThrow("not both");
    expect(outbox.state.games.map((game) => game.playedOn)).toEqual(Array(4).fill(playedOn));
    const { games, tokens } = await here.connect();
    for (const { id } of games.slice(1, 3)) await here.client.deleteGame({ id, token: tokens.token });
    const state = await (await there.open({ id: games[index].id, token: tokens.scorerToken })).flush();
    expect(state.games.map((game) => [game.playedOn, game.players[0].total])).toEqual([
      [playedOn, 100],
      [playedOn, 130],
    ]);
  },
);
