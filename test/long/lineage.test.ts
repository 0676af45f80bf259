// An alley's lineage through the API, with a stream that delivers only when the test says.

import { describe, expect, test } from "vitest";
import { PinfallClient } from "../../clients/client/index.ts";
import { recordOf } from "../../infra/local/stream.ts";
import { expectProblem } from "../harness/caller.ts";
import { move, pinsetterOn } from "../harness/floor.ts";
import { isWrite, useHeldService } from "../harness/held-service.ts";

import { bowlWholeGame, openLeague } from "../harness/league.ts";

const HOUR_MS = 3_600_000;
const MARCH = "from=2026-03-01&to=2026-03-31";

/** Returns the helpers for one service. */
function stepsOn(held) {
  const { api } = held;
  const setClock = (moment) => Object.assign(held, { skewMs: Date.parse(moment) - Date.now() });
  return {
    setClock,
    wait: (hours) => Object.assign(held, { skewMs: held.skewMs + hours * HOUR_MS }),
    open: (lanes = 4) => setClock("2026-03-06T12:01Z") && api.openAlley(lanes),
    async strikes(game, count) {
      const { status, body } = await api.change(game, "POST", "/bowls/batch", {
        bowls: Array(count).fill({ pins: 10 }),
      });
      expect(status, body.detail).toBe(200);
    },
    next: async (game) => ({ ...game, id: (await api.change(game, "POST", "/next")).body.id }),
  };
}

/** Returns each day's lanes, such as "03-06 1:10 2:4" for ten frames on lane 1 and four on lane 2. */
async function lineageAt(alley, query = MARCH) {
  const { days } = (await alley.at("GET", `/lineage?${query}`)).body;
  return days.map(({ date, lanes }) =>
    [date.slice(5), ...lanes.map(({ number, frames }) => `${number}:${frames}`)].join(" "),
  );
}

/** Puts so many games on a lane that its floor no longer names any from before, whose counts must then be stored ones. */
async function forgetGamesOn(alley, lanes) {
  for (let game = 0; game < 4; game++) await alley.start({ players: ["Later"], lanes });
}

describe("with games that are kept", () => {
  const held = useHeldService();
  const { api } = held;
  const { setClock, wait, open, strikes, next } = stepsOn(held);

  /** Checks the lineage while the stream lags, once it has caught up, and once only what it stored is left. */
  async function expectLineage(alley, expected) {
    expect(await lineageAt(alley), "before the stream").toEqual(expected);
    expect(await held.deliverStream()).toBe(true);
    expect(await lineageAt(alley), "after the stream").toEqual(expected);
    await forgetGamesOn(
      alley,
      alley.lanes.map(({ number }) => number),
    );
    expect(await held.deliverStream()).toBe(true);
    expect(await lineageAt(alley), "off the floor").toEqual(expected);
  }

  test("counts games that are over, in play and abandoned, and gives a tenth of the frames as games", async () => {
    const alley = await open();
    await strikes(await alley.start({ players: ["A"], lanes: [1] }), 12);
    await strikes(await alley.start({ players: ["B"], lanes: [2] }), 1);
    await strikes(await alley.start({ players: ["C"], lanes: [3] }), 2);
    await alley.at("PUT", "/lanes/3", {});
    await strikes(await alley.start({ players: ["Never on a lane"] }), 12);
    await alley.start({
      players: [
        { name: "Given", notation: "XXX" },
        { name: "Total", total: 150 },
      ],
      lanes: [4],
    });
    const lanes = [
      { number: 1, games: 1, frames: 10 },
      { number: 2, games: 0.1, frames: 1 },
      { number: 3, games: 0.2, frames: 2 },
    ];
    expect((await alley.at("GET", "/lineage")).body).toEqual({
      days: [{ date: "2026-03-06", games: 1.3, frames: 13, lanes }],
    });
    await expectLineage(alley, ["03-06 1:10 2:1 3:2"]);
  });

  test("a ball in a game in play is one write, which the stream's follow-up never sees", async () => {
    const alley = await open();
    const game = await alley.start({ players: ["A"], lanes: [1] });
    await held.deliverStream();
    const writes = [];
    held.proxy.fault = (call) => void (isWrite(call) && writes.push(call));
    await api.bowlAll(game, [10, 7, 2]);
    expect([writes.length, held.records]).toEqual([3, []]);
  });

  test("a game splits between a broken lane and its new one, and between the sides of a pair", async () => {
    const alley = await open();
    const game = await alley.start({ players: ["A"], lanes: [1] });
    await strikes(game, 3);
    await move(alley, game, [2]);
    await strikes(game, 9);
    await alley.start({ players: ["B"], lanes: [4, 3], order: "pair" });
    for (const lane of [3, 4, 3]) await (await pinsetterOn(alley, lane))({ pins: 10 });
    await expectLineage(alley, ["03-06 1:3 2:7 3:2 4:1"]);
  });

  test("a league's match is split evenly between its lanes", async () => {
    const alley = await open();
    const league = await openLeague(api, { alley });
    const { body: game } = await league.start();
    await bowlWholeGame(api, game, { 1: 9, 2: 8, 3: 7, 4: 6 });
    await expectLineage(alley, ["03-06 1:20 2:20"]);
  });

  test("days are the alley's, and a corrected time zone applies to the past", async () => {
    const alley = await open(1);
    await alley.at("PATCH", "", { timeZone: "Asia/Kathmandu" });
    setClock("2026-03-06T18:14Z");
    const game = await alley.start({ players: ["A"], lanes: [1] });
    await strikes(game, 4);
    setClock("2026-03-06T18:16Z");
    await strikes(game, 8);
    await expectLineage(alley, ["03-06 1:4", "03-07 1:6"]);
    expect(await lineageAt(alley, "from=2026-03-07&to=2026-03-07")).toEqual(["03-07 1:6"]);
    await alley.at("PATCH", "", { timeZone: "Pacific/Kiritimati" });
    expect(await lineageAt(alley, "from=2026-03-07&to=2026-03-07")).toEqual(["03-07 1:10"]);
  });

  test("a correction next week leaves frames on their day, and a ball taken back takes its frame out", async () => {
    const alley = await open(1);
    const game = await alley.start({ players: ["A", "B"], lanes: [1] });
    await strikes(game, 24);
    await held.deliverStream();
    wait(7 * 24);
    const mend = async (...request) => expect((await alley.at(...request)).status).toBe(200);
    await mend("PUT", `/v1/games/${game.id}/players/1/frames/3`, { notation: "9/" });
    await mend("POST", `/v1/games/${game.id}/take-back`, { player: 1 });
    await mend("POST", `/v1/games/${game.id}/bowls`, { pins: 9 });
    await mend("POST", `/v1/games/${game.id}/take-back`, { player: 2 });
    await expectLineage(alley, ["03-06 1:19"]);
  });

  test("a game that is deleted stays in, even if the stream sees only its tombstone", async () => {
    const alley = await open(2);
    for (const [lane, balls] of [
      [1, 12],
      [2, 4],
    ]) {
      const game = await alley.start({ players: ["A"], lanes: [lane] });
      await strikes(game, balls);
      held.records.length = 0;
      await api.remove(game);
      expect(await lineageAt(alley)).toEqual([lane === 1 ? "03-06 1:10" : "03-06 1:10 2:4"]);
      await held.deliverStream();
    }
    wait(40 * 24);
    await expectLineage(alley, ["03-06 1:10 2:4"]);
  });

  test("balls sent late count on the party's last lanes and day, but not days later", async () => {
    const alley = await open(2);
    setClock("2026-03-06T23:00Z");
    const game = await alley.start({ players: ["A"], lanes: [2] });
    await alley.at("PUT", "/lanes/2", {});
    wait(2);
    await strikes(game, 12);
    const second = await next(game);
    await strikes(second, 12);
    const third = await next(second);
    await strikes(third, 3);
    wait(48);
    await strikes(third, 9);
    await strikes(await next(third), 12);
    // A game that never had a lane is not on the floor, so only the stream brings it in.
    await held.deliverStream();
    await expectLineage(alley, ["03-06 2:23"]);
  });

  test("a next game that is emptied, undone and started again is counted once, whatever the stream repeats", async () => {
    const alley = await open(1);
    const game = await alley.start({ players: ["A"], lanes: [1] });
    await strikes(game, 12);
    const undone = await next(game);
    await strikes(undone, 12);
    const finished = (await held.items()).find(({ pk }) => pk.S === undone.id);
    await held.deliverStream();
    await api.change(undone, "POST", "/undo");
    expect((await api.change(game, "DELETE", "/next")).status).toBe(204);
    held.records.length = 0;
    wait(24);
    await strikes(await next(game), 5);
    await held.consumers.offer(recordOf(finished, "MODIFY", 0));
    await expectLineage(alley, ["03-06 1:10", "03-07 1:5"]);
  });

  test("a deleted alley's lineage goes with it, and a late record brings none back", async () => {
    const alley = await open(2);
    await strikes(await alley.start({ players: ["A"], lanes: [1] }), 12);
    await strikes(await alley.start({ players: ["B"], lanes: [2] }), 2);
    const late = [...held.records];
    const shifts = async () => (await held.items()).filter(({ sk }) => sk.S.startsWith("lineage#"));
    await held.deliverStream();
    expect(await shifts()).toHaveLength(1);
    await alley.at("DELETE", "");
    await held.deliverStream();
    held.records.push(...late);
    await held.deliverStream();
    expect(await shifts()).toEqual([]);
  });

  test("the client reads it, and a spreadsheet gets a row for each lane and day", async () => {
    const alley = await open(2);
    await strikes(await alley.start({ players: ["A"], lanes: [1] }), 12);
    await strikes(await alley.start({ players: ["B"], lanes: [2] }), 3);
    const { alleys } = new PinfallClient({ url: api.url() });
    expect((await alleys.getLineage(alley, { from: "2026-03-06" })).days).toMatchObject([{ games: 1.3 }]);
    expect(await alleys.getLineageCsv(alley)).toBe(
      "Date,Lane,Games,Frames\r\n2026-03-06,1,1.0,10\r\n2026-03-06,2,0.3,3\r\n",
    );
    const { headers } = await alley.at("GET", `/lineage?${MARCH}&format=csv`);
    expect(headers.get("content-disposition")).toContain('"lineage-2026-03-01-to-2026-03-31.csv"');
  });

  test("a bad range is refused with its cause", async () => {
    const alley = await open(1);
    for (const [query, detail] of [
      ["from=2026-02-30", /from: Must be a day/],
      ["to=2026-03-06T12:00Z", /to: Must be a day/],
      ["to=9999-12-31", /1900 to 2999/],
      ["from=2026-03-07&to=2026-03-06", /2026-03-07, is after the last/],
      ["from=2025-03-05", /367 days. Ask for at most 366/],
      ["format=xml", /format/],
    ])
      expectProblem(await alley.at("GET", `/lineage?${query}`), 400, "invalid-request", detail);
  });
});

describe("with games that expire", () => {
  const held = useHeldService({ retentionDays: 1 });
  const { wait, open, strikes } = stepsOn(held);

  test("an expired game stays in, even one that was left unfinished on its lane", async () => {
    const alley = await open(2);
    await strikes(await alley.start({ players: ["A"], lanes: [1] }), 12);
    await strikes(await alley.start({ players: ["B"], lanes: [2] }), 4);
    await held.deliverStream();
    wait(72);
    expect(await lineageAt(alley)).toEqual(["03-06 1:10 2:4"]);
  });
});
