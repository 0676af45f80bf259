// An alley's regulars: the desk's note on one, and linking a person to one throughout a series.

import type { GameLog, GameState } from "../bowling/game.ts";
import { replay } from "../bowling/game.ts";
import { playerInSeat, withSeats } from "../bowling/series.ts";
import { judgeName } from "../names.ts";
import { allow, type Ruling, refuse } from "../ruling.ts";

/** A person of a series, and the regular whom their games count for. Without one, they are a guest. */
export interface SeatLink {
  readonly seat: number;
  readonly regular?: string;
}

/** Returns the note trimmed, undefined for an empty one, or a refusal. A note has the limits of a name. */
export function judgeNote(typed: string): Ruling<string | undefined> {
  if (typed.trim() === "") return allow(undefined);
  const note = judgeName(typed);
  return note.ok ? note : refuse("invalid-request", note.detail.replace("A name", "A note"));
}

/** Returns the link of the person in `seat`, or undefined if they are not in the game. */
export function linkOfSeat(game: GameState, seat: number): SeatLink | undefined {
  const player = game.players[(playerInSeat(game, seat) ?? 0) - 1];
  return player && { seat, regular: player.regular };
}

/** Needs games of one series. Returns `link`, or a refusal if it would put its regular in one of them twice. */
export function judgeSeriesLink(series: readonly GameState[], link: SeatLink): Ruling<SeatLink> {
  for (const game of series) {
    const number = game.series?.number ?? 1;
    const other = withSeats(game.players, number).find(
      ({ seat, regular }) => regular !== undefined && regular === link.regular && seat !== link.seat,
    );
    if (other && linkOfSeat(game, link.seat))
      return refuse(
        "invalid-request",
        `That regular is already ${other.name} in game ${number}, and can be in a game only once. Unlink ${other.name} first.`,
      );
  }
  return allow(link);
}

/**
 * Returns the seats of the people who came into the game last: its latest latecomer or, if it has had none, those whom
 * it began with. Anybody who has been linked or unlinked in this game is left out.
 */
export function seatsJustCarriedIn(log: GameLog): number[] {
  const { players, series } = replay(log.setup, log.events);
  const seats = withSeats(players, series?.number ?? 1).map(({ seat = 0 }) => seat);
  const newest = log.events.some(({ type }) => type === "player-added") ? seats.slice(-1) : seats;
  return newest.filter((seat) => !wasRelinked(log, seats.indexOf(seat) + 1));
}

/**
 * Needs earlier games of a series, in order. Returns the person's link in the last of them that they were in, if it
 * was changed during or after that game.
 */
export function lastChangedLink(earlier: readonly GameLog[], seat: number): SeatLink | undefined {
  for (const log of earlier.toReversed()) {
    const game = replay(log.setup, log.events);
    const player = playerInSeat(game, seat);
    if (player) return wasRelinked(log, player) ? linkOfSeat(game, seat) : undefined;
  }
  return undefined;
}

function wasRelinked({ events }: GameLog, player: number): boolean {
  return events.some((event) => event.type === "regular-changed" && event.player === player);
}
