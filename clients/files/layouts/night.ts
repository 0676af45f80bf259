// Reads the totals on one row as a bowler's series, and checks them against the sums that the row records.

import { MAX_GAMES } from "../../../domain/bowling/series.ts";
import { allow, mapRulings, type Ruling, refuse } from "../../../domain/ruling.ts";
import { sumOf } from "../../../domain/sum.ts";
import { type Report, shortList } from "../messages.ts";
import { isAbsence, pinsIn } from "./absences.ts";
import { type Entry, type EntryDetails, isNoTotal, readTotal } from "./entry.ts";

export interface Night {
  /** The games that were bowled. */
  readonly totals: readonly number[];
  /** The blind scores, which the row's sums may count or leave out. */
  readonly blinds: readonly number[];
  /** How many games the row has a place for. */
  readonly places: number;
}

/** A sum that a row records. */
export interface Recorded {
  readonly title: string;
  readonly figure: number;
}

/** Returns the games in a row's `cells`. Returns undefined, and reports why, if it has none or cannot be read. */
export function readNight(details: EntryDetails, cells: readonly string[], report: Report): Night | undefined {
  const { lineNumber, scoring } = details;
  const filled = cells.filter((cell) => !isNoTotal(cell));
  // People give any reason for missing a whole night, such as "snowed in". Beside a game it may be a typing mistake.
  const isExcuse = cells.length > 1 && filled.every((cell) => !/\d/.test(cell));
  const missed = filled.filter((cell) => isExcuse || isAbsence(cell));
  const totals = mapRulings(
    filled.filter((cell) => !missed.includes(cell)),
    (cell) => readTotal(cell, scoring),
  );
  if (!totals.ok) report.faults.add(lineNumber, totals.detail);
  else if (missed.length > 0)
    report.warnings.add(lineNumber, `skipped "${shortList([...new Set(missed)])}" as an absence or a blind.`);
  else if (totals.value.length === 0)
    report.warnings.add(
      lineNumber,
      cells.includes("0")
        ? "skipped as not bowled, since it has no score but 0."
        : "skipped, as it has no total.",
    );
  if (!totals.ok || totals.value.length === 0) return undefined;
  return { totals: totals.value, blinds: missed.map(pinsIn).filter(Boolean), places: cells.length };
}

/**
 * Returns the night that the recorded scratch series shows, or a refusal if it does not come out. Leagues put a
 * blind score in a game's column and leave it out of the series, so a series of 0, or one that lacks exactly some of
 * the games, shows that those games were not bowled.
 */
export function checkScratch(night: Night, recorded: Recorded): Ruling<Night> {
  const { totals, blinds, places } = night;
  const pins = sumOf(totals);
  const lacking = pins - recorded.figure;
  if (lacking === 0 || lacking === -sumOf(blinds)) return allow(night);
  const run = runsOf(totals).find(([start, end]) => sumOf(totals.slice(start, end)) === lacking);
  if (!run) return refuse("invalid-request", wrongSum(recorded, `its games come to ${pins}`));
  const [start, end] = run;
  return allow({
    totals: totals.toSpliced(start, end - start),
    blinds: [...blinds, ...totals.slice(start, end)],
    places,
  });
}

/** Returns a refusal unless the night's games come to `recorded` with the handicap, however blinds are counted. */
export function checkWithHandicap(
  night: Night,
  recorded: Recorded,
  handicap: number,
  perSeries: boolean,
): Ruling<Night> {
  const { totals, blinds, places } = night;
  const pins = sumOf(totals);
  const counts = perSeries ? [1] : [totals.length, totals.length + blinds.length, places];
  const right = counts.flatMap((count) => [0, sumOf(blinds)].map((blind) => pins + blind + count * handicap));
  if (right.includes(recorded.figure)) return allow(night);
  return refuse(
    "invalid-request",
    wrongSum(recorded, `its games come to ${pins}, and to ${right[0]} with handicap`),
  );
}

/** Words the fault of a row whose sum does not come out. */
export function wrongSum({ title, figure }: Recorded, instead: string): string {
  return `${title} is ${figure}, but ${instead}. Correct it, or have that column ignored.`;
}

/** Returns an entry for each total. If there are more than a series can hold, they become several series. */
export function entriesOf({ lineNumber, scoring, written }: EntryDetails, totals: readonly number[]): Entry[] {
  return totals.map((total, index) => ({
    lineNumber,
    scoring,
    written,
    bowled: { line: [], total },
    follows: index % MAX_GAMES > 0,
  }));
}

// Returns the runs of games that a bowler may miss: any one game, the first few, or the last few.
function runsOf(totals: readonly number[]): [start: number, end: number][] {
  return totals.flatMap((_, index): [number, number][] => [
    [0, index + 1],
    [index, totals.length],
    [index, index + 1],
  ]);
}
