// A league's nights hold their lanes at its alley, as bookings do.

import { describe, expect, test } from "vitest";
import { added, HOUR_MS } from "../harness/bookings.ts";
import { expectProblem } from "../harness/caller.ts";
import { isWrite, sortKeyOf, useHeldService } from "../harness/held-service.ts";
import { openLeague } from "../harness/league.ts";

const held = useHeldService();
const { api } = held;
const PHONE = "555-0142";
// Chicago's clocks go forward on 10 March 2030, between weeks 1 and 2.
const [WEEK_1, WEEK_2, WEEK_3, WEEK_4] = ["03-05", "03-12", "03-19", "03-26"].map((day) => `2030-${day}`);
const EVENING = { time: "18:30", minutes: 180 };

const at = (date, time = "19:00") => `${date}T${time}${date > "2030-03-09" ? "-05:00" : "-06:00"}`;
const setClock = (moment) => Object.assign(held, { skewMs: Date.parse(moment) - Date.now() });
const writeOf = (sortKey) => (call) => isWrite(call) && sortKeyOf(call) === sortKey;
const party = (lanes, from) => {
  const until = new Date(Date.parse(from) + HOUR_MS).toISOString();
  return { name: "Maya", lanes, from, until, note: PHONE };
};
const book = (alley, ...wanted) => added(alley, "/bookings", party(...wanted));
const tryToBook = (alley, ...wanted) => alley.at("POST", "/bookings", party(...wanted));
const start = (alley, lanes, more) =>
  alley.at("POST", "/games", { players: ["A"], lanes, replace: false, ...more });
const boardOf = async (alley) => (await alley.at("GET", `/v1/boards/${alley.boardId}`)).body;

async function expectOk(request) {
  const { status, body } = await request;
  expect(status, body?.detail).toBeLessThan(300);
  return body;
}

/** Returns which lanes refuse a booking at that time, such as "1234". It leaves no booking behind. */
async function heldAt(alley, from) {
  const lanes = [];
  for (const lane of [1, 2, 3, 4, 5, 6]) {
    const { status, body } = await tryToBook(alley, [lane], from);
    if (status === 201) await alley.at("DELETE", `/bookings/${body.id}`);
    if (body.code === "lane-busy") lanes.push(lane);
  }
  return lanes.join("");
}

/** Six lanes, and a league with three weeks on the first four. */
async function withLeague({ hours = EVENING, ...plan } = {}) {
  setClock(at("2030-03-01"));
  const alley = await api.openAlley(6);
  await alley.at("PATCH", "", { timeZone: "America/Chicago" });
  const league = await openLeague(api, { alley, plan: { firstDate: WEEK_1, ...plan } });
  const change = (changes) => league.at("PATCH", "/schedule", changes);
  if (hours) await expectOk(change(hours));
  return { alley, league, change };
}

test("a night keeps bookings off its lanes by the alley's clock, and the board shows it", async () => {
  const { alley } = await withLeague();
  expectProblem(
    await alley.at("PATCH", "", { laneCount: 3 }),
    409,
    "lane-busy",
    /Give that league other lanes/,
  );
  const refusal = /^Lane 4 is held for Tuesday Doubles \(Mar 12, 2030, 6:30 – 9:30 PM\)/;
  expectProblem(await tryToBook(alley, [4, 5], at(WEEK_2, "21:29")), 409, "lane-busy", refusal);
  await book(alley, [4], at(WEEK_2, "21:30"));
  const early = await book(alley, [4], at(WEEK_1, "17:30"));
  const longer = await alley.at("PATCH", `/bookings/${early.id}`, { until: at(WEEK_1, "18:31") });
  expectProblem(longer, 409, "lane-busy");
  expect((await alley.at("GET", "/bookings")).body.items).toHaveLength(2);
  const night = { from: "2030-03-06T00:30:00.000Z", until: "2030-03-06T03:30:00.000Z" };
  expect((await boardOf(alley)).reserved).toEqual([
    ...[1, 2, 3].map((lane) => ({ lane, ...night })),
    { lane: 4, from: early.from, until: early.until },
  ]);
  await expectOk(alley.at("PATCH", "", { laneCount: 4, timeZone: "America/New_York" }));
  expect((await boardOf(alley)).reserved[0].from).toBe("2030-03-05T23:30:00.000Z");
});

test("during a night, only the league's own matches and what the desk insists on get its lanes", async () => {
  const { alley, league } = await withLeague();
  setClock(at(WEEK_1, "18:31"));
  held.proxy.reset();
  expectProblem(await start(alley, [3]), 409, "lane-busy", /Lane 3 is held for Tuesday Doubles/);
  expect(held.proxy.calls.map(sortKeyOf)).not.toContain("league");
  const walkIn = await expectOk(start(alley, [5]));
  const move = ({ id }, lanes) => alley.at("PUT", `/games/${id}/lanes`, { lanes, replace: false });
  expectProblem(await move(walkIn, [3]), 409, "lane-busy", /held for/);
  await api.change(walkIn, "POST", "/end", {});
  const next = ({ id }, lanes) => alley.at("POST", `/v1/games/${id}/next`, { lanes });
  expectProblem(await next(walkIn, [3]), 409, "lane-busy", /held for/);

  const match = await expectOk(league.start());
  await expectOk(move(match, [3, 4]));
  await api.change(match, "POST", "/end", {});
  await expectOk(next(match, [1, 2]));
  const other = await openLeague(api, { alley, plan: { firstDate: WEEK_1, firstLane: 3 } });
  expectProblem(await other.start(), 409, "lane-busy", /Lane 3 is held for/);
  const taken = await expectOk(other.start({ displacing: [league.id] }, { token: alley.token }));
  await expectOk(move(taken, []));
  await expectOk(start(alley, [3], { displacing: [league.id] }));
  setClock(at(WEEK_1, "21:30"));
  await expectOk(start(alley, [4]));
});

test("the holds follow every change of the schedule, and end with the league", async () => {
  const { alley, league, change } = await withLeague({ positionRounds: [3] });
  const heldOn = async (...dates) => {
    const lanes = [];
    for (const date of dates) lanes.push(await heldAt(alley, at(date)));
    return lanes;
  };
  await expectOk(change({ skipDates: [WEEK_2] }));
  expect(await heldOn(WEEK_2, WEEK_3, WEEK_4)).toEqual(["", "1234", "1234"]);
  await expectOk(
    league.at("PUT", "/weeks/1", { date: "2030-03-06", matches: [{ lanes: [5, 6], teams: [1, 2] }] }),
  );
  for (const team of [3, 4]) await expectOk(league.at("PATCH", `/teams/${team}`, { left: true, fromWeek: 3 }));
  expect(await heldOn(WEEK_1, "2030-03-06", WEEK_4)).toEqual(["", "56", "12"]);
  await expectOk(league.at("PUT", "/schedule", { fromWeek: 2, firstLane: 3 }));
  expect(await heldOn(WEEK_3)).toEqual(["3456"]);
  await expectOk(change({ minutes: 0 }));
  expect((await boardOf(alley)).reserved).toEqual([]);
  await expectOk(change(EVENING));
  expect((await boardOf(alley)).reserved).toHaveLength(4);
  await expectOk(league.at("DELETE", ""));
  expect((await boardOf(alley)).reserved).toEqual([]);
});

test("a change that would put a night over a booking or a league is refused, with the way out", async () => {
  const { alley, league, change } = await withLeague();
  await book(alley, [2], at(WEEK_4));
  const before = await league.read();
  const refused = await change({ skipDates: [WEEK_2] });
  expectProblem(refused, 409, "lane-busy");
  expect(refused.body.detail).toBe(
    "Lane 2 is booked for Maya (Mar 26, 2030, 7:00 – 8:00 PM). The league would bowl there on 2030-03-26. " +
      "Ask the desk to move that booking, or add that date to the nights off.",
  );
  expect(await league.read()).toEqual(before);
  expect((await expectOk(change({ skipDates: [WEEK_2, WEEK_4] }))).schedule[2].date).toBe("2030-04-02");
  const late = await openLeague(api, {
    alley,
    name: "Late",
    plan: { firstDate: WEEK_1, weeks: 1, firstLane: 3 },
  });
  const setTime = (time) => late.at("PATCH", "/schedule", { time, minutes: 60 });
  expectProblem(await setTime("21:00"), 409, "lane-busy", /^Lane 3 is held for Tuesday Doubles/);
  await expectOk(setTime("21:30"));
});

test("a clash that is over, or that came with a new time zone, blocks no edit", async () => {
  const { alley, change } = await withLeague({ hours: null });
  await book(alley, [1], at(WEEK_1));
  const early = await book(alley, [1], at(WEEK_2, "17:30"));
  expectProblem(await change(EVENING), 409, "lane-busy");
  setClock(at(WEEK_1, "20:00"));
  await expectOk(change(EVENING));
  await expectOk(alley.at("PATCH", "", { timeZone: "America/New_York" }));
  await expectOk(change({ minutes: 200, weeks: 4 }));
  const edit = (changes) => alley.at("PATCH", `/bookings/${early.id}`, changes);
  await expectOk(edit({ lanes: [1, 5] }));
  expectProblem(await edit({ lanes: [1, 2] }), 409, "lane-busy", /^Lane 2 is held/);
});

test("lanes that the schedule names and the alley lacks are not held, and do not bring lanes back", async () => {
  const { alley } = await withLeague({ firstLane: 7 });
  expect((await expectOk(alley.at("PATCH", "", { laneCount: 5 }))).laneCount).toBe(5);
  expect((await boardOf(alley)).reserved).toEqual([]);
});

test("the board's leaguesVersion rises with the nights of a league that has no time, and not with its roster", async () => {
  const { alley, league, change } = await withLeague({ hours: null });
  await expectOk(league.at("PATCH", "/members/1", { name: "Anna" }));
  await held.deliverStream();
  expect(await boardOf(alley)).toMatchObject({ leaguesVersion: 1, reserved: [] });
  await expectOk(change({ skipDates: [WEEK_2] }));
  expect((await boardOf(alley)).leaguesVersion).toBe(2);
});

describe("a booking and a league that race", () => {
  test("the booking loses if the league is quicker, or has only claimed its lanes", async () => {
    const { alley, change } = await withLeague({ hours: null });
    const slowBooking = () => tryToBook(alley, [1], at(WEEK_1));
    const quickLeague = () => expectOk(change(EVENING));
    expectProblem(await held.overtake(writeOf("bookings"), quickLeague, slowBooking), 409, "lane-busy");
    const refused = async () => expectProblem(await tryToBook(alley, [1], at(WEEK_4)), 409, "lane-busy");
    await expectOk(held.overtake(writeOf("league"), refused, () => change({ weeks: 4 })));
  });

  test("the league loses if the booking is quicker", async () => {
    const { alley, league, change } = await withLeague({ hours: null });
    const quick = () => book(alley, [1], at(WEEK_1));
    expectProblem(await held.overtake(writeOf("bookings"), quick, () => change(EVENING)), 409, "lane-busy");
    expect((await league.read()).minutes).toBeUndefined();
  });

  test("a change that loses to another secretary's gives up its claim", async () => {
    const { alley, league, change } = await withLeague();
    const ifMatch = `"${(await league.read()).version}"`;
    const slow = () => league.at("PATCH", "/schedule", { weeks: 4 }, { ifMatch });
    expectProblem(
      await held.overtake(writeOf("bookings"), () => change({ minutes: 170 }), slow),
      412,
      "stale-version",
    );
    expect(await heldAt(alley, at(WEEK_4))).toBe("");
  });
});

describe("a request that dies", () => {
  test("after the league's write has its new night held at once, and the stream frees the old one", async () => {
    const { alley, change } = await withLeague();
    await held.deliverStream();
    expect(await held.cutOff(2, () => change({ skipDates: [WEEK_2] }))).toBe("bookings");
    expect(await heldAt(alley, at(WEEK_4))).toBe("1234");
    await held.deliverStream();
    setClock(at("2030-03-02"));
    expect([await heldAt(alley, at(WEEK_2)), await heldAt(alley, at(WEEK_4))]).toEqual(["", "1234"]);
  });

  test("before the league's write holds nothing new once its claim has lapsed", async () => {
    const { alley, change } = await withLeague();
    expect(await held.cutOff(1, () => change({ skipDates: [WEEK_2] }))).toBe("league");
    setClock(at("2030-03-01", "19:11"));
    expect([await heldAt(alley, at(WEEK_2)), await heldAt(alley, at(WEEK_4))]).toEqual(["1234", ""]);
  });

  test("after deleting the league leaves the stream to free its lanes", async () => {
    const { alley, league } = await withLeague();
    await held.cutOff(1, () => league.at("DELETE", ""));
    await held.deliverStream();
    expect((await boardOf(alley)).reserved).toEqual([]);
  });

  test("leaves nothing at an alley that is deleted before the stream follows", async () => {
    const { alley, change } = await withLeague();
    await held.cutOff(2, () => change({ weeks: 4 }));
    await alley.at("DELETE", "");
    expect(await held.deliverStream()).toBe(true);
    expect((await held.items()).filter(({ sk }) => sk.S === "bookings")).toEqual([]);
  });
});
