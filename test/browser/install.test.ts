// The page as an app on a home screen: what it takes to install it, and the copy that it opens from.

import { readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PACKAGE_ROOT } from "../../infra/paths.ts";
import { expectSheet, expectTexts, ROAMING, tap, useBrowser } from "./browser.ts";

const site = useBrowser({ whole: true });

test("its manifest and icons are all that Chromium asks of an app", async () => {
  const page = await site.open("");
  const devtools = await page.context().newCDPSession(page);
  const { errors, data } = await devtools.send("Page.getAppManifest");
  expect(errors).toEqual([]);
  expect(JSON.parse(data)).toMatchObject({ name: "Pinfall", display: "standalone", start_url: "./" });
  const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
  // Chromium treats each test device as a private window, where nothing can be installed, so that one error is
  // expected.
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);

  const icon = await fetch(`${site.url}/icon.png`);
  expect(icon.headers.get("content-type")).toBe("image/png");
  expect(Buffer.from(await icon.arrayBuffer())).toEqual(
    readFileSync(join(PACKAGE_ROOT, "clients/web/icon.png")),
  );
});

test("opened with no signal, it starts a game, which is stored when there is one", async () => {
  const page = await site.open("", ROAMING);
  await page.evaluate("navigator.serviceWorker.ready");
  await site.signal(page, false);
  await page.goto(site.url);
  await site.startOn(page, "Ann");
  await tap(page, 9, "Undo", "Strike", "Share");
  await expectTexts(page, "dialog p").toEqual([expect.stringContaining("as soon as there is a network")]);
  await page.reload();
  await expectSheet(page).toEqual(["X"]);
  await site.signal(page, true);
  expect(await site.stored(await site.gameOn(page))).toEqual(["X"]);
});

test("a Wi-Fi network's sign-in page never takes the place of the app", async ({ onTestFinished }) => {
  let signedIn = true;
  const wifi = createServer((asked, answer) => {
    if (!signedIn) return answer.setHeader("content-type", "text/html").end("<h1>Sign in to our Wi-Fi</h1>");
    request(site.url + asked.url, (reply) =>
      reply.pipe(answer.writeHead(reply.statusCode, reply.headers)),
    ).end();
  });
  await new Promise<void>((listening) => wifi.listen(0, "127.0.0.1", listening));
  const shutDown = () => void wifi.close().closeAllConnections();
  onTestFinished(shutDown);
  const page = await site.open(`http://127.0.0.1:${(wifi.address() as AddressInfo).port}/`);
  await page.evaluate("navigator.serviceWorker.ready");

  signedIn = false;
  await page.reload();
  await expectTexts(page, "h1").toEqual(["Who is bowling?"]);
  shutDown();
  await page.reload();
  await expectTexts(page, "h1").toEqual(["Who is bowling?"]);
});
