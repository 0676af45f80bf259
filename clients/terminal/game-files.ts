// Files of games in the terminal: reading one from disk, and printing its scoresheets.

import { readFileSync, statSync } from "node:fs";
import type { Player } from "../../domain/bowling/game.ts";
import type { PlayerCard } from "../../domain/bowling/scoreboard.ts";
import { textScoresheet } from "../../domain/bowling/scoresheet.ts";
import { isSameVariant, SCORINGS, type ScoringName } from "../../domain/bowling/scoring.ts";
import { scorecardOf } from "../../domain/bowling/total-only.ts";
import { type GamesFile, MAX_FILE_BYTES } from "../files/games/file.ts";
import { counted } from "../words.ts";
import type { Screen } from "./terminal.ts";

// A long file is printed as several scoresheets of about this many players each, so that all its scorecards are
// never in memory at once.
const SHEET_LINES = 1000;

export function readFileBytes(path: string): Uint8Array {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats || stats.isDirectory()) throw new Error(`There is no file ${path}.`);
  if (stats.size > MAX_FILE_BYTES) throw new Error(`${path} is larger than 100 MB.`);
  return readFileSync(path);
}

/** Prints the games that could be read. It then throws if any could not be read, or if the file has none. */
export function showGamesFile(
  screen: Screen,
  notes: Screen,
  { layout, games, report }: GamesFile,
  unnamed?: string,
): void {
  notes.say(layout);
  const cards: PlayerCard[] = [];
  let count = 0;
  let scoring: ScoringName = "traditional";
  for (const game of games) {
    // Each game of pins has its own boxes and legend, so it needs a sheet of its own.
    const isFull = cards.length >= SHEET_LINES || (count > 0 && !isSameVariant(scoring, game.scoring));
    if (isFull) screen.say(textScoresheet(cards.splice(0), SCORINGS[scoring]));
    scoring = game.scoring;
    count++;
    for (const player of game.players) cards.push(cardOf(player, game.scoring, unnamed ?? `Game ${count}`));
  }
  if (count > 0) screen.say(`${textScoresheet(cards, SCORINGS[scoring])}\n${counted(count, "game")} scored.`);
  for (const warning of report.warnings.list()) notes.say(warning);
  const faults = report.faults.list();
  if (faults.length > 0 || count === 0) throw new Error(faults.join("\n") || "The file has no games.");
}

// A scoresheet shows no turns or winners, so the card is built directly, which is far less work than a whole
// scoreboard.
function cardOf(player: Player, scoring: ScoringName, unnamed: string): PlayerCard {
  const { name, handicap, withdrawn } = player;
  const card = scorecardOf(player, scoring);
  return Object.assign(card, {
    number: 1,
    name: name.replace(/\s/g, " ") || unnamed,
    handicap,
    withdrawn: withdrawn || undefined,
    totalWithHandicap: card.total + (handicap ?? 0),
  });
}
