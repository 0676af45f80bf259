// Imports in the terminal: running one, listing an account's or an alley's, and undoing one.

import { randomBytes } from "node:crypto";
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { ScoringName } from "../../domain/bowling/scoring.ts";
import type { PlayerScore } from "../../domain/import/score.ts";
import { everyItem, type Import, type ImportOwner, type PinfallClient } from "../client/index.ts";
import { chosenGames, lossesOutsideAccount } from "../files/games/bowlers.ts";
import type { DayRange } from "../files/games/days.ts";
import { summaryOfRows } from "../files/games/digest.ts";
import {
  countsInWords,
  type GameToImport,
  type ImportPlan,
  type ImportTarget,
  type NightPreview,
  type ParsedGamesFile,
  planImport,
  planUndo,
  positionInFile,
  sizeInWords,
  storePlan,
  undoImport,
} from "../files/games/import.ts";
import { type OwnerlessMemory, storeWithoutOwner } from "../files/games/ownerless.ts";
import { titlesOf } from "../files/games/preview.ts";
import { counted } from "../words.ts";
import { saveOnce } from "./private-files.ts";
import type { Screen } from "./terminal.ts";

const GAMES_BETWEEN_COUNTS = 50;

/** `screen` gets the results, and `notes` the warnings and the progress. */
interface Screens {
  readonly screen: Screen;
  readonly notes: Screen;
}

interface ImportOptions {
  readonly removeMissing?: boolean;
  readonly dryRun?: boolean;
  /** Reads the file again in another scoring. Absent if the user chose one. */
  readonly readAs?: (scoring: ScoringName) => Promise<ParsedGamesFile>;
}

export async function runImport(
  client: PinfallClient,
  screens: Screens,
  reading: ParsedGamesFile,
  target: ImportTarget,
  { removeMissing, dryRun, readAs }: ImportOptions,
): Promise<void> {
  const first = await planImport(client, reading, target);
  const { storedAs } = first.preview;
  const plan = storedAs && readAs ? await planImport(client, await readAs(storedAs), target) : first;
  for (const line of warningsOf(plan)) screens.notes.say(line);
  for (const line of [...summaryOf(plan), ...choicesOf(plan, removeMissing)]) screens.screen.say(line);
  if (dryRun) return screens.screen.say("This was a dry run, so nothing was stored.");
  for (const { verdict } of plan.steps)
    for (const game of verdict.night.games) {
      const twin = plan.twins.get(game);
      if (twin)
        screens.screen.say(
          gameLine(game.filed, game.players, `stored before${twin.id ? ` as ${twin.id}` : ""}`),
        );
    }
  await store(client, screens, plan, removeMissing);
}

export async function importWithoutOwner(
  client: PinfallClient,
  { screen, notes }: Screens,
  reading: ParsedGamesFile,
  player: string | undefined,
  dataFolder: string,
): Promise<void> {
  const games = chosenGames(reading, { player });
  for (const warning of lossesOutsideAccount(reading)) notes.say(warning);
  const counts = { stored: 0, "stored before": 0, gone: 0 };
  let done = 0;
  for await (const { game, status, ticket } of storeWithoutOwner(
    client,
    games,
    reading.undated,
    memoryIn(dataFolder, reading),
  )) {
    const gone = "left out, as its series was stored before, and has since been changed or deleted";
    screen.say(
      gameLine(
        game,
        game.players.map(({ name, score }) => ({ name, total: score })),
        ticket ? `${status} as ${ticket.id}, token ${ticket.token}` : gone,
      ),
    );
    counts[status]++;
    if (++done % GAMES_BETWEEN_COUNTS === 0) notes.say(`${done} of ${games.length} games done.`);
  }
  const leftOut = counts.gone > 0 ? ` ${counted(counts.gone, "game")} left out.` : "";
  screen.say(
    `${counted(counts.stored, "game")} stored, and ${counts["stored before"]} stored before.${leftOut}`,
  );
}

export async function listImports(
  client: PinfallClient,
  screen: Screen,
  { alley }: ImportOwner,
): Promise<void> {
  let count = 0;
  for await (const record of everyItem((cursor) => client.imports.list({ alley, cursor }))) {
    screen.say(`${record.id}  ${importInWords(record)}`);
    count++;
  }
  if (count === 0) screen.say("Nothing has been imported.");
}

export async function runUndo(
  client: PinfallClient,
  screen: Screen,
  owner: ImportOwner,
  importId: string,
  confirm: (question: string) => Promise<boolean>,
): Promise<void> {
  const plan = await planUndo(client, owner, importId);
  const { nights, removed, restored, kept, regulars } = plan;
  screen.say(importInWords(plan.import));
  if (plan.import.status === "undone") return screen.say("It has been undone already.");
  for (const night of nights)
    screen.say(nightLine(night, [goes(night), comesBack(night)].filter(Boolean).join(", and ")));
  if (kept > 0)
    screen.say(`Staying, as somebody has since bowled in them on Pinfall: ${counted(kept, "game")}.`);
  if (regulars.length > 0)
    screen.say(
      `These regulars go too, as they have no other games and no league: ${regulars.map(({ name }) => name).join("; ")}.`,
    );
  const question = `Remove ${counted(removed, "game")}${restored > 0 ? `, and bring back ${restored}` : ""}`;
  if (!(await confirm(question))) return screen.say("Nothing was changed.");
  await undoImport(client, owner, plan);
  screen.say(
    `Undone. ${counted(removed, "game")} removed${restored > 0 ? `, and ${restored} brought back` : ""}.`,
    "good",
  );
}

async function store(
  client: PinfallClient,
  { screen, notes }: Screens,
  plan: ImportPlan,
  removeMissing?: boolean,
): Promise<void> {
  let last = { done: 0, counts: plan.preview.counts, importId: undefined as string | undefined };
  for await (const { done, total, counts, importId, stored } of storePlan(client, plan, { removeMissing })) {
    for (const { game, id } of stored) screen.say(gameLine(game.filed, game.players, `stored as ${id}`));
    if (Math.floor(done / GAMES_BETWEEN_COUNTS) > Math.floor(last.done / GAMES_BETWEEN_COUNTS))
      notes.say(`${done} of ${total} games done.`);
    last = { done, counts, importId };
  }
  const { added, there, changed, removed } = last.counts;
  const corrections = changed + removed > 0 ? ` ${changed} changed, and ${removed} removed.` : "";
  screen.say(`${counted(added, "game")} stored, and ${there} stored before.${corrections}`);
  const whose = plan.target.alley ? `--alley ${plan.target.alley.id}` : "--account";
  if (last.importId) screen.say(`To undo it: pinfall imports ${whose} --undo ${last.importId}`);
}

function warningsOf({ preview: { warnings, strangers } }: ImportPlan): readonly string[] {
  return strangers.length > 0
    ? [...warnings, "With --add-regulars, those players would become regulars."]
    : warnings;
}

function summaryOf({ preview }: ImportPlan): string[] {
  const { counts, average, nights, newRegulars } = preview;
  return [
    [
      countsInWords(counts),
      preview.from && `Dated ${daysInWords(preview)}.`,
      average !== undefined && `Average ${average}.`,
      preview.scorings.length > 0 && `Read as ${titlesOf(preview.scorings)}.`,
    ]
      .filter(Boolean)
      .join(" "),
    ...(newRegulars.length > 0 ? [`New regulars: ${newRegulars.join("; ")}.`] : []),
    ...nights.flatMap((night) =>
      night.status === "changed"
        ? nightLine(night, `${night.before?.join(", ") ?? "nothing"} becomes ${night.scores.join(", ")}`)
        : [],
    ),
  ];
}

/** Lists the nights that the user has a choice about. */
function choicesOf({ preview: { missing, similar }, target }: ImportPlan, removeMissing?: boolean): string[] {
  const section = (heading: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? [heading, ...lines] : [];
  const lacking = removeMissing ? "They go:" : "They stay, unless you add --remove-missing:";
  const alike = target.skipSimilar ? "They are left out:" : "They count as new, unless you add --skip-similar:";
  return [
    ...section(
      `These nights are like scores that are there from elsewhere. ${alike}`,
      similar.map((night) =>
        nightLine(night, `has ${night.before?.join(", ")}, and the file has ${night.scores.join(", ")}`),
      ),
    ),
    ...section(
      `An earlier import of this file had these nights, and it now lacks them. ${lacking}`,
      missing.map((night) => nightLine(night, night.scores.join(", "))),
    ),
  ];
}

function gameLine(game: GameToImport, scores: readonly PlayerScore[], outcome: string): string {
  return `${positionInFile(game)}: ${scores.map(({ name, total }) => `${name} ${total}`).join(", ")}: ${outcome}`;
}

function nightLine({ day = "No date", name }: NightPreview, scores: string): string {
  return `  ${day}  ${name}: ${scores}`;
}

function goes({ scores }: NightPreview): string {
  return scores.length > 0 ? `remove ${scores.join(", ")}` : "";
}

function comesBack({ before }: NightPreview): string {
  return before ? `bring back ${before.join(", ")}` : "";
}

function importInWords(record: Import): string {
  const { name, sheet, createdAt, status, from } = record;
  const when = new Date(createdAt).toLocaleString("sv-SE").slice(0, "2026-12-25 19:00".length);
  const facts = [sizeInWords(record), from && daysInWords(record), status !== "finished" && status];
  return `${when}  ${name}${sheet ? ` (${sheet})` : ""}: ${facts.filter(Boolean).join(", ")}`;
}

function daysInWords({ from, to }: DayRange): string {
  return from === to ? `${from}` : `${from} to ${to}`;
}

/** Returns the data folder's secret and its list of imported files, after adding this file to that list. */
function memoryIn(dataFolder: string, { undated }: ParsedGamesFile): OwnerlessMemory {
  const [secretFile, rowsFile] = [join(dataFolder, "import-secret"), join(dataFolder, "imported-rows")];
  const secret = saveOnce(secretFile, randomBytes(32).toString("hex"));
  if (!/^[\da-f]{64}$/.test(secret))
    throw new Error(`${secretFile} is damaged. Restore it, or earlier imports will be doubled.`);
  if (undated.length === 0) return { secret, files: [] };
  const { count, digest } = summaryOfRows(undated);
  appendFileSync(rowsFile, `${count} ${digest}\n`, { flush: true });
  const files = [...readFileSync(rowsFile, "utf8").matchAll(/(\d+) ([\da-f]{32})\n/g)];
  return { secret, files: files.map(([, count, digest = ""]) => ({ count: Number(count), digest })) };
}
