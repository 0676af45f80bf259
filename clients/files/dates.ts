// Reads the dates in a file. It never guesses whether the day or the month comes first.

import { parse } from "date-fns/parse";
import { allow, type Ruling, refuse } from "../../domain/ruling.ts";
import { shortened } from "./messages.ts";

export const DATE_ORDERS = ["dmy", "mdy"] as const;

export type DateOrder = (typeof DATE_ORDERS)[number];

// These are date-fns formats for a date that `normalizeDate` has cleaned. The first that fits is used.
const UNAMBIGUOUS_FORMATS = ["yyyy M d", "yyyy MMM d", "d MMM yyyy", "MMM d yyyy", "d MMM yy", "MMM d yy"];
const YEAR_LAST_FORMATS = { dmy: ["d M yyyy", "d M yy"], mdy: ["M d yyyy", "M d yy"] };
const YEAR_LAST = /^(\d\d?) (\d\d?) (\d{4}|\d\d)$/;
const NO_YEAR = /^(\d\d? (\d\d?|[a-z]{3})|[a-z]{3} \d\d?)$/i;
// date-fns puts a two-digit year within fifty years of this reference year, so from 1970 to 2069.
const REFERENCE_YEAR = 2020;
const FIRST_YEAR = 1900;

const MAX_DATE_LENGTH = 100;
const WITH_ZONE = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d.*(Z|[+-]\d\d:?\d\d)$/i;
const EPOCH_MILLISECONDS = /^\d{12,13}$/;
const EPOCH_SECONDS = /^1\d{9}$/;
const TIME = /[T\s,]\d\d?:\d\d.*$/i;
const WEEKDAY = /\b(mon|tue|wed|thu|fri|sat|sun)\p{L}*/iu;
const MONTH_OR_NUMBER = /(?<!\p{L})(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)|\d+/giu;
const SPREADSHEET_EPOCH = Date.UTC(1899, 11, 30, 12);
const DAY_MS = 86_400_000;

/** Returns the order that the dates prove: 24/1/2024 can only be day first. Undefined if they prove neither, or both. */
export function orderShownBy(dates: readonly string[]): DateOrder | undefined {
  const parts = dates.map((date) => YEAR_LAST.exec(normalizeDate(lacksYear(date) ? withYear(date) : date)));
  const dayFirst = parts.some((found) => Number(found?.[1]) > 12);
  const daySecond = parts.some((found) => Number(found?.[2]) > 12);
  if (dayFirst === daySecond) return undefined;
  return dayFirst ? "dmy" : "mdy";
}

/** True for a date such as 2/6/2024, whose reading depends on the order. */
export function needsOrder(date: string): boolean {
  const [, one, other] = YEAR_LAST.exec(normalizeDate(date)) ?? [];
  return one !== undefined && Number(one) !== Number(other);
}

/** True for a day and a month alone, such as 15-Sep or 9/15. */
export function lacksYear(date: string): boolean {
  return NO_YEAR.test(normalizeDate(date)) && DATE_ORDERS.some((order) => readDate(withYear(date), order).ok);
}

/** Adds a year to a date that `lacksYear`. The default is a leap year, in which every day exists. */
export function withYear(date: string, year = REFERENCE_YEAR): string {
  const parts = [...normalizeDate(date).split(" "), year];
  return parts.join(/\p{L}/u.test(parts.join("")) ? " " : "/");
}

/** Returns the month, from 0, of a date that `lacksYear`. It is 0 if the date cannot be read in that order. */
export function monthOf(date: string, order: DateOrder = "mdy"): number {
  return new Date(timeOf(withYear(date), order)).getUTCMonth() || 0;
}

/**
 * Returns an ISO timestamp if the text names a moment, a day such as "2026-12-25" if it does not, or a refusal if
 * it is not a date. A time without a zone names no moment, so only its day is kept. Pass the `order` if
 * `needsOrder` is true of the text.
 */
export function readDate(text: string, order: DateOrder = "mdy"): Ruling<string> {
  const moment = new Date(text.length > MAX_DATE_LENGTH ? Number.NaN : timeOf(text, order));
  const year = moment.getUTCFullYear();
  const isMoment = [WITH_ZONE, EPOCH_MILLISECONDS, EPOCH_SECONDS].some((form) => form.test(text));
  if (year >= FIRST_YEAR && year <= 9999)
    return allow(moment.toISOString().slice(0, isMoment ? undefined : 10));
  return refuse("invalid-request", `${shortened(text)} is not a date. Write it as 2026-12-25.`);
}

// Returns the time in milliseconds since 1970, or NaN. A bare number is read according to its length: as
// milliseconds since 1970, as seconds since 1970, or as a spreadsheet's count of days.
function timeOf(text: string, order: DateOrder): number {
  if (EPOCH_MILLISECONDS.test(text)) return Number(text);
  if (EPOCH_SECONDS.test(text)) return 1000 * Number(text);
  if (/^\d{5}([.,]\d+)?$/.test(text)) return SPREADSHEET_EPOCH + Number.parseInt(text, 10) * DAY_MS;
  const noon = noonOn(normalizeDate(text), order);
  // Date.parse would take 30 February for a day in March, so it is used only once the day is known to exist.
  return WITH_ZONE.test(text) && !Number.isNaN(noon) ? Date.parse(text) : noon;
}

function noonOn(date: string, order: DateOrder): number {
  for (const format of YEAR_LAST.test(date) ? YEAR_LAST_FORMATS[order] : UNAMBIGUOUS_FORMATS) {
    const day = parse(date, format, new Date(REFERENCE_YEAR, 0));
    // "yyyy" also accepts "24", as the year 24. That is left for a later format with "yy".
    if (day.getFullYear() >= FIRST_YEAR) return Date.UTC(day.getFullYear(), day.getMonth(), day.getDate(), 12);
  }
  return Number.NaN;
}

// date-fns needs every separator spelled out in its format, so the date is first cut down to its day, month and year.
// "Tuesday, February 6th, 2024 7:30 PM" becomes "Feb 6 2024", and "2024年2月6日" becomes "2024 2 6".
function normalizeDate(date: string): string {
  const day = date.slice(0, MAX_DATE_LENGTH).replace(TIME, "").replace(WEEKDAY, "").trim();
  return (
    day
      .replace(/^(\d{4})(\d\d)(\d\d)$/, "$1 $2 $3")
      .match(MONTH_OR_NUMBER)
      ?.join(" ") ?? ""
  );
}
