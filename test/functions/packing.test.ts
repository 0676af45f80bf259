// The bytes that each set-up and event is packed into, and the oldest storage format that can hold it.

import { expect, test } from "vitest";
import { judgeSetup } from "../../domain/bowling/setup.ts";
import {
  formatOfEvent,
  formatOfSetup,
  packBowlingEvent,
  packBowlingSetup,
  unpackBowlingEvent,
  unpackBowlingSetup,
} from "../../functions/games/packing.ts";
import { packEntry, readJournal } from "../../functions/keeper/journal.ts";
import { given } from "../harness/rulings.ts";

const STAMP = { at: 0, key: 0, request: 0 };
const hexOf = (text) => Buffer.from(text).toString("hex");

test.each([
  [{ type: "bowls", deliveries: [{ player: 2, frame: 3, ball: { pins: 7 } }] }, 1, "11", "0237"],
  [{ type: "correction", player: 2, frame: 3, balls: [] }, 1, "12", "0203"],
  [{ type: "undo" }, 1, "03", ""],
  [{ type: "player-added", player: { name: "A", line: [] } }, 1, "64", hexOf('{"name":"A"}')],
  [{ type: "player-changed", player: 2, changes: { name: "A" } }, 1, "6d", `02${hexOf('{"name":"A"}')}`],
  [{ type: "take-back", player: 100, frame: 10 }, 2, "16", "640a"],
  [{ type: "end", players: [1, 100] }, 2, "1f", "070164"],
  [{ type: "next", id: "id" }, 2, "1f", `08${hexOf("id")}`],
  [{ type: "game-changed", changes: { maxGames: 4 } }, 2, "7f", `09${hexOf('{"maxGames":4}')}`],
  [{ type: "regular-changed", player: 2, regular: "id" }, 2, "27", `0a02${hexOf("id")}`],
  [{ type: "regular-changed", player: 2 }, 2, "17", "0a02"],
])("%j needs format %i, and has the tag %s and the bytes %s", (event, format, tag, bytes) => {
  const entry = packEntry({ ...STAMP, ...packBowlingEvent(event) });
  expect([formatOfEvent(event), entry.toString("hex")]).toEqual([format, `${tag}${"00".repeat(10)}${bytes}`]);
  expect(readJournal(Buffer.concat([entry, entry])).map(unpackBowlingEvent)).toEqual([event, event]);
});

test("a journal keeps any kind up to 255, and one that means nothing is refused", () => {
  const entry = { ...STAMP, kind: 255, payload: Buffer.alloc(0) };
  expect(readJournal(packEntry(entry))).toEqual([entry]);
  expect(() => unpackBowlingEvent(entry)).toThrow("No event is of kind 255.");
});

test("a set-up that uses nothing new is written as format 1 wrote it, and without its regulars", () => {
  const players = [{ name: "A", handicap: 9, lineup: ["B"], notation: "X" }];
  const setup = given(judgeSetup({ players, scoring: "world", order: "free" }));
  const linked = { ...setup, players: [{ ...setup.players[0], regular: "id" }] };
  expect([formatOfSetup(linked), packBowlingSetup(linked)]).toEqual([
    1,
    '{"players":[{"name":"A","handicap":9,"lineup":["B"],"balls":"ABo="}],"scoring":"world","order":"free"}',
  ]);
});

test.each([
  { players: [{ name: "A", line: [] }], maxGames: 3 },
  { players: [{ name: "A", startsOn: "left", line: [] }], order: "pair" },
  { players: [{ name: "A", seat: 2, line: [] }], series: { number: 2, first: "one", previous: "one" } },
])("%j needs format 2, and reads back", (setup) =>
  expect([formatOfSetup(setup), unpackBowlingSetup(packBowlingSetup(setup))]).toEqual([2, setup]),
);
