// Opens every state in which an earlier release's feed could have saved its balls. The present feed must record
// each ball once, or set it aside.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { PinfallClient } from "../../clients/client/index.ts";
import { Feed } from "../../clients/feed/feed.ts";
import { pinfall, scratchFolder } from "../harness/child.ts";
import {
  damaged,
  missingFrom,
  notingKeys,
  offlineClient,
  sheetOf,
  storageWith,
  useUpgrade,
} from "./devices.ts";
import { LATER, recordOf } from "./records.ts";

const SNAPSHOT = "version side gameId gameVersion finished progress";

/** Every field that 0.2.0 can save for a feed. */
const SAVED_BY_0_2_0 = {
  "": "format",
  seen: SNAPSHOT,
  waiting: "key text readAt misses",
  "waiting.seen": SNAPSHOT,
  "waiting.bowl": "gameId player frame ball pins standing foul",
  aside: "key text readAt reason",
};

const textsOf = (balls) => balls.map(({ text }) => text);

async function open(client, storage, lane) {
  // The feed would retry a waiting ball for ever. It is closed instead, and the test then fails on the balls
  // that are left.
  const feed = await Feed.open({ client, storage, lane, onTrouble: () => void feed.close() });
  onTestFinished(() => feed.close());
  return feed;
}

function folderWith(files) {
  const folder = scratchFolder();
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

async function expectKept({ storage, lane, waiting, aside }) {
  const feed = await open(offlineClient(), storageWith(storage), lane);
  await feed.drain();
  expect([textsOf(feed.waiting), feed.aside]).toEqual([waiting, aside]);
}

async function expectDelivered({ url }, { storage, lane, games, aside, delivered, setAside }) {
  const { client, keys } = notingKeys({ url });
  const saved = storageWith(storage);
  const feed = await open(client, saved, lane);
  const savedKeys = feed.waiting.map(({ key }) => key);
  await feed.drain();
  await feed.close();
  expect(savedKeys).toEqual(expect.arrayContaining(keys));

  const reopened = await open(client, saved, lane);
  expect([reopened.waiting, textsOf(reopened.aside)]).toEqual([[], [...textsOf(aside), ...setAside]]);
  expect((await Promise.all(games.map((id) => client.getGame(id)))).map(sheetOf)).toEqual(delivered);
}

describe.each(LATER)("the feed of %s", (release) => {
  const record = recordOf(release, "feed");
  const service = useUpgrade(record);

  test.each(record.queues)("opens without a network, with $what", expectKept);
  test.each(record.queues)("settles $what", (queue) => expectDelivered(service, queue));

  test.each(record.commands)("left in its data folder $what", async ({ files, lane, id, delivered }) => {
    const env = { PINFALL_DATA: folderWith(files), PINFALL_LANE_TOKEN: lane.token };
    const { code, stderr } = await pinfall(["feed", lane.laneId, "--url", service.url], [], env);
    expect(code, stderr).toBe(0);
    expect(sheetOf(await new PinfallClient({ url: service.url }).getGame(id))).toBe(delivered);
  });
});

describe("the record of 0.2.0", () => {
  const record = recordOf("0.2.0", "feed");
  const service = useUpgrade(record);
  const savedIn = (queues) =>
    queues.map(({ storage, lane }) => JSON.parse(storage[`pinfall.feed.${lane.laneId}`]));

  test("has every field", () => {
    expect(missingFrom(savedIn(record.queues), SAVED_BY_0_2_0)).toEqual([]);
  });

  test("the check for that notices a missing one", () => {
    const others = record.queues.filter(({ what }) => !what.includes("missed its turn"));
    expect(missingFrom(savedIn(others), SAVED_BY_0_2_0)).toEqual(["waiting.misses"]);
  });

  test.each([
    ["a ball whose reply was lost", '"key":"', '"key":"0'],
    ["a ball for the party's next game", '"finished":true', '"finished":false'],
    ["a ball that was set aside, and one that waits", '"progress":"', '"progress":"0'],
  ])("the check of delivery notices damage to %s", async (what, from, to) => {
    const queue = damaged(record, what, from, to);
    await expect(expectDelivered(service, queue)).rejects.toThrow(/^expected/);
  });
});
