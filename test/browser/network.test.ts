// Live updates between pages that show one game, and scoring on a bad network.

import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { startService } from "../../infra/local/service.ts";
import {
  crowd,
  expectAccessible,
  expectSheet,
  expectTexts,
  fromMenu,
  goToTab,
  loseReplies,
  PERFECT,
  PHONE,
  ROAMING,
  tap,
  useBrowser,
  WALL,
} from "./browser.ts";

const site = useBrowser();

test("a ball tapped on one page is pushed to another", async () => {
  const game = await site.start(["Jennifer", "Austin"]);
  const pushed = [];
  const listen = (page) =>
    page.on("websocket", (socket) =>
      socket.on("framereceived", ({ payload }) => pushed.push(JSON.parse(payload))),
    );
  const [one, other] = [await site.score(game), await site.score(game)];
  const watcher = await site.open(game.links.page, WALL, listen);
  await expectTexts(watcher, ".connection").toEqual(["Live"]);
  await tap(one, "Strike");
  await expectSheet(other).toEqual(["X", ""]);
  await tap(other, 7);
  for (const page of [one, watcher]) await expectSheet(page).toEqual(["X", "7"]);
  expect(pushed.at(-1).game.version).toBe(2);
  expect(await watcher.locator(".pad, .frame button").count()).toBe(0);
});

test("a watcher whose socket drops catches up, and is live again", async () => {
  const game = await site.start(["Jennifer"]);
  const line = { sockets: [], down: false };
  const relay = (socket) =>
    line.down ? socket.close() : line.sockets.push([socket, socket.connectToServer()]);
  const page = await site.open(game.links.page, WALL, (tab) => tab.routeWebSocket(/./, relay));
  await expectTexts(page, ".connection").toEqual(["Live"]);

  line.down = true;
  for (const end of line.sockets.flat()) await end.close();
  await expectTexts(page, ".connection").toEqual(["Delayed"]);
  const bowled = await site.client.bowl(game, { pins: 10 });
  await expectSheet(page).toEqual(["X"]);

  line.down = false;
  await expectTexts(page, ".connection").toEqual(["Live"]);
  await site.client.bowl(bowled, { pins: 3 });
  await expectSheet(page).toEqual(["X 3"]);
});

test("a scoring link that is opened while the API does not answer opens by itself once it does", async () => {
  const { id, scorerToken } = await site.start([{ name: "Ann", notation: "X" }]);
  const page = await site.open(`#/games/${id}/score/${scorerToken}`, PHONE, (tab) =>
    tab.route("**/v1/**", (route) => route.abort()),
  );
  await expectTexts(page, "h1").toEqual(["Offline"]);
  await page.unrouteAll();
  await expectSheet(page).toEqual(["X"]);
});

test("balls entered offline survive a reload, and arrive once", async () => {
  const game = await site.start(["Jennifer"]);
  const page = await site.score(game, ROAMING);
  await page.evaluate("navigator.serviceWorker.ready");
  await tap(page, "Strike");
  await expect.poll(() => site.stored(game)).toEqual(["X"]);
  await expectTexts(page, ".connection").toEqual(["Live"]);

  await site.signal(page, false);
  await tap(page, 7, "Spare", 4, "Undo", 9);
  await expectTexts(page, ".backlog").toEqual(["Offline. 3 balls saved on this device."]);
  await page.reload();
  await expectSheet(page).toEqual(["X 7/ 9"]);
  await expectTexts(page, ".connection").toEqual(["Offline"]);
  await fromMenu(page, "Simulate a ball");
  await page.getByText("this needs the network").waitFor();
  await tap(page, "Miss");
  await expectSheet(page).toEqual(["X 7/ 9-"]);
  await expectAccessible(page);
  expect(await site.stored(game)).toEqual(["X"]);

  await site.signal(page, true);
  await expect.poll(() => site.stored(game)).toEqual(["X 7/ 9-"]);
  await expectSheet(page).toEqual(await site.stored(game));
  await expectTexts(page, ".backlog").toEqual([""]);
});

test.each([
  ["Home", (page) => goToTab(page)],
  ["the overhead view", (page) => fromMenu(page, "Overhead view")],
  ["the next game", (page) => tap(page, "Play again")],
  ["a restart", (page) => goToTab(page).then(() => page.reload())],
])("a waiting ball is sent from %s", async (_where, leave) => {
  const game = await site.start([{ name: "Ann", notation: PERFECT.slice(0, -1) }]);
  const page = await site.score(game, ROAMING);
  site.signalOf(page).losesRequest = ({ url }) => url.endsWith("/bowls/batch");
  await tap(page, "Strike");
  await leave(page);
  await expectTexts(page, ".connection, .unsent").toEqual([
    expect.stringMatching(/^(Offline|1 ball to send)$/),
  ]);
  site.signalOf(page).losesRequest = () => false;
  await expect.poll(() => site.stored(game)).toEqual([PERFECT]);
  await expectTexts(page, ".unsent, .connection:not(.live)").toEqual([]);
});

test("a hanging network locks no key, and the connection light does not say Live", async () => {
  const game = await site.start([{ name: "Ann", notation: "X 7" }]);
  const page = await site.score(game);
  await expectTexts(page, ".connection").toEqual(["Live"]);
  let answer: (value?: unknown) => void;
  const answered = new Promise((resolve) => {
    answer = resolve;
  });
  await page.route("**/v1/games/*/**", (route) => answered.then(() => route.continue()));
  await tap(page, "Undo", 8, "Spare", 4);
  await expectSheet(page).toEqual(["X 8/ 4"]);
  expect(await page.locator(".connection").textContent()).not.toBe("Live");
  answer();
  await expect.poll(() => site.stored(game)).toEqual(["X 8/ 4"]);
});

test("a lost reply adds a latecomer once", async () => {
  const page = await site.score(await site.start(["Ann"]));
  await loseReplies(page, "**/players", 3);
  await tap(page, "Players");
  await page.getByLabel("Latecomer").fill("Mei");
  await tap(page, "Add player");
  await expectTexts(page, ".name").toEqual(["Ann", "Mei"]);
  expect((await site.gameOn(page)).players).toHaveLength(2);
});

test("a form that is tried again after a lost reply sends the same key, until its request changes", async () => {
  const page = await site.open("#/desk");
  const keys = [];
  page.on(
    "request",
    (sent) => sent.url().endsWith("/v1/alleys") && keys.push(sent.headers()["idempotency-key"]),
  );
  await loseReplies(page, "**/v1/alleys", 9);
  for (const [tries, name] of ["Maple", "Maple", "Oak"].entries()) {
    await page.getByLabel("Alley's name").fill(name);
    await tap(page, "Create alley");
    await expect.poll(() => keys).toHaveLength(3 * (tries + 1));
    await expectTexts(page, "[role=alert]").toEqual([expect.stringContaining("Try again")]);
  }
  expect(keys.map((key) => keys.indexOf(key))).toEqual([0, 0, 0, 0, 0, 0, 6, 6, 6]);
});

test("a Wi-Fi filter's 403 is treated as being offline", async () => {
  const game = await site.start(["Ann"]);
  const page = await site.score(game);
  await page.route("**/v1/**", (route) =>
    route.fulfill({ status: 403, contentType: "text/html", body: "<p>No" }),
  );
  await tap(page, "Strike");
  await expectTexts(page, ".backlog").toEqual(["Offline. 1 ball saved on this device."]);
  await expectTexts(page, ".conflict").toEqual([]);
  await page.unrouteAll();
  await expect.poll(() => site.stored(game)).toEqual(["X"]);
});

test("the offline banner leaves the player who is up in view", async () => {
  const game = await site.start([...crowd(7, "X"), "Last"]);
  const page = await site.score(game, { ...PHONE, viewport: { width: 360, height: 640 } });
  await page.context().setOffline(true);
  await tap(page, 3);
  await expectTexts(page, ".backlog").toEqual([expect.stringContaining("Offline")]);
  const hidden = async () => {
    const line = await page.locator(".line.up").boundingBox();
    return line.y + line.height - (await page.locator(".console").boundingBox()).y;
  };
  await expect.poll(hidden).toBeLessThanOrEqual(0);
});

test("the page reloads from its own copy when the service is down", async () => {
  const service = await startService({ services: { log: () => {} } });
  let page: Page;
  try {
    page = await site.open(service.url);
    await page.getByLabel("Player 1").fill("Jennifer");
    await tap(page, "Start game", "Strike");
    await page.evaluate("navigator.serviceWorker.ready");
  } finally {
    await service.stop();
  }
  await page.reload();
  await tap(page, 7);
  await expectSheet(page).toEqual(["X 7"]);
  await expectTexts(page, ".connection").toEqual(["Offline"]);
});

// The Wi-Fi only loses requests in these, so the browser never fires "offline" or "online".
test("after an outage, a failed action stops blaming the network, and does not look as if it had worked", async () => {
  const page = await site.open("#/desk", ROAMING);
  await page.getByLabel("Alley's name").fill("Maple");
  site.signalOf(page).turn(false);
  await tap(page, "Create alley");
  await expectTexts(page, "[role=alert]").toEqual([expect.stringMatching(/^No answer came/)]);
  site.signalOf(page).turn(true);
  await expectTexts(page, "[role=alert]").toEqual(["Back online. That may not have gone through. Try again."]);
  expect(await page.getByLabel("Alley's name").inputValue()).toBe("Maple");
});

test("after an outage, a read that failed is made again without a tap", async () => {
  const { bowlerId } = await site.client.me.create({ name: "Ann" });
  const page = await site.open(`#/bowlers/${bowlerId}`, PHONE, (tab) =>
    tab.route("**/v1/**", (route) => route.abort()),
  );
  await page.getByText("No answer came").first().waitFor();
  await page.unrouteAll();
  await expectTexts(page, "h1").toEqual(["Ann"]);
  await expectTexts(page, "[role=alert]").toEqual([]);
});
