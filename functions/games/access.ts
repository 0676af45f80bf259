// Who may change a game of bowling: the holders of its own tokens, its series' guests, and whoever its hosts
// know.

import { SCORE_ONLY, SERIES_ENDED } from "../../domain/alley/ended-access.ts";
import { type Bowl, decideBowls } from "../../domain/bowling/bowl.ts";
import type { BowlingEvent, GameState } from "../../domain/bowling/game.ts";
import { playerInSeat } from "../../domain/bowling/series.ts";
import type { Random } from "../../domain/chance.ts";
import type { Ruling } from "../../domain/ruling.ts";
import type { Gate, IncomingRequest, RequestById } from "../access/gate.ts";
import { type Caller, type Guarded, STRANGER } from "../access/permissions.ts";
import { callerByGameToken } from "../access/tokens.ts";
import { type ApiRequest, ifMatchNames } from "../http/request.ts";
import {
  type GameHeading,
  type GameRecord,
  hasRevokedTokens,
  isLive,
  type Tombstone,
} from "../keeper/record.ts";
import { Problem } from "../problem.ts";
import type { Store } from "../services.ts";
import { daysFromNow } from "../time.ts";
import { type Guests, inviterOfSeat, loadGuests, NO_GUESTS, passOf } from "./guests.ts";
import type { GameServices } from "./hosts.ts";
import { games } from "./keeper.ts";
import { positionInSeries } from "./series.ts";
import { isSeriesUnderADayOld, starterOf } from "./starter.ts";

export const GAME_GATE: Gate<GameRecord, RequestById, GameServices> = {
  find: findGame,
  identify,
};

/**
 * The gate of the routes that record balls. If `If-Match` names the version in the cache, the game is not read. The
 * caller's alley, invitation or league is read as usual, so a credential that has ended stops working at once.
 */
export const BOWL_GATE: Gate<GameRecord, RequestById & Pick<ApiRequest, "headers">, GameServices> = {
  find: findGame,
  identify,
  findCached: (services, { params, headers }) =>
    games.takeCached(services, params.id, (version) => ifMatchNames(headers, version)),
};

/** Also finds a deleted game, so that a request to delete it can be retried. */
export const GAME_GATE_EVEN_DELETED: Gate<GameRecord | Tombstone, RequestById, GameServices> = {
  find: (services, { params }) => games.findEvenDeleted(services, params.id),
  identify,
};

function findGame(services: Store, { params }: RequestById): Promise<GameRecord> {
  return games.find(services, params.id);
}

async function identify(
  services: GameServices,
  stored: GameRecord | Tombstone,
  { token = "" }: IncomingRequest,
  access: Guarded,
): Promise<Caller> {
  const caller = await callerWithToken(services, stored, token);
  if (stored.deleted !== undefined || caller.role === "stranger" || caller.isOrganiser) return caller;
  await requireOpen(services, stored);
  await requireNotEnded(services, stored, caller, access);
  return caller;
}

/**
 * Once the credential that started the series has ended, or the one that invited the caller, they may only score, and
 * only for a day. Neither can have ended before the series began, so scoring in its first day needs no read.
 */
async function requireNotEnded(
  services: GameServices,
  record: GameRecord,
  { credential }: Caller,
  access: Guarded,
): Promise<void> {
  const isScoring = access === "bowl" || access === "next";
  if (isScoring && isSeriesUnderADayOld(services, record)) return;
  const ends = await Promise.all(
    [starterOf(record), credential ?? []]
      .flat()
      .flatMap((each) => services.hostRules.map((host) => host.endOf?.(services, record, each))),
  );
  const endedAt = Math.min(...ends.map((at) => at ?? Infinity));
  if (endedAt <= daysFromNow(services, -1)) throw new Problem("wrong-token", SERIES_ENDED);
  if (endedAt < Infinity && !isScoring) throw new Problem("wrong-token", SCORE_ONLY);
}

/** Throws if one of the game's hosts has closed it to changes. */
export async function requireOpen(services: GameServices, record: GameRecord): Promise<void> {
  for (const host of services.hostRules) await host.requireOpen?.(services, record);
}

/**
 * The likeliest checks come first, because each costs a read. A game's own token costs none. A ball on a cached game
 * is usually from a phone that was invited, and any other change is more often from a host, such as an alley's desk.
 */
async function callerWithToken(
  services: GameServices,
  stored: GameRecord | Tombstone,
  token: string,
): Promise<Caller> {
  const holder = callerByGameToken(stored, token);
  if (holder.role !== "stranger") return starterOf(stored).isDesk ? { ...holder, alleyRole: "desk" } : holder;
  const isCached = isLive(stored) && stored.cached !== undefined;
  let caller = isCached ? undefined : await callerAtHost(services, stored, token);
  if (caller) return caller;
  const guests = stored.deleted === undefined ? await guestsOfGame(services, stored) : NO_GUESTS;
  caller =
    callerWithPass(guests, token) ?? (isCached ? await callerAtHost(services, stored, token) : undefined);
  if (caller) return caller;
  for (const host of services.hostRules)
    caller ??= await host.identify?.(services, stored, token, guests.claims);
  if (caller?.role !== "player") return caller ?? STRANGER;
  return { ...caller, credential: inviterOfSeat(guests, caller.seat) };
}

async function callerAtHost(
  services: GameServices,
  game: GameHeading,
  token: string,
): Promise<Caller | undefined> {
  let caller: Caller | undefined;
  for (const host of services.hostRules) caller ??= await host.identifyFirst?.(services, game, token);
  return caller;
}

function callerWithPass(guests: Guests, token: string): Caller | undefined {
  const pass = passOf(guests, token);
  if (!pass) return undefined;
  if (pass.pick) return STRANGER;
  return { role: pass.seat === undefined ? "scorer" : "player", seat: pass.seat, credential: pass.madeWith };
}

/** Returns the series' passes and claims that give a right to score this game. */
async function guestsOfGame(services: Store, record: GameRecord): Promise<Guests> {
  const { first, number } = positionInSeries(record);
  const { passes, claims, inviters } = await loadGuests(services, first);
  return {
    // An invitation can be made with a token in the moment before that token is revoked, and must end with it.
    passes: hasRevokedTokens(record) ? [] : passes.filter(({ from }) => from <= number),
    claims: claims.filter(({ ended }) => !ended),
    inviters,
  };
}

/** Throws if `caller` may score for only one player, and that is not `player`. */
export function requireLine({ seat }: Caller, game: GameState, player: number): void {
  if (seat !== undefined && playerInSeat(game, seat) !== player) throw otherPlayersBall();
}

/** Like `decideBowls`, but throws if `caller` may score for only one player and a ball is another player's. */
export function decideBowlsBy(
  caller: Caller,
  game: GameState,
  bowls: readonly Bowl[],
  random: Random,
): Ruling<BowlingEvent> {
  if (caller.seat === undefined) return decideBowls(game, bowls, random);
  const player = playerInSeat(game, caller.seat);
  const named = bowls.map((bowl) => ({ player, ...bowl }));
  if (player === undefined || named.some((bowl) => bowl.player !== player)) throw otherPlayersBall();
  const ruling = decideBowls(game, named, random);
  if (ruling.ok || ruling.code !== "wrong-turn") return ruling;
  // The rules say "wrong turn" both when another player is up and when the request names the wrong frame or
  // ball. Asking again without the frame and ball tells the two apart, and only the first is a matter of
  // permission.
  const anyBall = decideBowls(
    game,
    named.map(({ frame: _, ball: __, ...bowl }) => bowl),
    random,
  );
  if (!anyBall.ok && anyBall.code === "wrong-turn") throw otherPlayersBall();
  return ruling;
}

function otherPlayersBall(): Problem {
  return new Problem("wrong-token", "This token scores for one player, and that ball is another's.");
}
