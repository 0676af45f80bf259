// Fuzzes the API with requests that fit or nearly fit the OpenAPI schemas, and with stored items that are
// damaged.

import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { openApiDocument } from "../../functions/entry/api/document.ts";
import { EXAMPLES } from "../../functions/entry/api/schemas.ts";
import { games } from "../../functions/games/keeper.ts";
import { journalWithChecksum, readGameItem } from "../../functions/keeper/record.ts";
import { Problem } from "../../functions/problem.ts";
import { formatOne } from "../harness/format-1.ts";
import { both, openLeague } from "../harness/league.ts";
import { useWatchedService } from "../harness/service.ts";
import { takeSnapshot } from "../harness/snapshot.ts";

const { FUZZ_FACTOR = "1" } = process.env;
const watched = useWatchedService();
const { api } = watched;
const document = openApiDocument({ publicUrl: "" });
const resolved = (part) =>
  part.$ref
    ? part.$ref
        .split("/")
        .slice(1)
        .reduce((node, name) => node[name], document)
    : part;
const JUNK = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom(null, "", [], {}, -0, 1e308, "\ud800", "\u0000", "9".repeat(500)),
);
const TEXTS = ["Jo", "X 7/", "9-", "7", "S8/", "2026-12-25", "2026-12-25T19:00:00Z", "0".repeat(24)];

// Generates mostly values that the schema allows, so that a request gets past validation and reaches the rules.
function near(part) {
  const {
    type,
    format,
    properties,
    required,
    items,
    minimum,
    maximum,
    minItems,
    maxItems,
    enum: words,
  } = resolved(part);
  const mostly = (inside, ...outside) => fc.oneof({ weight: 25, arbitrary: inside }, ...outside, JUNK);
  if (words) return mostly(fc.constantFrom(...words));
  if (type === "boolean") return mostly(fc.boolean());
  if (format === "date")
    return mostly(fc.constantFrom("2026-12-25", "2028-02-29", "9997-12-31"), fc.constantFrom(...TEXTS));
  if (type === "string") return mostly(fc.constantFrom(...TEXTS), fc.string({ unit: "binary" }));
  if (type === "integer" || type === "number") {
    return mostly(
      fc.integer({ min: Math.max(minimum, -10), max: Math.min(maximum, 10) }),
      { weight: 12, arbitrary: fc.integer({ min: Math.max(minimum, 1), max: Math.max(minimum, 2) }) },
      fc.constantFrom(minimum - 1, maximum, maximum + 1, minimum + 0.5),
    );
  }
  if (type === "array") {
    const edges = fc
      .tuple(near(items), fc.constantFrom(0, maxItems, maxItems + 1))
      .map(([item, length]) => Array(length).fill(item));
    return mostly(fc.array(near(items), { minLength: minItems, maxLength: Math.max(minItems, 2) }), edges);
  }
  if (!properties) return mostly(fc.dictionary(fc.string(), fc.constantFrom(...TEXTS, ""), { maxKeys: 3 }));
  const optional = Object.keys(properties).filter((name) => !required.includes(name));
  const withFields = (names) =>
    fc.record(Object.fromEntries(names.map((name) => [name, near(properties[name])])));
  return mostly(
    fc
      .subarray(optional, { maxLength: Math.min(2, optional.length) })
      .chain((some) => withFields([...required, ...some])),
  );
}

// A random body with deep nesting is seldom valid, so some bodies are the documented example with one part
// changed.
function bodiesNear(schema, example) {
  return fc.oneof({ weight: 2, arbitrary: near(schema) }, withOnePartChanged(example, schema));
}

function withOnePartChanged(value, part) {
  const { properties = {}, items } = resolved(part);
  if (typeof value !== "object" || !(items || Object.keys(properties).length > 0)) return near(part);
  const changes = Object.keys(items ? value : properties).map((name) =>
    withOnePartChanged(value[name], items ?? properties[name]).map((changed) =>
      Object.assign(structuredClone(value), { [name]: changed }),
    ),
  );
  return fc.oneof(fc.constant(value), ...changes);
}

const OPERATIONS = Object.entries(document.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => [
    operation.operationId,
    method.toUpperCase(),
    path,
    operation,
  ]),
);

let evening = {};
let snapshot = {};

// Creates one of everything that a path can name, in a state in which each operation's example is accepted.
beforeAll(async () => {
  const alley = await api.openAlley(8);
  const bowler = await alley.addBowler();
  const game = await alley.start({ players: [{ name: "Jo", notation: "X 7/ 9" }, "Al"], lanes: [1] });
  await api.bowlAll(game, [0]);
  const over = await alley.start({ players: [{ bowlerId: bowler.id, total: 150 }] });
  const playedAgain = await alley.start({ players: [{ name: "Al", total: 150 }] });
  await api.change(playedAgain, "POST", "/next");
  const { body: dice } = await api.create({ players: ["A", "B", "C"] }, {}, "/v1/cslam/games");
  await api.send("POST", `/v1/cslam/games/${dice.id}/rolls`, { token: dice.token, body: {} });
  const { body: pinsetter } = await alley.at("POST", "/lanes/1/token");
  const account = await api.openAccount("Jo");
  const { id: myGame } = await account.start({
    players: [
      { me: true, total: 150 },
      { name: "Al", total: 140 },
    ],
  });
  const league = await openLeague(api, { alley, plan: { firstLane: 3 } });
  await league.enter(1, 2, both(2, 100));
  const { body: memberCode } = await league.at("POST", "/members/3/invites");
  await account.at("POST", "/leagues", { code: memberCode.code });
  const { body: payment } = await league.at("POST", "/payments", { member: 2, cents: 1500 });
  const { body: invite } = await api.change(game, "POST", "/invites", {});
  const { body: imported } = await api.send("POST", "/v1/imports", {
    token: account.token,
    body: EXAMPLES.NewImport,
  });
  const { body: member } = await alley.at("POST", "/staff", { name: "Dee", role: "desk" });
  const { body: booking } = await alley.at("POST", "/bookings", { ...EXAMPLES.NewBooking, lanes: [5] });
  const { body: waiting } = await alley.at("POST", "/waiting", EXAMPLES.NewWaitingEntry);
  evening = {
    booking,
    waiting,
    member,
    imported,
    alley,
    bowler,
    game,
    over,
    playedAgain,
    dice,
    pinsetter,
    account: { ...account, id: myGame },
    league,
    invite,
    memberCode,
    payment,
  };
  snapshot = await takeSnapshot(watched);
});
afterAll(() => snapshot.close());

/** Returns the id and the token to use with a path. */
function ticketFor(path) {
  const { alley, bowler, game, over, dice, pinsetter, account, league, imported } = evening;
  const tickets = {
    alleys: alley,
    leagues: { id: league.id, token: alley.token },
    bowlers: { id: bowler.id, token: alley.token },
    games: { id: path.endsWith("/next") ? over.id : game.id, token: alley.token },
    cslam: dice,
    lanes: { id: alley.lanes[0].laneId, token: pinsetter.token },
    boards: { id: alley.boardId },
    me: path.includes("/leagues") ? { ...account, id: league.id } : account,
    joins: account,
    known: account,
    imports: { id: imported.id, token: account.token },
  };
  return tickets[path.split("/")[2]] ?? alley;
}

/**
 * Returns the document's example. If that names something that does not exist here, such as a bowler, a real
 * one is used.
 */
function exampleFor({ operationId, requestBody }) {
  const { bowler, game, invite } = evening;
  const lineups = [{ team: 1, lines: [{ member: 1 }, { member: 2, blind: true }] }];
  const fitted = {
    join: { code: invite.code },
    joinLeague: { code: evening.memberCode.code },
    setLane: { gameId: game.id },
    setRegular: { bowlerId: bowler.id },
    createAlleyGame: { players: [{ bowlerId: bowler.id }, { name: "Al" }], lanes: [7, 8] },
    setScores: both(1, 177, "b"),
    startMatch: { lineups },
    setLineups: { lineups },
  };
  return fitted[operationId] ?? requestBody?.content["application/json"].example;
}

const ODD = fc.constantFrom("0", "-1", "11", "201", "1e1", "x", "%00", "%F0%9F%8E%B3", "9".repeat(400));

function requestsNear(path, operation) {
  const { requestBody, parameters } = operation;
  const schema = requestBody?.content["application/json"].schema;
  const inPath = (usual) => fc.oneof({ weight: 8, arbitrary: fc.constant(usual) }, ODD);
  const queries = parameters
    .filter((each) => each.in === "query")
    .map(({ name, schema }) => [name, near(schema).map((value) => JSON.stringify(value).replaceAll('"', ""))]);
  return fc.record({
    id: inPath(ticketFor(path).id),
    number: inPath("1"),
    query: fc.record(Object.fromEntries(queries), { requiredKeys: [] }),
    body: schema ? bodiesNear(schema, exampleFor(operation)) : fc.constant(undefined),
    headers: fc.oneof(
      { weight: 5, arbitrary: fc.constant({}) },
      fc.dictionary(fc.constantFrom("if-match", "if-none-match", "idempotency-key"), fc.string()),
    ),
  });
}

function idFor(method, path) {
  return method === "DELETE" && path.endsWith("/next") ? evening.playedAgain.id : ticketFor(path).id;
}

async function send(method, path, { id = idFor(method, path), number = "1", query, body, headers }) {
  await watched.service.settled();
  watched.proxy.reset();
  const url = path
    .replace(/\{(id|laneId|boardId)\}/, id)
    .replace("{gameId}", path.includes("laneless") ? evening.over.id : evening.game.id)
    .replace("{staffId}", number === "1" ? evening.member.id : number)
    .replace("{bookingId}", number === "1" ? evening.booking.id : number)
    .replace("{entryId}", number === "1" ? evening.waiting.id : number)
    .replace("{paymentId}", number === "1" ? evening.payment.id : number)
    .replace("{key}", number === "1" ? EXAMPLES.Night.key : number)
    .replace(/\{\w+\}/g, number);
  return api.send(method, `${url}?${new URLSearchParams(query)}`, {
    body,
    headers,
    token: ticketFor(path).token,
  });
}

/**
 * Checks that the fuzzer can get into the route. A route that refused every request, with a 404 for example,
 * would pass without being tested.
 */
async function expectToAcceptItsExample(method, path, operation) {
  const { status, text } = await send(method, path, { body: exampleFor(operation) });
  expect(status, text).toBeLessThan(300);
}

test.each(OPERATIONS)(
  "%s accepts its example, never answers 500, and writes nothing when it refuses",
  async (_, method, path, operation) => {
    await snapshot.restore();
    await expectToAcceptItsExample(method, path, operation);
    await snapshot.restore();
    const property = fc.asyncProperty(requestsNear(path, operation), async (request) => {
      const { status } = await send(method, path, request);
      expect(status).toBeLessThan(500);
      if (status >= 400)
        expect(watched.proxy.calls.filter(({ operation }) => !/Get|Query/.test(operation))).toEqual([]);
      // After a deletion or a replaced token, every later request would be refused before it reached the route.
      else if (method === "DELETE" || path.endsWith("/token")) await snapshot.restore();
    });
    await fc.assert(property, { numRuns: (operation.requestBody ? 40 : 15) * Number(FUZZ_FACTOR) });
  },
);

test("a route that always answered 404 would be found", async () => {
  await expect(expectToAcceptItsExample("GET", "/v1/nowhere", {})).rejects.toThrow(/404 to be less than 300/);
});

const ITEM = formatOne().items.find(({ sk, journal }) => sk.S === "game" && journal);

function shown(item) {
  try {
    const stored = readGameItem(item);
    return stored.deleted === undefined
      ? games.show(stored, { publicUrl: "", liveUrl: "" }).players
      : "deleted";
  } catch (error) {
    if (error instanceof Problem) return error.code;
    throw error;
  }
}

test("a damaged item is refused, or else scores exactly as it did", () => {
  const value = fc.oneof(
    fc.constant(undefined),
    fc.record({ S: fc.string() }),
    fc.record({ N: fc.oneof(fc.integer(), fc.double(), fc.maxSafeInteger()).map(String) }),
    fc.record({ B: fc.uint8Array() }),
    fc
      .tuple(fc.nat(ITEM.journal.B.length - 1), fc.nat(7))
      .map(([at, bit]) => ({ B: ITEM.journal.B.with(at, ITEM.journal.B[at] ^ (1 << bit)) })),
  );
  fc.assert(
    fc.property(fc.constantFrom(...Object.keys(ITEM), "expires"), value, (name, damage) => {
      expect(["unreadable-game", shown(ITEM)]).toContainEqual(shown({ ...ITEM, [name]: damage }));
    }),
    { numRuns: 3000 },
  );
});

test("even nonsense with a right checksum is refused or shown, never a crash", () => {
  const journal = Buffer.from(ITEM.journal.B.subarray(0, -4));
  const setups = fc.oneof({ weight: 5, arbitrary: fc.constant(ITEM.setup.S) }, fc.json(), fc.string());
  fc.assert(
    fc.property(setups, fc.nat(journal.length - 1), fc.nat(255), (setup, at, byte) => {
      const item = {
        ...ITEM,
        setup: { S: setup },
        journal: { B: journalWithChecksum({ setup, journal: Buffer.from(journal.with(at, byte)) }) },
      };
      expect(shown(item)).toSatisfy((players) => players === "unreadable-game" || Array.isArray(players));
    }),
    { numRuns: 3000 },
  );
});
