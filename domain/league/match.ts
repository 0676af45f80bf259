// Reckons one match from its teams' scores: each game's average and handicap, the totals and the points.

import { times } from "../times.ts";
import { isForfeit, pinsFor } from "./absences.ts";
import { bowlerHandicap, teamHandicap } from "./averages.ts";
import type { League, LeagueRules } from "./league.ts";
import { type Effort, type Efforts, pinsWithHandicap, sumOfPoints, winningsOf } from "./points.ts";
import { isGap, type StandingGame, type StandingLine, type StandingScores } from "./scores.ts";

/** Gives the average that a member bowls off in the week at hand. */
export type AverageOf = (member: number) => number;

export interface LineGame {
  readonly member?: number;
  readonly average: number;
  readonly handicap: number;
  /** Without handicap. A gap has none. */
  readonly total?: number;
  readonly blind?: true;
  readonly vacant?: true;
  readonly counted?: false;
  /** It is what was bowled on the lanes. */
  readonly onLanes?: true;
}

export interface MatchLine {
  readonly points: number;
  readonly games: readonly LineGame[];
}

export interface TeamGame {
  readonly scratch: number;
  readonly withHandicap: number;
  /** The team's own, once the game counts. */
  readonly points?: number;
  readonly forfeit?: true;
  /** A line lacks it though a later game is whole. It has no pins until that gap is filled. */
  readonly unfinished?: true;
}

export interface MatchSide {
  readonly team: number;
  /** All that the team and its lines won, unless the secretary has overruled it. */
  readonly points: number;
  readonly lost: number;
  /** The team's own, once the series counts. */
  readonly seriesPoints?: number;
  /** As far as the last game that every line has. */
  readonly games: readonly TeamGame[];
  readonly lines: readonly MatchLine[];
}

export interface Entrant {
  readonly team: number;
  readonly scores: StandingScores;
}

type Column = readonly LineGame[] | undefined;

/** Needs one team or two. Guarantees that what one of two wins, the other loses, unless a forfeit leaves it unwon. */
export function reckonMatch(league: League, entrants: readonly Entrant[], averageOf: AverageOf): MatchSide[] {
  const { rules } = league;
  const lines = entrants.map(({ scores }) =>
    scores.lines.map((line) => line.games.map((game) => rateGame(league, line, game, averageOf))),
  );
  const columns = lines.map((side) => columnsOf(rules, side));
  const efforts = columns.map((own, side) =>
    own.map((column, game) => effortOf(rules, column, columns[1 - side]?.[game])),
  );
  return entrants.map((entrant, side) =>
    sideOf(rules, entrant, lines[side] ?? [], efforts[side] ?? [], efforts[1 - side]),
  );
}

/** Guarantees the average, the handicap and the pins of one game of `line`, whose overrulings hold for its own member. */
export function rateGame(
  { rules, members }: League,
  line: Omit<StandingLine, "games">,
  game: StandingGame,
  averageOf: AverageOf,
): LineGame {
  const member = isGap(game) ? line.member : game.member;
  const overruled = member === line.member ? line : undefined;
  const average = overruled?.average ?? (member === undefined ? rules.vacancy : averageOf(member));
  return {
    member,
    average,
    handicap: overruled?.handicap ?? bowlerHandicap(rules, average, members[(member ?? 0) - 1]?.basis),
    total: pinsFor(rules, game, average),
    blind: game.blind || undefined,
    vacant: game.vacant || undefined,
    counted: game.counted === false ? false : undefined,
    onLanes: game.onLanes || undefined,
  };
}

/** Guarantees what a team's lines average together in one game. */
export function sumOfAverages(column: readonly Pick<LineGame, "average">[]): number {
  return column.reduce((sum, { average }) => sum + average, 0);
}

function columnsOf({ games, teamSize }: LeagueRules, lines: readonly (readonly LineGame[])[]): Column[] {
  return times(games, (game) => {
    const column = lines
      .map((line) => line[game])
      .filter((each): each is LineGame => each?.total !== undefined);
    return column.length === teamSize ? column : undefined;
  });
}

function effortOf(rules: LeagueRules, lines: Column, opposite: Column): Effort | undefined {
  if (!lines) return undefined;
  const handicap = opposite ? teamHandicap(rules, sumOfAverages(lines), sumOfAverages(opposite)) : 0;
  return { lines, handicap, forfeit: isForfeit(rules, lines) };
}

function sideOf(
  rules: LeagueRules,
  { team, scores }: Entrant,
  lines: readonly (readonly LineGame[])[],
  own: Efforts,
  opposite?: Efforts,
): MatchSide {
  const won = winningsOf(rules, own, opposite);
  const points =
    scores.points ?? sumOfPoints([...won.games, won.series, ...won.lines].map((each) => each ?? 0));
  const games = own.map((effort, game) => teamGameOf(effort, won.games[game]));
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

function teamGameOf(effort?: Effort, points?: number): TeamGame {
  if (!effort) return { scratch: 0, withHandicap: 0, unfinished: true };
  if (effort.forfeit) return { scratch: 0, withHandicap: 0, points, forfeit: true };
  const scratch = effort.lines.reduce((pins, { total = 0 }) => pins + total, 0);
  return { scratch, withHandicap: pinsWithHandicap(effort), points };
}
