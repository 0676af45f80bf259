// The endpoints of a lane's held balls: the feed reports them, and the desk places or drops them.

import { laneNumbered } from "../../domain/alley/floor.ts";
import {
  decidePlacing,
  type GameAtVersion,
  type HeldBall,
  judgeSettlement,
  keysIn,
  type Settlement,
  withReport,
  withSettlement,
} from "../../domain/alley/held-balls.ts";
import { ALLEY_GATE, type AlleyRecord } from "../alleys/alley.ts";
import { loadOrCreateFloor } from "../alleys/floor.ts";
import { findGameAt } from "../alleys/games.ts";
import type { NumberedLane } from "../alleys/lanes.ts";
import { logGame } from "../alleys/log.ts";
import type { GameServices } from "../games/hosts.ts";
import { games } from "../games/keeper.ts";
import { requireWithinGame } from "../games/limits.ts";
import { guarded } from "../http/endpoint.ts";
import { changed, versioned } from "../http/replies.ts";
import { changeOf } from "../http/request.ts";
import { type Change, scoped } from "../keeper/changes.ts";
import type { Ledger } from "../keeper/ledger.ts";
import { type GameRecord, versionOf } from "../keeper/record.ts";
import { allowed, Problem } from "../problem.ts";
import { inParallel } from "../table/dynamo.ts";
import type { FeedsBalls, HeldBalls } from "./answers.ts";
import * as routes from "./contract.ts";
import { changeHeldBalls, finishHeldBalls, type LaneAtAlley, type StoredBalls } from "./held-balls.ts";
import { LANE_GATE } from "./lane-gate.ts";

export const getFeedsBalls = /* @__PURE__ */ guarded(
  routes.getFeedsBalls,
  LANE_GATE,
  async ({ subject }, services: GameServices) => versioned(await showToFeed(services, atAlley(subject))),
);

export const reportHeldBalls = /* @__PURE__ */ guarded(
  routes.reportHeldBalls,
  LANE_GATE,
  async (request, services: GameServices) => {
    const { subject: lane, body } = request;
    const change = scoped(changeOf(request), lane.laneId);
    const recorded = await recordedAmong(services, lane, change, body.balls);
    await changeHeldBalls(services, atAlley(lane), change, async (held, ledger) => {
      requireVersion(ledger, change);
      return withReport(held, body.balls, recorded);
    });
    return versioned(await showToFeed(services, atAlley(lane)));
  },
);

export const listHeldBalls = /* @__PURE__ */ guarded(
  routes.listHeldBalls,
  ALLEY_GATE,
  async ({ subject: alley, params }, services: GameServices) => {
    const lane = await findLaneAt(services, alley, params.number);
    return versioned(viewOf(await finishHeldBalls(services, lane)));
  },
);

export const settleHeldBalls = /* @__PURE__ */ guarded(
  routes.settleHeldBalls,
  ALLEY_GATE,
  async (request, services: GameServices) => {
    const { subject: alley, params, body, caller } = request;
    const [change, settlement] = [changeOf(request), allowed(judgeSettlement(body))];
    const lane = await findLaneAt(services, alley, params.number);
    const { replayed } = await changeHeldBalls(services, lane, change, (_, ledger) =>
      decideSettlement(services, lane, ledger, change, settlement),
    );
    const ledger = await finishHeldBalls(services, lane);
    if (ledger.state.refused?.includes(change.stamp.key)) throw stale(GAME_CHANGED, ledger);
    const game = body.place?.length ? await games.loadIfReadable(services, body.gameId ?? "") : undefined;
    if (game)
      await logGame(services, game, { kind: "corrected", caller, version: (body.gameVersion ?? 0) + 1 });
    return changed({ value: viewOf(ledger), replayed });
  },
);

const GAME_CHANGED = "The game has changed, so nothing was placed or dropped. Look at it, and send again.";

async function decideSettlement(
  services: GameServices,
  lane: LaneAtAlley & { readonly gameId?: string },
  ledger: Ledger<StoredBalls>,
  change: Change,
  settlement: Settlement,
): Promise<StoredBalls> {
  const { state: held } = ledger;
  const { gameId = "", gameVersion, place = [] } = settlement;
  requireVersion(ledger, change);
  if (!keysIn(settlement).every((key) => held.balls.some((ball) => ball.key === key)))
    throw stale(
      "Some of these balls are no longer held: another desk or the feed has dealt with them.",
      ledger,
    );
  const onLane = await games.loadIfReadable(services, lane.gameId ?? "");
  const record = place.length > 0 ? await findGameAt(services, lane.alley, gameId) : undefined;
  const named = record ?? (onLane?.id === gameId ? onLane : undefined);
  if (named && gameVersion !== undefined && versionOf(named) !== gameVersion) throw stale(GAME_CHANGED, ledger);
  if (!record) return { ...held, ...withSettlement(held, settlement, onLane && atVersion(onLane)) };
  requireWithinGame({ place }, record);
  allowed(decidePlacing(games.stateOf(record), place));
  const leftAt = onLane?.id === gameId ? atVersion(record, 1) : onLane && atVersion(onLane);
  return { ...held, claim: { request: change.stamp.key, settlement, leftAt } };
}

function atVersion(record: GameRecord, later = 0): GameAtVersion {
  return { gameId: record.id, gameVersion: versionOf(record) + later };
}

/** Returns the keys of the balls that the lane's pinsetter has already bowled in one of the lane's recent games. */
async function recordedAmong(
  services: GameServices,
  { laneId, gameId, earlier = [] }: NumberedLane,
  change: Change,
  balls: readonly HeldBall[],
): Promise<string[]> {
  const recent = balls.length > 0 ? [gameId ?? [], earlier].flat() : [];
  const records = await inParallel(recent, (id) => games.loadIfReadable(services, id));
  const digests = new Set(records.flatMap((record) => record?.entries.map(({ key }) => key) ?? []));
  const digestOf = (key: string): number => scoped({ ...change, key }, laneId).stamp.key;
  return balls.map(({ key }) => key).filter((key) => digests.has(digestOf(key)));
}

async function findLaneAt(services: GameServices, alley: AlleyRecord, number: number) {
  const { gameId } = allowed(laneNumbered((await loadOrCreateFloor(services, alley)).state, number));
  return { alley: alley.id, number, gameId };
}

// A lane has an alley once it has a pinsetter, as the pinsetter's token is kept on the alley's floor.
function atAlley({ alley = "", number }: NumberedLane & { readonly alley?: string }): LaneAtAlley {
  return { alley, number };
}

async function showToFeed(services: GameServices, lane: LaneAtAlley): Promise<FeedsBalls> {
  const ledger = await finishHeldBalls(services, lane);
  const { settled, leftAt } = ledger.state;
  const record = leftAt && (await games.loadIfReadable(services, leftAt.gameId));
  const isThere = record && leftAt.gameVersion <= versionOf(record);
  return {
    ...viewOf(ledger),
    settled,
    game: isThere ? games.show(record, services, leftAt.gameVersion) : undefined,
  };
}

function viewOf({ version, state }: Ledger<StoredBalls>): HeldBalls {
  return { version, balls: state.balls };
}

function requireVersion(ledger: Ledger<StoredBalls>, { isMeantFor }: Change): void {
  if (!isMeantFor(ledger.version)) throw stale(`The held balls are at version ${ledger.version}.`, ledger);
}

function stale(detail: string, ledger: Ledger<StoredBalls>): Problem {
  return new Problem("stale-version", detail, { held: viewOf(ledger), version: ledger.version });
}
