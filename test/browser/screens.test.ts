// The screens that nobody touches: a lane's, and the lobby's board.

import { expect, test } from "vitest";
import { DOUBLES } from "../harness/league.ts";
import { click, crowd, expectAccessible, expectTexts, PERFECT, PHONE, useBrowser, WALL } from "./browser.ts";
import { installClock, skipTime, stopClock } from "./clock.ts";

const site = useBrowser();
const SMALL_WALL = { viewport: { width: 1280, height: 720 } };
const named = (...names) => names.map((name) => ({ name }));

async function openAlley(laneCount) {
  const { alleys } = site.client;
  const alley = await alleys.create({ name: "Star Lanes", laneCount });
  return {
    alley,
    async start(lanes, players, options = {}) {
      const { id, token } = await alleys.createGame(alley, { lanes, players, ...options });
      return { id, token };
    },
    close: (number) => alleys.changeLane(alley, number, { closed: true }),
    openLane: (number, device = WALL, prepare = undefined) =>
      openLive(`#/lanes/${alley.lanes[number - 1].laneId}`, device, prepare),
    openBoard: (device) => openLive(`#/boards/${alley.boardId}`, device),
  };
}

/** The page's `calls` are its requests to the API since its socket was answered. */
async function openLive(address, device, prepare = undefined) {
  const heard = [];
  const page = await site.open(address, device, async (opening) => {
    opening.on("websocket", (socket) => socket.on("framereceived", (frame) => heard.push(frame)));
    await prepare?.(opening);
  });
  await expect.poll(() => heard.length).toBeGreaterThan(0);
  const calls = [];
  page.on("request", (request) => request.url().includes("/v1/") && calls.push(request.url()));
  return Object.assign(page, { calls });
}

test("each screen of a pair shows who is up on its own lane, with no request for a ball", async () => {
  const { start, openLane } = await openAlley(2);
  const game = await start([1, 2], named("Ann", "Bob", "Cy", "Di"), { order: "pair" });
  const [left, right] = [await openLane(1), await openLane(2)];
  await expectTexts(right, "h1").toEqual(["Cy is up"]);
  await site.client.bowl(game, { pins: 10, lane: "right" });
  await expectTexts(right, "h1").toEqual(["Di is up"]);
  await expectTexts(left, ".last-ball strong").toEqual(["Cy: strike"]);
  await expectTexts(left, "h1").toEqual(["Ann is up"]);
  expect([...left.calls, ...right.calls]).toEqual([]);
});

test("a lane's screen goes through a series, a closing and the alley's deletion", async () => {
  const { alley, start, close, openLane } = await openAlley(1);
  const page = await openLane(1);
  await expectTexts(page, ".vacant p").toEqual(["Open. Ask at the front desk to bowl."]);
  const first = await start([1], [{ name: "Ann", notation: "X".repeat(12) }], { maxGames: 3 });
  await expectTexts(page, "h1").toEqual(["Ann finishes with 300"]);
  const second = await site.client.bowl(await site.client.next(first), { pins: 7 });
  await expectTexts(page, ".call p").toEqual([expect.stringMatching(/^Game 2 of 3/)]);
  await expectTexts(page, ".series-total strong").toEqual(["307"]);
  await close(1);
  await expectTexts(page, ".lane-number").toEqual(["Closed 1"]);
  await site.client.end(second);
  await expectTexts(page, "h1").toEqual(["Lane 1 is closed"]);
  await expectAccessible(page);
  await site.client.alleys.delete(alley);
  await expectTexts(page, "h1").toEqual(["Lane 1 is gone"]);
});

test("the board follows games, balls and closings by push", async () => {
  const { alley, start, close, openBoard } = await openAlley(4);
  const page = await openBoard(WALL);
  const game = await start([1], [{ name: "<b>Ann</b>", handicap: 20 }]);
  await site.client.bowl(game, { pins: 10 });
  await start([2], [{ name: "Bob", notation: "X".repeat(12) }]);
  await close(3);
  await expectTexts(page, ".tile-state").toEqual(["Frame 2", "Final", "Closed", "Open"]);
  await expectTexts(page, ".tile li").toEqual(["<b>Ann</b>30", "Bob300"]);
  await expectTexts(page, "header p").toEqual(["1 lane open"]);
  expect(page.calls).toEqual([]);
  await expectAccessible(page);
  await site.client.alleys.delete(alley);
  await expectTexts(page, "h1").toEqual(["No such board"]);
});

test.each([
  [8, WALL, 48],
  [24, WALL, 34],
  [48, WALL, 27],
  [48, SMALL_WALL, 18],
])("a board of %i lanes and a waiting list fits %j, in type of %i pixels", async (count, device, least) => {
  const { alley, start, openBoard } = await openAlley(count);
  for (const name of ["Lee", "W".repeat(40), "W".repeat(40)])
    await site.client.waiting.add(alley, { name, players: 4 });
  const players = [...named("Christopher Anderson", "Christopher Andrews", "W".repeat(40)), ...crowd(5)];
  await start(
    [count],
    players.map((player) => ({ ...player, notation: "X X X X X X X X X" })),
  );
  const page = await openBoard(device);
  await expectTexts(page, ".tile").toHaveLength(count);
  const unreadable = await page.locator(".tile strong, .tile-number, .tile-state").evaluateAll(
    (texts, size) =>
      texts.filter((text) => {
        const [own, tile] = [text, text.closest(".tile")].map((each) => each.getBoundingClientRect());
        const small = text.matches("strong") && Number.parseFloat(getComputedStyle(text).fontSize) < size;
        return small || own.right > tile.right || own.bottom > tile.bottom || tile.bottom > innerHeight;
      }).length,
    least,
  );
  const uncut = (names) =>
    names.filter((name) => name.scrollWidth <= name.clientWidth).map((name) => name.textContent);
  expect(unreadable).toBe(0);
  expect(await page.locator(".board-waiting bdi").evaluateAll(uncut)).toContain("Lee");
  const [tiles, waiting] = await Promise.all(
    [".tiles", ".board-waiting"].map((part) => page.locator(part).boundingBox()),
  );
  expect(waiting.y).toBeGreaterThanOrEqual(tiles.y + tiles.height);
  expect(waiting.y + waiting.height).toBeLessThanOrEqual(device.viewport.height);
  expect((await page.locator(".tile bdi").evaluateAll(uncut)).slice(0, 2)).toEqual([
    "C. Anderson",
    "C. Andrews",
  ]);
});

test("on a wall, 200 lanes take turns, as do players, and a page can be asked for", async () => {
  const { alley, start } = await openAlley(200);
  await start([199, 200], crowd(10));
  const page = await site.open(`#/boards/${alley.boardId}`, WALL, async ({ clock }) => {
    await clock.install({ time: 0 });
    await clock.pauseAt(3_600_000);
  });
  // Preact runs its effects at the next frame, which a paused clock never reaches by itself.
  await expect.poll(() => page.clock.runFor(20).then(() => page.locator(".tile").count())).toBe(40);
  const lastPage = async () => {
    await page.clock.runFor(1000);
    await expectTexts(page, "nav [aria-current=true]").toEqual(["1–40"]);
    await click(page, "161–200");
    await expectTexts(page, "nav [aria-current=true]").toEqual(["161–200"]);
    return (await page.locator("bdi").allTextContents()).join(" ");
  };
  expect(await lastPage()).toBe("P1 P2 P3 P4 P5 P6 P7 P8");
  await page.clock.runFor(10_500);
  expect(await lastPage()).toBe("P5 P6 P7 P8 P9 P10");
});

test("on a phone the board scrolls, with every lane, player and name whole", async () => {
  const { start, openBoard } = await openAlley(60);
  const players = [...named("Christopher Anderson", "Christopher Andrews", "W".repeat(40)), ...crowd(5)];
  await start([60], players);
  const page = await openBoard(PHONE);
  await expectTexts(page, ".tile").toHaveLength(60);
  await expectTexts(page, "bdi").toEqual(players.map(({ name }) => name));
  await expectAccessible(page);
});

test("a lane's screen and a watcher name no winner of a game that was ended too early to say", async () => {
  const { start, openLane } = await openAlley(1);
  const lines = { Ann: "9- ".repeat(10), Bob: "X ".repeat(9) };
  const game = await start(
    [1],
    Object.entries(lines).map(([name, notation]) => ({ name, notation })),
  );
  const pages = [await openLane(1), await site.open(`#/games/${game.id}`)];
  await site.client.end(game);
  for (const page of pages) {
    await expectTexts(page, "h1").toEqual(["Ended early, with no winner"]);
    await expectTexts(page, ".badge").toEqual(["unfinished"]);
  }
  await expectTexts(pages[1], ".line-summary").toEqual(["9 strikes"]);
});

test("the board shows the waiting list as it changes, each team of a match, and what a party has left", async () => {
  const { alley, start, openBoard } = await openAlley(6);
  const { leagues, waiting } = site.client;
  const league = await leagues.createAt(alley, DOUBLES);
  await leagues.setSchedule(league, { firstDate: "2026-09-08", weeks: 1, firstLane: 1 });
  const match = await leagues.startMatch(league, { week: 1, match: 1 });
  await start([3], named("Mia"), { party: "<i>Mia</i> is 9", maxGames: 3 });
  await start([4], named("Al"), { minutes: 60 });
  await start([5], crowd(6), { party: "Full tile" });
  const page = await openBoard(WALL);
  const teams = match.league.teams.map(({ name }) => `${name} Game 1 of 2`);
  await expectTexts(page, ".tile-caption").toEqual([
    ...teams,
    "<i>Mia</i> is 9 Game 1 of 3",
    " 60 min left",
    "Full tile ",
  ]);
  for (const [index, { lines }] of match.league.teams.entries())
    await expectTexts(page, `.tile:nth-child(${index + 1}) bdi`).toEqual(
      lines.map(({ player }) => match.players[player - 1].name),
    );
  const lee = await waiting.add(alley, { name: "Lee", players: 4 });
  await waiting.add(alley, { name: "<b>Kim</b>", players: 2 });
  await expectTexts(page, ".board-waiting li").toEqual(["1 Lee (4)", "2 <b>Kim</b> (2)"]);
  await expectAccessible(page);
  await waiting.remove(alley, lee.id);
  await expectTexts(page, ".board-waiting li").toEqual(["1 <b>Kim</b> (2)"]);
});

test("a lane's screen counts a party's time down, and says what to do when it is up", async () => {
  const { start, openLane } = await openAlley(1);
  const game = await start([1], named("Ann"), { minutes: 60 });
  const page = await openLane(1, WALL, installClock);
  await expectTexts(page, ".sign").toEqual(["60 min left "]);
  await skipTime(page, "55:00");
  await expectTexts(page, ".sign").toEqual(["5 min left Ask the desk for more"]);
  await skipTime(page, "05:00");
  await expectTexts(page, ".sign").toEqual(["Time is up Finish this game"]);
  await site.client.end(game);
  await expectTexts(page, ".sign").toEqual(["Time is up Ask the desk for more"]);
});

test("a lane's screen shows bumpers, held balls and the games that are left", async () => {
  const { alley, start, openLane } = await openAlley(1);
  const { alleys, heldBalls } = site.client;
  const first = await start([1], [{ name: "Ann", bumpers: true, notation: PERFECT }], { maxGames: 2 });
  const page = await openLane(1);
  await expectTexts(page, ".sign").toEqual(["1 game left "]);
  const second = await site.client.next(first);
  await page.locator(".line.up .bumpers").waitFor();
  const lane = { ...alley.lanes[0], ...(await alleys.createLaneToken(alley, 1)) };
  const ball = { key: "a", text: "7", state: "held", reason: "Whose?", readAt: new Date().toISOString() };
  const { version } = await heldBalls.report(lane, [ball], { version: 0 });
  await expectTexts(page, ".sign").toEqual(["1 ball not scored Please ask the desk"]);
  await expectAccessible(page);
  await heldBalls.report(lane, [], { version });
  await site.client.end(second);
  await expectTexts(page, ".sign").toEqual(["No games left Ask the desk for more"]);
});

test("a lane's Offline is large and hides no score, and a brief outage does not show it", async () => {
  const { start, openLane } = await openAlley(1);
  await start([1], [...named("Christopher Anderson-Featherstonehaugh"), ...crowd(7, "X X")], { minutes: 60 });
  const page = await openLane(1, { ...WALL, roams: true }, installClock);
  const sheet = await page.locator(".sheet").boundingBox();
  const sign = page.locator(".sign.offline");
  // Preact runs its effects at the next frame, which a stopped clock never reaches by itself.
  const untilLight = (words) =>
    expect
      .poll(() => page.clock.runFor(20).then(() => page.locator(".connection").textContent()))
      .toMatch(words);
  await stopClock(page);
  for (const seconds of [4, 4, 6]) {
    await site.signal(page, false);
    await untilLight(/Offline/);
    await page.clock.runFor(seconds * 1000);
    if (seconds > 5) break;
    expect(await sign.count()).toBe(0);
    await site.signal(page, true);
    await untilLight(/Live|Delayed/);
  }
  const size = await sign.locator("strong").evaluate((word) => getComputedStyle(word).fontSize);
  expect(Number.parseFloat(size)).toBeGreaterThanOrEqual(80);
  const { y, height } = await sign.boundingBox();
  expect(y + height).toBeLessThanOrEqual(sheet.y);
  expect(await page.locator(".sheet").boundingBox()).toEqual(sheet);
  await expect
    .poll(() => page.locator("h1").evaluate((h1) => h1.scrollHeight - h1.clientHeight))
    .toBeLessThan(2);
  await site.signal(page, true);
  await untilLight(/Live|Delayed/);
  expect(await sign.count()).toBe(0);
});
