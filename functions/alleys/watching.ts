// Watching a lane or the lobby's board on the WebSocket.

import { lanesOf } from "../../domain/alley/floor.ts";
import type { Game } from "../games/answers.ts";
import { games } from "../games/keeper.ts";
import { type Audience, gamePush, watchedGame, watchedGameIfAny } from "../games/watching.ts";
import type { GameHeading } from "../keeper/record.ts";
import type { StatusPush } from "../live/answers.ts";
import { pushToWatchers, type TopicPushes, topicIsGone } from "../live/delivery.ts";
import { watchersOf } from "../live/places.ts";
import type { Topic } from "../live/socket.ts";
import { fitsFrame, type LiveServices, type Push } from "../live/watchers.ts";
import type { Store } from "../services.ts";
import { type Item, inParallel } from "../table/dynamo.ts";
import type { Consumer, PushConsumer } from "../table/stream.ts";
import { ALLEY, alleyIn, alleyOf, loadAlley } from "./alley.ts";
import type { BoardLane, Lane, PushOfAlley } from "./answers.ts";
import {
  boardIdOf,
  FLOOR,
  floorIn,
  laneIdOf,
  laneNumbersOf,
  loadBoard,
  loadFloor,
  loadLane,
  loadOrCreateFloor,
} from "./floor.ts";
import { boardLanes, boardWithId, gamesOn, laneView, laneWithId, numberedLane, readBoard } from "./lanes.ts";

// It carries nothing, because anybody may watch a board.
const ALLEY_CHANGED: StatusPush = { type: "alley" };

export const LANE_TOPIC: Topic = {
  exists: (services, id) => loadLane(services, id).then(Boolean),
  firstPushes: firstLanePushes,
};

export const BOARD_TOPIC: Topic = {
  exists: (services, id) => loadBoard(services, id).then(Boolean),
  firstPushes: firstBoardPushes,
};

export const FLOOR_PUSHES: PushConsumer<LiveServices> = {
  handles: ({ sk }) => sk?.S === FLOOR,
  needsEveryVersion: true,
  consume: (item, services) => pushFloor(services, item),
};

/** An alley's item gets the `watched` flag from a write that changes its settings, staff or token, or deletes it. */
export const ALLEY_PUSHES: Consumer<LiveServices> = {
  handles: ({ sk }) => sk?.S === ALLEY,
  consume: (item, services) => pushAlley(services, item),
};

/** Has an alley's desks and boards read again when one of its lists changes. `sorts` are the lists' sort keys. */
export function listPushes(sorts: readonly string[]): Consumer<LiveServices> {
  return {
    handles: ({ sk }) => sorts.includes(sk?.S ?? ""),
    consume: ({ pk }, services) =>
      pushToWatchers(services, [{ topic: boardIdOf(pk?.S ?? ""), pushes: [ALLEY_CHANGED] }]).then(() => {}),
  };
}

/** The lanes that show a game, and its alley's board, which has no series' totals. */
export const FLOOR_AUDIENCE: Audience = {
  pushesOfGame: pushesToFloor,
  topicsWithTotals: async (services, stored) =>
    (await lanesShowing(services, stored)).map(({ laneId }) => laneId),
};

async function pushesToFloor(services: Store, stored: GameHeading, game?: Game): Promise<TopicPushes[]> {
  const alley = alleyOf(stored)?.alley;
  const lanes = await lanesShowing(services, stored);
  if (!alley || lanes.length === 0) return [];
  const pushes = [gamePush(stored.id, game)];
  const toLanes = lanes.map(({ laneId }) => ({ topic: laneId, pushes }));
  if (!game) return toLanes;
  const onBoard = boardPushes(boardLanes(lanes, new Map([[stored.id, game]])));
  return [...toLanes, { topic: boardIdOf(alley), pushes: onBoard }];
}

async function lanesShowing(services: Store, stored: GameHeading) {
  const alley = alleyOf(stored)?.alley;
  if (!alley) return [];
  const floor = (await loadFloor(services, alley))?.state ?? [];
  return lanesOf(floor, stored.id).map((number) => numberedLane(alley, floor, number));
}

// A game that moves onto a watched lane gets its `watched` flag here, so that its balls are pushed from then
// on.
async function pushFloor(services: LiveServices, item: Item): Promise<void> {
  const alley = item.pk?.S ?? "";
  const { floor, changed } = floorIn(item);
  const lanes = changed.flatMap((number) => (number > floor.length ? [] : numberedLane(alley, floor, number)));
  const removed = changed.flatMap((number) => (number > floor.length ? laneIdOf(alley, number) : []));
  const onBoard = await watchersOf(services, boardIdOf(alley));
  const onLanes = await inParallel(lanes, ({ laneId }) => watchersOf(services, laneId));
  const watched = lanes.filter((_, index) => onBoard.length > 0 || onLanes[index]?.length);
  const shown = await gamesOn(watched, (id) => watchedGameIfAny(services, id));
  const toLanes = lanes.map((lane, index) => ({
    topic: lane.laneId,
    pushes: lanePushes(laneView(services, lane, shown.get(lane.gameId))),
    watchers: onLanes[index],
  }));
  const pushes = [...boardPushes(boardLanes(lanes, shown)), ...(removed.length > 0 ? [ALLEY_CHANGED] : [])];
  const toBoard = { topic: boardIdOf(alley), pushes, watchers: onBoard };
  await pushToWatchers(services, [...toLanes, toBoard, ...removed.map(topicIsGone)]);
}

async function pushAlley(services: LiveServices, item: Item): Promise<void> {
  const alley = alleyIn(item);
  const topics = [boardIdOf(alley.id), ...laneNumbersOf(alley).map((number) => laneIdOf(alley.id, number))];
  const changed = { topic: boardIdOf(alley.id), pushes: [ALLEY_CHANGED] };
  await pushToWatchers(services, alley.deleted ? topics.map(topicIsGone) : [changed]);
}

async function firstLanePushes(services: LiveServices, id: string): Promise<Push[] | undefined> {
  const found = await laneWithId(services, id);
  // A format 1 alley has no floor until one is created, and only the floor says which lanes a game's balls go
  // to.
  const hasNewFloor = found?.gameId && !found.alley && (await createFloorOfGame(services, found.gameId));
  const lane = hasNewFloor ? await laneWithId(services, id) : found;
  if (!lane?.gameId) return lane && lanePushes(laneView(services, lane));
  return lanePushes(laneView(services, lane, await watchedGameIfAny(services, lane.gameId)));
}

/**
 * Creates the floor of a game's alley. A format 1 lane does not name its alley, but the game on it does.
 * Returns false if the game or the alley has gone.
 */
async function createFloorOfGame(services: LiveServices, gameId: string): Promise<boolean> {
  const record = await games.loadIfReadable(services, gameId);
  const alley = record && (await loadAlley(services, alleyOf(record)?.alley ?? ""));
  if (alley) await loadOrCreateFloor(services, alley);
  return alley !== undefined;
}

async function firstBoardPushes(services: LiveServices, id: string): Promise<Push[] | undefined> {
  const lanes = (await boardWithId(services, id))?.lanes;
  return lanes && boardPushes(await readBoard(services, lanes, (gameId) => watchedGame(services, gameId)));
}

/** Returns a push with the lane, followed by the push that the watchers of its game would get. */
function lanePushes(lane: Lane): Push[] {
  const whole: PushOfAlley = { type: "lane", lane };
  const ofLane: PushOfAlley = fitsFrame(whole) ? whole : { type: "lane", lane: { ...lane, game: undefined } };
  return lane.game ? [ofLane, gamePush(lane.game.id, lane.game)] : [ofLane];
}

/**
 * Halves the list of lanes until each part fits a frame. One lane always fits, as names are limited in length.
 */
function boardPushes(lanes: readonly BoardLane[]): Push[] {
  const whole: PushOfAlley = { type: "board", lanes };
  if (lanes.length === 1 || fitsFrame(whole)) return lanes.length > 0 ? [whole] : [];
  const half = Math.ceil(lanes.length / 2);
  return [...boardPushes(lanes.slice(0, half)), ...boardPushes(lanes.slice(half))];
}
