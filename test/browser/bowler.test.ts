// A bowler's page: the statistics, the chart, the paged list of games, and polling.

import { expect, test } from "vitest";
import { click, expectAccessible, expectTexts, LAPTOP, PERFECT, PHONE } from "./browser.ts";
import { installClock, skipTime, stopClock } from "./clock.ts";
import { NINETY, useDesks } from "./desk.ts";

const { site, newAlley, newRegular, book } = useDesks();

test("a bowler's page has their figures, their chart and the leaves that they miss", async () => {
  const alley = await newAlley();
  const { alleys } = site.client;
  const bowlerId = await newRegular(alley, "Jennifer");
  const play = (day, notation, scoring = undefined) =>
    alleys.createGame(alley, {
      playedAt: `2025-03-0${day}T12:00:00Z`,
      scoring,
      players: [{ bowlerId, notation }],
    });
  const missedTen = [{ standing: [10] }, { pins: 0 }];
  await site.client.bowlBatch(await play(1, undefined), Array(10).fill(missedTen).flat());
  await play(2, PERFECT);
  await play(3, PERFECT, "no-tap");
  await site.service.settled();

  const page = await site.open(`#/bowlers/${bowlerId}`);
  await expectTexts(page, ".figure").toEqual(["195", "300", "55%", "0%", "45%", "9.55", "0%"]);
  await expectTexts(page, ".chart circle").toEqual(["Mar 1, 2025: 90", "Mar 2, 2025: 300"]);
  await page.getByRole("img", { name: "The running average goes from 90 to 195." }).waitFor();
  await page.getByRole("img", { name: "Pins standing: 10" }).waitFor();
  await expectTexts(page, ".leaves .quiet").toEqual(["made 0 of 10"]);
  await expectTexts(page, ".results span").toEqual([
    "Mar 3, 2025 · Nine-pin no-tap (not in the average)",
    "Mar 2, 2025",
    "Mar 1, 2025",
  ]);
  await expectAccessible(page);
});

test("a game with a date and no time is on that day in Auckland too", async () => {
  const alley = await newAlley();
  const bowlerId = await newRegular(alley, "Jennifer");
  await site.client.alleys.createGame(alley, { playedOn: "2025-12-31", players: [{ bowlerId, total: 150 }] });
  await site.service.settled();
  const page = await site.open(`#/bowlers/${bowlerId}`, { ...PHONE, timezoneId: "Pacific/Auckland" });
  await expectTexts(page, ".results span").toEqual(["Dec 31, 2025"]);
  await expectTexts(page, ".chart circle").toEqual(["Dec 31, 2025: 150"]);
  await page.clock.setFixedTime("2026-01-01T01:00:00Z");
  await page.getByLabel("Period").selectOption("This year");
  await expectTexts(page, ".notice p").toEqual(["No finished games yet."]);
});

test("a long history comes a page at a time", async () => {
  const alley = await newAlley();
  const bowlerId = await newRegular(alley, "Jennifer");
  for (let game = 0; game < 103; game++) await book(alley, [], [{ bowlerId, notation: NINETY }]);
  await site.service.settled();
  const page = await site.open(`#/bowlers/${bowlerId}`, LAPTOP);
  await expectTexts(page, ".chart circle").toHaveLength(100);
  await click(page, "Show earlier games");
  await expectTexts(page, ".results li").toHaveLength(103);
  await expectTexts(page, "main button").toEqual([]);
});

test("an open page shows a new game by itself, and keeps its figures when a read fails", async () => {
  const alley = await newAlley();
  const bowlerId = await newRegular(alley, "Jennifer");
  const page = await site.open(`#/bowlers/${bowlerId}`, PHONE, installClock);
  await expectTexts(page, ".notice p").toEqual(["No finished games yet."]);
  await expectTexts(page, ".figure").toEqual([]);
  await expectAccessible(page);
  await book(alley, [], [{ bowlerId, notation: NINETY }]);
  await site.service.settled();
  await skipTime(page, "01:00");
  await expectTexts(page, ".results b").toEqual(["90"]);

  await page.context().setOffline(true);
  await click(page, "Refresh");
  await expectTexts(page, "[role=alert]").toHaveLength(1);
  await expectTexts(page, ".results b").toEqual(["90"]);
});

test("a hidden page reads nothing, and catches up as soon as it is shown", async () => {
  const alley = await newAlley();
  const bowlerId = await newRegular(alley, "Jennifer");
  const page = await site.open(`#/bowlers/${bowlerId}`, PHONE, installClock);
  await expectTexts(page, "h1").toEqual(["Jennifer"]);
  const setVisibility = (value) =>
    page.evaluate(`Object.defineProperty(document, "visibilityState", { value: "${value}", configurable: true });
      document.dispatchEvent(new Event("visibilitychange", { bubbles: true }))`);
  await setVisibility("hidden");
  const reads = [];
  page.on("request", (request) => request.url().endsWith("/stats") && reads.push(request));
  await book(alley, [], [{ bowlerId, notation: NINETY }]);
  await site.service.settled();
  await skipTime(page, "10:00");
  await stopClock(page);
  await setVisibility("visible");
  await expectTexts(page, ".results b").toEqual(["90"]);
  expect(reads).toHaveLength(1);
});

test("a page that did not load offers to try again", async () => {
  const bowlerId = await newRegular(await newAlley(), "Jennifer");
  const page = await site.open(`#/bowlers/${bowlerId}`, PHONE, (tab) =>
    tab.route("**/stats", (route) => route.abort()),
  );
  await expectTexts(page, "h1").toEqual(["The page did not load"]);
  await page.unrouteAll();
  await click(page, "Try again");
  await expectTexts(page, "h1").toEqual(["Jennifer"]);
});

test("the page of an unknown bowler says that there is no such bowler", async () => {
  await expectTexts(await site.open("#/bowlers/unknown"), "h1").toEqual(["No such bowler"]);
});
