// A page that is opened at 127.0.0.1 or localhost offers other devices an address that they can reach.

import { encode } from "uqr";
import { beforeEach, expect, test } from "vitest";
import { click, expectAccessible, expectTexts, fromMenu, LAPTOP } from "./browser.ts";
import { fromLaneMenu, useDesks, valueIn } from "./desk.ts";
import { inventLeague } from "./invented-league.ts";

// The service only names these addresses. Nothing connects to them.
const network = { address: "" };
const { site, newAlley, openDesk } = useDesks({ networkAddress: () => network.address });
const originAt = (address) => site.url.replace("127.0.0.1", address);
const linkIn = (page) => page.locator("dialog .shared-link input").inputValue();

beforeEach(() => {
  network.address = "192.168.1.20";
});

async function expectLinkAndCode(page, link) {
  await expect.poll(() => linkIn(page), { timeout: 20_000 }).toBe(link);
  const { data } = encode(link, { ecc: "M", border: 4 });
  const dark = data.flatMap((row, y) => row.flatMap((isDark, x) => (isDark ? [`M${x} ${y}`] : [])));
  expect((await page.locator("dialog .qr path").getAttribute("d")).match(/M\d+ \d+/g)).toEqual(dark);
}

test("a lane's link, its QR code and its pinsetter's command have the machine's address", async () => {
  const alley = await newAlley(1);
  const desk = await openDesk(alley);
  await fromLaneMenu(desk, 1, "Screen and pinsetter");
  await expectLinkAndCode(desk, `${originAt("192.168.1.20")}/#/lanes/${alley.lanes[0].laneId}`);
  await desk.getByText("The pinsetter", { exact: true }).click();
  await click(desk, "Make a token");
  await expect.poll(() => valueIn(desk, "Pinsetter's command")).toContain(`--url ${originAt("192.168.1.20")}`);
});

test("a staff link at another address says that this browser stays signed in", async () => {
  const desk = await openDesk(await newAlley(1));
  await fromMenu(desk, "Staff");
  await click(desk, "Add staff");
  await desk.getByLabel("Name").fill("Dee");
  await click(desk, "Make their link");
  await expectTexts(desk, "dialog p > b").toEqual([
    `This browser stays signed in as the owner at ${new URL(site.url).host}`,
  ]);
});

test("with no address there is no QR code, and one appears when the machine joins a network", async () => {
  network.address = "";
  const game = await site.start(["Jo"]);
  const page = await site.open(`#/games/${game.id}`, LAPTOP);
  await click(page, "Share");
  await expectTexts(page, "dialog .banner").toEqual([expect.stringMatching(/only on this computer.*HOST=0/)]);
  expect([await page.locator(".qr").count(), await linkIn(page)]).toEqual([
    0,
    `${site.url}/#/games/${game.id}`,
  ]);
  await expectAccessible(page);
  network.address = "10.0.0.7";
  await expectLinkAndCode(page, `${originAt("10.0.0.7")}/#/games/${game.id}`);
});

test("with no address a league's sheet says so outside the paper", async () => {
  network.address = "";
  const league = await inventLeague(site.client, { teams: 6, teamSize: 3 });
  const page = await site.open(`#/leagues/${league.id}/sheet`, LAPTOP);
  await expectTexts(page, "main > .banner").toEqual([expect.stringMatching(/only on this computer/)]);
  expect(await page.locator(".wall-sheet :is(.banner, figure)").count()).toBe(0);
  const widthOf = async (part) => (await page.locator(part).boundingBox()).width;
  expect((await widthOf(".wall-highs h3")) / (await widthOf(".wall-highs"))).toBeGreaterThan(0.95);
});

test("a page gets live scores at the address at which it was opened", async () => {
  const game = await site.start(["Jo"]);
  expect(game.links.page).toBe(`${originAt("192.168.1.20")}/#/games/${game.id}`);
  const sockets = [];
  const page = await site.open(`${originAt("localhost")}/#/games/${game.id}`, LAPTOP, (opened) =>
    opened.on("websocket", (socket) => sockets.push(socket.url())),
  );
  await expectTexts(page, ".connection").toEqual(["Live"]);
  expect(sockets).toEqual([`${originAt("localhost").replace("http", "ws")}/live`]);
});
