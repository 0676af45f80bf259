// A league's match on the lanes: its games, their lineups, and the totals that the stream takes to the league.

import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { rebuildTable } from "../../infra/rebuild.ts";
import { expectProblem } from "../harness/caller.ts";
import { totalsOf } from "../harness/floor.ts";
import { isWrite, useHeldService } from "../harness/held-service.ts";
import { both, bowlWholeGame, DOUBLES, line, openLeague, totalsIn } from "../harness/league.ts";

const held = useHeldService();
const { api } = held;
const HOUR = 3_600_000;
const EVERYONE = { 1: 9, 2: 8, 3: 7, 4: 6 };
const names = ({ players }) => players.map(({ name }) => name).join(" ");
const places = (team, ...members) => ({
  team,
  lines: members.map((member) =>
    member > 0 ? { member } : member < 0 ? { member: -member, blind: true } : { vacant: true },
  ),
});

async function matchOnLanes(lineups = undefined, changes = {}) {
  const alley = await api.openAlley();
  const league = await openLeague(api, { alley, ...changes });
  const { status, body: game } = await league.start({ lineups });
  expect(status, game.detail).toBe(201);
  const totals = async (team) => {
    expect(await held.deliverStream()).toBe(true);
    return totalsIn(await league.side(1, team));
  };
  const next = async (from = game) => ({
    ...(await api.change(from, "POST", "/next", {})).body,
    token: game.token,
  });
  return { alley, league, game, totals, next };
}

describe("a start", () => {
  test("puts those who really bowl on the pair, with the league's handicaps", async () => {
    const { alley, league, game } = await matchOnLanes([places(1, 9, -2), places(2, 0, 4)]);
    expect(game).toMatchObject({ order: "pair", maxGames: 2 });
    expect(game.players).toMatchObject([
      { name: "Ivy", handicap: 90, startsOn: "left" },
      { name: "Di", handicap: 40, startsOn: "right" },
    ]);
    expect(game.league.teams[0].lines[1]).toEqual({ member: 2, name: "Bob", handicap: 20, absent: 170 });
    expect((await alley.at("GET", "")).body.lanes.map(({ gameId }) => gameId)).toEqual([
      game.id,
      game.id,
      undefined,
      undefined,
    ]);
    expect((await league.read("/weeks/1")).matches[0].gameId).toBe(game.id);
  });

  test.each([true, false])("happens once, from two desks at once too (at an alley: %s)", async (atAlley) => {
    const league = await openLeague(api, { alley: atAlley && (await api.openAlley()) });
    const keys = [randomUUID(), randomUUID(), randomUUID()];
    const answers = await Promise.all(keys.map((key) => league.start({}, { key })));
    expect(answers.map(({ status }) => status).sort()).toEqual([201, 409, 409]);
    const won = answers.findIndex(({ status }) => status === 201);
    expect((await league.start({}, { key: keys[won] })).body).toEqual(answers[won].body);
    expectProblem(await league.start(), 409, "already-started");
    await held.deliverStream();
    const shown = (await held.items()).filter(({ journal, unshown }) => journal && !unshown);
    expect(shown.map(({ pk }) => pk.S)).toEqual([answers[won].body.id]);
  });

  test("leaves a game that is being played on its lanes, and may succeed later", async () => {
    const alley = await api.openAlley();
    const league = await openLeague(api, { alley });
    const party = await alley.start({ players: ["Al"], lanes: [2] });
    const key = randomUUID();
    expectProblem(await league.start({}, { key }), 409, "lane-busy");
    await api.change(party, "POST", "/end", {});
    expect((await league.start({}, { key })).status).toBe(201);
  });

  test.each([
    [[places(3, 5, 6)], /not in this match/],
    [[places(1, 1, 3)], /Cy is in the match twice/],
    [[places(1, 1)], /has 2 lines/],
    [[places(1, -1, 0), places(2)], /Nobody/],
  ])("refuses the lineups %j", async (lineups, detail) => {
    expectProblem(await (await openLeague(api)).start({ lineups }), 422, "impossible-scores", detail);
  });

  test("holds the week's pairing until its games are deleted, and then can be made again", async () => {
    const { league, game, totals, next } = await matchOnLanes();
    const swap = () => league.at("PUT", "/weeks/1", { date: "2026-09-08", matches: [{ teams: [1, 3] }] });
    expectProblem(await swap(), 409, "has-scores", /started/);
    await bowlWholeGame(api, game, EVERYONE);
    const second = await next();
    await bowlWholeGame(api, second, { 1: 5 });
    await api.remove(game);
    expect(await totals(1)).toEqual([[undefined, 50], []]);
    expectProblem(await league.start(), 409, "already-started");
    await api.remove(second);
    expect(await totals(1)).toEqual([]);
    expect((await swap()).status).toBe(200);
    expect(names((await league.start()).body)).toBe("Ann Bob Ed Flo");
  });
});

describe("a total", () => {
  test("reaches the league when its player finishes, and follows a correction, an undo and a withdrawal", async () => {
    const { league, game, totals } = await matchOnLanes([places(1, 1, -2)]);
    await bowlWholeGame(api, game, { 1: 9 });
    expect([await totals(1), await totals(2)]).toEqual([[[90], [170]], []]);
    expect((await league.side(1, 1)).lines.map(({ games }) => games[0].gameId)).toEqual([game.id, undefined]);
    await api.change(game, "PUT", "/players/1/frames/1", { notation: "X" });
    expect(await totals(1)).toEqual([[100], [170]]);
    await api.change(game, "POST", "/undo", {});
    expect(await totals(1)).toEqual([[90], [170]]);
    await bowlWholeGame(api, game, { 2: 5, 3: 4 });
    await api.change(game, "PATCH", "/players/2", { withdrawn: true });
    expect(await totals(2)).toEqual([[], [40]]);
    await api.change(game, "POST", "/take-back", { player: 1 });
    expect(await totals(1)).toEqual([[], [170]]);
  });

  test("is right whichever of the stream's records comes last", async () => {
    const { game, totals } = await matchOnLanes();
    await bowlWholeGame(api, game, { 1: 9 });
    await api.change(game, "PUT", "/players/1/frames/1", { notation: "--" });
    const records = held.records.splice(0).reverse();
    for (const record of records) await held.consumers.offer(record);
    expect(await totals(1)).toEqual([[81], []]);
    held.proxy.reset();
    for (const record of records) await held.consumers.offer(record);
    // The alley's lineage is written without a read, so there it is the table that refuses each repeat.
    const isRefusedCount = ({ input, status }) => input.Key?.sk.S.startsWith("lineage#") && status === 400;
    expect(held.proxy.calls.filter((call) => isWrite(call) && !isRefusedCount(call))).toEqual([]);
  });

  test("that the stream dropped is brought by a rebuild", async () => {
    const { game, totals } = await matchOnLanes();
    await bowlWholeGame(api, game, { 1: 9 });
    held.records.length = 0;
    expect(await totals(1)).toEqual([]);
    expect(await rebuildTable(held.services)).toEqual({ games: 1, updated: { game: 1 }, failures: [] });
    expect(await totals(1)).toEqual([[90], []]);
  });

  test("stands under what the secretary has put in, game by game", async () => {
    const { league, game, totals } = await matchOnLanes();
    await league.enter(1, 1, { lines: [line(1, 111), { ...line(2), handicap: -5 }] });
    await bowlWholeGame(api, game, EVERYONE);
    expect(await totals(1)).toEqual([[111], [80]]);
    const [[typed], [bowled]] = (await league.side(1, 1)).lines.map(({ games }) => games);
    expect([typed.gameId, bowled.gameId, bowled.handicap]).toEqual([undefined, game.id, -5]);
    await league.enter(1, 1, { lines: [] });
    expect(await totals(1)).toEqual([[90], [80]]);
  });

  test("arrives for a place that was added after the secretary overruled a handicap", async () => {
    const league = await openLeague(api, { rules: { teamSize: 1, games: 1 } });
    await league.enter(1, 1, { lines: [{ ...line(1), handicap: 5 }] });
    await league.at("PATCH", "", { rules: { teamSize: 2, games: 1 } });
    await bowlWholeGame(api, (await league.start()).body, EVERYONE);
    await held.deliverStream();
    expect((await league.side(1, 1)).games).toMatchObject([{ scratch: 170, withHandicap: 175 }]);
  });

  test("counts for a member's regular too, and a blind counts for nobody", async () => {
    const alley = await api.openAlley();
    const regulars = [await alley.addBowler("Ann"), await alley.addBowler("Bob")];
    const members = DOUBLES.members.map((member, index) => ({ ...member, bowlerId: regulars[index]?.id }));
    const league = await openLeague(api, { alley, members });
    await bowlWholeGame(api, (await league.start({ lineups: [places(1, 1, -2)] })).body, { 1: 9, 2: 8, 3: 7 });
    await held.deliverStream();
    expect(await Promise.all(regulars.map((regular) => totalsOf(alley, regular)))).toEqual([[90], []]);
    expect((await league.read("/standings")).members.slice(0, 2)).toMatchObject([{ games: 1 }, { games: 0 }]);
  });

  test("costs a bowl nothing: that is one read and one write, and wakes nothing until somebody finishes", async () => {
    const { game } = await matchOnLanes();
    await held.deliverStream();
    held.proxy.reset();
    await api.bowl(game, { lane: "left", pins: 7 });
    await held.deliverStream();
    expect(held.proxy.calls.map(({ operation }) => operation)).toEqual(["GetItem", "UpdateItem"]);
  });
});

describe("lineups", () => {
  test("bring a latecomer and a substitute into the next game, on the other lanes and with the same handicaps", async () => {
    const { league, game, totals, next } = await matchOnLanes([places(1, -1, 2)]);
    await bowlWholeGame(api, game, { 1: 9, 2: 8, 3: 7 });
    await league.lineUp([places(1, 1, 2)]);
    await league.lineUp([places(2, 3, 10)]);
    await held.deliverStream();
    const second = await next();
    expect(second.players.map(({ name, handicap, startsOn }) => [name, handicap, startsOn].join())).toEqual([
      "Ann,10,right",
      "Bob,20,right",
      "Cy,30,left",
      "Jo,100,left",
    ]);
    await bowlWholeGame(api, second, EVERYONE);
    expect(await totals(1)).toEqual([
      [180, 90],
      [90, 80],
    ]);
    expect((await league.side(1, 2)).lines[1].games).toMatchObject([
      { member: 4 },
      { member: 10, gameId: second.id },
    ]);
    expect(
      (await api.send("GET", `/v1/games/${game.id}/series`)).body.players.map(({ total }) => total),
    ).toEqual([90, 170, 150, 70, 60]);
    expectProblem(await league.lineUp([places(1, 2, 1)]), 409, "series-over");
  });

  test("change a game that has no ball yet, and one player's token follows the person", async () => {
    const { league, game } = await matchOnLanes([places(1, -1, 2)]);
    const token = await api.invited(game, { player: 1 });
    await api.change(game, "PATCH", "/players/1", { name: "Bobby" });
    await league.lineUp([places(1, 1, 2)]);
    expectProblem(await api.change(game, "POST", "/undo", {}), 409, "nothing-to-undo");
    const { body } = await api.bowl(game, { pins: 7 }, { token });
    expect([names(body), body.last.player]).toEqual(["Ann Bobby Cy Di", 2]);
  });

  test("give a member who comes back the account that had claimed them", async () => {
    const { league, game, next } = await matchOnLanes();
    const account = await api.openAccount("Annie");
    await account.claim(game, 1);
    await bowlWholeGame(api, game, EVERYONE);
    await league.lineUp([places(1, -1, 2)]);
    const second = await next();
    await league.lineUp([places(1, 2, 1)]);
    expect((await api.bowl(second, { pins: 7 }, { token: account.token })).body.last.player).toBe(2);
    expect((await account.at("GET", "/games")).body.items.map(({ me }) => me)).toEqual([2, 1]);
  });

  test("that are given before the start are its default", async () => {
    const league = await openLeague(api);
    await league.lineUp([places(2, 10, 9)]);
    expect(names((await league.start()).body)).toBe("Ann Bob Jo Ivy");
  });

  test("make a blind of somebody who is withdrawn before their first ball, for the rest of the night", async () => {
    const { game, totals, next } = await matchOnLanes();
    await api.change(game, "PATCH", "/players/1", { withdrawn: true });
    await bowlWholeGame(api, game, { 2: 8, 3: 7, 4: 6 });
    await bowlWholeGame(api, await next(), { 1: 5 });
    expect(await totals(1)).toEqual([
      [180, 180],
      [80, 50],
    ]);
  });

  test("wait for the next game if the first ball overtakes them", async () => {
    const { league, game, next } = await matchOnLanes();
    const isGame = (call) => isWrite(call) && call.input.Key?.sk.S === "game";
    const answer = await held.overtake(
      isGame,
      () => bowlWholeGame(api, game, EVERYONE),
      () => league.lineUp([places(1, 9, 2)]),
    );
    expect([answer.status, names((await api.read(game)).body), names(await next())]).toEqual([
      200,
      "Ann Bob Cy Di",
      "Ivy Bob Cy Di",
    ]);
  });

  test("reach a next game that was being written as they came", async () => {
    const { league, game, next } = await matchOnLanes();
    await bowlWholeGame(api, game, EVERYONE);
    const second = await held.overtake(isWrite, () => league.lineUp([places(1, 9, 2)]), next);
    expect(names((await api.read(second)).body)).toBe("Ivy Bob Cy Di");
  });
});

test("a day after its last ball, only the league's token and the alley's change a match's games", async () => {
  const { alley, league, game, next } = await matchOnLanes();
  await bowlWholeGame(api, game, EVERYONE);
  const guest = await api.invited(game);
  const second = await next();
  const correct = async (token) =>
    (await api.change(game, "PUT", "/players/1/frames/1", { notation: "81" }, { token })).status;
  const tokens = [game.token, game.scorerToken, guest, league.token, alley.token];
  const tryAll = () => Promise.all(tokens.map(correct));
  held.skewMs = 23 * HOUR;
  await bowlWholeGame(api, second, EVERYONE);
  held.skewMs = 46 * HOUR;
  expect(await tryAll()).toEqual([200, 200, 200, 200, 200]);
  held.skewMs = 48 * HOUR;
  expect(await tryAll()).toEqual([403, 403, 403, 200, 200]);
  await api.change(second, "POST", "/take-back", {}, { token: league.token });
  const { token } = (await alley.at("POST", "/lanes/1/token")).body;
  const fed = await api.send("POST", `/v1/lanes/${alley.lanes[0].laneId}/bowls`, { token, body: { pins: 1 } });
  expectProblem(fed, 403, "wrong-token", /more than a day ago/);
  expectProblem(await api.remove(second), 403, "wrong-token", /more than a day ago/);
  expect(await correct((await openLeague(api)).token)).toBe(403);
});

test("a member who deletes their account keeps their name and their total", async () => {
  const league = await openLeague(api);
  const { body: game } = await league.start();
  const account = await api.openAccount("Annie");
  await account.claim(game, 1);
  await bowlWholeGame(api, game, EVERYONE);
  await account.at("DELETE", "");
  await held.deliverStream();
  expect([names((await api.read(game)).body), totalsIn(await league.side(1, 1))]).toEqual([
    "Ann Bob Cy Di",
    [[90], [80]],
  ]);
});

test("a team's scores stay small however often they are saved, and no key is forgotten", async () => {
  const league = await openLeague(api);
  const enter = (total) => league.enter(1, 1, both(1, total), { key: `key ${total}` });
  const totals = [101, 102, 103, 104, 105, 106];
  for (const total of totals) {
    await held.cutOff(1, () => enter(total));
    await enter(total);
  }
  for (const total of totals) expect((await enter(total)).headers.get("idempotent-replayed")).toBe("true");
  expect(await league.side(1, 1)).toMatchObject({ version: 6, entered: both(1, 106) });
  expect((await held.items()).find(({ sk }) => sk.S === "s#01#1").stamps.B).toHaveLength(19);
});

describe("deleting", () => {
  const leftOf = async ({ id }) =>
    (await held.items()).filter(({ pk, sk }) => pk.S === id || sk.S.includes(id));

  test.each(["league", "alley"])("the %s leaves only a marker of the league", async (what) => {
    const { game, ...made } = await matchOnLanes();
    await bowlWholeGame(api, game, EVERYONE);
    for (const total of [100, 110, 120]) await made.league.enter(2, 1, both(1, total));
    await made[what].at("DELETE", "");
    expect(await held.deliverStream()).toBe(true);
    expect(await leftOf(made.league)).toMatchObject([{ sk: { S: "league" }, expires: {} }]);
    expect((await made.league.read()).code).toBe("not-found");
    expect((await api.read(game)).status).toBe(what === "league" ? 200 : 404);
  });

  test.each([
    ["scores", (league) => league.enter(1, 1, both(1, 100))],
    ["a start", (league) => league.start()],
    ["lineups", (league) => league.lineUp([places(1, 9, 2)])],
  ])("leaves nothing of %s that it overtakes", async (_, work) => {
    const league = await openLeague(api);
    const answer = await held.overtake(
      isWrite,
      () => league.at("DELETE", "").then(held.deliverStream),
      () => work(league),
    );
    await held.deliverStream();
    expect([answer.status, (await leftOf(league)).length]).toEqual([404, 1]);
  });
});

describe("a change of schedule", () => {
  const withoutTeam1 = (league) =>
    league.at("PUT", "/weeks/1", { date: "2026-09-08", matches: [{ teams: [3, 2] }] });
  const RIVALS = [
    ["scores", (league) => league.enter(1, 1, both(1, 100), { key: "the same" }), 422],
    ["a start", (league) => league.start(), 404],
  ];

  test.each(RIVALS)("that is overtaken by %s is refused", async (_, rival) => {
    const league = await openLeague(api);
    expectProblem(
      await held.overtake(
        isWrite,
        () => rival(league),
        () => withoutTeam1(league),
      ),
      409,
      "has-scores",
    );
  });

  test.each(["a repeat", "the stream"])(
    "that overtakes scores which are then cut off leaves them to %s",
    async (mender) => {
      const league = await openLeague(api);
      const enter = () => league.enter(1, 1, both(1, 100), { key: "the same" });
      const steps = [() => withoutTeam1(league).then(() => steps.push(() => "deny"))];
      held.proxy.fault = (call) => (isWrite(call) ? steps.shift()?.() : undefined);
      expect((await enter()).status).toBe(500);
      if (mender === "the stream") await held.deliverStream();
      else expectProblem(await enter(), 422, "impossible-scores");
      expect((await league.at("PUT", "/schedule", { firstDate: "2026-09-08", weeks: 1 })).status).toBe(200);
      expect((await league.side(1, 1)).lines).toEqual([]);
    },
  );

  test.each(RIVALS)("that overtakes %s strands nothing", async (_, rival, status) => {
    const league = await openLeague(api);
    expect(
      (
        await held.overtake(
          isWrite,
          () => withoutTeam1(league),
          () => rival(league),
        )
      ).status,
    ).toBe(status);
    await held.deliverStream();
    await league.at("PUT", "/schedule", { firstDate: "2026-09-08", weeks: 1 });
    const [match] = (await league.read("/weeks/1")).matches;
    expect([match.gameId, match.teams[0].lines]).toEqual([undefined, []]);
    expect((await held.items()).filter(({ journal }) => journal)).toEqual([]);
    expect((await rival(league)).headers.get("idempotent-replayed")).toBeNull();
  });
});

describe.each([
  ["a start on lanes", { alley: true }, (league, key) => league.start({}, { key })],
  ["a start on a phone", {}, (league, key) => league.start({}, { key })],
  [
    "a position round's first scores",
    { plan: { positionRounds: [1] } },
    (league, key) => league.enter(1, 1, both(1, 100), { key }),
  ],
  ["a change of lineups", { started: true }, (league, key) => league.lineUp([places(1, 9, 2)], { key })],
])("%s that is cut off at any write", (_, { alley: atAlley, started, plan }, send) => {
  async function arrange() {
    const alley = atAlley && (await api.openAlley(2));
    const league = await openLeague(api, { alley, plan });
    if (started) await league.start();
    await held.deliverStream();
    const look = async () => {
      const [{ gameId, teams }] = (await league.read("/weeks/1")).matches;
      const lanes =
        alley && (await alley.at("GET", "")).body.lanes.map((lane) => lane.gameId && lane.gameId === gameId);
      return {
        lanes,
        players: gameId && names((await api.read({ id: gameId })).body),
        totals: totalsIn(teams[0]),
      };
    };
    return { league, look };
  }

  test("is all or nothing by the stream alone, and is completed by a repeat", async () => {
    const whole = await arrange();
    const before = await whole.look();
    await send(whole.league, randomUUID());
    const after = await whole.look();
    expect(after).not.toEqual(before);
    for (let made = 0, stoppedAt = "the first"; stoppedAt; made++) {
      const { league, look } = await arrange();
      const key = randomUUID();
      stoppedAt = await held.cutOff(made, () => send(league, key));
      expect(await held.deliverStream()).toBe(true);
      expect([before, after], `after ${made} writes`).toContainEqual(await look());
      expect((await send(league, key)).status).toBeLessThan(300);
      expect(await look()).toEqual(after);
      expect((await league.read()).schedule[0].matches).toHaveLength(2);
    }
  });
});
