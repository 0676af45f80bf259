// What happens to a series afterwards: its date is mended, a game is deleted, or a bowler's account goes.

import { expect, test } from "vitest";
import { PinfallClient } from "../../clients/client/index.ts";
import {
  button,
  expectAccessible,
  expectSeries,
  expectSheet,
  expectTexts,
  fromMenu,
  PERFECT,
  PHONE,
  tap,
  tapLink,
  useBrowser,
} from "./browser.ts";
import { playAgain } from "./scoring-steps.ts";

const site = useBrowser();
const meOf = ({ token }) => new PinfallClient({ url: site.url, account: token }).me;
const TIMES = ["2025-03-01T10:30:00.000Z", "2025-03-01T10:55:10.000Z", "2025-03-01T11:40:00.000Z"];

/** Ann's 100, 110 and 120, which ran past midnight in Auckland. */
async function threeGames() {
  const games = [await site.start([{ name: "Ann", total: 100 }], { playedAt: TIMES[0] })];
  for (const [index, total] of [110, 120].entries())
    games.push(
      await site.client.next(games[index], { playedAt: TIMES[index + 1], players: [{ player: 1, total }] }),
    );
  return games;
}

function openAsOwner({ id, token }, device = PHONE) {
  const save = (games) => localStorage.getItem("pinfall.games") ?? localStorage.setItem("pinfall.games", games);
  return site.open(`#/games/${id}/score`, device, (page) =>
    page.addInitScript(save, JSON.stringify([{ id, token }])),
  );
}

const datesOf = async (games) =>
  (await Promise.all(games.map(({ id }) => site.client.getGame(id)))).map(
    (game) => game.playedOn ?? game.playedAt,
  );

test("a series is moved with its gaps, says when only part of it moved, and can lose its time", async () => {
  const games = await threeGames();
  const page = await openAsOwner(games[0], { ...PHONE, timezoneId: "Pacific/Auckland" });
  await fromMenu(page, "Edit game");
  expect(await page.getByLabel("Time, if known").inputValue()).toBe("23:30");
  await expectAccessible(page);
  // Another change to a game is no reason to refuse its new date.
  await site.client.changePlayer({ id: games[0].id, token: games[0].token }, 1, { total: 101 });
  await page.route(`**/v1/games/${games[1].id}`, (route) => route.abort());
  await page.getByLabel("Day").fill("2025-02-20");
  await tap(page, "Save date");
  await expectTexts(page, "dialog [role=alert]").toEqual([expect.stringMatching(/^Only 1 of the 3 games/)]);
  await page.unrouteAll();
  await tap(page, "Save date");
  await expect.poll(() => datesOf(games)).toEqual(TIMES.map((time) => time.replace("03-01", "02-20")));
  await expectTexts(page, ".game-date p").toEqual([expect.stringMatching(/^Feb 21, 2025, 12:40\sAM$/)]);

  await fromMenu(page, "Edit game");
  await page.getByLabel("Time, if known").fill("");
  await tap(page, "Save date");
  await expectTexts(page, ".game-date p").toEqual(["Feb 20, 2025"]);
  expect(await datesOf(games)).toEqual(Array(3).fill("2025-02-20"));
});

test("a date that someone else has mended meanwhile is replaced only when asked again", async () => {
  const game = await site.start(["Ann"], { playedOn: "2025-03-01" });
  const page = await openAsOwner(game, { ...PHONE, timezoneId: "Pacific/Honolulu" });
  await fromMenu(page, "Edit game");
  await page.getByLabel("Day").fill("2025-03-03");
  await site.client.changeGame(game, { playedOn: "2025-03-02" });
  await tap(page, "Save date");
  await expectTexts(page, "dialog [role=alert]").toEqual([expect.stringContaining("changed to Mar 2, 2025")]);
  expect(await datesOf([game])).toEqual(["2025-03-02"]);
  await tap(page, "Save date");
  await expectTexts(page, ".game-date p").toEqual(["Mar 3, 2025"]);
});

test("the owner deletes a middle game and then the last, and no screen offers either", async () => {
  const games = await threeGames();
  const page = await openAsOwner(games[0]);
  await tapLink(page, "Game 2");
  await fromMenu(page, "Edit game");
  await tap(page, "Delete game 2");
  await expectTexts(page, "dialog dialog p").toEqual([
    expect.stringMatching(/game 2 \(Ann 110\).*keep their own scores/),
  ]);
  await tap(page, "Yes, delete game 2");
  await expectTexts(page, "h1").toEqual(["Game 3 · Ten-pin"]);
  await expectSeries(page).toEqual(["Ann 100 120 220"]);

  // This phone has never seen the series, so it has to find game 3 without a link from game 2.
  const friend = await site.score(games[0]);
  await expectSeries(friend).toEqual(["Ann 100 120 220"]);
  await tap(friend, "More");
  await expectTexts(friend, "dialog .row").toEqual(["What the marks mean", "Overhead view"]);
  await tap(friend, "Close");
  await tapLink(friend, "Game 1");
  await expectTexts(friend, ".result a").toEqual(["Go to game 3"]);
  await expectTexts(friend, ".connection").toEqual(["Live"]);

  await fromMenu(page, "Edit game");
  await tap(page, "Delete game 3", "Yes, delete game 3");
  const expectOnlyFirst = async (phone) => {
    await expectTexts(phone, ".result form p").toEqual([
      "The next game was deleted, so this series ends here.",
    ]);
    await expectTexts(phone, "h1, .result a, .series").toEqual(["Game 1 · Ten-pin"]);
    expect(phone.url()).not.toContain(games[2].id);
  };
  for (const phone of [page, friend]) await expectOnlyFirst(phone);
  await page.reload();
  await expectOnlyFirst(page);
});

test("watchers of a deleted game go back to the game before, which does not lead to it", async () => {
  const [, second, third] = await threeGames();
  const watchers = [await site.open(third.links.page), await site.open(`${third.links.page}/overhead`)];
  for (const watcher of watchers) await expectTexts(watcher, ".total").toEqual(["120"]);
  await site.client.deleteGame(third);
  for (const watcher of watchers) await expectTexts(watcher, ".total").toEqual(["110"]);
  await watchers[0].goto(`${second.links.page}/review`);
  await expectSeries(watchers[0]).toEqual(["Ann 100 110 210"]);
  await expectTexts(watchers[0], ".banner").toEqual([]);
});

test("Play again works across midnight, but not on a screen that was left open until morning", async () => {
  const open = async () => {
    const game = await site.start([{ name: "Ann", notation: PERFECT }], { playedAt: "2025-03-01T23:40Z" });
    return site.score(game, PHONE, (tab) => tab.clock.setFixedTime("2025-03-02T00:20Z"));
  };
  const night = await open();
  await tap(night, "Play again");
  await expectTexts(night, "h1").toEqual(["Game 2 · Ten-pin"]);
  const morning = await open();
  await button(morning, "Play again").waitFor();
  await morning.clock.setFixedTime("2025-03-02T09:00Z");
  await tap(morning, "Play again");
  await expectTexts(morning, ".result form p").toEqual([
    expect.stringContaining("This series is from Mar 1, 2025"),
  ]);
  expect((await site.gameOn(morning)).series).toEqual({ number: 1 });
});

test("a deleted account's name leaves a friend's screen and storage, and the friend's next ball is kept", async () => {
  const zelda = await site.client.me.create({ name: "Zelda" });
  const first = await meOf(zelda).createGame({
    players: [
      { me: true, notation: PERFECT },
      { name: "Ann", notation: PERFECT },
    ],
  });
  // The games would go with the account that made them, if no other account played in them.
  const ann = await site.client.me.create({ name: "Ann" });
  await meOf(ann).join((await site.client.invite(first, { player: 2 })).code);
  const page = await site.score(first);
  await playAgain(page);
  await tap(page, 7, "Miss", "Undo");
  await expectTexts(page, ".undone").toEqual(["Undid Zelda's miss in frame 1."]);
  await expectTexts(page, ".connection").toEqual(["Live"]);
  await meOf(zelda).delete();
  await expectTexts(page, ".undone").toEqual(["Undid Player 1's miss in frame 1."]);
  await expect
    .poll(() => page.evaluate("JSON.stringify(localStorage) + document.body.innerHTML"))
    .not.toContain("Zelda");

  // The deleted account's player is withdrawn. This phone has only the game's link, and not Ann's account.
  await expectTexts(page, ".who-is-up h2").toEqual(["Ann"]);
  await tap(page, 2);
  await expectTexts(page, ".conflict > p").toEqual([expect.stringContaining("kept here, unsent")]);
  await page.reload();
  await expectSheet(page).toEqual(["7", "2"]);
  await tap(page, "Review what is not sent");
  await expectTexts(page, "dialog p.quiet").toEqual([
    expect.stringContaining("account that started the game was deleted"),
  ]);
  await expectTexts(page, ".lost-frame").toEqual(["Ann, frame 1 2"]);
});

test("a phone whose player was freed is told, and its ball is sent once it has a new link", async () => {
  const game = await site.start(["Ann", "Bob"], { order: "free" });
  const owner = { id: game.id, token: game.token };
  const bob = await site.client.me.create({ name: "Bob" });
  const { code } = await site.client.invite(owner, { pick: true });
  const page = await site.score(await meOf(bob).join({ code, player: 2 }));
  await site.client.freeClaim(owner, 2);
  await page.getByLabel("Bowler").selectOption("2");
  await tap(page, 7, "Review what is not sent");
  await expectTexts(page, "dialog p.quiet").toEqual([expect.stringContaining("your player freed")]);
  await expectAccessible(page);
  expect(await site.stored(game)).toEqual(["", ""]);
  await page.goto(`${site.url}/#/games/${game.id}/score/${game.scorerToken}`);
  await expect.poll(() => site.stored(game)).toEqual(["", "7"]);
});
