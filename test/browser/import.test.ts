// Importing a file on the page, into an alley or an account.

import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { PinfallClient } from "../../clients/client/index.ts";
import { MAX_FILE_BYTES } from "../../clients/files/games/import.ts";
import { pinfall, scratchFolder } from "../harness/child.ts";
import { click, expectAccessible, expectTexts, LAPTOP, PHONE, useBrowser } from "./browser.ts";

const site = useBrowser();
const LONG = "Wolfeschlegelsteinhausen-Bergerdorff Jr.";

const withSaved = (name, saved) => ({
  storageState: {
    cookies: [],
    origins: [{ origin: site.url, localStorage: [{ name, value: JSON.stringify(saved) }] }],
  },
});
const choose = (page, name, content) =>
  page
    .locator("[type=file]")
    .setInputFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
const expectStatus = (page, text) => expectTexts(page, "[role=status]").toEqual([expect.stringMatching(text)]);

async function statsOf(bowlerId) {
  await site.service.settled();
  return site.client.alleys.getStats(bowlerId);
}

async function alleyWith(name) {
  const alley = await site.client.alleys.create({ name: "Maple Lanes", laneCount: 2 });
  const { id: bowlerId } = await site.client.alleys.createBowler(alley, { name });
  return {
    alley,
    bowlerId,
    desk: { ...LAPTOP, ...withSaved("pinfall.alley", { id: alley.id, token: alley.token }) },
  };
}

function workbookOf(rows) {
  const cell = (text, at, row) => `<c r="${"ABCDE"[at]}${row}" t="inlineStr"><is><t>${text}</t></is></c>`;
  const row = (cells, index) =>
    `<row r="${index + 1}">${cells.map((text, at) => cell(text, at, index + 1)).join("")}</row>`;
  const types = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const parts = {
    "xl/workbook.xml": `<workbook xmlns:r="${types}"><sheets><sheet name="Season" sheetId="1" r:id="a"/></sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="a" Type="${types}/worksheet" Target="sheet.xml"/></Relationships>`,
    "xl/sheet.xml": `<worksheet><sheetData>${rows.map(row).join("")}</sheetData></worksheet>`,
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}

test("the desk loads the reader only when asked, stores nothing before the preview is accepted, and stores nothing twice", async () => {
  const { alley, bowlerId, desk } = await alleyWith("Mei");
  const scripts = [];
  const page = await site.open("#/desk", desk, (tab) =>
    tab.on("request", (asked) => scripts.push(asked.url())),
  );
  await click(page, "Bowlers");
  expect(scripts.join()).not.toContain("import-screen");
  await page.getByRole("link", { name: "Import a file" }).click();
  const club = `Date,Bowler,Score\n2025-03-01,mei,150\n2025-03-08,Mei,170\n2025-03-08,${LONG},99\n`;
  await choose(page, "club.csv", club);
  await expectTexts(page, ".filed b").toEqual(["150", "170"]);
  expect(scripts.join()).toContain("import-screen");
  await expectTexts(page, ".banner").toEqual([expect.stringContaining("not regulars: Wolfe")]);
  await page.getByLabel("Make a regular").check();
  await expectTexts(page, ".filed b").toEqual(["150", "170", "99"]);
  await expectAccessible(page);
  expect((await site.client.alleys.listGames(alley)).items).toEqual([]);
  await click(page, "Import 3 games");
  await expectStatus(page, /^Imported 3 games\.$/);
  await choose(page, "club.csv", club);
  await click(page, "Import 3 games");
  await expectStatus(page, /Found 3 games imported already/);
  expect(await statsOf(bowlerId)).toMatchObject({ games: 2, pinfall: 320 });
});

test.each(["desk", "account"])(
  "the import screen of the %s finds the games that the command imported",
  async (into) => {
    const { alley, desk, ...regular } = await alleyWith("Mei");
    const account = await site.client.me.create({ name: "Mei" });
    const [flags, device, { bowlerId }] =
      into === "desk"
        ? [["--alley", alley.id], desk, regular]
        : [["--account"], { ...LAPTOP, ...withSaved("pinfall.account", account) }, account];
    const [file, club] = [join(scratchFolder(), "club.csv"), "Date,Bowler,Score\n2025-03-01,Mei,150\n"];
    writeFileSync(file, club);
    const tokens = { PINFALL_ALLEY_TOKEN: alley.token, PINFALL_ACCOUNT_TOKEN: account.token };
    expect((await pinfall(["import", file, ...flags, "--url", site.url], [], tokens)).stdout).toContain(
      "1 game stored",
    );
    const page = await site.open(`#/import/${into}`, device);
    await choose(page, "club.csv", club);
    await click(page, "Import 1 game");
    await expectStatus(page, /Found 1 game imported already/);
    expect(await statsOf(bowlerId)).toMatchObject({ games: 1 });
  },
);

test("a file that cannot be read says where, and an import that is cut off can be resumed", async () => {
  const { bowlerId, desk } = await alleyWith("Mei");
  const page = await site.open("#/import/desk", desk);
  await choose(page, "club.csv", "Name,Score\nMei,150\nMei,1700\n");
  await expectTexts(page, "[role=alert]").toEqual([expect.stringMatching(/Line 3.*1700/)]);
  await expectTexts(page, ".primary").toEqual([]);
  await choose(page, "club.csv", "Name,Score\nMei,150\nMei,170\n");
  const refusal = {
    status: 400,
    json: { status: 400, code: "invalid-request", title: "No", detail: "Not now." },
  };
  await page.route("**/v1/alleys/*/games", (route) =>
    route.request().postData()?.includes("170") ? route.fulfill(refusal) : route.continue(),
  );
  await click(page, "Import 2 games");
  await expectTexts(page, "[role=alert]").toEqual([expect.stringMatching(/^Line 3: /)]);
  await page.unrouteAll();
  await click(page, "Go on");
  await expectStatus(page, /^Imported 1 game\. Found 1 game/);
  expect(await statsOf(bowlerId)).toMatchObject({ games: 2, pinfall: 320 });
});

test("a file that is too large is refused on the screen, with no script error", async () => {
  const { desk } = await alleyWith("Mei");
  const file = join(scratchFolder(), "huge.csv");
  writeFileSync(file, "");
  truncateSync(file, MAX_FILE_BYTES + 1);
  const page = await site.open("#/import/desk", desk);
  await page.locator("[type=file]").setInputFiles(file);
  await expectTexts(page, "[role=alert]").toEqual([expect.stringContaining("larger than 100 MB")]);
});

test("an account imports a workbook, once it has said what the headings and dates mean and who it is", async () => {
  const account = await site.client.me.create({ name: "Mei" });
  const page = await site.open("#/account", { ...PHONE, ...withSaved("pinfall.account", account) });
  await page.getByRole("link", { name: "Import a file" }).tap();
  const rows = [
    ["Spieler", "Datum", "Punkte"],
    [LONG, "01/02/2025", "150"],
    ["Jörg", "01/02/2025", "90"],
    [LONG, "03/02/2025", "201"],
  ];
  await choose(page, `${LONG}.xlsx`, workbookOf(rows));
  for (const [heading, meaning] of Object.entries({ Spieler: "name", Datum: "date", Punkte: "total" }))
    await page.getByLabel(heading).selectOption(meaning);
  await expectAccessible(page);
  await click(page, "Read it so");
  await page.getByLabel("Its dates have").selectOption("dmy");
  await click(page, "Read it so");
  await page.getByLabel("Whose games are yours").selectOption(LONG);
  await click(page, "Read it so");
  await expectTexts(page, ".filed > li > span").toEqual(["Feb 1, 2025", "Feb 3, 2025"]);
  await expectAccessible(page);
  await click(page, "Import 2 games");
  await expectStatus(page, /^Imported 2 games/);
  expect(await statsOf(account.bowlerId)).toMatchObject({ games: 2, pinfall: 351 });
});

test.each(["desk", "account"])("with no %s on the device, it says where to start", async (owner) => {
  await expectTexts(await site.open(`#/import/${owner}`), "h1").toEqual(["There is nowhere to import to"]);
});

test("a date without a time is previewed and stored as that day in Auckland", async () => {
  const account = await site.client.me.create({ name: "Mei" });
  const device = { ...PHONE, timezoneId: "Pacific/Auckland", ...withSaved("pinfall.account", account) };
  const page = await site.open("#/import/account", device);
  await choose(page, "mine.csv", "Date,Score\n2025-12-01,150\n2025-12-01T19:00Z,160\n");
  await expectTexts(page, ".filed li > span").toEqual(["Dec 1, 2025", "Dec 2, 2025"]);
  await click(page, "Import 2 games");
  await expectStatus(page, /^Imported 2 games\.$/);
  const { items } = await new PinfallClient({ url: site.url, account: account.token }).me.listGames();
  expect(items.map(({ playedOn }) => playedOn)).toEqual([undefined, "2025-12-01"]);
});
