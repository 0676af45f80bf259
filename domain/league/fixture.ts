// What a game on the lanes knows of its league match, and what follows from the two together.

import type { PlayerCard, Scoreboard } from "../bowling/scoreboard.ts";
import type { Fixture, FixtureBoard, FixtureLine, FixtureTeam } from "../bowling/teams.ts";
import { isForfeit } from "./absences.ts";
import type { GameScore } from "./scores.ts";

/** Why a scorer's token is refused, which a phone must tell from a link that was ended. */
export const MATCH_CLOSED =
  "This league match ended more than a day ago. Only the league's secretary or the alley can change it now.";

export interface RunningLine {
  readonly name?: string;
  readonly player?: number;
  readonly blind?: true;
  readonly vacant?: true;
  /** Without handicap. */
  readonly total: number;
  readonly handicap: number;
}

export interface RunningTeam extends Pick<FixtureTeam, "team" | "name"> {
  readonly lines: readonly RunningLine[];
  readonly scratch: number;
  /** The team's own and its lines'. */
  readonly handicap: number;
  readonly withHandicap: number;
  /** Too few of its lines are bowled. */
  readonly forfeit?: true;
}

type Cards = Pick<Scoreboard, "players">;

/** Guarantees each team's pins so far, with its blinds, its vacancies and its whole handicap. */
export function runningTotals({ teams, legalLineup = 1 }: Fixture, board: Cards): RunningTeam[] {
  return teams.map(({ team, name, handicap: own = 0, lines: places }) => {
    const lines = places.map((line) => runningLine(line, board));
    const scratch = lines.reduce((pins, { total }) => pins + total, 0);
    const handicap = lines.reduce((pins, line) => pins + line.handicap, own);
    const forfeit = (lines.length > 0 && isForfeit({ legalLineup }, lines)) || undefined;
    return { team, name, lines, scratch, handicap, withHandicap: scratch + handicap, forfeit };
  });
}

/**
 * Guarantees the team with more pins, or both in a tie, once a game between two teams is over. One that forfeits
 * cannot win. Nobody has won while a team's pins are not in this game, or lack those of somebody who gave up.
 */
export function gameWinners(board: FixtureBoard): RunningTeam[] {
  const teams = board.league && board.status === "finished" ? runningTotals(board.league, board) : [];
  const isWhole = ({ lines }: RunningTeam): boolean =>
    lines.length > 0 && lines.every(({ blind, player = 0 }) => blind || !board.players[player - 1]?.withdrawn);
  if (teams.length < 2 || !teams.every(isWhole)) return [];
  const legal = teams.filter(({ forfeit }) => !forfeit);
  return legal.filter((team) => legal.every((other) => other.withHandicap <= team.withHandicap));
}

/**
 * Guarantees what the game gives the league for each place of `team`, and nothing at all until somebody has finished.
 * Whoever withdrew before their first ball is a blind. Whoever withdrew later leaves a gap, for the secretary to fill.
 */
export function scoresFromLanes({ lines }: FixtureTeam, board: Scoreboard): GameScore[] {
  if (!board.players.some(isFinished)) return [];
  return lines.map((line) => {
    const { member } = line;
    const { blind, vacant } = runningLine(line, board);
    const card = board.players[(line.player ?? 0) - 1];
    if (blind || vacant || !card) return { member, blind, vacant };
    if (!isFinished(card)) return {};
    const simulated = card.frames.some(({ balls }) => balls.some((ball) => ball.simulated));
    return { member, total: card.total, counted: simulated ? false : undefined };
  });
}

/** True for a player whose total goes to the league. */
export function isFinished({ finished, withdrawn }: PlayerCard): boolean {
  return finished && !withdrawn;
}

function runningLine(
  { member, player, name, handicap = 0, absent }: FixtureLine,
  { players }: Cards,
): RunningLine {
  const card = players[(player ?? 0) - 1];
  if (member === undefined) return { vacant: true, total: absent, handicap };
  if (!card) return { name, blind: true, total: absent, handicap };
  const neverBowled = card.withdrawn && !card.totalOnly && card.frames.every(({ balls }) => balls.length === 0);
  const own = { name: card.name, player, handicap: card.handicap ?? 0 };
  return neverBowled ? { ...own, blind: true, total: absent } : { ...own, total: card.total };
}
