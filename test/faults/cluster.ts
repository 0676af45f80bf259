// Service processes, stream consumers and a WebSocket gateway, all on one DynamoDB server behind a faulty proxy.

import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { build } from "esbuild";
import { NODE_BUNDLE } from "../../infra/bundle.ts";
import { HEAP_CAP } from "../harness/settings.ts";
import { startBackend } from "../harness/wiring.ts";
import { deliverUnderFaults } from "./events.ts";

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
 * `sabotage` is [file, text, replacement, text, replacement…], edits to the service processes' code. With `events`, the
 * cluster has a `receiver`. `onCall` is
 * given each DynamoDB call as it is sent. Every few seconds, a process is killed just as it makes a call that
 * matches `killsAt`. `flakyFetch` loses one response in `losesOneIn`. A process's clock is wrong by up to `maxSkewMs`.
 */
export async function startCluster(random, countEvent, sabotage, settings = {}) {
  const { onCall, killsAt, events: raisesEvents, losesOneIn = 30, maxSkewMs = MAX_SKEW_MS } = settings;
  const backend = await startBackend({ raisesEvents });
  const { proxy, services, consumers, stop: stopWiring } = backend;
  const events = raisesEvents && (await deliverUnderFaults(backend, random, countEvent));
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
    const child = fork(program, [proxy.url, services.liveUrl, name, skewMs, raisesEvents ? "events" : ""], {
      execArgv: [HEAP_CAP],
    });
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

  const urlOf = (slot) => servers[slot].url;
  const anyUrl = () => urlOf(random(PROCESSES));

  // Half of a game's requests go to one process, so that its cached copy is often the latest, and often not.
  function urlFor(path) {
    const id = /^\/v1\/games\/(\w{4})/.exec(path)?.[1];
    return id && random(2) ? urlOf(Number.parseInt(id, 16) % PROCESSES) : anyUrl();
  }

  async function flakyFetch(path, init) {
    const response = await fetch(urlFor(path) + path, init);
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
    await events?.drain();
  }

  async function stop() {
    await stopFaults();
    for (const { child } of servers.concat(spare ?? [])) child.kill("SIGKILL");
    await events?.stop();
    await stopWiring();
  }

  return { receiver: events?.receiver, urlOf, anyUrl, flakyFetch, stopFaults, stop };
}

async function bundleServer([file, ...edits] = []) {
  const outfile = "dist/faults/server.mjs";
  let applied = !file;
  const setup = ({ onLoad }) =>
    onLoad({ filter: /\.ts$/ }, ({ path }) => {
      if (!file || !path.endsWith(file)) return undefined;
      let contents = readFileSync(path, "utf8");
      applied = edits.every((text, index) => index % 2 || contents.includes(text));
      for (let index = 0; index < edits.length; index += 2)
        contents = contents.replace(edits[index], edits[index + 1]);
      return { contents, loader: "ts" };
    });
  mkdirSync("dist/faults", { recursive: true });
  await build({
    ...NODE_BUNDLE,
    entryPoints: ["test/faults/server.ts"],
    outfile,
    external: ["dynalite", "level"],
    plugins: [{ name: "sabotage", setup }],
  });
  if (!applied) throw new Error(`${file} no longer has all of ${edits}`);
  return outfile;
}
