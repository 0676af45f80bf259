// The dates of a league's nights: its usual day of the week, its nights off, and how a night off moves later weeks.
// A date is text such as 2026-09-08. No clock or time zone is involved.

import { addDays, daysBetween, mondayOf } from "../calendar.ts";
import { groupBy } from "../group-by.ts";
import { allow, type Ruling, refuse } from "../ruling.ts";
import { times } from "../times.ts";
import { type League, MAX_WEEKS, type ScheduledWeek } from "./league.ts";

// A date that is further than this from where it belongs has the wrong year. It leaves room to make up a week at the
// end of a long season.
const MAX_DAYS_ASTRAY = 300;

// A longer gap between two weeks is a mistyped date, and not a run of nights off.
const MAX_NIGHTS_OFF_IN_A_ROW = 8;

type Schedule = readonly ScheduledWeek[];

/**
 * Returns the league's nights off, earliest first. If it has no stored `skipDates`, they are inferred from gaps of whole
 * weeks in its schedule.
 */
export function nightsOff({ skipDates, schedule }: League): readonly string[] {
  if (skipDates) return skipDates;
  const gaps = schedule.flatMap(({ number, date }, index) => {
    const next = schedule[index + 1];
    const count = next?.number === number + 1 ? daysBetween(date, next.date) / 7 - 1 : 0;
    const isRun = Number.isInteger(count) && count > 0 && count <= MAX_NIGHTS_OFF_IN_A_ROW;
    return isRun ? times(count, (night) => addDays(date, 7 * (night + 1))) : [];
  });
  return inOrder(gaps.filter((date) => !weekOn(schedule, date))).slice(0, MAX_WEEKS);
}

/** Returns `count` weekly dates from `first` on that are not `skipDates`, or a refusal if one of those is a typo. */
export function judgeDates(first: string, count: number, skipDates: readonly string[]): Ruling<string[]> {
  const dates = weeklyFrom(first, count, skipDates);
  // A skipped date outside the season is harmless. One within it that falls on another weekday is probably a typo.
  const stray = skipDates.find(
    (date) => date > first && date < (dates.at(-1) ?? "") && weekdayOf(date) !== weekdayOf(first),
  );
  return stray ? notANight(stray) : allow(dates);
}

/** Needs a schedule. Returns the dates of `count` more weeks, on the league's usual day after its last such night. */
export function datesAfter(league: League, count: number): string[] {
  const weekday = usualWeekday(league.schedule);
  const usual = league.schedule.map(({ date }) => date).filter((date) => weekdayOf(date) === weekday);
  return weeklyFrom(addDays(inOrder(usual).at(-1) ?? "", 7), count, nightsOff(league));
}

/**
 * Needs a schedule, and the numbers of the weeks that must keep their dates. Returns the league with exactly these
 * nights off. Each new one moves the other weeks from that night on to the following nights, and each that is given up
 * moves them back. Refuses a night on which one of the `fixed` weeks was bowled.
 */
export function decideNightsOff(
  league: League,
  skipDates: readonly string[],
  fixed: readonly number[],
): Ruling<League> {
  const before = nightsOff(league);
  let changed: League = { ...league, skipDates: before };
  for (const date of before.filter((each) => !skipDates.includes(each)).reverse())
    changed = withNightBack(changed, date, fixed);
  for (const date of inOrder(skipDates).filter((each) => !before.includes(each))) {
    const ruling = decideNightOff(changed, date, fixed);
    if (!ruling.ok) return ruling;
    changed = ruling.value;
  }
  return allow(changed);
}

/** Returns the date for week `number`, or a refusal if it is about a year from where the schedule has that week. */
export function judgeDateOfWeek({ schedule }: League, number: number, date: string): Ruling<string> {
  const others = schedule.filter((week) => week.number !== number);
  const fits = others.some((week) => isNear(addDays(week.date, 7 * (number - week.number)), date));
  // A league may number its weeks with gaps, so a date soon after the week before is fine whatever its number.
  const before = others.filter((week) => week.number < number).at(-1)?.date;
  const isNext = before !== undefined && before <= date && isNear(before, date);
  const isUnchanged = schedule.some((week) => week.number === number && week.date === date);
  if (fits || isNext || isUnchanged || others.length === 0) return allow(date);
  return refuse(
    "invalid-request",
    `${date} is too far from the league's other weeks for week ${number}. Check its year.`,
  );
}

/** Returns the day on which a team bowled `week`, or a refusal if it is about a year from that week's date. */
export function judgeBowledOn(week: ScheduledWeek, bowledOn = week.date): Ruling<string> {
  if (isNear(week.date, bowledOn)) return allow(bowledOn);
  return refuse(
    "invalid-request",
    `${bowledOn} is too far from week ${week.number}, which is on ${week.date}. Check its year.`,
  );
}

/**
 * Needs the days that were given for the week's scores, with undefined for a team that has scores and no day of its own.
 * True if any of them are from the night itself. Scores that were bowled ahead count only once the night is over.
 */
export function isUnderWay(
  { date }: Pick<ScheduledWeek, "date">,
  days: readonly (string | undefined)[],
  today: string,
): boolean {
  return days.some((day = date) => day >= date || date < today);
}

function decideNightOff(league: League, date: string, fixed: readonly number[]): Ruling<League> {
  const { schedule } = league;
  const skipDates = inOrder([...nightsOff(league), date]);
  const bowled = schedule.find((week) => week.date === date && fixed.includes(week.number));
  if (bowled)
    return refuse(
      "has-scores",
      `Week ${bowled.number} is on ${date}, and has scores or a started match. So that cannot be a night off.`,
    );
  const first = weekOn(schedule, date);
  if (first) return allow({ ...league, skipDates, schedule: moved(schedule, first, 7, skipDates, fixed) });
  const isInSeason = schedule.some((week) => week.date < date) && schedule.some((week) => week.date > date);
  const isStray = isInSeason && weekdayOf(date) !== usualWeekday(schedule);
  return isStray ? notANight(date) : allow({ ...league, skipDates });
}

// Cancels a night off, and moves the later weeks back. Nothing moves if the next league night has no week or a `fixed`
// one, or if a week is already on `date`.
function withNightBack(league: League, date: string, fixed: readonly number[]): League {
  const { schedule } = league;
  const skipDates = nightsOff(league).filter((each) => each !== date);
  const [next = ""] = weeklyFrom(addDays(date, 7), 1, skipDates);
  const first = weekOn(schedule, next);
  if (!first || fixed.includes(first.number) || weekOn(schedule, date)) return { ...league, skipDates };
  return { ...league, skipDates, schedule: moved(schedule, first, -7, skipDates, fixed) };
}

/**
 * Moves week `first` and the weeks that follow it by `step` days, and further past any night that is off or has a
 * `fixed` week. A week on another day of the week follows only if `first` is on the usual day and has a lower number.
 * So a snow day leaves alone an earlier week that is to be made up on a Saturday, and calling off that Saturday leaves
 * the usual nights alone.
 */
function moved(
  schedule: Schedule,
  first: ScheduledWeek,
  step: number,
  skipDates: readonly string[],
  fixed: readonly number[],
): Schedule {
  const weekday = weekdayOf(first.date);
  const isUsual = weekday === usualWeekday(schedule);
  const follows = ({ number, date }: ScheduledWeek): boolean =>
    date >= first.date && (weekdayOf(date) === weekday || (isUsual && number > first.number));
  const staying = schedule.filter((week) => fixed.includes(week.number) || !follows(week));
  const taken = [...skipDates, ...staying.map(({ date }) => date)];
  return schedule.map((week) => {
    if (staying.includes(week)) return week;
    const [date = ""] = weeklyFrom(addDays(week.date, step), 1, taken, step);
    return { ...week, date };
  });
}

function weeklyFrom(first: string, count: number, taken: readonly string[], step = 7): string[] {
  const dates: string[] = [];
  for (let date = first; dates.length < count; date = addDays(date, step))
    if (!taken.includes(date)) dates.push(date);
  return dates;
}

function usualWeekday(schedule: Schedule): number | undefined {
  const byWeekday = [...groupBy(schedule, ({ date }) => weekdayOf(date))];
  return byWeekday.sort(([, one], [, other]) => other.length - one.length)[0]?.[0];
}

function weekdayOf(date: string): number {
  return daysBetween(mondayOf(date), date);
}

function weekOn(schedule: Schedule, date: string): ScheduledWeek | undefined {
  return schedule.find((week) => week.date === date);
}

function isNear(one: string, other: string): boolean {
  return Math.abs(daysBetween(one, other)) <= MAX_DAYS_ASTRAY;
}

function inOrder(dates: readonly string[]): string[] {
  return [...new Set(dates)].sort();
}

function notANight(date: string): Ruling<never> {
  return refuse("invalid-request", `${date} is not a league night, so it cannot be skipped.`);
}
