// A game's history: what each event shows, and which events an undo cancelled.

import { expect, test } from "vitest";
import { historyOf } from "../../../domain/bowling/history.ts";
import { gameOf } from "../../harness/rulings.ts";

const delivery = (player, frame, pins, more) => ({ player, frame, ball: { pins, ...more } });
const marked = (player, frame, ball, pins, mark, more) => ({ player, frame, ball, pins, mark, ...more });

test("each event says what it did, and each undo what it cancelled", () => {
  const late = { name: "C", handicap: 9, lineup: ["D"], line: [[{ pins: 10 }], [{ pins: 8, split: true }]] };
  const events = [
    {
      type: "bowls",
      deliveries: [
        delivery(1, 1, 7),
        delivery(2, 1, 4),
        delivery(1, 1, 3),
        delivery(1, 2, 10, { simulated: true }),
      ],
    },
    { type: "correction", player: 2, frame: 1, balls: [{ pins: 10 }] },
    { type: "player-added", player: late },
    { type: "undo" },
    { type: "undo" },
    { type: "player-added", player: { name: "E", line: [] } },
    { type: "player-changed", player: 2, changes: { name: "Bea" } },
  ];
  const bowls = [
    marked(1, 1, 1, 7, "7"),
    marked(2, 1, 1, 4, "4"),
    marked(1, 1, 2, 3, "/"),
    marked(1, 2, 1, 10, "X", { simulated: true }),
  ];
  expect(historyOf(gameOf(["A", "B"]), events)).toEqual([
    { version: 1, type: "bowls", bowls },
    {
      version: 2,
      type: "correction",
      undone: true,
      player: 2,
      frame: 1,
      balls: [{ pins: 10, mark: "X" }],
      replaced: [{ pins: 4, mark: "4" }],
    },
    {
      version: 3,
      type: "player-added",
      undone: true,
      player: 3,
      name: "C",
      handicap: 9,
      lineup: ["D"],
      notation: "X S8",
    },
    { version: 4, type: "undo", undoes: 3 },
    { version: 5, type: "undo", undoes: 2 },
    { version: 6, type: "player-added", player: 3, name: "E" },
    { version: 7, type: "player-changed", player: 2, name: "Bea" },
  ]);
});

test("an undo passes over what lasts, and no bowler's id is shown", () => {
  const events = [
    { type: "take-back", player: 1, frame: 1 },
    { type: "end", players: [1, 2] },
    { type: "next", id: "second" },
    { type: "game-changed", changes: { maxGames: 4 } },
    { type: "regular-changed", player: 2, regular: "bowler-b" },
    { type: "undo" },
    { type: "undo" },
  ];
  expect(historyOf(gameOf([{ name: "A", notation: "7/" }, "B"]), events)).toEqual([
    { version: 1, type: "take-back", undone: true, player: 1, frame: 1, replaced: [{ pins: 3, mark: "/" }] },
    { version: 2, type: "end", undone: true, players: [1, 2] },
    { version: 3, type: "next", gameId: "second" },
    { version: 4, type: "game-changed", maxGames: 4 },
    { version: 5, type: "regular-changed", player: 2 },
    { version: 6, type: "undo", undoes: 2 },
    { version: 7, type: "undo", undoes: 1 },
  ]);
});
