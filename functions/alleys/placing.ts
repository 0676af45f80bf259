// Puts games on an alley's lanes, in two steps. A move takes effect when it is written to the floor, the one item that
// says which game is on each lane. The new lanes are then copied into the journal of each game that moved.

import {
  decideLanes,
  decidePromise,
  type Floor,
  handOver,
  isPromised,
  lanesOf,
} from "../../domain/alley/floor.ts";
import { hasMoreToBowl } from "../../domain/alley/party.ts";
import type { Setup } from "../../domain/bowling/game.ts";
import { partyChanged } from "../../domain/bowling/party.ts";
import { MAX_GAMES } from "../../domain/bowling/series.ts";
import { allow } from "../../domain/ruling.ts";
import type { GameServices, HostServices } from "../games/hosts.ts";
import { gameIfAny, games, isGameItem } from "../games/keeper.ts";
import { startOfParty } from "../games/party.ts";
import { gamesAfter, idsInSeries, positionInSeries, successorOf } from "../games/series.ts";
import { settleGame, settleIfNeeded } from "../games/settling.ts";
import { type Change, type ChangeResult, internalChange } from "../keeper/changes.ts";
import { type GameRecord, isLive, isSettled, versionOf } from "../keeper/record.ts";
import { allowed, Problem } from "../problem.ts";
import type { Services } from "../services.ts";
import { textIn, unlessUnreadable } from "../table/attributes.ts";
import { inParallel } from "../table/dynamo.ts";
import type { Consumer } from "../table/stream.ts";
import { type AlleyRecord, alleyOf, findAlley } from "./alley.ts";
import type { Placement } from "./contract.ts";
import { changeFloor, FLOOR, gamesToFollow, knowsItsLanes, loadFloor, settleOrAbandon } from "./floor.ts";
import { bookingOf, requireNotBooked } from "./seating.ts";

/** Longer than a request lasts, so that only a request that has died leaves a promise to lapse. */
const PROMISE_MS = 30_000;

/** Who wants lanes. */
export interface Claimant {
  readonly alley: AlleyRecord;
  /** The game that is to go on the lanes. It may not have been written yet. */
  readonly gameId: string;
  /** A game of the same series, unless the series is only now starting. */
  readonly series?: GameRecord;
  /** The booking that a starting series is seated from. */
  readonly bookingId?: string;
  /** The league whose match is starting. */
  readonly leagueId?: string;
  /** The ids of the games, bookings and leagues that the desk has agreed to take the lanes from. */
  readonly displacing?: readonly string[];
}

/**
 * Finishes the work of requests that died after changing a floor. Such a request may leave a game without its new lanes
 * in its journal. It may also leave a new game hidden, as every game is until it has its lanes. The floor's `pending`
 * lists both kinds. A rebuild delivers each hidden game's own item too, even if no floor lists it.
 */
export const FLOOR_FOLLOW_UP: Consumer<HostServices> = {
  handles: (item) => item.sk?.S === FLOOR || (isGameItem(item) && item.unshown !== undefined),
  consume: async (item, services) => {
    if (isGameItem(item)) return settleOrAbandon(services, textIn(item, "pk"));
    await inParallel(gamesToFollow(item.pending?.S), (id) =>
      unlessUnreadable(services, id, () => settleIfNeeded(services, id).then(() => tellGame(services, id))),
    );
  },
};

/** Returns the floor with the game on exactly `lanes`. If `replace` is false, it throws unless each of them is free. */
export async function putGameOnLanes(
  services: Services,
  floor: Floor,
  claimant: Claimant,
  { lanes, replace = true }: Placement,
): Promise<Floor> {
  const placed = allowed(decideLanes(floor, claimant.gameId, lanes));
  if (replace) return placed;
  if (claimant.series && lanes.length > 0) requireNoLaterGameOn(floor, claimant.series);
  await requireFreeLanes(services, floor, claimant, lanes);
  return placed;
}

// Refuses to move a game if a later game of its series is on a lane. Otherwise, if a phone started game 2 just as the
// desk moved game 1, the move would seem to work and the party would stay on its broken lane.
function requireNoLaterGameOn(floor: Floor, game: GameRecord): void {
  const { first, number } = positionInSeries(game);
  const later = idsInSeries(first, MAX_GAMES).slice(number);
  const lane = floor.findIndex(({ gameId = "" }) => later.includes(gameId)) + 1;
  if (lane > 0)
    throw new Problem("lane-busy", `This party has gone on to a later game, on lane ${lane}. Move that game.`);
}

/** Like `changeFloor`, and then writes each moved game's lanes into its journal. */
export async function moveGames(
  services: GameServices,
  alley: AlleyRecord,
  change: Change,
  decide: (floor: Floor) => Floor | Promise<Floor>,
): Promise<ChangeResult<Floor>> {
  const changed = await changeFloor(services, alley, change, decide);
  await tellMovedGames(services, alley.id);
  return changed;
}

export async function tellMovedGames(services: GameServices, alley: string): Promise<void> {
  const moved = gamesToFollow((await loadFloor(services, alley))?.pending);
  await inParallel(moved, (id) => unlessUnreadable(services, id, () => tellGame(services, id)));
}

/**
 * Writes the lanes that the floor has for a game into its journal, unless they are there already. Its watchers then
 * get a push, and the journal says where each frame was bowled.
 */
export async function tellGame(services: GameServices, id: string): Promise<void> {
  const record = await games.loadIfReadable(services, id);
  const alley = record && alleyOf(record)?.alley;
  const floor = alley && (await loadFloor(services, alley));
  if (!floor || (await knowsItsLanes(services, record, floor.state))) return;
  const lanes = lanesOf(floor.state, id);
  await games
    .change(services, record, internalChange("lanes", `${floor.version} ${versionOf(record)}`), (game) =>
      allow(partyChanged({ startedAt: startOfParty(game, record), lanes, left: game.party?.left && false })),
    )
    .catch((error) =>
      error instanceof Problem && error.code === "not-found" ? undefined : Promise.reject(error),
    );
  // Check again. Another request may have moved the game back before our write. It would have found those lanes in the
  // journal already and written nothing, so our write would have left the journal wrong.
  await tellGame(services, id);
}

/**
 * Returns the set-up of the game after `previous`, with the lanes that it will take. If the desk has `asked` for lanes,
 * they are first promised to it on the floor, so that no game is made unless it can have them.
 */
export async function placeNext(
  services: Services,
  previous: GameRecord,
  setup: Setup,
  asked?: readonly number[],
): Promise<Setup> {
  const alley = alleyOf(previous)?.alley;
  if (!alley) return setup;
  const gameId = successorOf(previous.id);
  const floor = asked
    ? await promiseLanes(services, { alley: await findAlley(services, alley), gameId, series: previous }, asked)
    : ((await loadFloor(services, alley))?.state ?? []);
  const lanes = lanesOf(handOver(floor, previous.id, gameId, asked), gameId);
  const before = games.stateOf(previous);
  if (lanes.length === 0 && !before.party?.lanes && lanesOf(floor, previous.id).length === 0) return setup;
  return { ...setup, party: { ...setup.party, startedAt: startOfParty(before, previous), lanes } };
}

/**
 * For a desk that asks for a next game on `lanes`, when somebody has started that game already. The party goes to those
 * lanes, with the game that it has now reached.
 */
export async function moveSeries(
  services: HostServices,
  previous: GameRecord,
  lanes: readonly number[],
  change: Change,
): Promise<void> {
  const owner = alleyOf(previous)?.alley;
  const latest = owner && (await gamesAfter(services, previous)).at(-1);
  if (!latest) return;
  await settleGame(services, latest);
  const alley = await findAlley(services, owner);
  await moveGames(services, alley, change, async (floor) => {
    const placed = await putGameOnLanes(
      services,
      floor,
      { alley, gameId: latest.id, series: latest },
      { lanes, replace: false },
    );
    // A desk whose screen is out of date must not pull a party back from the lanes that another desk gave it.
    if (lanesOf(placed, latest.id).join() !== lanesOf(floor, latest.id).join())
      games.requireVersion(services, previous, change);
    return placed;
  });
}

async function promiseLanes(services: Services, claimant: Claimant, lanes: readonly number[]): Promise<Floor> {
  // A promise can be made again at any time, so it needs no idempotency key of the caller's.
  const change = internalChange("promise", `${claimant.gameId} ${services.now()} ${lanes}`);
  const { value } = await changeFloor(services, claimant.alley, change, async (floor) => {
    const promise = { gameId: claimant.gameId, until: services.now() + PROMISE_MS };
    const promised = allowed(decidePromise(floor, lanes, promise));
    await requireFreeLanes(services, floor, claimant, lanes);
    return promised;
  });
  return value;
}

/** Throws `lane-busy` unless each lane is free or already the claimant's. Starts, moves and next games all use this. */
async function requireFreeLanes(
  services: Services,
  floor: Floor,
  { alley, gameId, series, bookingId, leagueId, displacing = [] }: Claimant,
  lanes: readonly number[],
): Promise<void> {
  const position = series && positionInSeries(series);
  // The series' later games do not count as its own. Otherwise, a stale `next` could take a later game's lane.
  const own = [gameId, ...(position ? idsInSeries(position.first, position.number) : [])];
  const others = lanes.filter((number) => !own.includes(floor[number - 1]?.gameId ?? ""));
  const reasons = await inParallel(others, (number) => whyBusy(services, floor, number, own, displacing));
  const reason = reasons.find(Boolean);
  if (reason) throw new Problem("lane-busy", `${reason} Choose another lane.`);
  const ownReservations = series
    ? [bookingOf(series), games.stateOf(series).league?.id]
    : [bookingId, leagueId];
  await requireNotBooked(services, alley, others, [...ownReservations, ...displacing]);
}

async function whyBusy(
  services: Services,
  floor: Floor,
  number: number,
  own: readonly string[],
  displacing: readonly string[],
): Promise<string | undefined> {
  const { gameId = "", promised } = floor[number - 1] ?? {};
  const starting = `Another party's next game is starting on lane ${number}.`;
  const heir = promised && !own.includes(promised.gameId) && promised.gameId;
  if (heir && (isPromised(promised, services.now()) || (await isStarting(services, heir)))) return starting;
  const game = !displacing.includes(gameId) && (await gameIfAny(services, gameId));
  if (!game) return undefined;
  if (game.status === "playing") return `Another game is still being played on lane ${number}.`;
  if (hasMoreToBowl(game, services.now())) return `The party on lane ${number} has games or time left.`;
  return (await isStarting(services, successorOf(gameId))) ? starting : undefined;
}

/**
 * True if the next game has been written, but may not have taken its lanes yet. That lasts a moment, or longer if its
 * request dies.
 */
async function isStarting(services: Services, next: string): Promise<boolean> {
  const record = await games.loadIfReadable(services, next);
  return isLive(record) && !isSettled(record);
}
