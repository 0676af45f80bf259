// Works out one match from its teams' scores: each game's average and handicap, the totals and the points.

import { times } from "../times.ts";
import { isForfeit, pinsFor } from "./absences.ts";
import { bowlerHandicap, teamHandicap } from "./averages.ts";
import type { League, LeagueRules } from "./league.ts";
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

/** One game from each of a team's lines, or undefined if some line has no score for it. */
type GameColumn = readonly LineGame[] | undefined;

/**
 * Needs two teams, or one with a bye. Returns each team's result in the match. The points that one team wins
 * are those that the other loses. The exception is a forfeit, after which it is possible that both teams lose
 * the points.
 */
export function reckonMatch(
  league: League,
  entrants: readonly TeamWithScores[],
  averageOf: AverageOf,
): MatchSide[] {
  const { rules } = league;
  const lines = entrants.map(({ scores }) =>
    scores.lines.map((line) => line.games.map((game) => rateGame(league, line, game, averageOf))),
  );
  const columns = lines.map((side) => columnsOf(rules, side));
  const teamGames = columns.map((own, side) =>
    own.map((column, game) => ratedTeamGameOf(rules, column, columns[1 - side]?.[game])),
  );
  return entrants.map((entrant, side) =>
    matchSideOf(rules, entrant, lines[side] ?? [], teamGames[side] ?? [], teamGames[1 - side]),
  );
}

/**
 * Returns one game of `line` with its average, handicap and pins. The line's overrides of the average and the
 * handicap apply only to the line's own member, not to a substitute in that game.
 */
export function rateGame(
  { rules, members }: League,
  line: Omit<StandingLine, "games">,
  game: StandingGame,
  averageOf: AverageOf,
): LineGame {
  const member = isGap(game) ? line.member : game.member;
  const overrides = member === line.member ? line : undefined;
  const average = overrides?.average ?? (member === undefined ? rules.vacancy : averageOf(member));
  return {
    member,
    average,
    handicap: overrides?.handicap ?? bowlerHandicap(rules, average, members[(member ?? 0) - 1]?.basis),
    total: pinsFor(rules, game, average),
    blind: game.blind || undefined,
    vacant: game.vacant || undefined,
    counted: game.counted === false ? false : undefined,
    onLanes: game.onLanes || undefined,
  };
}

/** Needs one game from each of a team's lines. Returns the sum of their averages. */
export function sumOfAverages(column: readonly Pick<LineGame, "average">[]): number {
  return column.reduce((sum, { average }) => sum + average, 0);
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
  { team, scores }: TeamWithScores,
  lines: readonly (readonly LineGame[])[],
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
  const scratch = rated.lines.reduce((pins, { total = 0 }) => pins + total, 0);
  return { scratch, withHandicap: pinsWithHandicap(rated), points };
}
