// The balls that a feed cannot record: how they wait, how the desk hears of them, and how it places or drops them.

import { describe, expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { inMemory, openFeed } from "../harness/feed.ts";
import { openFedAlley } from "../harness/pinsetter.ts";
import { useWatchedService } from "../harness/service.ts";

const watched = useWatchedService();
const WAIT = { timeout: 30_000, interval: 10 };
const LIVE = { watch: { WebSocket } };
const NINE_FRAMES = "X X X X X X X X X";
const [ANN, BOB] = [{ name: "Ann" }, { name: "Bob" }];
const PAIR = { order: "pair", lanes: [1, 2] };

async function openDesk() {
  const floor = await openFedAlley(watched.api);
  const { client, alley } = floor;
  const list = async (lane = 1) => (await client.heldBalls.list(alley, lane)).balls;
  /** `place` has [player, frame, ball] for the first balls on the list, and `drop` their indexes. */
  const settlementOf = async (game, { place = [], drop = [], resume }, lane = 1) => {
    const balls = await list(lane);
    return {
      gameId: game.id,
      gameVersion: (await client.getGame(game.id)).version,
      place: place.map(([player, frame, ball], index) => {
        const { key, text } = balls[index];
        return { key, pins: Number(text), player, frame, ball };
      }),
      drop: drop.map((index) => balls[index].key),
      resume,
    };
  };
  const shown = async (lane) => (await list(lane)).map(({ text, state }) => `${text} ${state}`);
  return {
    ...floor,
    settlementOf,
    settle: async (game, what, lane = 1) =>
      client.heldBalls.settle(alley, lane, await settlementOf(game, what, lane)),
    expectShown: (balls, lane = 1) => expect.poll(() => shown(lane), WAIT).toEqual(balls),
    expectMarks: (game, marks) => expect.poll(() => floor.marks(game), WAIT).toEqual(marks),
  };
}

/** Ann has a 7, and the pinsetter has then reported an 8 and a 3. */
async function afterMisread(options = LIVE) {
  const desk = await openDesk();
  const game = await desk.start([ANN, BOB]);
  const feed = await openFeed(desk, options);
  await feed.bowl("7", "8", "3");
  await desk.expectShown(["8 held", "3 held"]);
  return { desk, game, feed };
}

describe("a ball for which nobody is due", () => {
  test("waits with those behind it, and costs no write if its turn comes soon", async () => {
    const desk = await openDesk();
    const game = await desk.start([ANN, BOB], PAIR);
    const left = await openFeed(desk, { ...LIVE, patienceMs: 600_000 });
    await left.bowl("10");
    await left.write("4", "5");
    await (await openFeed(desk, { lane: desk.lanes[1] })).bowl("10");
    await left.feed.drain();
    expect([await desk.marks(game), left.troubles]).toEqual([["X", "X 45"], []]);
    expect(desk.wifi.requests.filter(({ url }) => url.includes("held"))).toEqual([]);
  });

  test("is shown to the desk after a while, which can drop it if it was a stray", async () => {
    const desk = await openDesk();
    const game = await desk.start([ANN], PAIR);
    const right = await openFeed(desk, { ...LIVE, lane: desk.lanes[1] });
    await right.write("9", "4");
    await desk.expectShown(["9 waiting", "4 waiting"], 2);
    await desk.settle(game, { drop: [0] }, 2);
    await desk.client.bowl(game, { pins: 10, lane: "left" });
    await desk.expectMarks(game, ["X 4"]);
    await desk.expectShown([], 2);
  });

  test("is not recorded again if the desk placed it while its feed was offline", async () => {
    const desk = await openDesk();
    const game = await desk.start([ANN], PAIR);
    const right = await openFeed(desk, { lane: desk.lanes[1] });
    await right.write("3", "4");
    await desk.expectShown(["3 waiting", "4 waiting"], 2);
    await right.feed.close();
    await desk.client.bowl(game, { pins: 10, lane: "left" });
    await desk.settle(game, { place: [[1, 2, 1]] }, 2);
    await (await openFeed(desk, { lane: desk.lanes[1], storage: right.storage })).feed.drain();
    expect(await desk.marks(game)).toEqual(["X 34"]);
  });
});

test("a ball that may be a latecomer's, whose frame on the other lane is not in yet, goes to nobody else", async () => {
  const desk = await openDesk();
  const game = await desk.start(
    [ANN, BOB].map((player) => ({ ...player, notation: "X X X X" })),
    PAIR,
  );
  await desk.client.addPlayer(game, { name: "Cy", startsOn: "left" });
  const left = await openFeed(desk);
  await left.bowl("10");
  await left.bowl("6");
  expect(await desk.marks(game)).toEqual(["X X X X", "X X X X", "X"]);
  expect(left.aside()).toEqual([expect.stringMatching(/^6: Somebody is catching up/)]);
});

test("a new name, bumpers, another game sold and a closed lane hold no ball", async () => {
  const desk = await openDesk();
  const game = await desk.start([ANN, BOB], { maxGames: 1 });
  const { bowl, writeOffline, catchUp } = await openFeed(desk);
  await bowl("10");
  desk.cutOff();
  await writeOffline("7", "2");
  await desk.client.changePlayer(game, 2, { name: "Rob", bumpers: true });
  await desk.client.changeGame({ id: game.id, token: desk.alley.token }, { maxGames: 2 });
  await desk.client.alleys.changeLane(desk.alley, 1, { closed: true });
  await catchUp();
  expect(await desk.marks(game)).toEqual(["X", "72"]);
});

test("the balls behind one whose retry arrives after a latecomer are held", async () => {
  const desk = await openDesk();
  const game = await desk.start([{ ...ANN, notation: "X X 3" }]);
  const { writeOffline, catchUp } = await openFeed(desk);
  desk.wifi.fault = ({ method }) => method === "POST" && "drop-request";
  await writeOffline("4", "5");
  await desk.client.addPlayer(game, BOB);
  await catchUp();
  await desk.expectShown(["5 held"]);
  expect(await desk.marks(game)).toEqual(["X X 34", ""]);
});

test("a practice ball between two games holds the next, which goes on once the desk drops it", async () => {
  const desk = await openDesk();
  const first = await desk.start([{ ...ANN, notation: `${NINE_FRAMES} 72` }]);
  const feed = await openFeed(desk, LIVE);
  await feed.bowl("5");
  const second = await desk.client.next(first);
  await feed.bowl("10", "8");
  await desk.settle(second, { drop: [0], resume: true });
  await desk.expectMarks(second, ["X 8"]);
});

test("balls that were bowled on a lane that was cleared by mistake hold the game when it is put back", async () => {
  const desk = await openDesk();
  const game = await desk.start();
  const { bowl } = await openFeed(desk);
  await bowl("10");
  await desk.client.alleys.setLanes(desk.alley, game.id, { lanes: [] });
  await bowl("7");
  await desk.expectShown(["7 set-aside"]);
  await desk.client.alleys.setLanes(desk.alley, game.id, { lanes: [1] });
  await bowl("2");
  await desk.expectShown(["7 held", "2 held"]);
});

test("a party that got the lane during an outage does not have its later balls shifted", async () => {
  const desk = await openDesk();
  const { sees, writeOffline, catchUp, bowl } = await openFeed(desk);
  await sees();
  desk.cutOff();
  const game = await desk.start();
  await writeOffline("7");
  await catchUp();
  await bowl("2");
  await desk.expectShown(["7 held", "2 held"]);
  expect(await desk.marks(game)).toEqual([""]);
});

describe("the desk", () => {
  test("hears the count by a push, which leaves the lane's version alone", async () => {
    const { desk, game } = await afterMisread();
    const seen = { rewinds: 0 };
    const settings = { WebSocket, pollMs: 600_000, onRewind: () => seen.rewinds++ };
    const { alleys } = desk.client;
    const onStatus = (name) => (status) => Object.assign(seen, { [name]: status });
    onTestFinished(
      alleys.watchLane(desk.lanes[0].laneId, {
        ...settings,
        onStatus: onStatus("a"),
        onLane: (lane) => Object.assign(seen, { lane }),
      }),
    );
    onTestFinished(
      alleys.watchBoard(desk.alley.boardId, {
        ...settings,
        onStatus: onStatus("b"),
        onBoard: ({ lanes }) => Object.assign(seen, { tile: lanes[0] }),
      }),
    );
    const counts = () => [seen.a, seen.b, seen.lane?.heldBalls, seen.tile?.heldBalls];
    await expect.poll(counts, WAIT).toEqual(["live", "live", 2, 2]);
    await desk.settle(game, { drop: [0, 1] });
    await expect.poll(counts, WAIT).toEqual(["live", "live", undefined, undefined]);
    expect([seen.lane.version, seen.rewinds]).toEqual([1, 0]);
  });

  test("places a ball once when two desks act at once, and a retry is answered as the first attempt", async () => {
    const { desk, game, feed } = await afterMisread();
    await desk.settle(game, { drop: [0] });
    const settlement = await desk.settlementOf(game, { place: [[1, 1, 2]] });
    const send = (key) =>
      desk.client.heldBalls.settle(desk.alley, 1, settlement, { key }).then(
        () => "done",
        ({ code }) => code,
      );
    const answers = await Promise.all(["a", "b"].map(send));
    expect(answers.toSorted()).toEqual(["done", "stale-version"]);
    expect(await Promise.all(["a", "b"].map(send))).toEqual(answers);
    await feed.bowl("6");
    expect([await desk.marks(game), feed.aside()]).toEqual([["7/", "6"], []]);
  });

  test("does nothing at all if the game changes just before the balls are written to it", async () => {
    const { desk, game } = await afterMisread({});
    const settlement = await desk.settlementOf(game, { place: [[2, 1, 1]], drop: [1] });
    watched.proxy.fault = async ({ operation, input }) => {
      if (operation !== "PutItem" || input.Item.sk.S !== "held#1") return;
      watched.proxy.reset();
      await desk.client.bowl(game, { pins: 1 });
    };
    for (const key of ["first attempt", "first attempt"]) {
      const settling = desk.client.heldBalls.settle(desk.alley, 1, settlement, { key });
      await expect(settling).rejects.toMatchObject({ code: "stale-version" });
    }
    await desk.expectShown(["8 held", "3 held"]);
    expect(await desk.marks(game)).toEqual(["71", ""]);
  });

  test.each([
    ["a place that is not the player's next", { place: [[1, 2, 1]] }, "wrong-turn"],
    ["more pins than stand", { place: [[1, 1, 2]] }, "impossible-bowl"],
    ["a ball that is named twice", { place: [[2, 1, 1]], drop: [0] }, "invalid-request"],
  ])("is refused %s", async (_, what, code) => {
    const { desk, game } = await afterMisread({});
    await expect(desk.settle(game, what)).rejects.toMatchObject({ code });
    await desk.expectShown(["8 held", "3 held"]);
  });

  test("places balls in a game that was ended and has left the lane, while the new party bowls on", async () => {
    const { desk, game, feed } = await afterMisread();
    await desk.client.end(game);
    const following = await desk.start();
    await feed.bowl("5");
    await desk.expectShown(["8 set-aside", "3 set-aside"]);
    await watched.service.settled();
    await desk.settle(game, { place: [[2, 1, 1]], drop: [1] });
    expect([await desk.marks(game), await desk.marks(following)]).toEqual([["7", "8"], ["5"]]);
  });

  test("cannot place balls in another alley's game", async () => {
    const [{ desk }, other] = [await afterMisread({}), await openDesk()];
    const placing = desk.settle(await other.start(), { place: [[1, 1, 1]] });
    await expect(placing).rejects.toMatchObject({ code: "not-found" });
  });
});

describe("a feed that was offline while the desk acted", () => {
  test.each([
    ["goes on with the balls that it read meanwhile", [], []],
    ["holds those if somebody has also entered a ball", [{ pins: 1 }], ["1 held"]],
  ])("%s", async (_, byHand, shown) => {
    const { desk, game, feed } = await afterMisread({});
    desk.cutOff();
    await feed.writeOffline("1");
    await desk.settle(game, { place: [[2, 1, 1]], drop: [1] });
    for (const bowl of byHand) await desk.client.bowl(game, bowl);
    await feed.catchUp();
    expect(await desk.marks(game)).toEqual(["71", "8"]);
    await desk.expectShown(shown);
  });
});

describe("a feed whose folder", () => {
  test("was lost does not pass the balls that the service holds", async () => {
    const { desk, game, feed } = await afterMisread({});
    await feed.feed.close();
    await (await openFeed(desk)).bowl("1");
    await desk.expectShown(["8 held", "3 held", "1 held"]);
    expect(await desk.marks(game)).toEqual(["7", ""]);
  });

  test("was restored neither records nor shows again the balls that it had since sent", async () => {
    const desk = await openDesk();
    const game = await desk.start();
    const before = await openFeed(desk);
    await before.bowl("10");
    desk.cutOff();
    await before.writeOffline("3", "4");
    const storage = inMemory();
    for (const item of before.storage.items) await storage.setItem(...item);
    await before.catchUp();
    await before.feed.close();
    const restored = await openFeed(desk, { storage });
    await restored.feed.drain();
    await restored.bowl("5");
    expect([await desk.marks(game), restored.aside()]).toEqual([["X 34 5"], []]);
  });
});

test("a ball that was taken back is not taken for one that the service lost", async () => {
  const desk = await openDesk();
  const game = await desk.start();
  const { bowl, aside } = await openFeed(desk);
  await bowl("7");
  await desk.client.takeBack(game);
  await bowl("6");
  expect([await desk.marks(game), aside()]).toEqual([["6"], []]);
});

test("the desk is shown a hundred balls at a time", async () => {
  const { desk, feed } = await afterMisread({});
  await feed.feed.close();
  const later = await openFeed(desk, { storage: feed.storage });
  await later.bowl(...Array(100).fill("0"));
  const { balls } = await desk.client.heldBalls.list(desk.alley, 1);
  await desk.client.heldBalls.settle(desk.alley, 1, { drop: balls.map(({ key }) => key) });
  await later.bowl("1");
  await desk.expectShown(["0 held", "0 held", "1 held"]);
});
