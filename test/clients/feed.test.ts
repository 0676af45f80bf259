// The pinsetter's feed, run in this process: which lines it accepts, and which game each ball goes to.

import { describe, expect, test, vi } from "vitest";
import { PinfallClient } from "../../clients/client/index.ts";
import { Feed } from "../../clients/feed/feed.ts";
import { readInput } from "../../clients/feed/input.ts";
import { inMemory, openFeed } from "../harness/feed.ts";
import { openFedAlley } from "../harness/pinsetter.ts";
import { useWatchedService } from "../harness/service.ts";

const { api } = useWatchedService();
const until = (condition) => vi.waitUntil(condition, { timeout: 30_000, interval: 5 });
const NINE_FRAMES = "X X X X X X X X X";
const [ANN, BOB] = [{ name: "Ann" }, { name: "Bob" }];

describe("a line of input", () => {
  test.each(["", "  \r", "# a comment", "\ufeff"])("%j holds no ball", (input) =>
    expect(readInput(input)).toEqual({ ok: true, value: undefined }),
  );

  test.each([
    "11",
    "-1",
    "7 2",
    "7.5",
    "seven",
    "left",
    "left 11",
    "left 7 7",
    "left x",
    "S9",
    "7".repeat(201),
  ])("%j is refused", (input) => expect(readInput(input, "traditional").ok).toBe(false));

  test.each([
    ["11", true, true],
    ["10 foul", true, true],
    ["left 1 5, foul", true, true],
    ["/ foul", true, true],
    ["foul", false, true],
    ["1", false, true],
    ["left 7", false, true],
    ["14", false, false],
    ["16", false, false],
  ])("%j on a five-pin lane is %s, and on a lane whose game is not yet known %s", (input, onFivePin, onAny) =>
    expect([readInput(input, "five-pin").ok, readInput(input).ok]).toEqual([onFivePin, onAny]),
  );

  test("may be spelt in the ordinary ways", async () => {
    const floor = await openFedAlley(api);
    const game = await floor.start();
    const { bowl, aside } = await openFeed(floor);
    await bowl(
      "\ufeff10\r",
      " x ",
      "LEFT 7-10",
      "Left: 7",
      "standing 4,\t7",
      "left none",
      "Foul",
      "/",
      "f",
      "-",
    );
    await bowl("s8", "１ # misread?", "07", "0");
    expect([await floor.marks(game), aside()]).toEqual([["X X S81 8/ F/ F- S81 7-"], []]);
  });
});

test("through lost requests, lost replies and a Wi-Fi's own pages, each ball lands once and in order", async () => {
  const floor = await openFedAlley(api);
  const game = await floor.start([ANN, BOB]);
  const { sees, bowl, aside } = await openFeed(floor);
  await sees(game);
  const portal = { status: 200, headers: { "content-type": "text/html" }, body: "<p>Sign in" };
  const filter = { status: 403, body: "Blocked" };
  const ok = undefined;
  floor.wifi.reset("drop-request", ok, "drop-reply", ok, ok, portal, ok, filter, ok, "drop-reply", ok, portal);
  await bowl("1", "1", "1", "1", "2", "3", "10");
  expect([await floor.marks(game), aside()]).toEqual([["11 23", "11 X"], []]);
});

test("a ball that the rules refuse is held, and no later ball takes its place", async () => {
  const floor = await openFedAlley(api);
  const game = await floor.start([ANN, BOB]);
  const { bowl, aside } = await openFeed(floor);
  await bowl("7", "8", "3", "/", "10");
  expect(await floor.marks(game)).toEqual(["7", ""]);
  expect(aside()).toEqual([
    expect.stringMatching(/^8: Only 3 pins/),
    ...["3", "/", "10"].map((text) => `${text}: It came after a ball that is held.`),
  ]);
});

test("a ball that has not waited goes to the lane's game, even one that the feed had not heard of", async () => {
  const floor = await openFedAlley(api);
  const { bowl, aside } = await openFeed(floor);
  await bowl("1");
  const first = await floor.start([{ name: "Ann", notation: NINE_FRAMES }]);
  await bowl("2", "3", "4");
  const second = await floor.start();
  await bowl("5");
  expect([await floor.marks(first), await floor.marks(second)]).toEqual([[`${NINE_FRAMES} 23`], ["5"]]);
  expect(aside()).toEqual(["1: The lane had no game.", "4: The game was over."]);
});

describe("balls that waited go aside, and hold their own party's later ones, if meanwhile", () => {
  const CHANGED = "The lane changed games while it waited.";
  const TOUCHED = "Somebody else changed the game while it waited, and may have entered it.";
  const move = ({ client, alley }, game, lanes) => client.alleys.setLanes(alley, game.id, { lanes });

  test.each([
    ["another party got the lane", CHANGED, [""], (floor) => floor.start()],
    [
      "the party ended its game and began the next",
      CHANGED,
      [""],
      ({ client }, game) => client.end(game).then(() => client.next(game)),
    ],
    [
      "another party came and went",
      CHANGED,
      ["X"],
      async (floor, game) => {
        await floor.start();
        return (await move(floor, game, [1])).game;
      },
    ],
    ["the party entered them by hand", TOUCHED, ["X 7"], ({ client }, game) => client.bowl(game, { pins: 7 })],
    [
      "a latecomer joined",
      "Who bowls was changed while it waited.",
      ["X", ""],
      ({ client }, game) => client.addPlayer(game, BOB),
    ],
  ])("%s", async (what, reason, marks, happen) => {
    const floor = await openFedAlley(api);
    const game = await floor.start();
    const { bowl, writeOffline, catchUp, aside } = await openFeed(floor);
    await bowl("10");
    floor.cutOff();
    await writeOffline("7", "2");
    const onLane = await happen(floor, game);
    await catchUp();
    expect([await floor.marks(onLane), aside()]).toEqual([marks, [`7: ${reason}`, `2: ${reason}`]]);
    await bowl("1");
    expect(await floor.marks(onLane)).toEqual(what === "another party got the lane" ? ["1"] : marks);
  });

  test("the lane, which was empty, got a game", async () => {
    const floor = await openFedAlley(api);
    const { sees, writeOffline, catchUp, aside } = await openFeed(floor);
    await sees();
    floor.cutOff();
    await writeOffline("7");
    const game = await floor.start();
    await catchUp();
    expect([await floor.marks(game), aside()]).toEqual([[""], [`7: ${CHANGED}`]]);
  });

  test("a ball whose request was lost was entered by hand", async () => {
    const floor = await openFedAlley(api);
    const game = await floor.start();
    const { writeOffline, catchUp, aside } = await openFeed(floor);
    floor.wifi.fault = ({ method }) => method === "POST" && "drop-request";
    await writeOffline("3");
    await floor.client.bowl(game, { pins: 3 });
    await catchUp();
    expect([await floor.marks(game), aside()]).toEqual([["3"], [`3: ${TOUCHED}`]]);
  });

  test("the feed reached its lane for the first time", async () => {
    const floor = await openFedAlley(api);
    const game = await floor.start();
    floor.cutOff();
    const { writeOffline, catchUp, aside } = await openFeed(floor);
    await writeOffline("7");
    await catchUp();
    expect([await floor.marks(game), aside()]).toEqual([[""], [expect.stringMatching(/ever been reached/)]]);
  });
});

test("a party that began before the outage gets its balls, though the feed had sent it none", async () => {
  const floor = await openFedAlley(api);
  const { sees, writeOffline, catchUp } = await openFeed(floor, { watch: { pollMs: 20 } });
  await sees();
  const game = await floor.start();
  await sees(game);
  floor.cutOff();
  await writeOffline("7", "2");
  await floor.client.changePlayer(game, 1, { name: "Anne" });
  await catchUp();
  expect(await floor.marks(game)).toEqual(["72"]);
});

test.each([
  ["the party's next game gets those after it", ["X 4"], 0, (floor, game) => floor.client.next(game)],
  ["another party's game gets none", [""], 2, (floor) => floor.start()],
])("when a game's last ball loses its reply, %s", async (_, marks, asideCount, follow) => {
  const floor = await openFedAlley(api);
  const game = await floor.start([{ name: "Ann", notation: `${NINE_FRAMES} 7` }]);
  const before = await openFeed(floor);
  await before.sees(game);
  floor.cutOffInMidBall();
  await before.writeOffline("2");
  await before.feed.close();
  const following = await follow(floor, game);
  const { writeOffline, catchUp, aside } = await openFeed(floor, before);
  await writeOffline("10", "4");
  await catchUp();
  expect([await floor.marks(game), await floor.marks(following)]).toEqual([[`${NINE_FRAMES} 72`], marks]);
  expect(aside()).toHaveLength(asideCount);
});

test("the two feeds of a pair catch up in turns, whichever is back first", async () => {
  const floor = await openFedAlley(api);
  const game = await floor.start([ANN, BOB], { order: "pair", lanes: [1, 2] });
  const left = await openFeed(floor);
  const right = await openFeed(floor, { lane: floor.lanes[1] });
  await Promise.all([left.sees(game), right.sees(game)]);
  floor.cutOff();
  await left.writeOffline("1", "1", "4", "4", "5", "0");
  await right.writeOffline("2", "2", "3", "3", "6", "0");
  floor.wifi.fault = ({ url }) => url.includes(floor.lanes[1].laneId) && "drop-request";
  await until(() => left.troubles.at(-1).reason.includes("The other lane is behind"));
  await Promise.all([left.catchUp(), right.catchUp()]);
  expect([await floor.marks(game), left.aside(), right.aside()]).toEqual([["11 33 5-", "22 44 6-"], [], []]);
});

test("with a token that was replaced, balls are kept for a feed that has the new one", async () => {
  const floor = await openFedAlley(api);
  const game = await floor.start();
  const { token } = await floor.client.alleys.createLaneToken(floor.alley, 1);
  const refused = await openFeed(floor);
  await refused.bowl("7");
  await refused.bowl("2");
  expect([refused.feed.waiting.length, refused.troubles]).toMatchObject([2, [{ isFinal: true }]]);
  await (await openFeed(floor, { storage: refused.storage, lane: { ...floor.lanes[0], token } })).catchUp();
  expect(await floor.marks(game)).toEqual(["72"]);
});

test("a ball that cannot be saved is not sent, and one whose delivery cannot be saved is not doubled", async () => {
  const floor = await openFedAlley(api);
  const game = await floor.start();
  const disk = { ...inMemory(), full: true };
  const setItem = (...item) =>
    disk.full ? Promise.reject(new Error("The disk is full.")) : disk.setItem(...item);
  const { feed, writeOffline, catchUp } = await openFeed(floor, { storage: { ...disk, setItem } });
  await expect(feed.enter("9")).rejects.toThrow("The disk is full.");
  disk.full = false;
  floor.wifi.fault = ({ method }) => {
    disk.full ||= method === "POST";
  };
  await writeOffline("3");
  disk.full = false;
  await catchUp();
  expect(await floor.marks(game)).toEqual(["3"]);
});

test.each(["", "{", '{"format":1}', '{"format":2,"waiting":[],"aside":[]}'])(
  "a feed does not open over the saved text %j",
  async (saved) => {
    const storage = { getItem: () => saved, setItem: () => expect.unreachable() };
    const options = {
      client: new PinfallClient({ url: api.url() }),
      storage,
      lane: { laneId: "a", token: "b" },
    };
    await expect(Feed.open(options)).rejects.toThrow(/damaged, or a newer/);
  },
);

test("a five-pin lane takes values, named pins and a foul after the fall", async () => {
  const floor = await openFedAlley(api);
  const game = await floor.start([ANN], { scoring: "five-pin" });
  const { bowl, aside } = await openFeed(floor);
  await bowl("15", "left 1 5", "left 1 foul", "2", "13", "/", "10 foul", "0", "0");
  expect([await floor.marks(game), aside()]).toEqual([["X A2F2 13/ 10F--"], []]);
});

test("on a candlepin pair, each bowler has two boxes on one lane and then changes", async () => {
  const floor = await openFedAlley(api);
  const game = await floor.start([ANN, BOB], { scoring: "candlepin", order: "pair", lanes: [1, 2] });
  const [left, right] = [await openFeed(floor), await openFeed(floor, { lane: floor.lanes[1] })];
  await left.bowl("7", "2", "1", "X");
  await right.bowl("foul", "/", "0", "0", "10", "5", "3", "1", "8", "/");
  await left.bowl("X", "X");
  expect([await floor.marks(game), left.aside(), right.aside()]).toEqual([
    ["721 X 531 8/", "F/ --10 X X"],
    [],
    [],
  ]);
});
