// The typed client, on a good network and a bad one.

import { createContext, runInContext } from "node:vm";
import { buildSync } from "esbuild";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { PinfallClient, PinfallError } from "../../clients/client/index.ts";
import { startBadWifi } from "../harness/bad-wifi.ts";
import { useWatchedService } from "../harness/service.ts";

const { api } = useWatchedService();
const PLAYERS = { players: [{ name: "Jennifer" }] };
let wifi = {};
const client = (options) => new PinfallClient({ url: `${wifi.url}/`, ...options });
const sent = (name) => wifi.requests.map(({ headers }) => headers[name]);
const failureOf = (promise) =>
  promise.then(
    () => expect.unreachable(),
    (error) => error,
  );

beforeAll(async () => {
  wifi = await startBadWifi(api.url);
});
beforeEach(() => void wifi.reset());
afterAll(() => wifi.stop());

test("each change carries a new key and the version that it saw, and gives a game ready for the next", async () => {
  const pinfall = client({ creatorToken: async () => "jwt" });
  let game = await pinfall.createGame(PLAYERS);
  game = await pinfall.bowl(game, { pins: 10 });
  game = await pinfall.bowl(game, { pins: 7 });
  expect(game.players[0].total).toBe(24);
  expect(sent("if-match")).toEqual([undefined, '"0"', '"1"']);
  expect(sent("authorization")).toEqual(["Bearer jwt", `Bearer ${game.token}`, `Bearer ${game.token}`]);
  expect(new Set(sent("idempotency-key")).size).toBe(3);
  expect(await pinfall.getScoresheet(game.id)).toContain("Jennifer | X | 7 |");
  await pinfall.deleteGame(game);
  expect(await failureOf(pinfall.getGame(game.id))).toMatchObject({ code: "not-found", status: 404 });
});

const FAULTS = [
  ["drop-request", { code: "network" }],
  ["drop-reply", { code: "network" }],
  ["hang", { code: "timeout" }],
  [
    { status: 429, body: '{"message":"Too Many Requests"}' },
    { code: "throttled", status: 429 },
  ],
  [
    { status: 500, body: '{"message":"Internal Server Error"}' },
    { code: "gateway", message: "The server answered 500: Internal Server Error." },
  ],
  [
    { status: 502, body: "<html>" },
    { code: "gateway", status: 502 },
  ],
  [
    { status: 503, headers: { "retry-after": "1" }, body: '{"code":"busy","detail":"Busy."}' },
    { code: "busy", retryAfterMs: 1000 },
  ],
  [{ status: 200, body: "<html>Sign in to the Wi-Fi" }, { code: "bad-response" }],
];

test.each(FAULTS)(
  "%j is retried with the same key, and is a typed error if it lasts",
  async (fault, expected) => {
    const options = fault === "hang" ? { timeoutMs: 1000 } : {};
    const game = await api.start();
    wifi.reset(fault);
    expect((await client(options).bowl(game, { pins: 3 })).version).toBe(1);
    expect(sent("idempotency-key")).toEqual([expect.any(String), sent("idempotency-key")[0]]);

    wifi.reset(fault);
    const now = { ...game, version: 1 };
    const error = await failureOf(client({ ...options, attempts: 1 }).bowl(now, { pins: 4 }));
    expect(error).toBeInstanceOf(PinfallError);
    expect(error).toMatchObject({ ...expected, retriable: true });
    expect((await client().bowl(now, { pins: 4 }, { key: error.key })).version).toBe(2);
  },
);

test("a refusal is not retried, and carries what the server said", async () => {
  const game = await api.start();
  const now = await api.bowlAll(game, [7]);
  expect(await failureOf(client().bowl(game, { pins: 1 }))).toMatchObject({
    code: "stale-version",
    game: now,
    retriable: false,
  });
  expect(await failureOf(client().bowl(game, { pins: 11 }))).toMatchObject({ errors: [{ pointer: "/pins" }] });
  expect(wifi.requests).toHaveLength(2);
  wifi.reset({ status: 401, body: '{"message":"Unauthorized"}' });
  expect(await failureOf(client().createGame(PLAYERS))).toMatchObject({
    code: "gateway",
    status: 401,
    retriable: false,
  });
});

test("a signal stops a request, and its retries", async () => {
  const controller = new AbortController();
  wifi.fault = () => controller.abort() ?? "hang";
  expect((await failureOf(client({ signal: controller.signal }).getGame("x"))).code).toBe("aborted");
  expect(wifi.requests).toHaveLength(1);
});

test("the client and the domain run with only the globals of bare React Native", async () => {
  const context = createContext({ fetch, AbortController, setTimeout, clearTimeout });
  runInContext("delete globalThis.Intl", context);
  const load = (name) => {
    const [{ text }] = buildSync({
      entryPoints: [`dist/${name}.js`],
      format: "iife",
      globalName: "loaded",
      bundle: true,
      write: false,
    }).outputFiles;
    return runInContext(`${text}; loaded`, context);
  };
  const pinfall = new (load("client").PinfallClient)({ url: wifi.url });
  const game = await pinfall.bowl(await pinfall.createGame(PLAYERS), { pins: 10 });
  const { previewBowls, judgeName } = load("domain");
  const { token, scorerToken, version, ...confirmed } = await pinfall.bowl(game, { pins: 7 });
  expect(JSON.parse(JSON.stringify(previewBowls(game, [{ pins: 7 }]).value))).toMatchObject(confirmed);
  expect(judgeName("n".repeat(41)).ok).toBe(false);
  // The creation must have no key here. Its tokens would be derived from the key, and Math.random can be
  // guessed.
  expect(sent("idempotency-key")).toEqual([undefined, expect.any(String), expect.any(String)]);
});

test("a lane's change that names a version is refused once the lane has moved on, with the lane as it is", async () => {
  const { alleys } = client();
  const alley = await alleys.create({ name: "Star Lanes", laneCount: 1 });
  const [{ version }] = alley.lanes;
  const closed = await alleys.changeLane(alley, 1, { closed: true }, { version });
  for (const stale of [
    () => alleys.setLane(alley, 1, undefined, { version }),
    () => alleys.changeLane(alley, 1, { closed: false }, { version }),
  ])
    expect(await failureOf(stale())).toMatchObject({ code: "stale-version", lane: closed });
});
