// Watching lanes and boards: how a watch ends, and pushes that are too large for one WebSocket frame.

import { expect, test, vi } from "vitest";
import { MAX_FRAME_BYTES } from "../../functions/live/watchers.ts";
import { useHeldService } from "../harness/held-service.ts";
import { openSocket } from "../harness/socket.ts";

const held = useHeldService();
const { api } = held;
const CROWD = Array.from({ length: 100 }, (_, index) => `${"山".repeat(36)}${index}`);
const open = () => openSocket({ links: { live: held.services.liveUrl } });
const watchers = async () => (await held.items()).filter(({ sk }) => sk.S.startsWith("watcher#")).length;

test.each(["game", "lane", "board"])(
  "unwatch ends the watch of a %s and no other, and then a bowl invokes nothing",
  async (kind) => {
    const alley = await api.openAlley();
    const game = await alley.start({ players: ["A"], lanes: [1] });
    const other = await api.start(["B"]);
    await held.deliverStream();
    const topic = { [kind]: { game: game.id, lane: alley.lanes[0].laneId, board: alley.boardId }[kind] };
    const socket = await open();
    await socket.ask({ action: "watch", ...topic }, ({ type }) => type === (kind === "board" ? kind : "game"));
    await socket.watch(other);
    socket.say({ action: "unwatch", ...topic });
    await expect.poll(watchers, { timeout: 20_000 }).toBe(1);

    socket.heard.length = 0;
    for (const each of [game, other]) await api.bowlAll(each, [1]).then(held.deliverStream);
    await socket.hears((push) => push.game?.id === other.id);
    expect(socket.heard).toHaveLength(1);
    await api.bowlAll(game, [1]);
    expect(held.records).toEqual([]);
  },
);

test("a board too large for one frame comes in several, and a lane too large comes without its game", async () => {
  const alley = await api.openAlley(6);
  const game = await alley.start({ players: CROWD, lanes: [1, 2, 3, 4, 5] });
  const [lobby, screen] = [await open(), await open()];
  lobby.say({ action: "watch", board: alley.boardId });
  const { lanes } = (await api.send("GET", `/v1/boards/${alley.boardId}`)).body;
  await vi.waitFor(() => expect(lobby.heard.flatMap((push) => push.lanes)).toEqual(lanes), { timeout: 20_000 });
  expect(lobby.heard.length).toBeGreaterThan(1);
  for (const push of lobby.heard)
    expect(Buffer.byteLength(JSON.stringify(push))).toBeLessThanOrEqual(MAX_FRAME_BYTES);

  await screen.ask({ action: "watch", lane: alley.lanes[0].laneId }, ({ type }) => type === "changed");
  expect(screen.heard).toMatchObject([{ lane: { gameId: game.id } }, { id: game.id, version: 0 }]);
  expect(screen.heard[0].lane).not.toHaveProperty("game");
});

test("each of several changes to the floor in one batch reaches its own lane's watcher", async () => {
  const alley = await api.openAlley();
  const socket = await open();
  for (const { laneId } of alley.lanes)
    await socket.ask({ action: "watch", lane: laneId }, ({ lane }) => lane?.laneId === laneId);
  for (const number of [1, 2]) await alley.at("PATCH", `/lanes/${number}`, { closed: true });
  await held.deliverStream();
  for (const number of [1, 2]) await socket.hears(({ lane }) => lane?.number === number && lane.closed);
});
