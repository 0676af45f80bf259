// The endpoints of a stored game of CSlam.

import { decideRoll, decideStand, judgeCslamSetup } from "../../domain/cslam/game.ts";
import { callerAtGame, DEPLOYMENT_GATE } from "../access/callers.ts";
import type { Gate } from "../access/gate.ts";
import { changeOf, creationOf } from "../http/changes.ts";
import { guarded, open } from "../http/endpoint.ts";
import { changed, created, deleted, json, unlessCached } from "../http/replies.ts";
import type { GameRecord, Tombstone } from "../keeper/record.ts";
import { allowed } from "../problem.ts";
import * as routes from "./contract.ts";
import { cslam } from "./keeper.ts";

const GATE: Gate<GameRecord> = {
  find: (services, { params }) => cslam.find(services, params.id),
  identify: callerAtGame,
};

const GATE_EVEN_DELETED: Gate<GameRecord | Tombstone> = {
  find: (services, { params }) => cslam.findEvenDeleted(services, params.id),
  identify: callerAtGame,
};

export const createCslamGame = guarded(routes.createCslamGame, DEPLOYMENT_GATE, async (request, services) => {
  const made = await cslam.create(services, creationOf(request), () => ({
    setup: allowed(judgeCslamSetup(request.body)),
    playedAt: request.body.playedAt,
  }));
  return created(made, "/v1/cslam/games");
});

export const getCslamGame = open(routes.getCslamGame, async (request, services) => {
  const game = cslam.show(await cslam.find(services, request.params.id), services);
  return unlessCached(request, game.version, () => json(game));
});

export const roll = guarded(routes.roll, GATE, (request, services) =>
  cslam
    .change(services, request.subject, changeOf(request), (game) =>
      decideRoll(game, request.body, services.random),
    )
    .then(changed),
);

export const stand = guarded(routes.stand, GATE, (request, services) =>
  cslam
    .change(services, request.subject, changeOf(request), (game) => decideStand(game, request.body))
    .then(changed),
);

export const deleteCslamGame = guarded(routes.deleteCslamGame, GATE_EVEN_DELETED, (request, services) =>
  cslam.remove(services, request.subject, changeOf(request)).then(deleted),
);
