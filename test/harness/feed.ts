// Opens a pinsetter's feed in the test's own process.

import { expect, onTestFinished, vi } from "vitest";
import { PinfallClient } from "../../clients/client/index.ts";
import { Feed } from "../../clients/feed/feed.ts";

const until = (condition) => vi.waitUntil(condition, { timeout: 30_000, interval: 5 });

export function inMemory() {
  const items = new Map();
  return {
    items,
    getItem: async (key) => items.get(key),
    setItem: async (key, value) => items.set(key, value),
  };
}

/**
 * Opens a feed at an alley from `openFedAlley`. Without `watch` it has no socket and never polls, so it reads the lane
 * only when it opens and when it has a ball.
 */
export async function openFeed(
  { wifi, lanes },
  { lane = lanes[0], storage = inMemory(), watch = {}, patienceMs = 0 } = {},
) {
  const troubles = [];
  const feed = await Feed.open({
    client: new PinfallClient({ url: wifi.url }),
    storage,
    lane,
    watch: { WebSocket: null, pollMs: 600_000, ...watch },
    patienceMs,
    onTrouble: (reason, isFinal) => troubles.push({ reason, isFinal }),
  });
  onTestFinished(() => feed.close());
  const write = async (...inputs) => {
    for (const input of inputs) expect(await feed.enter(input)).toMatchObject({ ok: true });
  };
  return {
    feed,
    storage,
    troubles,
    write,
    sees: (game) =>
      until(() => [...storage.items.values()].some((saved) => saved.includes(game?.id ?? "seen"))),
    bowl: (...inputs) => write(...inputs).then(() => feed.drain()),
    async writeOffline(...inputs) {
      await write(...inputs);
      await until(() => troubles.length > 0);
    },
    async catchUp() {
      wifi.reset();
      await feed.drain();
    },
    aside: () => feed.aside.map(({ text, reason }) => `${text}: ${reason}`),
  };
}
