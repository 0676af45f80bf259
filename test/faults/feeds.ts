// A pinsetter reports balls through a feed that is killed at random, and the outcome of each ball is recorded.

import { setTimeout as pause } from "node:timers/promises";
import { WebSocket } from "ws";
import { PinfallClient } from "../../clients/client/index.ts";
import { Feed } from "../../clients/feed/feed.ts";

/** Reports balls on lane `number` until `evening.isOver`, and returns them in order. */
export async function feedLane({ options, random, countEvent }, evening, number, token) {
  const balls = [];
  const saved = new Map();
  const unanswered = new Set();
  const note = (key, what) => Object.assign(balls.find((ball) => ball.key === key) ?? {}, what);
  const fetch = async (url, init) => {
    const response = await options.fetch(url, init).catch(() => undefined);
    if (!response || response.status >= 500) unanswered.add(new Headers(init.headers).get("idempotency-key"));
    return response ?? Promise.reject(new Error("There was no response."));
  };
  const client = new PinfallClient({ ...options, fetch });

  // A killed feed's saves are rejected, so the next feed finds the storage as a crash would have left it.
  async function open() {
    let isAlive = true;
    const storage = {
      getItem: (name) => saved.get(name),
      setItem: (name, text) => (isAlive ? void saved.set(name, text) : Promise.reject(new Error("Killed."))),
    };
    const feed = await Feed.open({
      client,
      storage,
      lane: { laneId: evening.alley.lanes[number - 1].laneId, token },
      watch: { WebSocket },
      patienceMs: 0,
      onTrouble: (reason) =>
        Object.assign(feed, { awaitsTurn: /Nobody is due|has not been started/.test(reason) }),
      onScored: ({ key }, { id, version }) => note(key, { gameId: id, version, scored: performance.now() }),
      onAside: ({ key }) => note(key, { aside: true, inDoubt: unanswered.has(key) }),
    });
    const kill = () => {
      isAlive = false;
      countEvent("feeds killed");
      return feed.close();
    };
    return { feed, kill };
  }

  // A held ball stops the lane's later ones, so a desk drops it.
  async function dropHeldBalls({ aside }) {
    if (aside.length === 0) return;
    const desk = new PinfallClient(options);
    const listed = await desk.heldBalls.list(evening.alley, number);
    const drop = listed.balls.flatMap(({ key, state }) => (state === "waiting" ? [] : key));
    await desk.heldBalls.settle(evening.alley, number, { drop }).catch((error) => {
      if (error.code !== "stale-version") throw error;
    });
  }

  let running = await open();
  while (!evening.isOver) {
    // Two balls of at most four pins never add up to ten, so any of these is legal at any point in a frame.
    const ball = { lane: number, pins: random(5), read: performance.now() };
    balls.push(Object.assign(ball, { key: (await running.feed.enter(String(ball.pins))).value.key }));
    if (random(8) === 0) running = await pause(random(40)).then(running.kill).then(open);
    else if (random(3) > 0) await untilStuckOrEmpty(running.feed);
    await dropHeldBalls(running.feed);
    await pause(random(400));
  }
  await untilStuckOrEmpty(running.feed);
  await running.feed.close();
  for (const { key } of running.feed.waiting) note(key, { aside: true });
  for (const { aside } of balls) countEvent(aside ? "fed balls set aside" : "fed balls scored");
  return balls;
}

/** Waits until the feed has no ball, or only those that wait for a turn, which no desk may ever bring. */
async function untilStuckOrEmpty(feed) {
  const isStuck = () => feed.awaitsTurn && !feed.waiting[0].bowl;
  while (feed.waiting.length > 0 && !isStuck()) await pause(5);
}
