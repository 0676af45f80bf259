// The endpoints of CSlam.

import { decideRoll, decideStand, judgeCslamSetup } from "../../domain/cslam/game.ts";
import { handOf, rollDice } from "../../domain/cslam/hand.ts";
import type { Gate } from "../access/gate.ts";
import { callerByGameToken, DEPLOYMENT_GATE } from "../access/tokens.ts";
import { guarded, open } from "../http/endpoint.ts";
import { changed, created, deleted, json, unlessCached } from "../http/replies.ts";
import { changeOf, creationOf } from "../http/request.ts";
import type { GameRecord, Tombstone } from "../keeper/record.ts";
import { allowed } from "../problem.ts";
import * as routes from "./contract.ts";
import { cslam } from "./keeper.ts";

const GATE: Gate<GameRecord> = {
  find: (services, { params }) => cslam.find(services, params.id),
  identify: (_, stored, { token }) => callerByGameToken(stored, token),
};

const GATE_EVEN_DELETED: Gate<GameRecord | Tombstone> = {
  find: (services, { params }) => cslam.findEvenDeleted(services, params.id),
  identify: (_, stored, { token }) => callerByGameToken(stored, token),
};

export const createCslamGame = /* @__PURE__ */ guarded(
  routes.createCslamGame,
  DEPLOYMENT_GATE,
  async (request, services) => {
    const made = await cslam.create(services, creationOf(request), () => ({
      setup: allowed(judgeCslamSetup(request.body)),
      playedAt: request.body.playedAt,
    }));
    return created(made, "/v1/cslam/games");
  },
);

export const getCslamGame = /* @__PURE__ */ open(routes.getCslamGame, async (request, services) => {
  const game = cslam.show(await cslam.find(services, request.params.id), services);
  return unlessCached(request, game.version, () => json(game));
});

export const roll = /* @__PURE__ */ guarded(routes.roll, GATE, (request, services) =>
  cslam
    .change(services, request.subject, changeOf(request), (game) =>
      decideRoll(game, request.body, services.random),
    )
    .then(changed),
);

export const stand = /* @__PURE__ */ guarded(routes.stand, GATE, (request, services) =>
  cslam
    .change(services, request.subject, changeOf(request), (game) => decideStand(game, request.body))
    .then(changed),
);

export const deleteCslamGame = /* @__PURE__ */ guarded(
  routes.deleteCslamGame,
  GATE_EVEN_DELETED,
  (request, services) => cslam.remove(services, request.subject, changeOf(request)).then(deleted),
);

export const nameHand = /* @__PURE__ */ open(routes.nameHand, ({ body }, { random }) =>
  json(handOf(body.dice ?? rollDice(random))),
);
