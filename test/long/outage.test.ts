// The work that follows a write still gets done after an outage that outlasts the stream's retries.

import { expect, test, vi } from "vitest";
import { CLIENT_TIMEOUTS } from "../../functions/table/dynamo.ts";
import { STREAM } from "../../infra/lambdas.ts";
import { startService } from "../../infra/local/service.ts";
import { caller } from "../harness/caller.ts";
import { first } from "../harness/dynamo-proxy.ts";
import { useWatchedService } from "../harness/service.ts";
import { openSocket } from "../harness/socket.ts";

const watched = useWatchedService();
const { api } = watched;
const CALLS_IN_ALL_RETRIES = (STREAM.retryAttempts + 1) * CLIENT_TIMEOUTS.maxAttempts;

async function lastBallToCome(at) {
  const alley = await at.openAlley();
  const { id: bowlerId } = await alley.addBowler();
  return { bowlerId, game: await alley.start({ players: [{ bowlerId, notation: "X".repeat(11) }] }) };
}

const highGameOf = async (bowlerId) => (await api.send("GET", `/v1/bowlers/${bowlerId}/stats`)).body.highGame;

test("a result is recorded once the table takes writes again", async () => {
  const { bowlerId, game } = await lastBallToCome(api);
  watched.proxy.fault = first(CALLS_IN_ALL_RETRIES, "PutItem", "throttle");
  await api.bowlAll(game, [10]);
  await watched.service.settled();
  expect(await highGameOf(bowlerId)).toBe(300);
});

test("a watcher hears of a ball once the table can be read again", async () => {
  const game = await api.start();
  const socket = await openSocket(game);
  await socket.watch(game);
  await watched.service.settled();
  watched.proxy.fault = first(CALLS_IN_ALL_RETRIES, "Query", "fail");
  const bowled = await api.bowlAll(game, [7]);
  await watched.service.settled();
  expect((await socket.hears((push) => push.game.version === 1)).game).toEqual(bowled);
});

test("a service that is stopped in an outage does not wait for its end, and the next start does the work", async () => {
  const log = [];
  const service = await startService({
    dynamoEndpoint: watched.proxy.url,
    services: { log: (entry) => log.push(entry) },
  });
  const other = caller(() => service.url);
  const { bowlerId, game } = await lastBallToCome(other);
  const isPut = ({ operation }) => operation === "PutItem";
  watched.proxy.reset().fault = (call) => (isPut(call) ? "throttle" : undefined);
  await other.bowlAll(game, [10]);
  await vi.waitUntil(() => watched.proxy.calls.some(isPut), 10_000);
  await service.stop();
  watched.proxy.reset();
  expect(log.findLast(({ id }) => id === game.id).error).toMatch(/ProvisionedThroughputExceeded/);
  expect(await highGameOf(bowlerId)).toBeUndefined();
  await watched.service.recover();
  expect(await highGameOf(bowlerId)).toBe(300);
});
