// `pinfall feed` as a process: killed, doubled, interrupted and mistyped.

import { expect, test, vi } from "vitest";
import { pinfall, runNode, scratchFolder } from "../../harness/child.ts";
import { openFedAlley } from "../../harness/pinsetter.ts";
import { useWatchedService } from "../../harness/service.ts";

const { api } = useWatchedService();
const SLOW = { timeout: 180_000 };

async function openLane() {
  const floor = await openFedAlley(api);
  const [{ laneId, token }] = floor.lanes;
  const args = ["feed", `${floor.wifi.url}/#/lanes/${laneId}`];
  const env = { PINFALL_DATA: scratchFolder(), PINFALL_LANE_TOKEN: ` “${token}”\n` };
  const startFeed = () => {
    const run = runNode(["dist/pinfall.js", ...args], env);
    const warns = (pattern) => vi.waitUntil(() => pattern.test(run.stderr), { timeout: 60_000, interval: 10 });
    return Object.assign(run, { warns, write: (text) => run.child.stdin.write(text) });
  };
  return { ...floor, startFeed, feed: (typed, ...flags) => pinfall([...args, ...flags], typed, env) };
}

test("it delivers once what it had read when it was killed, and lets no second feed start", SLOW, async () => {
  const lane = await openLane();
  const game = await lane.start();
  const killed = lane.startFeed();
  killed.write("10\r\n");
  await killed.prints(/^Ann, frame 1: 10\n/);
  expect(await lane.feed(["5"])).toMatchObject({ code: 1, stderr: expect.stringMatching(/^Another feed/) });

  lane.cutOffInMidBall();
  killed.write("3\n3\nleft 7 10\n\u001b[2Jjam\n");
  await killed.warns(/"\ufffd\[2Jjam" is no ball[\s\S]*Balls are saved and will follow/);
  killed.child.kill("SIGKILL");
  await killed.exit;
  lane.wifi.reset();
  expect(await lane.feed(["1"])).toMatchObject({ code: 0, stderr: "" });
  expect(await lane.marks(game)).toEqual(["X 33 S81"]);
});

test(
  "what it read before a restart is kept from the next party, listed, and cleared on request",
  SLOW,
  async () => {
    const lane = await openLane();
    const first = await lane.start();
    const stopped = lane.startFeed();
    stopped.write("10\n");
    await stopped.prints(/frame 1/);
    lane.cutOff();
    stopped.write("7\n");
    await stopped.warns(/Cannot reach/);
    stopped.child.kill("SIGINT");
    expect([await stopped.exit, stopped.stderr]).toEqual([
      1,
      expect.stringMatching(/1 ball saved and not sent/),
    ]);

    const second = await lane.start();
    lane.wifi.reset();
    expect((await lane.feed([])).stderr).toBe("Set aside: 7. The lane changed games while it waited.\n");
    expect([await lane.marks(first), await lane.marks(second)]).toEqual([["X"], [""]]);
    expect((await lane.feed([], "--clear-aside")).stdout).toMatch(/^7 # \S+ The lane changed games[^\n]*\n$/);
    expect(await lane.feed([], "--aside")).toMatchObject({ code: 0, stdout: "" });
  },
);

test.each([
  ["../games", "abc", /^That is no lane's id/],
  ["0".repeat(24), "", /^Set PINFALL_LANE_TOKEN/],
  ["0".repeat(24), "abc", /^No lane has this id[\s\S]*1 ball saved and not sent/],
])("lane %s with token %j gets a message", async (lane, token, message) => {
  const run = await pinfall(["feed", lane, "--url", api.url()], ["7"], { PINFALL_LANE_TOKEN: token });
  expect(run).toMatchObject({ code: 1, stderr: expect.stringMatching(message) });
});
