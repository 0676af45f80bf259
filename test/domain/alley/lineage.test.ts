// Which frames are lineage, and when and where each counts.

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bowledFramesOf } from "../../../domain/alley/bowled-frames.ts";
import { countsOf, csvLineage, judgeRange, lineageOf, quarterOf } from "../../../domain/alley/lineage.ts";
import { decideCorrection, decideTakeBack, decideUndo } from "../../../domain/bowling/correction.ts";
import { evolve, replay, startGame } from "../../../domain/bowling/game.ts";
import { partyChanged } from "../../../domain/bowling/party.ts";
import { judgeSetup } from "../../../domain/bowling/setup.ts";
import { turnOf, whoseTurn } from "../../../domain/bowling/turn.ts";
import { calendarIn } from "../../../domain/calendar.ts";
import { given } from "../../harness/rulings.ts";

const MINUTE_MS = 60_000;
const WEEK = 7 * 24 * 60;

const setUp = ({ lanes, players = [{ name: "A" }], ...rest }) => ({
  ...given(judgeSetup({ players, ...rest })),
  party: { lanes },
});

const ballFor = ({ player, frame }, ball) => ({ type: "bowls", deliveries: [{ player, frame, ball }] });
const bowl = (pins, more) => (game) => ballFor(whoseTurn(game), { pins, ...more });
const X = bowl(10);
const strikes = (count) => Array(count).fill(X);
const moveTo =
  (...lanes) =>
  () =>
    partyChanged({ lanes });
const takeBack = (game) => given(decideTakeBack(game));
const undo = (game) => given(decideUndo(game));
const correct = (frame, notation) => (game) =>
  given(decideCorrection(game, { player: 1, frame }, { notation }));
const event = (happened) => () => happened;

/** A number among the steps sets the clock, in minutes. Returns each frame that counts as `lane@minute`. */
function counted(options, steps) {
  const log = { setup: setUp(options), events: [], times: [], earlier: options.earlier };
  let minute = 0;
  for (const step of steps) {
    if (typeof step === "number") minute = step;
    else log.times[log.events.push(step(replay(log.setup, log.events))) - 1] = minute * MINUTE_MS;
  }
  return bowledFramesOf(log)
    .frames.map(({ at, lane }) => `${lane}@${at / MINUTE_MS}`)
    .join(" ");
}

const ON_1 = { lanes: [1] };
const AFTER_NINE = { lanes: [1], players: [{ name: "A", notation: "X".repeat(9) }] };
const TWO = [{ name: "A" }, { name: "B" }];
const LATECOMER = { type: "player-added", player: { name: "B", line: [[{ pins: 10 }]] } };

test.each([
  ["a frame counts when its last ball is bowled", ON_1, [bowl(7), 5, bowl(2), 6, bowl(3)], "1@5"],
  ["the tenth waits for its fill balls", AFTER_NINE, [X, X], ""],
  ["the tenth is one frame, and given frames are none", AFTER_NINE, [X, X, 3, X], "1@3"],
  ["a given frame is none once corrected, either", AFTER_NINE, [correct(2, "9/")], ""],
  ["World Bowling's tenth has no fill ball", { ...AFTER_NINE, scoring: "world" }, [X], "1@0"],
  ["a nine finishes a no-tap frame", { ...ON_1, scoring: "no-tap" }, [bowl(9)], "1@0"],
  ["a Baker team has one line", { ...ON_1, players: [{ name: "T", lineup: ["A", "B"] }] }, [X, X], "1@0 1@0"],
  [
    "a player who withdraws keeps their frames",
    ON_1,
    [X, bowl(3), event({ type: "end", players: [1] })],
    "1@0",
  ],
  ["a latecomer brings no frames", { ...ON_1, order: "free" }, [event(LATECOMER), X, X, X], "1@0 1@0 1@0"],
  [
    "nobody bowled a simulated frame",
    ON_1,
    [bowl(10, { simulated: true }), bowl(3, { simulated: true }), bowl(1)],
    "1@0",
  ],
  ["a game counts only once it is on a lane", {}, [X, 1, moveTo(2), X], "2@1"],
  ["a moved game splits", ON_1, [X, bowl(3), moveTo(5), bowl(4)], "1@0 5@0"],
  [
    "each frame is on its side of a pair",
    { lanes: [4, 3], order: "pair", players: TWO },
    strikes(3),
    "3@0 4@0 4@0",
  ],
  ["a pair's game on one lane is all there", { lanes: [4], order: "pair" }, strikes(2), "4@0 4@0"],
  ["in another order, the lanes take turns", { lanes: [1, 2, 3] }, strikes(4), "1@0 2@0 3@0 1@0"],
  ["a correction moves nothing", ON_1, [X, WEEK, moveTo(2), correct(1, "72")], "1@0"],
  ["a correction that finishes a frame dates it by its ball", ON_1, [bowl(7), WEEK, correct(1, "X")], "1@0"],
  ["a ball that is entered again next week moves nothing", ON_1, [X, WEEK, takeBack, bowl(9), bowl(1)], "1@0"],
  ["nor does one after an undo", ON_1, [X, WEEK, undo, X], "1@0"],
  ["a frame that is bowled again on a new lane counts there", ON_1, [X, 9, takeBack, moveTo(2), X], "2@9"],
  ["undoing that brings the first back", ON_1, [X, 9, takeBack, moveTo(2), X, undo, undo], "1@0"],
  ["a ball taken back unfinishes its frame", ON_1, [bowl(7), bowl(2), takeBack], ""],
  ["late balls count where and when the party left", ON_1, [5, moveTo(), 600, X, WEEK, X], "1@5"],
  ["a game that has a next one has left its lanes", ON_1, [event({ type: "next", id: "n" }), WEEK, X], ""],
  [
    "it has them again once that is undone",
    ON_1,
    [event({ type: "next", id: "n" }), event({ type: "next-undone", version: 1 }), WEEK, X],
    `1@${WEEK}`,
  ],
  [
    "a next game with no lane takes the last",
    { lanes: [], earlier: { lanes: [6], until: 0 } },
    [9, X, WEEK, X],
    "6@0",
  ],
])("%s", (_, options, steps, expected) => expect(counted(options, steps)).toBe(expected));

test.each([
  [{}, "2026-11-26", "2026-12-25"],
  [{ from: "2026-12-01" }, "2026-12-01", "2026-12-25"],
  [{ from: "2027-01-01" }, "2027-01-01", "2027-01-01"],
  [{ to: "2026-01-30" }, "2026-01-01", "2026-01-30"],
  [{ from: "2024-01-01", to: "2024-12-31" }, "2024-01-01", "2024-12-31"],
])("on Christmas Day, %j is from %s to %s", (asked, from, to) =>
  expect(given(judgeRange(asked, "2026-12-25"))).toEqual({ from, to }),
);

test("a day of 25 hours has all of them, and its games are not a sum of tenths", () => {
  const counts = ["2026-11-01T04:59Z", "2026-11-01T05:00Z", "2026-11-02T05:59Z", "2026-11-02T06:00Z"].map(
    (at, lane) => ({ quarter: quarterOf(Date.parse(at)), lane, frames: lane }),
  );
  const days = lineageOf(counts, { from: "2026-11-01", to: "2026-11-01" }, calendarIn("America/Chicago"));
  expect(days).toMatchObject([{ date: "2026-11-01", games: 0.3, frames: 3 }]);
  expect(csvLineage(days)).toBe("\ufeffDate,Lane,Games,Frames\r\n2026-11-01,1,0.1,1\r\n2026-11-01,2,0.2,2\r\n");
});

describe("in random games", () => {
  const lanes = fc.uniqueArray(fc.integer({ min: 1, max: 6 }), { minLength: 1, maxLength: 2 });
  const act = fc.record({
    kind: fc.constantFrom(...Array(12).fill("ball"), "move", "take back", "undo", "correct"),
    pick: fc.nat(99),
    seconds: fc.nat(25),
    lanes,
  });
  const games = fc.record({
    lanes,
    players: fc.integer({ min: 1, max: 3 }),
    acts: fc.array(act, { maxLength: 120, size: "max" }),
    zone: fc.constantFrom("America/Havana", "Asia/Kathmandu", "America/St_Johns", "Australia/Lord_Howe"),
    minutesToMidnight: fc.nat(15),
  });

  function decide(game, { kind, pick, lanes }) {
    const player = 1 + (pick % game.players.length);
    const turn = turnOf(game, player);
    if (kind === "ball") return turn && ballFor(turn, { pins: Math.min(pick % 14, turn.rack.pinsUp) });
    if (kind === "move") return partyChanged({ lanes });
    if (kind === "correct")
      return decideCorrection(
        game,
        { player, frame: 1 + (pick % 10) },
        { notation: ["X", "9/", "7", ""][pick % 4] },
      ).value;
    return (kind === "undo" ? decideUndo(game) : decideTakeBack(game, player)).value;
  }

  /**
   * The naive count: a clerk writes the day and lane beside a frame on paper at each of its balls, and keeps a copy of
   * the paper from before each request, for an undo. Returns the game's journal too.
   */
  function play({ lanes, players, acts, zone, minutesToMidnight }) {
    const setup = setUp({
      lanes,
      order: "pair",
      players: ["A", "B", "C"].slice(0, players).map((name) => ({ name })),
    });
    const dates = new Intl.DateTimeFormat("sv-SE", { timeZone: zone });
    const log = { setup, events: [], times: [] };
    const papers = [{}];
    let game = startGame(setup);
    let at = calendarIn(zone).momentOf("2026-11-01") - minutesToMidnight * MINUTE_MS;
    for (const each of acts) {
      at += each.seconds * 1000;
      const happened = decide(game, each);
      if (!happened) continue;
      game = evolve(game, happened);
      log.times[log.events.push(happened) - 1] = at;
      if (each.kind === "undo") papers.pop();
      else if (each.kind !== "move") papers.push({ ...papers.at(-1) });
      for (const { player, frame } of happened.deliveries ?? []) {
        const isLeft = (game.players[player - 1].startsOn === "left") === (frame % 2 === 1);
        const lane = (isLeft ? Math.min : Math.max)(...game.party.lanes);
        papers.at(-1)[[player, frame]] = `${dates.format(at)} ${lane}`;
      }
    }
    const written = game.players.flatMap((_, index) => {
      const finished = (turnOf(game, index + 1)?.frame ?? 11) - 1;
      return Array.from({ length: finished }, (_, frame) => papers.at(-1)[[index + 1, frame + 1]]);
    });
    return { log, written: written.sort() };
  }

  test("each finished frame is on the day and lane that a clerk wrote beside it", () =>
    fc.assert(
      fc.property(games, (random) => {
        const { log, written } = play(random);
        const range = { from: "2026-10-31", to: "2026-11-01" };
        const days = lineageOf(countsOf(bowledFramesOf(log)), range, calendarIn(random.zone));
        const frames = days.flatMap(({ date, lanes }) =>
          lanes.flatMap(({ number, frames }) => Array(frames).fill(`${date} ${number}`)),
        );
        expect(frames).toEqual(written);
      }),
    ));

  test("a game has a count wherever an earlier version had one, so that it replaces them all", () =>
    fc.assert(
      fc.property(games, fc.nat(120), (random, version) => {
        const { log } = play(random);
        const placesIn = (events) =>
          countsOf(bowledFramesOf({ ...log, events })).map(({ quarter, lane }) => `${quarter} ${lane}`);
        expect(placesIn(log.events)).toEqual(expect.arrayContaining(placesIn(log.events.slice(0, version))));
      }),
    ));
});
