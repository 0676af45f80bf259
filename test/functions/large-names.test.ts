// Names of more than 1,500 bytes: new ones are refused, and those that are already stored still work.

import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { saveChangedBowler } from "../../functions/bowlers/bowler.ts";
import { withHosts } from "../../functions/entry/features.ts";
import { games } from "../../functions/games/keeper.ts";
import { creationOf } from "../../functions/http/request.ts";
import { RUNTIME } from "../../functions/services.ts";
import { connectLocally, TABLE_NAME } from "../../infra/local/database.ts";
import { expectProblem } from "../harness/caller.ts";
import { useWatchedService } from "../harness/service.ts";

const watched = useWatchedService();
const { api } = watched;
const store = () => ({ ...RUNTIME, dynamo: connectLocally(watched.database.url), tableName: TABLE_NAME });
const name = `a${"\u0301".repeat(750)}`;

test("a new one is refused, wherever it is sent", async () => {
  const game = await api.start();
  const alley = await api.openAlley();
  const bowler = await alley.addBowler();
  for (const answer of [
    await api.create({ players: [name] }),
    await api.create({ players: [{ name: "Team", lineup: [name] }] }),
    await api.create({ players: [name] }, {}, "/v1/cslam/games"),
    await api.create({ name, laneCount: 1 }, {}, "/v1/alleys"),
    await api.change(game, "POST", "/players", { name }),
    await api.change(game, "PATCH", "/players/1", { name }),
    await alley.at("POST", "/games", { players: [{ bowlerId: bowler.id, name }] }),
    await alley.at("POST", "/bowlers", { name }),
    await alley.at("PATCH", `/v1/bowlers/${bowler.id}`, { name }),
  ])
    expectProblem(answer, 400, "invalid-request", /1,500 bytes/);
});

test("a game that has one replays its key, takes changes and carries on", async () => {
  const key = randomUUID();
  const body = { players: [{ name }] };
  const creation = creationOf({ routeKey: "POST /v1/games", headers: { "idempotency-key": key }, body });
  await games.create(withHosts(store()), creation, () => ({ setup: { players: [{ name, line: [] }] } }));
  const { status, headers, body: game } = await api.create(body, { key });
  expect([status, headers.get("idempotent-replayed")]).toEqual([201, "true"]);
  expect((await api.change(game, "PATCH", "/players/1", { name, handicap: 5 })).status).toBe(200);
  expect((await api.change(game, "POST", "/players", { name: "Al" })).status).toBe(200);
  await api.change(game, "POST", "/end");
  expect((await api.change(game, "POST", "/next")).body.players[0].name).toBe(name);
});

test("a regular who has one still plays", async () => {
  const alley = await api.openAlley();
  const { id: bowlerId } = await alley.addBowler();
  await saveChangedBowler(store(), { id: bowlerId, version: 0, name });
  expect((await alley.start({ players: [{ bowlerId }] })).players[0].name).toBe(name);
});
