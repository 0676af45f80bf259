// Which games make a legal night, and how a file's night is matched with those that are there.

import { expect, test } from "vitest";
import { countsOf, matchNights } from "../../../domain/import/matching.ts";
import { judgeNight } from "../../../domain/import/night.ts";

const OWNER = { link: "regular", names: [] };
const ANN = { name: "Ann", total: 150, bowlerId: "ann" };
const BOB = { name: "Bob", total: 140 };

test("a player keeps their seat when they change places, and a gap keeps its number", () => {
  const second = {
    follows: true,
    number: 3,
    players: [
      { ...BOB, was: 2 },
      { ...ANN, was: 1 },
    ],
  };
  expect(judgeNight([{ players: [ANN, BOB] }, second], OWNER).value[1]).toMatchObject({
    number: 3,
    players: [{ seat: 2 }, { seat: 1, regular: "ann" }],
  });
});

test.each([
  [[{ follows: true, players: [ANN] }], /Game 1: No game comes before/],
  [[{ players: [ANN, ANN] }], /only once/],
  [[{ players: [{ ...ANN, was: 1 }] }], /Each `was`/],
  [[{ players: [ANN] }, { follows: true, players: [{ ...ANN, was: 2 }] }], /Game 2: Each `was`/],
  [[{ players: [ANN] }, { follows: true, scoring: "no-tap", players: [ANN] }], /one scoring/],
  [
    [
      { number: 2, players: [ANN] },
      { follows: true, number: 2, players: [ANN] },
    ],
    /must be higher/,
  ],
  [
    [
      { number: 24, players: [ANN] },
      { follows: true, players: [ANN] },
    ],
    /24 at most/,
  ],
  [Array(4).fill({ players: Array(76).fill(BOB) }), /300 players at most/],
])("night %# is refused", (games, reason) => expect(judgeNight(games, OWNER).detail).toMatch(reason));

const DAY = "2026-03-03";

/** A score is a total, or a total and its balls, as in "150:a". Each string is one series. */
function gamesOf(series, key = "") {
  return series
    .split(" ")
    .filter(Boolean)
    .map((score, index) => {
      const [total, balls] = score.split(":");
      const players = [{ name: "Ann", bowlerId: "ann", total: Number(total), balls }];
      return {
        key: key + index,
        series: key,
        number: index + 1,
        day: DAY,
        days: [DAY],
        fingerprint: score,
        players,
      };
    });
}

test.each([
  // The file, what it had before, what is there from elsewhere, and then: added, there, changed, removed.
  ["150 160", "", "160 170 150", [0, 2, 0, 0]],
  ["150 150", "", "150", [2, 0, 0, 0]],
  ["150:a", "", "150", [0, 1, 0, 0]],
  ["150:a", "", "150:b", [1, 0, 0, 0]],
  ["150 150:a", "", "150:a 150:b", [0, 2, 0, 0]],
  ["150 160 170", "150 170", "", [1, 2, 0, 0]],
  ["150 165", "150 160 170", "", [0, 1, 1, 1]],
  ["160 150", "150 160", "", [0, 0, 2, 0]],
  ["150 160 170", "150 160", "170", [0, 3, 0, 0]],
  ["150 160 170", "150 160", "100 170", [1, 2, 0, 0]],
])("%s, after %j, beside %j, counts %j", (file, before, elsewhere, expected) => {
  const filed = gamesOf(file).map(({ day, fingerprint, players }) => ({ day, fingerprint, players }));
  const earlier = { place: DAY, keys: [], games: gamesOf(before, "own") };
  const present = [...earlier.games, ...gamesOf(elsewhere, "other")];
  const [verdict] = matchNights([{ place: DAY, games: filed }], [earlier], present).verdicts;
  const { added, there, changed, removed } = countsOf(verdict);
  expect([added, there, changed, removed]).toEqual(expected);
});
