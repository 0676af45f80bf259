// What follows from a game and its fixture, which is the game's record of its league match and lineups: the teams'
// running totals, and the teams that carry over to the next game. None of it needs the league itself, so a phone can
// work it out offline. What the league gets is in lane-scores.ts, and who won in verdict.ts.

import type { GameState, Player, Setup } from "../bowling/game.ts";
import { hasBowled, type Scoreboard } from "../bowling/scoreboard.ts";
import { carriedOver, isMembersSeat } from "../bowling/series.ts";
import type { Fixture, FixtureLine, FixtureTeam } from "../bowling/teams.ts";
import { isForfeit } from "./forfeit.ts";

/**
 * The message with which a scorer's token is refused a day after a match's last ball. A phone compares
 * against it, to tell this refusal from the one that follows an ended invitation.
 */
export const MATCH_CLOSED =
  "This league match ended more than a day ago. Only the league's secretary or the alley can change it now.";

export interface RunningLine {
  readonly name?: string;
  readonly player?: number;
  readonly blind?: true;
  readonly vacant?: true;
  /** The line's pins so far, without handicap. */
  readonly total: number;
  /** What the team gets in place of `total`, in a league that gives a newcomer a fixed score. */
  readonly teamTotal?: number;
  readonly handicap: number;
  /** The member has no average yet, so the handicap or the blind score is a guess. */
  readonly provisional?: true;
}

export interface RunningTeam extends Pick<FixtureTeam, "team" | "name"> {
  readonly lines: readonly RunningLine[];
  readonly scratch: number;
  /** The team's own handicap plus the handicaps of its lines. */
  readonly handicap: number;
  readonly withHandicap: number;
  /** Set if the team has fewer bowlers than the league's legal lineup. */
  readonly forfeit?: true;
  /** Set if the team's handicap, or a blind's score, rests on a guess at somebody's average. */
  readonly provisional?: true;
}

type Cards = Pick<Scoreboard, "players">;

/**
 * Needs a game's fixture and scoreboard. Returns each team's pins so far, with blinds, vacancies and all
 * handicap.
 */
export function runningTotals({ teams, legalLineup = 1 }: Fixture, board: Cards): RunningTeam[] {
  const isAnyGuessed = teams.some(({ lines }) => lines.some(({ provisional }) => provisional));
  return teams.map(({ team, name, handicap: own = 0, lines: places }) => {
    const lines = places.map((line) => runningLine(line, board));
    const scratch = lines.reduce((pins, { total, teamTotal = total }) => pins + teamTotal, 0);
    const handicap = lines.reduce((pins, line) => pins + line.handicap, own);
    const forfeit = (lines.length > 0 && isForfeit({ legalLineup }, lines)) || undefined;
    const provisional = (own > 0 ? isAnyGuessed : lines.some((line) => line.provisional)) || undefined;
    return { team, name, lines, scratch, handicap, withHandicap: scratch + handicap, forfeit, provisional };
  });
}

/** Needs a place in a lineup, and its game's scoreboard. Returns its pins so far, or its blind or vacancy. */
export function runningLine(line: FixtureLine, { players }: Cards): RunningLine {
  const { member, player, name, absent, teamTotal, provisional } = line;
  const card = players[(player ?? 0) - 1];
  const handicap = line.handicap ?? card?.handicap ?? 0;
  if (member === undefined) return { vacant: true, total: absent, handicap };
  if (!card) return { name, blind: true, total: absent, handicap, provisional };
  const own = { name: card.name, player, provisional };
  if (card.withdrawn && !hasBowled(card)) return { ...own, blind: true, total: absent, handicap };
  return { ...own, total: card.total, teamTotal, handicap: card.handicap ?? 0 };
}

type Attendance = Pick<Player, "withdrawn" | "ended">;

/**
 * Returns each team's lineup for the game after `game`. A team gets its lineup from `given` if that is a later
 * revision than the one in `game`. Otherwise the team keeps its lineup, with a blind for each player who
 * withdrew individually, rather than by the game being ended early. If all the game's players withdrew
 * individually, none becomes a blind, so that the next game has somebody to bowl.
 */
export function lineupsAfter(
  game: { readonly league?: Fixture; readonly players: readonly Attendance[] },
  given: readonly Lineup[] = [],
): Lineup[] {
  const hasLeft = ({ withdrawn, ended }: Attendance): boolean => withdrawn === true && !ended;
  const haveAllLeft = game.players.every(hasLeft);
  const placeAfter = ({ member, player = 0 }: FixtureLine): LineupPlace => {
    if (member === undefined) return { vacant: true };
    const attendance = game.players[player - 1];
    return attendance && (haveAllLeft || !hasLeft(attendance)) ? { member } : { member, blind: true };
  };
  return (game.league?.teams ?? []).map(({ team, revision, lines }) => {
    const later = given.find((lineup) => lineup.team === team && lineup.revision > revision);
    return later ?? { team, revision, lines: lines.map(placeAfter) };
  });
}

/**
 * Needs the set-up that `judgeNext` returned after `game`. Returns it with the game's teams carried over, which
 * is what the next game has unless the desk changes the lineups or the league a handicap. Outside a league, returns `next` unchanged.
 */
export function withSameTeams(game: GameState, next: Setup): Setup {
  const { league } = game;
  if (!league) return next;
  const places = lineupsAfter(game).flatMap(({ lines }) => lines);
  const lines = league.teams.flatMap((team) => team.lines);
  const staying = lines.flatMap(({ player = 0 }, at) =>
    places[at]?.blind ? [] : (game.players[player - 1] ?? []),
  );
  const lineAfter = ({ player = 0, ...line }: FixtureLine): FixtureLine => {
    const bowler = game.players[player - 1];
    if (!bowler) return line;
    const number = staying.indexOf(bowler) + 1;
    return number
      ? { ...line, player: number }
      : { ...line, name: bowler.name, handicap: line.handicap ?? bowler.handicap ?? 0, teamTotal: undefined };
  };
  return {
    ...next,
    players: [...staying.map(carriedOver), ...next.players.filter(({ seat }) => !isMembersSeat(seat))],
    league: { ...league, teams: league.teams.map((team) => ({ ...team, lines: team.lines.map(lineAfter) })) },
  };
}

export interface LineupPlace {
  readonly member?: number;
  readonly blind?: boolean;
  readonly vacant?: boolean;
}

export interface Lineup extends Required<NewLineup> {
  /** Higher for a lineup that the desk gave later. */
  readonly revision: number;
}

export interface NewLineup {
  readonly team: number;
  /**
   * Empty for a team that does not bowl tonight, for example because it bowled in advance. @default the roster
   */
  readonly lines?: readonly LineupPlace[];
}
