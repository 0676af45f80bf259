// The front desk's floor: its tiles and its panel, moving and closing lanes, and showing other desks' changes.

import { expect, test } from "vitest";
import { button, click, expectAccessible, expectTexts, LAPTOP, PERFECT, PHONE, WALL } from "./browser.ts";
import { installClock, stopClock } from "./clock.ts";
import {
  chooseLane,
  expectAlert,
  expectNoDialog,
  expectPlayers,
  expectStates,
  expectTile,
  fromLaneMenu,
  NINETY,
  onLane,
  tileOf,
  useDesks,
  valueIn,
} from "./desk.ts";

const { site, newAlley, book, gamesOn, idsOn, openDesk } = useDesks();

test("an idle desk sends one message in five minutes, and balls and next games cost it no request", async () => {
  const alley = await newAlley();
  // At five in the alley's morning, the desk reads the new day's bookings.
  if (new Date().getUTCHours() === 4) await site.client.alleys.update(alley, { timeZone: "Asia/Tokyo" });
  const game = await book(alley, [1], ["Austin"]);
  const sent = [];
  const desk = await openDesk(alley, LAPTOP, async (tab) => {
    await installClock(tab);
    tab.on("request", (request) => request.url().includes("/v1/") && sent.push(request.url()));
    tab.on("websocket", (socket) => socket.on("framesent", () => sent.push("message")));
  });
  await expectTexts(desk, ".connection").toEqual(["Live"]);
  await site.service.settled();
  await stopClock(desk);
  sent.length = 0;
  await chooseLane(desk, 1);
  await site.client.next(await site.client.end(await site.client.bowl(game, { pins: 7 })));
  await expectTile(desk, 1).toBe("Lane 1, Austin, Game 2");
  await desk.clock.runFor("04:59");
  expect(sent).toEqual([]);
  await desk.clock.runFor("00:02");
  await expect.poll(() => sent).toEqual(["message"]);
});

test("without a socket the desk polls, and shows its own change without waiting for that", async () => {
  const alley = await newAlley();
  const desk = await openDesk(alley, LAPTOP, async (tab) => {
    await installClock(tab);
    await tab.addInitScript("delete globalThis.WebSocket");
  });
  await expectTexts(desk, ".connection").toEqual(["Delayed"]);
  await book(alley, [2], ["Austin"]);
  await expectStates(desk).toEqual(["free", "playing", "free", "free"]);

  await fromLaneMenu(desk, 1);
  await stopClock(desk);
  await click(desk, "Close lane");
  await desk.untilAnswered();
  await desk.clock.runFor(100);
  await expectStates(desk).toEqual(["closed", "playing", "free", "free"]);
});

// A browser's own bars take about 120 pixels of each screen.
test.each([
  [24, 1366, 650],
  [24, 1366, 768],
  [48, 1920, 950],
])(
  "%i busy lanes fit in %i by %i, with the panel, the timeline and the waiting list",
  async (count, width, height) => {
    const alley = await newAlley(count);
    const party = "Maximiliana Featherstonehaugh's birthday";
    const players = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo"].map((name) => `${name} Featherstonehaugh-Smythe`);
    const pairs = [
      [1, 2],
      [6, 7],
      [8, 9],
      [10, count],
    ];
    const singles = alley.lanes.map(({ number }) => [number]).filter(([lane]) => !pairs.flat().includes(lane));
    for (const lanes of [[3], ...pairs, ...singles])
      await book(alley, lanes, players, { maxGames: 12, party: lanes[0] % 2 ? party : undefined });
    const [from, until] = [10, 70].map((minutes) => new Date(Date.now() + minutes * 60_000).toISOString());
    await site.client.bookings.create(alley, { name: party, lanes: [11, 12], from, until });
    for (const name of ["Okafor", "Lindqvist", "Haddad", "Tanaka", party])
      await site.client.waiting.add(alley, { name, players: 4 });
    await site.client.alleys.changeLane(alley, 12, { closed: true });
    const desk = await openDesk(alley, { viewport: { width, height } });
    await chooseLane(desk, 7);
    await button(desk, `Give a lane to ${party}`).waitFor();
    await desk.getByText("Okafor").waitFor();
    await expectTile(desk, 12).toMatch(/Game 1 of 12, Lane 12 closed, booked at/);
    await expectStates(desk).toHaveLength(count - pairs.length);
    await expectTexts(desk, ".panel-head h2").toEqual(["Lanes 6 and 7"]);
    const overflows = (elements) =>
      elements.flatMap(({ className, scrollHeight, clientHeight, scrollWidth, clientWidth }) =>
        scrollHeight > clientHeight || scrollWidth > clientWidth ? className || "the page" : [],
      );
    expect(
      await desk.locator("html, .floor, .floor-lanes, .lane-tile, .lane-panel").evaluateAll(overflows),
    ).toEqual([]);
  },
);

test("the arrow keys go from tile to tile, and Tab goes from there to the panel", async () => {
  const alley = await newAlley(12);
  await book(alley, [7, 8], ["Austin"]);
  const desk = await openDesk(alley, { viewport: { width: 1366, height: 650 } });
  await tileOf(desk, 1).focus();
  for (const key of ["ArrowRight", "ArrowDown", "Enter", "Tab"]) await desk.keyboard.press(key);
  await expect.poll(() => desk.locator(":focus").getAttribute("aria-label")).toBe("More for lanes 7 and 8");
  await expectAccessible(desk);
  await desk.keyboard.press("Escape");
  await expectTexts(desk, ".floor-counts li").toEqual(["10 free", "2 in use"]);
  await expectTexts(desk, ":focus .tile-top").toEqual(["7–8"]);
});

test("on a phone, a pair with a broken lane moves to a pair, and the lane closes", async () => {
  const alley = await newAlley();
  const { id } = await book(alley, [1, 2], ["Austin", "Mei"], { order: "pair" });
  const desk = await openDesk(alley, PHONE);
  await expectTile(desk, 2).toBe("Lanes 1 and 2, Austin, Mei, Game 1");
  await expectAccessible(desk);
  await fromLaneMenu(desk, 2, "Lane 2 is broken");
  await expectAccessible(desk);
  await click(desk, "Move party");
  await expectStates(desk).toEqual(["free", "closed", "playing"]);
  expect(await idsOn(alley)).toEqual([undefined, undefined, id, id]);
  await expectTexts(desk, ".panel-head h2").toEqual(["Lanes 3 and 4"]);
  await expectNoDialog(desk);
  await expectAccessible(desk);
  await onLane(desk, 2, "Open lane");
  await expectStates(desk).toEqual(["free", "free", "playing"]);
});

test("a refused move closes no lane, and one that cannot close its lane says so", async () => {
  const alley = await newAlley();
  const first = await book(alley, [1], ["Austin"]);
  const second = await book(alley, [2], [{ name: "Mei", notation: NINETY }], { maxGames: 2 });
  const desk = await openDesk(alley);
  await fromLaneMenu(desk, 3, "Close lane");
  await fromLaneMenu(desk, 1, "Lane is broken");
  for (const [lane, refusal] of [
    ["2", "lane 2 has games or time left"],
    ["3", "Lane 3 is closed"],
  ]) {
    await desk.getByLabel("To lane").selectOption(lane);
    await click(desk, "Move party");
    await expectAlert(desk).toEqual([expect.stringContaining(refusal)]);
  }
  const { lanes } = await site.client.alleys.get(alley);
  expect(lanes.slice(0, 2)).toMatchObject([{ gameId: first.id, closed: false }, { gameId: second.id }]);

  await desk.route("**/lanes/1", (route) => route.fulfill({ status: 400 }), { times: 1 });
  await desk.getByLabel("To lane").selectOption("4");
  await click(desk, "Move party");
  await expectAlert(desk).toEqual([expect.stringContaining("They were moved, but lane 1 is still open.")]);
  await click(desk, "Move party");
  await expectStates(desk).toEqual(["closed", "between", "closed", "playing"]);
});

test("a move suggests a lane that is not about to be booked, and warns of one that is", async () => {
  const alley = await newAlley(3);
  await book(alley, [1], ["Austin", "Mei"], { maxGames: 3 });
  const [from, until] = [10, 70].map((minutes) => new Date(Date.now() + minutes * 60_000).toISOString());
  await site.client.bookings.create(alley, { name: "Maya", lanes: [2], from, until });
  const desk = await openDesk(alley);
  await expectTexts(desk, ".floor-counts li").toEqual(["1 free", "1 booked", "1 in use"]);
  await onLane(desk, 1, "Move");
  await expect.poll(() => desk.getByLabel("To lane").inputValue()).toBe("3");
  await desk.getByLabel("To lane").selectOption("2");
  await desk.getByText(/^Lane 2 is booked for Maya at/).waitFor();
});

test.each([
  ["Clear", "Yes, clear"],
  ["Lane is broken", "Move party"],
])("“%s” does nothing once another desk has put another game there", async (opener, action) => {
  const alley = await newAlley();
  const seen = await book(alley, [1], ["Austin"]);
  const desk = await openDesk(alley);
  await fromLaneMenu(desk, 1, opener);
  await site.client.alleys.setLanes(alley, seen.id, { lanes: [4] });
  const other = await book(alley, [1], ["Mei"]);
  await expectTexts(desk, ".tile-party").toEqual(["Mei", "Free", "Free", "Austin"]);
  await click(desk, action);
  await expectAlert(desk).toEqual([expect.stringContaining("already left lane 1")]);
  expect(await gamesOn(alley)).toMatchObject([
    { id: other.id, status: "playing" },
    undefined,
    undefined,
    { id: seen.id, status: "playing" },
  ]);
});

test("the desk gives a lane's screen, its pinsetter's token and command, and the lobby's board", async () => {
  const alley = await newAlley();
  const { laneId } = alley.lanes[1];
  await book(alley, [2], ["Austin"]);
  const desk = await openDesk(alley);
  await fromLaneMenu(desk, 2, "Screen and pinsetter");
  await desk.getByText("The screen over the lane", { exact: true }).click();
  expect(await valueIn(desk, "Lane screen link")).toBe(`${site.url}/#/lanes/${laneId}`);
  await desk.getByText("The pinsetter", { exact: true }).click();
  expect(await valueIn(desk, "Lane's id")).toBe(laneId);
  await click(desk, "Make a token");
  const token = await valueIn(desk, "Pinsetter's token");
  expect(await valueIn(desk, "Pinsetter's command")).toContain(token);
  await expectAccessible(desk);
  await site.client.alleys.bowlOnLane({ laneId, token }, { pins: 7 });
  await expectPlayers(desk).toEqual(["Austin7"]);
  await click(desk, "Close", "More", "Lobby board");
  expect(await valueIn(desk, "Lobby board link")).toBe(`${site.url}/#/boards/${alley.boardId}`);
});

test("a lane's screen moves to the next game by itself", async () => {
  const alley = await newAlley();
  const wall = await site.open(`#/lanes/${alley.lanes[2].laneId}`, WALL);
  await expectTexts(wall, "h1").toEqual(["Lane 3"]);
  await expectAccessible(wall);
  const game = await book(alley, [3], [{ name: "Jennifer", notation: PERFECT.slice(0, -1) }]);
  await expectTexts(wall, "h1").toEqual(["Jennifer is up"]);
  await expectAccessible(wall);
  await site.client.bowl(game, { pins: 10 });
  await expectTexts(wall, "h1").toEqual(["Jennifer finishes with 300"]);
  await book(alley, [3], ["Austin"]);
  await expectTexts(wall, "h1").toEqual(["Austin is up"]);
  await site.client.alleys.setLane(alley, 3);
  await expectTexts(wall, "h1").toEqual(["Lane 3"]);
});

test("the screen of an unknown lane says that there is no such lane", async () => {
  await expectTexts(await site.open("#/lanes/unknown"), "h1").toEqual(["No such lane"]);
});
