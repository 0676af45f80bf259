// Everything that a game shows: scorecards, who is up, the last ball and the winners.

import type { BallPlace, GameState, Order, Player } from "./game.ts";
import { type Profile, profileOf } from "./profile.ts";
import type { Scorecard } from "./scorecard.ts";
import type { ScoringName } from "./scoring.ts";
import { SIDES, type Side } from "./sides.ts";
import { scorecardOf } from "./total-only.ts";
import { firstUp, firstUpOn, lastBowled, type Turn, turnsOf } from "./turn.ts";

export interface Next {
  readonly frame: number;
  readonly ball: number;
  readonly pinsUp: number;
  /** Which of a Baker lineup is up. */
  readonly bowlerName?: string;
  /** Only in pair order. */
  readonly lane?: Side;
}

/** Who is up on one lane of a pair. */
export interface LaneTurn extends Next {
  readonly lane: Side;
  readonly player: number;
}

export interface PlayerCard extends Profile, Scorecard {
  readonly number: number;
  /** Who they are across a series, if they came from an earlier game. See `seatOf`. */
  readonly seat?: number;
  readonly withdrawn?: true;
  /** They were withdrawn by the game being ended, and not by hand. */
  readonly ended?: true;
  /** Only their score is known: they are finished, with ten empty frames. */
  readonly totalOnly?: true;
  readonly totalWithHandicap: number;
  /** Absent once they have finished or withdrawn. */
  readonly next?: Next;
}

export interface Scoreboard {
  readonly status: "playing" | "finished";
  readonly scoring: ScoringName;
  readonly order: Order;
  /** How many games its series may have, if a limit was set. */
  readonly maxGames?: number;
  /** Only in rotation, and until the game is finished. */
  readonly turn?: Next & { readonly player: number };
  /** Only in pair order: one for each lane that somebody is due on, the left first. */
  readonly turns?: readonly LaneTurn[];
  readonly last?: BallPlace & { readonly pins: number; readonly mark: string };
  /** Empty until the game is finished. */
  readonly winners: readonly number[];
  readonly players: readonly PlayerCard[];
}

/** Guarantees, once the game is over, every player in `winners` who has the top score and has not withdrawn. */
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

function cardOf(game: GameState, player: Player, number: number, turn?: Turn): PlayerCard {
  const { total, maxPossible, finished, frames, totalOnly } = scorecardOf(player, game.scoring);
  // Every bowl builds every card, so the card is filled in place and not copied.
  return Object.assign({ number }, profileOf(player), {
    seat: player.seat,
    withdrawn: player.withdrawn || undefined,
    ended: player.ended,
    totalOnly,
    total,
    totalWithHandicap: total + (player.handicap ?? 0),
    maxPossible,
    finished,
    next: turn && nextOf(turn),
    frames,
  });
}

function nextOf({ frame, ball, rack, bowlerName, lane }: Turn): Next {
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
  return contenders.filter(({ totalWithHandicap }) => totalWithHandicap === top).map(({ number }) => number);
}
