// The endpoints of a game of bowling.

import { decideCorrection, decideTakeBack, decideUndo } from "../../domain/bowling/correction.ts";
import type { BowlingEvent, GameState } from "../../domain/bowling/game.ts";
import { decideEnd, decideLatecomer, decidePlayerChange } from "../../domain/bowling/roster.ts";
import { decideGameChanges, judgeSetup } from "../../domain/bowling/setup.ts";
import type { Ruling } from "../../domain/ruling.ts";
import { DEPLOYMENT_GATE } from "../access/callers.ts";
import { type Admission, requirePermission } from "../access/gate.ts";
import { decideBowlsBy, requireLine } from "../access/one-player.ts";
import { changeOf, creationOf } from "../http/changes.ts";
import { guarded, open } from "../http/endpoint.ts";
import { changed, created, deleted, json, type Reply, unlessCached } from "../http/replies.ts";
import type { ApiRequest } from "../http/request.ts";
import { type GameRecord, versionOf } from "../keeper/record.ts";
import { allowed } from "../problem.ts";
import { limitLaterGames } from "../series/limit.ts";
import type { Services } from "../services.ts";
import type { Game } from "./answers.ts";
import * as routes from "./contract.ts";
import { GAME_GATE, GAME_GATE_EVEN_DELETED } from "./gates.ts";
import { pageOfEvents } from "./history.ts";
import { games } from "./keeper.ts";

export const createGame = guarded(routes.createGame, DEPLOYMENT_GATE, async (request, services) => {
  const made = await games.create(services, creationOf(request), () => ({
    setup: allowed(judgeSetup(request.body)),
    playedAt: request.body.playedAt,
  }));
  return created(made, "/v1/games");
});

export const getGame = open(routes.getGame, async (request, services) => {
  const game = games.show(await games.find(services, request.params.id), services);
  return unlessCached(request, game.version, () => json(game));
});

export const listEvents = open(routes.listEvents, async (request, services) => {
  const record = await games.find(services, request.params.id);
  return unlessCached(request, versionOf(record), () => json(pageOfEvents(record, request.query)));
});

export const bowl = guarded(routes.bowl, GAME_GATE, (request, services) =>
  change(request, services, (game) => decideBowlsBy(request.caller, game, [request.body], services.random)),
);

export const bowlBatch = guarded(routes.bowlBatch, GAME_GATE, (request, services) =>
  change(request, services, (game) => decideBowlsBy(request.caller, game, request.body.bowls, services.random)),
);

export const correctFrame = guarded(routes.correctFrame, GAME_GATE, (request, services) => {
  const place = { player: request.params.number, frame: request.params.frame };
  return change(request, services, (game) => {
    requireLine(request.caller, game, place.player);
    return decideCorrection(game, place, request.body, services.random);
  });
});

export const takeBack = guarded(routes.takeBack, GAME_GATE, (request, services) =>
  change(request, services, (game) => {
    const ruling = decideTakeBack(game, request.body.player);
    const player = ruling.ok && ruling.value.type === "take-back" ? ruling.value.player : request.body.player;
    if (player) requireLine(request.caller, game, player);
    return ruling;
  }),
);

export const endGame = guarded(routes.endGame, GAME_GATE, (request, services) =>
  change(request, services, decideEnd),
);

export const undo = guarded(routes.undo, GAME_GATE, (request, services) =>
  change(request, services, decideUndo),
);

export const addPlayer = guarded(routes.addPlayer, GAME_GATE, (request, services) =>
  change(request, services, (game) => decideLatecomer(game, request.body)),
);

export const changePlayer = guarded(routes.changePlayer, GAME_GATE, (request, services) =>
  change(request, services, (game) => decidePlayerChange(game, request.params.number, request.body)),
);

export const changeGame = guarded(routes.changeGame, GAME_GATE, async (request, services) => {
  const { subject: record, caller, body } = request;
  if (body.maxGames !== undefined) requirePermission(caller, "own");
  const asked = changeOf(request);
  const made = await games.change(services, record, asked, (game) => decideGameChanges(game, body));
  if (body.maxGames !== undefined && made.value.series.next)
    await limitLaterGames(services, record, asked, body.maxGames);
  return changed(made);
});

export const deleteGame = guarded(routes.deleteGame, GAME_GATE_EVEN_DELETED, async (request, services) =>
  deleted(await games.remove(services, request.subject, changeOf(request))),
);

async function change(
  request: ApiRequest & Admission<GameRecord>,
  services: Services,
  decide: (game: GameState) => Ruling<BowlingEvent>,
): Promise<Reply<Game>> {
  return changed(await games.change(services, request.subject, changeOf(request), decide));
}
