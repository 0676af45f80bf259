// Everything that a game shows: scorecards, who is up, the last ball and the winners.

import type { BallPlace, GameState, Order, Player } from "./game.ts";
import { type Profile, profileOf } from "./profile.ts";
import type { Scorecard } from "./scorecard.ts";
import type { ScoringName } from "./scoring.ts";
import { SIDES, type Side } from "./sides.ts";
import { scorecardOf } from "./total-only.ts";
import { firstUp, firstUpOn, lastBowled, type Turn, turnsOf } from "./turn.ts";

export interface NextUp {
  readonly frame: number;
  readonly ball: number;
  /** What the standing pins are worth. */
  readonly pinsUp: number;
  /** The member of a Baker lineup who is up. */
  readonly bowlerName?: string;
  /** The lane for this ball. Set only in pair order. */
  readonly lane?: Side;
}

/** The player who is up on one lane of a pair, and their next ball. */
export interface LaneTurn extends NextUp {
  readonly lane: Side;
  readonly player: number;
}

export interface PlayerCard extends Profile, Scorecard {
  readonly number: number;
  /** Identifies the person throughout a series. Absent if it follows from their player number: see `seatOf`. */
  readonly seat?: number;
  readonly withdrawn?: true;
  /** Set if the player was withdrawn because the game was ended early, rather than individually. */
  readonly ended?: true;
  /** Set if only the player's total is known. The card is then finished, with ten empty frames. */
  readonly totalOnly?: true;
  readonly totalWithHandicap: number;
  /** The player's next ball. Absent once they have finished or withdrawn. */
  readonly next?: NextUp;
}

export interface Scoreboard {
  readonly status: "playing" | "finished";
  readonly scoring: ScoringName;
  readonly order: Order;
  /** The most games that the series may have, if a limit was set. */
  readonly maxGames?: number;
  /** Who is up. Set only in rotation order, until the game is finished. */
  readonly turn?: NextUp & { readonly player: number };
  /** Who is up on each lane, the left first. Set only in pair order. A lane with nobody due has no entry. */
  readonly turns?: readonly LaneTurn[];
  readonly last?: BallPlace & { readonly pins: number; readonly mark: string };
  /** The winners' player numbers. Empty until the game is finished, and if it was ended too early to say. */
  readonly winners: readonly number[];
  readonly players: readonly PlayerCard[];
}

/**
 * Returns the game's scoreboard. Once the game is over, `winners` lists every player with the highest total
 * with handicap, among those who have not withdrawn. It is empty if a player who was cut off by the game being ended
 * could still have reached that total.
 */
export function scoreboardOf(game: GameState): Scoreboard {
  const turns = turnsOf(game);
  const players = game.players.map((player, index) => cardOf(game, player, index + 1, turns[index]));
  const up = firstUp(turns);
  return {
    status: up ? "playing" : "finished",
    scoring: game.scoring,
    order: game.order,
    maxGames: game.maxGames,
    turn: up && game.order === "rotation" ? { player: up.player, ...nextOf(up) } : undefined,
    turns: game.order === "pair" ? laneTurns(turns) : undefined,
    last: lastBall(game, players),
    winners: up ? [] : winnersOf(players),
    players,
  };
}

/** True if the game is over and `end` cut somebody off. If `winners` is empty too, that is the reason. */
export function wasEndedEarly({ status, players }: Pick<Scoreboard, "status" | "players">): boolean {
  return status === "finished" && players.some(({ ended }) => ended);
}

/** True if the player has a ball or a total. */
export function hasBowled({ totalOnly, frames }: Pick<PlayerCard, "totalOnly" | "frames">): boolean {
  return totalOnly === true || frames.some(({ balls }) => balls.length > 0);
}

function cardOf(game: GameState, player: Player, number: number, turn?: Turn): PlayerCard {
  const { total, penalty, maxPossible, finished, frames, totalOnly } = scorecardOf(player, game.scoring);
  // Every bowl rebuilds every player's card, so for speed this assigns to one object instead of spreading.
  return Object.assign({ number }, profileOf(player), {
    seat: player.seat,
    withdrawn: player.withdrawn || undefined,
    ended: player.ended,
    totalOnly,
    total,
    penalty,
    totalWithHandicap: total + (player.handicap ?? 0),
    maxPossible,
    finished,
    next: turn && nextOf(turn),
    frames,
  });
}

function nextOf({ frame, ball, rack, bowlerName, lane }: Turn): NextUp {
  return { frame, ball, pinsUp: rack.pinsUp, bowlerName, lane };
}

function laneTurns(turns: readonly (Turn | undefined)[]): LaneTurn[] {
  return SIDES.flatMap((lane) => {
    const up = firstUpOn(turns, lane);
    return up ? { player: up.player, ...nextOf(up), lane } : [];
  });
}

function lastBall(game: GameState, cards: readonly PlayerCard[]): Scoreboard["last"] {
  const place = lastBowled(game);
  if (!place) return undefined;
  const { player, frame, ball } = place;
  const marked = cards[player - 1]?.frames[frame - 1]?.balls[ball - 1];
  return marked && { player, frame, ball, pins: marked.pins, mark: marked.mark };
}

function winnersOf(players: readonly PlayerCard[]): number[] {
  const contenders = players.filter(({ withdrawn }) => !withdrawn);
  const top = Math.max(...contenders.map(({ totalWithHandicap }) => totalWithHandicap));
  if (players.some(({ ended, maxPossible, handicap = 0 }) => ended && maxPossible + handicap >= top)) return [];
  return contenders.filter(({ totalWithHandicap }) => totalWithHandicap === top).map(({ number }) => number);
}
