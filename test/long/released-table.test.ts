// Every kind of item that a release stored gives the same responses, still replays its idempotency keys, and
// can still be changed.

import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { caller } from "../harness/caller.ts";
import { openSocket } from "../harness/socket.ts";
import { asIntended, intended } from "../release/breaks.ts";
import { RELEASES, recordOf, upgradeFrom } from "../release/records.ts";

/**
 * The response may have gained fields since it was recorded, but not those in `absent`, such as a token or a
 * deleted game.
 */
async function expectAsRecorded(service, { what, method, path, options, status, body, absent = [] }) {
  const answer = await caller(() => service.url).send(method, path, options);
  expect(answer, what).toMatchObject(body ? { status, body } : { status });
  for (const field of absent) expect(answer.body, what).not.toHaveProperty(field);
  await service.settled();
  return answer;
}

/**
 * Checks the upgrade step for a cursor that is no longer accepted: reading the list from its start ends with
 * the same items.
 */
async function expectListedAnew(service, { what, path, options, body }) {
  const api = caller(() => service.url);
  expect(await api.send("GET", path, options), what).toMatchObject({ status: 400 });
  const { items } = (await api.send("GET", path.split("?")[0], options)).body;
  expect({ items: items?.slice(-body.items.length) }, what).toMatchObject(body);
}

/** Checks that a page whose order has changed has the recorded items somewhere in its whole list. */
async function expectListedElsewhere(service, { what, path, options, body }) {
  const { items } = (await caller(() => service.url).send("GET", path.split("?")[0], options)).body;
  expect({ items }, what).toMatchObject({
    items: expect.arrayContaining(body.items.map((item) => expect.objectContaining(item))),
  });
}

/** Checks that a list of results, which the release emptied, still has them. */
async function expectKept(service, { what, path, options }) {
  expect((await caller(() => service.url).send("GET", path, options)).body.items, what).toHaveLength(2);
}

const CHECKS_OF_BREAKS = { cursors: expectListedAnew, reordered: expectListedElsewhere, kept: expectKept };

/**
 * A login is stored under its issuer's URL, which no test can serve. So `fetch` is stubbed to return the
 * recorded signing keys for that URL.
 */
function standInFor(issuer) {
  const { fetch } = globalThis;
  const published = { jwks_uri: `${issuer.url}/keys`, keys: issuer.keys };
  vi.stubGlobal("fetch", async (url, init) =>
    String(url).startsWith(issuer.url) ? Response.json(published) : fetch(url, init),
  );
}

async function upgradeForTest(stored) {
  const service = await upgradeFrom(stored);
  onTestFinished(service.stop);
  return service;
}

async function expectPushOfNextBall(api, ticket) {
  const { body: game } = await api.read(ticket);
  const socket = await openSocket(game);
  await socket.watch(game);
  const bowled = await api.bowlAll(ticket, [6]);
  expect(await socket.hears((push) => push.game.version > game.version)).toMatchObject({ game: bowled });
}

describe.each(RELEASES)("the table of %s", (release) => {
  const stored = recordOf(release, "table");
  let service = {};
  let recorded = {};
  const numbered = (part) => stored[part].map(({ what }, index) => [what, index]);

  const expectRead = (from, read) => {
    const kind = Object.keys(CHECKS_OF_BREAKS).find((each) => intended(release, each).includes(read.what));
    return (CHECKS_OF_BREAKS[kind] ?? expectAsRecorded)(from, asIntended(release, read));
  };

  beforeAll(async () => {
    if (stored.issuer) standInFor(stored.issuer);
    service = await upgradeFrom(stored);
    recorded = recordOf(release, "table", service.url);
  });
  afterAll(async () => {
    vi.unstubAllGlobals();
    await service.stop();
  });

  test.each(numbered("reads"))("gives %s", async (_, index) => {
    await expectRead(service, recorded.reads[index]);
  });

  test.each(stored.repeats)("knows a repeat of $what", async (repeat) => {
    expect((await expectRead(service, repeat)).headers.get("idempotent-replayed")).toBe("true");
  });

  test("is as it was after the repeats", async () => {
    for (const read of recorded.reads) await expectRead(service, read);
  });

  test("takes changes with the tokens that the release gave", async () => {
    const fresh = await upgradeForTest(stored);
    for (const change of stored.changes) await expectRead(fresh, change);
  });

  test("pushes to a new watcher, beside one from before the upgrade who has gone", async () => {
    const fresh = await upgradeForTest(stored);
    const api = caller(() => fresh.url);
    await expectPushOfNextBall(api, stored.watched);
    // The release stopped partway through clearing this game's `watched` flag.
    if (stored.lowered) await expectPushOfNextBall(api, stored.lowered);
  });

  test.runIf(stored.watchedLane)("pushes to new watchers of a lane and a board", async () => {
    const fresh = await upgradeForTest(stored);
    const api = caller(() => fresh.url);
    const { laneId, boardId, game: ticket } = stored.watchedLane;
    const { body: game } = await api.read(ticket);
    const [lane, board] = [await openSocket(game), await openSocket(game)];
    await lane.ask({ action: "watch", lane: laneId }, ({ type }) => type === "game");
    await board.ask({ action: "watch", board: boardId }, ({ type }) => type === "board");
    const bowled = await api.bowlAll(ticket, [0]);
    expect(await lane.hears((push) => push.game?.version > game.version)).toMatchObject({ game: bowled });
    await board.hears(({ lanes }) => lanes.some(({ gameVersion }) => gameVersion === bowled.version));
  });

  test.runIf(stored.followUps)("finishes the work that the release's stream had still to do", async () => {
    const fresh = await upgradeForTest(stored);
    for (const read of stored.followUps)
      await expect(expectRead(fresh, read), read.what).rejects.toThrow(/to match object/);
    await fresh.recover();
    for (const read of stored.followUps) await expectRead(fresh, read);
  });

  test.each([
    ["a result", ({ balls }) => balls],
    ["a lane's game", (item) => item.lane && item.game],
    ["a deleted game's marker", ({ deleted }) => deleted],
  ])("these checks notice the loss of %s", async (_, isLost) => {
    const damaged = await upgradeForTest({ ...stored, items: stored.items.filter((item) => !isLost(item)) });
    const { reads, repeats } = recordOf(release, "table", damaged.url);
    const replay = async () => {
      for (const read of reads) await expectRead(damaged, read);
      for (const repeat of repeats) await expectRead(damaged, repeat);
    };
    await expect(replay()).rejects.toThrow(/to match object/);
  });
});
