// The desk's Lineage screen: its ranges, its chart and tables, and its CSV.

import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { click, expectAccessible, expectTexts } from "./browser.ts";
import { goToDeskTab, useDesks } from "./desk.ts";

const { site, book, openDesk } = useDesks();

/** Returns a zone in which it is now about noon, so that the day cannot change during a test. */
function zoneAtNoon() {
  const behind = new Date().getUTCHours() - 12;
  return `Etc/GMT${behind < 0 ? "" : "+"}${behind}`;
}

async function strikesOn(alley, lane, count) {
  await site.client.bowlBatch(await book(alley, [lane], [{ name: "Ann" }]), Array(count).fill({ pins: 10 }));
}

const rowsOf = (unit) => `table[aria-label="By ${unit}"] :is(tbody, tfoot) :is(th, td:not(.share))`;

test("a clerk reads today's games and any two days', and downloads them", async () => {
  const alley = await site.client.alleys.create({ name: "Maple Lanes", laneCount: 2, timeZone: zoneAtNoon() });
  for (const [day, lane, balls] of [
    ["2020-03-02", 1, 12],
    ["2020-03-04", 2, 4],
  ]) {
    site.aheadMs = Date.parse(`${day}T12:00Z`) + (new Date().getUTCHours() - 12) * 3_600_000 - Date.now();
    await strikesOn(alley, lane, balls);
  }
  site.aheadMs = 0;
  await strikesOn(alley, 2, 3);
  const { token } = await site.client.staff.add(alley, { name: "Dee", role: "desk" });
  const desk = await openDesk({ id: alley.id, token });
  await goToDeskTab(desk, "Lineage");
  await click(desk, "Today");
  await expectTexts(desk, ".lineage h2").toEqual(["Games by lane"]);
  await expectTexts(desk, rowsOf("lane")).toEqual([
    "Lane 1",
    "0.0",
    "0",
    "Lane 2",
    "0.3",
    "3",
    "Total",
    "0.3",
    "3",
  ]);

  await click(desk, "Last month");
  await expectTexts(desk, ".lineage .notice").toEqual(["Nothing was bowled on the lanes then."]);
  await desk.getByLabel("From", { exact: true }).fill("2020-03-02");
  await expectTexts(desk, ".lineage [role=alert]").toEqual(["Choose at most 366 days at a time."]);
  await desk.getByLabel("To", { exact: true }).fill("2020-03-04");
  await expectTexts(desk, rowsOf("day")).toEqual(
    [
      ["Mon, Mar 2", "1.0", "10"],
      ["Tue, Mar 3", "0.0", "0"],
      ["Wed, Mar 4", "0.4", "4"],
      ["Total", "1.4", "14"],
    ].flat(),
  );
  await expectTexts(desk, ".lineage .figure").toEqual(["1.4", "0.7", "1.0", "1"]);
  await desk.getByRole("img", { name: "Games by day. The most was 1.0, for Mon, Mar 2." }).waitFor();
  await expectAccessible(desk);

  const [file] = await Promise.all([desk.waitForEvent("download"), click(desk, "Download CSV")]);
  expect([file.suggestedFilename(), await readFile(await file.path(), "utf8")]).toEqual([
    "lineage-2020-03-02-to-2020-03-04.csv",
    "\ufeffDate,Lane,Games,Frames\r\n2020-03-02,1,1.0,10\r\n2020-03-04,2,0.4,4\r\n",
  ]);

  await desk.getByLabel("To", { exact: true }).fill("2020-12-31");
  await expectTexts(desk, ".lineage h2").toEqual(["Games by month"]);
  await desk.emulateMedia({ colorScheme: "dark" });
  await desk.setViewportSize({ width: 390, height: 844 });
  await expectAccessible(desk);
});
