// Two phones score one game: which edits the outbox merges by itself, and which it asks the user about.

import { expect, test } from "vitest";
import { mergeFrame } from "../../clients/client/outbox/frames.ts";
import { counts, marksIn } from "../harness/phone.ts";
import { useScorers } from "../harness/scorers.ts";

const { api, twoPhones, stored } = useScorers();
const names = ({ players }) => players.map(({ name }) => name);

test.each([
  ["", "72", "72", "theirs"],
  ["", "7", "72", "theirs"],
  ["", "72", "7", "mine"],
  ["72", "81", "72", "mine"],
  ["72", "72", "81", "theirs"],
  ["7", "8", "81", "theirs"],
  ["", "37", "2", undefined],
  ["72", "7", "73", undefined],
  ["7", "", "72", undefined],
  ["7", "72", "", undefined],
])("a frame that was %j, with %j here and %j there, is %s", (...row) => {
  const [base, mine, theirs] = row.slice(0, 3).map((frame) => counts(...[...frame].map(Number)));
  expect(mergeFrame({ base, mine, theirs })).toBe(row[3]);
});

test.each([
  ["the same balls", "rotation", counts(10, 7, 2), counts(10, 7, 2), ["X", "72"]],
  ["fewer of them", "rotation", counts(10, 7, 2, 4), counts(10, 7), ["X 4", "72"]],
  ["more of them", "rotation", counts(10), counts(10, 7), ["X", "7"]],
  ["a count for a leave", "rotation", [{ standing: [7, 10] }, { standing: [7] }], counts(8), ["81", ""]],
  ["another player's balls", "free", [{ player: 1, pins: 10 }], [{ player: 2, pins: 7 }], ["X", "7"]],
  ["the other lane's balls", "pair", [{ lane: "left", pins: 10 }], [{ lane: "right", pins: 7 }], ["X", "7"]],
])("nobody is asked when the other phone entered %s", async (_what, order, bowls, others, marks) => {
  const { game, here, mine } = await twoPhones(undefined, { order });
  await mine.bowl(...bowls);
  await api.bowlAll(game, others);
  await api.change(game, "PATCH", "/players/2", { name: "Rob" });
  expect(await here.connect()).toMatchObject({
    waiting: 0,
    conflict: undefined,
    game: { players: [{}, { name: "Rob" }] },
  });
  expect(await stored(game)).toEqual(marks);
});

test.each([
  ["mine", ["3/ 4", "X"]],
  [{ notation: "2/" }, ["2/ 4", "X"]],
])("3/ here and 2 there shows both, and choosing %j keeps the later balls", async (choice, marks) => {
  const { game, here, mine } = await twoPhones();
  await mine.bowl(...counts(3, 7, 10, 4));
  await api.bowlAll(game, [2]);
  await here.connect();
  const { conflict, game: shown } = (await here.restart()).state;
  expect(conflict).toMatchObject({ code: "stale-version", bowls: counts(3, 7, 10, 4) });
  expect(conflict.disputes).toMatchObject([
    { name: "Ann", player: 1, frame: 1, mine: [{ mark: "3" }, { mark: "/" }], theirs: [{ mark: "2" }] },
  ]);
  expect([marksIn(shown), await stored(game)]).toEqual([
    ["3/ 4", "X"],
    ["2", ""],
  ]);
  await here.outbox.choose(conflict.disputes[0], choice);
  expect([(await here.connect()).waiting, await stored(game)]).toEqual([0, marks]);
});

test("choosing their unfinished frame holds the later balls back until it is finished", async () => {
  const { game, here, mine } = await twoPhones();
  await mine.bowl(...counts(3, 7, 10, 4));
  await api.bowlAll(game, [2]);
  await mine.choose((await here.connect()).conflict.disputes[0], "theirs");
  expect(await mine.flush()).toMatchObject({
    conflict: undefined,
    game: { turn: { player: 1, frame: 1, ball: 2 } },
    held: { count: 2, detail: "2 balls will go in once ball 2 of Ann's frame 1 is entered." },
  });
  await mine.bowl({ pins: 8 });
  expect([(await mine.flush()).held, await stored(game)]).toEqual([undefined, ["2/ 4", "X"]]);
});

test("each frame gets its own choice, and one that has changed since it was shown is asked again", async () => {
  const { game, here, mine } = await twoPhones();
  await mine.bowl(...counts(10, 7, 2));
  await api.bowlAll(game, [9, 0, 6]);
  const [ann, bob] = (await here.connect()).conflict.disputes;
  await mine.choose(ann, "theirs");
  await mine.update(await api.bowlAll(game, [4]));
  await mine.choose(bob, "mine");
  expect(mine.state.conflict.disputes).toMatchObject([{ name: "Bob", theirs: counts(6, 4) }]);
  await mine.choose(mine.state.conflict.disputes[0], "mine");
  expect([(await mine.flush()).waiting, await stored(game)]).toEqual([0, ["9-", "72"]]);
});

test.each([["their"], ["72"], [{}], [counts(7, 2)], [{ notation: "72", bowls: [] }]])(
  "%j is refused as a choice and as a correction, and empties no frame",
  async (mistake) => {
    const { game, here, mine } = await twoPhones();
    await mine.bowl(...counts(7, 2));
    await api.bowlAll(game, [7, 1]);
    const [dispute] = (await here.connect()).conflict.disputes;
    for (const choice of [mistake, undefined])
      await expect(mine.choose(dispute, choice)).rejects.toThrow(/Choose "mine", "theirs"/);
    await mine.choose(dispute, "mine");
    await expect(mine.correct({ player: 1, frame: 1 }, mistake)).rejects.toThrow(/either bowls or notation/);
    expect([(await mine.flush()).waiting, await stored(game)]).toEqual([0, ["72", ""]]);
  },
);

test("an unfinished frame cannot be chosen over one that has been bowled on from", async () => {
  const { game, here, mine } = await twoPhones(["Ann"]);
  await mine.bowl({ pins: 3 });
  await api.bowlAll(game, [2, 8, 10]);
  const [dispute] = (await here.connect()).conflict.disputes;
  expect(dispute.mineFits).toBe(false);
  for (const choice of ["mine", { notation: "3" }])
    await expect(mine.choose(dispute, choice)).rejects.toThrow(/Ann/);
  await mine.choose(dispute, { notation: "3/" });
  expect([(await mine.flush()).waiting, await stored(game)]).toEqual([0, ["3/ X"]]);
});

test("a correction does not overwrite a ball that came after its dialog opened", async () => {
  const { game, here, mine } = await twoPhones();
  await mine.bowl({ pins: 7 });
  const was = (await here.connect()).game.players[0].frames[0].balls;
  await mine.update(await api.bowlAll(game, [2]));
  await mine.correct({ player: 1, frame: 1 }, { notation: "6" }, was);
  expect((await mine.flush()).conflict.disputes).toMatchObject([{ mine: counts(6), theirs: counts(7, 2) }]);
  expect(await stored(game)).toEqual(["72", ""]);
});

test("a latecomer's later balls and changes follow them to another number", async () => {
  const { game, here, mine } = await twoPhones(["Ann"], { order: "free" });
  await mine.addPlayer({ name: "Mei" });
  await mine.bowl({ player: 2, pins: 10 });
  await mine.changePlayer(2, { handicap: 36 });
  await api.change(game, "POST", "/players", { name: "Omar" });
  const { players } = (await here.connect()).game;
  expect([await stored(game), players[2]]).toMatchObject([["", "", "X"], { name: "Mei", handicap: 36 }]);
});

test("the same latecomer on both phones is one, but a namesake added on purpose is not", async () => {
  const { game, here, mine } = await twoPhones(["Ann"], { order: "free" });
  await mine.addPlayer({ name: "mei", handicap: 36, notation: "X" });
  await mine.addPlayer({ name: "Ann" });
  await mine.bowl({ player: 2, pins: 7 });
  await api.change(game, "POST", "/players", { name: "Mei" });
  const { game: merged } = await here.connect();
  expect([names(merged), await stored(game), merged.players[1].handicap]).toEqual([
    ["Ann", "Mei", "Ann"],
    ["", "X 7", ""],
    36,
  ]);
});

test("balls wait for a latecomer whom someone else added, and who is up first", async () => {
  const { game, here, mine } = await twoPhones(["Ann"]);
  await mine.bowl(...counts(10, 10));
  await api.change(game, "POST", "/players", { name: "Mei" });
  expect(await here.connect()).toMatchObject({
    waiting: 1,
    conflict: undefined,
    held: { bowls: [{ frame: 2 }] },
  });
  await mine.update(await api.bowlAll(game, [10]));
  expect([(await mine.flush()).waiting, await stored(game)]).toEqual([0, ["X X", "X"]]);
});

test("balls for a player whom someone else withdrew are asked about, and can bring them back", async () => {
  const { game, here, mine } = await twoPhones();
  await mine.bowl(...counts(10, 7, 2));
  await api.change(game, "PATCH", "/players/2", { withdrawn: true });
  const [dispute] = (await here.connect()).conflict.disputes;
  expect(dispute).toMatchObject({ name: "Bob", absent: true, theirs: [] });
  await mine.choose(dispute, "mine");
  expect([(await mine.flush()).waiting, await stored(game)]).toEqual([0, ["X", "72"]]);
});

test("a latecomer for a game that is over is refused, and discarding them keeps the rest", async () => {
  const { game, here, mine } = await twoPhones();
  await mine.addPlayer({ name: "Mei" });
  await mine.changePlayer(1, { name: "Anna" });
  await api.change(game, "POST", "/end");
  expect((await here.connect()).conflict).toMatchObject({ code: "game-over", disputes: [] });
  await mine.discard();
  await mine.flush();
  expect(names((await api.read(game)).body)).toEqual(["Anna", "Bob"]);
});

test.each([
  ["a push of the same version", (outbox, game) => outbox.update(game)],
  ["a word from the app", (outbox) => outbox.wake()],
])("%s ends `offline`, and what was waiting goes at once", async (_what, signal) => {
  const { game, here, mine } = await twoPhones();
  await mine.bowl({ pins: 10 });
  // Each failure doubles the wait, until the next retry is at least five seconds away.
  for (let failures = 0; failures < 8; failures++) await mine.flush();
  expect(mine.state.offline).toBe(true);
  here.go("online");
  await signal(mine, game);
  expect(mine.state.offline).toBe(false);
  await expect.poll(() => stored(game), { timeout: 4000 }).toEqual(["X", ""]);
});

test("in five-pin, a value agrees with the pins that make it, and a foul that only one phone saw is asked about", async () => {
  const { game, here, mine } = await twoPhones(undefined, { scoring: "five-pin" });
  await mine.bowl({ standing: [4, 5] }, { pins: 2 }, { pins: 3 }, { pins: 15, foul: true }, { pins: 11 });
  await api.bowlAll(game, [10, 2, 3, 15]);
  const { conflict } = await here.connect();
  expect(conflict.disputes).toMatchObject([{ player: 2, frame: 1, mine: [{ mark: "X", foul: true }] }]);
  await mine.choose(conflict.disputes[0], "mine");
  expect(await here.connect()).toMatchObject({
    waiting: 0,
    game: { players: [{ total: 26 }, { penalty: 15 }] },
  });
});
