// The endpoints of lanes, and of the lobby's board.

import {
  decideClearing,
  decideClosing,
  decideLanes,
  type Floor,
  laneNumbered,
  lanesOf,
} from "../../domain/alley/floor.ts";
import { games } from "../games/keeper.ts";
import { changeOf } from "../http/changes.ts";
import { guarded, open } from "../http/endpoint.ts";
import { changed, json, type Reply } from "../http/replies.ts";
import type { Change } from "../keeper/stamp.ts";
import { allowed, Problem } from "../problem.ts";
import type { Services } from "../services.ts";
import type { Lane } from "./answers.ts";
import { boardWithId, readBoard } from "./board.ts";
import * as routes from "./contract.ts";
import { changeFloor } from "./floor.ts";
import { ALLEY_GATE, findGameAt, findLane } from "./gates.ts";
import type { AlleyRecord } from "./items.ts";
import { placedLane, showLane } from "./lanes.ts";
import type { LaneChange } from "./requests.ts";

export const getLane = open(routes.getLane, async ({ params }, services) =>
  json(await showLane(services, await findLane(services, params.laneId))),
);

export const setLane = guarded(routes.setLane, ALLEY_GATE, (request, services) => {
  const { subject: alley, params, body } = request;
  return editLane(services, alley, params.number, changeOf(request), (floor) =>
    withLaneSet(services, alley.id, floor, params.number, body),
  );
});

export const changeLane = guarded(routes.changeLane, ALLEY_GATE, (request, services) => {
  const { subject: alley, params, body } = request;
  return editLane(services, alley, params.number, changeOf(request), (floor) =>
    allowed(decideClosing(floor, params.number, body.closed)),
  );
});

export const getBoard = open(routes.getBoard, async ({ params }, services) => {
  const board = await boardWithId(services, params.boardId);
  if (!board) throw new Problem("not-found", "No board has this id.");
  const lanes = await readBoard(services, board.lanes, (id) => games.loadIfReadable(services, id));
  return json({ name: board.name, live: services.liveUrl, lanes });
});

/** `If-Match` names the lane's version and not the floor's, so a desk is not refused for a change to another lane. */
async function editLane(
  services: Services,
  alley: AlleyRecord,
  number: number,
  change: Change,
  decide: (floor: Floor) => Floor | Promise<Floor>,
): Promise<Reply<Lane>> {
  const laneOn = (floor: Floor): Promise<Lane> => showLane(services, placedLane(alley.id, floor, number));
  const { value: floor, replayed } = await changeFloor(services, alley, change, async (before) => {
    const { version } = allowed(laneNumbered(before, number));
    if (change.isMeantFor(version)) return decide(before);
    const detail = `Lane ${number} is at version ${version}, and If-Match names another. Look at it, in "lane", and send again if you still mean to.`;
    throw new Problem("stale-version", detail, { lane: await laneOn(before), version });
  });
  return changed({ value: await laneOn(floor), replayed });
}

async function withLaneSet(
  services: Services,
  alley: string,
  floor: Floor,
  number: number,
  { gameId, spread }: LaneChange,
): Promise<Floor> {
  if (gameId === undefined) return allowed(decideClearing(floor, number));
  await findGameAt(services, alley, gameId);
  return allowed(decideLanes(floor, gameId, spread ? [...lanesOf(floor, gameId), number] : [number]));
}
