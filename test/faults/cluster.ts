// Service processes, stream consumers and a WebSocket gateway, all on one DynamoDB server behind a faulty proxy.

import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { build } from "esbuild";
import { NODE_BUNDLE } from "../../infra/bundle.ts";
import { HEAP_CAP } from "../harness/settings.ts";
import { startBackend } from "../harness/wiring.ts";

const PROCESSES = 3;
const KILL_EVERY_MS = 12_000;
const SPARE_DELAY_MS = 5000;
const MAX_SKEW_MS = 60 * 60 * 1000;
// How many calls in a thousand get each fault. A "late" call reaches the database after the SDK has timed out
// and retried.
const FAULTS = Object.entries({
  "drop-request": 15,
  "drop-reply": 25,
  throttle: 10,
  fail: 15,
  delay: 50,
  late: 1,
}).flatMap(([fault, share]) => Array(share).fill(fault));

/**
 * `sabotage` is [file, text, replacement], an edit that is applied to the service processes' code. `onCall` is
 * given each DynamoDB call as it is sent. Every few seconds, a process is killed just as it makes a call that
 * matches `killsAt`. `flakyFetch` loses one response in `losesOneIn`. A process's clock is wrong by up to `maxSkewMs`.
 */
export async function startCluster(random, countEvent, sabotage, settings = {}) {
  const { onCall, killsAt, losesOneIn = 30, maxSkewMs = MAX_SKEW_MS } = settings;
  const { proxy, services, consumers, stop: stopWiring } = await startBackend();
  proxy.calls = undefined;

  const inFlight = new Set();
  const track = (work) => inFlight.add(work) && work.finally(() => inFlight.delete(work));
  const offer = async (record) => (await consumers.offer(record)) || countEvent("records given up");
  proxy.onRecord = (record) => {
    const delays = random(10) === 0 ? [random(50), random(1000)] : [random(50)];
    if (delays.length > 1) countEvent("records repeated");
    for (const delay of delays) track(pause(delay).then(() => offer(record)));
  };
  let spare = null;
  proxy.fault = async (call) => {
    onCall?.(call);
    const slot = spare && killsAt(call) ? servers.findIndex(({ name }) => name === call.accessKey) : -1;
    if (slot >= 0) return killBetweenWrites(slot);
    const fault = FAULTS[random(1000)];
    if (fault) countEvent(`DynamoDB: ${fault}`);
    return fault === "delay" || fault === "late" ? track(pause(fault === "late" ? 2200 : random(100))) : fault;
  };

  const program = await bundleServer(sabotage);
  let spawned = 0;
  const spawn = async () => {
    const name = `server${++spawned}`;
    const skewMs = random(2 * maxSkewMs) - maxSkewMs;
    const child = fork(program, [proxy.url, services.liveUrl, name, skewMs], { execArgv: [HEAP_CAP] });
    return { child, name, url: (await once(child, "message"))[0] };
  };
  const servers = await Promise.all(Array.from({ length: PROCESSES }, spawn));
  // The replacement starts before the old process is killed, so that no client is sent to a port that another
  // program may have taken.
  const killOne = async (slot) => {
    const [{ child }] = servers.splice(slot, 1, await spawn());
    child.kill("SIGKILL");
    countEvent("processes killed");
  };
  track(pause(1000).then(() => killOne(0)));
  const killer = setInterval(() => track(killOne(random(PROCESSES))), KILL_EVERY_MS);

  const startSpare = async () => {
    spare = await spawn();
  };
  if (killsAt) await startSpare();

  function killBetweenWrites(slot) {
    servers.splice(slot, 1, spare)[0].child.kill("SIGKILL");
    spare = null;
    countEvent("processes killed between two writes");
    track(pause(SPARE_DELAY_MS).then(startSpare));
    return "drop-request";
  }

  const anyUrl = () => servers[random(PROCESSES)].url;

  async function flakyFetch(path, init) {
    const response = await fetch(anyUrl() + path, init);
    if (random(losesOneIn) > 0) return response;
    await response.arrayBuffer();
    countEvent("responses lost");
    throw new Error("The response was lost.");
  }

  async function stopFaults() {
    clearInterval(killer);
    proxy.fault = (call) => void onCall?.(call);
    do {
      await Promise.all([...inFlight]);
      await consumers.drained();
      await pause(100);
    } while (inFlight.size > 0);
  }

  async function stop() {
    await stopFaults();
    for (const { child } of servers.concat(spare ?? [])) child.kill("SIGKILL");
    await stopWiring();
  }

  return { anyUrl, flakyFetch, stopFaults, stop };
}

async function bundleServer([file, text, replacement] = []) {
  const outfile = "dist/faults/server.mjs";
  let applied = !file;
  const setup = ({ onLoad }) =>
    onLoad({ filter: /\.ts$/ }, ({ path }) => {
      if (!file || !path.endsWith(file)) return undefined;
      const source = readFileSync(path, "utf8");
      applied = source.includes(text);
      return { contents: source.replace(text, replacement), loader: "ts" };
    });
  mkdirSync("dist/faults", { recursive: true });
  await build({
    ...NODE_BUNDLE,
    entryPoints: ["test/faults/server.ts"],
    outfile,
    external: ["dynalite", "level"],
    plugins: [{ name: "sabotage", setup }],
  });
  if (!applied) throw new Error(`${file} no longer has ${text}`);
  return outfile;
}
