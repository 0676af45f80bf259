// Five-pin, candlepin and duckpin through the API: their limits, an alley's default, statistics, leagues and files.

import { describe, expect, test } from "vitest";
import { expectProblem } from "../harness/caller.ts";
import { DOUBLES, line, openLeague } from "../harness/league.ts";
import { useApi } from "../harness/service.ts";

const api = useApi();
const start = async (scoring, ...players) => (await api.create({ scoring, players })).body;
const score = (body) => api.send("POST", "/v1/scorecards", { body });

async function openAlley(scoring) {
  const { body } = await api.create({ name: "Maple", laneCount: 4, scoring }, {}, "/v1/alleys");
  const at = (method, path, sent) =>
    api.send(method, `/v1/alleys/${body.id}${path}`, { body: sent, token: body.token });
  return { ...body, at };
}

test("a five-pin game takes values, named pins and a foul beside the fall, and is corrected and taken back", async () => {
  const game = await start("five-pin", "Jo");
  const bowls = [{ pins: 15 }, { pins: 10, foul: true }, { standing: [] }, { standing: [1, 5] }];
  const { body } = await api.change(game, "POST", "/bowls/batch", { bowls });
  expect(body).toMatchObject({ turn: { frame: 3, ball: 2, pinsUp: 4 }, last: { pins: 11, mark: "A" } });
  expect(body.players[0]).toMatchObject({ total: 52, penalty: 15 });
  expect(body.players[0].frames[1].balls[0]).toEqual({ pins: 10, mark: "10", foul: true });
  const corrected = await api.change(game, "PUT", "/players/1/frames/2", { notation: "10/" });
  expect(corrected.body.players[0]).toMatchObject({ total: 67, penalty: 0 });
  expect((await api.change(game, "POST", "/take-back", {})).body.turn).toMatchObject({ frame: 3, pinsUp: 15 });
});

test("a count above the game's rack is 400, and any other impossible ball 422", async () => {
  const [five, candle, ten] = [
    await start("five-pin", "A"),
    await start("candlepin", "A"),
    await start(undefined, "A"),
  ];
  expectProblem(await api.bowl(five, { pins: 16 }), 400, "invalid-request", /to 15 in five-pin/);
  for (const game of [candle, ten]) {
    const { body } = await api.bowl(game, { pins: 11 });
    expect(body.errors).toEqual([{ pointer: "/pins", detail: "Must be a whole number from 0 to 10." }]);
    expectProblem(await api.bowl(game, { pins: 5, foul: true }), 400, "invalid-request", /exactly one/);
  }
  for (const bowl of [{ pins: 14 }, { pins: 1 }, { standing: [7] }])
    expectProblem(await api.bowl(five, bowl), 422, "impossible-bowl");
  expectProblem(await api.bowl(five, { foul: true }), 400, "invalid-request", /say what fell/);
  expectProblem(await score({ rolls: [11], scoring: "duckpin" }), 400, "invalid-request", /rolls\/0/);
  expectProblem(await score({ rolls: [12, 2], scoring: "five-pin" }), 422, "impossible-bowl");
  expect((await score({ rolls: Array(12).fill(15), scoring: "five-pin" })).body.total).toBe(450);
});

test("totals and handicaps go up to the game's own perfect score", async () => {
  const game = await start("five-pin", { name: "A", total: 450, handicap: 310 });
  expect(game.players[0].totalWithHandicap).toBe(760);
  expect((await api.change(game, "POST", "/next", { players: [{ player: 1, total: 301 }] })).body.scoring).toBe(
    "five-pin",
  );
  expectProblem(
    await api.change(game, "PATCH", "/players/1", { total: 449 }),
    400,
    "invalid-request",
    /No game comes to 449/,
  );
  for (const player of [{ total: 301 }, { handicap: 301 }])
    expectProblem(
      await api.create({ scoring: "candlepin", players: [{ name: "A", ...player }] }),
      400,
      "invalid-request",
      /0 to 300/,
    );
});

describe("at an alley", () => {
  test("its scoring is the default for games and leagues, and changing it leaves those alone", async () => {
    const alley = await openAlley("five-pin");
    const game = (await alley.at("POST", "/games", { players: [{ name: "A", total: 200 }] })).body;
    const other = (await alley.at("POST", "/games", { players: ["A"], scoring: "traditional" })).body;
    const league = await openLeague(api, { alley });
    expect([alley.scoring, game.scoring, other.scoring]).toEqual(["five-pin", "five-pin", "traditional"]);
    expect(league.rules).toMatchObject({ scoring: "five-pin", vacancy: 150 });
    expect((await alley.at("PATCH", "", { scoring: "duckpin" })).body).toMatchObject({
      scoring: "duckpin",
      version: 1,
    });
    expect((await alley.at("POST", "/games", { players: ["A"] })).body.scoring).toBe("duckpin");
    expect((await api.change(game, "POST", "/next", {})).body.scoring).toBe("five-pin");
    expect((await league.start()).body.scoring).toBe("five-pin");
    expect((await openAlley()).scoring).toBe("traditional");
  });

  test("each game has its own statistics, and its own average gives the handicap", async () => {
    const alley = await openAlley();
    const { id: bowlerId } = (await alley.at("POST", "/bowlers", { name: "Jo" })).body;
    const play = async (scoring, player, more) =>
      (await alley.at("POST", "/games", { scoring, players: [{ bowlerId, ...player }], ...more })).body;
    const stats = async (query) => (await api.send("GET", `/v1/bowlers/${bowlerId}/stats${query}`)).body;
    await play("traditional", { total: 150 });
    const string = await play("candlepin", { notation: "721 ".repeat(10) });
    await play("candlepin", { total: 80 });
    await play("five-pin", { notation: `XF ${"X ".repeat(11)}` });
    await expect
      .poll(() => stats(""))
      .toMatchObject({ average: 150, otherScorings: ["candlepin", "five-pin"] });
    await expect
      .poll(() => stats("?scoring=candlepin"))
      .toMatchObject({ average: 90, tenBoxes: 10, pinsLeftPerGame: 0 });
    expect(await stats("?scoring=five-pin")).toMatchObject({ highGame: 435, middleHitRate: 1 });
    expect(await stats("?scoring=candlepin&from=2020-01-01")).toEqual(await stats("?scoring=candlepin"));
    const handicap = { basis: 200, percent: 100 };
    const handicapIn = async (scoring) => (await play(scoring, {}, { handicap })).players[0].handicap;
    expect([await handicapIn("candlepin"), await handicapIn("no-tap"), await handicapIn("duckpin")]).toEqual([
      110,
      50,
      undefined,
    ]);
    await api.change(string, "PUT", "/players/1/frames/10", { notation: "---" });
    await expect.poll(() => stats("?scoring=candlepin")).toMatchObject({ average: 85, tenBoxes: 9 });
    expect((await stats("")).games).toBe(1);
  });

  test("a league's typed scores are results of its game", async () => {
    const alley = await openAlley();
    const { id: bowlerId } = (await alley.at("POST", "/bowlers", { name: "Ann" })).body;
    const members = DOUBLES.members.with(0, { ...DOUBLES.members[0], bowlerId });
    const league = await openLeague(api, { alley, members, rules: { ...DOUBLES.rules, scoring: "five-pin" } });
    await league.enter(1, 1, { lines: [line(1, 320, 280), line(2, 200, 200)] });
    const stats = async () => (await api.send("GET", `/v1/bowlers/${bowlerId}/stats?scoring=five-pin`)).body;
    await expect.poll(stats).toMatchObject({ games: 2, average: 300 });
    expect(await stats()).not.toHaveProperty("otherScorings");
  });
});

describe("a league", () => {
  const FIVE_PIN = { teamSize: 2, games: 2, scoring: "five-pin", handicap: { basis: 320, percent: 100 } };

  test("has the limits of its game", async () => {
    const [five, ten] = [await openLeague(api, { rules: FIVE_PIN }), await openLeague(api)];
    const high = { lines: [line(1, 450), line(2, 301)] };
    expect((await five.enter(1, 1, high)).status).toBe(200);
    expectProblem(await ten.enter(1, 1, high), 400, "invalid-request", /0 to 300/);
    expectProblem(await five.enter(1, 1, { lines: [line(1, 449), line(2)] }), 400, "invalid-request", /449/);
    expect((await five.at("PATCH", "/members/1", { enteringAverage: 305 })).status).toBe(200);
    expectProblem(
      await ten.at("PATCH", "/members/1", { enteringAverage: 305 }),
      400,
      "invalid-request",
      /Ann's entering average/,
    );
    const rules = { ...FIVE_PIN, scoring: "duckpin" };
    expectProblem(
      await api.create({ name: "L", rules }, {}, "/v1/leagues"),
      400,
      "invalid-request",
      /basis is 320/,
    );
  });

  test("keeps its game when new rules name none, and cannot change it once it has scores", async () => {
    const league = await openLeague(api, { rules: FIVE_PIN });
    const change = (rules, fromWeek) =>
      league.at("PATCH", "", { rules: { teamSize: 2, games: 2, ...rules }, fromWeek });
    expect((await change({ vacancy: 175 }, 2)).body.rules.scoring).toBe("five-pin");
    expectProblem(await change({ scoring: "candlepin" }, 2), 400, "invalid-request", /one game all season/);
    const { body } = await change({ scoring: "candlepin" });
    expect([body.rules.scoring, body.earlierRules]).toEqual(["candlepin", undefined]);
    await league.enter(1, 1, { lines: [line(1, 100), line(2, 90)] });
    for (const week of [undefined, 1])
      expectProblem(await change({ scoring: "duckpin" }, week), 409, "has-scores", /another game/);
    expect((await league.at("POST", "/next-season", { name: "Next" })).body.rules.scoring).toBe("candlepin");
  });
});
