// The points of a match: for each game and for the series, team against team and line against line.

import { times } from "../times.ts";
import { earnsPoints } from "./absences.ts";
import type { LeagueRules } from "./league.ts";

export interface RatedGame {
  readonly total?: number;
  /** What the team gets in place of `total`, for a newcomer. */
  readonly teamTotal?: number;
  readonly average: number;
  readonly handicap: number;
  readonly blind?: true;
}

/** One team's game in which every line has a score. */
export interface RatedTeamGame {
  readonly lines: readonly RatedGame[];
  /** The team's own handicap, apart from those of its lines. */
  readonly handicap: number;
  readonly forfeit: boolean;
}

/** A team's games in order, with undefined for one in which some line has no score yet. */
export type RatedTeamGames = readonly (RatedTeamGame | undefined)[];

export interface Winnings {
  /** The team's own points for each game, or undefined for a game that does not count yet. */
  readonly games: readonly (number | undefined)[];
  /** The team's own points for the series. Absent until the series counts. */
  readonly series?: number;
  /** Each line's points over the whole night. */
  readonly lines: readonly number[];
  /** All the points that could be won in the games and the series that count so far. */
  readonly atStake: number;
}

/** The points that a team and its lines won in one contest, which is a game or the series. */
interface ContestPoints {
  readonly team: number;
  readonly lines: readonly number[];
  readonly atStake: number;
}

/**
 * Needs the games of a team and of its opponent, or no `opposite` for a bye. Returns the points that the team
 * won. A game counts once both teams have completed it, and the series counts once every game does.
 */
export function winningsOf(rules: LeagueRules, own: RatedTeamGames, opposite?: RatedTeamGames): Winnings {
  const { teamGame, teamSeries, bowlerGame, bowlerSeries } = rules.points;
  const games = times(rules.games, (game) =>
    contestPoints(rules, teamGame, bowlerGame, [own[game]], opposite && [opposite[game]]),
  );
  const series = games.every(Boolean)
    ? contestPoints(rules, teamSeries, bowlerSeries, own, opposite)
    : undefined;
  const contests = [...games, series].filter((contest) => contest !== undefined);
  return {
    games: games.map((contest) => contest?.team),
    series: series?.team,
    lines: times(rules.teamSize, (place) => sumOfPoints(contests.map(({ lines }) => lines[place] ?? 0))),
    atStake: sumOfPoints(contests.map(({ atStake }) => atStake)),
  };
}

/**
 * Needs points with at most two decimals, or halves of such points. Returns their exact sum. It adds whole
 * thousandths, so that floating-point error cannot make the sum depend on the order.
 */
export function sumOfPoints(points: readonly number[]): number {
  return points.reduce((thousandths, each) => thousandths + Math.round(each * 1000), 0) / 1000;
}

/**
 * Needs a game that was not forfeited. Returns the pins with handicap of the line at index `place`, or of the
 * whole team if `place` is absent.
 */
export function pinsWithHandicap({ lines, handicap }: RatedTeamGame, place?: number): number {
  return place === undefined
    ? lines.reduce((pins, game) => pins + pinsOf(game), handicap)
    : pinsOf(lines[place]);
}

function contestPoints(
  rules: LeagueRules,
  forTeam: number,
  forLine: number,
  own: RatedTeamGames,
  opposite: RatedTeamGames = [],
): ContestPoints | undefined {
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

/**
 * Needs the games that a team (`ours`) and its opponent (`theirs`) did not forfeit. Returns the share of the
 * points that the team wins, or that its line at index `place` wins: 1, 0.5 for a tie, or 0.
 */
function shareOf(
  rules: LeagueRules,
  ours: readonly RatedTeamGame[],
  theirs: readonly RatedTeamGame[],
  place?: number,
): number {
  if (ours.length === 0) return 0;
  if (theirs.length === 0) {
    const games = ours.flatMap(({ lines }) => (place === undefined ? lines : lines.slice(place, place + 1)));
    return earnsPoints(rules, games) ? 1 : 0;
  }
  const goesWithTeam = rules.blindAgainstBlind === "team" && isBlindIn([...ours, ...theirs], place);
  const decider = goesWithTeam ? undefined : place;
  return (Math.sign(pinsIn(ours, decider) - pinsIn(theirs, decider)) + 1) / 2;
}

function isBlindIn(games: readonly RatedTeamGame[], place = -1): boolean {
  return games.every(({ lines }) => lines[place]?.blind);
}

function pinsIn(games: readonly RatedTeamGame[], place?: number): number {
  return games.reduce((pins, game) => pins + pinsWithHandicap(game, place), 0);
}

function pinsOf(game?: RatedGame): number {
  return (game?.teamTotal ?? game?.total ?? 0) + (game?.handicap ?? 0);
}

function isBowled(game?: RatedTeamGame): game is RatedTeamGame {
  return game !== undefined && !game.forfeit;
}
