// A league's schedule: planning a season, drawing it again from some week, changing it without a draw, and planning
// one week.

import { MAX_LANES } from "../alley/floor.ts";
import { addDays, isDay as isOnCalendar } from "../calendar.ts";
import { groupBy } from "../group-by.ts";
import { allow, type Ruling, refuse } from "../ruling.ts";
import { times } from "../times.ts";
import { drawRounds } from "./draw.ts";
import {
  firstLaneOf,
  type League,
  MAX_WEEKS,
  onPairsFrom,
  type Pairing,
  type ScheduledWeek,
  type Team,
} from "./league.ts";
import { datesAfter, decideNightsOff, judgeDateOfWeek, judgeDates, nightsOff } from "./nights.ts";
import { isTeamIn, teamsIn } from "./past.ts";
import { firstRepeated } from "./scores.ts";

interface SeasonShape {
  /** The number of the last week. */
  readonly weeks?: number;
  /** Dates that would be league nights but are skipped, such as holidays. */
  readonly skipDates?: readonly string[];
  readonly positionRounds?: readonly number[];
  readonly splitAfter?: readonly number[];
}

/** A whole season needs `firstDate` and `weeks`. With a later `fromWeek`, what is left out stays as it is. */
export interface SchedulePlan extends SeasonShape {
  /** The first week to draw. @default 1 */
  readonly fromWeek?: number;
  /** The season's first date. With `fromWeek`, it may instead be a new date for that week. */
  readonly firstDate?: string;
  /** @default 1 */
  readonly firstLane?: number;
}

/** Each list replaces the league's. */
export interface ScheduleChanges extends SeasonShape {
  readonly time?: string;
  /** 0 removes the league's time and minutes. */
  readonly minutes?: number;
}

export interface WeekPlan {
  readonly date: string;
  readonly matches?: readonly { readonly lanes?: readonly number[]; readonly teams: readonly number[] }[];
  readonly positionRound?: boolean;
}

/**
 * Needs valid dates, and the numbers of the weeks that were `bowled` on their dates. Returns the league with its weeks
 * drawn afresh from `fromWeek` on, each for the teams of that week, or a refusal. A season that is drawn whole is a
 * round robin.
 */
export function decideSchedule(
  league: League,
  plan: SchedulePlan,
  bowled: readonly number[] = [],
): Ruling<League> {
  const { fromWeek = 1 } = plan;
  const dated = fromWeek > 1 ? datedFrom(league, plan, fromWeek, bowled) : datedWhole(league, plan);
  if (!dated.ok) return dated;
  const shaped = shapedAs(dated.value, plan, fromWeek);
  if (!shaped.ok) return shaped;
  const toDraw = shaped.value.schedule.filter(
    ({ number, positionRound }) => number >= fromWeek && !positionRound,
  );
  return withDrawn(shaped.value, toDraw);
}

/**
 * Needs valid dates, and the numbers of the weeks that were `bowled` on their dates. Returns the league with the
 * changes made, or a refusal. Only a week that is new, or is no longer a position round, is drawn.
 */
export function decideScheduleChange(
  league: League,
  changes: ScheduleChanges,
  bowled: readonly number[] = [],
): Ruling<League> {
  if (league.schedule.length === 0)
    return refuse("invalid-request", "The league has no schedule yet. Make one first.");
  const timed = decideTime(league, changes);
  const dated = timed.ok ? decideNightsOff(timed.value, changes.skipDates ?? nightsOff(league), bowled) : timed;
  const shaped = dated.ok ? shapedAs(withLength(dated.value, changes.weeks), changes, 1) : dated;
  if (!shaped.ok) return shaped;
  const hadMatches = ({ number }: ScheduledWeek): boolean =>
    league.schedule.some((week) => week.number === number && (!week.positionRound || week.matches.length > 0));
  const toDraw = shaped.value.schedule.filter((week) => !week.positionRound && !hadMatches(week));
  return withDrawn(shaped.value, toDraw);
}

/**
 * Needs a valid date. Returns the league with week `number` added or replaced. Refuses a team or a lane that is
 * in the week twice, and a date that is about a year out.
 */
export function decideWeek(league: League, number: number, plan: WeekPlan): Ruling<League> {
  const { date, positionRound = false } = plan;
  if (number < 1 || number > MAX_WEEKS) return refuse("not-found", `Weeks are numbered 1 to ${MAX_WEEKS}.`);
  if (positionRound === (plan.matches !== undefined))
    return refuse("invalid-request", "A week has either matches, or positionRound: true.");
  const dated = judgeDateOfWeek(league, number, date);
  if (!dated.ok) return dated;
  // A night that is given a week is no longer a night off.
  const open = { ...league, skipDates: league.skipDates?.filter((night) => night !== date) };
  if (positionRound) return allow(withWeek(open, positionRoundOn(league, number, date)));
  const asked = (plan.matches ?? []).map(({ lanes = [], teams }) => ({ lanes, teams }));
  const matches = judgePairings(league, asked);
  return matches.ok ? allow(withWeek(open, { number, date, matches: matches.value })) : matches;
}

/**
 * Needs the league after a team has left or come back, and that team as it was before. Returns the league with the team
 * out of each week that it is now away for, which gives its opponent a bye. In each week that it is back for, the team
 * takes the place of the first bye, or has one itself.
 */
export function withMatchesFollowing(league: League, before: Team): League {
  const { number: team } = before;
  const schedule = league.schedule.map((week) => {
    const isIn = isTeamIn(league.teams[team - 1], week.number);
    if (isIn === isTeamIn(before, week.number)) return week;
    return { ...week, matches: isIn ? withTeamBack(week.matches, team) : withoutTeam(week.matches, team) };
  });
  return { ...league, schedule };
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
  return isOnCalendar(text) && text >= "1900" && text < "9998";
}

/** Needs a valid date. Returns the date seven days later. */
export function weekAfter(text: string): string {
  return addDays(text, 7);
}

function datedWhole(league: League, plan: SchedulePlan): Ruling<League> {
  const { firstDate, weeks, firstLane = 1, skipDates = [], positionRounds = [] } = plan;
  if (!firstDate || !weeks) return refuse("invalid-request", 'A whole season needs "firstDate" and "weeks".');
  const dates = judgeDates(firstDate, weeks, skipDates);
  if (!dates.ok) return dates;
  const schedule = dates.value.map((date, index) =>
    positionRounds.includes(index + 1)
      ? positionRoundOn(league, index + 1, date)
      : { number: index + 1, date, matches: [] },
  );
  return allow({ ...league, schedule, firstLane, splitAfter: [], skipDates: [...new Set(skipDates)].sort() });
}

function datedFrom(
  league: League,
  plan: SchedulePlan,
  fromWeek: number,
  bowled: readonly number[],
): Ruling<League> {
  const { weeks = lastWeekOf(league), firstLane = league.firstLane, skipDates = nightsOff(league) } = plan;
  const kept = league.schedule.filter(({ number }) => number < fromWeek);
  if (kept.length === 0 || fromWeek > Math.min(weeks, lastWeekOf(league) + 1))
    return refuse("invalid-request", `There is no week ${fromWeek} to draw from in this season.`);
  const off = kept.find(({ date }) => skipDates.includes(date));
  if (off)
    return refuse(
      "invalid-request",
      `Week ${off.number} is before the new draw, so its date cannot become a night off.`,
    );
  const restart = judgeRestart(league, kept, plan);
  if (!restart.ok) return restart;
  const sized = withLength({ ...league, firstLane }, weeks);
  return restart.value
    ? restarted(sized, fromWeek, restart.value, skipDates)
    : decideNightsOff(sized, skipDates, [...bowled, ...kept.map(({ number }) => number)]);
}

// Dates the weeks from `fromWeek` on weekly from `firstDate`.
function restarted(
  league: League,
  fromWeek: number,
  firstDate: string,
  skipDates: readonly string[],
): Ruling<League> {
  const dates = judgeDates(firstDate, lastWeekOf(league) - fromWeek + 1, skipDates);
  if (!dates.ok) return dates;
  const schedule = league.schedule.map((week) => ({
    ...week,
    date: dates.value[week.number - fromWeek] ?? week.date,
  }));
  return allow({ ...league, schedule, skipDates: [...new Set(skipDates)].sort() });
}

// Returns the plan's `firstDate` if it is a date for the first week to be drawn, and undefined if it is the season's.
function judgeRestart(
  { schedule }: League,
  kept: readonly ScheduledWeek[],
  { firstDate, fromWeek }: SchedulePlan,
): Ruling<string | undefined> {
  if (!firstDate || firstDate <= (kept[0]?.date ?? "")) return allow(undefined);
  if (firstDate > (kept.at(-1)?.date ?? "") || firstDate === schedule[kept.length]?.date)
    return allow(firstDate);
  return refuse(
    "invalid-request",
    `${firstDate} is neither the season's first date, nor after the weeks before week ${fromWeek}. Leave out "firstDate" to keep the dates.`,
  );
}

function decideTime(
  league: League,
  { time = league.time, minutes = league.minutes }: ScheduleChanges,
): Ruling<League> {
  if (minutes === 0) return allow({ ...league, time: undefined, minutes: undefined });
  if ((time === undefined) === (minutes === undefined)) return allow({ ...league, time, minutes });
  return refuse("invalid-request", 'A league night needs both its "time" and its "minutes".');
}

// New weeks have no matches yet.
function withLength(league: League, weeks = lastWeekOf(league)): League {
  const last = lastWeekOf(league);
  const dates = datesAfter(league, Math.max(0, weeks - last));
  const added = times(dates.length, (index) => ({
    number: last + index + 1,
    date: dates[index] ?? "",
    matches: [],
  }));
  return {
    ...league,
    schedule: [...league.schedule.filter(({ number }) => number <= weeks), ...added],
    splitAfter: league.splitAfter.filter((week) => week <= weeks),
  };
}

// Sets the position rounds and the splits of the weeks from `fromWeek` on. That includes a split just before `fromWeek`.
function shapedAs(
  league: League,
  { positionRounds, splitAfter }: SeasonShape,
  fromWeek: number,
): Ruling<League> {
  const weeks = lastWeekOf(league);
  const beyond = [...(positionRounds ?? []), ...(splitAfter ?? [])].find((week) => week > weeks);
  if (beyond) return refuse("invalid-request", `There is no week ${beyond} in a season of ${weeks}.`);
  const schedule = league.schedule.map((week) => {
    const { number, date, matches } = week;
    if (!positionRounds || number < fromWeek) return week;
    return positionRounds.includes(number) ? positionRoundOn(league, number, date) : { number, date, matches };
  });
  const splits = [
    ...league.splitAfter.filter((week) => week < fromWeek - 1),
    ...(splitAfter ?? league.splitAfter).filter((week) => week >= fromWeek - 1),
  ];
  return allow({ ...league, schedule, splitAfter: [...new Set(splits)].sort((one, other) => one - other) });
}

// Draws the weeks that have the same teams together.
function withDrawn(league: League, toDraw: readonly ScheduledWeek[]): Ruling<League> {
  const firstLane = firstLaneOf(league);
  const teamsOf = (week?: ScheduledWeek): number[] => teamsIn(league, week?.number).map(({ number }) => number);
  const refusal = league.schedule
    .filter((week) => toDraw.includes(week) || week.positionRound)
    .map((week) => whyNotDrawn(teamsOf(week).length, firstLane))
    .find(Boolean);
  if (refusal) return refuse("invalid-request", refusal);
  const undrawn = { ...league, schedule: league.schedule.filter((week) => !toDraw.includes(week)) };
  const runs = [...groupBy(toDraw, (week) => teamsOf(week).join()).values()];
  return allow(
    runs.reduce<League>((drawn, weeks) => withWeeksDrawn(drawn, weeks, teamsOf(weeks[0]), firstLane), undrawn),
  );
}

// Position rounds are left out of who has met whom.
function withWeeksDrawn(
  league: League,
  weeks: readonly ScheduledWeek[],
  teams: readonly number[],
  firstLane: number,
): League {
  const earlier = league.schedule.filter(({ positionRound }) => !positionRound);
  const rounds = drawRounds(
    teams,
    weeks.length,
    earlier.map(({ matches }) => matches.map((match) => match.teams)),
  );
  const drawn = weeks.map((week, index) => ({ ...week, matches: onPairsFrom(firstLane, rounds[index] ?? []) }));
  return drawn.reduce(withWeek, league);
}

function whyNotDrawn(teams: number, firstLane: number): string | undefined {
  if (teams < 2) return "A schedule needs two teams or more.";
  const lastLane = firstLane + 2 * Math.ceil(teams / 2) - 1;
  return lastLane > MAX_LANES
    ? `From lane ${firstLane}, the matches would run past lane ${MAX_LANES}.`
    : undefined;
}

// Returns week `number` as a position round. If it already is one and its pairings are fixed, it keeps them.
function positionRoundOn({ schedule }: League, number: number, date: string): ScheduledWeek {
  const before = schedule.find((week) => week.number === number && week.positionRound);
  return { number, date, positionRound: true, matches: before?.matches ?? [] };
}

function withoutTeam(matches: readonly Pairing[], team: number): Pairing[] {
  return matches
    .map((match) => ({ ...match, teams: match.teams.filter((each) => each !== team) }))
    .filter(({ teams }) => teams.length > 0);
}

// If no team has a bye, the returning team gets one, on the next pair of lanes. It had that bye before it left.
function withTeamBack(matches: readonly Pairing[], team: number): readonly Pairing[] {
  if (matches.length === 0 || matches.some(({ teams }) => teams.includes(team))) return matches;
  const bye = matches.find(({ teams }) => teams.length === 1);
  if (bye) return matches.map((match) => (match === bye ? { ...match, teams: [...match.teams, team] } : match));
  const last = Math.max(0, ...matches.flatMap(({ lanes }) => lanes));
  return [...matches, { lanes: last > 0 && last + 2 <= MAX_LANES ? [last + 1, last + 2] : [], teams: [team] }];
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

function lastWeekOf({ schedule }: League): number {
  return schedule.at(-1)?.number ?? 0;
}
