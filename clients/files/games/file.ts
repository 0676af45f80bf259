// Opens a file of games, whether text, a workbook or a Pinfall export, and yields its games one at a time.

import { ORDERS, type Order, type Player } from "../../../domain/bowling/game.ts";
import { nextBall } from "../../../domain/bowling/line.ts";
import { SCORINGS, type ScoringName } from "../../../domain/bowling/scoring.ts";
import { scoreOf } from "../../../domain/bowling/total-only.ts";
import { nameInCell } from "../../../domain/csv.ts";
import { MAX_NAME_BYTES, MAX_NAME_LENGTH, MAX_PLAYERS } from "../../../domain/names.ts";
import type { ExportedGame } from "../../client/export.ts";
import { detectLayout, seemsToHaveGames } from "../layouts/detect.ts";
import { type Entry, recordedTotal, whyNoBalls } from "../layouts/entry.ts";
import { ChoiceNeeded, type Choices, type ColumnsInDoubt, Report, shortened } from "../messages.ts";
import { nameKey } from "../names.ts";
import { type Sheet, valueIn } from "../rows.ts";
import { openSpreadsheet, readSingleSheet } from "../spreadsheet.ts";
import { openArchive, type Regular } from "./archive.ts";

/**
 * Only a Pinfall export may be this large, because a user cannot split one into smaller files. Spreadsheets
 * have a lower limit.
 */
export const MAX_FILE_BYTES = 100 * 1024 * 1024;

const YES = /^(y|yes|true|1)$/i;

// What leagues write beside a name for one night: `Bob Ray*`, `Di Fox (S)`, `Cy Dunn - sub`, `Ed Gray (pre-bowl)`.
const REMARK = "sub(stitute)?|(pre|post)[- ]?bowl(ed)?|make[- ]?up";
const MARKERS = new RegExp(
  String.raw`^\*+ ?|( ?[*†]| ?[([](s|${REMARK})\.?[)\]]| [-–] ?(${REMARK})\.?){1,4}$`,
  "gi",
);

export interface GamesFile {
  /** A few sentences, for the user, on how the file is being read. */
  readonly layout: string;
  /** What each column is taken to hold, so that the user can change it. Undefined if the file is not a table. */
  readonly columns?: ColumnsInDoubt;
  /** The name of the sheet that is being read, if the file is a workbook. */
  readonly sheet?: string;
  /** Can be iterated only once. `report` is complete only after that. */
  readonly games: Iterable<ReadGame>;
  readonly report: Report;
  /**
   * Set for every Pinfall export, and for no other file. It lists an alley's regulars, and is empty in an
   * account's export.
   */
  readonly regulars?: readonly Regular[];
}

/**
 * What ties a player to the account that exported the file (`me`), and to the previous game in the series
 * (`was`).
 */
export interface PlayerLinks {
  readonly me?: true;
  /** The player's number in the previous game of the series. */
  readonly was?: number;
  /** The same in each game of a series, for somebody who missed a game and came back. */
  readonly person?: number;
  readonly sitsOut?: true;
}

/** A game as the file has it. Its date has not been parsed yet. */
export interface ReadGame {
  /** The game's line in the file or, in an export, its position from 1. */
  readonly line: number;
  /** The id that the game had when it was exported. Undefined in other files. */
  readonly id?: string;
  /** True if this is the next game in a series after the previous game in the file. */
  readonly follows?: boolean;
  /** What an account's export records about the game. */
  readonly history?: Pick<ExportedGame, "number" | "tags" | "result" | "resultApart">;
  /** The whole number in the row's Game column, if it has one. It orders the rows of one bowler and day. */
  readonly gameNumber?: number;
  readonly scoring: ScoringName;
  readonly order?: Order;
  /** The date as it is written in the file. */
  readonly date?: string;
  readonly maxGames?: number;
  readonly metadata?: Readonly<Record<string, string>>;
  /**
   * A player's name is empty if the file gives none. In an export, `regular` is an id in the export's list of
   * regulars.
   */
  readonly players: (Player & PlayerLinks)[];
}

/**
 * Detects how the file arranges its games, called its layout, and returns them ready to be read. Throws one
 * short message if the file fits no layout or is past a limit.
 */
export async function openGamesFile(bytes: Uint8Array, choices: Choices = {}): Promise<GamesFile> {
  if (bytes.length > MAX_FILE_BYTES) throw new Error("The file is larger than 100 MB.");
  const { text, readSheets } = openSpreadsheet(bytes);
  if (text !== undefined && choices.sheet !== undefined)
    throw new Error("The file is not a workbook, so it has no sheets.");
  if (text !== undefined && /^\s*\{/.test(text)) return openArchive(text);
  const sheets = await readSheets();
  if (choices.sheet === undefined) return openSheetWithGames(sheets, choices);
  return openSheet(chosenSheet(sheets, choices.sheet), choices);
}

function openSheet(sheet: Sheet, choices: Choices): GamesFile {
  const { description, columns, read } = detectLayout(sheet, choices);
  const report = new Report();
  const layout = [sheet.origin, description].filter(Boolean).join(". ");
  return { layout, columns, sheet: sheet.name || undefined, games: gamesOf(read(report), report), report };
}

// Opens the one sheet that seems to have games, even if its columns need a question, so that no sheet's games are
// passed over in silence. If none does, this opens the first sheet that has anything, for its error.
function openSheetWithGames(sheets: readonly Sheet[], choices: Choices): GamesFile {
  const filled = sheets.filter(({ name, loose }) => !name || !loose()[Symbol.iterator]().next().done);
  const withGames = (sheet: Sheet): Sheet | undefined => (seemsToHaveGames(sheet, choices) ? sheet : undefined);
  const sheet =
    (filled.length > 1 && readSingleSheet(filled, withGames, "Several sheets have games.")) || filled[0];
  if (!sheet) throw new Error("The workbook is empty.");
  return openSheet(sheet, choices);
}

function chosenSheet(sheets: readonly Sheet[], wanted: string): Sheet {
  const named = sheets.find(({ name }) => nameKey(name) === nameKey(wanted));
  const sheet = named ?? sheets[Number(wanted) - 1];
  if (sheet) return sheet;
  throw new ChoiceNeeded(
    `There is no sheet ${shortened(wanted)}.`,
    "sheet",
    sheets.map(({ name }) => name),
  );
}

// Groups entries, each of which is one player's game, into games. It also reports anything doubtful about each
// entry.
function* gamesOf(entries: Iterable<Entry>, report: Report): Generator<ReadGame> {
  let game: ReadGame | undefined;
  for (const entry of entries) {
    if (!isGame(entry, report)) continue;
    const { lineNumber, scoring, follows, written } = entry;
    // Pinfall's own CSV numbers the players of a game, so an entry with the next number joins the current game.
    if (game && Number(written.number) === game.players.length + 1 && game.players.length <= MAX_PLAYERS) {
      game.players.push(playerOf(entry));
      continue;
    }
    if (game) yield game;
    const order = ORDERS.find((name) => name === written.order?.toLowerCase());
    game = {
      line: lineNumber,
      follows,
      gameNumber: gameNumberIn(written.game),
      scoring,
      order,
      date: valueIn(written.date),
      players: [playerOf(entry)],
    };
  }
  if (game) yield game;
}

// A longer number is an id, and does not number a bowler's games.
function gameNumberIn(cell?: string): number | undefined {
  return (cell && Number(/^(?:g|gm|game|string)?[ #]*(\d{1,3})$/i.exec(valueIn(cell))?.[1])) || undefined;
}

function isGame(entry: Entry, { faults, warnings }: Report): boolean {
  const { lineNumber, bowled, written, follows } = entry;
  if ((written.name?.length ?? 0) > MAX_NAME_BYTES) {
    faults.add(lineNumber, `A name has at most ${MAX_NAME_LENGTH} characters.`);
    return false;
  }
  const refusal = bowled.line.length > 0 && whyNoBalls(entry.scoring, written);
  if (refusal) {
    faults.add(lineNumber, refusal);
    return false;
  }
  // An entry with no balls and no total is skipped, except in Pinfall's own CSV, where it is a player who has
  // not bowled yet.
  if (bowled.line.length === 0 && bowled.total === undefined && !written.number) {
    const total = valueIn(written.total);
    warnings.add(
      lineNumber,
      `skipped, as it has ${total ? `a total (${shortened(total)}) and ` : ""}no balls.`,
    );
    return false;
  }
  for (const warning of follows ? [] : warningsAbout(entry)) if (warning) warnings.add(lineNumber, warning);
  return true;
}

function warningsAbout({ bowled, scoring, written }: Entry): (string | false | undefined)[] {
  const hasBalls = bowled.total === undefined;
  const due = hasBalls && !written.number && nextBall(bowled.line, SCORINGS[scoring]);
  const recorded = hasBalls && recordedTotal(written);
  const total = recorded && scoreOf(bowled, scoring);
  return [
    due && `the game is unfinished, as it ends before ball ${due.ball} of frame ${due.frame}.`,
    !!recorded &&
      Number(recorded) !== total &&
      `the recorded total is ${shortened(recorded)}, but the marks score ${total}.`,
    written.name === "" && "it has no name.",
    written.date !== undefined && !valueIn(written.date) && "it has no date, so it counts as played today.",
  ];
}

function playerOf({ bowled, startsOn, written, follows }: Entry): Player & PlayerLinks {
  const handicap = valueIn(written.handicap);
  const name = nameInCell(written.name ?? "");
  return {
    // Pinfall's own CSV, which numbers its players, has their names exactly.
    name: written.number ? name : name.replace(MARKERS, "") || name,
    handicap: /^[-–—]*$/.test(handicap) ? undefined : Number(handicap),
    lineup: written.lineup ? written.lineup.split("\n").map(nameInCell) : undefined,
    startsOn,
    // Only from Pinfall's own scoresheet, which numbers its players. Earlier releases ignored such a column in other
    // files, and reading it now would make their games look changed when they are imported again.
    bumpers: (!!written.number && YES.test(written.bumpers ?? "")) || undefined,
    withdrawn: YES.test(written.withdrawn ?? "") || undefined,
    was: follows ? 1 : undefined,
    line: bowled.line,
    total: bowled.total,
  };
}
