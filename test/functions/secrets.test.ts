// Tokens, keys and names: where they may and may not end up.

import { createHash, randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { deriveCredentials } from "../../functions/access/tokens.ts";
import { expectProblem } from "../harness/caller.ts";
import { useWatchedService } from "../harness/service.ts";

describe("an open deployment", () => {
  const watched = useWatchedService();
  const { api } = watched;

  test("logs one line a request with its id, and neither logs nor stores a token or a key", async () => {
    const key = randomUUID();
    const made = await api.create({ players: ["Jennifer"] }, { key });
    const { token, scorerToken } = made.body;
    const answers = [
      made,
      await api.bowl(made.body, { pins: 1 }),
      await api.bowl(made.body, { [token]: 1 }),
      await api.read({ id: token }),
    ];
    expect(watched.log).toMatchObject(
      answers.map(({ status, headers }) => ({ status, requestId: headers.get("apigw-requestid") })),
    );
    expect(JSON.stringify(watched.log)).not.toContain("Jennifer");
    const written = JSON.stringify([watched.log, watched.proxy.calls], (name, value) =>
      name === "B"
        ? ["hex", "latin1"].map((encoding) => Buffer.from(value, "base64").toString(encoding))
        : value,
    );
    for (const secret of [token, scorerToken, key]) expect(written).not.toContain(secret);
  });
});

describe("replacing a league's token", () => {
  const { api } = useWatchedService();

  test("is refused if the alley's token is only in the body", async () => {
    const alley = await api.openAlley();
    const { id } = (await alley.at("POST", "/leagues", { name: "Trios", rules: { teamSize: 3, games: 3 } }))
      .body;
    const replace = (token, bearer) =>
      api.send("PUT", `/v1/leagues/${id}/token`, { body: { token }, token: bearer });
    expectProblem(await replace(alley.token, randomUUID()), 403, "wrong-token");
    expect((await replace(randomUUID(), alley.token)).status).toBe(200);
  });
});

describe("a deployment with an operator's secret", () => {
  const { api } = useWatchedService({
    operatorSecretHash: createHash("sha256").update("open sesame").digest("hex"),
  });

  test("asks for it on creation, and for nothing else", async () => {
    expectProblem(await api.create({ players: ["A"] }), 401, "missing-token");
    expectProblem(await api.create({ players: ["A"] }, { token: "guess" }), 403, "wrong-token");
    const { body: game } = await api.create({ players: ["A"] }, { token: "open sesame" });
    expect((await api.bowl(game, { pins: 1 })).status).toBe(200);
    expect((await api.read(game)).status).toBe(200);
    expectProblem(await api.remove(game, { token: "open sesame" }), 403, "wrong-token");
  });
});

test("one key gives other credentials on another route, or for another subject", () => {
  const scopes = [
    ["POST /a", ""],
    ["POST /b", ""],
    ["POST /a", "someone"],
  ];
  expect(new Set(scopes.flatMap((scope) => Object.values(deriveCredentials("key", scope)))).size).toBe(9);
});
