// The endpoints of an alley, its games, its lanes and its board.

import { FIRST_ACCESS } from "../../domain/alley/access.ts";
import { nextSpans } from "../../domain/alley/bookings.ts";
import {
  decideClearing,
  decideClosing,
  decideLanes,
  type Floor,
  laneNumbered,
  lanesOf,
} from "../../domain/alley/floor.ts";
import { nextNights } from "../../domain/alley/league-holds.ts";
import { judgeDate } from "../../domain/bowling/game-date.ts";
import { judgeName } from "../../domain/names.ts";
import { DEPLOYMENT_GATE, hashToken } from "../access/tokens.ts";
import type { GameServices, HostServices } from "../games/hosts.ts";
import { games } from "../games/keeper.ts";
import { starterAttributes } from "../games/starter.ts";
import { guarded, open } from "../http/endpoint.ts";
import { changed, created, deleted, done, json, type Reply, versioned, withEtag } from "../http/replies.ts";
import { changeOf, creationOf } from "../http/request.ts";
import { type Change, createOnce } from "../keeper/changes.ts";
import { versionOf } from "../keeper/record.ts";
import { replacingToken } from "../owners/owner.ts";
import { allowed, Problem } from "../problem.ts";
import type { Services } from "../services.ts";
import { namesSignedOut, replaceOwnersToken, requireStillAdmitted } from "./access.ts";
import { loadAgenda } from "./agenda.ts";
import {
  ALLEY_GATE,
  ALLEY_GATE_EVEN_DELETED,
  type AlleyRecord,
  DEFAULT_TIME_ZONE,
  loadAlleyEvenDeleted,
  markAlleyDeleted,
  OWNER,
  saveNewAlley,
  withAlleysScoring,
} from "./alley.ts";
import type { Lane } from "./answers.ts";
import type { LaneChange } from "./contract.ts";
import * as routes from "./contract.ts";
import { loadOrCreateFloor } from "./floor.ts";
import { alleyGameOf } from "./game-list.ts";
import { findGameAt, setupAt, startAtAlley } from "./games.ts";
import { boardWithId, findLane, numberedLane, readBoard, showAlley, showLane } from "./lanes.ts";
import { holdsIn } from "./league-holds.ts";
import { logGame, readLog, writeLog } from "./log.ts";
import { moveGames, putGameOnLanes } from "./placing.ts";
import { moveBookingWith, seatedNowhere } from "./seating.ts";
import { alleyWithLanes, requireAlleyVersion } from "./settings.ts";
import { loadWaitingList } from "./waiting-list.ts";

export const createAlley = /* @__PURE__ */ guarded(
  routes.createAlley,
  DEPLOYMENT_GATE,
  async (request, services) => {
    const creation = creationOf(request);
    const { id, token } = creation.credentials;
    const { value: alley, replayed } = await createOnce<AlleyRecord>(creation, {
      load: () => loadAlleyEvenDeleted(services, id).then((stored) => (stored?.deleted ? "deleted" : stored)),
      make: () => ({
        ...request.body,
        name: allowed(judgeName(request.body.name)),
        timeZone: request.body.timeZone ?? DEFAULT_TIME_ZONE,
        scoring: request.body.scoring ?? "traditional",
        mostLanes: request.body.laneCount,
        id,
        ownerHash: hashToken(token),
        access: FIRST_ACCESS,
        accessVersion: 0,
        request: creation.stamp.request,
        version: 0,
      }),
      save: (fresh) => saveNewAlley(services, fresh),
      requestOf: (stored) => stored.request,
    });
    await loadOrCreateFloor(services, alley);
    const asNew = await showAlley(
      services,
      { ...alley, version: 0 },
      Array.from({ length: request.body.laneCount }, () => ({ version: 0 })),
      OWNER,
    );
    return created({ value: { ...asNew, token }, replayed }, "/v1/alleys");
  },
);

export const getAlley = /* @__PURE__ */ guarded(
  routes.getAlley,
  ALLEY_GATE,
  async ({ subject: alley, caller }, services) => versioned(await alleyWithLanes(services, alley, caller)),
);

export const listLog = /* @__PURE__ */ guarded(
  routes.listLog,
  ALLEY_GATE,
  async ({ subject, query }, services) => json(await readLog(services, subject.id, query)),
);

export const replaceAlleyToken = /* @__PURE__ */ replacingToken(
  "alley",
  routes.replaceAlleyToken,
  ALLEY_GATE,
  async (request, services) => {
    const { subject, caller, body } = request;
    let before = subject.access;
    // A retry finds its token in place already, so it is not refused for the version that its first attempt raised.
    const alley = await replaceOwnersToken(services, subject, body.token, body.keep, (present) => {
      before = present.access;
      requireStillAdmitted(before, caller);
      return requireAlleyVersion(services, present, request);
    });
    const { owner } = alley.access;
    if (owner > 0)
      await writeLog(services, alley.id, caller, {
        action: "token-replaced",
        signedOut: namesSignedOut(before, alley.access),
        once: String(owner),
      });
    return versioned(await alleyWithLanes(services, alley, caller));
  },
);

export const deleteAlley = /* @__PURE__ */ guarded(
  routes.deleteAlley,
  ALLEY_GATE_EVEN_DELETED,
  async (request, services) => {
    const { subject: alley } = request;
    if (!alley.deleted) await requireAlleyVersion(services, alley, request);
    await markAlleyDeleted(services, alley);
    return deleted({ replayed: false });
  },
);

export const createAlleyGame = /* @__PURE__ */ guarded(
  routes.createAlleyGame,
  ALLEY_GATE,
  async (request, services: HostServices) => {
    const { subject: alley, body } = request;
    const { lanes = [], replace, bookingId, waitingId, displacing } = body;
    if ((waitingId ?? bookingId) !== undefined && lanes.length === 0) throw seatedNowhere();
    const placement = { lanes, replace, bookingId, waitingId, displacing };
    const made = await startAtAlley(services, alley, creationOf(request), placement, async () => ({
      setup: await setupAt(services, alley.id, withAlleysScoring(body, alley)),
      playedAt: allowed(judgeDate(body)),
      attributes: starterAttributes(request.caller.credential),
    }));
    await logGame(services, made.record, { kind: "started", caller: request.caller, version: 0 });
    return created(made, "/v1/games");
  },
);

export const getAlleyGame = /* @__PURE__ */ guarded(
  routes.getAlleyGame,
  ALLEY_GATE,
  async ({ subject: alley, params }, services) => {
    const record = await findGameAt(services, alley.id, params.gameId);
    const { state: floor } = await loadOrCreateFloor(services, alley);
    return withEtag(json(alleyGameOf(services, record, floor)), versionOf(record));
  },
);

export const setGameLanes = /* @__PURE__ */ guarded(
  routes.setGameLanes,
  ALLEY_GATE,
  async (request, services: GameServices) => {
    const { subject: alley, params, body } = request;
    const series = await findGameAt(services, alley.id, params.gameId);
    const { value: floor, replayed } = await moveGames(services, alley, changeOf(request), (before) =>
      putGameOnLanes(services, before, { alley, gameId: series.id, series }, body),
    );
    await moveBookingWith(services, alley.id, series, lanesOf(floor, series.id));
    const record = (await games.loadIfReadable(services, series.id)) ?? series;
    return done({ value: alleyGameOf(services, record, floor), replayed });
  },
);

export const getLane = /* @__PURE__ */ open(routes.getLane, async ({ params }, services) =>
  versioned(await showLane(services, await findLane(services, params.laneId))),
);

export const setLane = /* @__PURE__ */ guarded(
  routes.setLane,
  ALLEY_GATE,
  (request, services: GameServices) => {
    const { subject: alley, params, body } = request;
    return editLane(services, alley, params.number, changeOf(request), (floor) =>
      withLaneSet(services, alley.id, floor, params.number, body),
    );
  },
);

export const changeLane = /* @__PURE__ */ guarded(
  routes.changeLane,
  ALLEY_GATE,
  (request, services: GameServices) => {
    const { subject: alley, params, body } = request;
    return editLane(services, alley, params.number, changeOf(request), (floor) =>
      allowed(decideClosing(floor, params.number, body.closed)),
    );
  },
);

export const getBoard = /* @__PURE__ */ open(routes.getBoard, async ({ params }, services) => {
  const board = await boardWithId(services, params.boardId);
  if (!board) throw new Problem("not-found", "No board has this id.");
  const [lanes, list, agenda] = await Promise.all([
    readBoard(services, board.lanes, (id) => games.loadIfReadable(services, id)),
    loadWaitingList(services, board.alley),
    loadAgenda(services, board.alley),
  ]);
  const waiting = list.map(({ name, players }) => ({ name, players }));
  const now = services.now();
  const nights = nextNights(holdsIn(agenda, now), now, { timeZone: board.timeZone, laneCount: lanes.length });
  const reserved = nextSpans([...agenda.bookings, ...nights], now).map(({ lane, from, until }) => ({
    lane,
    from: new Date(from).toISOString(),
    until: new Date(until).toISOString(),
  }));
  const { leaguesVersion } = agenda;
  return json({ name: board.name, live: services.liveUrl, lanes, waiting, reserved, leaguesVersion });
});

/**
 * If-Match is compared with the lane's version, not the floor's, so a change to another lane does not refuse
 * this one.
 */
async function editLane(
  services: GameServices,
  alley: AlleyRecord,
  number: number,
  change: Change,
  decide: (floor: Floor) => Floor | Promise<Floor>,
): Promise<Reply<Lane>> {
  const laneOn = (floor: Floor): Promise<Lane> => showLane(services, numberedLane(alley.id, floor, number));
  const { value: floor, replayed } = await moveGames(services, alley, change, async (before) => {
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
