// People who come and go between an outbox's games, and undoing the start of a game.

import { expect, test } from "vitest";
import { lossesOf } from "../../clients/client/index.ts";
import { counts, marksIn } from "../harness/phone.ts";
import { useScorers } from "../harness/scorers.ts";

const { api, phone, twoPhones } = useScorers();
const PERFECT = "X X X X X X X X X XXX";
const finished = (...names) => names.map((name) => ({ name, notation: PERFECT }));
const strikes = (count) => counts(...Array(count).fill(10));
const sheet = (game) =>
  game.players.map(({ name, withdrawn }, index) =>
    `${name}${withdrawn ? " (out)" : ""} ${marksIn(game)[index]}`.trim(),
  );

/** Sends what is waiting, checks that the phone shows what the server has, and returns each later game's sheet. */
async function laterGames(here) {
  const { games, series, waiting, conflict } = await here.connect();
  const stored = await here.client.getSeries(games[0].id);
  expect([waiting, conflict, JSON.parse(JSON.stringify(series))]).toEqual([0, undefined, stored]);
  return Promise.all(stored.games.slice(1).map(async ({ id }) => sheet(await here.client.getGame(id))));
}

/** Two offline phones that both hold a second game with no ball. */
async function inSecondGame(turnover = {}) {
  const phones = await twoPhones(finished("Ann", "Bob"));
  await phones.mine.next(turnover);
  for (const each of [phones.here, phones.there]) await each.connect().then(() => each.go("offline"));
  return phones;
}

test("with no signal, people sit out, join and come back as one row with their handicap and bumpers", async () => {
  const here = phone().go("offline");
  const outbox = await here.create({ players: [{ name: "Ann" }, { name: "Bob", handicap: 30 }] });
  await outbox.addPlayer({ name: "Mei", bumpers: true });
  await outbox.changePlayer(2, { bumpers: true });
  await outbox.end();
  await expect(outbox.next({ sitOut: [1, 2, 3] })).rejects.toThrow("Everybody is sitting out");
  await outbox.next({ sitOut: [1, 2, 3], latecomers: [{ name: "Omar" }] });
  await outbox.end();
  const seatOf = (name) => outbox.state.series.players.find((each) => each.name === name).seat;
  await outbox.next({ latecomers: [{ seat: seatOf("Mei") }] });
  await outbox.addPlayer({ seat: seatOf("Bob") });
  await expect(outbox.addPlayer({ seat: seatOf("Bob") })).rejects.toThrow("Bob is in this game already");
  await outbox.bowl(...counts(10, 7, 2, 5));
  const { players } = (await here.restart()).state.game;
  expect(await laterGames(here)).toEqual([["Omar (out)"], ["Omar X", "Mei 72", "Bob 5"]]);
  expect([here.outbox.state.game.players, here.outbox.state.series.players.length]).toEqual([players, 4]);
  expect(players).toMatchObject([{}, { bumpers: true }, { handicap: 30, bumpers: true }]);
});

test("a player whom this phone sat out is withdrawn from the other's next game, and its latecomer joins", async () => {
  const { here, there, mine, theirs } = await twoPhones(finished("Ann", "Bob", "Cy"));
  await theirs.next();
  await there.connect();
  await mine.next({ sitOut: [1], latecomers: [{ name: "Mei" }] });
  await mine.bowl(...counts(10, 7, 2, 5));
  expect(await laterGames(here)).toEqual([["Ann (out)", "Bob X", "Cy 72", "Mei 5"]]);
});

test("balls for a player whom the other phone sat out are asked about, and bring them back to their seat", async () => {
  const { here, there, mine, theirs } = await twoPhones(finished("Ann", "Bob"));
  await theirs.next({ sitOut: [1] });
  await there.connect();
  await mine.next();
  await mine.bowl(...counts(10, 7, 2, 5));
  const [dispute] = (await here.connect()).conflict.disputes;
  expect(dispute).toMatchObject({ name: "Ann", absent: true });
  await mine.choose(dispute, "mine");
  await mine.bowl({ pins: 0 });
  await mine.undo();
  expect((await here.connect()).series.players.map(({ name }) => name)).toEqual(["Ann", "Bob"]);
  await mine.bowl({ pins: 10 });
  expect(await laterGames(here)).toEqual([["Bob 72 X", "Ann X 5"]]);
});

test("a whole game that was bowled here with a player whom the other phone sat out can be kept", async () => {
  const { here, there, mine, theirs } = await twoPhones(finished("Ann", "Bob"));
  await theirs.next({ sitOut: [1] });
  await there.connect();
  await mine.next();
  await mine.bowl(...strikes(24));
  for (const dispute of (await here.connect()).conflict.disputes) await mine.choose(dispute, "mine");
  expect(await laterGames(here)).toEqual([[`Bob ${PERFECT}`, `Ann ${PERFECT}`]]);
});

test("balls for a player whom the other phone sat out of a game that it has finished are explained", async () => {
  const { here, there, mine, theirs } = await twoPhones(finished("Ann", "Bob"));
  await theirs.next({ sitOut: [1] });
  await theirs.bowl(...strikes(12));
  await there.connect();
  await mine.next();
  await mine.bowl(...counts(7, 2, 10));
  expect((await here.connect()).conflict).toMatchObject({
    code: "game-over",
    detail: "Game 2 was finished without Ann, so their balls cannot be added to it.",
    disputes: [],
  });
  expect(lossesOf(mine)).toMatchObject([{ game: 2, frames: [{ name: "Ann", balls: counts(7, 2) }] }]);
  await mine.discard();
  expect(await laterGames(here)).toEqual([[`Bob ${PERFECT}`]]);
});

test("an earlier game that is reopened to take this phone's balls is ended again", async () => {
  const { here, there, mine, theirs } = await twoPhones(["Ann", "Bob"]);
  await mine.bowl(...counts(10, 9, 1, 7));
  await theirs.end();
  await theirs.next();
  await theirs.bowl({ pins: 5 });
  await there.connect();
  for (const dispute of (await here.connect()).conflict.disputes) await mine.choose(dispute, "mine");
  expect(await laterGames(here)).toEqual([["Ann 5", "Bob"]]);
  const [first] = mine.state.games;
  expect(marksIn(first)).toEqual(["X 7", "9/"]);
  expect(first).toMatchObject({ status: "finished", players: [{ ended: true }, { ended: true }] });
});

test("a late tap on next still says who is staying", async () => {
  const { here, mine } = await inSecondGame({ latecomers: [{ name: "Mei" }] });
  await mine.next({ sitOut: [2], latecomers: [{ name: "mei" }, { name: "Omar" }] });
  expect(await laterGames(here)).toEqual([["Ann", "Bob (out)", "Mei", "Omar"]]);
});

test.each(["online", "offline", "lost reply"])(
  "a next game, sent while %s, is undone and begun anew",
  async (network) => {
    const { here, mine } = await twoPhones(finished("Ann", "Bob"));
    await mine.correct({ player: 1, frame: 1 }, { notation: "9/" });
    await here.connect();
    here.go(network);
    await mine.next({ sitOut: [1], latecomers: [{ name: "Mei" }] });
    await mine.flush();
    expect(mine.state.undoable).toEqual({ type: "next", game: 2, words: "starting game 2" });
    await mine.undo();
    expect(await mine.flush()).toMatchObject({
      game: { status: "finished" },
      games: [{}],
      undone: { sentence: "Undid starting game 2." },
      undoable: { type: "correction" },
    });
    await (await here.restart()).next({ sitOut: [2] });
    await here.outbox.bowl({ pins: 7 });
    expect(await laterGames(here)).toEqual([["Ann 7"]]);
  },
);

test("any phone can undo it after its last ball, and the others go back and can play again", async () => {
  const { here, there, mine, theirs } = await inSecondGame();
  await theirs.bowl({ pins: 7 });
  await there.connect();
  there.go("offline");
  await theirs.undo();
  await theirs.undo();
  expect(theirs.state.games).toHaveLength(1);
  expect(await laterGames(there)).toEqual([]);
  expect(await here.connect()).toMatchObject({ games: [{}], gone: [], deleted: false });
  await mine.next();
  expect(await laterGames(here)).toEqual([["Ann", "Bob"]]);
});

test("begun anew before its last ball has been taken back on the server, it has the people named now", async () => {
  const { here, mine } = await inSecondGame({ sitOut: [1], latecomers: [{ name: "Mei" }, { name: "Omar" }] });
  await mine.bowl({ pins: 7 });
  await here.connect();
  here.go("offline");
  await mine.undo();
  await mine.undo();
  await mine.next({ latecomers: [{ name: "Omar" }] });
  await mine.bowl(...counts(10, 10, 3));
  expect(await laterGames(here)).toEqual([["Bob X", "Mei (out)", "Omar X", "Ann 3"]]);
});

test("it is kept if somebody has bowled in it meanwhile, and the phone says so", async () => {
  const { here, there, mine, theirs } = await inSecondGame();
  await mine.undo();
  await theirs.bowl({ pins: 7 });
  await there.connect();
  expect(await laterGames(here)).toEqual([["Ann 7", "Bob"]]);
  expect(mine.state).toMatchObject({
    undone: undefined,
    notices: ["Game 2 was kept, because somebody has bowled in it."],
  });
});

test.each([
  ["removed", undefined, ["Ann X", "Bob X", "Mei 7"]],
  ["started again with another latecomer", [{ name: "Omar", total: 99 }], ["Ann X", "Bob X", "Omar", "Mei 7"]],
])("balls for a game that another phone has %s go to the right people", async (_what, latecomers, expected) => {
  const { here, there, mine, theirs } = await inSecondGame({ latecomers: [{ name: "Mei" }] });
  await mine.bowl(...counts(10, 10, 7));
  await theirs.undo();
  if (latecomers) await theirs.next({ latecomers });
  await there.connect();
  expect(await laterGames(here)).toEqual([expected]);
});

test("a start whose reply was lost, and that another phone undid, is not made again", async () => {
  const { here, there, mine, theirs } = await twoPhones(finished("Ann"));
  here.go("lost reply");
  await mine.next();
  await mine.flush();
  here.go("offline");
  await there.connect();
  await theirs.undo();
  await there.connect();
  expect(await laterGames(here)).toEqual([]);
});

test("a phone that scores for one player keeps its balls until somebody starts the game again", async () => {
  const { game, here, mine } = await inSecondGame();
  const guest = phone();
  const { scorerToken } = await guest.client.join((await guest.client.invite(game, { player: 1 })).code);
  const outbox = await guest.open({ id: mine.state.game.id, token: scorerToken });
  await guest.connect();
  guest.go("offline");
  await outbox.bowlAhead({ player: 1, pins: 10 });
  await mine.undo();
  await here.connect();
  expect(await guest.connect()).toMatchObject({
    conflict: undefined,
    held: { detail: "Game 2 was undone. Your balls go in once it is started again." },
  });
  await api.change(game, "POST", "/next", {});
  expect(await laterGames(guest)).toEqual([["Ann X", "Bob"]]);
});

test("somebody who comes back from a game that has since been deleted joins as a newcomer", async () => {
  const { game, here, mine } = await inSecondGame({ sitOut: [2] });
  await mine.addPlayer({ seat: 2 });
  await mine.bowl(...counts(10, 7));
  await api.change(game, "DELETE", "");
  const { game: shown, waiting } = await here.connect();
  expect([waiting, sheet(shown)]).toEqual([0, ["Ann X", "Bob 7"]]);
});
