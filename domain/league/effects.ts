// The effects of correcting scores or changing the rules: which points, places, averages and handicaps change over the season.

import { allow, type Ruling, refuse } from "../ruling.ts";
import type { League } from "./league.ts";
import { type ReckonedWeek, reckonSeason, type ScoresOf, sidesIn } from "./season.ts";
import { standingsOf } from "./standings.ts";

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
  return effectsBetween(figuresOf(league, before), figuresOf(league, after));
}

/** Like `effectsOf`, for the same scores in a league before and after a change, such as one of its rules. */
export function effectsOfChange(before: League, after: League, scoresOf: ScoresOf): Effects {
  return effectsBetween(figuresOf(before, scoresOf), figuresOf(after, scoresOf));
}

/** Returns the league `after` a change of rules, or a refusal if the change moves points that have been won. */
export function judgePointsStay(before: League, after: League, scoresOf: ScoresOf): Ruling<League> {
  const [moved] = effectsOfChange(before, after, scoresOf).points;
  if (!moved) return allow(after);
  const team = before.teams[moved.team - 1]?.name;
  return refuse(
    "has-scores",
    `These rules would change points that have been won: ${team} would have ${moved.after} in week ${moved.week}, not ${moved.before}. Give "fromWeek", the week from which they apply. 1 is the whole season.`,
  );
}

function effectsBetween(was: Figures, is: Figures): Effects {
  const points = changedFigures(was.points, is.points).sort(
    (one, other) => one.week - other.week || one.team - other.team,
  );
  const ratings = changedFigures(was.ratings, is.ratings).sort((one, other) => one.member - other.member);
  return { points, places: changedFigures(was.places, is.places), ratings };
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
