// The effects of correcting scores: which points, places, averages and handicaps change over the season.

import type { League, ScheduledWeek } from "./league.ts";
import { type ReckonedWeek, reckonSeason, type ScoresOf, sidesIn } from "./season.ts";
import { type Standings, standingsOf } from "./standings.ts";

export interface BeforeAndAfter<Value> {
  readonly before: Value;
  readonly after: Value;
}

export interface Rating {
  readonly average: number;
  readonly handicap: number;
}

export interface Effects {
  /** The changed points, ordered by week and then by team. */
  readonly points: readonly (BeforeAndAfter<number> & { readonly week: number; readonly team: number })[];
  /** The changed places and points won, in the order of the new standings. */
  readonly places: readonly (BeforeAndAfter<{ place: number; won: number }> & { readonly team: number })[];
  /**
   * The changed averages and handicaps, by member and then by week. An entry with no week is for the week to
   * come.
   */
  readonly ratings: readonly (BeforeAndAfter<Rating> & { readonly member: number; readonly week?: number })[];
}

interface Figure<Subject, Value> {
  readonly of: Subject;
  readonly value: Value;
}

interface Figures {
  readonly points: readonly Figure<{ week: number; team: number }, number>[];
  readonly places: readonly Figure<{ team: number }, { place: number; won: number }>[];
  readonly ratings: readonly Figure<{ member: number; week?: number }, Rating>[];
}

/**
 * Needs the season's scores before and after a correction. Returns each figure that exists in both and differs.
 */
export function effectsOf(league: League, before: ScoresOf, after: ScoresOf): Effects {
  const was = figuresOf(league, before);
  const is = figuresOf(league, after);
  const points = changedFigures(was.points, is.points).sort(
    (one, other) => one.week - other.week || one.team - other.team,
  );
  const ratings = changedFigures(was.ratings, is.ratings).sort((one, other) => one.member - other.member);
  return { points, places: changedFigures(was.places, is.places), ratings };
}

/**
 * Needs the standings before the first of `weeks`, and those weeks with their pairings. Returns a league that
 * has only those weeks, and whose teams and members start from those standings (as `carriedIn`). Scoring that
 * league gives the same results for those weeks as scoring the whole league does, without needing the scores of
 * earlier weeks.
 */
export function leagueResumedFrom(
  league: League,
  standings: Standings,
  weeks: readonly ScheduledWeek[],
): League {
  const records = new Map(standings.teams.map((record) => [record.team, record]));
  return {
    ...league,
    teams: league.teams.map((team) => ({ ...team, carriedIn: records.get(team.number) ?? team.carriedIn })),
    members: league.members.map((member, index) => ({
      ...member,
      carriedIn: standings.members[index] ?? member.carriedIn,
    })),
    schedule: weeks,
  };
}

function figuresOf(league: League, scoresOf: ScoresOf): Figures {
  const weeks = reckonSeason(league, scoresOf);
  const { teams, members } = standingsOf(league, weeks);
  const next = members.map(({ member, average, handicap }) => ({
    of: { member },
    value: { average, handicap },
  }));
  return {
    points: weeks.flatMap((week) =>
      sidesIn([week]).map(({ team, points }) => ({ of: { week: week.number, team }, value: points })),
    ),
    places: teams.map(({ team, place, won }) => ({ of: { team }, value: { place, won } })),
    ratings: [...weeks.flatMap(ratingsIn), ...next],
  };
}

function ratingsIn(week: ReckonedWeek): Figures["ratings"] {
  const games = sidesIn([week]).flatMap(({ lines }) => lines.flatMap((line) => line.games));
  const ratings = new Map(games.map(({ member, average, handicap }) => [member, { average, handicap }]));
  return [...ratings].flatMap(([member, value]) =>
    member === undefined ? [] : { of: { member, week: week.number }, value },
  );
}

function changedFigures<Subject, Value>(
  was: readonly Figure<Subject, Value>[],
  is: readonly Figure<Subject, Value>[],
): (Subject & BeforeAndAfter<Value>)[] {
  const earlier = new Map(was.map(({ of, value }) => [JSON.stringify(of), value]));
  return is.flatMap(({ of, value: after }) => {
    const before = earlier.get(JSON.stringify(of)) ?? after;
    return JSON.stringify(before) === JSON.stringify(after) ? [] : [{ ...of, before, after }];
  });
}
