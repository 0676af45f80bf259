// Measures the most expensive call that a stranger can make to each busy route, against the largest games and leagues
// that the limits allow. worst-day.ts turns those calls into a day's bill.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { MAX_LANES } from "../domain/alley/floor.ts";
import { MAX_BATCH } from "../domain/bowling/bowl.ts";
import { groupBy } from "../domain/group-by.ts";
import { MAX_WEEKS } from "../domain/league/league.ts";
import { times } from "../domain/times.ts";
import { MAX_BYTES_A_CHANGE, MAX_PUSHES_A_CHANGE, MAX_WATCHERS } from "../functions/live/watchers.ts";
import { MAX_CREDENTIALS } from "../functions/page/backup.ts";
import { ASSETS, BACKUP_PATH, ORIGIN_HEADER, PAGE_FILES } from "../functions/page/contract.ts";
import { MEMORY_MB } from "../infra/lambdas.ts";
import { PAGE_FOLDER } from "../infra/paths.ts";
import { dollars } from "./cost.ts";
import { createLargest, LARGEST_NEW_GAME, LARGEST_ROSTER, type Largest, LONG_NAMES } from "./largest.ts";
import { describeUsage, Meter, plus, startWatching, type Usage } from "./meter.ts";
import { saveRecording } from "./recording.ts";
import { type Figures, formatCount, type Rig } from "./rig.ts";
import { billOf, type Line, type WorstCall, type WorstCalls, worstDay } from "./worst-day.ts";

interface Attempt {
  /** Replaces the path's id parameter, whatever it is called. `number` replaces `{number}`. */
  readonly id?: string;
  readonly number?: number;
  readonly query?: string;
  readonly body?: object;
  readonly token?: string;
}

/**
 * The most expensive thing that a stranger could send to a route. Where it is not obvious which attempt costs most,
 * a route has several, and all are measured. A route whose work has no limit, such as a bowler's statistics, must have
 * no case, so that it is counted at its ceiling.
 */
type Cases<Each> = Readonly<Record<string, (largest: Largest) => readonly Each[]>>;

const PLAIN = (): Attempt[] => [{}];
const NAME = { name: `A${"\u0301".repeat(749)}` };
const MANY_CREDENTIALS = Object.fromEntries(
  Array.from({ length: MAX_CREDENTIALS }, (_, at) => [String(at).padStart(24, "0"), { token: "" }]),
);

const MISS = { pins: 0 };

const REQUESTS: Cases<Attempt> = {
  "GET /v1/games/{id}": ({ game }) => [{ id: game.id }],
  "GET /v1/games/{id}/events": ({ game }) => [{ id: game.id }],
  "GET /v1/games/{id}/series": ({ game }) => [{ id: game.id }],
  "GET /v1/games/{id}/scoresheet": ({ game }) =>
    ["text", "csv", "svg"].map((format) => ({ id: game.id, query: `?format=${format}` })),
  "GET /v1/lanes/{laneId}": ({ alley }) => [{ id: alley.lanes[0]?.laneId }],
  "GET /v1/boards/{boardId}": ({ floors }) => floors.map(({ boardId }) => ({ id: boardId })),
  "GET /v1/bowlers/{id}": ({ bowler }) => [{ id: bowler }],
  "GET /v1/bowlers/{id}/games": ({ bowler }) => [{ id: bowler }],
  "GET /v1/me": ({ own }) => [own],
  "GET /v1/me/games/{id}": ({ own }) => [own],
  "GET /v1/cslam/games/{id}": ({ cslam }) => [{ id: cslam.id }],
  "GET /v1/leagues/{id}": ({ league }) => [{ id: league.id }],
  "GET /v1/leagues/{id}/standings": ({ league }) => [{ id: league.id }],
  "GET /v1/leagues/{id}/weeks/{number}": ({ league }) => [{ id: league.id, number: MAX_WEEKS }],
  "GET /v1/leagues/{id}/members/{number}": ({ league }) => [{ id: league.id, number: 1 }],
  "GET /v1/leagues/{id}/scores": ({ league }) => [{ id: league.id }],
  "GET /v1/leagues/{id}/treasury": ({ league }) => [league],
  "GET /v1/leagues/{id}/members/{number}/payments": ({ league }) => [{ ...league, number: 1 }],
  "POST /v1/leagues/{id}/payments": ({ league }) => [{ ...league, body: { member: 1, cents: 100_000_000 } }],
  "POST /v1/me/leagues": ({ own, memberCode }) => [{ token: own.token, body: { code: memberCode } }],
  "GET /v1/alleys/{id}/waiting": ({ floors }) => floors.map(({ id, token }) => ({ id, token })),
  "POST /v1/leagues": () => [{ body: LARGEST_ROSTER }],
  "POST /v1/games": () => [{ body: LARGEST_NEW_GAME }],
  "POST /v1/alleys": () => [{ body: { ...NAME, laneCount: MAX_LANES } }],
  "POST /v1/accounts": () => [{ body: NAME }],
  "POST /v1/cslam/games": () => [{ body: { players: LONG_NAMES } }],
  "POST /v1/joins": ({ code }) => [{ body: { code } }],
  "POST /v1/games/{id}/bowls/batch": ({ unfinished }) => [
    { ...unfinished.game, body: { bowls: Array(MAX_BATCH).fill(MISS) } },
  ],
  "POST /v1/games/{id}/bowls": ({ unfinished }) => [{ ...unfinished.game, body: MISS }],
  "POST /v1/lanes/{laneId}/bowls": ({ unfinished: { lane } }) => [
    { id: lane.laneId, token: lane.token, body: MISS },
  ],
  "POST /v1/scorecards": () => [{ body: { rolls: Array(21).fill(5) } }],
  "POST /v1/cslam/hands": () => [{ body: { simulate: true } }],
  "GET /v1/health": PLAIN,
  "GET /v1/openapi.json": PLAIN,
  ...Object.fromEntries(PAGE_FILES.map(({ path }) => [`GET ${path}`, PLAIN])),
  [`GET /${ASSETS}/{file}`]: () => [{ id: largestAsset() }],
  [`POST ${BACKUP_PATH}`]: () => [{ body: { credentials: MANY_CREDENTIALS } }],
};

const MESSAGES: Cases<object> = {
  watch: ({ game, alley, floors }) => [
    { game: game.id },
    { lane: alley.lanes[0]?.laneId },
    ...floors.map(({ boardId }) => ({ board: boardId })),
  ],
  unwatch: ({ game }) => [{ game: game.id }],
  ping: PLAIN,
  $default: PLAIN,
};

function largestAsset(): string | undefined {
  const sizeOf = (file: string): number => statSync(join(PAGE_FOLDER, ASSETS, file)).size;
  return readdirSync(join(PAGE_FOLDER, ASSETS)).sort((one, other) => sizeOf(other) - sizeOf(one))[0];
}

/** Lambda gives a function a whole core at this much memory. */
const CORE_MB = 1769;
/**
 * API Gateway accepts a message of 128 KB and bills it as four. The local gateway accepts only one frame, so
 * the other three are added to the count.
 */
const PADDING_MESSAGES = 3;

interface Bench {
  readonly rig: Rig;
  readonly meter: Meter;
  readonly largest: Largest;
}

export async function strangers(rig: Rig): Promise<Figures> {
  const bench = { rig, meter: new Meter(rig), largest: await createLargest(rig) };
  const measured: Record<string, WorstCall> = {};
  for (const [route, attemptsAt] of Object.entries(REQUESTS))
    measured[route] = await worstOf(bench, attemptsAt(bench.largest), (each) => request(bench, route, each));
  for (const [action, topicsAt] of Object.entries(MESSAGES))
    measured[action] = await worstOf(bench, topicsAt(bench.largest), (topic) =>
      sendMessage(bench, { action, ...topic }),
    );
  // Opening a socket does what a ping does: nothing.
  saveRecording("worst-calls", Object.assign(measured, { $connect: measured.ping }));
  return { "A ball, watched everywhere": await mostWatchedBall(bench), ...figuresOf(measured) };
}

function figuresOf(measured: WorstCalls): Figures {
  const lines = worstDay(measured).sort((one, other) => billOf([other]) - billOf([one]));
  const describe = (some: readonly Line[]): string =>
    ` ${dollars(billOf(some))}: ${describeUsage(some.map(({ day }) => day).reduce(plus))}`;
  return {
    ...Object.fromEntries(lines.map((line) => [line.name, describe([line])])),
    ...Object.fromEntries(
      [...groupBy(lines, ({ part }) => part)].map(([part, some]) => [`All: ${part}`, describe(some)]),
    ),
    "A stranger's day": describe(lines),
  };
}

/**
 * Returns the most of each thing that any attempt took. Each is sent twice, and only the second is measured. The
 * first may set a flag or run cold code, which a day of such requests pays for only once.
 */
async function worstOf<Each>(
  bench: Bench,
  attempts: readonly Each[],
  send: (attempt: Each) => Promise<void>,
): Promise<WorstCall> {
  const usages: Usage[] = [];
  for (const attempt of attempts) {
    await send(attempt);
    usages.push(await measureWithCpu(bench, () => send(attempt)));
  }
  const most = (name: keyof WorstCall): number => Math.ceil(Math.max(...usages.map((usage) => usage[name])));
  return { lambdaMs: most("lambdaMs"), bytesOut: most("bytesOut"), messages: most("messages") };
}

/**
 * Checks the allowance by which the day's pushes are priced. The game is just small enough to be pushed whole, and it,
 * ten of its lanes and its board each have all the watchers that they may. The first ball turns most of them away.
 */
async function mostWatchedBall({ rig, meter }: Bench): Promise<string> {
  const alley = await rig.client.alleys.create({ name: "Star Lanes", laneCount: 10 });
  const lanes = alley.lanes.map(({ number }) => number);
  const game = await rig.client.alleys.createGame(alley, { players: LONG_NAMES.slice(0, 40), lanes });
  const topics = [
    { game: game.id },
    { board: alley.boardId },
    ...alley.lanes.map(({ laneId }) => ({ lane: laneId })),
  ];
  const sockets = [];
  for (const topic of times(MAX_WATCHERS, () => topics).flat())
    sockets.push(await startWatching(new meter.WebSocket(game.links.live), topic));
  const bowl = () =>
    rig.client
      .bowl({ id: game.id, token: game.token }, MISS)
      .then(rig.service.settled)
      .then(() => pause(500));
  await bowl();
  const { messages, bytesOut } = await meter.measure(bowl);
  for (const socket of sockets) socket.terminate();
  assert.ok(
    messages <= MAX_PUSHES_A_CHANGE && bytesOut <= MAX_BYTES_A_CHANGE,
    "A ball exceeded its allowance.",
  );
  return `${messages} pushes and ${formatCount(bytesOut / 1000)} KB, for ${sockets.length} watchers`;
}

/**
 * Measures `work`, and adds this process's CPU time to the Lambda time, scaled to a function's share of a core.
 * That time includes the embedded database's and the caller's.
 */
async function measureWithCpu({ rig, meter }: Bench, work: () => Promise<unknown>): Promise<Usage> {
  await rig.service.settled();
  const before = process.cpuUsage();
  const usage = await meter.measure(work);
  const lambdaMs = usage.lambdaMs + (process.cpuUsage(before).user / 1000) * (CORE_MB / MEMORY_MB);
  const messages = usage.messages && usage.messages + PADDING_MESSAGES;
  return { ...usage, messages, lambdaMs };
}

async function request({ rig, meter }: Bench, route: string, attempt: Attempt): Promise<void> {
  const { id = "", number, query = "", body, token } = attempt;
  const [method, path = ""] = route.split(" ");
  const headers = {
    "accept-encoding": "identity",
    "content-type": "application/json",
    [ORIGIN_HEADER]: rig.service.url,
    ...(token && { authorization: `Bearer ${token}` }),
  };
  const url = rig.service.url + path.replace("{number}", String(number)).replace(/\{\w+\}/, id) + query;
  const response = await meter.fetch(url, { method, headers, body: JSON.stringify(body) });
  const answer = await response.text();
  if (!response.ok) throw new Error(`${route} was answered with ${answer}`);
}

// Sends one WebSocket message, and waits until all its pushes have arrived. The function logs after it has sent
// them, and the socket's close event comes after they are received.
async function sendMessage({ rig, meter, largest }: Bench, message: { action: string }): Promise<void> {
  const socket = new meter.WebSocket(largest.game.links.live);
  await once(socket, "open");
  rig.log.length = 0;
  const logged = () => rig.log.find(({ route }) => route === message.action);
  socket.send(JSON.stringify(message));
  while (!logged()) await pause(5);
  socket.close();
  await once(socket, "close");
  if (logged()?.status !== 200)
    throw new Error(`${JSON.stringify(message)} failed: ${JSON.stringify(logged())}`);
}
