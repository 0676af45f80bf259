// Makes games of a layout's entries, and reports what is doubtful about each.

import { ORDERS, type Order, type Player } from "../../domain/bowling/game.ts";
import { nextBall } from "../../domain/bowling/line.ts";
import { SCORINGS, type ScoringName } from "../../domain/bowling/scoring.ts";
import { scoreOf } from "../../domain/bowling/total-only.ts";
import { nameInCell } from "../../domain/csv.ts";
import { MAX_NAME_BYTES, MAX_NAME_LENGTH, MAX_PLAYERS } from "../../domain/names.ts";
import type { Entry } from "./entry.ts";
import { type Report, shortened } from "./report.ts";
import { valueIn } from "./rows.ts";

/** What only an export says of a player. Its `regular` is an id in that export's list. */
export interface Ties {
  readonly me?: true;
  /** Their number in the game before. */
  readonly was?: number;
}

export interface ReadGame {
  /** Its line in the file or, in an export, its number. */
  readonly line: number;
  /** In an export, the id that it had. */
  readonly id?: string;
  /** It is the next in the series of the game before. */
  readonly follows?: boolean;
  readonly scoring: ScoringName;
  readonly order?: Order;
  /** As written. */
  readonly date?: string;
  readonly maxGames?: number;
  readonly metadata?: Readonly<Record<string, string>>;
  /** A name is empty where the file gives none. */
  readonly players: (Player & Ties)[];
}

export function* gamesOf(entries: Iterable<Entry>, report: Report): Generator<ReadGame> {
  let game: ReadGame | undefined;
  for (const entry of entries) {
    if (!isGame(entry, report)) continue;
    const { at, scoring, follows, written } = entry;
    // In our own CSV, players are numbered within their game.
    if (game && Number(written.number) === game.players.length + 1 && game.players.length <= MAX_PLAYERS) {
      game.players.push(playerOf(entry));
      continue;
    }
    if (game) yield game;
    const order = ORDERS.find((name) => name === written.order?.toLowerCase());
    game = { line: at, follows, scoring, order, date: valueIn(written.date), players: [playerOf(entry)] };
  }
  if (game) yield game;
}

function isGame(entry: Entry, { faults, warnings }: Report): boolean {
  const { at, bowled, written, follows } = entry;
  if ((written.name?.length ?? 0) > MAX_NAME_BYTES) {
    faults.add(at, `A name has at most ${MAX_NAME_LENGTH} characters.`);
    return false;
  }
  // In our own CSV, a player who has not bowled yet still belongs to the game.
  if (bowled.line.length === 0 && bowled.total === undefined && !written.number) {
    const total = valueIn(written.total);
    warnings.add(at, `skipped, as it has ${total ? `a total (${shortened(total)}) and ` : ""}no balls.`);
    return false;
  }
  for (const doubt of follows ? [] : doubtsAbout(entry)) if (doubt) warnings.add(at, doubt);
  return true;
}

function doubtsAbout({ bowled, scoring, written }: Entry): (string | false | undefined)[] {
  const hasBalls = bowled.total === undefined;
  const due = hasBalls && !written.number && nextBall(bowled.line, SCORINGS[scoring]);
  const recorded = hasBalls && valueIn(written.total);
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

function playerOf({ bowled, startsOn, written, follows }: Entry): Player & Ties {
  return {
    name: nameInCell(written.name ?? ""),
    handicap: valueIn(written.handicap) ? Number(valueIn(written.handicap)) : undefined,
    lineup: written.lineup ? written.lineup.split("\n").map(nameInCell) : undefined,
    startsOn,
    withdrawn: /^(y|yes|true|1)$/i.test(written.withdrawn ?? "") || undefined,
    was: follows ? 1 : undefined,
    line: bowled.line,
    total: bowled.total,
  };
}
