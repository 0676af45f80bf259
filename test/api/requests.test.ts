// How request bodies are read, and the error that a bad one gets.

import { expect, test } from "vitest";
import { expectProblem } from "../harness/caller.ts";
import { useApi } from "../harness/service.ts";

const api = useApi();
const createRaw = (raw, headers) => api.create(undefined, { raw, headers });

test.each(["application/x-www-form-urlencoded", "text/plain", "application/json; charset=utf-8", undefined])(
  "a body is JSON though its type is %s",
  async (type) => {
    const answer = await createRaw(
      Buffer.from('\ufeff{"players":["Zoë 🎳"]}\r\n'),
      type && { "content-type": type },
    );
    expect(answer.body.players[0].name).toBe("Zoë 🎳");
  },
);

test("a null field is an absent one, and so is a flag that is false", async () => {
  const game = await api.start(["A"], { playedAt: null });
  expect((await api.bowl(game, { pins: 3, simulate: false, player: null })).status).toBe(200);
});

test.each([
  [{}, "/players", /required/],
  [{ players: [] }, "/players", /1 to 100/],
  [{ players: Array(101).fill("A") }, "/players", /1 to 100/],
  [{ players: "A" }, "/players", /list/],
  [{ players: ["A", " "] }, "/players/1/name", /at least one/],
  [{ players: ["A\u0007"] }, "/players/0/name", /control/],
  [{ players: [7] }, "/players/0", /object/],
  [{ players: [null] }, "/players/0", /object/],
  [{ players: [{ nom: "A" }] }, "/players/0/nom", /Unknown field.*name/],
  [{ player: ["A"] }, "/player", /Unknown field.*players/],
  [{ players: ["A"], constructor: 1 }, "/constructor", /Unknown field/],
  [{ players: ["A"], "a/b": 1 }, "/a~1b", /Unknown field/],
  [{ players: ["A"], playedAt: "2026-02-30T19:00:00Z" }, "/playedAt", /date and time/],
  [{ players: ["A"], playedAt: "2026-13-01T19:00:00Z" }, "/playedAt", /date and time/],
  [{ players: ["A"], playedAt: "2026-12-25T19:00:00" }, "/playedAt", /zone/],
  [["A"], "", /JSON object/],
])("new game %# is refused at %s", async (body, pointer, detail) => {
  const answer = await api.create(body);
  expectProblem(answer, 400, "invalid-request", detail);
  expect(answer.body.errors[0]).toEqual({ pointer, detail: expect.stringMatching(detail) });
});

test.each([
  [{}],
  [{ pins: 1, simulate: true }],
  [{ simulate: false }],
  [{ pins: "7" }],
  [{ pins: 2.5 }],
  [{ pins: -1 }],
  [{ pins: 11 }],
])("the bowl %j is refused", async (body) =>
  expectProblem(await api.bowl(await api.start(), body), 400, "invalid-request"),
);

test.each([
  ["{players:", /not JSON/],
  ["null", /JSON object/],
  ['{"players":["A"],"__proto__":{"x":1}}', /__proto__/],
  [Buffer.from('{"players":["Zo\xeb"]}', "latin1"), /not UTF-8/],
  [`{"players":${"[".repeat(100_000)}${"]".repeat(100_000)}}`, /too deeply/],
  [`{"players":[${Array(100_000).fill(0)}]}`, /too many items/],
])("body %# is refused", async (raw, detail) => {
  expectProblem(
    await createRaw(raw, { "content-type": "application/octet-stream" }),
    400,
    "invalid-request",
    detail,
  );
});

test("a body may take 256 KiB and no more", async () => {
  const padded = (bytes) => '{"players":["A"]}'.padEnd(bytes);
  expect((await createRaw(padded(256 * 1024))).status).toBe(201);
  expectProblem(await createRaw(padded(256 * 1024 + 1)), 413, "too-large");
});
