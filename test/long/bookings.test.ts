// Bookings: their routes, their races, their archive, and the lanes that they keep from others.

import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { allItems } from "../../clients/client/pages.ts";
import { added, HOUR_MS, hoursFromNow, namesAt } from "../harness/bookings.ts";
import { expectProblem } from "../harness/caller.ts";
import { first } from "../harness/dynamo-proxy.ts";
import { listedAt, PERFECT } from "../harness/floor.ts";
import { isWrite, sortKeyOf, useHeldService } from "../harness/held-service.ts";
import { openLeague } from "../harness/league.ts";

const log = [];
const held = useHeldService({ log: (entry) => log.push(entry) });
const { api } = held;
const hour = hoursFromNow();
const PHONE = "555-0142";

const details = (name, lanes, from, until) => ({ name, lanes, from: hour(from), until: hour(until) });
const book = (alley, ...wanted) => added(alley, "/bookings", { ...details(...wanted), note: PHONE });
const tryToBook = (alley, ...wanted) => alley.at("POST", "/bookings", details(...wanted));
const edit = (alley, { id }, changes, options) => alley.at("PATCH", `/bookings/${id}`, changes, options);
const cancel = (alley, { id }, options) => alley.at("DELETE", `/bookings/${id}`, undefined, options);
const read = async (alley, { id }) => (await alley.at("GET", `/bookings/${id}`)).body;
const booked = (alley, query = "") => namesAt(alley, `/bookings${query}`);
const start = (alley, lanes, more) =>
  alley.at("POST", "/games", { players: ["A"], lanes, replace: false, ...more });
const writeOf = (sortKey) => (call) => isWrite(call) && sortKeyOf(call) === sortKey;
const stored = async () => (await held.items()).filter(({ sk }) => sk.S.startsWith("bookings"));

test("a booking is made, changed and cancelled by its version", async () => {
  const alley = await api.openAlley();
  const body = {
    name: " Maya ",
    lanes: [4, 3],
    from: "2030-01-08T19:00-06:00",
    until: "2030-01-09T08:30+05:30",
  };
  const made = await alley.at("POST", "/bookings", { ...body, players: 9, note: PHONE });
  const times = { from: "2030-01-09T01:00:00.000Z", until: "2030-01-09T03:00:00.000Z" };
  const plain = { id: made.body.id, name: "Maya", lanes: [3, 4], ...times, seated: false, seatedLanes: [] };
  expect(made.body).toEqual({ ...plain, version: 0, players: 9, note: PHONE });
  expect(made.headers.get("etag")).toBe('"0"');
  expect((await alley.at("GET", made.headers.get("location"))).body).toEqual(made.body);

  const changed = await edit(alley, plain, { note: "", players: 0 }, { ifMatch: '"0"' });
  expect([changed.body, changed.headers.get("etag")]).toEqual([{ ...plain, version: 1 }, '"1"']);
  for (const stale of [
    await edit(alley, plain, { name: "Bo" }, { ifMatch: '"0"' }),
    await cancel(alley, plain, { ifMatch: '"0"' }),
  ]) {
    expectProblem(stale, 412, "stale-version");
    expect([stale.body.booking, stale.headers.get("etag")]).toEqual([changed.body, '"1"']);
  }
  const key = randomUUID();
  for (const _ of ["first", "retry"])
    expect((await cancel(alley, plain, { key, ifMatch: '"1"' })).status).toBe(204);
  expectProblem(await edit(alley, plain, { name: "Bo" }), 404, "not-found");
  expect(await booked(alley)).toBe("");
});

test("a booking that overlaps another, or makes no sense, is refused with nothing written", async () => {
  const alley = await api.openAlley();
  await book(alley, "Maya", [2, 3], 7, 8);
  const later = await book(alley, "Bo", [3], 8, 9);
  const elsewhere = await book(await api.openAlley(), "Cy", [3], 7, 8);
  held.proxy.reset();
  expectProblem(await tryToBook(alley, "Cy", [3, 4], 6, 7.5), 409, "lane-busy", /Lane 3 is booked for Maya/);
  expectProblem(await edit(alley, later, { from: hour(7.9) }), 409, "lane-busy", /Lane 3 is booked for Maya/);
  expectProblem(await edit(alley, later, { until: hour(8) }), 400, "invalid-request", /end after it starts/);
  expectProblem(await edit(alley, later, {}), 400, "invalid-request");
  expectProblem(await tryToBook(alley, "Cy", [5], 1, 2), 404, "not-found", /numbered 1 to 4/);
  expectProblem(await tryToBook(alley, "Cy", [], 1, 2), 400, "invalid-request");
  expectProblem(await edit(alley, elsewhere, { name: "Di" }), 404, "not-found");
  expect(held.proxy.calls.filter(isWrite)).toEqual([]);
});

test("the list has what overlaps a period, earliest first, and its days are the alley's", async () => {
  const alley = await api.openAlley();
  await alley.at("PATCH", "", { timeZone: "America/Chicago" });
  for (const [name, from, until] of [
    ["C", "09T00:00", "09T01:00"],
    ["A", "07T23:00", "08T00:00"],
    ["B", "08T23:00", "09T00:00"],
  ])
    await added(alley, "/bookings", {
      name,
      lanes: [1],
      from: `2030-01-${from}-06:00`,
      until: `2030-01-${until}-06:00`,
    });
  for (const [query, names] of [
    ["", "ABC"],
    ["?from=2030-01-08&to=2030-01-08", "B"],
    ["?from=2030-01-09T05:30:00Z", "BC"],
    ["?to=2030-01-09T06:00:00Z", "AB"],
    ["?from=1900-01-01&to=9999-12-31", "ABC"],
  ])
    expect(await booked(alley, query), query).toBe(names);
});

describe("two desks that race", () => {
  test.each([
    ["a new booking", (alley) => tryToBook(alley, "B", [1, 2], 1, 3)],
    ["a change", (alley, own) => edit(alley, own, { lanes: [2] })],
  ])("cannot both have a lane: %s", async (_, slow) => {
    const alley = await api.openAlley();
    const own = await book(alley, "A", [4], 1, 3);
    const quick = () => book(alley, "C", [2], 2, 4);
    expectProblem(
      await held.overtake(writeOf("bookings"), quick, () => slow(alley, own)),
      409,
      "lane-busy",
      /C/,
    );
    expect([await booked(alley), await read(alley, own)]).toEqual(["AC", own]);
  });

  test("cannot both make an alley's first booking", async () => {
    const alley = await api.openAlley();
    const answers = await Promise.all([..."ABCDEF"].map((name) => tryToBook(alley, name, [1], 1, 2)));
    expect(answers.map(({ status }) => status).sort()).toEqual([201, 409, 409, 409, 409, 409]);
  });
});

test("a period that ends before it starts is refused, and so is seating a booking on no lane", async () => {
  const alley = await api.openAlley(2);
  const swapped = await alley.at("GET", "/bookings?from=2027-01-09&to=2027-01-08");
  expectProblem(swapped, 400, "invalid-request", /"from" is after "to"/);
  const { id: bookingId } = await book(alley, "A", [1], 1, 2);
  expectProblem(
    await alley.at("POST", "/games", { players: ["Jo"], bookingId }),
    400,
    "invalid-request",
    /lanes/,
  );
});

test("a write whose reply is lost makes one booking", async () => {
  const alley = await api.openAlley();
  held.proxy.fault = first(1, "PutItem", "drop-reply");
  await book(alley, "A", [1], 1, 2);
  expect(await booked(alley)).toBe("A");
});

test("a retry, however late, neither doubles a booking nor brings one back", async () => {
  const alley = await api.openAlley();
  const [kept, gone] = [1, 2].map((lane) => {
    const key = randomUUID();
    return (name = "A") => alley.at("POST", "/bookings", details(name, [lane], 1, 2), { key });
  });
  const { body: booking } = await kept();
  await cancel(alley, (await gone()).body);
  for (const changes of [0, 130]) {
    for (let count = 0; count < changes; count++) await edit(alley, booking, { players: 1 + count });
    const retry = await kept();
    expect([retry.status, retry.body, retry.headers.get("idempotent-replayed")]).toEqual([
      201,
      booking,
      "true",
    ]);
    expectProblem(await kept("B"), 422, "key-reused");
    expectProblem(await gone(), 422, "key-reused", /deleted/);
    expect(await booked(alley)).toBe("A");
  }
});

describe("a past booking", () => {
  async function withArchive() {
    const alley = await api.openAlley();
    const old = await book(alley, "A", [1], 1, 2);
    await book(alley, "B", [1], 2, 100);
    held.skewMs = 200 * HOUR_MS;
    await book(alley, "C", [1], 201, 202);
    return { alley, old };
  }

  test("leaves the item that a start reads, and is still listed in pages", async () => {
    const alley = await api.openAlley();
    const names = Array.from({ length: 130 }, (_, index) => String(index));
    for (const name of names) await book(alley, name, [1], Number(name) - 190, Number(name) - 189);
    const { state } = (await stored()).find(({ sk }) => sk.S === "bookings");
    expect(state.B.length).toBeLessThan(200);
    for (const limit of [7, 100]) {
      const page = async (cursor = "") =>
        (await alley.at("GET", `/bookings?limit=${limit}&cursor=${cursor}`)).body;
      expect((await allItems(page)).map(({ name }) => name)).toEqual(names);
    }
    held.proxy.reset();
    await booked(alley, `?from=${hour(-20)}`);
    expect(held.proxy.calls.map(sortKeyOf)).toEqual(["alley", "bookings"]);
  });

  test("is found by a period that it reaches into, and keeps its lane from another", async () => {
    const { alley } = await withArchive();
    expect(await booked(alley, `?from=${hour(99)}`)).toBe("BC");
    expectProblem(await tryToBook(alley, "D", [1], 99, 101), 409, "lane-busy", /for B/);
  });

  test("can be moved, and is then listed once", async () => {
    const { alley, old } = await withArchive();
    await edit(alley, old, { from: hour(110), until: hour(111) }, { ifMatch: '"0"' });
    expect(await booked(alley)).toBe("BAC");
    await book(alley, "D", [1], 1, 2);
    expect([await booked(alley), (await read(alley, old)).version]).toEqual(["DBAC", 1]);
  });

  test("can be cancelled, which removes its note", async () => {
    const { alley, old } = await withArchive();
    await cancel(alley, old);
    expect(await booked(alley)).toBe("BC");
    expect(JSON.stringify((await stored()).filter(({ sk }) => sk.S.includes(old.id)))).not.toContain(PHONE);
  });

  test("is not brought back by a slow request that archives it", async () => {
    const alley = await api.openAlley();
    const old = await book(alley, "A", [1], -99, -98);
    const quick = () => cancel(alley, old).then(() => book(alley, "C", [1], 3, 4));
    await held.overtake(writeOf(`bookings#id#${old.id}`), quick, () => book(alley, "B", [1], 1, 2));
    expect(await booked(alley)).toBe("BC");
  });

  test("goes with its alley, as does one that is made while the alley is deleted", async () => {
    const { alley } = await withArchive();
    const other = await api.openAlley();
    await added(alley, "/waiting", { name: "W", players: 2 });
    const remove = (gone) => () => gone.at("DELETE", "").then(held.deliverStream);
    await held.overtake(writeOf("bookings"), remove(other), () => tryToBook(other, "D", [2], 1, 2));
    await remove(alley)();
    expect((await held.items()).map(({ sk }) => sk.S)).toEqual(["alley", "alley"]);
  });
});

describe("a lane that is booked now", () => {
  test("refuses a start without `replace` that does not name the booking", async () => {
    const alley = await api.openAlley();
    await book(alley, "Maya", [1, 2], -1, 1);
    await book(alley, "Over", [3], -2, -1);
    const later = await book(alley, "Later", [3], 1, 2);
    expectProblem(await start(alley, [2, 3]), 409, "lane-busy", /Lane 2 is booked for Maya/);
    expectProblem(await start(alley, [1], { bookingId: later.id }), 409, "lane-busy");
    expect(await listedAt(alley)).toEqual([]);
    expect((await start(alley, [3])).status).toBe(201);
    expect((await start(alley, [1], { replace: undefined })).status).toBe(201);
  });

  test("refuses a league's match", async () => {
    const alley = await api.openAlley();
    const league = await openLeague(api, { alley });
    await book(alley, "Maya", [1], -1, 1);
    const answer = await alley.at("POST", `/v1/leagues/${league.id}/weeks/1/matches/1/start`, {});
    expectProblem(answer, 409, "lane-busy", /booked for Maya/);
  });

  test("is had by a move or a next game only if the series is on it already, or is the booking's", async () => {
    const alley = await api.openAlley();
    const players = [{ name: "A", notation: PERFECT }];
    const { body: walkIn } = await start(alley, [1], { players });
    const { id: bookingId } = await book(alley, "Maya", [1, 2, 3], -1, 1);
    const { body: party } = await start(alley, [4], { players, bookingId });
    const move = ({ id }, lanes) => alley.at("PUT", `/games/${id}/lanes`, { lanes, replace: false });
    const next = ({ id }, lanes) => alley.at("POST", `/v1/games/${id}/next`, { lanes });
    expectProblem(await move(walkIn, [2]), 409, "lane-busy", /Maya/);
    expectProblem(await next(walkIn, [1, 2]), 409, "lane-busy", /Maya/);
    expect((await next(walkIn, [1])).status).toBe(201);
    const second = await next(party, [2]);
    expect([second.status, (await move(second.body, [3])).status]).toEqual([201, 200]);
  });
});

test("a booking is seated as several games, early or on other lanes, and names them", async () => {
  const alley = await api.openAlley();
  const booking = await book(alley, "Maya", [1, 2], 1, 2);
  const seat = async (lanes, more) => (await start(alley, lanes, { bookingId: booking.id, ...more })).body;
  expect([(await seat([1])).party, (await seat([4], { party: "Parents" })).party]).toEqual(["Maya", "Parents"]);
  expect(await read(alley, booking)).toMatchObject({ version: 2, seated: true, seatedLanes: [1, 4] });
  expect((await seat([1])).code).toBe("lane-busy");
  await cancel(alley, booking);
  for (const bookingId of [booking.id, "nonsense", ""]) {
    const answer = await start(alley, [2], { bookingId });
    expectProblem(answer, 404, "not-found", /no booking/);
    expect(answer.body.errors).toMatchObject([{ pointer: "/bookingId" }]);
  }
});

test("a seating can be taken back, which changes no game, but cannot be made by an edit", async () => {
  const alley = await api.openAlley();
  const booking = await book(alley, "Maya", [1], -1, 1);
  const { body: game } = await start(alley, [1], { bookingId: booking.id });
  expect((await edit(alley, booking, { seated: false })).body).toEqual({ ...booking, version: 2 });
  await held.deliverStream();
  expect(await read(alley, booking)).toEqual({ ...booking, version: 2 });
  expect((await alley.at("GET", `/v1/games/${game.id}`)).body.lanes).toEqual([1]);
  expectProblem(await edit(alley, booking, { seated: true }), 400, "invalid-request", /start a game/);
});

test("a booking's note and id reach no game, board or log", async () => {
  const alley = await api.openAlley();
  const { id: bookingId } = await book(alley, "Maya", [1], -1, 1);
  const refusal = await start(alley, [1]);
  const game = await start(alley, [1], { bookingId });
  await alley.at("POST", "/bookings", { ...details("Bo", [2], 1, 2), note: `${PHONE}\u0000` });
  const paths = [`/v1/boards/${alley.boardId}`, `/v1/games/${game.body.id}/events`, "/log", ""];
  const answers = [refusal, game, ...(await Promise.all(paths.map((path) => alley.at("GET", path))))];
  await held.deliverStream();
  expect(JSON.stringify([answers.map(({ text }) => text), log])).not.toMatch(
    new RegExp(`${PHONE}|${bookingId}`),
  );
});

describe("removing a lane", () => {
  const shrink = (alley) => alley.at("PATCH", "", { laneCount: 2 });
  const laneCountOf = async (alley) => (await alley.at("GET", "")).body.laneCount;

  test("is refused while it has a booking to come, but not for a past one", async () => {
    const alley = await api.openAlley();
    const past = await book(alley, "Over", [4], -2, -1);
    const coming = await book(alley, "Maya", [2, 3], 500, 501);
    expectProblem(await shrink(alley), 409, "lane-busy", /Lane 3 is booked for Maya/);
    await edit(alley, coming, { lanes: [1, 2] });
    expect((await shrink(alley)).body.laneCount).toBe(2);
    expect((await edit(alley, past, { note: "" })).status).toBe(200);
    expectProblem(await edit(alley, past, { until: hour(1) }), 404, "not-found", /1 to 2/);
  });

  test("gives way to a booking that is made just before its write", async () => {
    const alley = await api.openAlley();
    const answer = await held.overtake(
      writeOf("alley"),
      () => book(alley, "A", [4], 1, 2),
      () => shrink(alley),
    );
    expectProblem(answer, 409, "lane-busy");
    await held.deliverStream();
    expect([await laneCountOf(alley), (await tryToBook(alley, "B", [3], 1, 2)).status]).toEqual([4, 201]);
  });

  test("refuses a booking that had checked its lanes already", async () => {
    const alley = await api.openAlley();
    const answer = await held.overtake(
      writeOf("bookings"),
      () => shrink(alley),
      () => tryToBook(alley, "A", [4], 1, 2),
    );
    expectProblem(answer, 404, "not-found", /1 to 2/);
    expect([await laneCountOf(alley), await booked(alley)]).toEqual([2, ""]);
  });
});

test("a booking moves with its game, unless another is in the way, and the board has only its times", async () => {
  const alley = await api.openAlley(6);
  const booking = await book(alley, "A", [1, 2], 0, 2);
  await book(alley, "B", [4], 1, 3);
  await book(alley, "C", [4], 5, 6);
  const game = await alley.start({ players: ["Jo"], lanes: [1], bookingId: booking.id });
  const moveTo = async (...lanes) => {
    expect((await alley.at("PUT", `/games/${game.id}/lanes`, { lanes, replace: false })).status).toBe(200);
    return read(alley, booking);
  };
  expect(await moveTo(5)).toMatchObject({ lanes: [2, 5], seatedLanes: [5], note: PHONE });
  expect(await moveTo(6)).toMatchObject({ lanes: [2, 6], seatedLanes: [6] });
  expect(await moveTo(4)).toMatchObject({ lanes: [2, 6] });
  expect((await alley.at("GET", `/v1/boards/${alley.boardId}`)).body.reserved).toEqual([
    { lane: 2, from: hour(0), until: hour(2) },
    { lane: 4, from: hour(1), until: hour(3) },
    { lane: 6, from: hour(0), until: hour(2) },
  ]);
});
