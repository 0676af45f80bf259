// An alley's lanes as callers see them: each with its game, or all in brief on the lobby's board.

import { type Floor, type FloorLane, sideOf } from "../../domain/alley/floor.ts";
import { framesLeft, partyOnLane } from "../../domain/alley/party.ts";
import { gameFromScoreboard } from "../../domain/bowling/preview.ts";
import { unlessTraditional } from "../../domain/bowling/scoring.ts";
import type { Side } from "../../domain/bowling/sides.ts";
import { whoseTurn } from "../../domain/bowling/turn.ts";
import type { Caller } from "../access/permissions.ts";
import type { Game } from "../games/answers.ts";
import { gameIfAny, games } from "../games/keeper.ts";
import { howManyFit } from "../http/paging.ts";
import type { GameRecord } from "../keeper/record.ts";
import { Problem } from "../problem.ts";
import type { Addresses, Services, Store } from "../services.ts";
import { unlessUnreadable } from "../table/attributes.ts";
import { inParallel } from "../table/dynamo.ts";
import { type AlleyRecord, loadAlley } from "./alley.ts";
import type { Alley, BoardLane, Lane } from "./answers.ts";
import { boardIdOf, laneIdOf, loadBoard, loadFloor, loadLane } from "./floor.ts";

// The board takes no token, so both what it reads and what it sends are limited. Each limit has room for 200
// lanes with a finished game of eight players on each.
const MAX_READ_BYTES = 640 * 1024;

const MAX_PLAYERS_BYTES = 128 * 1024;

const GAMES_AT_ONCE = 6;

type GameSummary = Omit<BoardLane, "number" | "version" | "closed">;

/** A lane of a floor, with its number, its id and, if its game is on a pair, its side. */
export interface NumberedLane extends FloorLane {
  readonly number: number;
  readonly laneId: string;
  readonly side?: Side;
}

export type GamesById = ReadonlyMap<string | undefined, Game | undefined>;

export function numberedLane(alley: string, floor: Floor, number: number): NumberedLane {
  return {
    version: 0,
    ...floor[number - 1],
    number,
    laneId: laneIdOf(alley, number),
    side: sideOf(floor, number),
  };
}

function numberedLanes(alley: string, floor: Floor): NumberedLane[] {
  return floor.map((_, index) => numberedLane(alley, floor, index + 1));
}

/** Finds no lane that has been removed. The result has no `alley` if the lane is of format 1, or its alley has no floor yet. */
export async function laneWithId(
  services: Store,
  laneId: string,
): Promise<(NumberedLane & { readonly alley?: string }) | undefined> {
  const lane = await loadLane(services, laneId);
  const floor = lane?.alley && (await loadFloor(services, lane.alley));
  if (!floor || !lane.alley) return lane && { version: 0, number: lane.number, laneId, gameId: lane.gameId };
  if (lane.number > floor.state.length) return undefined;
  return { ...numberedLane(lane.alley, floor.state, lane.number), alley: lane.alley };
}

/** Loads each game once, however many lanes show it. */
export async function gamesOn(
  lanes: readonly FloorLane[],
  load: (id: string) => Promise<Game | undefined>,
): Promise<GamesById> {
  const ids = [...new Set(lanes.flatMap(({ gameId }) => gameId ?? []))];
  return new Map(await inParallel(ids, async (id) => [id, await load(id)] as const));
}

export async function showAlley(
  services: Services,
  alley: AlleyRecord,
  floor: Floor,
  { alleyRole = "owner", who, staffId }: Caller,
): Promise<Alley> {
  const games = await gamesOn(floor, (id) => gameIfAny(services, id));
  const lanes = numberedLanes(alley.id, floor).map((lane) => laneView(services, lane, games.get(lane.gameId)));
  const whole = howManyFit(lanes);
  return {
    id: alley.id,
    name: alley.name,
    version: alley.version,
    laneCount: floor.length,
    timeZone: alley.timeZone,
    scoring: alley.scoring,
    boardId: boardIdOf(alley.id),
    you: { role: alleyRole, name: who?.name, id: staffId },
    lanes: lanes.map((lane, index) => (index < whole ? lane : { ...lane, game: undefined })),
  };
}

export async function showLane(services: Services, lane: NumberedLane): Promise<Lane> {
  return laneView(
    services,
    lane,
    lane.gameId === undefined ? undefined : await gameIfAny(services, lane.gameId),
  );
}

export function laneView({ liveUrl }: Addresses, lane: NumberedLane, game?: Game): Lane {
  const { number, laneId, version, closed = false, side } = lane;
  return {
    number,
    laneId,
    version,
    closed,
    live: liveUrl,
    side: game && side,
    gameId: game?.id,
    ...partyOnLane(game),
    game,
    ...heldOn(lane.held),
  };
}

function heldOn(held: FloorLane["held"]): Pick<Lane, "heldBalls" | "heldVersion"> {
  return { heldBalls: held?.balls || undefined, heldVersion: held?.version };
}

export async function findLane(services: Store, laneId: string): Promise<NumberedLane> {
  const lane = await laneWithId(services, laneId);
  if (!lane) throw new Problem("not-found", "No lane has this id.");
  return lane;
}

export async function boardWithId(
  services: Store,
  boardId: string,
): Promise<
  | { readonly alley: string; readonly name: string; readonly timeZone: string; readonly lanes: NumberedLane[] }
  | undefined
> {
  const id = await loadBoard(services, boardId);
  if (id === undefined) return undefined;
  const [alley, floor] = await Promise.all([loadAlley(services, id), loadFloor(services, id)]);
  return (
    alley &&
    floor && { alley: id, name: alley.name, timeZone: alley.timeZone, lanes: numberedLanes(id, floor.state) }
  );
}

/**
 * Loads each game once, in lane order. After `MAX_READ_BYTES`, the remaining lanes show only their game's id.
 */
export async function readBoard(
  services: Services,
  lanes: readonly NumberedLane[],
  load: (id: string) => Promise<GameRecord | undefined>,
): Promise<BoardLane[]> {
  const unread = [...new Set(lanes.flatMap(({ gameId }) => gameId ?? []))];
  const shown = new Map<string, Game | undefined>();
  let bytes = 0;
  const show = async (id: string): Promise<Game | undefined> => {
    const record = await load(id);
    bytes += record ? Buffer.byteLength(record.setup) + record.journal.length : 0;
    return record && games.show(record, services);
  };
  const read = async (id: string) => shown.set(id, await unlessUnreadable(services, id, () => show(id)));
  while (unread.length > 0 && bytes < MAX_READ_BYTES) await inParallel(unread.splice(0, GAMES_AT_ONCE), read);
  return boardLanes(lanes, shown);
}

/** A game that is missing from `shown` was not read. One that maps to undefined is deleted or unreadable. */
export function boardLanes(lanes: readonly NumberedLane[], shown: GamesById): BoardLane[] {
  const summaries = new Map([...shown].map(([id, game]) => [id, game ? summaryOf(game) : {}]));
  const views: BoardLane[] = lanes.map(({ number, version, closed = false, gameId, held }) => ({
    number,
    version,
    closed,
    ...(summaries.get(gameId) ?? { gameId }),
    ...heldOn(held),
  }));
  const whole = howManyFit(
    views.map(({ players, party, teams }) => [players, party, teams]),
    MAX_PLAYERS_BYTES,
  );
  return views.map((view, index) =>
    index < whole ? view : { ...view, players: undefined, party: undefined, teams: undefined },
  );
}

function summaryOf(game: Game): GameSummary {
  return {
    gameId: game.id,
    gameVersion: game.version,
    status: game.status,
    ...unlessTraditional(game.scoring),
    frame: whoseTurn(gameFromScoreboard(game))?.frame,
    framesLeft: framesLeft(game),
    gameNumber: game.series.number,
    ...partyOnLane(game),
    party: game.party,
    teams: game.league?.teams.map(({ name }) => name),
    players: game.players.map(({ number, name, total, handicap, bumpers, withdrawn }) => ({
      name,
      total,
      handicap,
      bumpers: bumpers || undefined,
      withdrawn: withdrawn || undefined,
      team: teamOf(game, number),
    })),
  };
}

function teamOf({ league }: Game, number: number): number | undefined {
  const index = league?.teams.findIndex(({ lines }) => lines.some(({ player }) => player === number)) ?? -1;
  return index < 0 ? undefined : index + 1;
}
