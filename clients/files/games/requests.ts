// The API requests that store one game from a file: its creation, and then the changes that a creation request
// cannot express.

import type { PlayerChanges } from "../../../domain/bowling/game.ts";
import type { Metadata } from "../../../domain/bowling/metadata.ts";
import { profileOf } from "../../../domain/bowling/profile.ts";
import type { NewPlayer } from "../../../domain/bowling/setup.ts";
import {
  type ChangeOptions,
  type Game,
  type Held,
  type PinfallClient,
  PinfallError,
  type Ticket,
} from "../../client/index.ts";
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

/** Creates the first game of a series. */
export function createFirstGame(
  context: StoreContext,
  game: GameToImport,
  options: ChangeOptions,
): Promise<Held<Game>> {
  return sendWithEitherDate(game, (dated) => sendFirstGame(context, dated, options));
}

// Earlier releases sent a day as noon UTC in `playedAt`, under the same idempotency key. So if the key is taken,
// that request is repeated, and the server replays it if it made the game. It cannot create a game, because the
// key is taken.
function sendWithEitherDate(
  game: GameToImport,
  send: (game: GameToImport) => Promise<Held<Game>>,
): Promise<Held<Game>> {
  return send(game).catch((error: unknown) => {
    if (!(game.playedOn && error instanceof PinfallError && error.code === "key-reused")) throw error;
    return send({ ...game, playedOn: undefined });
  });
}

// The body that this sends for a given game must never change, because the server treats a request as a retry
// only if both its idempotency key and its body match the earlier request's.
function sendFirstGame(
  { client, owner, bowlerOf }: StoreContext,
  game: GameToImport,
  options: ChangeOptions,
): Promise<Held<Game>> {
  const { id, scoring, order, maxGames, metadata } = game;
  const details = { scoring, order, ...dateOf(game), maxGames, metadata };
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
  return game.skipped
    ? createAfterGap(client, before, game, options)
    : sendWithEitherDate(game, (dated) => sendNextGame(client, before, dated, options));
}

function sendNextGame(
  client: PinfallClient,
  before: Ticket,
  game: GameToImport,
  options: ChangeOptions,
): Promise<Held<Game>> {
  // The games that fill a gap have only the players who are carried over, who are also the first in `game`.
  const players = game.players.flatMap(({ was, notation, bowls, total }, index) =>
    was ? { player: game.skipped ? index + 1 : was, notation, bowls, total } : [],
  );
  const latecomers = game.players.filter(({ was }) => !was).map(newPlayer);
  return client.next(before, { ...dateOf(game), players, latecomers }, options);
}

// Suppose that the file has games 1, 3 and 4, because their bowler deleted game 2. They are one evening, and yet
// not three in a row for a high series. So an empty game 2 is made, and is deleted once game 3 exists. A later
// import cannot pass through the deleted game, so it looks game 3 up in the series.
async function createAfterGap(
  client: PinfallClient,
  before: Ticket,
  game: GameToImport,
  options: ChangeOptions,
): Promise<Held<Game>> {
  const { token } = before;
  const from = (await client.getGame(before.id)).series.number;
  const to = from + (game.skipped ?? 0) + 1;
  const stored = (await client.getSeries(before.id)).games.find(({ number }) => number === to);
  if (stored) options.onReplay?.();
  const made = stored ? await client.getGame(stored.id) : await fillGap(client, before, game, options);
  const { games } = await client.getSeries(before.id);
  for (const { id } of games.filter(({ number }) => number > from && number < to))
    if (isEmpty(await client.getGame(id))) await client.deleteGame({ id, token });
  return { ...made, token };
}

// If somebody has bowled in a game of the gap, this returns that game untouched, and the caller finds that it is
// not the file's.
async function fillGap(
  client: PinfallClient,
  before: Ticket,
  game: GameToImport,
  options: ChangeOptions,
): Promise<Game> {
  let last = before;
  for (let left = game.skipped ?? 0; left > 0; left--) {
    const filler = await client.next(last, dateOf(game), { attempts: options.attempts });
    if (!isEmpty(filler)) return filler;
    last = { id: filler.id, token: before.token };
    if (filler.status !== "finished") await client.end(last);
  }
  return sendNextGame(client, last, game, options);
}

function isEmpty({ players }: Game): boolean {
  return players.every(
    ({ totalOnly, frames }) => !totalOnly && frames.every(({ balls }) => balls.length === 0),
  );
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

/**
 * Gives the account's game the file's tags. It starts with those of the previous game, `before`. If the game was
 * stored by an earlier import, a tag that its bowler has changed since is left alone.
 */
export async function applyTags(
  { client, owner }: StoreContext,
  { id }: Ticket,
  game: GameToImport,
  before?: GameToImport,
): Promise<void> {
  const [wanted, inherited] = [tagsOf(game), tagsOf(before)];
  const differing = [...new Set([...inherited.keys(), ...wanted.keys()])].filter(
    (key) => wanted.get(key) !== inherited.get(key),
  );
  if (!owner.account || differing.length === 0) return;
  const stored = new Map(Object.entries((await client.me.getGame(id)).tags));
  const untouched = differing.filter((key) => stored.get(key) === inherited.get(key));
  const tags: Metadata = Object.fromEntries(untouched.map((key) => [key, wanted.get(key) ?? ""]));
  if (untouched.length > 0) await client.me.changeGame(id, { tags });
}

/** Needs a series' last game. If the file has its results as disputed, this makes the account's results so. */
export async function applyDispute(
  { client, owner }: StoreContext,
  ticket: Ticket,
  { history, players }: GameToImport,
): Promise<void> {
  if (!owner.account || !history?.result?.disputed) return;
  if ((await client.me.getGame(ticket.id)).result?.disputed) return;
  await client.freeClaim(ticket, players.findIndex(({ me }) => me) + 1);
  if (history.result.counted) await client.me.changeGame(ticket.id, { counted: true });
}

function tagsOf(game?: GameToImport): Map<string, string> {
  return new Map(Object.entries(game?.history?.tags ?? {}));
}

function dateOf({ playedAt, playedOn }: GameToImport): Pick<GameToImport, "playedAt" | "playedOn"> {
  return playedOn ? { playedOn } : { playedAt };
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
    else await client.me.setPlayer(ticket.id, number);
  }
}
