// Measures the time and memory that the command takes to read a 10 MB file of each kind, and to refuse one that is past a limit.
// It also times the page's readers of rosters and league scores.

import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { bundlePackage } from "../infra/package.ts";
import { PACKAGE_ROOT } from "../infra/paths.ts";
import { leagueFiles } from "./league-files.ts";
import { type Figures, rollsFor } from "./rig.ts";

const FILE_BYTES = 10 * 1024 * 1024;
const FRAMES = "72,X,8/,9-,63,X,7/,81,9-,9/X";
const ROLLS = rollsFor(1);
const REPORT_USAGE = `data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))`;

const FILES: Readonly<Record<string, () => string | Uint8Array>> = {
  "a column per frame": () =>
    fullFile("Date,Name,1,2,3,4,5,6,7,8,9,10,Total\n", (row) => `${labelsOf(row)},${FRAMES},142\n`),
  "counts, no header": () => fullFile("Winter league\n", (row) => `${labelsOf(row)},${ROLLS}\n`),
  "rows of uneven length": () => fullFile("", (row) => `${labelsOf(row)},${ROLLS}${",".repeat(row % 5)}\n`),
  // Only text with quotes goes through csv-parse, which is slower on a row whose length differs from the first's.
  "quoted rows of uneven length": () =>
    fullFile("", (row) => `${labelsOf(row).replace(/\w+$/, '"$&"')},${ROLLS}${",".repeat(row % 5)}\n`),
  "a row per ball": () => fullFile("", (row) => ROLLS.map((pins) => `Bowler${row % 50}\t${pins}\n`).join("")),
  "a total per row": () =>
    fullFile("Date,Name,Game,Score\n", (row) => `${labelsOf(row)},1,${100 + (row % 150)}\n`),
  "one long line": () => "n".repeat(FILE_BYTES),
  "a workbook of 200 MB": () => zipSync({ "xl/workbook.xml": strToU8(" ".repeat(20 * FILE_BYTES)) }),
};

export async function files(): Promise<Figures> {
  await bundlePackage();
  const folder = mkdtempSync(join(tmpdir(), "pinfall-"));
  const path = join(folder, "games.csv");
  const figures: Figures = {};
  for (const [kind, make] of Object.entries(FILES)) {
    writeFileSync(path, make());
    figures[`score, ${kind}`] = measure(["score", path]);
    // An import to an account reads and checks the whole file, and then stops to ask which player is meant. So it
    // sends no request, and needs no server.
    figures[`import, ${kind}`] = measure(["import", path, "--account", "--url", "http://127.0.0.1"]);
  }
  rmSync(folder, { recursive: true });
  return { ...figures, ...(await leagueFiles()) };
}

function fullFile(header: string, rowAt: (row: number) => string): string {
  let text = header;
  for (let row = 0; text.length < FILE_BYTES - 1000; row++) text += rowAt(row);
  return text;
}

function labelsOf(row: number): string {
  return `${new Date(Date.UTC(2000, 0, row / 50)).toISOString().slice(0, 10)},Bowler${row % 50}`;
}

function measure(words: readonly string[]): string {
  const start = performance.now();
  const command = ["--import", REPORT_USAGE, join(PACKAGE_ROOT, "dist", "pinfall.js"), ...words];
  const { stderr } = spawnSync(process.execPath, command, {
    stdio: ["ignore", "ignore", "pipe"],
    encoding: "utf8",
    env: { PINFALL_ACCOUNT_TOKEN: "unused" },
  });
  const seconds = (performance.now() - start) / 1000;
  const messages = stderr.trim().split("\n");
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(messages.pop() ?? "") as NodeJS.ResourceUsage;
  const cpu = (userCPUTime + systemCPUTime) / 1e6;
  return `${seconds.toFixed(1)} s, ${cpu.toFixed(1)} s of CPU, ${Math.round(maxRSS / 1024)} MB. ${messages.at(-1)?.slice(0, 50)}`;
}
