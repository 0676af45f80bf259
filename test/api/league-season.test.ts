// A league's season over HTTP: its version, its past, its by-laws, its money and its next season.

import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { expectProblem } from "../harness/caller.ts";
import { both, DOUBLES, line, openLeague } from "../harness/league.ts";
import { useApi } from "../harness/service.ts";

const api = useApi();
const ifMatch = (version) => ({ headers: { "if-match": `"${version}"` } });
const bowlWeek = async (league, week, ...totals) => {
  for (const [index, total] of totals.entries())
    await league.enter(week, index + 1, both(index + 1, total, total));
};

describe("a league's version", () => {
  test.each([
    ["PATCH", "", { name: "Renamed" }],
    ["POST", "/teams", { name: "Eels" }],
    ["PATCH", "/teams/1", { carriedIn: { won: 3 } }],
    ["POST", "/members", { name: "Kit" }],
    ["PATCH", "/members/1", { team: 2 }],
    ["DELETE", "/members/10", undefined],
    ["PUT", "/schedule", { firstDate: "2026-09-08", weeks: 4 }],
    ["PATCH", "/schedule", { skipDates: ["2026-09-15"] }],
    ["PUT", "/weeks/3", { date: "2026-09-24", positionRound: true }],
  ])("guards %s %s, and scores do not raise it", async (method, path, body) => {
    const league = await openLeague(api);
    await bowlWeek(league, 1, 150);
    const stale = await league.at(method, path, body, ifMatch(0));
    expectProblem(stale, 412, "stale-version", /version 1/);
    expect(stale.body.league).toEqual(await league.read());
    expect((await league.at(method, path, body, ifMatch(1))).status).toBeLessThan(300);
    expect([
      (await league.at("GET", "")).headers.get("etag"),
      (await league.read("/weeks/1")).leagueVersion,
    ]).toEqual(['"2"', 2]);
  });

  test("is raised by the score that fixes a position round, and a match's lineups have their own", async () => {
    const league = await openLeague(api, { plan: { positionRounds: [2] } });
    await bowlWeek(league, 2, 150);
    const blind = [{ team: 1, lines: [{ member: 1, blind: true }, { member: 2 }] }];
    expect((await league.lineUp(blind, ifMatch(0))).body).toMatchObject({
      leagueVersion: 2,
      matches: [{ lineupsVersion: 1 }, { lineupsVersion: 0 }],
    });
    const stale = await league.lineUp([{ team: 1 }], ifMatch(0));
    expect([stale.status, stale.body.week.matches[0].lineups]).toMatchObject([412, blind]);
  });
});

test("a move, a leaver, a new team, new rules, a snow day and a new draw leave the weeks before as they were", async () => {
  const league = await openLeague(api, { plan: { weeks: 5 } });
  await league.at("PUT", "/weeks/2", { date: "2026-09-15", matches: [{ teams: [2, 1] }, { teams: [4, 3] }] });
  await bowlWeek(league, 1, 150, 140, 130, 120);
  await bowlWeek(league, 2, 150, 141, 130, 160);
  const past = async () => {
    const { leagueVersion, ...week } = await league.read("/weeks/2");
    return [week, await league.read("/standings?to=2")];
  };
  const before = await past();
  const scratch = { teamSize: 2, games: 2 };
  expectProblem(await league.at("PATCH", "", { rules: scratch }), 409, "has-scores", /fromWeek/);
  for (const [method, path, body] of [
    ["PATCH", "/members/1", { team: 2 }],
    ["PATCH", "/members/3", { left: true }],
    ["POST", "/teams", { name: "Eels" }],
    ["POST", "/members", { name: "Kit", team: 5 }],
    ["PATCH", "", { rules: { ...scratch, games: 1 }, fromWeek: 3 }],
    ["PATCH", "/schedule", { skipDates: ["2026-09-22"] }],
    ["PUT", "/schedule", { fromWeek: 3 }],
  ])
    expect((await league.at(method, path, body)).status, path).toBe(200);
  expect(await past()).toEqual(before);
  const week = await league.read("/weeks/3");
  expect([week.date, week.matches.length, week.rosters.map(({ members }) => members.join())]).toEqual([
    "2026-09-29",
    3,
    ["2", "4,1", "5,6", "7,8", "11"],
  ]);
  expect((await league.read("/standings")).members[2]).toMatchObject({ name: "Cy", left: true, games: 4 });
  expectProblem(await league.at("PUT", "/schedule", { fromWeek: 2 }), 409, "has-scores", /later weeks/);
});

test("a match that is bowled late uses that day's averages, and leaves the week that was bowled before it alone", async () => {
  const league = await openLeague(api);
  await bowlWeek(league, 1, 150, 150);
  await bowlWeek(league, 3, 190, 185, 100, 100);
  const third = (await league.read("/weeks/3")).matches;
  await league.enter(2, 1, { ...both(1, 280, 280), bowledOn: "2026-09-24" });
  expect((await league.read("/weeks/3")).matches).toEqual(third);
  expect(await league.side(2, 1)).toMatchObject({
    bowledOn: "2026-09-24",
    lines: [{ games: [{ average: 170 }, {}] }, {}],
  });
  expect((await league.read("/members/1")).nights[1].date).toBe("2026-09-24");
  const early = await league.enter(2, 1, { ...both(1, 280), bowledOn: "2025-09-24" });
  expectProblem(early, 400, "invalid-request", /Check its year/);
  const first = await league.read("/scores?limit=4");
  const all = [...first.items, ...(await league.read(`/scores?cursor=${first.next}`)).items];
  expect(all.map(({ week, team }) => `${week}.${team}`).join()).toBe("3.4,3.3,3.2,3.1,2.1,1.2,1.1");
});

test.each([
  [{ rounding: "nearest", handicap: { basis: 205, percent: 90 } }, "b", { total: 180, handicap: 14 }],
  [{ blindPercent: 10 }, "b", { total: 171, handicap: 10 }],
  [{ blindScore: 125, blindHandicap: 60 }, "b", { total: 125, handicap: 60 }],
  [{ blindFreeNights: 1 }, "b", { total: 190, entering: true }],
  [{ newcomer: { games: 6, score: 150, handicap: 71 } }, 100, { total: 100, teamTotal: 150, handicap: 71 }],
  [{}, 100, { average: 100, provisional: true }],
])("the by-law %j makes the game %s into %j", async (rules, game, expected) => {
  const members = [
    { name: "Ann", team: 1, enteringAverage: game === "b" ? 190 : undefined },
    { name: "Bob", team: 1 },
  ];
  const league = await openLeague(api, { rules: { ...DOUBLES.rules, ...rules }, members });
  await league.enter(1, 1, { lines: [line(1, game), line(2, 150)] });
  expect((await league.side(1, 1)).lines[0].games[0]).toMatchObject(expected);
});

test("a member can be removed until they have a score, a place in a lineup or a payment", async () => {
  const league = await openLeague(api);
  await bowlWeek(league, 2, 150);
  await league.start({ lineups: [{ team: 2, lines: [{ member: 9 }, { member: 4 }] }] });
  await league.at("POST", "/payments", { member: 8, cents: 100 });
  for (const [member, reason] of [
    [1, /scores in week 2/],
    [9, /lineup for week 1/],
    [8, /paid dues/],
  ])
    expectProblem(await league.at("DELETE", `/members/${member}`), 409, "has-scores", reason);
  expect((await league.at("DELETE", "/members/5")).status).toBe(204);
  expect((await league.read("/standings")).members.map(({ member }) => member)).toEqual([
    1, 2, 3, 4, 6, 7, 8, 9, 10,
  ]);
  expect((await league.read("/members/6")).name).toBe("Flo");
  expectProblem(await league.enter(1, 3, both(3, 100)), 422, "impossible-scores", /member 5/);
});

test("the treasury charges each week at its own rate to that week's teams, and counts each payment once", async () => {
  const withDues = (perNight) => ({ ...DOUBLES.rules, dues: { perNight, lineage: 900 } });
  const league = await openLeague(api, { rules: withDues(1500) });
  await bowlWeek(league, 1, 150);
  await league.at("PATCH", "/members/2", { left: true });
  await league.at("PATCH", "", { rules: withDues(2000), fromWeek: 2 });
  await bowlWeek(league, 2, 150);
  const pay = (cents, key) => league.at("POST", "/payments", { member: 1, cents }, { key });
  const [key, mistaken] = [randomUUID(), randomUUID()];
  const [paid, wrong, again] = [await pay(1500, key), await pay(9900, mistaken), await pay(1500, key)];
  expect([paid.status, again.body]).toEqual([201, paid.body]);
  expect((await league.at("DELETE", `/payments/${wrong.body.id}`)).status).toBe(204);
  for (const late of [await pay(9900, mistaken), await pay(1, key)]) expect(late.body.code).toBe("key-reused");
  expect((await league.at("POST", "/payments", { member: 3, cents: 1500 }, { key })).body.code).toBe(
    "key-reused",
  );
  expectProblem(
    await league.at("POST", "/payments", { member: 1, cents: 1500, paidBefore: 0 }),
    412,
    "stale-version",
    /1500/,
  );
  const { body } = await league.at("GET", "/treasury");
  expect(body).toMatchObject({ weeks: [1, 2], lineage: 15 * 900, prizeFund: 8 * 600 + 7 * 1100 });
  expect([0, 1, 8].map((index) => body.members[index])).toEqual([
    { member: 1, owed: 3500, paid: 1500 },
    { member: 2, owed: 1500, paid: 0 },
    { member: 9, owed: 0, paid: 0 },
  ]);
  expect((await league.at("GET", "/treasury?tonight=3")).body.members[0].owed).toBe(5500);
  expect((await league.at("GET", "/members/1/payments")).body.items).toEqual([paid.body]);
  for (const path of ["/treasury", "/members/1/payments"])
    expect((await league.read(path)).code).toBe("missing-token");
});

test("a team that bowls ahead owes for that week, and the others do not yet", async () => {
  const rules = { ...DOUBLES.rules, dues: { perNight: 1500 } };
  const league = await openLeague(api, { rules, plan: { firstDate: "2999-09-10" } });
  await league.enter(3, 1, { ...both(1, 150), bowledOn: "2999-09-10" });
  const { members } = (await league.at("GET", "/treasury")).body;
  expect([members[0].owed, members[2].owed, (await league.read("/standings")).week]).toEqual([
    1500,
    0,
    undefined,
  ]);
});

describe("next season", () => {
  const opens = async ({ id }, token) =>
    (await api.send("GET", `/v1/leagues/${id}/treasury`, { token })).status === 200;
  const after = async ({ id, token }, key) =>
    (await api.send("POST", `/v1/leagues/${id}/next-season`, { body: { name: "Next" }, token, key })).body;

  test("is made once for a key, with closing averages, and is listed at the alley", async () => {
    const alley = await api.openAlley();
    const league = await openLeague(api, { alley });
    await bowlWeek(league, 1, 171);
    const key = randomUUID();
    const next = await after(league, key);
    expect(await after(league, key)).toEqual(next);
    expect([
      (await league.read()).version,
      (await league.at("DELETE", "", undefined, ifMatch(0))).status,
    ]).toEqual([1, 412]);
    expect(next).toMatchObject({
      name: "Next",
      rules: league.rules,
      teams: league.teams,
      schedule: [],
      atAlley: true,
    });
    expect(next.members.slice(1, 3).map(({ enteringAverage }) => enteringAverage)).toEqual([171, 170]);
    expect((await alley.at("GET", "/leagues")).body.items.map(({ id }) => id).sort()).toEqual(
      [league.id, next.id].sort(),
    );
  });

  test.each([
    [undefined, [false, true]],
    [["leagues"], [true, false]],
  ])(
    "has a token that ends with last season's, and is then the new one, unless keep is %j",
    async (keep, expected) => {
      const league = await openLeague(api);
      const second = await after(league);
      const third = await after(second);
      const token = randomUUID();
      await league.at("PUT", "/token", { token, keep });
      for (const next of [second, third])
        expect([await opens(next, next.token), await opens(next, token)]).toEqual(expected);
    },
  );
});
