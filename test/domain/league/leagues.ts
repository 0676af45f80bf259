// Builds leagues and their scores for tests, from a short notation.

import { judgeLeague } from "../../../domain/league/roster.ts";
import { decideWeek } from "../../../domain/league/schedule.ts";
import { judgeScores } from "../../../domain/league/scores.ts";
import { reckonSeason } from "../../../domain/league/season.ts";
import { given } from "../../harness/rulings.ts";

const TEAMS = ["Ants", "Bees", "Cats", "Dogs", "Eels"];
const MEMBERS = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lu"];

/**
 * Returns a league. By default it has two teams of one, who bowl one scratch game and meet in each of three
 * weeks. Members fill the teams in order, and the rest are substitutes. Each item of `members` is an entering
 * average or a member's fields. Each item of `weeks` is a list of matches, or "position" for a position round.
 */
export function leagueOf(rules = {}, { teams = 2, members = [], weeks = Array(3).fill([[1, 2]]) } = {}) {
  const { teamSize = 1 } = rules;
  const founded = judgeLeague({
    name: "Tuesday Mixed",
    rules: { teamSize, games: 1, ...rules },
    teams: TEAMS.slice(0, teams).map((name) => ({ name })),
    members: MEMBERS.map((name, index) => ({
      name,
      team: index < teams * teamSize ? Math.floor(index / teamSize) + 1 : undefined,
      ...(typeof members[index] === "number" ? { enteringAverage: members[index] } : members[index]),
    })),
  });
  return weeks.reduce((league, matches, index) => {
    const plan =
      matches === "position" ? { positionRound: true } : { matches: matches.map((teams) => ({ teams })) };
    return given(decideWeek(league, index + 1, { date: `2026-09-0${index + 1}`, ...plan }));
  }, given(founded));
}

/**
 * Reads games such as "150 b v - 90x 170@9": a total, a blind, a vacancy, a gap, a total that is not counted,
 * and a total bowled by member 9 as a substitute.
 */
export function gamesOf(text) {
  return (text.match(/\S+/g) ?? []).map((word) => {
    const [, total, mark, member] = /^(\d*)([bvx-]?)(?:@(\d+))?$/.exec(word);
    const marked = { b: { blind: true }, v: { vacant: true }, x: { counted: false } }[mark];
    return { ...(total && { total: Number(total) }), ...marked, ...(member && { member: Number(member) }) };
  });
}

/**
 * Reads a team's scores, with "|" between lines. The lines belong to consecutive members, starting at `first`.
 * `overrides` has extra fields for each line.
 */
export function scoresOf(text, first = 1, overrides = []) {
  const lines = text.split("|");
  return { lines: lines.map((line, at) => ({ member: first + at, games: gamesOf(line), ...overrides[at] })) };
}

/**
 * Returns the season's results. Each week lists its teams' scores from team 1, as text for `scoresOf` or as
 * objects.
 */
export function seasonFrom(league, ...weeks) {
  return reckonSeason(league, (week, team) => {
    const scores = weeks[week - 1]?.[team - 1];
    if (scores === undefined) return undefined;
    const entered =
      typeof scores === "string" ? scoresOf(scores, (team - 1) * league.rules.teamSize + 1) : scores;
    return { entered: given(judgeScores(league, entered)) };
  });
}

/** Returns the teams' results in the first match of the last of `weeks`. */
export const matchAfter = (league, ...weeks) => seasonFrom(league, ...weeks)[weeks.length - 1].matches[0].teams;

export const pointsOf = (sides) => sides.map(({ points }) => points);

export const refusal = (code, detail) => ({ ok: false, code, detail });
