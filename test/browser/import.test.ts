// Importing a file on the page, into an alley or an account, importing it again and undoing it.

import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { PinfallClient } from "../../clients/client/index.ts";
import { MAX_FILE_BYTES } from "../../clients/files/games/import.ts";
import { ownNameAmong } from "../../clients/web/bowler/import/own-name.ts";
import { pinfall, scratchFolder } from "../harness/child.ts";
import { click, expectAccessible, expectTexts, LAPTOP, PHONE, ROAMING, useBrowser } from "./browser.ts";
import * as firefox from "./firefox.ts";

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
const expectCounts = (page, added, there, changed) =>
  expectTexts(page, ".import-count").toEqual([`${added} new`, `${there} already there`, `${changed} changed`]);
const expectScores = (page, list) =>
  expect.poll(async () =>
    (await page.locator(`[aria-label="${list}"] .filed-scores`).allTextContents()).map((text) => text.trim()),
  );
const expectVerdict = (page, text) =>
  expectTexts(page, ".import-verdict").toEqual([expect.stringMatching(text)]);

async function accept(page, action) {
  await click(page, action);
  await expectVerdict(page, /^Imported/);
}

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

test("a season's file is imported, imported again with a new link, corrected, shortened and undone", async () => {
  const account = await site.client.me.create({ name: "Mei" });
  const page = await site.open("#/account", { ...PHONE, ...withSaved("pinfall.account", account) });
  const season = (...rows) => choose(page, "season.csv", ["Date,Game 1,Game 2", ...rows].join("\n"));
  // The link moves down when the list above it arrives.
  await page.getByText("No finished game yet").waitFor();
  await page.getByRole("link", { name: "Import a file" }).tap();
  await season("2025-03-01,150,160", "2025-03-08,170,180");
  await expectCounts(page, 4, 0, 0);
  await expectTexts(page, ".banner").toEqual([]);
  await expectTexts(page, ".import-tally span").toEqual([
    expect.stringMatching(/^Mar 1\s–\s8, 2025$/),
    "Average 165",
  ]);
  await accept(page, "Import 4 games");
  await expectAccessible(page);

  const token = "a-new-token-that-is-long-enough";
  await new PinfallClient({ url: site.url, account: account.token }).me.replaceToken(token);
  await page.evaluate(
    (saved) => localStorage.setItem("pinfall.account", saved),
    JSON.stringify({ ...account, token }),
  );
  await page.reload();
  await season("2025-03-01,150,160", "2025-03-08,170,180");
  await expectVerdict(page, "You have all of these already.");
  await expectTexts(page, ".primary").toEqual(["See my games"]);

  await season("2025-03-08,170,188", "2025-03-15,200,210");
  await expectCounts(page, 2, 1, 1);
  await expectScores(page, "Changed").toEqual(["Was 170 180", "Now 170 188"]);
  await expectScores(page, "No longer in the file").toEqual(["150 160"]);
  await expectTexts(page, ".primary").toEqual(["Import 2 games and correct 1 game"]);
  await page.getByLabel("Remove these 2 games").check();
  await expectAccessible(page);
  await accept(page, "Import 2 games, correct 1 game, and remove 2 games");
  expect(await statsOf(account.bowlerId)).toMatchObject({ games: 4, pinfall: 768 });
  await page.getByRole("link", { name: "See my games" }).tap();
  await expectTexts(page, ".game-tile b").toEqual(["200", "210", "170", "188"]);

  await page.getByRole("link", { name: "Import a file" }).tap();
  await page.getByRole("button", { name: "Undo season.csv" }).first().tap();
  await expectScores(page, "Games that change").toEqual(
    expect.arrayContaining(["200 210", "Now 170 188", "After 170 180", "After 150 160"]),
  );
  await expectAccessible(page);
  await click(page, "Yes, undo it");
  await expectTexts(page, ".import-state").toEqual(["Undone"]);
  expect(await statsOf(account.bowlerId)).toMatchObject({ games: 4, pinfall: 660 });
  await page.getByRole("link", { name: "Back" }).tap();
  await expectTexts(page, ".game-tile b").toEqual(["170", "180", "150", "160"]);
});

test("the desk loads the reader only when asked, stores nothing before the preview is accepted, and undoes it", async () => {
  const { alley, bowlerId, desk } = await alleyWith("Mei");
  const scripts = [];
  const page = await site.open("#/desk", desk, (tab) =>
    tab.on("request", (asked) => scripts.push(asked.url())),
  );
  await click(page, "Bowlers");
  expect(scripts.join()).not.toContain("import-screen");
  await page.getByRole("link", { name: "Import a file" }).click();
  await choose(
    page,
    "club.csv",
    `Date,Bowler,Score\n2025-03-01,mei,150\n2025-03-08,Mei,170\n2025-03-08,${LONG},99\n`,
  );
  await expectScores(page, "New").toEqual(["150", "170"]);
  expect(scripts.join()).toContain("import-screen");
  await expectTexts(page, ".banner").toEqual([expect.stringContaining("not regulars: Wolfe")]);
  await page.getByLabel("Make a regular").check();
  await expectScores(page, "New").toEqual(["150", "170", "99"]);
  await expectAccessible(page);
  expect((await site.client.alleys.listGames(alley)).items).toEqual([]);
  await accept(page, "Import 3 games");
  expect(await statsOf(bowlerId)).toMatchObject({ games: 2, pinfall: 320 });

  await click(page, "Undo this import");
  await expectTexts(page, ".import-undo > p").toEqual([expect.stringMatching(/3 games.*1 regular.*Wolfe/)]);
  await click(page, "Yes, undo it");
  await expectTexts(page, ".import-state").toEqual(["Undone"]);
  await page.getByRole("link", { name: "Back" }).click();
  await click(page, "Bowlers");
  await expectTexts(page, "dialog .rows > li > :first-child").toEqual(["Mei"]);
  expect(await statsOf(bowlerId)).toMatchObject({ games: 0 });
});

test("the import screen lists what the command imported, and finds its games", async () => {
  const { alley, desk } = await alleyWith("Mei");
  const [file, club] = [join(scratchFolder(), "club.csv"), "Date,Bowler,Score\n2025-03-01,Mei,150\n"];
  writeFileSync(file, club);
  await pinfall(["import", file, "--alley", alley.id, "--url", site.url], [], {
    PINFALL_ALLEY_TOKEN: alley.token,
  });
  const page = await site.open("#/import/desk", desk);
  await expectTexts(page, ".earlier-import").toEqual([
    expect.stringMatching(/^club\.csv.*1 game · Mar 1, 2025/),
  ]);
  await expectAccessible(page);
  await choose(page, "club.csv", club);
  await expectVerdict(page, "The alley has all of these already.");
});

test("a lost signal offers the way out, before the preview and during the import", async () => {
  const account = await site.client.me.create({ name: "Mei" });
  const page = await site.open("#/import/account", { ...ROAMING, ...withSaved("pinfall.account", account) });
  const signal = site.signalOf(page);
  const noAnswer = [expect.stringMatching(/^No answer came/)];
  // The screen fetches its worker as it opens. After that the worker must start with no server, as after a deploy.
  await page.getByLabel("Choose a file").waitFor();
  await page.waitForLoadState("networkidle");
  signal.losesRequest = () => true;
  await choose(page, "mine.csv", "Date,Name,Score\n2025-03-01,Bob,150\n2025-03-08,Bob,170\n");
  await expectTexts(page, ".import [role=alert]").toEqual(noAnswer);
  signal.losesRequest = () => false;
  signal.losesReplyTo = ({ method, url }) => method !== "GET" && url.includes("/nights");
  await click(page, "Try again");
  await expectTexts(page, ".banner").toEqual([
    "The only name in the file is Bob. These games will count as yours.",
  ]);
  await click(page, "Import 2 games");
  await expectTexts(page, "[role=alert]").toEqual(noAnswer);
  signal.losesReplyTo = () => false;
  await accept(page, "Go on");
  await expectVerdict(page, "2 new games, 0 already there");
  expect(await statsOf(account.bowlerId)).toMatchObject({ games: 2, pinfall: 320 });
});

test("a file that cannot be read says where, and one that is too large says so", async () => {
  const page = await site.open("#/import/desk", (await alleyWith("Mei")).desk);
  await choose(page, "club.csv", "Name,Score\nMei,150\nMei,1700\n");
  await expectTexts(page, "[role=alert]").toEqual([expect.stringMatching(/Line 3.*1700/)]);
  await expectTexts(page, ".primary").toEqual([]);
  await expectAccessible(page);
  const file = join(scratchFolder(), "huge.csv");
  writeFileSync(file, "");
  truncateSync(file, MAX_FILE_BYTES + 1);
  await page.locator("[type=file]").setInputFiles(file);
  await expectTexts(page, "[role=alert]").toEqual([expect.stringContaining("larger than 100 MB")]);
});

test("an account says what a workbook's columns and dates mean, finds its own name chosen, and changes an answer", async () => {
  const account = await site.client.me.create({ name: "Mei" });
  const narrow = { ...PHONE, viewport: { width: 320, height: 640 } };
  const page = await site.open("#/import/account", { ...narrow, ...withSaved("pinfall.account", account) });
  const rows = [
    ["Wer", "Wann", "Holz"],
    [LONG, "01/02/2025", "90"],
    ["Chen, Mei", "01/02/2025", "150"],
    ["Chen, Mei", "03/02/2025", "201"],
  ];
  await choose(page, `${LONG}.xlsx`, workbookOf(rows));
  await click(page, "Continue");
  await expectTexts(page, "[role=alert]").toEqual(["Choose what each marked column holds."]);
  await expectTexts(page, ".columns-box tbody bdi").toEqual(rows.flat());
  await expectAccessible(page);
  for (const [heading, meaning] of Object.entries({ Wer: "name", Wann: "date", Holz: "total" }))
    await page.getByRole("combobox", { name: heading }).selectOption(meaning);
  await click(page, "Continue");
  await page.getByRole("combobox", { name: "Dates" }).selectOption("mdy");
  await click(page, "Continue");
  expect(await page.getByRole("combobox", { name: "Whose games are yours" }).inputValue()).toBe("Chen, Mei");
  await click(page, "Continue");
  await expectTexts(page, ".filed-name span").toEqual(["Jan 2, 2025", "Mar 2, 2025"]);
  await click(page, "Change: Dates");
  await page.getByRole("combobox", { name: "Dates" }).selectOption("dmy");
  await click(page, "Continue");
  await expectTexts(page, ".filed-name span").toEqual(["Feb 1, 2025", "Feb 3, 2025"]);
  await click(page, "Change what the columns mean");
  expect(await page.getByRole("combobox", { name: "Holz" }).inputValue()).toBe("total");
  await click(page, "Leave it as it was");
  await expectAccessible(page);
  await accept(page, "Import 2 games");
  expect(await statsOf(account.bowlerId)).toMatchObject({ games: 2, pinfall: 351 });
});

test.each([
  ["Zoë Li", ["Ann", "ZOE LI"], "ZOE LI"],
  ["Mei Chen", ["Mei", "Chen, Mei"], "Chen, Mei"],
  ["Mei Chen", ["Ann", "Mei"], "Mei"],
  ["Mei", ["Ann Lee", "Mei Chen"], "Mei Chen"],
  ["Mei", ["Mei Wong", "Mei Chen"], undefined],
  ["Mei Chen", ["Ann", "Mei Wong"], undefined],
  ["Lee", ["Lee, Ann", "Bob"], undefined],
])("for the account %s, the players %j start on %s", (own, names, chosen) => {
  expect(ownNameAmong(names, own)).toBe(chosen);
});

test.each(["desk", "account"])("with no %s on the device, it says where to start", async (owner) => {
  await expectTexts(await site.open(`#/import/${owner}`), "h1").toEqual(["There is nowhere to import to"]);
});

test("a date without a time is previewed and stored as that day in Auckland", async () => {
  const account = await site.client.me.create({ name: "Mei" });
  const device = { ...PHONE, timezoneId: "Pacific/Auckland", ...withSaved("pinfall.account", account) };
  const page = await site.open("#/import/account", device);
  await choose(page, "mine.csv", "Date,Score\n2025-12-01,150\n2025-12-01T19:00Z,160\n");
  await expectTexts(page, ".filed-name span").toEqual(["Dec 1, 2025", "Dec 2, 2025"]);
  await accept(page, "Import 2 games");
  const { items } = await new PinfallClient({ url: site.url, account: account.token }).me.listGames();
  expect(items.map(({ playedOn }) => playedOn)).toEqual([undefined, "2025-12-01"]);
});

describe("in Firefox", () => {
  const other = firefox.useFirefox();

  test("the worker reads a workbook and stores its games", async () => {
    const account = await other.client.me.create({ name: "Mei" });
    const page = await other.open("");
    await page.evaluate((saved) => localStorage.setItem("pinfall.account", saved), JSON.stringify(account));
    await page.evaluate('location.hash = "#/import/account"');
    const file = join(scratchFolder(), "mine.xlsx");
    writeFileSync(
      file,
      workbookOf([
        ["Date", "Score"],
        ["2025-03-01", "150"],
      ]),
    );
    await (await page.waitForSelector("[type=file]")).uploadFile(file);
    await firefox.tap(page, "Import 1 game");
    await firefox.expectTexts(page, ".import-verdict p").toEqual(["1 new game, 0 already there, 0 changed."]);
  });
});

test("a night that is like one that was typed in can be left out, and an import that lacks only its end is finished", async () => {
  const account = await site.client.me.create({ name: "Mei" });
  const client = new PinfallClient({ url: site.url, account: account.token });
  await client.me.createGame({ playedOn: "2025-03-01", players: [{ me: true, total: 150 }] });
  await client.imports.create({}, { name: "season.csv", games: 9 });
  const page = await site.open("#/import/account", { ...PHONE, ...withSaved("pinfall.account", account) });
  await expectTexts(page, ".earlier-imports li").toEqual([expect.stringContaining("Not finished")]);
  await choose(page, "season.csv", "Date,Game 1,Game 2\n1-Mar,150,160\n");
  await page.getByLabel("Year of the first date").fill("2025");
  await click(page, "Continue");
  await expectCounts(page, 2, 0, 0);
  await expectScores(page, "Like scores that are there").toEqual(["There 150", "File 150 160"]);
  await expectAccessible(page);
  await page.getByLabel("Leave this night out").check();
  await expectVerdict(page, /nothing to import/);
  await click(page, "Cancel");
  await expectTexts(page, ".earlier-imports li").toEqual([expect.not.stringContaining("Not finished")]);
});

test("the preview names the file's game, which is the alley's usual one, or the one that the file had before", async () => {
  const { alley, desk } = await alleyWith("Jo");
  const open = async (scoring) => {
    await site.client.alleys.update({ id: alley.id, token: alley.token }, { scoring });
    const page = await site.open("#/import/desk", desk);
    await choose(page, "strings.csv", "Date,Bowler,String 1,String 2\n2026-03-03,Jo,101,95");
    await expectTexts(page, ".import-tally .quiet").toEqual(["Candlepin"]);
    return page;
  };
  await accept(await open("candlepin"), "Import 2 games");
  const page = await open("duckpin");
  await expectCounts(page, 0, 2, 0);
  await page.getByLabel("Game and scoring").selectOption("Duckpin");
  await expectCounts(page, 0, 0, 2);
  await page.getByText("stored these games as candlepin").waitFor();
});
