// A phone that scores for one player, and enters their balls without waiting for the others'.

import { expect, test } from "vitest";
import { lossesOf } from "../../clients/client/index.ts";
import { counts, marksIn } from "../harness/phone.ts";
import { useScorers } from "../harness/scorers.ts";

const { api, phone, twoPhones, stored } = useScorers();
const bobs = (...rolls) => rolls.map((pins) => ({ player: 2, pins }));

/** Starts a game for Ann and Bob, and opens it on a phone that may score only for Bob and has no signal. */
async function bobsPhone() {
  const game = await api.start(["Ann", "Bob"]);
  const here = phone();
  const { code } = await here.client.invite(game, { player: 2 });
  const { scorerToken } = await here.client.join(code);
  const outbox = await here.open({ id: game.id, token: scorerToken });
  return { game, here: here.go("offline"), outbox };
}

test("its balls show, can be undone and corrected, and go in as the others' arrive", async () => {
  const { game, here, outbox } = await bobsPhone();
  await expect(outbox.bowl(...bobs(10))).rejects.toMatchObject({ code: "wrong-turn" });
  await outbox.bowlAhead(...bobs(10, 7, 2, 5, 4));
  await outbox.undo();
  await outbox.correct({ player: 2, frame: 2 }, { notation: "7/" });
  await expect(outbox.bowlAhead(...bobs(6))).rejects.toMatchObject({ code: "impossible-bowl" });
  const { state } = await here.restart();
  expect([marksIn(state.game), state.held, state.ahead.detail]).toEqual([
    ["", "X 7/ 5"],
    undefined,
    "4 balls are waiting. The first will go in after Ann's frame 1.",
  ]);
  for (const marks of [
    ["X", "X"],
    ["X X", "X 7/"],
    ["X X X", "X 7/ 5"],
  ]) {
    await api.bowlAll(game, [10]);
    const { game: shown, held, conflict, notices } = await here.connect();
    expect([await stored(game), marksIn(shown)[1]]).toEqual([marks, "X 7/ 5"]);
    expect([held, conflict, notices]).toEqual([undefined, undefined, []]);
  }
  expect(here.outbox.state).toMatchObject({ waiting: 0, ahead: undefined });
});

test("a frame that the host entered the same is not sent twice, and one entered differently is a dispute", async () => {
  const { game, here, outbox } = await bobsPhone();
  await outbox.bowlAhead(...bobs(10, 7, 2, 10));
  await api.bowlAll(game, [10, 10, 10, 7, 1]);
  const { conflict, game: shown } = await here.connect();
  expect(conflict.disputes).toMatchObject([{ frame: 2, mine: counts(7, 2), theirs: counts(7, 1) }]);
  expect(marksIn(shown)[1]).toBe("X 72 X");
  await outbox.choose(conflict.disputes[0], "mine");
  expect(await outbox.flush()).toMatchObject({ held: undefined, ahead: { count: 1 } });
  await api.bowlAll(game, [10]);
  expect([(await here.connect()).waiting, await stored(game)]).toEqual([0, ["X X X", "X 72 X"]]);
});

test("balls for a game that was ended meanwhile are kept, and do not hold up the next game's", async () => {
  const { game, here, outbox } = await bobsPhone();
  await outbox.bowlAhead(...bobs(10, 9, 1));
  await api.change(game, "POST", "/end");
  const { body: next } = await api.change(game, "POST", "/next", {});
  await api.bowlAll({ ...next, token: game.token }, [10]);
  expect((await here.connect()).conflict.disputes).toMatchObject([{ ended: true }, { ended: true }]);
  await outbox.bowlAhead(...bobs(7));
  expect([(await outbox.flush()).waiting, await stored(next)]).toEqual([3, ["X", "7"]]);
  expect(lossesOf(outbox)).toMatchObject([{ game: 1, balls: 3 }]);
  await outbox.discard();
  expect(await outbox.flush()).toMatchObject({ waiting: 0, conflict: undefined });
});

test("balls after a gap in its own line are held, and return once the gap is filled", async () => {
  const { game, here, outbox } = await bobsPhone();
  await api.bowlAll(game, [10, 7, 2]);
  await here.connect();
  await outbox.bowlAhead(...bobs(10));
  await api.change(game, "POST", "/take-back");
  expect((await here.connect()).held.count).toBe(1);
  await outbox.bowlAhead(...bobs(3));
  const { held, game: shown } = await outbox.flush();
  expect([held, marksIn(shown), await stored(game)]).toEqual([undefined, ["X", "7/ X"], ["X", "7/"]]);
});

test("a ball entered ahead takes the place of those that are held back in its frame", async () => {
  const { game, here, mine } = await twoPhones(["Ann", "Bob"]);
  await mine.bowl({ pins: 10 });
  await here.connect();
  here.go("offline");
  await mine.bowl(...counts(7, 2, 10));
  await api.change(game, "POST", "/take-back");
  expect((await here.connect()).held.count).toBe(3);
  await mine.bowlAhead(...bobs(3, 4));
  expect([marksIn(mine.state.game), mine.state.held.count]).toEqual([["", "34"], 1]);
  await api.bowlAll(game, [10]);
  expect([(await here.connect()).conflict, await stored(game)]).toEqual([undefined, ["X X", "34"]]);
});
