// What an outbox gives up on `discard`, and what it tells the user when an entry of theirs does not stand.

import { expect, test } from "vitest";
import { lossesOf } from "../../clients/client/index.ts";
import { counts } from "../harness/phone.ts";
import { useScorers } from "../harness/scorers.ts";

const { api, twoPhones, stored } = useScorers();
const strikes = (count) => counts(...Array(count).fill(10));

test("a correction to a deleted game goes alone, and a later game that can be sent is kept", async () => {
  const { game, here, mine } = await twoPhones(["Ann"]);
  await mine.bowl(...strikes(12));
  await mine.next();
  await here.connect();
  here.go("offline");
  await mine.correct({ game: 1, player: 1, frame: 1 }, { notation: "9/" });
  await mine.bowl(...strikes(12));
  await mine.next();
  await mine.bowl({ pins: 7 });
  await api.change(game, "DELETE", "");
  expect((await here.connect()).conflict.code).toBe("not-found");
  expect(lossesOf(mine)).toMatchObject([
    { game: 1, whole: false, frames: [{ name: "Ann", frame: 1, balls: counts(9, 1) }] },
  ]);
  await mine.discard();
  const { waiting, game: third } = await mine.flush();
  expect([waiting, third.series.number, await stored(third)]).toEqual([0, 3, ["7"]]);
});

test.each([
  ["the game before it is reopened", "POST", "/take-back", undefined],
  ["the game before it is deleted", "DELETE", "", undefined],
  ["the series is cut to one game", "PATCH", "", { maxGames: 1 }],
])("a next game that cannot start, as %s, is listed with its balls", async (_what, method, path, body) => {
  const { game, here, mine } = await twoPhones(["Ann"]);
  await mine.bowl(...strikes(12));
  await here.connect();
  await api.change(game, method, path, body);
  here.go("offline");
  await mine.next();
  await mine.bowl(...counts(7, 2));
  await mine.addPlayer({ name: "Mei" });
  await here.connect();
  expect(lossesOf(mine)).toMatchObject([
    { game: 2, whole: true, balls: 2, frames: [{ frame: 1, balls: counts(7, 2) }], changes: ["adding Mei"] },
  ]);
  await mine.discard();
  expect([(await mine.flush()).waiting, lossesOf(mine)]).toEqual([0, []]);
});

test("the phone whose frame loses a dispute is told, in a later game too, until it dismisses that", async () => {
  const { here, there, mine, theirs } = await twoPhones(["Ann"]);
  await mine.bowl(...counts(7, 3));
  await mine.end();
  await mine.next();
  await here.connect();
  await theirs.bowl(...counts(7, 2));
  await theirs.choose((await there.connect()).conflict.disputes[0], "mine");
  expect((await there.connect()).notices).toEqual([]);
  await here.connect();
  expect((await here.restart()).state.notices).toEqual([
    "Another phone changed Ann's frame 1 of game 1 from 7 and a spare to 7 and 2.",
  ]);
  await here.outbox.dismissNotices();
  expect((await here.connect()).notices).toEqual([]);
});

test("a notice follows its frame, and there is none for other people's balls or the phone's own changes", async () => {
  const { game, here, mine } = await twoPhones(["Ann"]);
  const notices = async () => (await here.connect()).notices;
  await mine.bowl({ pins: 6 });
  await here.connect();
  await mine.correct({ player: 1, frame: 1 }, { notation: "7" });
  await here.connect();
  await api.bowlAll(game, [2]);
  await here.connect();
  await api.change(game, "POST", "/take-back");
  expect(await notices()).toEqual([]);
  await api.change(game, "POST", "/take-back");
  expect(await notices()).toEqual(["Another phone emptied Ann's frame 1, which was 7."]);
  await api.bowlAll(game, [8]);
  expect(await notices()).toEqual(["Another phone changed Ann's frame 1 from 7 to 8."]);
  await api.change(game, "PUT", "/players/1/frames/1", { notation: "72" });
  expect(await notices()).toEqual([]);
});
