// What a party's phones say while the desk moves it, clears it and sells it more.

import { beforeEach, expect, test } from "vitest";
import { button, expectAccessible, expectSheet, expectTexts, PERFECT, PHONE, ROAMING, tap } from "./browser.ts";
import { installClock, skipTime } from "./clock.ts";
import { useDesks } from "./desk.ts";

const { site, newAlley, book, gamesOn } = useDesks();
const HOUR_MS = 3_600_000;
const NO_LANE = "You no longer have a lane. To bowl on, ask the desk for one.";
const TIME_UP = "Your time is up. Ask the desk for more time.";
const expectLight = (page) => expectTexts(page, ".connection");
const expectBanner = (page) => expectTexts(page, ".banner");

beforeEach(() => {
  site.aheadMs = 0;
});

async function party(sale, notation = PERFECT) {
  const alley = await newAlley();
  const game = await book(alley, [1], [{ name: "Ann", notation }], sale);
  return { alley, game, atDesk: { id: game.id, token: alley.token } };
}

test("the scorer and a watcher are told of a move, a cleared lane and going home, and no ball is refused", async () => {
  const { alley, game } = await party({ maxGames: 3, minutes: 60 }, "X");
  const { alleys } = site.client;
  const phones = [await site.score(game), await site.open(`#/games/${game.id}`)];
  const expectAll = async (light, chips, banner) => {
    for (const page of phones) {
      await expectLight(page).toEqual([light]);
      await expectTexts(page, ".chip").toEqual(chips);
      await expectBanner(page).toEqual(banner);
    }
  };
  await expectAll("Live", ["Lane 1", "60 min left"], []);
  await expectTexts(phones[0], "h1").toEqual(["Game 1 of 3 · Ten-pin"]);
  await alleys.setLane(alley, 3, game.id);
  await expectAll("Live", ["Lane 3", "60 min left"], ["You are now on lane 3."]);
  await tap(phones[0], "Strike");
  await expectAll("Live", ["Lane 3", "60 min left"], []);
  await book(alley, [3], [{ name: "Bob" }]);
  await expectAll("No lane", ["60 min left"], [NO_LANE]);
  await tap(phones[0], "Strike");
  await expectSheet(phones[1]).toEqual(["X X X"]);
  await expectAccessible(phones[0]);
  await alleys.dismissParty(alley, game.id);
  await expectAll("No lane", ["60 min left"], [expect.stringContaining("checked you out")]);
});

test("a party that loses its lane between two games gets Play again back with a lane", async () => {
  const { alley, game } = await party({ maxGames: 2 });
  const phone = await site.score(game);
  await site.client.alleys.setLane(alley, 1);
  await expectBanner(phone).toEqual([NO_LANE]);
  await expectTexts(phone, ".what-next form button").toEqual(["Play on with no lane"]);
  await site.client.alleys.setLane(alley, 2, game.id);
  await tap(phone, "Play again");
  await expect.poll(async () => (await gamesOn(alley))[1]?.series.number).toBe(2);
});

test("after the last game sold, every phone says to ask the desk, and follows what the desk then does", async () => {
  const { game, atDesk } = await party({ maxGames: 1 });
  const { code } = await site.client.invite(atDesk, { player: 1 });
  const phone = await site.score(game);
  const guest = await site.open(`#/join/${code}`);
  await tap(guest, "Just keep score");
  for (const page of [phone, guest])
    await expectBanner(page).toEqual(["That was your one game. Ask the desk for another."]);
  await expectAccessible(phone);
  await tap(phone, "Score on your own");
  await expectTexts(phone, "dialog .why").toEqual([expect.stringContaining("counts in nobody's average")]);
  await site.client.changeGame(atDesk, { maxGames: 2 });
  await button(phone, "Play again").waitFor();
  await expectBanner(guest).toEqual([]);
  await site.client.next(atDesk);
  for (const page of [phone, guest]) await expectTexts(page, "h1").toEqual(["Game 2 of 2 · Ten-pin"]);
});

test("a phone whose clock is a day fast shows the time that is left, and may play again", async () => {
  const { alley, game } = await party({ minutes: 60 });
  const phone = await site.score(game, PHONE, (page) =>
    page.clock.install({ time: Date.now() + 24 * HOUR_MS }),
  );
  await expectTexts(phone, ".chip").toEqual(["Lane 1", "60 min left"]);
  await tap(phone, "Play again");
  await expect.poll(async () => (await gamesOn(alley))[0].series.number).toBe(2);
});

test("when time runs out the phone says so, and offers Play again once more is sold", async () => {
  const { game, atDesk } = await party({ minutes: 1 });
  const phone = await site.score(game, PHONE, installClock);
  await expectLight(phone).toEqual(["Live"]);
  await expectTexts(phone, ".chip").toEqual(["Lane 1", "1 min left"]);
  await phone.untilAnswered();
  site.aheadMs = 65_000;
  await skipTime(phone, 65_000);
  await expectBanner(phone).toEqual([TIME_UP]);
  expect(await button(phone, "Play again").count()).toBe(0);
  await site.client.changeGame(atDesk, { minutes: 31 });
  await expectTexts(phone, ".chip").toEqual(["Lane 1", "30 min left"]);
  await button(phone, "Play again").waitFor();
});

test("a Play again that comes too late goes back to the result, and says why", async () => {
  const { game } = await party({ minutes: 60 });
  const phone = await site.score(game, ROAMING);
  await expectLight(phone).toEqual(["Live"]);
  await site.signal(phone, false);
  await tap(phone, "Play again");
  await expectTexts(phone, "h1").toEqual(["Game 2 · Ten-pin"]);
  site.aheadMs = HOUR_MS + 5000;
  await site.signal(phone, true);
  await expectBanner(phone).toEqual([TIME_UP]);
  await expectTexts(phone, "h1").toEqual(["Game 1 · Ten-pin"]);
});

test("balls bowled with no signal after time ran out are kept, and go in when the desk sells more", async () => {
  const { alley, game, atDesk } = await party({ minutes: 60 });
  const phone = await site.score(game, ROAMING);
  await expectLight(phone).toEqual(["Live"]);
  await site.signal(phone, false);
  await tap(phone, "Play again", "Strike");
  site.aheadMs = HOUR_MS;
  await site.signal(phone, true);
  await expectTexts(phone, ".conflict p").toEqual([
    `${TIME_UP} Game 2 is kept on this phone, and then goes in by itself.`,
  ]);
  await tap(phone, 7);
  await site.client.changeGame(atDesk, { minutes: 90 });
  await expectLight(phone).toEqual(["Live"]);
  expect(await site.stored((await gamesOn(alley))[0])).toEqual(["X 7"]);
});
