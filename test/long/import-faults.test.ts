// An import's requests that die partway or overtake each other, and games that have expired.

import { expect, test } from "vitest";
import { isWrite, sortKeyOf, useHeldService } from "../harness/held-service.ts";
import { importText, newAccount, seriesListed } from "../harness/importing.ts";

const held = useHeldService({ retentionDays: 1 });
const DAY = "2026-03-03";
const night = (...totals) => `Date,Game 1,Game 2\n${DAY},${totals}\n`;
const account = () => newAccount(held.gateway.url, "Ann", { attempts: 1 });

/** Returns an import of the account's, and a function that stores its one night. */
async function begin(ann) {
  const { id } = await ann.imports.create({}, { name: "a.csv", from: DAY, to: DAY });
  const gameOf = (total, index) => ({
    playedOn: DAY,
    follows: index > 0,
    players: [{ name: "Ann", bowlerId: ann.bowlerId, total, was: index || undefined }],
  });
  return {
    id,
    store: (...totals) => ann.imports.setNight({}, { id, key: `${DAY}.a` }, { games: totals.map(gameOf) }),
  };
}

test("a correction that dies after any of its writes leaves the old night or the new one, whole", async () => {
  const seen = new Set();
  for (let writes = 0, denied = "none"; denied; writes += 2) {
    const ann = await account();
    await (await begin(ann)).store(101, 102);
    await held.deliverStream();
    const { store } = await begin(ann);
    denied = await held.cutOff(writes, () => store(201, 202).catch(() => {}));
    expect(await held.deliverStream()).toBe(true);
    const [series, ...others] = await seriesListed(ann);
    expect([others, (await ann.me.getStats()).pinfall]).toEqual([[], writes === 0 ? 203 : 403]);
    seen.add(series);
  }
  expect([...seen]).toEqual([`${DAY} Ann 101 102`, `${DAY} Ann 201 202`]);
});

test("a file that is imported again before the stream has finished a dead request is neither doubled nor dropped", async () => {
  const ann = await account();
  await importText(ann, night(101, 102));
  // The first three writes are the import, its listing and the night, so none of the games has been touched.
  await held.cutOff(3, () => expect(importText(ann, night(201, 202))).rejects.toThrow(/Line 2: .*again/));
  expect(await importText(ann, night(201, 202))).toMatchObject({ added: 0, there: 2 });
  expect(await importText(ann, night(101, 102), { removeMissing: true })).toMatchObject({ changed: 2 });
  await held.deliverStream();
  expect(await seriesListed(ann)).toEqual([`${DAY} Ann 101 102`]);
  expect((await ann.imports.list()).items).toMatchObject([
    { status: "finished" },
    { status: "finished" },
    { status: "finished" },
  ]);
});

test.each([
  ["its night", (call) => isWrite(call) && sortKeyOf(call).startsWith("night#")],
  ["its games", (call) => isWrite(call) && sortKeyOf(call) === "game"],
])("an import that is undone just before a request writes %s leaves nothing", async (_, isWanted) => {
  const ann = await account();
  const { id, store } = await begin(ann);
  const undo = () => ann.imports.undo({}, id).then(held.deliverStream);
  await held.overtake(isWanted, undo, () => store(101, 102));
  await held.deliverStream();
  expect([await seriesListed(ann), (await ann.me.getStats()).games]).toEqual([[], 0]);
  expect(await ann.imports.get({}, id)).toMatchObject({ status: "undone" });
});

test("a night whose games have expired is still there, and can be corrected and undone", async () => {
  const ann = await account();
  await importText(ann, night(101, 102));
  await ann.changeGame((await ann.me.listGames()).items[0], { playedAt: `${DAY}T20:00:00Z` });
  await held.deliverStream();
  held.skewMs = 2 * 86_400_000;
  expect(await seriesListed(ann)).toEqual([]);
  for (const fileName of ["scores.csv", "copy.csv"])
    expect(await importText(ann, night(101, 102), { fileName })).toMatchObject({ there: 2 });
  const { importId } = await importText(ann, night(101, 112));
  await held.deliverStream();
  expect(await ann.me.getStats()).toMatchObject({ games: 2, pinfall: 213 });
  await ann.imports.undo({}, importId);
  await held.deliverStream();
  expect(await ann.me.getStats()).toMatchObject({ games: 2, pinfall: 203 });
  expect(await seriesListed(ann)).toEqual([`${DAY} Ann 101 102`]);
});
