// Removes a deleted account's link and name from a game's set-up and events.

import { type BowlingEvent, evolve, type GameState, type Player, type Setup, startGame } from "./game.ts";
import { isMembersSeat, playerInSeat, seatOf } from "./series.ts";

export interface GameLog {
  readonly setup: Setup;
  readonly events: readonly BowlingEvent[];
}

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
  const last: BowlingEvent = isPlaying
    ? { type: "account-changed", player: linked.number }
    : { type: "game-changed", changes: {} };
  return { setup, events: [...events, last] };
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
  return { version, number, seat, keepsName: player.regular !== undefined || isMembersSeat(seat) };
}

function withoutName(past: GameLog, { version, number, seat }: LinkedPlayer, account: string): GameLog {
  const name = `Player ${number}`;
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

function versionsOf({ setup, events }: GameLog): GameState[] {
  let game = startGame(setup);
  const versions = [game];
  for (const event of events) {
    game = evolve(game, event);
    versions.push(game);
  }
  return versions;
}
