// Picking a player, changing one's mind, freeing a wrong claim, and what stays when a game or an account is deleted.

import { beforeAll, expect, test } from "vitest";
import { expectProblem } from "../harness/caller.ts";
import {
  codeFor,
  expectTotals,
  join,
  listOf,
  NINETY,
  PERFECT,
  resultsOf,
  SOON,
  seriesOf,
  statsOf,
  totalsOf,
} from "../harness/history.ts";
import { useApi } from "../harness/service.ts";
import { STREAM_START_MS, untilResultsFlow } from "../harness/stream-start.ts";

const api = useApi();
const accounts = (...names) => Promise.all(names.map((name) => api.openAccount(name)));
const TWO_GAMES = [
  [100, 150, 200],
  [101, 151, 201],
];

beforeAll(() => untilResultsFlow(api), STREAM_START_MS);

test("a code for picking scores nothing until a player is picked, and then only that player", async () => {
  const [ann] = await accounts("Ann");
  const game = await ann.start({ players: [{ me: true, notation: "X" }, "Bob", "Cy"], order: "free" });
  const code = await codeFor(api, game);
  const { body: looking } = await join(api, code);
  expect(looking).toMatchObject({ id: game.id, pick: true, claimed: [1] });
  expectProblem(
    await api.bowl(game, { pins: 1, player: 2 }, { token: looking.scorerToken }),
    403,
    "wrong-token",
  );
  expectProblem(await join(api, code, 1), 409, "already-claimed");
  expectProblem(await join(api, code, 4), 404, "not-found");
  const { body: picked } = await join(api, code, 2);
  expect([picked.player, picked.pick, (await join(api, code, 2)).body.scorerToken]).toEqual([
    2,
    undefined,
    picked.scorerToken,
  ]);
  const bob = { id: game.id, token: picked.scorerToken };
  await api.bowlAll(bob, [{ pins: 7, player: 2 }]);
  for (const answer of [
    await api.bowl(bob, { pins: 1, player: 1 }),
    await api.change(bob, "PATCH", "/players/1", { name: "Loser" }),
    await api.change(bob, "PUT", "/players/1/frames/1", { notation: "--" }),
    await api.change(bob, "POST", "/invites"),
  ])
    expectProblem(answer, 403, "wrong-token");
  await api.change(game, "DELETE", "/invites");
  expectProblem(await api.bowl(bob, { pins: 1, player: 2 }), 403, "wrong-token");
  expectProblem(await api.change(game, "POST", "/invites", { pick: true, player: 2 }), 400, "invalid-request");
  expectProblem(
    await join(api, await codeFor(api, game, { player: 2 }), 3),
    403,
    "wrong-token",
    /another player/,
  );
});

test("a claim in game 2 covers game 1, which loses the name with the account", async () => {
  const [ann, bob] = await accounts("Ann", "Bob");
  const [first, second] = await seriesOf(api, ann, TWO_GAMES);
  await join(api, await codeFor(api, second), 2, bob);
  await expectTotals(bob, [151, 150]);
  await api.change(first, "DELETE", "/invites");
  await bob.at("DELETE", "");
  const nameIn = async (game) => (await api.read(game)).body.players[1].name;
  await expect.poll(() => Promise.all([first, second].map(nameIn)), SOON).toEqual(["Player 2", "Player 2"]);
});

test("a wrong pick is changed, with its results and its token, and the right person can then pick", async () => {
  const [ann, bob, cy] = await accounts("Ann", "Bob", "Cy");
  const [first, second] = await seriesOf(api, ann, TWO_GAMES);
  const code = await codeFor(api, first);
  const { scorerToken } = (await join(api, code, 3, bob)).body;
  await expectTotals(bob, [201, 200]);
  expectProblem(await join(api, code, 3, cy), 409, "already-claimed");
  const choose = (account, player, more) => account.at("PUT", `/games/${second.id}/player`, { player }, more);
  expectProblem(await choose(bob, 1), 409, "already-claimed");
  expectProblem(await choose(bob, 2, { ifMatch: "0" }), 412, "stale-version");
  expectProblem(await choose(cy, 2), 403, "wrong-token");
  await api.remove(first);
  expect((await choose(bob, 2)).body).toMatchObject({ id: second.id, me: 2, claimed: [1, 2] });
  expect(await totalsOf(bob)).toEqual([151]);
  const third = (await api.change(second, "POST", "/next", {})).body;
  await api.bowlAll({ ...third, token: first.token }, [10]);
  expect((await api.bowlAll({ ...third, token: scorerToken }, [4])).players[1].total).toBe(4);
  await join(api, await codeFor(api, second), 3, cy);
  await expectTotals(cy, [201]);
  await api.change(second, "DELETE", "/invites");
  expectProblem(await choose(bob, 2), 403, "wrong-token");
});

test("the maker picks a player afterwards, moves to another, and gives them up", async () => {
  const [ann] = await accounts("Ann");
  const [first, second] = await seriesOf(api, ann, TWO_GAMES);
  await ann.at("PUT", `/games/${first.id}/player`, { player: 3 });
  expect([await totalsOf(ann), (await statsOf(ann)).pinfall]).toEqual([[201, 200], 401]);
  expect((await ann.at("DELETE", `/games/${first.id}`)).status).toBe(204);
  const third = (await api.change(second, "POST", "/next", {})).body;
  expect([await totalsOf(ann), await listOf(ann)]).toEqual([
    [],
    [third, second, first].map(({ id }) => [id, undefined]),
  ]);
  await ann.at("PUT", `/games/${third.id}/player`, { player: 1 });
  expect(await totalsOf(ann)).toEqual([101, 100]);
});

test("giving up a series removes its results, entries and tags, and a late retry leaves a new claim", async () => {
  const [ann, bob, cy] = await accounts("Ann", "Bob", "Cy");
  const [first, second] = await seriesOf(api, ann, TWO_GAMES);
  await bob.claim(first, 2);
  await bob.at("PATCH", `/games/${first.id}`, { tags: { ball: "Zen" } });
  await api.remove(second);
  expectProblem(await cy.at("DELETE", `/games/${first.id}`), 404, "not-found");
  const leave = () => bob.at("DELETE", `/games/${second.id}`, undefined, { key: "leave" });
  expect((await leave()).status).toBe(204);
  expect([await totalsOf(bob), await listOf(bob), (await statsOf(bob)).games]).toEqual([[], [], 0]);
  expect((await api.read(first)).body.claimed).toEqual([1]);
  await bob.claim(first, 2);
  await expectTotals(bob, [150]);
  expect((await leave()).status).toBe(204);
  expect(await resultsOf(bob)).toMatchObject([{ total: 150 }]);
  expect((await resultsOf(bob))[0].tags).toEqual({});
});

test("a freed account keeps its results as disputed, and can count them, leave them out or remove them", async () => {
  const [ann, bob, cy] = await accounts("Ann", "Bob", "Cy");
  const [first, second] = await seriesOf(api, ann, TWO_GAMES);
  const code = await codeFor(api, first);
  const { scorerToken } = (await join(api, code, 3, bob)).body;
  expectProblem(
    await api.change(first, "DELETE", "/players/3/claim", undefined, { token: first.scorerToken }),
    403,
    "wrong-token",
  );
  expect((await api.change(first, "DELETE", "/players/3/claim")).status).toBe(204);
  const disputed = (counted) => [201, 200].map((total) => ({ total, disputed: true, counted }));
  expect([await resultsOf(bob), await statsOf(bob)]).toMatchObject([disputed(false), { games: 0 }]);
  for (const token of [scorerToken, bob.token])
    expectProblem(await api.change(first, "POST", "/take-back", { player: 3 }, { token }), 403, "wrong-token");
  await join(api, code, 3, cy);
  const count = (counted, key) => bob.at("PATCH", `/games/${first.id}`, { counted }, { key });
  await count(true, "count");
  await api.change(second, "PATCH", "/players/3", { total: 222 });
  await expectTotals(cy, [222, 200]);
  expect([await resultsOf(bob), await statsOf(bob)]).toMatchObject([
    disputed(true),
    { games: 2, pinfall: 401 },
  ]);
  await count(false);
  await count(true, "count");
  expect(await statsOf(bob)).toMatchObject({ games: 0 });
  expectProblem(
    await cy.at("PATCH", `/games/${first.id}`, { counted: false }),
    400,
    "invalid-request",
    /disputed/,
  );
  await bob.at("DELETE", `/games/${second.id}`);
  await api.change(first, "PATCH", "/players/3", { total: 199 });
  await expectTotals(cy, [222, 199]);
  expect([await totalsOf(bob), await listOf(bob)]).toEqual([[], []]);
});

test("a deleted game leaves a friend their balls and nobody's name, even if it was never over", async () => {
  const [ann, bob] = await accounts("Annabel", "Bob");
  const over = await ann.start({
    players: [
      { me: true, notation: NINETY },
      { name: "B", notation: PERFECT },
    ],
  });
  const unfinished = await ann.start({ players: [{ me: true }, { name: "B", notation: NINETY }] });
  for (const game of [over, unfinished]) await bob.claim(game, 2);
  for (const game of [over, unfinished]) await api.remove(game);
  await expect
    .poll(() => resultsOf(bob), SOON)
    .toMatchObject([unfinished, over].map(({ id }) => ({ gameId: id, gameDeleted: true, counted: true })));
  await expectTotals(ann, []);
  expect(await statsOf(bob)).toMatchObject({ games: 2, pinfall: 390, strikes: 12 });
  for (const path of ["/results", "/series", "/opponents", "/games", `/games/${over.id}`])
    expect((await bob.at("GET", path)).text).not.toContain("Annabel");
  await bob.at("DELETE", `/games/${over.id}`);
  expect(await totalsOf(bob)).toEqual([90]);
});

test("deleting an account ends the tokens and removes the notes of a game that stays", async () => {
  const [ann, bob] = await accounts("Ann", "Bob");
  const players = [
    { me: true, total: 100 },
    { name: "B", notation: PERFECT },
  ];
  const game = await ann.start({ players, metadata: { note: "secret one" } });
  await api.change(game, "PATCH", "", { metadata: { other: "secret two" } });
  const invited = await api.invited(game);
  await bob.claim(game, 2);
  await ann.at("DELETE", "");
  await expect.poll(async () => (await api.read(game)).body.players[0].name, SOON).toBe("Player 1");
  for (const path of ["", "/events"])
    expect((await api.send("GET", `/v1/games/${game.id}${path}`)).text).not.toContain("secret");
  for (const token of [game.token, game.scorerToken, invited])
    expectProblem(await api.change(game, "POST", "/take-back", {}, { token }), 403, "wrong-token");
  expectProblem(await api.remove(game), 403, "wrong-token");
  await expectTotals(bob, [300]);
  expect((await bob.at("GET", "/opponents")).body.items).toEqual([]);
});

test("an undone latecomer's claim does not pass to the next latecomer", async () => {
  const [bob, dan] = await accounts("Bob", "Dan");
  const game = await api.start(["Jo"]);
  await api.change(game, "POST", "/players", { name: "Bob", notation: PERFECT });
  await bob.claim(game, 2);
  await api.change(game, "POST", "/undo");
  await api.change(game, "POST", "/players", { name: "Dan", notation: NINETY });
  await api.change(game, "POST", "/players", { name: "Bob again", total: 299 });
  await api.change(game, "POST", "/end");
  expect((await dan.claim(game, 2)).body.claimed).toEqual([2]);
  await expectTotals(dan, [90]);
  await expectTotals(bob, [300]);
  await bob.claim(game, 3);
  await expectTotals(bob, [299]);
});

test.each([{ player: 2 }, { pick: true }])(
  "freeing a player stops the token from %j, and not its code",
  async (whom) => {
    const game = await api.start(["Jo", "Cy"], { order: "free" });
    const code = await codeFor(api, game, whom);
    const joined = async () => (await join(api, code, 2)).body.scorerToken;
    const wrong = await joined();
    await api.change(game, "DELETE", "/players/2/claim");
    await api.bowlAll({ ...game, token: await joined() }, [{ pins: 1, player: 2 }]);
    expectProblem(await api.bowl(game, { pins: 1, player: 2 }, { token: wrong }), 403, "wrong-token");
  },
);

test("results from deleted games follow a dispute and a new claim", async () => {
  const [ann, bob] = await accounts("Ann", "Bob");
  const [first, second] = await seriesOf(api, ann, TWO_GAMES);
  const shown = async () =>
    (await resultsOf(bob)).map(({ total, counted, disputed }) => [total, counted, disputed]);
  const free = (player) => api.change(second, "DELETE", `/players/${player}/claim`);
  await bob.claim(first, 3);
  await api.remove(first);
  await free(3);
  expect(await shown()).toEqual([
    [201, false, true],
    [200, false, true],
  ]);
  await bob.claim(second, 3);
  expect([await shown(), (await statsOf(bob)).games]).toEqual([
    [
      [201, true, undefined],
      [200, true, undefined],
    ],
    2,
  ]);
  await free(3);
  await bob.claim(second, 2);
  expect(await shown()).toEqual([[151, true, undefined]]);
  await free(2);
  await bob.at("PATCH", `/games/${second.id}`, { counted: true });
  await api.remove(second);
  await expect.poll(() => resultsOf(bob), SOON).toMatchObject([{ counted: true, gameDeleted: true }]);
});

test("a friend still gets their result from a game whose maker is deleted before it is over", async () => {
  const [ann, bob, cy] = await accounts("Ann", "Bob", "Cy");
  const lines = [
    { name: "B", notation: PERFECT },
    { name: "C", notation: "X".repeat(11) },
  ];
  const [waiting, finishing] = [
    await ann.start({ players: [{ me: true }, lines[0], "Guest"] }),
    await ann.start({ players: [{ me: true }, lines[1]] }),
  ];
  await bob.claim(waiting, 2);
  await cy.claim(finishing, 2);
  await ann.at("DELETE", "");
  await expectTotals(bob, [300]);
  await expect.poll(async () => (await api.read(finishing)).body.players[0].name, SOON).toBe("Player 1");
  await api.bowlAll({ id: finishing.id, token: cy.token }, [9]);
  await expectTotals(cy, [299]);
});
