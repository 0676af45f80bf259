// Waits for a reader of the table's stream to be running. After a deploy, each reader can take minutes to
// start.

import { expect, vi } from "vitest";
import { connectSocket } from "./socket.ts";

// Less than the ten idle minutes after which API Gateway closes a socket.
export const STREAM_START_MS = 9 * 60_000;

// A reader starts from the stream's oldest record, so it will see a change that was made before it started.
function waitFor(api, check) {
  const wait = api.deployed ? { timeout: STREAM_START_MS - 30_000, interval: 1_000 } : { timeout: 20_000 };
  return vi.waitFor(check, wait);
}

export async function untilPushesFlow(api) {
  const game = await api.start();
  const socket = await connectSocket(game);
  try {
    await socket.watch(game);
    await api.bowlAll(game, [0]);
    const versions = () => socket.heard.map((push) => push.game?.version);
    await waitFor(api, () => expect(versions(), "the first push from the stream").toContain(1));
  } finally {
    socket.terminate();
  }
}

export async function untilResultsFlow(api) {
  const alley = await api.openAlley(1);
  const { id: bowlerId } = await alley.addBowler();
  await alley.start({ players: [{ bowlerId, notation: "X".repeat(12) }] });
  await waitFor(api, async () => {
    const { body } = await api.send("GET", `/v1/bowlers/${bowlerId}/games`);
    expect(body.items, "the first result from the stream").toHaveLength(1);
  });
}
