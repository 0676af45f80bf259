// A league's schedule: planning a whole season or one week, and the dates of its nights.

import { MAX_LANES } from "../alley/floor.ts";
import { allow, type Ruling, refuse } from "../ruling.ts";
import { type League, MAX_WEEKS, onPairsFrom, type Pairing, type ScheduledWeek } from "./league.ts";
import { roundRobin } from "./round-robin.ts";
import { firstRepeated } from "./scores.ts";

// A date is text such as 2026-09-08. No clock or time zone is involved.
const DAY = /^(\d{4})-(\d\d)-(\d\d)$/;

export interface SchedulePlan {
  readonly firstDate: string;
  readonly weeks: number;
  /** @default 1 */
  readonly firstLane?: number;
  /** Dates that would be league nights but are skipped, such as holidays. */
  readonly skipDates?: readonly string[];
  readonly positionRounds?: readonly number[];
  readonly splitAfter?: readonly number[];
}

export interface WeekPlan {
  readonly date: string;
  readonly matches?: readonly { readonly lanes?: readonly number[]; readonly teams: readonly number[] }[];
  readonly positionRound?: boolean;
}

/**
 * Needs valid dates. Returns the league with its whole schedule replaced by weeks numbered from 1, or a
 * refusal. The weeks that are not position rounds follow a round robin.
 */
export function decideSchedule(league: League, plan: SchedulePlan): Ruling<League> {
  const { weeks, firstLane = 1, positionRounds = [], splitAfter = [] } = plan;
  if (league.teams.length < 2) return refuse("invalid-request", "A schedule needs two teams or more.");
  const beyond = [...positionRounds, ...splitAfter].find((week) => week > weeks);
  if (beyond) return refuse("invalid-request", `There is no week ${beyond} in a season of ${weeks}.`);
  if (firstLane + 2 * Math.ceil(league.teams.length / 2) - 1 > MAX_LANES)
    return refuse("invalid-request", `From lane ${firstLane}, the matches would run past lane ${MAX_LANES}.`);
  const dates = judgeDates(plan);
  if (!dates.ok) return dates;
  const rounds = roundRobin(league.teams.length, weeks).values();
  const schedule = dates.value.map((date, index) =>
    positionRounds.includes(index + 1)
      ? positionRoundOn(league, index + 1, date)
      : { number: index + 1, date, matches: onPairsFrom(firstLane, rounds.next().value ?? []) },
  );
  return allow({ ...league, schedule, firstLane, splitAfter: [...new Set(splitAfter)].sort((a, b) => a - b) });
}

/**
 * Needs a valid date. Returns the league with week `number` added or replaced. Refuses a team or a lane that is
 * in the week twice.
 */
export function decideWeek(league: League, number: number, plan: WeekPlan): Ruling<League> {
  const { date, positionRound = false } = plan;
  if (number < 1 || number > MAX_WEEKS) return refuse("not-found", `Weeks are numbered 1 to ${MAX_WEEKS}.`);
  if (positionRound === (plan.matches !== undefined))
    return refuse("invalid-request", "A week has either matches, or positionRound: true.");
  if (positionRound) return allow(withWeek(league, positionRoundOn(league, number, date)));
  const matches = judgePairings(
    league,
    (plan.matches ?? []).map(({ lanes = [], teams }) => ({ lanes, teams })),
  );
  return matches.ok ? allow(withWeek(league, { number, date, matches: matches.value })) : matches;
}

/** Returns the league with `week` in its schedule, in place of any week that has the same number. */
export function withWeek(league: League, week: ScheduledWeek): League {
  const others = league.schedule.filter(({ number }) => number !== week.number);
  return { ...league, schedule: [...others, week].sort((one, other) => one.number - other.number) };
}

/** Returns week `number`, or a refusal that says to schedule it first. */
export function weekNumbered<Week extends Pick<ScheduledWeek, "number">>(
  weeks: readonly Week[],
  number: number,
): Ruling<Week> {
  const week = weeks.find((each) => each.number === number);
  return week ? allow(week) : refuse("not-found", `The schedule has no week ${number}. Schedule it first.`);
}

/**
 * Returns the team's match in that week, or undefined if it has none, as in a position round that is not fixed
 * yet.
 */
export function pairingOf({ schedule }: League, week: number, team: number): Pairing | undefined {
  return schedule.find(({ number }) => number === week)?.matches.find(({ teams }) => teams.includes(team));
}

/**
 * True for a real date in the years 1900 to 9997. The upper limit keeps a whole season within four-digit years.
 */
export function isDay(text: string): boolean {
  const { year, month, day } = partsOf(text);
  return year >= 1900 && year <= 9997 && month >= 1 && month <= 12 && day >= 1 && day <= daysIn(year, month);
}

/** Needs a valid date. Returns the date seven days later. */
export function weekAfter(text: string): string {
  const { year, month, day } = partsOf(text);
  const overflow = day + 7 - daysIn(year, month);
  if (overflow <= 0) return formatDate(year, month, day + 7);
  return month < 12 ? formatDate(year, month + 1, overflow) : formatDate(year + 1, 1, overflow);
}

// Returns week `number` as a position round. If it already is one and its pairings are fixed, it keeps them.
function positionRoundOn({ schedule }: League, number: number, date: string): ScheduledWeek {
  const before = schedule.find((week) => week.number === number && week.positionRound);
  return { number, date, positionRound: true, matches: before?.matches ?? [] };
}

function judgeDates({ firstDate, weeks, skipDates = [] }: SchedulePlan): Ruling<string[]> {
  const nights: string[] = [];
  const dates: string[] = [];
  for (let date = firstDate; dates.length < weeks; date = weekAfter(date)) {
    nights.push(date);
    if (!skipDates.includes(date)) dates.push(date);
  }
  // A skipped date outside the season is harmless. One within it that falls on another weekday is probably a
  // typo.
  const stray = skipDates.find(
    (date) => date > firstDate && date < (dates.at(-1) ?? "") && !nights.includes(date),
  );
  return stray
    ? refuse("invalid-request", `${stray} is not a league night, so it cannot be skipped.`)
    : allow(dates);
}

function judgePairings(league: League, matches: readonly Pairing[]): Ruling<readonly Pairing[]> {
  const teams = matches.flatMap((match) => match.teams);
  const unknown = teams.find((team) => !league.teams[team - 1]);
  if (unknown)
    return refuse("invalid-request", `There is no team ${unknown}. The league has ${league.teams.length}.`);
  const team = firstRepeated(teams);
  if (team) return refuse("invalid-request", `Team ${team} is in the week twice.`);
  const lane = firstRepeated(matches.flatMap((match) => match.lanes));
  return lane ? refuse("invalid-request", `Lane ${lane} is in the week twice.`) : allow(matches);
}

function partsOf(text: string): { year: number; month: number; day: number } {
  const [, year, month, day] = DAY.exec(text) ?? [];
  return { year: Number(year), month: Number(month), day: Number(day) };
}

function formatDate(year: number, month: number, day: number): string {
  return [year, month, day].map((part) => String(part).padStart(2, "0")).join("-");
}

function daysIn(year: number, month: number): number {
  const isLeap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  if (month === 2) return isLeap ? 29 : 28;
  return [4, 6, 9, 11].includes(month) ? 30 : 31;
}
