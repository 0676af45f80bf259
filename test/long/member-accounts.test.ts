// A league's members claim their places, and their games reach their accounts and their regulars, once each.

import { describe, expect, test } from "vitest";
import { PinfallClient } from "../../clients/client/index.ts";
import { followUpLambda } from "../../functions/entry/features.ts";
import { rebuildTable } from "../../infra/rebuild.ts";
import { expectProblem } from "../harness/caller.ts";
import { isWrite, sortKeyOf, useHeldService } from "../harness/held-service.ts";
import { resultsOf, statsOf, totalsOf } from "../harness/history.ts";
import { importText, newAccount } from "../harness/importing.ts";
import { both, bowlWholeGame, DOUBLES, line, openLeague } from "../harness/league.ts";
import { hire } from "../harness/staff.ts";

const held = useHeldService();
const { api } = held;
const TRIPLES = { ...DOUBLES.rules, games: 3 };

const settle = async () => expect(await held.deliverStream()).toBe(true);
const codeFor = async (league, member, options) =>
  (await league.at("POST", `/members/${member}/invites`, undefined, options)).body.code;
const join = (account, code) => account.at("POST", "/leagues", { code });
const leaguesOf = async (account) => (await account.at("GET", "/leagues")).body.items;
const annBowls = (...games) => ({ lines: [line(1, ...games), line(2, 100, 100, 100)] });

async function done(request) {
  const { status, body } = await request;
  expect(status, body?.detail).toBeLessThan(300);
  await settle();
  return body;
}

/** Returns a bowler's totals, oldest first, after checking that their statistics agree with them. */
async function gamesOf({ bowlerId, id = bowlerId }) {
  const read = async (path) => (await api.send("GET", `/v1/bowlers/${id}/${path}`)).body;
  const totals = (await read("games")).items.flatMap(({ total, counted }) => (counted ? total : [])).reverse();
  const pinfall = totals.reduce((sum, total) => sum + total, 0);
  expect(await read("stats")).toMatchObject({ games: totals.length, pinfall });
  return totals;
}

/** Ann is member 1, with a regular and an account. */
async function annsLeague(options = {}) {
  const alley = await api.openAlley();
  const [regular, ann] = [await alley.addBowler("Ann"), await api.openAccount("Annie")];
  const members = DOUBLES.members.with(0, { ...DOUBLES.members[0], bowlerId: regular.id });
  const league = await openLeague(api, { alley, members, rules: TRIPLES, plan: { firstLane: 1 }, ...options });
  await done(join(ann, await codeFor(league, 1)));
  const expectGames = async (totals) =>
    expect([await gamesOf(ann), await gamesOf(regular)]).toEqual([totals, totals]);
  return { alley, regular, ann, league, expectGames };
}

describe("a claim", () => {
  test("lists the league with the member's average, brings earlier weeks, and leaves the league as it was", async () => {
    const [league, ann, bob] = [await openLeague(api), await api.openAccount("A"), await api.openAccount("B")];
    await done(league.enter(1, 1, both(1, 170, 173)));
    const before = await api.send("GET", `/v1/leagues/${league.id}`);
    const code = await codeFor(league, 1, { key: "invite" });
    expect(await codeFor(league, 1, { key: "invite" })).toBe(code);
    expectProblem(
      await league.at("POST", "/members/2/invites", undefined, { key: "invite" }),
      422,
      "key-reused",
    );
    const mine = { id: league.id, name: "Tuesday Doubles", member: 1, memberName: "Ann", average: 171 };
    expect(await done(join(ann, `${code.slice(0, 4)}-${code.slice(4)}`.toLowerCase()))).toEqual(mine);
    expect(await leaguesOf(ann)).toEqual([mine]);
    const paper = { leagueId: league.id, week: 1, playedOn: "2026-09-08", totalOnly: true, counted: true };
    const results = await resultsOf(ann);
    expect(results).toMatchObject([173, 170].map((total) => ({ ...paper, total })));
    expect(results.map(({ gameId }) => gameId)).toEqual([undefined, undefined]);
    expect((await api.send("GET", `/v1/bowlers/${ann.bowlerId}/games`)).text).not.toContain(league.id);
    const after = await api.send("GET", `/v1/leagues/${league.id}`);
    expect([after.text, after.headers.get("etag")]).toEqual([before.text, before.headers.get("etag")]);
    expect((await league.at("GET", "/claims")).body).toEqual({ members: [1] });

    expect((await join(ann, code)).status).toBe(200);
    expectProblem(await join(bob, code), 409, "already-claimed", /Another account/);
    expectProblem(await join(ann, await codeFor(league, 2)), 409, "already-claimed", /another member/);
    expectProblem(await league.at("POST", "/members/99/invites"), 404, "not-found");
    expect(await leaguesOf(bob)).toEqual([]);
  });

  test("takes a code that is under an hour old, whose maker still has access, and whose member is there", async () => {
    const alley = await api.openAlley();
    const [league, ann] = [await openLeague(api, { alley }), await api.openAccount("A")];
    const manager = await hire(api, alley, "manager");
    const byAlley = (member) => codeFor(league, member, { token: alley.token });
    const ended = [
      await codeFor(league, 1),
      await codeFor(league, 1, { token: manager.token }),
      await byAlley(10),
    ];
    const working = await byAlley(1);
    await done(league.at("DELETE", "/members/10"));
    await done(league.at("PUT", "/token", { token: "t".repeat(30) }));
    await done(alley.at("DELETE", `/staff/${manager.staffId}`));
    for (const code of [...ended, "", "K7MT4XPA"])
      expectProblem(await join(ann, code), 404, "not-found", /code/);
    held.skewMs = 3601_000;
    expectProblem(await join(ann, working), 404, "not-found", /an hour/);
    held.skewMs = 0;
    expect((await join(ann, working)).status).toBe(200);
  });

  test("that is freed leaves disputed results, which its account can count, remove, or get back with a new claim", async () => {
    const { league, ann, regular } = await annsLeague();
    await done(league.enter(1, 1, annBowls(150, 160)));
    await done(league.at("DELETE", "/members/1/claim"));
    await done(league.enter(1, 1, annBowls(151, 160, 170)));
    const disputed = [160, 150].map((total) => ({ total, disputed: true, counted: false }));
    const results = await resultsOf(ann);
    expect([results, await leaguesOf(ann), await gamesOf(ann)]).toMatchObject([disputed, [], []]);
    await done(ann.at("PATCH", `/games/${results[0].resultId}`, { counted: true }));
    const right = await api.openAccount("Ann");
    await done(join(right, await codeFor(league, 1)));
    expect([await gamesOf(ann), await gamesOf(right)]).toEqual([
      [150, 160],
      [151, 160, 170],
    ]);

    await done(right.at("DELETE", `/leagues/${league.id}`));
    await done(join(ann, await codeFor(league, 1)));
    expect([await gamesOf(ann), await totalsOf(right)]).toEqual([[151, 160, 170], []]);
    await done(league.at("DELETE", "/members/1/claim"));
    await done(ann.at("DELETE", `/leagues/${league.id}`));
    expect([await totalsOf(ann), await gamesOf(regular)]).toEqual([[], [151, 160, 170]]);
    expectProblem(await ann.at("DELETE", `/leagues/${regular.id}`), 404, "not-found");
  });

  test("goes on into the next season, under the member's new number", async () => {
    const [league, cy] = [await openLeague(api), await api.openAccount("Cy")];
    await done(join(cy, await codeFor(league, 3)));
    await done(league.at("DELETE", "/members/1"));
    const next = await done(league.at("POST", "/next-season", { name: "Spring" }));
    expect(await leaguesOf(cy)).toMatchObject([
      { id: next.id, name: "Spring", member: 2, memberName: "Cy" },
      { id: league.id, member: 3 },
    ]);
  });

  test("ends with its account or its member, and its results outlast the league until the account removes them", async () => {
    const { league, ann, regular, expectGames } = await annsLeague();
    const [bob, jo] = [await api.openAccount("Bob"), await api.openAccount("Jo")];
    await done(join(bob, await codeFor(league, 2)));
    await done(join(jo, await codeFor(league, 10)));
    await done(league.enter(1, 1, annBowls(150)));
    await done(league.at("DELETE", "/members/10"));
    await done(league.at("POST", "/members", { name: "Kim" }));
    await done(bob.at("DELETE", ""));
    expect([(await league.at("GET", "/claims")).body.members, await leaguesOf(jo)]).toEqual([[1], []]);
    const bobs = (await held.items()).filter(({ pk }) => pk.S === bob.bowlerId);
    expect(bobs.map(({ sk }) => sk.S)).toEqual(["bowler"]);

    // The stream has not seen week 2 by the time that the league is deleted.
    await league.enter(2, 1, annBowls(160));
    await done(league.at("DELETE", ""));
    await expectGames([150, 160]);
    expect(await leaguesOf(ann)).toEqual([]);
    expect((await held.items()).flatMap(({ pk, sk }) => (pk.S === league.id ? sk.S : []))).toEqual(["league"]);
    await done(ann.at("DELETE", `/leagues/${league.id}`));
    expect([await gamesOf(ann), await gamesOf(regular)]).toEqual([[], [150, 160]]);
  });
});

describe("scores from paper", () => {
  test("give a regular with a 171 average a handicap at the desk, and follow a link to another regular", async () => {
    const alley = await api.openAlley();
    const [wrong, right] = [await alley.addBowler("Anne"), await alley.addBowler("Ann")];
    const league = await openLeague(api, { alley, rules: TRIPLES });
    await done(league.enter(1, 1, annBowls(160, 171, 182)));
    await done(league.at("PATCH", "/members/1", { bowlerId: wrong.id }));
    expect(await gamesOf(wrong)).toEqual([160, 171, 182]);
    await done(league.at("PATCH", "/members/1", { bowlerId: right.id }));
    expect([await gamesOf(wrong), await gamesOf(right)]).toEqual([[], [160, 171, 182]]);
    const game = await alley.start({
      players: [{ bowlerId: right.id }],
      handicap: { basis: 200, percent: 100 },
    });
    expect(game.players[0].handicap).toBe(29);
  });

  test("follow corrections and dates, are reported by their week, and can be tagged, exported and removed", async () => {
    const { league, ann, expectGames } = await annsLeague();
    let { cursor } = (await ann.at("GET", "/changes")).body;
    const changes = async () => {
      const { body } = await ann.at("GET", `/changes?cursor=${cursor}`);
      cursor = body.cursor;
      return body.items;
    };
    const week = (number, deleted) => [{ leagueId: league.id, week: number, deleted }];
    const days = async () =>
      (await ann.at("GET", "/series")).body.items.map((each) => [each.playedOn, each.total]);
    await done(league.enter(1, 1, annBowls(150, 160, 170)));
    expect([await changes(), (await statsOf(ann)).highSeries]).toEqual([week(1, false), 480]);
    await done(league.enter(1, 1, annBowls(151, "b", { total: 170, counted: false })));
    await expectGames([151]);
    expect(await changes()).toEqual(week(1, false));
    await done(league.enter(2, 1, { ...annBowls(200, 210), bowledOn: "2026-09-01" }));
    await done(
      league.at("PUT", "/weeks/1", { date: "2026-09-09", matches: (await league.read()).schedule[0].matches }),
    );
    await expectGames([200, 210, 151]);
    expect(await days()).toEqual([
      ["2026-09-09", 151],
      ["2026-09-01", 410],
    ]);
    await changes();
    await done(league.enter(1, 1, { lines: [] }));
    expect(await changes()).toEqual(week(1, true));

    const [second, first] = (await ann.at("GET", `/results?leagueId=${league.id}&week=2`)).body.items;
    await done(ann.at("PATCH", `/games/${first.resultId}`, { tags: { ball: "Zen" } }));
    expect([await changes(), (await statsOf(ann, "?tag=ball:Zen")).games]).toEqual([week(2, false), 2]);
    const client = new PinfallClient({ url: api.url(), account: ann.token });
    const file = await client.me.export();
    expect(JSON.parse(file).games).toMatchObject([
      {
        id: first.resultId,
        playedOn: "2026-09-01",
        tags: { ball: "Zen" },
        players: [{ total: 200, me: true }],
      },
      { id: second.resultId, previous: first.resultId, players: [{ total: 210 }] },
    ]);
    const copy = await newAccount(api.url());
    for (const importer of [client, copy]) await importText(importer, file);
    await settle();
    expect([await gamesOf(ann), await gamesOf(copy)]).toEqual([
      [200, 210],
      [200, 210],
    ]);
    await done(ann.at("DELETE", `/games/${second.resultId}`));
    await done(league.enter(2, 1, { ...annBowls(201, 210), bowledOn: "2026-09-01" }));
    expect([await changes(), await gamesOf(ann)]).toEqual([week(2, true), []]);
  });

  test("are posted whole after the stream is cut off at any write", async () => {
    const { league, expectGames } = await annsLeague();
    for (let writes = 0, denied = "none yet"; denied; writes += 2) {
      await league.enter(1, 1, annBowls(100 + writes));
      const Records = held.records.filter(({ dynamodb }) => dynamodb.NewImage.sk.S.startsWith("s#"));
      denied = await held.cutOff(writes, () => followUpLambda(held.services)({ Records }));
      await settle();
      await expectGames([100 + writes]);
    }
  });

  test("of a long season that an earlier release stored are posted in steps by a rebuild", async () => {
    const alley = await api.openAlley();
    const regular = await alley.addBowler("Ann");
    const members = DOUBLES.members.with(0, { name: "Ann", team: 1, bowlerId: regular.id });
    const league = await openLeague(api, { alley, members, plan: { weeks: 26, firstDate: "2026-01-06" } });
    const totals = Array.from({ length: 26 }, (_, index) => 101 + index);
    for (const [index, total] of totals.entries()) await league.enter(index + 1, 1, both(1, total));
    held.records.length = 0;
    expect((await rebuildTable(held.services)).failures).toEqual([]);
    expect(await gamesOf(regular)).toEqual(totals);
    expect((await rebuildTable(held.services)).updated).toEqual({});
  });

  test("of a league with no claims or regulars cause no write", async () => {
    const league = await openLeague(api);
    await league.enter(1, 1, both(1, 100, 100));
    held.proxy.reset();
    await settle();
    expect(held.proxy.calls.filter(isWrite).map(sortKeyOf)).toEqual([]);
  });
});

describe("scores from the lanes", () => {
  async function bowl(league, pins, before) {
    const { body } = await (before ? api.change(before, "POST", "/next") : league.start());
    expect(body.detail).toBeUndefined();
    const game = { token: before?.token, ...body };
    await bowlWholeGame(api, game, { 1: pins, 2: 1, 3: 1, 4: 1 });
    await settle();
    return game;
  }

  test("count once, whoever claims the player in the game, and give way to a typed score", async () => {
    const { league, ann, regular, expectGames } = await annsLeague();
    const first = await bowl(league, 9);
    const second = await bowl(league, 8, first);
    await expectGames([90, 80]);
    const [copy] = await resultsOf(ann);
    expect([copy.gameId, copy.leagueId, copy.frames[0].score]).toEqual([second.id, undefined, 8]);

    const typed = (...games) => league.enter(1, 1, { lines: [line(1, ...games), line(2)] });
    const sorted = async (bowler) => (await gamesOf(bowler)).sort();
    await done(typed(90, 85));
    await bowl(league, 7, second);
    await done(ann.claim(first, 1));
    for (const bowler of [ann, regular]) {
      expect(await sorted(bowler)).toEqual([70, 85, 90]);
      const { body } = await api.send("GET", `/v1/bowlers/${bowler.bowlerId ?? bowler.id}/stats`);
      expect(body.highSeries).toBe(245);
    }
    await done(api.change(second, "PATCH", "", { playedOn: "2026-09-08" }, { token: league.token }));
    expect([await sorted(ann), await sorted(regular)]).toEqual([
      [70, 85, 90],
      [70, 85, 90],
    ]);
    await done(typed("b"));
    expect([await sorted(ann), await sorted(regular)]).toEqual([
      [70, 80, 90],
      [70, 80],
    ]);
    await done(ann.at("DELETE", `/leagues/${league.id}`));
    expect(await sorted(ann)).toEqual([70, 80, 90]);
  });

  test("that an account removed stay away until it claims the member anew", async () => {
    const { league, ann } = await annsLeague();
    const game = await bowl(league, 8);
    await done(ann.claim(game, 1));
    await done(ann.at("DELETE", `/games/${game.id}`));
    await bowl(league, 7, game);
    expect(await gamesOf(ann)).toEqual([70]);
    await done(ann.at("DELETE", `/leagues/${league.id}`));
    await done(join(ann, await codeFor(league, 1)));
    expect(await gamesOf(ann)).toEqual([80, 70]);
    await done(api.change(game, "PATCH", "", { playedOn: "2026-09-08" }, { token: league.token }));
    expect((await gamesOf(ann)).sort()).toEqual([70, 80]);
  });

  test("stay hidden behind a typed score that is disputed, and return when the account leaves", async () => {
    const { league, ann } = await annsLeague();
    await done(ann.claim(await bowl(league, 8), 1));
    await done(league.enter(1, 1, { lines: [line(1, 81), line(2)] }));
    await done(league.at("DELETE", "/members/1/claim"));
    const results = await resultsOf(ann);
    expect(results).toMatchObject([{ total: 81, disputed: true }]);
    await done(ann.at("PATCH", `/games/${results[0].resultId}`, { counted: true }));
    expect(await gamesOf(ann)).toEqual([81]);
    await done(league.at("DELETE", ""));
    await done(ann.at("DELETE", `/leagues/${league.id}`));
    expect(await gamesOf(ann)).toEqual([80]);
  });

  test("move to a regular who is linked later, and stay an account's after the game is deleted", async () => {
    const { alley, league, ann, regular } = await annsLeague();
    const game = await bowl(league, 9);
    const right = await alley.addBowler("Ann B");
    await done(league.at("PATCH", "/members/1", { bowlerId: right.id }));
    expect([await gamesOf(regular), await gamesOf(right)]).toEqual([[], [90]]);
    await done(api.remove({ ...game, token: alley.token }));
    expect([await resultsOf(ann), await gamesOf(right)]).toMatchObject([
      [{ total: 90, gameDeleted: true }],
      [],
    ]);
    await done(league.enter(1, 1, annBowls(91)));
    expect([await gamesOf(ann), await gamesOf(right), await gamesOf(regular)]).toEqual([[91], [91], []]);
  });
});
