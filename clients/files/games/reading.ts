// Reads a whole file for an import. It checks every game by the server's rules, so that a bad file is refused
// before anything is stored.

import { noonOf } from "../../../domain/bowling/game-date.ts";
import { profileOf } from "../../../domain/bowling/profile.ts";
import { judgeSetup, type NewPlayer } from "../../../domain/bowling/setup.ts";
import { pastScoreOf, scoreOf } from "../../../domain/bowling/total-only.ts";
import type { Ruling } from "../../../domain/ruling.ts";
import { DATE_ORDERS, type DateOrder, needsOrder, orderShownBy, readDate } from "../dates.ts";
import {
  ChoiceNeeded,
  type Choices,
  type ColumnsInDoubt,
  howToAnswer,
  type Report,
  shortened,
} from "../messages.ts";
import { nameKey } from "../names.ts";
import type { Regular } from "./archive.ts";
import { openGamesFile, type PlayerLinks, type ReadGame } from "./file.ts";
import { addYears } from "./years.ts";

/** The name of a player whom the file does not name. */
export const UNNAMED = "Bowler";
// Every game is held in memory until the last has been checked. The limit on a file's size is not enough,
// because a game can take as few as four bytes: a total and a line break.
const MAX_IMPORTED_GAMES = 500_000;

export interface PlayerToImport extends NewPlayer, PlayerLinks {
  /** The score of the balls, or the total if the file has no balls. */
  readonly score: number;
  readonly withdrawn?: boolean;
  readonly ended?: true;
  /** An id within the file, which the plan maps to one of the alley's regulars. */
  readonly regular?: string;
}

/**
 * A game in the form that is sent to the server. Its balls are mostly strings of marks, which take far less
 * memory than objects.
 */
export interface GameToImport extends Omit<ReadGame, "date" | "players"> {
  /** For a game with `playedOn`, this is noon UTC of that day, as in the API's games. */
  playedAt?: string;
  /** Set if the file gives a day and no moment. */
  playedOn?: string;
  /** Set if the game has no date: the position of its first player among the file's `undated` rows, from 1. */
  position?: number;
  readonly players: readonly PlayerToImport[];
}

export interface ParsedGamesFile {
  /** A description, for the user, of how the file was read. */
  readonly layout: string;
  readonly warnings: readonly string[];
  /** What each column was taken to hold. Undefined if the file is not a table. */
  readonly columns?: ColumnsInDoubt;
  /** The sheet that was read, if the file is a workbook. */
  readonly sheet?: string;
  readonly games: readonly GameToImport[];
  /** Each player's game that has no date, as text, in the file's order. It has every player's, even if one was chosen. */
  readonly undated: readonly string[];
  /** Each player's name once, in its first spelling. Names that differ only in case or spacing count as one. */
  readonly names: readonly string[];
  /**
   * Set for every Pinfall export, and for no other file. It lists an alley's regulars, and is empty in an
   * account's export.
   */
  readonly regulars?: readonly Regular[];
}

/** Thrown for a file that has rows which cannot be stored, or has no games. */
export class FileFaults extends Error {
  /** What each column was taken to hold. A wrong reading of them is a likely cause. */
  readonly columns?: ColumnsInDoubt;
  /** The flags that would get a terminal's user past the faults. */
  readonly advice?: string;

  constructor(lines: readonly string[], columns?: ColumnsInDoubt, advice?: string) {
    super(lines.join("\n"));
    this.columns = columns;
    this.advice = advice;
  }
}

/**
 * Returns the file's games, and throws unless all of them can be stored. The error lists the first lines that
 * are wrong, or is a ChoiceNeeded if the file is ambiguous.
 */
export async function readGamesFile(bytes: Uint8Array, choices: Choices = {}): Promise<ParsedGamesFile> {
  const { layout, columns, sheet, games: read, report, regulars } = await openGamesFile(bytes, choices);
  const undated: string[] = [];
  const all = Array.from(read, (game, index) => {
    if (index >= MAX_IMPORTED_GAMES) throw new Error("The file has over 500,000 games. Split it.");
    const position = game.date ? undefined : undated.push(...rowsOf(game)) - game.players.length + 1;
    return toImportable(game, choices.name ?? UNNAMED, position);
  });
  const names = namesIn(all);
  const order = choices.dates ?? orderShownBy(datesIn(all));
  addYears(all, choices.year, order);
  const games = choices.player === undefined || regulars ? all : gamesWith(all, choices.player);
  for (const game of games) judgeGame(game, report);
  const question = resolveDates(games, order, report);
  const advice = [report.table && howToAnswer(report.table), question?.message].filter(Boolean).join("\n");
  const faults = report.faults.list();
  const warnings = report.warnings.list();
  if (faults.length > 0)
    throw new FileFaults([layout, ...faults, "Nothing was stored."], report.table ?? columns, advice);
  if (all.length === 0) throw new FileFaults([layout, ...warnings, "The file has no games."], columns);
  return { layout, columns, sheet, warnings, games, undated, names, regulars };
}

/** Returns the game's position in its file, for a message: "Line 12", or "Game 3" in an export. */
export function positionInFile({ id, line }: GameToImport): string {
  return `${id ? "Game" : "Line"} ${line}`;
}

/** Yields each series: a game, with the games that follow it. */
export function* seriesIn<Game extends { readonly follows?: boolean }>(
  games: readonly Game[],
): Generator<Game[]> {
  let start = 0;
  for (let end = 1; end <= games.length; end++) {
    if (games[end]?.follows) continue;
    yield games.slice(start, end);
    start = end;
  }
}

/** Returns the player as a request that creates a game has them. */
export function newPlayerOf(player: PlayerToImport): NewPlayer {
  const { notation, bowls, total } = player;
  return { ...profileOf(player), notation, bowls, total };
}

// An import stores a hash of these rows, so their form must never change. It leaves out how the file was saved, and the
// user's choices of a name and a scoring.
function rowsOf({ players }: ReadGame): string[] {
  return players.map(({ name, handicap, total, line }) =>
    [nameKey(name), handicap || "", total ?? "", ...line.flat().map(({ pins }) => pins)].join("\t"),
  );
}

// `playedAt` holds the date as it was written, until `resolveDates` replaces it with an ISO timestamp.
function toImportable(game: ReadGame, unnamed: string, position?: number): GameToImport {
  const { line, id, follows, gameNumber, history, scoring, order, date, maxGames, metadata } = game;
  const players = game.players.map((player) => {
    const { name, withdrawn, ended, was, person, sitsOut, me, regular } = player;
    const profile = Object.assign(profileOf(player), pastScoreOf(player, scoring), { name: name || unnamed });
    const score = scoreOf(player, scoring);
    return Object.assign(
      profile,
      (id || was || withdrawn) && { withdrawn, ended, was, person, sitsOut, me, regular },
      {
        score,
      },
    );
  });
  const read = { line, id, follows, scoring, order, playedAt: date || undefined, maxGames, metadata, players };
  return Object.assign(read, id && { history }, position && { position }, gameNumber && { gameNumber });
}

function namesIn(games: readonly GameToImport[]): string[] {
  const written = new Set<string>();
  for (const { players } of games) for (const { name } of players) written.add(name);
  const people = new Map<string, string>();
  for (const name of written) people.set(nameKey(name), people.get(nameKey(name)) ?? name);
  return [...people.values()];
}

function gamesWith(games: readonly GameToImport[], player: string): GameToImport[] {
  return games.filter(({ players }) => players.some(({ name }) => nameKey(name) === nameKey(player)));
}

// Checks the players, since the balls were checked as they were read. A fault is reported only for the first
// game of a series, because the later games on a row have the same players and would repeat it.
function judgeGame({ line, follows, players, scoring, order }: GameToImport, report: Report): void {
  const setup = judgeSetup({ players: players.map(profileOf), scoring, order });
  if (!setup.ok && !follows) report.faults.add(line, setup.detail);
}

function datesIn(games: readonly GameToImport[]): string[] {
  return [...new Set(games.flatMap(({ playedAt }) => playedAt ?? []))];
}

// Replaces each game's written date with an ISO timestamp. If a date could be day first or month first, the
// user is asked which. The question is thrown as a ChoiceNeeded or, if the file has other faults to fix first,
// is added to those faults and returned.
function resolveDates(
  games: readonly GameToImport[],
  order: DateOrder | undefined,
  report: Report,
): ChoiceNeeded | undefined {
  const written = datesIn(games);
  const ambiguous = order ? undefined : written.find(needsOrder);
  if (ambiguous) {
    const question = new ChoiceNeeded(
      `The date ${shortened(ambiguous)} could be day first or month first.`,
      "dates",
      DATE_ORDERS,
    );
    if (report.faults.list().length === 0) throw question;
    report.faults.add(games.find(({ playedAt }) => playedAt === ambiguous)?.line ?? 0, question.problem);
    return question;
  }
  const dates = new Map<string | undefined, Ruling<string>>(
    written.map((date) => [date, readDate(date, order)]),
  );
  for (const game of games) {
    const date = dates.get(game.playedAt);
    if (date?.ok) Object.assign(game, dateFieldsOf(date.value));
    else if (date && !(game.follows && !game.id)) report.faults.add(game.line, date.detail);
  }
  return undefined;
}

function dateFieldsOf(date: string): Pick<GameToImport, "playedAt" | "playedOn"> {
  return date.includes("T") ? { playedAt: date } : { playedAt: noonOf(date), playedOn: date };
}
