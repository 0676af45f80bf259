// How the page's code arrives: the scorer first, other screens when they are opened, and across a deploy.

import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { PinfallClient } from "../../clients/client/index.ts";
import { MeClient } from "../../clients/client/me.ts";
import { PAGE_FILES } from "../../functions/page/contract.ts";
import { click, expectSheet, expectTexts, LAPTOP, PHONE, tap, useBrowser } from "./browser.ts";

const site = useBrowser();
const HOME = ["Who is bowling?"];
const NOBODY = `#/bowlers/${"a".repeat(24)}`;
const visit = (page, address) => page.evaluate(`location.hash = "${address}"`);
const expectNobody = (page) => expectTexts(page, "h1").toEqual(["No such bowler"]);

/**
 * A proxy that imitates deploys. Each value of `build` gives every asset another name, and the old names answer
 * 404.
 */
async function deployments() {
  const front = { build: 1, refuses: () => false };
  const server = createServer(async ({ url }, answer) => {
    const isOld = url.startsWith("/assets/") && !url.includes(`.${front.build}.`);
    if (isOld || front.refuses(url)) return answer.writeHead(404).end();
    const reply = await fetch(site.url + url.replace(/\.\d\./, "."));
    for (const name of ["content-type", "pinfall-page"].filter((each) => reply.headers.has(each)))
      answer.setHeader(name, reply.headers.get(name));
    const text = (await reply.text()).replace(/(-[A-Z\d]{8})\.(js|css)/g, `$1.${front.build}.$2`);
    answer.writeHead(reply.status).end(text);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  front.url = `http://127.0.0.1:${server.address().port}/`;
  front.stop = () => void server.close().closeAllConnections();
  onTestFinished(front.stop);
  return front;
}

const keptBy = (page) =>
  page.evaluate(
    "caches.open('pinfall-page').then((cache) => cache.keys()).then((all) => all.map(({ url }) => url))",
  );

/** The paths of the assets that index.html has the browser fetch, and of those that it names as the second load. */
async function loads() {
  const shell = await (await fetch(site.url)).text();
  const paths = (pattern) => [...shell.matchAll(pattern)].map(([, path]) => `/${path}`);
  return { first: paths(/(?:href|src)="(assets\/[^"]+)/g), second: paths(/content="(assets\/[^"]+)/g) };
}

async function gzippedBytes(paths) {
  let bytes = 0;
  for (const path of paths) bytes += gzipSync(await (await fetch(site.url + path)).arrayBuffer()).length;
  return bytes;
}

test("the first load is three assets, and under 60 KB gzipped with every other file", async () => {
  const { first } = await loads();
  expect(first).toHaveLength(3);
  expect(await gzippedBytes([...first, ...PAGE_FILES.map(({ path }) => path)])).toBeLessThan(60_000);
});

test("the first and second loads make none of the calls that the client has only for on-demand code", async () => {
  const groups = Object.keys(new PinfallClient({ url: site.url })).filter((name) => name !== "me");
  const ofAccount = Object.getOwnPropertyNames(MeClient.prototype).filter((name) => name !== "constructor");
  const calls = new RegExp(`\\.((${groups.join("|")})\\.\\w+|me\\.(${ofAccount.join("|")}))\\(`, "g");
  const { first, second } = await loads();
  for (const path of [...first, ...second])
    expect((await (await fetch(site.url + path)).text()).match(calls)).toBeNull();
});

test("the first load alone starts a game and takes a ball", async () => {
  const { first } = await loads();
  const isLater = ({ pathname }) => pathname.startsWith("/assets/") && !first.includes(pathname);
  const page = await site.open("", { ...PHONE, serviceWorkers: "block" }, (opening) =>
    opening.route(isLater, (route) => route.abort()),
  );
  await site.startOn(page, "Ann");
  await tap(page, 7);
  await expectSheet(page).toEqual(["7"]);
  await page.waitForURL(/games\/[0-9a-f]{24}\//);
  await expect.poll(() => site.stored({ id: page.url().split("/")[5] })).toEqual(["7"]);
});

test("the second load is three assets and under 30 KB gzipped, and the scorer fetches nothing else", async () => {
  const { first, second } = await loads();
  expect(second).toHaveLength(3);
  expect(await gzippedBytes(second)).toBeLessThan(30_000);
  const assets = new Set();
  const listen = (page) => page.context().on("request", (asked) => assets.add(new URL(asked.url()).pathname));
  const page = await site.score(await site.start(["Ann"]), PHONE, listen);
  await page.evaluate("navigator.serviceWorker.ready");
  expect([...assets].filter((path) => path.startsWith("/assets/")).sort()).toEqual(
    [...first, ...second].sort(),
  );
  expect(await keptBy(page)).toEqual(expect.arrayContaining(second.map((path) => site.url + path)));
});

test("an asset is compressed and cached for good, and one that is not there is not", async () => {
  const [script] = (await (await fetch(site.url)).text()).match(/assets\/[^"]+\.js/);
  const { headers } = await fetch(`${site.url}/${script}`);
  expect([headers.get("content-encoding"), headers.get("cache-control")]).toEqual([
    "gzip",
    "public, max-age=31536000, immutable",
  ]);
  const missing = await fetch(`${site.url}/assets/app-AAAAAAAA.js`);
  expect([missing.status, missing.headers.get("cache-control")]).toEqual([404, "no-store"]);
});

test("a tab from before a deploy opens a screen whose code has gone", async () => {
  const front = await deployments();
  const page = await site.open(front.url, LAPTOP);
  await page.evaluate("navigator.serviceWorker.ready");
  await page.reload();
  await expectTexts(page, "h1").toEqual(HOME);
  front.build = 2;
  await visit(page, NOBODY);
  await expectNobody(page);
  expect((await keptBy(page)).join()).not.toContain(".1.js");
});

test("a deploy that arrives only in part leaves the whole of the page before it", async () => {
  const front = await deployments();
  const page = await site.open(front.url);
  await page.evaluate("navigator.serviceWorker.ready");
  Object.assign(front, { build: 2, refuses: (url) => url.endsWith(".css") });
  await page.reload();
  await expectTexts(page, "h1").toEqual(HOME);
  front.stop();
  await page.reload();
  await expectTexts(page, "h1").toEqual(HOME);
});

test("with no signal, a screen that was never opened says so, and opens once there is one", async () => {
  const page = await site.open("", { ...LAPTOP, serviceWorkers: "block" });
  await expectTexts(page, "h1").toEqual(HOME);
  await page.context().setOffline(true);
  await visit(page, NOBODY);
  await expectTexts(page, "h1").toEqual(["This screen could not be loaded"]);
  await page.context().setOffline(false);
  await expectNobody(page);
  expect(await page.evaluate("document.styleSheets.length")).toBe(3);
});

test("a screen whose stylesheet was lost opens by its button", async () => {
  const page = await site.open("", { ...LAPTOP, serviceWorkers: "block" });
  await expect.poll(() => page.evaluate("document.styleSheets.length")).toBe(2);
  // No timer may do the button's work.
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.route("**/*.css", (route) => route.fulfill({ body: "Sign in to this Wi-Fi" }), { times: 1 });
  await visit(page, NOBODY);
  await click(page, "Try again");
  await expect.poll(() => page.evaluate("document.styleSheets.length")).toBe(3);
  await page.clock.resume();
  await expectNobody(page);
});

test("the second load is fetched again after an outage, and then works with no signal and no service worker", async () => {
  const { second } = await loads();
  const isSecond = ({ pathname }) => second.includes(pathname);
  const page = await site.open("", { ...PHONE, serviceWorkers: "block" }, (opening) =>
    opening.route(isSecond, (route) => route.abort()),
  );
  await page.getByLabel("Player 1").fill("Ann");
  await page.unroute(isSecond);
  await page.waitForResponse("**/backup");
  await page.context().setOffline(true);
  await tap(page, "Start game", 7, "Players");
  await expectTexts(page, "dialog[open]").toEqual([expect.stringContaining("Ann")]);
  await tap(page, "Close");
  await visit(page, "#/past");
  await expectTexts(page, "h1").toEqual(["Add past scores"]);
});
