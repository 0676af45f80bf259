// Works out which week of the schedule a row of scores belongs to.

import type { League } from "../../../domain/league/league.ts";
import { allow, type Ruling, refuse } from "../../../domain/ruling.ts";
import { DATE_ORDERS, type DateOrder, readDate } from "../dates.ts";
import { normalizeHeading } from "../headings.ts";
import { shortened } from "../messages.ts";
import { cached } from "./league-names.ts";

const WEEK = /\b(?:week|wk) ?(?:no )?(\d\d?)\b/;
// The time is dropped, so that the day stays as it was written: 8 pm in California is already the next day in UTC.
const TIME = /[T ]\d\d?:\d\d.*|T\d.*/s;
// A season has at most 60 nights. Reading a date is slow, so a file with far more is refused unread.
const MAX_DATES = 200;

/** A row's cells, each empty if the row has none. */
interface When {
  readonly week: string;
  readonly date: string;
}

/** Returns the number of the row's week, or `otherwise` if the file has no weeks or dates. */
export type WeekReader = (row: When, otherwise: number) => Ruling<number>;

/** Returns the week's number from a title such as "Tuesday Trios, week 3". */
export function weekNamedIn(title = ""): number | undefined {
  return Number(WEEK.exec(normalizeHeading(title))?.[1]) || undefined;
}

/**
 * Needs every bowler's row, because together they show whether the day or the month comes first. A week's number
 * takes priority over a date on the same row, because a team may bowl a week's games early or late.
 */
export function weekReader(rows: readonly When[], league: League): WeekReader {
  const isDated = rows.some((row) => row.week || row.date);
  const orders = possibleDateOrders(rows, league);
  const weekOn = cached((day) => weekOfDay(day, orders, league));
  return ({ week, date }, otherwise) => {
    if (!week && !date && isDated) return fault("This row has no week or date, though others do.");
    if (!week && date) return weekOn(date.replace(TIME, ""));
    const number = week ? (weekNamedIn(week) ?? Number(week)) : otherwise;
    const isScheduled = league.schedule.some((each) => each.number === number);
    return isScheduled
      ? allow(number)
      : fault(`The schedule has no week ${shortened(week || String(number))}.`);
  };
}

function weekOfDay(date: string, orders: readonly DateOrder[], league: League): Ruling<number> {
  const [number, another] = new Set(orders.flatMap((order) => weeksOn(league, date, order)));
  if (another) return fault(`${shortened(date)} may be week ${number} or week ${another}. Add a Week column.`);
  if (number) return allow(number);
  const day = readDate(date, "dmy").ok ? readDate(date, "dmy") : readDate(date);
  return day.ok ? fault(`The league does not bowl on ${shortened(date)}. Add a Week column.`) : day;
}

// Returns the orders under which every date is a night of the league, or both orders if neither fits.
function possibleDateOrders(rows: readonly When[], league: League): readonly DateOrder[] {
  const dates = [...new Set(rows.flatMap(({ date }) => date.replace(TIME, "") || []))];
  if (dates.length > MAX_DATES)
    throw new Error(`The file has over ${MAX_DATES} different dates. Keep just this league's season.`);
  const fitting = DATE_ORDERS.filter((order) => dates.every((date) => weeksOn(league, date, order).length > 0));
  return fitting.length > 0 ? fitting : DATE_ORDERS;
}

function weeksOn({ schedule }: League, date: string, order: DateOrder): number[] {
  const day = readDate(date, order);
  return schedule.flatMap((week) => (day.ok && day.value.startsWith(week.date) ? week.number : []));
}

function fault(detail: string): Ruling<never> {
  return refuse("invalid-request", detail);
}
