// Works out a season. Averages go by date, so each team's night is first rated in the order in which the nights were
// bowled. The matches are then decided week by week, as a position round's pairings come from the weeks before it.

import { groupBy } from "../group-by.ts";
import {
  type Form,
  type FormOf,
  formOf,
  isCounted,
  type MemberRecord,
  NO_GAMES,
  withTotal,
} from "./averages.ts";
import { isOpen, type League, memberOf, type Pairing, type ScheduledWeek } from "./league.ts";
import {
  completeGamesOf,
  type MatchSide,
  type RatedNight,
  rateNight,
  resultOf,
  type TeamWithScores,
} from "./match.ts";
import { memberIn, rulesIn, teamsIn } from "./past.ts";
import { standingScores, type TeamScores } from "./scores.ts";
import { positionRound } from "./team-standings.ts";

/** Returns a team's scores in a week, or undefined if it has none. */
export type ScoresOf = (week: number, team: number) => TeamScores | undefined;

/** Each member's record so far, including the member's `carriedIn`. Member 1 is at index 0. */
export type Records = readonly MemberRecord[];

interface TeamsOnLanes {
  readonly lanes: readonly number[];
  readonly teams: readonly Pick<MatchSide, "team">[];
}

export interface ReckonedMatch extends TeamsOnLanes {
  readonly teams: readonly MatchSide[];
}

export interface ReckonedWeek extends Omit<ScheduledWeek, "matches"> {
  readonly matches: readonly ReckonedMatch[];
}

export interface FinishedMatch {
  readonly week: number;
  readonly teams: readonly number[];
  /** Each team's points, in the order of `teams`. */
  readonly points: readonly number[];
}

interface Night extends TeamWithScores {
  readonly week: number;
  /** Sorts nights by their day, and within a day by their week. */
  readonly turn: string;
}

/** By `keyOf` each night's week and team. */
type RatedNights = ReadonlyMap<string, RatedNight>;

/**
 * Needs the scores of the whole season, as a later week may have been bowled on an earlier day. Returns the results
 * of every scheduled week up to week `to`. The time taken is linear in the number of scores.
 */
export function reckonSeason(league: League, scoresOf: ScoresOf, to = Infinity): ReckonedWeek[] {
  const rated = rateInTurn(league, nightsIn(league, league.schedule, scoresOf), carriedRecords(league));
  const weeks: ReckonedWeek[] = [];
  for (const scheduled of league.schedule.filter(({ number }) => number <= to)) {
    const matches = isOpen(scheduled) ? positionRound(league, weeks, scheduled.number) : scheduled.matches;
    weeks.push(decided(league, { ...scheduled, matches }, rated));
  }
  return weeks;
}

/**
 * Needs the week with its pairings, and the members' `records` before it. Returns the week with each match's
 * results.
 */
export function reckonWeek(
  league: League,
  week: ScheduledWeek,
  scoresOf: (team: number) => TeamScores | undefined,
  records: Records,
): ReckonedWeek {
  const nights = nightsIn(league, [week], (_, team) => scoresOf(team));
  return decided(league, week, rateInTurn(league, nights, [...records]));
}

/**
 * Returns the form that any member has, or would have, when bowling for that team in that week. It is what
 * `reckonSeason` rates that night with.
 */
export function formsFor(league: League, scoresOf: ScoresOf, week: number, team: number): FormOf {
  const date = league.schedule.find(({ number }) => number === week)?.date ?? "";
  const own = turnOf(scoresOf(week, team)?.entered?.bowledOn ?? date, week);
  const turns = groupBy(nightsIn(league, league.schedule, scoresOf), ({ turn }) => turn);
  const records = carriedRecords(league);
  for (const [turn, nights] of turns) if (turn < own) addTo(records, nights);
  return formsIn(league, week, records, turns.get(own) ?? []);
}

/** Returns each team's side of every match in `weeks`, in the order of the weeks. */
export function sidesIn(weeks: readonly ReckonedWeek[]): MatchSide[] {
  return weeks.flatMap(({ matches }) => matches.flatMap(({ teams }) => teams));
}

/** Needs the league's reckoned `weeks`. Returns the matches in which both teams have all their games. A bye is not one. */
export function finishedMatches(league: League, weeks: readonly ReckonedWeek[]): FinishedMatch[] {
  return weeks.flatMap(({ number: week, matches }) => {
    const hasAllGames = (side: MatchSide): boolean => completeGamesOf(side) === rulesIn(league, week).games;
    return matches
      .filter(({ teams }) => teams.length === 2 && teams.every(hasAllGames))
      .map(({ teams }) => ({
        week,
        teams: teams.map(({ team }) => team),
        points: teams.map(({ points }) => points),
      }));
  });
}

/** Needs a week's results. Returns only its pairings: which teams met on which lanes. */
export function pairingsOf({ matches }: { readonly matches: readonly TeamsOnLanes[] }): Pairing[] {
  return matches.map(({ lanes, teams }) => ({ lanes, teams: teams.map(({ team }) => team) }));
}

function nightsIn(league: League, weeks: readonly ScheduledWeek[], scoresOf: ScoresOf): Night[] {
  return weeks.flatMap((scheduled) => {
    const { number: week, date, matches } = scheduled;
    const teams = isOpen(scheduled)
      ? teamsIn(league, week).map(({ number }) => number)
      : matches.flatMap((match) => match.teams);
    return teams.map((team) => {
      const scores = standingScores(scoresOf(week, team));
      return { week, team, scores, turn: turnOf(scores.bowledOn ?? date, week) };
    });
  });
}

// Rates the nights of each turn with the records so far, and only then adds their games to `records`. So a substitute
// who bowls for two teams on one night has the same average for both.
function rateInTurn(league: League, nights: readonly Night[], records: MemberRecord[]): RatedNights {
  const rated = new Map<string, RatedNight>();
  const turns = [...groupBy(nights, ({ turn }) => turn)].sort(([one], [other]) => (one < other ? -1 : 1));
  for (const [, tonight] of turns) {
    const week = tonight[0]?.week ?? 0;
    const forms = formsIn(league, week, records, tonight);
    for (const night of tonight)
      rated.set(keyOf(week, night.team), rateNight(rulesIn(league, week), night, forms));
    addTo(records, tonight);
  }
  return rated;
}

function decided(league: League, week: ScheduledWeek, rated: RatedNights): ReckonedWeek {
  const nightOf = (team: number): RatedNight =>
    rated.get(keyOf(week.number, team)) ?? { team, scores: { lines: [] }, lines: [] };
  const rules = rulesIn(league, week.number);
  const matches = week.matches.map(({ lanes, teams }) => ({
    lanes,
    teams: resultOf(rules, teams.map(nightOf)),
  }));
  return { ...week, matches };
}

function formsIn(league: League, week: number, records: Records, nights: readonly Night[]): FormOf {
  const rules = rulesIn(league, week);
  // Only a member with no games needs tonight's, so most nights never add them up.
  let tonight: Records | undefined;
  const known = new Map<number, Form>();
  return (number) => {
    const cached = known.get(number);
    if (cached) return cached;
    const member = memberIn(memberOf(league, number) ?? { number, name: "" }, week);
    const record = records[number - 1] ?? NO_GAMES;
    if (record.games === 0) tonight ??= addTo([], nights);
    const form = formOf(rules, member, record, tonight?.[number - 1]);
    known.set(number, form);
    return form;
  };
}

// Needs the nights of one turn. Changes `records` in place, as a copy for each turn would cost turns × members.
function addTo(records: MemberRecord[], nights: readonly Night[]): Records {
  const blinds = new Set<number>();
  for (const { games } of nights.flatMap(({ scores }) => scores.lines))
    for (const game of games) {
      if (game.blind && game.member) blinds.add(game.member);
      if (isCounted(game)) records[game.member - 1] = withTotal(game.total, records[game.member - 1]);
    }
  for (const member of blinds) {
    const record: MemberRecord = records[member - 1] ?? NO_GAMES;
    records[member - 1] = { ...record, blindNights: (record.blindNights ?? 0) + 1 };
  }
  return records;
}

function carriedRecords({ members }: League): MemberRecord[] {
  const records: MemberRecord[] = [];
  for (const { number, carriedIn } of members) records[number - 1] = carriedIn ?? NO_GAMES;
  return records;
}

function turnOf(day: string, week: number): string {
  return `${day} ${String(week).padStart(2, "0")}`;
}

function keyOf(week: number, team: number): string {
  return `${week} ${team}`;
}
