// An evening at one alley under faults: its desks, feeds on its lanes, and a board in the lobby.

import { once } from "node:events";
import { setTimeout as pause } from "node:timers/promises";
import { WebSocket } from "ws";
import { PinfallClient } from "../../clients/client/index.ts";
import { runDesk } from "./desks.ts";
import { feedLane } from "./feeds.ts";

const LANES = 4;
// The client must not give up on a request. An attempt that timed out could take effect after its retry was
// refused, and the checker could then prove less.
export const NEVER_GIVE_UP = { attempts: 100, timeoutMs: 120_000 };

/** Runs `desks` desks for `turns` actions each, and returns the record of every request and response. */
export async function runEvening(cluster, random, countEvent, { desks, turns, feeds }) {
  const options = { url: "", fetch: cluster.flakyFetch, ...NEVER_GIVE_UP };
  const client = new PinfallClient(options);
  const run = { client, options, random, countEvent };
  const alley = await client.alleys.create({ name: "Fault Lanes", laneCount: LANES });
  const bowlers = await Promise.all([..."ABC"].map((name) => client.alleys.createBowler(alley, { name })));
  const tokens = await Promise.all(
    alley.lanes.slice(0, feeds).map(({ number }) => client.alleys.createLaneToken(alley, number)),
  );
  const evening = {
    alley,
    regulars: bowlers.map(({ id }) => id),
    board: await watchBoard(alley),
    opened: performance.now(),
    games: [],
    requests: [],
  };
  const feeding = tokens.map(({ token }, index) => feedLane(run, evening, index + 1, token));
  await Promise.all(Array.from({ length: desks }, () => runDesk(run, evening, turns))).finally(() => {
    evening.isOver = true;
  });
  return { ...evening, feeds: await Promise.all(feeding) };
}

// Watches the board on a plain WebSocket, and returns the list to which every lane's report is added.
async function watchBoard({ boardId, lanes: [{ live }] }) {
  const socket = new WebSocket(live);
  const reports = [];
  socket.on("error", () => {}).on("message", (data) => reports.push(...(JSON.parse(data).lanes ?? [])));
  await once(socket, "open");
  for (let waited = 0; reports.length === 0; waited++) {
    if (waited % 100 === 0) socket.send(JSON.stringify({ action: "watch", board: boardId }));
    await pause(20);
  }
  const ping = setInterval(() => socket.send('{"action":"ping"}'), 60_000);
  socket.on("close", () => clearInterval(ping));
  return reports;
}
