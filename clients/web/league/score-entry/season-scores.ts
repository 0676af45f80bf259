// The season's stored scores, and a match's result with what is being typed. Averages go by date, so any other week
// can matter: a later week may have been bowled ahead.

import type { FormOf } from "../../../../domain/league/averages.ts";
import { type MatchSide, rateNight, resultOf } from "../../../../domain/league/match.ts";
import { rulesIn } from "../../../../domain/league/past.ts";
import { membersNamedIn, standingScores, type TeamScores } from "../../../../domain/league/scores.ts";
import { formsFor, type ScoresOf } from "../../../../domain/league/season.ts";
import { allItems } from "../../../client/pages.ts";
import type { Query } from "../../shared/cache.tsx";
import { leagueKey } from "../../shared/queries.ts";
import { linesOf } from "./card.ts";
import { type Scorebook, sidesOf } from "./scorebook.ts";

export interface StoredNight extends TeamScores {
  readonly week: number;
  readonly team: number;
}

/** The scores as they were last read. For the week that is being entered, the scorebook has newer ones. */
export interface SeasonScores {
  readonly scoresOf: ScoresOf;
  /** Like `scoresOf`, but gives only the nights that name one of `members`. */
  readonly scoresNaming: (members: ReadonlySet<number>) => ScoresOf;
}

export interface LiveSide {
  readonly side: MatchSide;
  /** Right only for the members on the team's card. */
  readonly formOf: FormOf;
}

export function seasonScoresQuery(leagueId: string): Query<StoredNight[]> {
  return {
    key: [...leagueKey(leagueId), "season-scores"],
    read: ({ leagues }) => allItems((cursor) => leagues.listScores(leagueId, { cursor })),
  };
}

export function seasonScoresOf(nights: readonly StoredNight[]): SeasonScores {
  const byNight = new Map(
    nights.map((scores) => [`${scores.week} ${scores.team}`, { scores, named: membersNamedIn(scores) }]),
  );
  return {
    scoresOf: (week, team) => byNight.get(`${week} ${team}`)?.scores,
    scoresNaming: (members) => (week, team) => {
      const night = byNight.get(`${week} ${team}`);
      return night?.named.some((member) => members.has(member)) ? night.scores : undefined;
    },
  };
}

/**
 * Returns the result of the match between `teams`. A member's form comes only from the nights that name them, so each
 * team's forms are worked out from those few, which is quick enough to do for every key that is typed.
 */
export function liveMatch(book: Scorebook, season: SeasonScores, teams: readonly number[]): LiveSide[] {
  const { league, week } = book;
  const rules = rulesIn(league, week.number);
  const nights = teams.map((team) => {
    const stored = season.scoresNaming(membersOnCard(book, team));
    const scoresOf: ScoresOf = (number, other) =>
      number === week.number ? book.scoresOf(other) : stored(number, other);
    const formOf = formsFor(league, scoresOf, week.number, team);
    return { formOf, ...rateNight(rules, { team, scores: standingScores(book.scoresOf(team)) }, formOf) };
  });
  const sides = resultOf(rules, nights);
  return nights.flatMap(({ formOf }, at) => (sides[at] ? { side: sides[at], formOf } : []));
}

/**
 * Returns a function that gives a text for a match. The text changes whenever something in this week changes the match's
 * result: its own cards, or that of a team that shares a bowler with it.
 */
export function matchFingerprints(book: Scorebook): (teams: readonly number[]) => string {
  const cards = sidesOf(book.week).map(({ team }) => ({ team, members: [...membersOnCard(book, team)] }));
  return (teams) => {
    const own = new Set(cards.flatMap(({ team, members }) => (teams.includes(team) ? members : [])));
    const related = cards.filter(
      ({ team, members }) => teams.includes(team) || members.some((each) => own.has(each)),
    );
    return JSON.stringify(related.map((card) => [card, book.scoresOf(card.team)]));
  };
}

function membersOnCard(book: Scorebook, team: number): Set<number> {
  const lines = linesOf(book.cardOf(team));
  return new Set(lines.flatMap((line) => [line, ...line.boxes].flatMap(({ member }) => member ?? [])));
}
