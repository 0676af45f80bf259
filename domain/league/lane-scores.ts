// The scores that a league gets from a game that was bowled on the lanes.

import type { PlayerCard, Scoreboard } from "../bowling/scoreboard.ts";
import type { FixtureTeam } from "../bowling/teams.ts";
import { runningLine } from "./fixture.ts";
import type { GameScore } from "./scores.ts";

/**
 * Returns the score that the league gets from the game for each of the team's lines, or an empty list until
 * some player has finished. A player who withdrew before their first ball is a blind. One who withdrew later
 * gets no score, and the secretary must enter one.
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
    return { member, total: card.total, counted: simulated || card.bumpers ? false : undefined };
  });
}

/** True if the player has finished without withdrawing, so that their total goes to the league. */
export function isFinished({ finished, withdrawn }: PlayerCard): boolean {
  return finished && !withdrawn;
}
