// Following a game, with the client and with `pinfall watch`.

import { once } from "node:events";
import { expect, onTestFinished, test, vi } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import { PinfallClient } from "../../clients/client/index.ts";
import { startBadWifi } from "../harness/bad-wifi.ts";
import { runNode } from "../harness/child.ts";
import { useWatchedService } from "../harness/service.ts";

const watched = useWatchedService();
const { api } = watched;
const NEVER = 600_000;
const until = (condition) => vi.waitUntil(condition, { timeout: 20_000, interval: 5 });

function watch(game, options, client = {}) {
  const seen = { versions: [], statuses: [], sockets: [], gone: false };
  class Tracked extends WebSocket {
    constructor(address) {
      super(address);
      seen.sockets.push(this);
    }
  }
  const onGone = () => Object.assign(seen, { gone: true });
  const listeners = {
    onGame: ({ version }) => seen.versions.push(version),
    onStatus: (status) => seen.statuses.push(status),
    onGone,
  };
  onTestFinished(
    new PinfallClient({ url: api.url(), ...client }).watch(game.id, {
      WebSocket: Tracked,
      pollMs: NEVER,
      ...listeners,
      ...options,
    }),
  );
  return Object.assign(seen, {
    is: (status) => until(() => seen.statuses.at(-1) === status),
    reaches: (version) => until(() => seen.versions.includes(version)),
  });
}

test("it reconnects, catches up, never goes backwards, and ends when the game is deleted", async () => {
  const game = await api.start();
  const seen = watch(game);
  await seen.is("live");
  const old = await api.bowlAll(game, [1]);
  await seen.reaches(1);
  seen.sockets[0].terminate();
  await api.bowlAll(game, [2]);
  await seen.reaches(2);
  seen.sockets[1].emit("message", Buffer.from(JSON.stringify({ type: "game", game: old })), false);
  await api.remove(game);
  await until(() => seen.gone);
  expect(seen).toMatchObject({ versions: [0, 1, 2], statuses: ["polling", "live", "polling", "live"] });
});

test("it fetches a game that is too large to push", async () => {
  const game = await api.start(Array(100).fill("Player"));
  const seen = watch(game);
  await seen.is("live");
  await api.bowlAll(game, [1]);
  await seen.reaches(1);
  expect(seen.sockets).toHaveLength(1);
});

test("it pings, and replaces a socket that no longer delivers pushes", async () => {
  const game = await api.start();
  const seen = watch(game, { pingMs: 100, answerMs: 1000 });
  await until(() => watched.log.some(({ route }) => route === "ping"));
  const deaf = seen.sockets.at(-1);
  deaf.pause();
  await api.bowlAll(game, [1]);
  await until(() => seen.sockets.at(-1) !== deaf);
  expect(seen.versions).toEqual([0, 1]);
});

test("the first check after a push only reads, and those after it ping too", async () => {
  const game = await api.start();
  const sent = [];
  class Noting extends WebSocket {
    send(text) {
      sent.push(JSON.parse(text).action);
      super.send(text);
    }
  }
  const noting = (...request) => {
    sent.push("read");
    return fetch(...request);
  };
  watch(game, { pingMs: 50, pollMs: 600_000, WebSocket: Noting }, { fetch: noting });
  await until(() => sent.length >= 7);
  expect(sent.slice(0, 7)).toEqual(["read", "watch", "read", "ping", "read", "ping", "read"]);
});

test.each([
  ["an error", '{"type":"error","code":"busy","detail":"Try again."}', NEVER],
  ["the gateway's refusal", '{"message":"Too Many Requests"}', NEVER],
  ["nothing", undefined, 1000],
])(
  "a watch that is answered with %s is not live: it polls, and tries a new socket",
  async (_, answer, answerMs) => {
    const failing = new WebSocketServer({ port: 0, host: "127.0.0.1" });
    onTestFinished(() => failing.close());
    failing.on("connection", (socket) => socket.on("message", () => answer && socket.send(answer)));
    await once(failing, "listening");
    const line = { tries: 0, mended: false };
    class Failing extends WebSocket {
      constructor(address) {
        super(line.mended ? address : `ws://127.0.0.1:${failing.address().port}`);
        line.tries++;
      }
    }
    const game = await api.start();
    const seen = watch(game, { WebSocket: Failing, pollMs: 50, answerMs });
    await until(() => line.tries > 1);
    await api.bowlAll(game, [1]);
    await seen.reaches(1);
    expect(seen.statuses).toEqual(["polling"]);
    line.mended = true;
    await seen.is("live");
  },
);

test.each(["during", "after"])("a check keeps a healthy socket whose push lands %s the poll", async (when) => {
  const game = await api.start();
  const checks = { made: 0 };
  const bowlInMidCheck = async (...request) => {
    if (seen.statuses.at(-1) !== "live" || ++checks.made > 1) return fetch(...request);
    if (when === "after") seen.sockets[0].pause();
    await api.bowlAll(game, [1]);
    if (when === "during") await seen.reaches(1);
    return fetch(...request);
  };
  // `watch` makes its first request before it returns, so the request is delayed until `seen` has been
  // assigned.
  const later = (...request) => Promise.resolve().then(() => bowlInMidCheck(...request));
  const seen = watch(game, { pingMs: 50, answerMs: 3000 }, { fetch: later });
  await seen.reaches(1);
  seen.sockets[0].resume();
  // These checks together take longer than `answerMs`. If a deadline had been left running, it would have
  // dropped the socket by now.
  await until(() => checks.made > 62 || seen.sockets.length > 1);
  expect(seen).toMatchObject({ statuses: ["polling", "live"], sockets: { length: 1 } });
});

test("without a socket it polls conditionally, and says when it is offline", async () => {
  const game = await api.start();
  const wifi = await startBadWifi(api.url);
  onTestFinished(wifi.stop);
  const blocked = class extends WebSocket {
    constructor() {
      super(`${api.url()}/blocked`);
    }
  };
  const seen = watch(game, { pollMs: 20, WebSocket: blocked }, { url: wifi.url });
  await until(() => watched.log.some(({ id, status }) => id === game.id && status === 304));
  wifi.fault = () => "drop-request";
  await seen.is("offline");
  await api.bowlAll(game, [1]);
  wifi.reset();
  await seen.reaches(1);
  expect(seen.statuses).toEqual(["polling", "offline", "polling"]);
});

test("pinfall watch shows each ball and the winner, and leaves on Ctrl-C", async () => {
  const game = await api.start([{ name: "Jo", notation: "X".repeat(11) }]);
  const run = runNode(["dist/pinfall.js", "watch", game.links.page]);
  await run.prints(/Jo is up/);
  await api.bowlAll(game, [10]);
  await run.prints(/XXX\| {2}300[\s\S]*Jo wins with 300/);
  run.child.kill("SIGINT");
  const unknown = runNode(["dist/pinfall.js", "watch", "nope", "--url", api.url()]);
  expect([await run.exit, await unknown.exit, unknown.stderr]).toEqual([
    0,
    1,
    expect.stringMatching(/^No game/),
  ]);
});
