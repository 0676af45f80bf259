// Gives years to dates that have none, such as a spreadsheet's 15-Sep, starting from the year of the first.

import { type DateOrder, lacksYear, monthOf, withYear } from "../dates.ts";
import { ChoiceNeeded, shortened } from "../messages.ts";
import { nameKey } from "../names.ts";

const YEAR = /^(19|20)\d\d$/;
// A row may be out of order by this many months. One that seems further out is on the other side of New Year.
const MONTHS_OUT_OF_ORDER = 2;

interface Dated {
  /** The date as it is written. */
  playedAt?: string;
  readonly players: readonly { readonly name: string }[];
}

/** Writes a year into each date that has none. Throws a ChoiceNeeded if there is such a date and no `year`. */
export function addYears(games: readonly Dated[], year: string | undefined, order?: DateOrder): void {
  const written = [...new Set(games.flatMap(({ playedAt }) => playedAt ?? []))].filter(lacksYear);
  if (written[0] === undefined) return;
  if (!YEAR.test(year ?? "")) {
    const problem =
      year === undefined ? "The dates have no year." : `${shortened(year)} is not a year such as 2026.`;
    throw new ChoiceNeeded(
      `${problem} In which year was the first date, ${shortened(written[0])}?`,
      "year",
      [],
    );
  }
  const monthsByDate = new Map<string | undefined, number>(written.map((date) => [date, monthOf(date, order)]));
  const yearless = games.filter(({ playedAt }) => monthsByDate.has(playedAt));
  const months = monthsFromFirstYear(
    yearless.map(({ playedAt }) => monthsByDate.get(playedAt) ?? 0),
    yearless.map(({ players }) => nameKey(players[0]?.name ?? "")),
  );
  for (const [index, game] of yearless.entries())
    game.playedAt = withYear(game.playedAt ?? "", Number(year) + Math.floor((months[index] ?? 0) / 12));
}

// Counts each month from January of the first row's year, whether the oldest or the newest row is first. If each
// bowler's rows stand together, the season starts again with each bowler.
function monthsFromFirstYear(months: readonly number[], names: readonly string[]): number[] {
  const isNewName = names.map((name, index) => name !== names[index - 1]);
  const isByBowler = isNewName.filter(Boolean).length === new Set(names).size;
  const steps = months.map((month, index) => (month - (months[index - 1] ?? month) + 12) % 12);
  const direction =
    steps.filter((step) => step > 9).length > steps.filter((step) => step > 0 && step <= 9).length ? -1 : 1;
  const counted: number[] = [];
  for (const [index, month] of months.entries()) {
    const from = counted[isByBowler && isNewName[index] ? 0 : index - 1] ?? month;
    const ahead = (((direction * (month - from) + MONTHS_OUT_OF_ORDER) % 12) + 12) % 12;
    counted.push(from + direction * (ahead - MONTHS_OUT_OF_ORDER));
  }
  return counted;
}
