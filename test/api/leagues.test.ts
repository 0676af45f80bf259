// A league's roster, schedule, scores and standings over HTTP.

import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { expectProblem } from "../harness/caller.ts";
import { both, DOUBLES, line, openLeague, sideIn, totalsIn } from "../harness/league.ts";
import { useApi } from "../harness/service.ts";

const api = useApi();
const DATE = "2026-09-08";
const pairs = (week) => week.matches.map(({ teams }) => teams.map((side) => side.team ?? side));

describe("founding", () => {
  test("numbers the teams and members, fills in the rules, and happens once for a key", async () => {
    const key = randomUUID();
    const first = await api.create(DOUBLES, { key }, "/v1/leagues");
    const again = await api.create(DOUBLES, { key }, "/v1/leagues");
    expect([again.status, again.body]).toEqual([201, first.body]);
    expect(first.body.teams[3]).toEqual({ number: 4, name: "Spares" });
    expect(first.body.members[9]).toEqual({ number: 10, name: "Jo", enteringAverage: 100 });
    expect(first.body.rules).toMatchObject({ blindPenalty: 10, legalLineup: 1, tieBreak: "handicap-pins" });
    const { token, ...shown } = first.body;
    expect((await api.send("GET", `/v1/leagues/${shown.id}`)).body).toEqual(shown);
  });

  test.each([
    [{ members: [{ name: "Ann", team: 5 }] }, /Ann is given team 5/],
    [{ members: [{ name: "Ann", bowlerId: "a".repeat(24) }] }, /at an alley/],
    [{ rules: { teamSize: 2, games: 3, legalLineup: 3 } }, /legal lineup of 3/],
    [{ rules: { teamSize: 2, games: 3, handicap: { percent: 90 } } }, /either a basis/],
    [{ rules: { teamSize: 2, games: 3, handicap: { basis: 200, percent: 66.666 } } }, /two decimals/],
    [{ rules: { teamSize: 9, games: 3 } }, /1 to 8/],
  ])("refuses %j", async (changes, detail) => {
    expectProblem(
      await api.create({ ...DOUBLES, ...changes }, {}, "/v1/leagues"),
      400,
      "invalid-request",
      detail,
    );
  });

  test("takes 100 teams and 1,000 members with long names, and no more", async () => {
    const named = (count) =>
      Array.from({ length: count }, (_, index) => ({ name: `${"ボ".repeat(36)}${index}` }));
    const league = await openLeague(api, { teams: named(100), members: named(1000), plan: { weeks: 60 } });
    expect((await league.at("PATCH", "/members/1000", { team: 100 })).body.members[999].team).toBe(100);
    expect((await league.enter(60, 100, { lines: [line(1000, 200), line(1, 100)] })).status).toBe(200);
    expect((await league.read("/members/1000")).nights).toMatchObject([{ week: 60, team: 100 }]);
    expectProblem(await league.at("POST", "/members", { name: "Al" }), 400, "invalid-request", /1000 members/);
    expectProblem(await league.at("POST", "/teams", { name: "Al" }), 400, "invalid-request", /100 teams/);
  });

  test("at an alley, it is listed, takes the alley's token, and never shows a regular's id", async () => {
    const alley = await api.openAlley();
    const { id: bowlerId } = await alley.addBowler();
    const league = await openLeague(api, { alley, members: [{ name: "Ann", bowlerId }] });
    const changed = await league.at("PATCH", "", { name: "Renamed" }, { token: alley.token });
    const listed = await alley.at("GET", "/leagues");
    expect(listed.body.items).toEqual([changed.body]);
    expect(changed.body).toMatchObject({ name: "Renamed", atAlley: true, members: [{ regular: true }] });
    expect(listed.text).not.toMatch(new RegExp(`${bowlerId}|${alley.id}`));
    const { id: foreign } = await (await api.openAlley()).addBowler();
    expect((await league.at("POST", "/members", { name: "Bo", bowlerId: foreign })).status).toBeGreaterThan(
      399,
    );
    expectProblem(
      await league.at("POST", "/members", { name: "Bo", bowlerId }),
      400,
      "invalid-request",
      /same regular/,
    );
  });
});

test("a member who is added twice with one key is added once, and can be made a substitute", async () => {
  const league = await openLeague(api);
  const add = () =>
    league.at("POST", "/members", { name: "Kim", team: 1, enteringAverage: 150 }, { key: "kim" });
  await Promise.all([add(), add()]);
  const { body } = await league.at("PATCH", "/members/11", {
    name: "Kimberly",
    clear: ["team", "ENTERINGAVERAGE"],
  });
  expect(body.members.slice(10)).toEqual([{ number: 11, name: "Kimberly" }]);
  expectProblem(await league.at("PATCH", "/members/12", {}), 404, "not-found", /has 11/);
});

test("a new token shuts out the old one, and a repeat with either is harmless", async () => {
  const league = await openLeague(api);
  const token = randomUUID();
  for (const _ of [1, 2]) expect((await league.at("PUT", "/token", { token })).status).toBe(200);
  expectProblem(await league.enter(1, 1, both(1, 100)), 403, "wrong-token");
  expect((await league.at("DELETE", "", undefined, { token })).status).toBe(204);
  expect((await league.at("DELETE", "", undefined, { token })).status).toBe(204);
  for (const path of ["", "/weeks/1", "/standings", "/members/1"])
    expect((await league.read(path)).code).toBe("not-found");
});

describe("scores", () => {
  test("give each side its handicaps, blinds, totals and points", async () => {
    const league = await openLeague(api);
    await league.enter(1, 1, { lines: [line(1, 200, 150), line(2, "b", { total: 120, member: 9 })] });
    const { body: week, headers } = await league.enter(1, 2, {
      lines: [line(3, 150, 180), line(undefined, "v", "v")],
    });
    expect(headers.get("etag")).toBe('"1"');
    expect(sideIn(week, 1)).toMatchObject({
      points: 1,
      lost: 2,
      games: [
        { scratch: 370, withHandicap: 400 },
        { scratch: 270, withHandicap: 370 },
      ],
    });
    expect(sideIn(week, 1).lines[1]).toEqual({
      points: 0,
      games: [
        { member: 2, average: 180, handicap: 20, total: 170, entering: true, blind: true },
        { member: 9, average: 110, handicap: 90, total: 120, entering: true },
      ],
    });
    expect(sideIn(week, 2)).toMatchObject({ points: 2, games: [{ withHandicap: 380 }, { withHandicap: 410 }] });
    expect(sideIn(week, 3)).toEqual({ team: 3, version: 0, points: 0, lost: 0, games: [], lines: [] });
  });

  test("come back as they were entered, overrulings and gaps included", async () => {
    const league = await openLeague(api);
    const scores = {
      lines: [{ ...line(1, "", { total: 0, counted: false }), average: 0, handicap: -300 }, line(2, 300)],
      points: 0.25,
    };
    expect(sideIn((await league.enter(1, 1, scores)).body, 1)).toMatchObject({ points: 0.25 });
    expect((await league.side(1, 1)).entered).toEqual(scores);
  });

  test("that are corrected in week 1 change the handicap in week 2", async () => {
    const league = await openLeague(api);
    await league.enter(1, 1, both(1, 100, 100));
    await league.enter(2, 1, both(1, 150));
    await league.enter(1, 1, both(1, 100, 171));
    expect((await league.side(2, 1)).lines[0].games).toEqual([
      { member: 1, average: 135, handicap: 65, total: 150 },
    ]);
  });

  test("of different teams never collide, and the second on one team is told", async () => {
    const league = await openLeague(api);
    const enter = (team, total) => league.enter(1, team, both(team, total), { ifMatch: '"0"' });
    const answers = await Promise.all([
      enter(1, 101),
      enter(1, 102),
      enter(2, 100),
      enter(3, 100),
      enter(4, 100),
    ]);
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 200, 200, 200, 412]);
    const stale = answers.find(({ status }) => status === 412);
    expectProblem(stale, 412, "stale-version", /version 1/);
    expect(stale.headers.get("etag")).toBe('"1"');
    expect(totalsIn(sideIn(stale.body.week, 1))).toEqual(totalsIn(await league.side(1, 1)));
  });

  test("that are repeated late do not undo a correction", async () => {
    const league = await openLeague(api);
    const first = () => league.enter(1, 1, both(1, 100), { key: "first", ifMatch: '"0"' });
    await first();
    for (const total of [150, 160, 170, 180, 200]) await league.enter(1, 1, both(1, total));
    const { headers, body } = await first();
    expect([headers.get("idempotent-replayed"), totalsIn(sideIn(body, 1))]).toEqual(["true", [[200], [200]]]);
    expectProblem(await league.enter(1, 1, both(1, 50), { key: "first" }), 422, "key-reused");
  });

  test.each([
    [[line(1, 100), line(1, 100)], /Ann is on two lines of game 1/],
    [[line(1, 100), line(3, 100)], /Cy is on two lines of game 1/],
    [[line(1, 100)], /2 lines, not 1/],
    [[line(1, 1, 2, 3), line(2)], /3 games/],
    [[line(1, 100), line(11, 100)], /member 11/],
    [[line(1, 100), line(undefined, 100)], /needs a member/],
    [[line(1, { total: 100, blind: true }), line(2)], /only one/],
  ])("%j cannot be", async (lines, detail) => {
    const league = await openLeague(api);
    await league.enter(1, 2, both(2, 100));
    expectProblem(await league.enter(1, 1, { lines }), 422, "impossible-scores", detail);
    expect((await league.side(1, 1)).version).toBe(0);
  });

  test("need a week, a team, and a match for it", async () => {
    const league = await openLeague(api);
    await league.at("PUT", "/weeks/7", { date: DATE, matches: [{ teams: [1] }] });
    expectProblem(await league.enter(7, 2, both(2, 100)), 422, "impossible-scores", /no match in week 7/);
    expectProblem(await league.enter(6, 1, both(1, 100)), 404, "not-found", /no week 6/);
    expectProblem(await league.enter(7, 5, { lines: [] }), 404, "not-found", /no team 5/);
    expect(sideIn((await league.enter(7, 1, both(1, 100, 100))).body, 1).points).toBe(3);
  });
});

describe("a week that has scores", () => {
  const week = (...matches) => ({ date: DATE, matches: matches.map((teams) => ({ teams })) });
  const STRANDING = [
    [
      "another opponent",
      "PUT",
      "/weeks/2",
      (match) => week([1, [2, 3, 4].find((team) => !match.includes(team))]),
    ],
    ["a bye", "PUT", "/weeks/2", () => week([1])],
    ["no match", "PUT", "/weeks/2", () => week()],
    ["a position round", "PUT", "/weeks/2", () => ({ date: DATE, positionRound: true })],
    ["a shorter season", "PUT", "/schedule", () => ({ firstDate: DATE, weeks: 1 })],
    ["fewer games", "PATCH", "", () => ({ rules: { teamSize: 2, games: 1 } })],
    ["larger teams", "PATCH", "", () => ({ rules: { teamSize: 3, games: 2 } })],
  ];

  test.each(STRANDING)("refuses %s until they are cleared", async (_, method, path, bodyFor) => {
    const league = await openLeague(api);
    const match = pairs((await league.enter(2, 1, both(1, 100, 100))).body).find((teams) => teams.includes(1));
    expectProblem(
      await league.at(method, path, bodyFor(match)),
      409,
      "has-scores",
      /Splitters has scores in week 2/,
    );
    await league.enter(2, 1, { lines: [] });
    expect((await league.at(method, path, bodyFor(match))).status).toBe(200);
  });

  test("takes another date, other lanes, other matches, other rules and a longer season", async () => {
    const league = await openLeague(api);
    await league.enter(1, 1, both(1, 100));
    const answers = [
      await league.at("PUT", "/weeks/1", {
        date: "2026-09-09",
        matches: [{ teams: [3] }, { lanes: [9, 10], teams: [2, 1] }],
      }),
      await league.at("PATCH", "", { rules: { teamSize: 2, games: 1 } }),
      await league.at("PUT", "/schedule", { firstDate: DATE, weeks: 9 }),
    ];
    expect(answers.map(({ status }) => status)).toEqual([200, 200, 200]);
    expect(totalsIn(await league.side(1, 1))).toEqual([[100], [100]]);
  });
});

test("a position round follows the standings for as long as it has no score", async () => {
  const league = await openLeague(api, { rules: { teamSize: 2, games: 1 }, plan: { positionRounds: [2] } });
  const bowl = (totals) =>
    Promise.all(totals.map((total, index) => league.enter(1, index + 1, both(index + 1, total))));
  const round = async () => pairs(await league.read("/weeks/2")).join(" ");
  await bowl([100, 110, 120, 130]);
  expect(await round()).toBe("4,2 3,1");
  await league.enter(2, 4, both(4, 100));
  await bowl([130, 120, 110, 100]);
  await league.at("PUT", "/schedule", { firstDate: DATE, weeks: 4, positionRounds: [2] });
  expect([await round(), pairs((await league.read()).schedule[1]).join(" ")]).toEqual(["4,2 3,1", "4,2 3,1"]);
  await league.enter(2, 4, { lines: [] });
  expect(await round()).toBe("1,3 2,4");
});

describe("the standings", () => {
  test("count what was carried in unless they start from a week", async () => {
    const teams = [{ name: "A" }, { name: "B", carriedIn: { won: 3.5, scratchPins: 900 } }];
    const members = [{ name: "Ann", carriedIn: { pins: 300, games: 2 } }, { name: "Bob" }];
    const league = await openLeague(api, { rules: { teamSize: 1, games: 1 }, teams, members });
    for (const week of [1, 2])
      for (const team of [1, 2]) await league.enter(week, team, { lines: [line(team, 180 / team + week)] });
    const brief = async (query) => {
      const standings = await league.read(`/standings${query}`);
      const { games, pins, average } = standings.members[0];
      return [standings.week, standings.teams.map(({ name, won }) => name + won).join(), games, pins, average];
    };
    expect(await brief("")).toEqual([2, "A4,B3.5", 4, 663, 165]);
    expect(await brief("?to=1")).toEqual([1, "B3.5,A2", 3, 481, 160]);
    expect(await brief("?from=2")).toEqual([2, "A2,B0", 1, 182, 165]);
    expect(await brief("?to=0")).toEqual([undefined, "B3.5,A0", 2, 300, 150]);
    expect((await league.read("/standings?from=2&to=1")).code).toBe("invalid-request");
  });

  test.each(["/standings", "/weeks/2", "/members/1"])("%s is 304 until something changes", async (path) => {
    const league = await openLeague(api);
    for (const change of [
      () => league.enter(1, 1, both(1, 100)),
      () => league.at("PATCH", "/members/1", { name: "A" }),
    ]) {
      const headers = { "if-none-match": (await league.at("GET", path)).headers.get("etag") };
      expect((await league.at("GET", path, undefined, { headers })).status).toBe(304);
      await change();
      expect((await league.at("GET", path, undefined, { headers })).status).toBe(200);
    }
  });

  test("are CSV too, with names kept as text", async () => {
    const league = await openLeague(api, {
      teams: [{ name: "=1+1" }, { name: 'A, "B"' }],
      members: [{ name: "@Ann", team: 1 }],
    });
    const { headers, text } = await league.at("GET", "/standings?format=CSV");
    expect(headers.get("content-type")).toBe("text/csv; charset=utf-8");
    expect(text.split("\r\n").slice(1, 4)).toEqual([
      "team,1,'=1+1,,1,0,0,0,0,,,,,,,",
      'team,2,"A, ""B""",,2,0,0,0,0,,,,,,,',
      "member,1,'@Ann,'=1+1,,,,0,,0,120,80,,,,",
    ]);
  });
});
