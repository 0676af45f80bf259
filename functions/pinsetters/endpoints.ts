// The endpoints of a lane's pinsetter: its token, and its balls.

import { decidePinsetter } from "../../domain/alley/floor.ts";
import { decideLaneBowl, noGame } from "../../domain/alley/pinsetter.ts";
import { deriveToken, fingerprintOf } from "../access/tokens.ts";
import { ALLEY_GATE } from "../alleys/alley.ts";
import { changeFloor } from "../alleys/floor.ts";
import type { NumberedLane } from "../alleys/lanes.ts";
import { writeLog } from "../alleys/log.ts";
import { packPinsetter } from "../alleys/pinsetter-token.ts";
import { requireOpen } from "../games/access.ts";
import type { GameServices } from "../games/hosts.ts";
import { games } from "../games/keeper.ts";
import { requireWithinGame } from "../games/limits.ts";
import { guarded } from "../http/endpoint.ts";
import { changed, done } from "../http/replies.ts";
import { changeOf } from "../http/request.ts";
import { type Change, indexOfRepeat, scoped, stampOf } from "../keeper/changes.ts";
import type { GameRecord } from "../keeper/record.ts";
import { allowed } from "../problem.ts";
import type { Services } from "../services.ts";
import { inParallel } from "../table/dynamo.ts";
import * as routes from "./contract.ts";
import { LANE_GATE } from "./lane-gate.ts";

export const createLaneToken = /* @__PURE__ */ guarded(
  routes.createLaneToken,
  ALLEY_GATE,
  async (request, services) => {
    const { subject: alley, params, token: alleyToken = "" } = request;
    const { key, keyed } = changeOf(request);
    const madeWith = request.caller.credential?.serial ?? 0;
    // An alley's token can be replaced and then put back, with a new serial. The same key must then derive another
    // token, and not one that has ended.
    const purpose = [
      "pinsetter",
      alley.id,
      String(params.number),
      key,
      ...(madeWith ? [String(madeWith)] : []),
    ];
    const token = deriveToken(alleyToken, purpose);
    const pinsetter = packPinsetter({ fingerprint: fingerprintOf(token), madeWith });
    // The stamp covers the token. Suppose that the alley's token was replaced before a retry: the retry derives
    // another lane token, and must be refused rather than answer with a token that was never stored.
    const { replayed } = await changeFloor(
      services,
      alley,
      { keyed, stamp: stampOf(key, fingerprintOf(token)) },
      (floor) => allowed(decidePinsetter(floor, params.number, pinsetter)),
    );
    await writeLog(services, alley.id, request.caller, {
      action: "pinsetter-token-created",
      lane: params.number,
      once: token,
    });
    return done({ value: { token }, replayed }, 201);
  },
);

export const bowlOnLane = /* @__PURE__ */ guarded(
  routes.bowlOnLane,
  LANE_GATE,
  async (request, services: GameServices) => {
    const { subject: lane, body } = request;
    // The two pinsetters of a pair bowl in the same game, and each may number its idempotency keys from 1.
    const change = scoped(changeOf(request), lane.laneId);
    const record = (await gameFor(services, lane, change, body.gameId)) ?? allowed<GameRecord>(noGame());
    requireWithinGame(body, record);
    await requireOpen(services, record);
    return changed(
      await games.change(services, record, change, (game) =>
        decideLaneBowl(game, lane.side, body, services.random),
      ),
    );
  },
);

/**
 * Returns the game that already has this ball, if the request is a retry. Otherwise it returns the lane's
 * current game, unless `meantFor` names a different one.
 */
async function gameFor(
  services: Services,
  lane: NumberedLane,
  change: Change,
  meantFor?: string,
): Promise<GameRecord | undefined> {
  const recent = [lane.gameId ?? [], change.keyed ? (lane.earlier ?? []) : []].flat();
  const loaded = await inParallel(meantFor === undefined ? recent : [meantFor], (id) =>
    games.loadIfReadable(services, id),
  );
  const records = loaded.filter((record) => record !== undefined);
  const repeated = records.find(({ entries }) => indexOfRepeat(change.stamp, entries) !== undefined);
  return repeated ?? records.find(({ id }) => id === lane.gameId);
}
