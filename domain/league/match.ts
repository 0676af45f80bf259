// Works out one match from its teams' scores: each game's average and handicap, the totals and the points.

import { times } from "../times.ts";
import { pinsFor } from "./absences.ts";
import { bowlerHandicap, type Form, type FormOf, isCounted, teamHandicap } from "./averages.ts";
import { isForfeit } from "./forfeit.ts";
import { type League, type LeagueRules, memberOf } from "./league.ts";
import {
  pinsWithHandicap,
  type RatedTeamGame,
  type RatedTeamGames,
  sumOfPoints,
  winningsOf,
} from "./points.ts";
import { isGap, type StandingGame, type StandingLine, type StandingScores } from "./scores.ts";

/** Returns a member's average for the week that is being scored. */
export type AverageOf = (member: number) => number;

export interface LineGame {
  readonly member?: number;
  readonly average: number;
  readonly handicap: number;
  /** The pins without handicap. Absent if the game has no score yet. */
  readonly total?: number;
  /** Set under the league's rule for newcomers: the pins that the team gets in place of `total`. */
  readonly teamTotal?: number;
  /** Set if `average` is the member's entering average. */
  readonly entering?: true;
  /** Set if the member has no average yet, so that `average` and `handicap` change with each of tonight's games. */
  readonly provisional?: true;
  readonly blind?: true;
  readonly vacant?: true;
  readonly counted?: false;
  /** Set if this score is the one that was bowled on the lanes. */
  readonly onLanes?: true;
}

export interface MatchLine {
  readonly points: number;
  readonly games: readonly LineGame[];
}

export interface TeamGame {
  readonly scratch: number;
  readonly withHandicap: number;
  /** The points that the team won for this game, apart from its lines' points. Absent until the game counts. */
  readonly points?: number;
  readonly forfeit?: true;
  /**
   * Set if some line has no score for this game although a later game is complete. The team's pins for this
   * game are 0 until every line has a score.
   */
  readonly unfinished?: true;
}

export interface MatchSide {
  readonly team: number;
  /** The day on which the team bowled, if the secretary gave one. */
  readonly bowledOn?: string;
  /** All the points that the team and its lines won, or the secretary's override. */
  readonly points: number;
  readonly lost: number;
  /**
   * The points that the team won for the series, apart from its lines' points. Absent until the series counts.
   */
  readonly seriesPoints?: number;
  /** The team's games, up to the last one for which every line has a score. */
  readonly games: readonly TeamGame[];
  readonly lines: readonly MatchLine[];
}

export interface TeamWithScores {
  readonly team: number;
  readonly scores: StandingScores;
}

/** A team's scores, with an average and a handicap for each game of each line. */
export interface RatedNight extends TeamWithScores {
  readonly lines: readonly (readonly LineGame[])[];
}

/** One game from each of a team's lines, or undefined if some line has no score for it. */
type GameColumn = readonly LineGame[] | undefined;

/**
 * Needs two teams, or one with a bye. Returns each team's result in the match, under the league's latest rules. It
 * knows only the members' averages, so use `reckonWeek` for a league with rules for newcomers or free blinds.
 */
export function reckonMatch(
  league: League,
  entrants: readonly TeamWithScores[],
  averageOf: AverageOf,
): MatchSide[] {
  const { rules } = league;
  const formOf: FormOf = (member) => ({ average: averageOf(member), basis: memberOf(league, member)?.basis });
  const nights = entrants.map((entrant) => rateNight(rules, entrant, formOf));
  return resultOf(rules, nights);
}

/**
 * Needs the nights of two teams, or of one with a bye. Returns each team's result in the match. The points that one
 * team wins are those that the other loses. The exception is a forfeit, after which it is possible that both teams
 * lose the points.
 */
export function resultOf(rules: LeagueRules, nights: readonly RatedNight[]): MatchSide[] {
  const columns = nights.map(({ lines }) => columnsOf(rules, lines));
  const teamGames = columns.map((own, side) =>
    own.map((column, game) => ratedTeamGameOf(rules, column, columns[1 - side]?.[game])),
  );
  return nights.map((night, side) => matchSideOf(rules, night, teamGames[side] ?? [], teamGames[1 - side]));
}

/** Returns the team's scores with each game rated by `rateGame`. */
export function rateNight(rules: LeagueRules, { team, scores }: TeamWithScores, formOf: FormOf): RatedNight {
  const lines = scores.lines.map((line) =>
    line.games.map((game, index) =>
      rateGame(
        rules,
        line,
        game,
        formOf,
        rules.newcomer && countedBefore(scores, game.member ?? line.member, index),
      ),
    ),
  );
  return { team, scores, lines };
}

/**
 * Returns one game of `line` with its average, handicap and pins. `gamesBefore` is how many counted games its member
 * has bowled earlier tonight, as a newcomer's last fixed score can come in mid-series. The line's overrides of the
 * average and the handicap apply only to the line's own member, not to a substitute in that game.
 */
export function rateGame(
  rules: LeagueRules,
  line: Omit<StandingLine, "games">,
  game: StandingGame,
  formOf: FormOf,
  gamesBefore = 0,
): LineGame {
  const member = isGap(game) ? line.member : game.member;
  const overrides = member === line.member ? line : undefined;
  const form: Form = member === undefined ? { average: rules.vacancy } : formOf(member);
  const isOwnAverage = overrides?.average === undefined;
  const average = overrides?.average ?? form.average;
  const newcomer = !game.blind && gamesBefore < (form.newcomerGames ?? 0) ? rules.newcomer : undefined;
  const fixedHandicap = game.blind ? rules.blindHandicap : newcomer?.handicap;
  return {
    member,
    average,
    handicap:
      overrides?.handicap ?? fixedHandicap ?? bowlerHandicap(rules, newcomer?.score ?? average, form.basis),
    total: pinsFor(rules, game, average, form.isBlindFree),
    teamTotal: newcomer?.score,
    entering: isOwnAverage ? form.entering : undefined,
    provisional: isOwnAverage && !newcomer ? form.provisional : undefined,
    blind: game.blind || undefined,
    vacant: game.vacant || undefined,
    counted: game.counted === false ? false : undefined,
    onLanes: game.onLanes || undefined,
  };
}

/**
 * Needs one game from each of a team's lines. Returns the sum of their averages. A newcomer's fixed score stands for
 * their average.
 */
export function sumOfAverages(column: readonly Pick<LineGame, "average" | "teamTotal">[]): number {
  return column.reduce((sum, { average, teamTotal }) => sum + (teamTotal ?? average), 0);
}

/** True if the team has any score in the match, or was given points. */
export function hasResult({ points, lines }: Pick<MatchSide, "points" | "lines">): boolean {
  return points > 0 || lines.some(({ games }) => games.length > 0);
}

/** Returns how many of the team's games have a score for every line. */
export function completeGamesOf({ games }: Pick<MatchSide, "games">): number {
  return games.filter(({ unfinished }) => !unfinished).length;
}

/** Returns how many counted games the member has for the team before the game at `index`. */
export function countedBefore({ lines }: StandingScores, member: number | undefined, index: number): number {
  const earlier = lines.flatMap(({ games }) => games.slice(0, index));
  return earlier.filter((game) => isCounted(game) && game.member === member).length;
}

function columnsOf({ games, teamSize }: LeagueRules, lines: readonly (readonly LineGame[])[]): GameColumn[] {
  return times(games, (game) => {
    const column = lines
      .map((line) => line[game])
      .filter((each): each is LineGame => each?.total !== undefined);
    return column.length === teamSize ? column : undefined;
  });
}

function ratedTeamGameOf(
  rules: LeagueRules,
  lines: GameColumn,
  opposite: GameColumn,
): RatedTeamGame | undefined {
  if (!lines) return undefined;
  const handicap = opposite ? teamHandicap(rules, sumOfAverages(lines), sumOfAverages(opposite)) : 0;
  return { lines, handicap, forfeit: isForfeit(rules, lines) };
}

function matchSideOf(
  rules: LeagueRules,
  { team, scores, lines }: RatedNight,
  own: RatedTeamGames,
  opposite?: RatedTeamGames,
): MatchSide {
  const won = winningsOf(rules, own, opposite);
  const points =
    scores.points ?? sumOfPoints([...won.games, won.series, ...won.lines].map((each) => each ?? 0));
  const games = own.map((rated, game) => teamGameOf(rated, won.games[game]));
  while (games.at(-1)?.unfinished) games.pop();
  return {
    team,
    bowledOn: scores.bowledOn,
    points,
    lost: Math.max(0, sumOfPoints([won.atStake, -points])),
    seriesPoints: won.series,
    games,
    lines: lines.map((line, place) => ({ points: won.lines[place] ?? 0, games: line })),
  };
}

function teamGameOf(rated?: RatedTeamGame, points?: number): TeamGame {
  if (!rated) return { scratch: 0, withHandicap: 0, unfinished: true };
  if (rated.forfeit) return { scratch: 0, withHandicap: 0, points, forfeit: true };
  const scratch = rated.lines.reduce((pins, { total = 0, teamTotal = total }) => pins + teamTotal, 0);
  return { scratch, withHandicap: pinsWithHandicap(rated), points };
}
