// The outbox's undo, which cancels the user's last action, one ball at a time.

import { expect, test } from "vitest";
import { ballsIn } from "../harness/caller.ts";
import { counts, marksIn } from "../harness/phone.ts";
import { useScorers } from "../harness/scorers.ts";

const { api, twoPhones, stored, history } = useScorers();

test.each(["online", "offline", "lost reply"])("takes back the first ball, sent while %s", async (network) => {
  const { game, here, mine } = await twoPhones();
  here.go(network);
  await mine.bowl({ pins: 10 });
  await mine.flush();
  here.go("offline");
  expect(mine.state.undoable).toEqual({ type: "ball", game: 1, player: 1, words: "Ann's strike in frame 1" });
  expect([await mine.undo(), marksIn(mine.state.game)]).toEqual([true, ["", ""]]);
  expect([mine.state.undone.words, await mine.undo()]).toEqual(["Ann's strike in frame 1", false]);
  await here.restart();
  expect([(await here.connect()).waiting, await stored(game)]).toEqual([0, ["", ""]]);
  expect(await history(game)).toEqual(["bowls", "take-back"]);
});

test("goes back through a batch a ball at a time, and what was never sent is never sent", async () => {
  const { game, here, mine } = await twoPhones();
  await mine.bowl(...counts(10, 7, 2));
  await mine.flush();
  await mine.bowl({ pins: 5 });
  await mine.undo();
  await here.connect();
  await mine.undo();
  await mine.flush();
  expect([await stored(game), await history(game)]).toEqual([
    ["X", "7"],
    ["bowls", "take-back"],
  ]);
});

test("an emptied frame gets its strike back, by the server's undo", async () => {
  const { game, here, mine } = await twoPhones(["Ann", "Bob", "Cy"]);
  await mine.bowl(...counts(10, 7, 2, 5, 4));
  await mine.correct({ player: 1, frame: 1 }, { notation: "" });
  await here.connect();
  await mine.undo();
  expect(mine.state.undone.words).toBe("the correction of Ann's frame 1");
  expect([marksIn((await mine.flush()).game), await stored(game)]).toEqual(Array(2).fill(["X", "72", "54"]));
  expect(await history(game)).toEqual(["bowls", "correction", "undo"]);
});

test.each([
  ["a correction", (outbox) => outbox.correct({ player: 1, frame: 1 }, { notation: "81" }), "correction"],
  ["an emptied frame", (outbox) => outbox.correct({ player: 1, frame: 1 }, { notation: "" }), "bowls"],
  ["a rename", (outbox) => outbox.changePlayer(1, { name: "Anna" }), "player-changed"],
  ["an end", (outbox) => outbox.end(), "player-changed"],
])("%s is undone by its inverse once someone else has made a later change", async (_what, act, inverse) => {
  const { game, here, mine } = await twoPhones();
  await mine.bowl({ pins: 10 });
  await act(mine);
  await here.connect();
  await api.change(game, "PATCH", "/players/2", { handicap: 20 });
  await mine.undo();
  const { players, status } = (await mine.flush()).game;
  expect([await stored(game), status, (await history(game)).at(-1)]).toEqual([["X", ""], "playing", inverse]);
  expect(players).toMatchObject([{ name: "Ann" }, { handicap: 20 }]);
  expect(players.filter(({ withdrawn }) => withdrawn)).toEqual([]);
});

test("a latecomer, a rename and an end are each undone in turn", async () => {
  const { game, here, mine } = await twoPhones();
  await mine.addPlayer({ name: "Mei" });
  await mine.changePlayer(3, { name: "May" });
  await mine.end();
  await here.connect();
  here.go("offline");
  const said = [];
  while (said.length < 10 && (await mine.undo())) said.push(mine.state.undone.words);
  expect(said).toEqual(["ending the game", "the change to Mei", "adding Mei"]);
  const shown = mine.state.game;
  expect((await here.connect()).game).toMatchObject({
    status: "playing",
    players: marksIn(shown).map(() => ({})),
  });
  expect([await stored(game), (await history(game)).slice(3)]).toEqual([
    ["", ""],
    ["undo", "undo", "undo"],
  ]);
});

test("a take-back is not what the next undo cancels", async () => {
  const { game, here, mine } = await twoPhones();
  here.go("online");
  for (const act of [
    () => mine.bowl({ pins: 10 }),
    () => mine.correct({ player: 1, frame: 1 }, { notation: "81" }),
    () => mine.bowl({ pins: 7 }),
    () => mine.undo(),
    () => mine.undo(),
  ]) {
    await act();
    await mine.flush();
  }
  expect(await stored(game)).toEqual(["X", ""]);
});

test("takes back its own ball, and not another phone's later one", async () => {
  const { game, here, mine } = await twoPhones();
  await mine.bowl({ pins: 10 });
  await here.connect();
  await api.bowlAll(game, [7]);
  await mine.undo();
  expect([(await mine.flush()).conflict, await stored(game)]).toEqual([undefined, ["", "7"]]);
});

test("says so when another phone has bowled on, and only then takes back the game's last ball", async () => {
  const { game, here, mine } = await twoPhones();
  await mine.bowl({ pins: 3 });
  await here.connect();
  await mine.update(await api.bowlAll(game, [4]));
  await expect(mine.undo()).rejects.toThrow("Ann's 3 in frame 1 cannot be undone");
  await mine.flush();
  expect([await stored(game), mine.state.undoable.words]).toEqual([["34", ""], "Ann's 4 in frame 1"]);
  await mine.undo();
  await mine.flush();
  expect(await stored(game)).toEqual(["3", ""]);
});

test("asks, when the other phone's ball comes to light only afterwards", async () => {
  const { game, here, mine } = await twoPhones();
  await mine.bowl({ pins: 3 });
  await here.connect();
  await api.bowlAll(game, [4]);
  await mine.undo();
  expect((await mine.flush()).conflict.disputes).toMatchObject([{ mine: [], theirs: counts(3, 4) }]);
  expect(await stored(game)).toEqual(["34", ""]);
});

test("balls that were held back are undone before the one that they waited for", async () => {
  const { game, here, mine } = await twoPhones(["Ann"]);
  await mine.update(await api.bowlAll(game, [7, 2]));
  await mine.bowl({ pins: 10 });
  await api.change(game, "POST", "/take-back");
  expect((await here.connect()).held.count).toBe(1);
  await mine.bowl({ pins: 3 });
  const sheets = [];
  for (const _ of [1, 2]) {
    await mine.flush();
    await mine.undo();
    sheets.push(marksIn((await mine.flush()).game));
  }
  expect(sheets).toEqual([["7/"], ["7"]]);
});

test("with nothing of its own, goes back through the whole game without a network", async () => {
  const { game, here, mine } = await twoPhones();
  await mine.update(await api.bowlAll(game, [10, 7, 2, 5]));
  const sheets = [];
  while (sheets.length < 10 && (await mine.undo())) sheets.push(marksIn(mine.state.game).join("|"));
  expect(sheets).toEqual(["X|72", "X|7", "X|", "|"]);
  expect([(await here.connect()).waiting, await stored(game)]).toEqual([0, ["", ""]]);
});

test("a simulated ball stays simulated, and is the user's own to undo", async () => {
  const { game, here, mine } = await twoPhones(["Ann"]);
  const simulated = async () => ballsIn((await api.read(game)).body).map((ball) => ball.simulated);
  await mine.bowl({ pins: 10 });
  await expect(mine.simulate()).rejects.toMatchObject({ code: "network" });
  here.go("online");
  await mine.simulate();
  for (const act of [
    () => mine.correct({ player: 1, frame: 2 }, { notation: "81" }),
    () => mine.bowl({ pins: 0 }),
  ]) {
    await act();
    await mine.flush();
    await mine.undo();
    await mine.flush();
    expect(await simulated()).toEqual([undefined, true]);
  }
  await mine.undo();
  await mine.flush();
  expect(await stored(game)).toEqual(["X"]);
});

test("a simulated ball that the server's undo cannot reach is never entered as a real one", async () => {
  const { game, here, mine } = await twoPhones();
  here.go("online");
  await mine.simulate();
  await mine.correct({ player: 1, frame: 1 }, { notation: "F1" });
  await mine.flush();
  await mine.update(await api.bowlAll(game, [4]));
  await expect(mine.undo()).rejects.toMatchObject({ code: "nothing-to-undo" });
  expect([(await mine.flush()).waiting, await stored(game)]).toEqual([0, ["F1", "4"]]);
});

test.each([
  ["has entered nothing", async () => {}],
  ["has older balls of its own", ({ mine }) => mine.bowl({ pins: 7 })],
])("on a phone that %s, it reopens a game that another phone ended", async (_what, enter) => {
  const phones = await twoPhones(["Ann", "Bob", "Cy"]);
  const { game, here, there, theirs } = phones;
  await theirs.changePlayer(3, { withdrawn: true });
  await theirs.bowl({ pins: 10 });
  await there.connect();
  await here.connect();
  await enter(phones);
  const before = marksIn((await here.connect()).game);
  await there.connect();
  await theirs.end();
  await there.connect();
  await here.connect();
  const mine = await here.go("offline").restart();
  expect(mine.state.undoable).toEqual({ type: "end", game: 1, words: "ending the game" });
  await mine.undo();
  expect([mine.state.game.status, mine.state.undoable.type]).toEqual(["playing", "ball"]);
  const { players } = (await here.connect()).game;
  expect([await stored(game), players.map(({ withdrawn }) => withdrawn)]).toEqual([
    before,
    [undefined, undefined, true],
  ]);
});

test("a correction that came after another phone's end is undone before that end", async () => {
  const { game, here, mine } = await twoPhones();
  await mine.bowl({ pins: 10 });
  await here.connect();
  await api.change(game, "POST", "/end");
  await here.connect();
  await mine.correct({ player: 1, frame: 1 }, { notation: "81" });
  const said = [];
  while (said.length < 10 && (await mine.undo())) said.push(mine.state.undone.type);
  expect(said).toEqual(["correction", "end", "ball"]);
});

test("reopening leaves out a player who was withdrawn after another phone reopened the game", async () => {
  const { game, here, mine } = await twoPhones();
  await api.change(game, "POST", "/end");
  await here.connect();
  here.go("offline");
  await mine.undo();
  await api.change(game, "POST", "/undo");
  await api.change(game, "PATCH", "/players/2", { withdrawn: true });
  expect((await here.connect()).game.players.map(({ withdrawn }) => withdrawn)).toEqual([undefined, true]);
});

test.each(["online", "offline", "lost reply"])(
  "a latecomer is removed after their balls, sent while %s, are undone",
  async (network) => {
    const { game, here, mine } = await twoPhones(["Ann"]);
    await mine.bowl({ pins: 10 });
    await mine.addPlayer({ name: "Mei" });
    await here.connect();
    here.go(network);
    await mine.bowl(...counts(7, 2));
    for (const _ of [1, 2, 3]) {
      await mine.flush();
      await mine.undo();
    }
    expect([(await here.connect()).undone.sentence, await stored(game)]).toEqual(["Undid adding Mei.", ["X"]]);
  },
);

test.each(["before", "after"])(
  "a latecomer who must stay, as the phone learns %s the undo, is said to stay",
  async (when) => {
    const { game, here, mine } = await twoPhones(["Ann"]);
    await mine.addPlayer({ name: "Mei" });
    await here.connect();
    await api.bowlAll(game, [10]);
    if (when === "before") await here.connect();
    await mine.undo();
    expect(await here.connect()).toMatchObject({
      undone: { sentence: "Mei is withdrawn but stays on the sheet, because the game has moved on." },
      game: { players: [{ total: 10 }, { withdrawn: true }] },
    });
  },
);

test("undo says when another phone has bowled on from this phone's ball", async () => {
  const { game, here, mine } = await twoPhones(["Ann"]);
  await mine.bowl({ pins: 7 });
  expect((await here.connect()).undoable.overtaken).toBeUndefined();
  await api.bowlAll(game, [2]);
  expect((await here.connect()).undoable.overtaken).toBe(true);
  await expect(mine.undo()).rejects.toMatchObject({ code: "nothing-to-undo" });
});
