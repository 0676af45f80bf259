// Following a series: its totals after changes to earlier games, and its latest game after deletions.

import { expect, onTestFinished, test, vi } from "vitest";
import { WebSocket } from "ws";
import { PinfallClient } from "../../clients/client/index.ts";
import { watchLaneSeries, watchSeries } from "../../clients/client/watch-series.ts";
import { startBadWifi } from "../harness/bad-wifi.ts";
import { runNode } from "../harness/child.ts";
import { useWatchedService } from "../harness/service.ts";

const watched = useWatchedService();
const { api } = watched;
const NEVER = 600_000;
const NINETY = "9- ".repeat(10).trim();
const until = (condition) => vi.waitUntil(condition, { timeout: 20_000, interval: 5 });
const clientAt = (url = api.url()) => new PinfallClient({ url });
const ticketOf = ({ id, token }) => ({ id, token });

/** Ann has 90 in each game but the last, which has not begun. */
async function seriesOf(count, first?) {
  const client = clientAt();
  const games = [
    ticketOf(first ?? (await client.createGame({ players: [{ name: "Ann", notation: NINETY }] }))),
  ];
  while (games.length < count) {
    const players = games.length < count - 1 ? [{ player: 1, notation: NINETY }] : undefined;
    games.push(ticketOf(await client.next(games.at(-1), { players })));
  }
  await watched.service.settled();
  return games;
}

/** `shows` waits for a summary such as "game 3: Ann 90 90 0". */
function follow(id, options = {}, { watch = watchSeries, url = api.url() } = {}) {
  const seen = { summary: "", status: "" };
  const onChange = ({ lane, game = lane?.game, series }) => {
    const totals = series?.players.flatMap(({ name, scores }) => [name, ...scores.map(({ total }) => total)]);
    seen.summary = [`game ${game?.series.number}`, totals?.join(" ") ?? []].flat().join(": ");
  };
  const onStatus = (status) => Object.assign(seen, { status });
  const onGone = () => Object.assign(seen, { summary: "gone" });
  onTestFinished(
    watch(clientAt(url), id, { WebSocket, pollMs: NEVER, onChange, onStatus, onGone, ...options }),
  );
  return {
    is: (status) => until(() => seen.status === status),
    shows: (summary) => expect.poll(() => seen.summary, { interval: 5, timeout: 20_000 }).toBe(summary),
  };
}

const miss = (game) => clientAt().correctFrame(game, { player: 1, frame: 1 }, { notation: "--" });

test.each([
  ["by push", {}, "live"],
  ["by polling", { WebSocket: null, pollMs: 10 }, "polling"],
])("corrections and a deletion in an earlier game arrive %s", async (_, options, status) => {
  const [first, second, third] = await seriesOf(3);
  const watcher = follow(third.id, options);
  await watcher.is(status);
  await watcher.shows("game 3: Ann 90 90 0");
  await miss(first);
  await watcher.shows("game 3: Ann 81 90 0");
  await clientAt().deleteGame(second);
  await watcher.shows("game 3: Ann 81 0");
  await clientAt().correctFrame(first, { player: 1, frame: 1 }, { notation: "1-" });
  await watcher.shows("game 3: Ann 82 0");
});

test("a new name reaches the totals of somebody who has gone home", async () => {
  const players = ["Ann", "Bo"].map((name) => ({ name, notation: NINETY }));
  const first = ticketOf(await clientAt().createGame({ players }));
  const watcher = follow((await clientAt().next(first, { sitOut: [2] })).id);
  await watcher.is("live");
  await watcher.shows("game 2: Ann 90 0 Bo 90");
  await clientAt().changePlayer(first, 2, { name: "Bob" });
  await watcher.shows("game 2: Ann 90 0 Bob 90");
});

test("a lane's screen gets a correction to an earlier game, and follows Play again being undone and redone", async () => {
  const client = clientAt();
  const alley = await client.alleys.create({ name: "Star Lanes", laneCount: 1 });
  const started = await client.alleys.createGame(alley, {
    players: [{ name: "Ann", notation: NINETY }],
    lanes: [1],
  });
  const [first] = await seriesOf(2, started);
  const screen = follow(alley.lanes[0].laneId, {}, { watch: watchLaneSeries });
  await screen.is("live");
  await screen.shows("game 2: Ann 90 0");
  await miss(first);
  await screen.shows("game 2: Ann 81 0");
  await client.undoNext(first);
  await screen.shows("game 1");
  await client.next(first);
  await screen.shows("game 2: Ann 81 0");
});

test("a bowl in a series costs one lookup of its watchers, and makes none of them read", async () => {
  const [, second] = await seriesOf(2);
  const watcher = follow(second.id);
  await watcher.is("live");
  await until(() => watched.log.filter(({ route }) => route?.endsWith("/series")).length === 2);
  await watched.service.settled();
  watched.proxy.reset();
  await clientAt().bowl(second, { pins: 7 });
  await watcher.shows("game 2: Ann 90 7");
  await watched.service.settled();
  expect(watched.proxy.calls.map(({ operation }) => operation)).toEqual(["GetItem", "UpdateItem", "Query"]);
});

test("a watcher goes back to the latest game that is left, and is told when there is none", async () => {
  const [first, second, third] = await seriesOf(3);
  const watcher = follow(third.id);
  await watcher.shows("game 3: Ann 90 90 0");
  await watcher.is("live");
  await clientAt().deleteGame(second);
  await clientAt().deleteGame(third);
  await watcher.shows("game 1");
  await follow(third.id, { knownGames: [second.id, first.id] }).shows("game 1");
  await clientAt().deleteGame(first);
  await watcher.shows("gone");
});

test.each([
  ["by push", {}],
  ["by polling", { WebSocket: null, pollMs: 10 }],
])("a watcher follows Play again being undone and redone %s, however quickly", async (_, options) => {
  const client = clientAt();
  const [first] = await seriesOf(2);
  const watcher = follow(first.id, options);
  await watcher.shows("game 2: Ann 90 0");
  await client.undoNext(first);
  await watcher.shows("game 1");
  await client.next(first);
  await watcher.shows("game 2: Ann 90 0");
  await client.undoNext(first);
  await client.bowl(await client.next(first, { latecomers: [{ name: "Bo" }] }), { pins: 7 });
  await watcher.shows("game 2: Ann 90 7 Bo 0");
});

test("after an outage a watcher catches up on earlier games, without waiting for a read that hangs", async () => {
  const [first, second] = await seriesOf(2);
  const wifi = await startBadWifi(api.url);
  onTestFinished(wifi.stop);
  const watcher = follow(second.id, { WebSocket: null, pollMs: 10 }, { url: wifi.url });
  await watcher.shows("game 2: Ann 90 0");
  wifi.fault = () => "drop-request";
  await watcher.is("offline");
  wifi.requests = [];
  wifi.fault = () => "hang";
  await miss(first);
  await until(() => wifi.requests.length > 2);
  wifi.reset();
  await watcher.shows("game 2: Ann 81 0");
});

test("pinfall watch prints corrected totals, and goes back when the latest game is deleted", async () => {
  const [first, second] = await seriesOf(2);
  const run = runNode(["dist/pinfall.js", "watch", second.id, "--url", api.url()]);
  await run.prints(/Ann: 90 \+ 0 = 90/);
  await miss(first);
  await run.prints(/Ann: 81 \+ 0 = 81/);
  await clientAt().deleteGame(second);
  await run.prints(/Game 2 was removed\.[\s\S]*Ann wins with 81/);
});
