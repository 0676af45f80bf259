// What watching costs, and what happens when a push goes wrong.

import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { streamLambda } from "../../functions/table/stream.ts";
import { listen } from "../../infra/local/listen.ts";
import { startSocketGateway } from "../../infra/local/socket-gateway.ts";
import { subscribe } from "../../infra/local/subscriptions.ts";
import { first } from "../harness/dynamo-proxy.ts";
import { useWatchedService } from "../harness/service.ts";
import { openSocket } from "../harness/socket.ts";

const watched = useWatchedService();
const { api } = watched;

const REMOVING = ["UpdateItem", "Query", "UpdateItem"];

async function callsOfABowl(game) {
  await watched.service.settled();
  watched.proxy.reset();
  await api.bowlAll(game, [0]);
  await watched.service.settled();
  return watched.proxy.calls.map(({ operation }) => operation);
}

test("a gone watcher is removed without stopping the rest, and once all have gone a bowl invokes nothing more", async () => {
  const game = await api.start();
  const BOWL = ["GetItem", "UpdateItem"];
  expect(await callsOfABowl(game)).toEqual(BOWL);
  const [one, other] = [await openSocket(game), await openSocket(game)];
  await one.watch(game);
  await other.watch(game);
  expect(await callsOfABowl(game)).toEqual([...BOWL, "Query"]);
  await one.close();
  expect(await callsOfABowl(game)).toEqual([...BOWL, "Query", "DeleteItem"]);
  await other.hears((push) => push.game.version === 3);
  expect(one.heard.map((push) => push.game.version)).toEqual([1, 2]);
  await other.close();
  expect(await callsOfABowl(game)).toEqual([...BOWL, "Query", "DeleteItem", ...REMOVING]);
  expect(await callsOfABowl(game)).toEqual(BOWL);
});

test.each([
  ["first", "SET watched = :mark"],
  ["second", "REMOVE watched"],
])(
  "somebody who starts to watch just before the %s step of lowering the flag is not left out",
  async (_, step) => {
    const game = await api.start();
    const [leaver, joiner] = [await openSocket(game), await openSocket(game)];
    await leaver.watch(game);
    await leaver.close();
    watched.proxy.fault = async ({ input }) => {
      if (input.UpdateExpression?.startsWith(step)) await joiner.watch(game);
    };
    await api.bowlAll(game, [1]);
    await watched.service.settled();
    watched.proxy.reset();
    for (const version of [2, 3]) {
      await api.bowlAll(game, [2]);
      await joiner.hears((push) => push.game.version === version);
    }
    // Version 1 arrives twice: once in reply to the watch, and once because the write to the `watched` flag is
    // pushed too.
    expect(joiner.heard.map((push) => push.game.version)).toEqual([1, 1, 2, 3]);
  },
);

test("somebody who starts to watch before a lost reply is made good takes no push from the others", async () => {
  const game = await api.start();
  const [early, joiner] = [await openSocket(game), await openSocket(game)];
  await early.watch(game);
  watched.proxy.fault = first(1, "UpdateItem", "drop-reply");
  watched.proxy.stream.fault = async ({ operation }) => {
    if (operation === "GetItem") await joiner.watch(game);
  };
  await api.bowlAll(game, [1]);
  await early.hears((push) => push.game.version === 1);
  expect(joiner.heard[0].game.version).toBe(1);
});

test("a watcher's record expires", async () => {
  const game = await api.start();
  await (await openSocket(game)).watch(game);
  watched.skewMs = 3 * 60 * 60 * 1000;
  expect((await callsOfABowl(game)).slice(2)).toEqual(["Query", ...REMOVING]);
});

test("a bowl does not wait for its watchers, and a push that fails is tried again", async () => {
  const game = await api.start();
  const socket = await openSocket(game);
  await socket.watch(game);
  const deny = first(2, "Query", "deny");
  watched.proxy.fault = async (call) => (call.operation === "Query" ? (await bowled) && deny(call) : undefined);
  const bowled = api.bowlAll(game, [5]);
  expect((await socket.hears((push) => push.game.version === 1)).game).toEqual(await bowled);
  expect(watched.log.filter(({ level }) => level === "ERROR")).toMatchObject([
    { id: game.id },
    { id: game.id },
  ]);
});

test("a poison record is given up and logged, and holds up no other game", async () => {
  const log = [];
  const consumed = [];
  const consume = async ({ pk, version }) =>
    pk.S === "poison" ? Promise.reject(new Error("bad")) : consumed.push(pk.S + version.N);
  const services = { log: (entry) => log.push(entry) };
  const { offer, drained } = subscribe(
    ["watched"],
    streamLambda([{ handles: () => true, consume }], services),
    services,
  );
  const records = [
    ["a", 2],
    ["poison", 1],
    ["a", 1],
    ["b", 1],
  ];
  for (const [index, [id, version]] of records.entries()) {
    offer({
      dynamodb: {
        SequenceNumber: String(index),
        NewImage: { pk: { S: id }, version: { N: String(version) }, watched: { S: "x" } },
      },
    });
  }
  await drained();
  // Each game's newest record is handled first. Every retry then starts at the poison record, and delivers the
  // records after it again.
  expect(consumed).toEqual(["a2", "b1", ...Array(5).fill(["a1", "b1"]).flat()]);
  expect(log).toMatchObject([
    ...Array(6).fill({ id: "poison" }),
    { error: "Gave up on the stream's record 1." },
  ]);
});

test.each([
  ["falls idle", { idleMs: 50, lifeMs: 600_000 }, "", 1001],
  ["has lasted its time", { idleMs: 600_000, lifeMs: 50 }, "", 1001],
  ["gets too large a frame", undefined, "x".repeat(32 * 1024 + 1), 1009],
])("the local gateway closes a line that %s", async (_, limits, message, code) => {
  const [server, sockets] = [createServer(), await startSocketGateway(limits)];
  sockets.serve(server, async () => ({ statusCode: 200 }));
  const { url, stop } = await listen(server, 0, "127.0.0.1");
  onTestFinished(() => sockets.stop().then(stop));
  const socket = await openSocket({ links: { live: `${url}/live` } });
  socket.say(message);
  expect(await socket.closed).toBe(code);
});

test("a watch that fails says so, and can be sent again", async () => {
  const game = await api.start();
  const socket = await openSocket(game);
  watched.proxy.fault = first(1, "PutItem", "deny");
  socket.say({ action: "watch", game: game.id });
  await socket.hears(() => true);
  await socket.watch(game);
  expect(socket.heard).toMatchObject([{ type: "error", code: "busy" }, { type: "game" }]);
});
