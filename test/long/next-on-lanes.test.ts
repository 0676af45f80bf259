// A desk's next game gets the lanes that it asked for, whatever happens between its promise and its taking them.

import { expect, test } from "vitest";
import { expectProblem } from "../harness/caller.ts";
import { PERFECT, shownAt } from "../harness/floor.ts";
import { isWrite, sortKeyOf, useHeldService } from "../harness/held-service.ts";

const held = useHeldService();
const { api } = held;

const finishedOn = (alley, name, lanes) => alley.start({ players: [{ name, notation: PERFECT }], lanes });
const next = (alley, { id }, lanes, options) => alley.at("POST", `/v1/games/${id}/next`, { lanes }, options);
const move = (alley, { id }, lanes) => alley.at("PUT", `/games/${id}/lanes`, { lanes, replace: false });
const start = (alley, lanes) => alley.at("POST", "/games", { players: ["C"], lanes, replace: false });
const isGameWrite = (call) => isWrite(call) && sortKeyOf(call) === "game";

test.each([
  ["its finished game is cleared", (alley) => alley.at("PUT", "/lanes/2", {}), "-A--"],
  ["its finished game is moved", (alley, other) => move(alley, other, [3]), "-AB-"],
  ["its finished party's phone plays again", (alley, other) => next(alley, other), "-A--"],
])("a promised lane is kept if %s", async (_, meanwhile, shown) => {
  const alley = await api.openAlley();
  const [game, other] = [await finishedOn(alley, "A", [1]), await finishedOn(alley, "B", [2])];
  const answer = await held.overtake(
    isGameWrite,
    () => meanwhile(alley, other),
    () => next(alley, game, [2]),
  );
  expect([answer.status, await shownAt(alley)]).toEqual([201, shown]);
});

test("a promised lane is kept if another desk is promised another for the same game", async () => {
  const alley = await api.openAlley();
  const game = await finishedOn(alley, "A", [1]);
  const otherDesk = () => held.cutOff(1, () => next(alley, game, [3]));
  const answer = await held.overtake(isGameWrite, otherDesk, () => next(alley, game, [2]));
  expect([answer.status, await shownAt(alley)]).toEqual([201, "-A--"]);
  expect((await start(alley, [3])).status).toBe(201);
});

test("a promise whose request died takes no lane from the phone's next game", async () => {
  const alley = await api.openAlley();
  const game = await finishedOn(alley, "A", [1, 2]);
  await held.cutOff(1, () => next(alley, game, [2, 3]));
  await next(alley, game);
  expect(await shownAt(alley)).toBe("AA--");
});

test("a promise does not lapse once its game has been written", async () => {
  const alley = await api.openAlley();
  const game = await finishedOn(alley, "A", [1]);
  await held.cutOff(2, () => next(alley, game, [2]));
  held.skewMs = 60_000;
  expectProblem(await start(alley, [2]), 409, "lane-busy");
  await held.deliverStream();
  expect(await shownAt(alley)).toBe("-A--");
});

test("a move from a stale screen does not put a party's old game in place of its next", async () => {
  const alley = await api.openAlley();
  const game = await finishedOn(alley, "A", [1]);
  await next(alley, game);
  expectProblem(await move(alley, game, [1]), 409, "lane-busy");
});
