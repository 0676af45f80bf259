// A party as the desk speaks of it: its name, what it was sold, and what it would lose with its lane.

import { framesLeft, minutesLeft, partyOnLane } from "../../../domain/alley/party.ts";
import { scoringOf } from "../../../domain/bowling/scoring.ts";
import type { BoardLane, Game } from "../../client/index.ts";
import { counted } from "../../words.ts";
import { gameTitle, matchInWords, namesIn } from "../shared/words.ts";
import { minutesInWords, useNow } from "./alley-time.ts";

/** What the board says about the party on a lane. */
export type PartySummary = Omit<BoardLane, "number" | "version" | "closed">;

/** Returns what the board would say about the game's party, but for the frame. */
export function summaryOf(game: Game): PartySummary {
  return {
    ...partyOnLane(game),
    gameId: game.id,
    gameVersion: game.version,
    gameNumber: game.series.number,
    status: game.status,
    scoring: game.scoring,
    framesLeft: framesLeft(game),
    party: game.party,
    teams: game.league?.teams.map(({ name }) => name),
    players: game.players.map(({ name, total, handicap, bumpers, withdrawn }) => ({
      name,
      total,
      handicap,
      bumpers: bumpers || undefined,
      withdrawn: withdrawn || undefined,
    })),
  };
}

/** A board that is too large leaves the names out of its last lanes. */
export function partyName({ party, teams, players }: PartySummary): string {
  return party ?? (teams ? matchInWords(teams) : players ? namesIn({ players }) : "A party");
}

/**
 * Returns a player's total with handicap, or scratch in a league's match. Its game keeps the handicaps that it began
 * with, and the league may have recorded others since.
 */
export function shownTotal(
  { total, handicap = 0 }: { total: number; handicap?: number },
  isMatch: boolean,
): number {
  return isMatch ? total : total + handicap;
}

/** Returns the games sold in all, or undefined for a party with no limit on them. */
export function gamesSold({ gameNumber = 1, gamesLeft }: PartySummary): number | undefined {
  return gamesLeft === undefined ? undefined : gameNumber + gamesLeft;
}

/** Such as "Game 1 of 3". */
export function gameInWords(party: PartySummary): string {
  const sold = gamesSold(party);
  return `${gameTitle(party.gameNumber ?? 1, scoringOf(party))}${sold ? ` of ${sold}` : ""}`;
}

/** Such as ["the rest of game 2, from frame 4", "1 more game", "25 min of their time"]. Empty for a party that has nothing left to bowl. */
export function stillToBowl(party: PartySummary, now: number): string[] {
  const { status, gameNumber = 1, frame, gamesLeft } = party;
  const minutes = minutesLeft(party, now);
  const { words } = scoringOf(party);
  const from = frame ? `, from ${words.frame} ${frame}` : "";
  return [
    status === "playing" ? `the rest of ${words.game} ${gameNumber}${from}` : [],
    gamesLeft ? counted(gamesLeft, `more ${words.game}`) : [],
    minutes ? `${minutesInWords(minutes)} of their time` : [],
  ].flat();
}

/** Lists what a party cannot bowl if it loses its lane. */
export function Losses({ lane }: { lane: PartySummary }) {
  return (
    <ul class="losses">
      {stillToBowl(lane, useNow()).map((loss) => (
        <li key={loss}>{loss}</li>
      ))}
    </ul>
  );
}
