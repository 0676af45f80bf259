// A snapshot of a lane. The feed keeps one with each ball, to tell later whether the lane has changed since.

import { framesToCome, isInStep } from "../../domain/alley/lane-order.ts";
import { gameFromScoreboard } from "../../domain/bowling/preview.ts";
import { type ScoringName, scoringOf } from "../../domain/bowling/scoring.ts";
import { hasLeft, seatOf } from "../../domain/bowling/series.ts";
import { laneOf, type Side } from "../../domain/bowling/sides.ts";
import type { Game, Lane } from "../client/index.ts";
import { laterGame } from "../client/watch-floor.ts";

type Player = Game["players"][number];

/** Feeds save these fields. Release 0.2.0 saved only those up to `progress`. */
export interface LaneSnapshot {
  /** The lane's version. */
  readonly version: number;
  /** Set only in pair order, where the side decides which frames are bowled on this lane. */
  readonly side?: Side;
  readonly gameId?: string;
  readonly gameVersion?: number;
  /** The game has no frame left for this lane. The other lane of a pair may still have some. */
  readonly finished?: boolean;
  /** How far each player had bowled on this lane. Balls on the other lane of a pair do not change it. */
  readonly progress?: string;
  /** The id of the party's game before this one. */
  readonly previous?: string;
  /** The seats of those who are bowling, which stay the same from one game of a series to the next. */
  readonly seats?: string;
  /** The numbers of those players in this game. */
  readonly players?: readonly number[];
  /** How many balls the game has on this lane. */
  readonly balls?: number;
  /** Set on a pair while somebody, such as a latecomer, is frames behind those who bowl after them. */
  readonly outOfStep?: boolean;
  readonly scoring?: ScoringName;
}

export function snapshotOf({ version, side, game }: Pick<Lane, "version" | "side" | "game">): LaneSnapshot {
  if (!game) return { version };
  const ownSide = game.order === "pair" ? side : undefined;
  const state = gameFromScoreboard(game);
  const staying = game.players.filter((player) => !hasLeft(player));
  return {
    version,
    side: ownSide,
    gameId: game.id,
    gameVersion: game.version,
    finished: framesToCome(state, ownSide).length === 0,
    progress: progressOf(game, ownSide),
    previous: game.series.previous,
    seats: staying.map((player) => seatOf(game.series.number, player)).join(),
    players: staying.map(({ number }) => number),
    balls: game.players.flatMap((player) => ballsOf(game, player, ownSide)).length,
    outOfStep: ownSide && !isInStep(state),
    scoring: game.scoring,
  };
}

/**
 * Returns the later of two snapshots. The order of arrival is no guide, because a push can be older than a
 * response that came before it.
 */
export function laterSnapshot(known: LaneSnapshot | undefined, received: LaneSnapshot): LaneSnapshot {
  if (!known || received.version > known.version) return received;
  return received.version < known.version
    ? known
    : laterGame(known, received, ({ gameVersion }) => gameVersion);
}

/** Needs a snapshot from a read, and what was `known` before that read was sent. */
export function hasGoneBack(known: LaneSnapshot, read: LaneSnapshot): boolean {
  if (read.version < known.version) return true;
  if (read.gameId !== known.gameId) return read.version === known.version && read.gameId !== undefined;
  const gained = (read.gameVersion ?? 0) - (known.gameVersion ?? 0);
  return gained < 0 || (gained === 0 && read.side === known.side && read.progress !== known.progress);
}

/** True if `now` has the game of `known`, in which every player has bowled at least as far or has left. */
export function hasCaughtUp(known: LaneSnapshot, now: LaneSnapshot): boolean {
  const places = now.progress?.split(",") ?? [];
  const isReached = (place: string, index: number): boolean => {
    const reached = places[index];
    return reached === place || reached === "withdrawn" || Number(reached) > Number(place);
  };
  return now.gameId === known.gameId && (known.progress?.split(",") ?? []).every(isReached);
}

/** True if `now` has the game of `known`, with a player who was not in it then. */
export function hasNewcomer(known: LaneSnapshot | undefined, now: LaneSnapshot): boolean {
  const before = known?.gameId === now.gameId ? known?.players : undefined;
  return before !== undefined && (now.players ?? []).some((player) => !before.includes(player));
}

/** True if the snapshots have the same game with the same players, who have all bowled just as far on this lane. */
export function samePlace(one: LaneSnapshot | undefined, other: LaneSnapshot | undefined): boolean {
  const fingerprint = (seen?: LaneSnapshot): string => [!seen, seen?.gameId, seen?.side, seen?.progress].join();
  return fingerprint(one) === fingerprint(other);
}

function progressOf(game: Game, side?: Side): string {
  const { players, league } = game;
  const placeOf = (player: Player): string =>
    player.totalOnly ? "total" : (ballsOf(game, player, side).at(-1) ?? "");
  const places = players.map((player) => (player.withdrawn ? "withdrawn" : placeOf(player)));
  // A league's desk may change the lineup without changing anyone's progress, so in a league the seats are included.
  return [...places, ...(league ? players.map(({ seat }) => seat) : [])].join();
}

/** Returns the frame and number of each ball that `player` has bowled on `side`, or on any lane, as in "3.2". */
function ballsOf(game: Game, player: Player, side?: Side): string[] {
  return player.frames.flatMap(({ balls }, index) =>
    !side || laneOf(player, index + 1, scoringOf(game)) === side
      ? balls.map((_, ball) => `${index + 1}.${ball + 1}`)
      : [],
  );
}
