// What every part of the scoring screen works with, and what keeps it up to date.

import { useEffect } from "preact/hooks";
import { seatOf } from "../../../../domain/bowling/series.ts";
import type { PlayerCard } from "../../../../domain/index.ts";
import type { Game, Outbox } from "../../../client/index.ts";
import { type Connection, useWatchedGame } from "../../shared/live.tsx";
import type { SavedGame } from "../../shared/store.ts";

export interface Scorer {
  readonly outbox: Outbox;
  readonly saved: SavedGame;
  /** The game on screen: the outbox's own, or an earlier one of its series. */
  readonly game: Game;
}

/** Until then it has no links, and its id is a stand-in. */
export function isStored({ links }: Game): boolean {
  return links.page !== "";
}

export function isLatest({ outbox, game }: Scorer): boolean {
  return game.series.number === outbox.state.game.series.number;
}

/** Stays the same for as long as each player number means the same person. */
export function numberingOf(game: Game): string {
  const lineups = game.league?.teams.flatMap(({ lines }) =>
    lines.map(({ member, player }) => player && member),
  );
  return [game.series.number, lineups].join();
}

/** The player whom a token for one player scores for, if they are in this game. */
export function ownPlayer({ saved, game }: Scorer): PlayerCard | undefined {
  return game.players.find((player) => seatOf(game.series.number, player) === saved.seat);
}

export function mayScoreFor(scorer: Scorer, player = 0): boolean {
  return !scorer.saved.seat || ownPlayer(scorer)?.number === player;
}

/** Tells the outbox what others do to the game. A failure here is the storage's, which the next ball reports. */
export function useNews({ outbox, game }: Scorer): Connection {
  const { game: pushed, gone, connection } = useWatchedGame(isStored(game) ? game.id : undefined);
  const reachable = connection === "live" || connection === "polling";
  useEffect(() => void (pushed && outbox.update(pushed).catch(() => undefined)), [outbox, pushed]);
  // The other games of the series are not pushed. They are read again after an outage, and as a game ends.
  useEffect(
    () => void ((reachable || gone) && outbox.refresh().catch(() => undefined)),
    [outbox, reachable, gone, pushed?.status],
  );
  return connection;
}
