// The endpoints of a series.

import { seriesOf } from "../../domain/bowling/series.ts";
import { GAME_GATE } from "../games/gates.ts";
import { games } from "../games/keeper.ts";
import { settleGame } from "../games/settling.ts";
import { changeOf } from "../http/changes.ts";
import { guarded, open } from "../http/endpoint.ts";
import { changed, created, json } from "../http/replies.ts";
import { placeOf } from "../keeper/stamp.ts";
import { gamesAfter, gamesBefore } from "./chain.ts";
import * as routes from "./contract.ts";
import { findOrStartSuccessor } from "./successor.ts";

export const nextGame = guarded(routes.nextGame, GAME_GATE, async (request, services) => {
  const change = changeOf(request);
  const { record, isNew } = await findOrStartSuccessor(services, request.subject, change, request.body);
  const isOurs = placeOf(change.stamp, record.entries) === 0;
  await settleGame(services, record);
  if (!isOurs) return changed({ value: games.show(record, services), replayed: false });
  return created({ value: games.show(record, services, 0), replayed: change.keyed && !isNew }, "/v1/games");
});

export const getSeries = open(routes.getSeries, async ({ params }, services) => {
  const record = await games.find(services, params.id);
  const others = await Promise.all([gamesBefore(services, record), gamesAfter(services, record)]);
  return json(seriesOf([record, ...others.flat()].map((each) => games.show(each, services))));
});
