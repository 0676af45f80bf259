// The API requests that store one game from a file: its creation, and then the changes that a creation request
// cannot express.

import type { PlayerChanges } from "../../../domain/bowling/game.ts";
import { profileOf } from "../../../domain/bowling/profile.ts";
import type { NewPlayer } from "../../../domain/bowling/setup.ts";
import type { ChangeOptions, Game, Held, PinfallClient, Ticket } from "../../client/index.ts";
import type { Owner } from "./owner.ts";
import type { GameToImport, PlayerToImport } from "./reading.ts";

export interface StoreContext {
  readonly client: PinfallClient;
  readonly owner: Owner;
  /**
   * Returns the id of the account or regular whose history gets this player's result, or undefined for a guest.
   */
  readonly bowlerOf: (player: Pick<PlayerToImport, "me" | "regular">) => string | undefined;
}

/**
 * Creates the first game of a series. The body that this sends for a given game must never change, because the
 * server treats a request as a retry only if both its idempotency key and its body match the earlier request's.
 */
export function createFirstGame(
  { client, owner, bowlerOf }: StoreContext,
  game: GameToImport,
  options: ChangeOptions,
): Promise<Held<Game>> {
  const { id, scoring, order, playedAt, maxGames, metadata } = game;
  const details = { scoring, order, playedAt, maxGames, metadata };
  // For an account or a regular, the name is left out so that the server uses the bowler's own, not the file's
  // spelling. An export is the exception, because it records the name that the bowler played under.
  const named = (player: PlayerToImport) => ({
    ...newPlayer(player),
    name: bowlerOf(player) && !id ? undefined : player.name,
  });
  if (owner.alley) {
    const players = game.players.map((player) => ({ ...named(player), bowlerId: bowlerOf(player) }));
    return client.alleys.createGame(owner.alley, { players, ...details }, options);
  }
  if (!owner.account) return client.createGame({ players: game.players.map(newPlayer), ...details }, options);
  const players = game.players.map((player) => ({ ...named(player), me: player.me }));
  return client.me.createGame({ players, ...details }, options);
}

/** Starts the next game in the series of `before`. Players who were not in that game join as latecomers. */
export function createNextGame(
  { client }: StoreContext,
  before: Ticket,
  game: GameToImport,
  options: ChangeOptions,
): Promise<Held<Game>> {
  const players = game.players.flatMap(({ was, notation, bowls, total }) =>
    was ? { player: was, notation, bowls, total } : [],
  );
  const latecomers = game.players.filter(({ was }) => !was).map(newPlayer);
  return client.next(before, { playedAt: game.playedAt, players, latecomers }, options);
}

/**
 * Applies the game's withdrawals, and whatever differs from the previous game in the series. Pass the previous
 * game as `before`, if there is one. Each change has an idempotency key, so a second import does not apply it
 * twice.
 */
export async function applyRemainingChanges(
  context: StoreContext,
  ticket: Ticket,
  game: GameToImport,
  before?: GameToImport,
): Promise<void> {
  const { client } = context;
  for (const [index, player] of game.players.entries()) {
    const changes = changesTo(player, before?.players[(player.was ?? 0) - 1]);
    if (changes) await client.changePlayer(ticket, index + 1, changes, { key: `withdraw ${index}` });
  }
  if (game.players.some(({ ended }) => ended)) await client.end(ticket, { key: "import end" });
  if (!before) return;
  const { metadata } = game;
  const maxGames = game.maxGames === before.maxGames ? undefined : game.maxGames;
  if (maxGames || metadata) await client.changeGame(ticket, { maxGames, metadata }, { key: "import details" });
  await relinkBowlers(context, ticket, game, before);
}

function newPlayer(player: PlayerToImport): NewPlayer {
  const { notation, bowls, total } = player;
  return { ...profileOf(player), notation, bowls, total };
}

function changesTo(
  { name, handicap, withdrawn, ended }: PlayerToImport,
  carried?: PlayerToImport,
): PlayerChanges | undefined {
  const changes = {
    name: carried && carried.name !== name ? name : undefined,
    handicap: carried && carried.handicap !== handicap ? (handicap ?? 0) : undefined,
    withdrawn: (withdrawn && !ended) || undefined,
  };
  return Object.values(changes).some((change) => change !== undefined) ? changes : undefined;
}

// The server links a next game's players to the same accounts or regulars as in the previous game. In the file,
// a bowler may have joined, left or changed places between the two games, so this corrects the links. At an
// alley all the old links are removed first, so that two regulars can swap places.
async function relinkBowlers(
  { client, owner, bowlerOf }: StoreContext,
  ticket: Ticket,
  game: GameToImport,
  before: GameToImport,
): Promise<void> {
  const moves = game.players
    .map((player, index) => ({
      number: index + 1,
      from: bowlerOf(before.players[(player.was ?? 0) - 1] ?? {}),
      to: bowlerOf(player),
    }))
    .filter(({ from, to }) => from !== to);
  const { alley } = owner;
  for (const { number, from } of moves)
    if (alley && from)
      await client.alleys.setRegular(alley, ticket.id, number, undefined, { key: `guest ${number}` });
  for (const { number, to } of moves.filter(({ to }) => to)) {
    if (alley) await client.alleys.setRegular(alley, ticket.id, number, to, { key: `regular ${number}` });
    else await client.me.join((await client.invite(ticket, { player: number })).code);
  }
}
