// People who sit out and come back, with their regulars, accounts and tokens, and those who bowl with bumpers.

import { expect, test } from "vitest";
import { expectProblem } from "../harness/caller.ts";
import { useHeldService } from "../harness/held-service.ts";
import { listOf, NINETY, resultsOf, totalsOf } from "../harness/history.ts";
import { bowlWholeGame, openLeague } from "../harness/league.ts";

const held = useHeldService();
const { api } = held;
const post = (game, rest, body, options) => api.change(game, "POST", rest, body, options);
const next = async (game, body) => ({ ...(await post(game, "/next", body)).body, token: game.token });
const read = async (path) => (await api.send("GET", `/v1/${path}`)).body;
const formatOf = async ({ id }) =>
  (await held.items()).find(({ pk, sk }) => pk.S === id && sk.S === "game").format.N;

/** Ann is a regular and has an account. She wins the first game, and sits out the second. */
async function withAnnAway(options = {}) {
  const alley = await api.openAlley();
  const { id: bowlerId } = await alley.addBowler("Ann");
  const players = [
    { bowlerId, handicap: 30, notation: NINETY, ...options },
    { name: "Bob", notation: NINETY },
  ];
  const first = await alley.start({ players, order: "free" });
  const ann = await api.openAccount("Ann");
  const { scorerToken } = (await ann.claim(first, 1)).body;
  return { alley, bowlerId, ann, scorerToken, first, second: await next(first, { sitOut: [1] }) };
}

test("a winner who sits out keeps the win, gets no handicap, and can score for nobody", async () => {
  const { first, second, scorerToken, ann } = await withAnnAway();
  expect([(await api.read(first)).body.winners, second.players.length]).toEqual([[1], 1]);
  expect((await read(`games/${second.id}/series`)).players[0]).toMatchObject({
    name: "Ann",
    totalWithHandicap: 120,
  });
  expectProblem(await api.bowl(second, { pins: 1 }, { token: scorerToken }), 403, "wrong-token");
  expect(await listOf(ann)).toEqual([[first.id, 1]]);
});

test.each([
  [
    "as a latecomer",
    async (game) => ({ ...(await post(game, "/players", { seat: 1 })).body, token: game.token }),
  ],
  ["with the next game", (game) => post(game, "/end").then(() => next(game, { latecomers: [{ seat: 1 }] }))],
])("somebody who comes back %s has their token, regular and account again", async (_, comeBack) => {
  const { second, scorerToken, ann, bowlerId } = await withAnnAway();
  const game = await comeBack(second);
  expect(game).toMatchObject({ claimed: [2], players: [{}, { name: "Ann", handicap: 30, seat: 1 }] });
  expect([(await listOf(ann))[0], await formatOf(game)]).toEqual([[game.id, 2], "2"]);
  await bowlWholeGame(api, game, { 2: 8 }, { token: scorerToken });
  await bowlWholeGame(api, game, { 1: 7 });
  expect(await held.deliverStream()).toBe(true);
  expect(await totalsOf(ann)).toEqual([80, 90]);
  expect((await read(`bowlers/${bowlerId}/stats`)).pinfall).toBe(170);
  expect((await read(`games/${game.id}/series`)).players).toMatchObject([{ totalWithHandicap: 230 }, {}]);
});

test("a seat that is here, or only in a deleted game, is refused, and so is neither a name nor a seat", async () => {
  const { first, second } = await withAnnAway();
  expectProblem(await post(second, "/players", { seat: 2 }), 400, "invalid-request", /already/);
  expectProblem(await post(second, "/players", { handicap: 2 }), 400, "invalid-request", /name/);
  await api.remove(first);
  expectProblem(await post(second, "/players", { seat: 1 }), 400, "invalid-request", /Nobody had/);
});

test("a player who was freed while away comes back unclaimed", async () => {
  const { first, second } = await withAnnAway();
  await api.change(first, "DELETE", "/players/1/claim");
  expect((await post(second, "/players", { seat: 1 })).body.claimed).toBeUndefined();
});

test.each([true, false])("a deleted account's name does not come back (swept already: %s)", async (swept) => {
  const first = await api.start([
    { name: "Ann", total: 90 },
    { name: "Bob", total: 80 },
  ]);
  const ann = await api.openAccount("Ann");
  await ann.claim(first, 1);
  const second = await next(first, { sitOut: [1] });
  await ann.at("DELETE", "");
  if (swept) await held.deliverStream();
  expect((await post(second, "/players", { seat: 1 })).status).toBe(200);
  expect(await held.deliverStream()).toBe(true);
  const shown = [await read(`games/${second.id}`), await read(`games/${second.id}/events`)];
  expect(JSON.stringify(shown)).not.toMatch(/Ann|claimed/);
});

test("in a match, a guest may sit out and come back, and a member is sent to the lineups", async () => {
  const league = await openLeague(api);
  const { body: first } = await league.start();
  await post(first, "/players", { name: "Guest" });
  await post(first, "/end");
  expectProblem(await post(first, "/next", { sitOut: [1] }), 400, "invalid-request", /lineup/);
  await api.change(first, "PATCH", "/players/2", { withdrawn: true });
  const second = await next(first, { sitOut: [5] });
  expect(second.players.map(({ name }) => name)).toEqual(["Ann", "Cy", "Di"]);
  expectProblem(
    await post(second, "/players", { seat: first.players[1].seat }),
    400,
    "invalid-request",
    /lineup/,
  );
  expect((await post(second, "/players", { seat: 5 })).body.players[3].name).toBe("Guest");
});

test("a member may sit out of a game that follows the match", async () => {
  const league = await openLeague(api, { rules: { teamSize: 2, games: 1 } });
  const { body: last } = await league.start();
  await post(last, "/end");
  await api.change(last, "PATCH", "", { maxGames: 2 }, { token: league.token });
  const practice = await next(last, { sitOut: [1] });
  expect([practice.league, practice.players?.map(({ name }) => name)]).toEqual([
    undefined,
    ["Bob", "Cy", "Di"],
  ]);
});

test("a result with bumpers counts for neither the account nor the regular, until they are taken down", async () => {
  const { first, second, ann, bowlerId } = await withAnnAway({ bumpers: true });
  const counted = async () => {
    await held.deliverStream();
    return [(await resultsOf(ann))[0].counted, (await read(`bowlers/${bowlerId}/stats`)).games];
  };
  expect([await counted(), await formatOf(first), await formatOf(second)]).toEqual([[false, 0], "3", "2"]);
  expect((await post(second, "/players", { seat: 1 })).body.players[1].bumpers).toBe(true);
  expect(await formatOf(second)).toBe("3");
  await api.change(first, "PATCH", "/players/1", { bumpers: false });
  expect(await counted()).toEqual([true, 1]);
});

test("a league scores a game with bumpers, and leaves it out of the average", async () => {
  const league = await openLeague(api);
  const { body: game } = await league.start();
  await api.change(game, "PATCH", "/players/1", { bumpers: true });
  await bowlWholeGame(api, game, { 1: 9 });
  await held.deliverStream();
  expect((await league.side(1, 1)).lines[0].games[0]).toMatchObject({ total: 90, counted: false });
});

test("half a tenth frame for one player leaves another account's result counted", async () => {
  const { first, ann } = await withAnnAway();
  await held.deliverStream();
  const { body } = await api.change(first, "PUT", "/players/2/frames/10", { notation: "7" });
  await held.deliverStream();
  expect([body.status, await resultsOf(ann)]).toMatchObject(["playing", [{ total: 90, counted: true }]]);
});

test("an alley's and a regular's lists have a series of one day by number", async () => {
  const alley = await api.openAlley();
  const { id: bowlerId } = await alley.addBowler();
  let game = await alley.start({ players: [{ bowlerId, total: 1 }], playedOn: "2026-03-14" });
  for (const total of [2, 3, 4, 5]) game = await next(game, { players: [{ player: 1, total }] });
  await held.deliverStream();
  const games = (await alley.at("GET", "/games")).body.items.map(({ players }) => players[0]);
  for (const list of [games, (await read(`bowlers/${bowlerId}/games`)).items])
    expect(list.map(({ total }) => total)).toEqual([5, 4, 3, 2, 1]);
});

test("two who come back at once both have the game on their lists", async () => {
  const first = await api.start(["Ann", "Bob", "Cy"].map((name) => ({ name, total: 90 })));
  const bob = await api.openAccount("Bob");
  await bob.claim(first, 2);
  const second = await next(first, { sitOut: [1, 2] });
  const endsSettling = ({ input }) => input.UpdateExpression === "REMOVE pending";
  const bobComesBack = () => held.cutOff(1, () => post(second, "/players", { seat: 2 }));
  await held.deliverStream();
  await held.overtake(endsSettling, bobComesBack, () => post(second, "/players", { seat: 1 }));
  expect(await held.deliverStream()).toBe(true);
  expect((await listOf(bob))[0]).toEqual([second.id, 3]);
});

test("an account whose return was undone still has its player, and can leave the whole series", async () => {
  const { first, second, ann } = await withAnnAway();
  await post(second, "/players", { seat: 1 });
  await post(second, "/undo");
  expectProblem(await ann.claim(second, 1), 409, "already-claimed");
  await ann.at("DELETE", `/games/${first.id}`);
  expect(await listOf(ann)).toEqual([]);
});
