// Who takes the points of a match: for each game and the series, by team and line against line.

import { times } from "../times.ts";
import { earnsPoints } from "./absences.ts";
import type { LeagueRules } from "./league.ts";

export interface RatedGame {
  readonly total?: number;
  readonly average: number;
  readonly handicap: number;
}

/** One team's game, once every line has it. */
export interface Effort {
  readonly lines: readonly RatedGame[];
  /** The team's own, beside its lines'. */
  readonly handicap: number;
  readonly forfeit: boolean;
}

/** A team's games in order, with nothing for one that it does not have yet. */
export type Efforts = readonly (Effort | undefined)[];

export interface Winnings {
  /** The team's own points, for each game that counts. */
  readonly games: readonly (number | undefined)[];
  /** The team's own, once the series counts. */
  readonly series?: number;
  /** Each line's, over the night. */
  readonly lines: readonly number[];
  /** What the games and series that count were worth in all. */
  readonly atStake: number;
}

/** What one game or series gave. */
interface Purse {
  readonly team: number;
  readonly lines: readonly number[];
  readonly atStake: number;
}

/** Needs no `opposite` for a bye. Guarantees that a game counts once both teams have it, and the series once all do. */
export function winningsOf(rules: LeagueRules, own: Efforts, opposite?: Efforts): Winnings {
  const { teamGame, teamSeries, bowlerGame, bowlerSeries } = rules.points;
  const games = times(rules.games, (game) =>
    purseOf(rules, teamGame, bowlerGame, [own[game]], opposite && [opposite[game]]),
  );
  const series = games.every(Boolean) ? purseOf(rules, teamSeries, bowlerSeries, own, opposite) : undefined;
  const purses = [...games, series].filter((purse) => purse !== undefined);
  return {
    games: games.map((purse) => purse?.team),
    series: series?.team,
    lines: times(rules.teamSize, (place) => sumOfPoints(purses.map(({ lines }) => lines[place] ?? 0))),
    atStake: sumOfPoints(purses.map(({ atStake }) => atStake)),
  };
}

/** Needs points of two decimals, or halves of them. Guarantees their exact sum, in whatever order they come. */
export function sumOfPoints(points: readonly number[]): number {
  return points.reduce((thousandths, each) => thousandths + Math.round(each * 1000), 0) / 1000;
}

/** Needs a game that is not forfeit. Guarantees the pins with handicap of one line, or without a `place` of the team. */
export function pinsWithHandicap({ lines, handicap }: Effort, place?: number): number {
  return place === undefined
    ? lines.reduce((pins, game) => pins + pinsOf(game), handicap)
    : pinsOf(lines[place]);
}

function purseOf(
  rules: LeagueRules,
  forTeam: number,
  forLine: number,
  own: Efforts,
  opposite: Efforts = [],
): Purse | undefined {
  if (own.includes(undefined) || opposite.includes(undefined)) return undefined;
  const ours = own.filter(isBowled);
  const theirs = opposite.filter(isBowled);
  return {
    team: forTeam * shareOf(rules, ours, theirs),
    lines: forLine
      ? (ours[0]?.lines ?? []).map((_, place) => forLine * shareOf(rules, ours, theirs, place))
      : [],
    atStake: forTeam + forLine * rules.teamSize,
  };
}

/** All, half or none, from the games that each team did not forfeit. */
function shareOf(
  rules: LeagueRules,
  ours: readonly Effort[],
  theirs: readonly Effort[],
  place?: number,
): number {
  if (ours.length === 0) return 0;
  if (theirs.length === 0) {
    const games = ours.flatMap(({ lines }) => (place === undefined ? lines : lines.slice(place, place + 1)));
    return earnsPoints(rules, games) ? 1 : 0;
  }
  return (Math.sign(pinsIn(ours, place) - pinsIn(theirs, place)) + 1) / 2;
}

function pinsIn(efforts: readonly Effort[], place?: number): number {
  return efforts.reduce((pins, effort) => pins + pinsWithHandicap(effort, place), 0);
}

function pinsOf(game?: RatedGame): number {
  return (game?.total ?? 0) + (game?.handicap ?? 0);
}

function isBowled(effort?: Effort): effort is Effort {
  return effort !== undefined && !effort.forfeit;
}
