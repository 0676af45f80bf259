// The endpoints of a game of bowling and its series.

import type { Bowl } from "../../domain/bowling/bowl.ts";
import { decideCorrection, decideTakeBack, decideUndo } from "../../domain/bowling/correction.ts";
import type { BowlingEvent, GameState } from "../../domain/bowling/game.ts";
import { judgeDate } from "../../domain/bowling/game-date.ts";
import { historyOf, wasEmptied, wasEverOver } from "../../domain/bowling/history.ts";
import { readRolls } from "../../domain/bowling/line.ts";
import { readNotation } from "../../domain/bowling/notation.ts";
import { decideEnd, decideLatecomer, decidePlayerChange } from "../../domain/bowling/roster.ts";
import { scoreLine } from "../../domain/bowling/scorecard.ts";
import { csvScoresheet, svgScoresheet, textScoresheet } from "../../domain/bowling/scoresheet.ts";
import { scoringOf } from "../../domain/bowling/scoring.ts";
import { seriesOf } from "../../domain/bowling/series.ts";
import { judgeSetup } from "../../domain/bowling/setup.ts";
import type { Ruling } from "../../domain/ruling.ts";
import type { Admission } from "../access/gate.ts";
import { requireAbility, requireDeskFor, requirePermission } from "../access/permissions.ts";
import { DEPLOYMENT_GATE } from "../access/tokens.ts";
import type { Page } from "../http/answers.ts";
import { guarded, open } from "../http/endpoint.ts";
import { MAX_PAGE, type PageQuery } from "../http/fields.ts";
import { badCursor, howManyFit } from "../http/paging.ts";
import { changed, created, deleted, json, type Reply, text, unlessCached } from "../http/replies.ts";
import { type ApiRequest, changeOf, creationOf } from "../http/request.ts";
import { indexOfRepeat } from "../keeper/changes.ts";
import {
  firstVersionOf,
  type GameRecord,
  isLive,
  pendingAfter,
  type Tombstone,
  versionOf,
} from "../keeper/record.ts";
import { allowed } from "../problem.ts";
import { isoTime, parseMoment } from "../time.ts";
import { BOWL_GATE, decideBowlsBy, GAME_GATE, GAME_GATE_EVEN_DELETED, requireLine } from "./access.ts";
import type { Game, GameEvent } from "./answers.ts";
import * as routes from "./contract.ts";
import type { GameAct, GameServices, HostServices } from "./hosts.ts";
import { games, importAttribute } from "./keeper.ts";
import { requireWithinGame, requireWithinLimits } from "./limits.ts";
import { findOrStartSuccessor, moveSuccessor, undoSuccessor } from "./next.ts";
import { decideSale } from "./party.ts";
import { gamesAfter, gamesBefore, passSaleOn, statesBefore, successorOf } from "./series.ts";
import { followDateChange, settleGame, settleIfNeeded } from "./settling.ts";

// Anybody may read a game's history, and a page of 100 full batches would take a megabyte. One full batch takes
// an eighth of this limit, so a page is never empty.
const MAX_PAGE_BYTES = 256 * 1024;

const SHEETS = {
  text: (game) => text(textScoresheet(game.players, scoringOf(game)), "text/plain"),
  csv: (game) =>
    text(csvScoresheet(game), "text/csv", {
      "content-disposition": `attachment; filename="scoresheet-${game.playedAt.slice(0, 10)}.csv"`,
    }),
  // An SVG can hold scripts, and this one is served from the API's own origin, so it may run and load nothing.
  svg: (game) =>
    text(svgScoresheet(game), "image/svg+xml", { "content-security-policy": "default-src 'none'" }),
} satisfies Record<string, (game: Game) => Reply<string>>;

export const createGame = /* @__PURE__ */ guarded(
  routes.createGame,
  DEPLOYMENT_GATE,
  async (request, services: GameServices) => {
    requireWithinLimits(request.body, scoringOf(request.body));
    const made = await games.create(services, creationOf(withoutImported(request)), () => ({
      attributes: request.body.imported ? importAttribute() : {},
      setup: allowed(judgeSetup(request.body)),
      playedAt: allowed(judgeDate(request.body)),
    }));
    return created(made, "/v1/games");
  },
);

export const getGame = /* @__PURE__ */ open(routes.getGame, async (request, services) => {
  const game = games.show(await games.find(services, request.params.id), services);
  return unlessCached(request, game.version, () => json(game));
});

export const listEvents = /* @__PURE__ */ open(routes.listEvents, async (request, services) => {
  const record = await games.find(services, request.params.id);
  return unlessCached(request, versionOf(record), () => json(pageOfEvents(record, request.query)));
});

export const bowl = /* @__PURE__ */ guarded(routes.bowl, BOWL_GATE, (request, services) =>
  recordBowls(request, services, [request.body]),
);

export const bowlBatch = /* @__PURE__ */ guarded(routes.bowlBatch, BOWL_GATE, (request, services) =>
  recordBowls(request, services, request.body.bowls),
);

export const correctFrame = /* @__PURE__ */ guarded(routes.correctFrame, GAME_GATE, (request, services) => {
  const place = { player: request.params.number, frame: request.params.frame };
  return change(request, services, (game) => {
    requireLine(request.caller, game, place.player);
    return decideCorrection(game, place, request.body, services.random);
  });
});

export const takeBack = /* @__PURE__ */ guarded(routes.takeBack, GAME_GATE, (request, services) =>
  change(request, services, (game) => {
    const ruling = decideTakeBack(game, request.body.player);
    const player = ruling.ok && ruling.value.type === "take-back" ? ruling.value.player : request.body.player;
    if (player) requireLine(request.caller, game, player);
    return ruling;
  }),
);

export const endGame = /* @__PURE__ */ guarded(routes.endGame, GAME_GATE, (request, services) =>
  change(request, services, decideEnd, "ended"),
);

export const undo = /* @__PURE__ */ guarded(routes.undo, GAME_GATE, (request, services) =>
  change(request, services, decideUndo),
);

export const addPlayer = /* @__PURE__ */ guarded(
  routes.addPlayer,
  GAME_GATE,
  async (request, services: HostServices) => {
    const { subject: record, body } = request;
    if (body.seat === undefined) return change(request, services, (game) => decideLatecomer(game, body));
    requireWithinGame(body, record);
    const earlier = await statesBefore(services, record);
    const asked = changeOf(request);
    // The game is settled again, so that it is listed for the person's account, and follows any change to their claim.
    const made = await games.change(
      services,
      record,
      asked,
      (game) => decideLatecomer(game, body, earlier),
      pendingAfter(asked.stamp),
    );
    await settleIfNeeded(services, record.id);
    await tellHosts(services, record, {
      kind: "corrected",
      caller: request.caller,
      version: made.value.version,
    });
    return changed(made);
  },
);

export const changePlayer = /* @__PURE__ */ guarded(routes.changePlayer, GAME_GATE, (request, services) =>
  change(request, services, (game) => decidePlayerChange(game, request.params.number, request.body)),
);

export const changeGame = /* @__PURE__ */ guarded(
  routes.changeGame,
  GAME_GATE,
  async (request, services: HostServices) => {
    const { subject: record, caller, body } = request;
    const mendsDate = (body.playedAt ?? body.playedOn) !== undefined;
    const { party: name, maxGames, minutes, metadata, playedOn } = body;
    const sale = { name, maxGames, minutes };
    if (mendsDate || maxGames) requirePermission(caller, "own");
    if (minutes || name) requireDeskFor(caller, minutes ? "minutes" : "party");
    const asked = changeOf(request);
    const playedAt = body.playedAt && new Date(parseMoment(body.playedAt)).toISOString();
    const made = await games.change(services, record, asked, (game) =>
      decideSale(game, record, { ...sale, metadata, playedAt, playedOn }),
    );
    if (Object.values(sale).some(Boolean) && made.value.series.next)
      await passSaleOn(services, record, asked, sale);
    const mended = mendsDate && (await games.loadIfReadable(services, record.id));
    if (mended) await followDateChange(services, mended);
    if (mended) await tellHosts(services, record, { kind: "corrected", caller, version: made.value.version });
    return changed(made);
  },
);

export const deleteGame = /* @__PURE__ */ guarded(
  routes.deleteGame,
  GAME_GATE_EVEN_DELETED,
  async (request, services) => {
    const { subject: stored, caller } = request;
    const removed = await games.remove(services, stored, changeOf(request));
    if (isLive(stored) || removed.replayed)
      await tellHosts(services, stored, { kind: "deleted", caller, version: firstVersionOf(stored) });
    return deleted(removed);
  },
);

export const getScoresheet = /* @__PURE__ */ open(routes.getScoresheet, async (request, services) => {
  const game = games.show(await games.find(services, request.params.id), services);
  return unlessCached(request, game.version, () => SHEETS[request.query.format ?? "text"](game));
});

export const score = /* @__PURE__ */ open(routes.score, ({ body }) => {
  const scoring = scoringOf(body);
  requireWithinLimits(body, scoring);
  const line = body.rolls ? readRolls(body.rolls, scoring) : readNotation(body.notation ?? "", scoring);
  return json(scoreLine(allowed(line), scoring));
});

export const nextGame = /* @__PURE__ */ guarded(
  routes.nextGame,
  GAME_GATE,
  async (request, services: HostServices) => {
    const { subject: old, body } = request;
    if (body.lanes) requireDeskFor(request.caller, "lanes");
    requireWithinGame(body, old);
    const change = changeOf(withoutImported(request));
    const { record, isNew } = await findOrStartSuccessor(services, old, change, body);
    const first = firstVersionOf(record);
    const isFromThisRequest = indexOfRepeat(change.stamp, record.entries) === first;
    await settleGame(services, record);
    if (!isFromThisRequest) {
      const found = body.lanes ? await moveSuccessor(services, old, body.lanes, change) : record;
      return changed({ value: games.show(found, services), replayed: false });
    }
    await tellHosts(services, record, { kind: "started", caller: request.caller, version: first });
    return created(
      { value: games.show(record, services, first), replayed: change.keyed && !isNew },
      "/v1/games",
    );
  },
);

export const undoNext = /* @__PURE__ */ guarded(
  routes.undoNext,
  GAME_GATE,
  async (request, services: HostServices) => {
    const { subject: old, caller } = request;
    // Taking back all of a game's balls and then undoing it is a way to delete it, and is treated as one.
    const next = await games.loadIfReadable(services, successorOf(old.id));
    const emptied = next && games.fromEvents(next, wasEmptied) ? next : undefined;
    if (emptied && games.fromEvents(emptied, wasEverOver)) requireAbility(caller, "deleteGame");
    const undone = await undoSuccessor(services, old, changeOf(request));
    if (emptied)
      await tellHosts(services, emptied, { kind: "deleted", caller, version: firstVersionOf(emptied) });
    return deleted(undone);
  },
);

export const getSeries = /* @__PURE__ */ open(routes.getSeries, async ({ params }, services) => {
  const record = await games.find(services, params.id);
  const others = await Promise.all([gamesBefore(services, record), gamesAfter(services, record)]);
  return json(seriesOf([record, ...others.flat()].map((each) => games.show(each, services))));
});

// An import that is run again sends the same idempotency keys as the first time, when it may not have sent `imported`. That
// must still count as a retry, so the field is left out of the request's digest.
function withoutImported(request: ApiRequest<object | undefined, unknown, object>): ApiRequest {
  return { ...request, body: { ...request.body, imported: undefined } };
}

async function recordBowls(
  request: ApiRequest & Admission<GameRecord>,
  services: GameServices,
  bowls: readonly Bowl[],
): Promise<Reply<Game>> {
  requireWithinGame(request.body, request.subject);
  const decide = (game: GameState) => decideBowlsBy(request.caller, game, bowls, services.random);
  return changed(await games.change(services, request.subject, changeOf(request), decide));
}

/** Makes any change but a ball, and tells the game's hosts of it. */
async function change(
  request: ApiRequest & Admission<GameRecord>,
  services: GameServices,
  decide: (game: GameState) => Ruling<BowlingEvent>,
  kind: GameAct["kind"] = "corrected",
): Promise<Reply<Game>> {
  requireWithinGame(request.body, request.subject);
  const made = await games.change(services, request.subject, changeOf(request), decide);
  await tellHosts(services, request.subject, { kind, caller: request.caller, version: made.value.version });
  return changed(made);
}

async function tellHosts(services: GameServices, game: GameRecord | Tombstone, act: GameAct): Promise<void> {
  for (const host of services.hostRules) await host.afterAct?.(services, game, act);
}

/** Returns a page of the game's history. The cursor is the last version on the previous page. */
function pageOfEvents(record: GameRecord, { limit = MAX_PAGE, cursor = "0" }: PageQuery): Page<GameEvent> {
  if (!/^\d{1,9}$/.test(cursor)) throw badCursor();
  const rest = games.fromEvents(record, historyOf).filter(({ version }) => version > Number(cursor));
  const asked = rest.slice(0, limit).map((event) => ({
    ...event,
    at: isoTime(record.entries[event.version]?.at ?? 0),
  }));
  const items = asked.slice(0, howManyFit(asked, MAX_PAGE_BYTES));
  return { items, next: items.length < rest.length ? String(items.at(-1)?.version) : undefined };
}
