// The nights on which the alley's leagues take lanes, as the desk reads them from the leagues' schedules.

import { BOOKING_NOTICE_MS, overlaps, type Span } from "../../../domain/alley/bookings.ts";
import { spanOfNight } from "../../../domain/alley/league-holds.ts";
import { addDays } from "../../../domain/calendar.ts";
import { lanesTakenBy, matchesOnLanes } from "../../../domain/league/lane-use.ts";
import type { League } from "../../client/index.ts";
import { ADDRESSES } from "../shared/addresses.ts";
import { useQuery } from "../shared/cache.tsx";
import { alleyKey } from "../shared/queries.ts";
import type { ScheduledWeek } from "../shared/weeks.ts";
import { matchInWords } from "../shared/words.ts";
import { type AlleyTime, useAlleyTime } from "./alley-time.ts";
import { nightOf, spanInWords, spanOfOpenDay, spanOfToday } from "./bookings.ts";
import { useDesk } from "./desk.ts";
import { type LaneGroup, roughly } from "./lane-groups.ts";

export interface LeagueNight extends Span {
  readonly leagueId: string;
  readonly name: string;
  readonly week: number;
  readonly date: string;
  /** A league that has no time is shown all day, and keeps nobody off its lanes. */
  readonly isTimed: boolean;
  readonly lanes: readonly number[];
  /** A match has no teams while it is in a position round whose pairings are open. */
  readonly matches: readonly { readonly lanes: readonly number[]; readonly teams: readonly string[] }[];
}

/** Returns the nights that overlap the span, earliest first, or none until the leagues are read. */
export function useLeagueNights(span?: Span): LeagueNight[] {
  const { leagues } = useDesk();
  const time = useAlleyTime();
  const nights = span ? nightsDuring(leagues.answer ?? [], span, time) : [];
  const started = useStartedLanes(
    nights.filter(({ isTimed, date }) => !isTimed && date === nightOf(time, Date.now())),
  );
  return nights.flatMap((night) => {
    const gone = night.isTimed ? [] : (started[keyOf(night)] ?? []);
    const matches = night.matches.filter(({ lanes }) => !lanes.some((lane) => gone.includes(lane)));
    return matches.length > 0 ? { ...night, matches, lanes: lanesTakenBy(matches) } : [];
  });
}

/** Returns the nights from this morning to the end of tonight. */
export function useNightsToday(): LeagueNight[] {
  return useLeagueNights(spanOfToday(useAlleyTime(), Date.now()));
}

/**
 * Reads the lanes of the matches that have been started, by night. Nothing else says when a league with no time has been
 * and gone, and its lanes would look taken until morning. It reads again when a match comes onto the floor or leaves it.
 */
function useStartedLanes(nights: readonly LeagueNight[]): Readonly<Record<string, readonly number[]>> {
  const { ticket, lanes, client } = useDesk();
  const bowling = lanes.flatMap(({ teams, number }) => (teams ? number : []));
  const startedIn = async (night: LeagueNight) => {
    const { matches } = await client.leagues.getWeek(night.leagueId, night.week);
    return [keyOf(night), lanesTakenBy(matches.filter(({ gameId }) => gameId))] as const;
  };
  const query = {
    key: [...alleyKey(ticket.id), "started matches", nights.map(keyOf), bowling],
    read: async () => Object.fromEntries(await Promise.all(nights.map(startedIn))),
  };
  return useQuery(nights.length > 0 ? query : undefined, { keepPrevious: true }).answer ?? {};
}

function nightsDuring(leagues: readonly League[], span: Span, time: AlleyTime): LeagueNight[] {
  // A night may run past midnight, so one from the day before can still be going on.
  const [first, last] = [addDays(time.dayOf(span.from), -1), time.dayOf(span.until)];
  return leagues
    .flatMap((league) =>
      league.schedule.flatMap((week) =>
        first <= week.date && week.date <= last ? nightIn(league, week, time) : [],
      ),
    )
    .filter((night) => overlaps(night, span))
    .sort((one, other) => one.from - other.from);
}

function nightIn(league: League, week: ScheduledWeek, time: AlleyTime): LeagueNight {
  const { id: leagueId, name, time: clock, minutes } = league;
  const { number, date } = week;
  const held = clock && minutes ? spanOfNight(time.calendar, date, { time: clock, minutes }) : undefined;
  const matches = matchesOnLanes(league, week).map(({ lanes, teams }) => ({
    lanes,
    teams: teams.map((team) => league.teams[team - 1]?.name ?? ""),
  }));
  const span = held ?? spanOfOpenDay(time, date);
  return {
    leagueId,
    name,
    week: number,
    date,
    isTimed: held !== undefined,
    lanes: lanesTakenBy(matches),
    matches,
    ...span,
  };
}

export function keyOf({ leagueId, week }: LeagueNight): string {
  return `${leagueId} ${week}`;
}

/**
 * Returns the first night that is not over and has one of the group's lanes, apart from that of the match which is on
 * them. One with a time comes before one without.
 */
export function nextNightOn(
  { numbers, lane }: LaneGroup,
  nights: readonly LeagueNight[],
  now: number,
): LeagueNight | undefined {
  const coming = nights
    .filter(({ until, lanes }) => until > now && lanes.some((number) => numbers.includes(number)))
    .filter((night) => !isNightOfMatch(night, lane.teams));
  return coming.find(({ isTimed }) => isTimed) ?? coming[0];
}

/** Needs the nights earliest first. Returns about when the group's party has finished and no league holds its lanes. */
export function freeToSellAt(group: LaneGroup, nights: readonly LeagueNight[]): number {
  return nights
    .filter(({ isTimed, lanes }) => isTimed && lanes.some((number) => group.numbers.includes(number)))
    .reduce((moment, { from, until }) => (from <= moment ? Math.max(moment, until) : moment), roughly(group));
}

/** Returns whether an empty lane is shown as the league's, and no longer as free. With no time, that is all day. */
export function isNear(night: LeagueNight | undefined, now: number): boolean {
  return night !== undefined && night.from <= now + BOOKING_NOTICE_MS;
}

/** Returns whether the night has a match between `teams`. The board gives a match's teams, and not its league. */
export function isNightOfMatch({ matches }: LeagueNight, teams?: readonly string[]): boolean {
  return matches.some((match) => match.teams.length > 0 && match.teams.every((name) => teams?.includes(name)));
}

/** Such as "Splitters v Turkeys", for the night's match on one of `lanes`. */
export function matchOnInWords({ matches }: LeagueNight, lanes: readonly number[]): string {
  const teams = matches.find((match) => match.lanes.some((lane) => lanes.includes(lane)))?.teams ?? [];
  return teams.length > 0 ? matchInWords(teams) : "Position round";
}

/** Such as "6:30 PM to 9:30 PM". */
export function hoursInWords(night: LeagueNight, time: AlleyTime): string {
  return night.isTimed ? spanInWords(time, night) : "no time set";
}

export function lanesTabOf({ leagueId, week }: LeagueNight): string {
  return ADDRESSES.leagueLanes(leagueId, week);
}
