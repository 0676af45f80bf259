// The lines of the JSON file that holds an account's or an alley's games. export-draft.ts puts them in order, and
// files/games/archive.ts reads them back.

import type { Order } from "../../domain/bowling/game.ts";
import { dateOf } from "../../domain/bowling/game-date.ts";
import type { Metadata } from "../../domain/bowling/metadata.ts";
import { profileOf } from "../../domain/bowling/profile.ts";
import type { ScoringName } from "../../domain/bowling/scoring.ts";
import { seatOf } from "../../domain/bowling/series.ts";
import type { NewPlayer } from "../../domain/bowling/setup.ts";
import { lineOrTotalOf, pastScoreOf } from "../../domain/bowling/total-only.ts";
import type { Game, MyResult } from "./types.ts";

export interface ExportedPlayer extends NewPlayer {
  readonly withdrawn?: true;
  /** They were withdrawn because the game was ended early. */
  readonly ended?: true;
  /** The player's number on the line that `previous` names. */
  readonly was?: number;
  /** Set only for somebody who missed a line of their series and came back. It is the same on each of their lines. */
  readonly person?: number;
  /** They did not withdraw, and are not on the series' next line. */
  readonly sitsOut?: true;
  readonly me?: true;
  readonly regular?: string;
}

/** One line of the file. It has `playedAt` or `playedOn`. */
export interface ExportedGame {
  readonly id: string;
  readonly previous?: string;
  /** The game's number in its series. Only an account's export has it. */
  readonly number?: number;
  readonly playedAt?: string;
  readonly playedOn?: string;
  readonly scoring: ScoringName;
  readonly order: Order;
  readonly maxGames?: number;
  readonly metadata?: Metadata;
  readonly tags?: Metadata;
  /** Set if the line is only the account's result, which no game shows any longer. It has one player. */
  readonly result?: { readonly counted: boolean; readonly disputed?: true; readonly gameDeleted?: true };
  /** The account's result of this game is on another line, with the same id. */
  readonly resultApart?: true;
  readonly players: readonly ExportedPlayer[];
}

/** A game, with the number of the player who is the account (`me`), or the players who are an alley's regulars. */
export interface OwnedGame extends Game {
  readonly me?: number;
  readonly tags?: Metadata;
  readonly regulars?: readonly { readonly player: number; readonly bowlerId: string }[];
}

/** A line that is not yet linked to its neighbours, with the seat of each of its players. */
export interface UnlinkedLine {
  readonly written: ExportedGame;
  readonly seats: readonly number[];
  /** In a league's match, it is the lineups that leave a player out. */
  readonly isMatch?: boolean;
}

export interface GameLine extends UnlinkedLine {
  /** Whether the game is over, and the account's player bowled it to the end. */
  readonly isMineFinished: boolean;
}

export function lineOfGame(game: OwnedGame): GameLine {
  const { id, scoring, order, maxGames, metadata } = game;
  const isOver = game.status === "finished";
  const players = game.players.map((card) => ({
    ...profileOf(card),
    ...pastScoreOf(lineOrTotalOf(card), scoring),
    withdrawn: card.withdrawn,
    // An import ends any game that has `ended`. In a reopened game, that would cut off whoever is bowling again.
    ended: (isOver && !card.finished && card.ended) || undefined,
    me: card.number === game.me || undefined,
    regular: game.regulars?.find(({ player }) => player === card.number)?.bowlerId,
  }));
  return {
    written: { id, ...dateOf(game), scoring, order, maxGames, metadata, tags: tagsOf(game), players },
    seats: game.players.map((card) => seatOf(game.series.number, card)),
    isMatch: game.league !== undefined,
    isMineFinished: isOver && game.players.some(({ number, finished }) => number === game.me && finished),
  };
}

/** A result from paper has no game, and so has an id of its own. */
export function idOfResult({ gameId, resultId }: MyResult): string {
  return gameId ?? resultId ?? "";
}

/** Returns a line whose only player is the account, under its `name`. */
export function lineOfResult(result: MyResult, name: string): ExportedGame {
  const { scoring, handicap, counted, disputed, gameDeleted } = result;
  return {
    id: idOfResult(result),
    ...dateOf(result),
    scoring,
    order: "rotation",
    tags: tagsOf(result),
    result: { counted, disputed, gameDeleted },
    players: [{ name, handicap, ...pastScoreOf(lineOrTotalOf(result), scoring), me: true }],
  };
}

/**
 * A result does not record its game's order or its player's seat. They are the same throughout a series, so they come
 * from one of the series' `games` in which the account played.
 */
export function seatedAmong(games: readonly UnlinkedLine[], result: ExportedGame): UnlinkedLine {
  for (const { written, seats } of games) {
    const seat = seats[written.players.findIndex(({ me }) => me)];
    if (seat !== undefined) return { written: { ...result, order: written.order }, seats: [seat] };
  }
  return { written: result, seats: [0] };
}

/** No player is `me` in the line that this returns, or an import could give the account two results for one game. */
export function apartFromResult({ id, ...game }: ExportedGame): ExportedGame {
  const players = game.players.map((player) => ({ ...player, me: undefined }));
  return { id, resultApart: true, ...game, tags: undefined, players };
}

/** Needs a series' lines in order. Gives each its `previous`, and each player who was in that game their `was`. */
export function linked(series: readonly UnlinkedLine[]): ExportedGame[] {
  const returning = seatsThatComeBack(series);
  return series.map(({ written: { id, ...game }, seats, isMatch }, index) => {
    const leaves = (seat = 0): boolean => !isMatch && series[index + 1]?.seats.includes(seat) === false;
    const before = series[index - 1];
    const players = game.players.map((player, at) => ({
      ...player,
      was: (before?.seats.indexOf(seats[at] ?? 0) ?? -1) + 1 || undefined,
      person: returning.indexOf(seats[at] ?? 0) + 1 || undefined,
      sitsOut: (leaves(seats[at]) && (!player.withdrawn || player.ended)) || undefined,
    }));
    return { id, previous: before?.written.id, ...game, players };
  });
}

function seatsThatComeBack(series: readonly UnlinkedLine[]): number[] {
  const seen = new Set<number>();
  const returning = new Set<number>();
  for (const [index, { seats }] of series.entries())
    for (const seat of seats) {
      if (seen.has(seat) && !series[index - 1]?.seats.includes(seat)) returning.add(seat);
      seen.add(seat);
    }
  return [...returning];
}

function tagsOf({ tags = {} }: { readonly tags?: Metadata }): Metadata | undefined {
  return Object.keys(tags).length > 0 ? tags : undefined;
}
