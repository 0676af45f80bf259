// Creating a game with its balls in full detail, and adding players to a series.

import { expect, test } from "vitest";
import { expectProblem } from "../harness/caller.ts";
import { useApi } from "../harness/service.ts";

const api = useApi();
const BOWLS = [{ standing: [7, 10] }, { foul: true }, { pins: 4, simulated: true }, { pins: 6 }];
const FRAMES = [
  [
    { pins: 8, mark: "8", standing: [7, 10], split: true },
    { pins: 0, mark: "F", foul: true },
  ],
  [
    { pins: 4, mark: "4", simulated: true },
    { pins: 6, mark: "/" },
  ],
];
const ballsOf = ({ frames }) => frames.slice(0, 2).map(({ balls }) => balls);

test("a player's bowls keep their leaves, fouls and splits, and a simulated ball stays one", async () => {
  const game = await api.start([{ name: "Ann", bowls: BOWLS }]);
  expect(ballsOf((await api.read(game)).body.players[0])).toEqual(FRAMES);
});

test.each([
  [{ bowls: [{ standing: [7], simulated: true }] }, 400, "invalid-request"],
  [{ bowls: [{ simulated: true }] }, 400, "invalid-request"],
  [{ bowls: [{ pins: 7 }], notation: "X" }, 400, "invalid-request"],
  [{ bowls: [], total: 100 }, 400, "invalid-request"],
  [{ bowls: [{ pins: 7 }, { pins: 7 }] }, 422, "impossible-bowl"],
])("%j is refused", async (past, status, code) => {
  const game = await api.start(["Ann"]);
  expectProblem(await api.change(game, "POST", "/players", { name: "Bob", ...past }), status, code);
});

test("the next game takes bowls, and latecomers even when everyone else comes finished", async () => {
  const game = await api.start([{ name: "Ann", total: 150 }]);
  const second = await api.change(game, "POST", "/next", {
    players: [{ player: 1, total: 160 }],
    latecomers: [{ name: "Bob", total: 99 }],
  });
  expect(second.body).toMatchObject({ status: "finished", players: [{ total: 160 }, { name: "Bob" }] });
  const third = await api.change({ ...second.body, token: game.token }, "POST", "/next", {
    players: [{ player: 2, bowls: BOWLS }],
  });
  expect(ballsOf(third.body.players[1])).toEqual(FRAMES);
});
