// A team's scores for one night: those that the secretary entered, those from the lanes, and how the two are
// merged.

import { judgeTotal } from "../bowling/total-only.ts";
import { allow, mapRulings, type Ruling, refuse } from "../ruling.ts";
import { times } from "../times.ts";
import { type League, type LeagueRules, memberOf, refusalOfTooHigh } from "./league.ts";
import { rulesIn } from "./past.ts";

/**
 * One line's score in one game. With no `total`, `blind` or `vacant` it is a gap: the score is not known yet,
 * or is to come from the lanes.
 */
export interface GameScore {
  readonly total?: number;
  readonly blind?: boolean;
  readonly vacant?: boolean;
  /** The member for this game, if not the line's own: a substitute who came in during the series. */
  readonly member?: number;
  /** False keeps the game out of the bowler's average. */
  readonly counted?: boolean;
}

export interface LineScores {
  readonly member?: number;
  /** `average` and `handicap` override what the rules would give the line's own member. */
  readonly average?: number;
  readonly handicap?: number;
  readonly games: readonly GameScore[];
}

export interface Scores {
  /** One line for each position in the lineup, or no lines at all. */
  readonly lines: readonly LineScores[];
  /** Overrides the points that the team won. */
  readonly points?: number;
  /** The day on which the team bowled, if it bowled ahead or late. @default the week's date */
  readonly bowledOn?: string;
}

export interface TeamScores {
  readonly entered?: Scores;
  readonly bowled?: Scores;
}

/**
 * One game of the scores that count, as `standingScores` merges them. It always names its member, unless it is
 * a vacancy or a gap. `onLanes` is set if it agrees with what was bowled on the lanes.
 */
export interface StandingGame extends GameScore {
  readonly onLanes?: boolean;
}

export interface StandingLine extends LineScores {
  readonly games: readonly StandingGame[];
}

export interface StandingScores extends Scores {
  readonly lines: readonly StandingLine[];
}

/** The lowest handicap that a secretary may give. Stored handicaps are counted up from it, so it can never change. */
export const LOWEST_HANDICAP = -300;

const GAP: GameScore = {};

/** True for a game that has no score yet. */
export function isGap({ total, blind, vacant }: GameScore): boolean {
  return total === undefined && !blind && !vacant;
}

/** Returns the number of the last game for which any line has a score, or 0 if there is none. */
export function gamesIn(scores?: Scores): number {
  return (scores?.lines ?? []).reduce((most, { games }) => Math.max(most, withoutLastGaps(games).length), 0);
}

/** True if the team has any game, entered or bowled, or an override of its points. */
export function hasScores({ entered, bowled }: TeamScores): boolean {
  return gamesIn(entered) + gamesIn(bowled) > 0 || entered?.points !== undefined;
}

/**
 * Returns the scores that count: each game as the secretary entered it, or else as it was bowled on the lanes.
 * A score from the lanes is dropped if the secretary has entered the same member on another line of the same
 * game.
 */
export function standingScores({ entered, bowled }: TeamScores = {}): StandingScores {
  const count = Math.max(gamesIn(entered), gamesIn(bowled));
  const lines = times(
    Math.max(entered?.lines.length ?? 0, bowled?.lines.length ?? 0),
    (place): StandingLine => {
      const own = entered?.lines[place];
      const all = times(count, (game) => standingGame({ entered, bowled }, place, game));
      const games = withoutLastGaps(all);
      const member = own?.member ?? games.find((game) => !isGap(game))?.member;
      return { member, average: own?.average, handicap: own?.handicap, games };
    },
  );
  return { lines, points: entered?.points, bowledOn: entered?.bowledOn };
}

/**
 * Needs `column`, which has one score for each line. Returns the scores with those as game `number`. An empty
 * `column` makes that game a gap on every line.
 */
export function withGameScores(
  scores: Scores | undefined,
  number: number,
  column: readonly GameScore[],
): Scores {
  const count = Math.max(gamesIn(scores), number);
  const lines = times(Math.max(column.length, scores?.lines.length ?? 0), (place) => {
    const games = times(count, (game) =>
      game === number - 1 ? (column[place] ?? GAP) : gameAt(scores, place, game),
    );
    const member = games.find((game) => game.member !== undefined)?.member;
    const brief = games.map((game) => (game.member === member ? { ...game, member: undefined } : game));
    return { member, games: withoutLastGaps(brief) };
  });
  return { lines: gamesIn({ lines }) > 0 ? lines : [] };
}

/**
 * Returns the scores, or a refusal if they break the rules of `week`, which by default are the latest, or put a
 * member on two lines of one game. The lines of the `opposite` team are included in that check.
 */
export function judgeScores(
  league: League,
  scores: Scores,
  opposite?: TeamScores,
  week?: number,
): Ruling<Scores> {
  const rules = rulesIn(league, week);
  const { teamSize } = rules;
  if (scores.lines.length !== teamSize && scores.lines.length > 0)
    return impossible(`A team has ${teamSize} lines, not ${scores.lines.length}. An empty place is vacant.`);
  const lines = mapRulings(scores.lines, (line, place) =>
    judgeLine({ ...league, rules }, line, `Line ${place + 1}`),
  );
  if (!lines.ok) return lines;
  const match = [standingScores({ entered: scores }), standingScores(opposite)].flatMap((side) => side.lines);
  for (let game = 0; game < gamesIn(scores); game++) {
    const twice = firstRepeated(match.map(({ games }) => games[game]?.member));
    if (twice) return impossible(`${memberOf(league, twice)?.name} is on two lines of game ${game + 1}.`);
  }
  return allow(scores);
}

/** Returns the number of every member that the scores name, entered or bowled. A number may come more than once. */
export function membersNamedIn({ entered, bowled }: TeamScores): number[] {
  const lines = [...(entered?.lines ?? []), ...(bowled?.lines ?? [])];
  return lines.flatMap((line) => [line, ...line.games].flatMap(({ member }) => member ?? []));
}

/** Returns the first number that appears for a second time, or undefined if none does. */
export function firstRepeated(numbers: readonly (number | undefined)[]): number | undefined {
  return numbers.find((number, index) => number !== undefined && numbers.indexOf(number) < index);
}

/** Returns the refusal for impossible scores or lineups. */
export function impossible(detail: string): Ruling<never> {
  return refuse("impossible-scores", detail);
}

function judgeLine({ rules, members }: League, line: LineScores, where: string): Ruling<unknown> {
  if (line.games.length > rules.games)
    return impossible(`${where} has ${line.games.length} games, and the league bowls ${rules.games}.`);
  const unknown = [line, ...line.games].find(
    ({ member }) => member !== undefined && !memberOf({ members }, member),
  );
  if (unknown) return impossible(`${where} names member ${unknown.member}, who is not in the league.`);
  const tooHigh = refusalOfTooHigh(rules, { average: line.average, handicap: line.handicap }, `${where}'s`);
  return (
    tooHigh ??
    mapRulings(line.games, (game, index) => judgeGame(rules, game, line, `${where}, game ${index + 1}`))
  );
}

function judgeGame(
  { scoring }: LeagueRules,
  game: GameScore,
  line: LineScores,
  where: string,
): Ruling<GameScore> {
  const { total, blind, vacant, member, counted } = game;
  if ([total !== undefined, blind, vacant].filter(Boolean).length > 1)
    return impossible(`${where} can have only one of a total, a blind and a vacancy.`);
  if (vacant && member !== undefined) return impossible(`${where} is vacant, so it has no member.`);
  if (isGap(game) && (member !== undefined || counted === false)) return impossible(`${where} has no total.`);
  if (!isGap(game) && !vacant && (member ?? line.member) === undefined)
    return impossible(`${where} needs a member. A place that nobody holds is vacant.`);
  const possible = judgeTotal(total ?? 0, scoring);
  return possible.ok ? allow(game) : refuse(possible.code, `${where}: ${possible.detail}`);
}

function standingGame({ entered, bowled }: TeamScores, place: number, game: number): StandingGame {
  const fromSecretary = gameAt(entered, place, game);
  const fromLanes = gameAt(bowled, place, game);
  if (isGap(fromLanes)) return fromSecretary;
  const agree = fromSecretary.total === fromLanes.total && fromSecretary.member === fromLanes.member;
  if (!isGap(fromSecretary)) return agree ? { ...fromSecretary, onLanes: true } : fromSecretary;
  const isElsewhere = entered?.lines.some(
    (_, other) => gameAt(entered, other, game).member === fromLanes.member,
  );
  return fromLanes.member !== undefined && isElsewhere ? GAP : { ...fromLanes, onLanes: true };
}

function gameAt(scores: Scores | undefined, place: number, index: number): GameScore {
  const line = scores?.lines[place];
  const game = line?.games[index];
  if (!game || isGap(game)) return GAP;
  const { total, blind, vacant, counted } = game;
  return { total, blind, vacant, counted, member: vacant ? undefined : (game.member ?? line.member) };
}

function withoutLastGaps<Game extends GameScore>(games: readonly Game[]): readonly Game[] {
  let length = games.length;
  while (length > 0 && isGap(games[length - 1] ?? GAP)) length--;
  return length === games.length ? games : games.slice(0, length);
}
