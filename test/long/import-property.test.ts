// A dated file is edited, extended, reordered and imported again and again, with interruptions and new tokens. The account or
// the alley must always end with exactly the file's games.

import { randomUUID } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { PinfallClient } from "../../clients/client/index.ts";
import { groupBy } from "../../domain/group-by.ts";
import { importText, newAccount, seriesListed, undo } from "../harness/importing.ts";
import { useWatchedService } from "../harness/service.ts";

const { FUZZ_FACTOR = "1" } = process.env;
const watched = useWatchedService();

// There are few days and scores, so that rows often repeat, and nights often equal each other.
const DAYS = fc.constantFrom("2026-03-03", "2026-03-04", "2026-03-10", "2026-04-01");
const SCORES = fc.constantFrom(150, 160, 170, 171);
const ROW = fc.record({ day: DAYS, name: fc.constantFrom("Ann", "Bob"), score: SCORES });
const AT = fc.nat(20);

const EDIT = fc.oneof(
  fc.record({ add: fc.array(ROW, { minLength: 1, maxLength: 3 }), at: AT }),
  fc.record({ change: fc.oneof(fc.record({ score: SCORES }), fc.record({ day: DAYS }), ROW), at: AT }),
  fc.record({ remove: fc.constant(true), at: AT }),
  fc.record({ moveTo: AT, at: AT }),
);

const ROUND = fc.record({
  edits: fc.array(EDIT, { maxLength: 3 }),
  newToken: fc.boolean(),
  deletes: fc.option(AT, { freq: 2 }),
  // The signal goes after this many changing requests. The last may reach the server, and lose only its reply.
  cut: fc.option(fc.record({ after: fc.nat(4), isDelivered: fc.boolean() }), { freq: 2 }),
  // An import that was cut off may be left so, and the file edited again.
  goesOn: fc.boolean(),
});

function edited(rows, { add, change, remove, moveTo, at }) {
  const index = at % rows.length;
  if (add) return rows.toSpliced(at, 0, ...add);
  if (change) return rows.with(index, { ...rows[index], ...change });
  if (remove) return rows.length > 1 ? rows.toSpliced(index, 1) : rows;
  return rows.toSpliced(index, 1).toSpliced(moveTo, 0, rows[index]);
}

/** Works out the series that the rows should give, without any of the importer's code. */
function seriesIn(rows) {
  const nights = groupBy(rows, ({ day, name }) => `${day} ${name}`);
  return [...nights].map(([night, games]) => `${night} ${games.map(({ score }) => score).join(" ")}`).sort();
}

function signalThatGoes({ after, isDelivered }) {
  let sent = 0;
  return async (url, init) => {
    const number = init.method === "GET" ? sent : ++sent;
    if (number <= after) return fetch(url, init);
    if (number === after + 1 && isDelivered) await fetch(url, init);
    // A failure that the client would retry would only make the test wait.
    return Response.json(
      { status: 400, code: "invalid-request", title: "", detail: "No signal." },
      { status: 400 },
    );
  };
}

const OWNERS = {
  async account(url) {
    let { token } = await newAccount(url);
    const connect = (options) => new PinfallClient({ url, account: token, ...options });
    const renew = async (next) => {
      await connect().me.replaceToken(next);
      token = next;
    };
    const pinfall = async () => (await connect().me.getStats()).pinfall;
    const games = async () => (await connect().me.listGames()).items;
    return {
      connect,
      renew,
      pinfall,
      games,
      target: {},
      rowsOf: (rows) => rows.map((row) => ({ ...row, name: "Ann" })),
    };
  },
  async alley(url) {
    const connect = (options) => new PinfallClient({ url, ...options });
    const { alleys } = connect();
    const target = { alley: await alleys.create({ name: "Star Lanes", laneCount: 2 }), addRegulars: true };
    const renew = async (next) => {
      target.alley = await alleys.replaceToken(target.alley, next);
    };
    const pinfall = async () => {
      const all = await Promise.all(
        (await alleys.listBowlers(target.alley)).items.map(({ id }) => alleys.getStats(id)),
      );
      return all.reduce((sum, stats) => sum + stats.pinfall, 0);
    };
    const games = async () =>
      (await alleys.listGames(target.alley)).items.map(({ id }) => ({ id, token: target.alley.token }));
    return { connect, renew, pinfall, games, target, rowsOf: (rows) => rows };
  },
};

async function playOut(owner, first, rounds) {
  const { connect, target } = owner;
  let rows = first;
  const text = () =>
    ["Date,Bowler,Score", ...owner.rowsOf(rows).map(({ day, name, score }) => `${day},${name},${score}`)].join(
      "\n",
    );
  const importNow = (options) => importText(connect(options), text(), { ...target, removeMissing: true });
  const expectTheFile = async () =>
    expect(await seriesListed(connect(), target.alley)).toEqual(seriesIn(owner.rowsOf(rows)));
  for (const { edits, newToken, deletes, cut, goesOn } of rounds) {
    rows = edits.reduce(edited, rows);
    if (newToken) await owner.renew(randomUUID());
    const doomed = deletes === null ? [] : (await owner.games()).slice(deletes % 4).slice(0, 1);
    for (const { id, token } of doomed) await connect().deleteGame({ id, token });
    if (cut)
      await importNow({ fetch: signalThatGoes(cut) }).catch((error) =>
        expect(error.message).toMatch(/No signal/),
      );
    await watched.service.settled();
    if (!cut || goesOn) await importNow().then(expectTheFile);
  }
  await importNow().then(expectTheFile);
  expect(await importNow()).toMatchObject({ added: 0, changed: 0, removed: 0, there: rows.length });
  await watched.service.settled();
  expect(await owner.pinfall()).toBe(rows.reduce((sum, { score }) => sum + score, 0));
}

test.each(Object.keys(OWNERS))(
  "an %s ends with exactly the file's games, and with none once all is undone",
  async (kind) => {
    const property = fc.asyncProperty(
      fc.array(ROW, { minLength: 2, maxLength: 6 }),
      fc.array(ROUND, { minLength: 3, maxLength: 5 }),
      fc.boolean(),
      async (rows, rounds, oldestFirst) => {
        const owner = await OWNERS[kind](watched.service.url);
        await playOut(owner, rows, rounds);
        const { alley } = owner.target;
        const { items } = await owner.connect().imports.list({ alley });
        for (const { id } of oldestFirst ? items.toReversed() : items)
          await undo(owner.connect(), id, { alley });
        await watched.service.settled();
        expect([await owner.games(), await owner.pinfall()]).toEqual([[], 0]);
      },
    );
    await fc.assert(property, { numRuns: 6 * Number(FUZZ_FACTOR) });
  },
  180_000 * Number(FUZZ_FACTOR),
);
