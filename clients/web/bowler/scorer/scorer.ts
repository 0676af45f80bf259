// The state that every part of the scoring screen is given, and the questions that those parts ask of it.

import { seatOf } from "../../../../domain/bowling/series.ts";
import type { PlayerCard } from "../../../../domain/index.ts";
import type { Game, Outbox } from "../../../client/index.ts";
import type { LeagueRecord, RecordedGame } from "../../shared/sheet/league-totals.tsx";
import type { SavedGame } from "../../shared/store.ts";

export interface Scorer {
  readonly outbox: Outbox;
  readonly saved: SavedGame;
  /** The game on screen: the latest of the outbox's series, or an earlier one. */
  readonly game: Game;
  /** In a league's match, what the league has recorded, once that has been read. */
  readonly record?: LeagueRecord;
}

/** Returns the game to show. Changes are made to `game`, as this one can have the league's handicaps instead of its own. */
export function shownGame({ game, record }: Scorer): RecordedGame {
  return record?.game(game) ?? game;
}

/** True if the server has the game. Until then, the game has no links and only a temporary id. */
export function isStored({ links }: Game): boolean {
  return links.page !== "";
}

export function isLatest({ outbox, game }: Scorer): boolean {
  return game.series.number === outbox.state.game.series.number;
}

/**
 * Returns a text that changes whenever a player number may come to mean another person: with the next game of
 * the series, or when a league's lineups change.
 */
export function numberingOf(game: Game): string {
  const lineups = game.league?.teams.flatMap(({ lines }) =>
    lines.map(({ member, player }) => player && member),
  );
  return [game.series.number, lineups].join();
}

/**
 * Returns the one player that the device's token scores for. Returns undefined if the token scores for
 * everybody, or if its player is not in this game.
 */
export function ownPlayer({ saved, game }: Scorer): PlayerCard | undefined {
  return game.players.find((player) => seatOf(game.series.number, player) === saved.seat);
}

/** True if the one player that the device scored for has been freed, which stops its token. */
export function isFreed({ saved: { seat, freed } }: Scorer): boolean {
  return seat !== undefined && seat === freed;
}

export function mayScoreFor(scorer: Scorer, player = 0): boolean {
  return !scorer.saved.seat || (!isFreed(scorer) && ownPlayer(scorer)?.number === player);
}

/** True if the series was started as a simulation, or the first ball on this game's sheet is a simulated one. */
export function isSimulation({ saved, game }: Scorer): boolean {
  const [first] = game.players.flatMap(({ frames }) => frames[0]?.balls ?? []);
  return Boolean(saved.simulation || first?.simulated);
}

/** True if this screen may change who is in the game: it scores for everybody, and the game is the latest. */
export function isInCharge(scorer: Scorer): boolean {
  return isLatest(scorer) && !scorer.saved.seat && !scorer.outbox.state.deleted;
}
