// Removes a deleted account's link, name and notes from a game's set-up and events.

import { type BowlingEvent, type GameLog, type Player, replay, versionsOf } from "./game.ts";
import { isMembersSeat, playerInSeat, seatOf } from "./series.ts";
import { turnsOf } from "./turn.ts";

/** Raises a rewritten game's version, so that its watchers fetch it again. */
const NO_CHANGE: BowlingEvent = { type: "game-changed", changes: {} };

/** The account's player, as of the last version of the game in which that player was linked to the account. */
interface LinkedPlayer {
  readonly version: number;
  readonly number: number;
  readonly seat: number;
  /** True if an alley or a league gave the name. Such a name is not the account's to remove. */
  readonly keepsName: boolean;
}

/**
 * Returns the game's set-up and events without the account. No ball changes, and one event is appended, which
 * unlinks the player from `account`. The player's name becomes `Player <number>` in every version, even for a
 * latecomer whose joining was undone. But a player who is an alley's regular or a league's member keeps the
 * name. Returns undefined if there is nothing to remove.
 */
export function withoutAccount(past: GameLog, account: string): GameLog | undefined {
  const linked = lastLinkedPlayer(past, account);
  if (!linked) return undefined;
  const isPlaying = linked.version === past.events.length;
  const wasUndone = past.events[linked.version]?.type === "undo";
  if (!isPlaying && (linked.keepsName || !wasUndone)) return undefined;
  const { setup, events } = linked.keepsName ? past : withoutName(past, linked, account);
  // If the player's joining was undone, another player may have that number by now, and must not be unlinked.
  // An empty change is appended instead.
  const last: BowlingEvent = isPlaying ? { type: "account-changed", player: linked.number } : NO_CHANGE;
  return { setup, events: [...events, last] };
}

/**
 * Like `withoutAccount`, for a game in which the account's person sat in `seat` and was never linked to it. Returns
 * undefined if there is no name to remove, or if another account has that player.
 */
export function withoutNameInSeat(past: GameLog, seat: number): GameLog | undefined {
  const game = replay(past.setup, past.events);
  const number = playerInSeat(game, seat) ?? 0;
  const player = game.players[number - 1];
  if (!player || player.account || player.name === anonymous(number) || keepsName(player, seat))
    return undefined;
  const { setup, events } = withoutName(past, { version: past.events.length, number, seat, keepsName: false });
  return { setup, events: [...events, NO_CHANGE] };
}

/**
 * Returns the game's set-up and events with no metadata in any version, and with one empty change appended. Returns
 * undefined if the game never had any.
 */
export function withoutMetadata(past: GameLog): GameLog | undefined {
  if (!versionsOf(past).some(({ metadata }) => metadata)) return undefined;
  const events = past.events.map((event) =>
    event.type === "game-changed" ? { ...event, changes: { ...event.changes, metadata: undefined } } : event,
  );
  return { setup: { ...past.setup, metadata: undefined }, events: [...events, NO_CHANGE] };
}

/**
 * Needs a game whose tokens have stopped because `maker` was deleted. Returns its set-up and events with everybody
 * withdrawn who has a ball left and no other account, or undefined if there is no such player. Nobody can score for
 * those players, so the game could never finish, and the other accounts would get no result.
 */
export function withoutStrandedPlayers(past: GameLog, maker: string): GameLog | undefined {
  const game = replay(past.setup, past.events);
  const due = turnsOf(game).flatMap((turn) => turn?.player ?? []);
  const players = due.filter((number) => (game.players[number - 1]?.account ?? maker) === maker);
  return players.length > 0 ? { ...past, events: [...past.events, { type: "end", players }] } : undefined;
}

function keepsName({ regular }: Player, seat: number): boolean {
  return regular !== undefined || isMembersSeat(seat);
}

function anonymous(number: number): string {
  return `Player ${number}`;
}

function lastLinkedPlayer(past: GameLog, account: string): LinkedPlayer | undefined {
  const versions = versionsOf(past);
  const isTheirs = (player: Player): boolean => player.account === account;
  const version = versions.findLastIndex(({ players }) => players.some(isTheirs));
  const { players = [], series } = versions[version] ?? {};
  const player = players.find(isTheirs);
  if (!player) return undefined;
  const number = players.indexOf(player) + 1;
  const seat = seatOf(series?.number ?? 1, { number, seat: player.seat });
  return { version, number, seat, keepsName: keepsName(player, seat) };
}

function withoutName(past: GameLog, { version, number, seat }: LinkedPlayer, account?: string): GameLog {
  const name = anonymous(number);
  // The person's name may also be in the player's Baker lineup, so every name in the lineup is replaced.
  const anonymised = (player: Player): Player => ({ ...player, name, lineup: player.lineup?.map(() => name) });
  const numbers = versionsOf(past).map((game) => playerInSeat(game, seat));
  const withAnonymised = (players: readonly Player[], theirs?: number): Player[] =>
    players.map((player, index) => (index + 1 === theirs ? anonymised(player) : player));
  const events = past.events.map((event, index): BowlingEvent => {
    const theirs = numbers[index + 1];
    if (index >= version || theirs === undefined) return event;
    if (event.type === "lineups") return { ...event, players: withAnonymised(event.players, theirs) };
    if (event.type === "player-added" && numbers[index] === undefined)
      return { ...event, player: anonymised(event.player) };
    if (event.type === "account-changed" && event.account === account) return { ...event, account: undefined };
    const renames =
      event.type === "player-changed" && event.player === theirs && event.changes.name !== undefined;
    return renames ? { ...event, changes: { ...event.changes, name } } : event;
  });
  return { setup: { ...past.setup, players: withAnonymised(past.setup.players, numbers[0]) }, events };
}
