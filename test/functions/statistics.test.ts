// A bowler's statistics over totals, series and time zones.

import { expect, test } from "vitest";
import { statisticsOfGames, statisticsOfResults } from "../../domain/index.ts";
import { resultsOf } from "../../functions/bowlers/results.ts";
import { gameKey } from "../../functions/keeper/record.ts";
import { RUNTIME } from "../../functions/services.ts";
import { getKnownItem } from "../../functions/table/attributes.ts";
import { queryAll } from "../../functions/table/query.ts";
import { connectLocally, TABLE_NAME } from "../../infra/local/database.ts";
import { expectProblem } from "../harness/caller.ts";
import { useWatchedService } from "../harness/service.ts";

const watched = useWatchedService();
const { api } = watched;
const store = () => ({ ...RUNTIME, dynamo: connectLocally(watched.database.url), tableName: TABLE_NAME });

async function regular() {
  const alley = await api.openAlley();
  const { id: bowlerId } = await alley.addBowler();
  const read = async (rest) => {
    await watched.service.settled();
    return api.send("GET", `/v1/bowlers/${bowlerId}/${rest}`);
  };
  const play = (score, options) => alley.start({ players: [{ bowlerId, ...score }], ...options });
  return { bowlerId, read, play };
}

test("a series of the past gives results, a high series and a handicap, as an app would work them out", async () => {
  const { bowlerId, read, play } = await regular();
  const games = [await play({ total: 100 })];
  for (const score of [{ total: 150 }, { notation: "X".repeat(12) }, { total: 90 }]) {
    const previous = { ...games.at(-1), token: games[0].token };
    games.push((await api.change(previous, "POST", "/next", { players: [{ player: 1, ...score }] })).body);
  }
  const { name: _, ...stats } = (await read("stats")).body;
  expect(stats).toMatchObject({ games: 4, average: 160, highSeries: 550, strikeRate: 1, cleanGames: 1 });
  const { body: results, text } = await read("games");
  expect(statisticsOfResults(results.items)).toEqual(stats);
  expect(statisticsOfGames(games, () => 1)).toEqual(stats);
  for (const { id } of games) expect(text).not.toContain(id);
  const items = await queryAll(store(), resultsOf(bowlerId));
  expect(items.map(({ format, total }) => [format.N, total?.N]).sort()).toEqual([
    ["1", undefined],
    ["2", "100"],
    ["2", "150"],
    ["2", "90"],
  ]);
  expect((await play({}, { handicap: { basis: 200, percent: 100 } })).players[0].handicap).toBe(40);
  await api.change(games[0], "PATCH", "/players/1", { total: 0 });
  expect((await read("stats")).body).toMatchObject({ games: 4, pinfall: 540, highSeries: 540 });
});

test("a game becomes format 2 when it gets a total, and not before", async () => {
  const formatOf = async ({ id }) => (await getKnownItem(store(), gameKey({ kind: "game", id }))).format.N;
  const game = await api.start();
  await api.change(game, "POST", "/players", { name: "Al" });
  expect(await formatOf(game)).toBe("1");
  await api.change(game, "POST", "/players", { name: "Mei", total: 0 });
  expect([await formatOf(game), await formatOf(await api.start([{ name: "Mei", total: 0 }]))]).toEqual([
    "2",
    "2",
  ]);
});

test("days are those of the time zone, when its clocks change too", async () => {
  const { read, play } = await regular();
  // In Chicago, 8 March 2026 has 23 hours and 1 November has 25. Each game's total is a different power of two,
  // so the pinfall shows which games were counted.
  const moments = ["03-08T05:59", "03-08T06:00", "03-09T04:59", "03-09T05:00", "11-02T05:59", "11-02T06:00"];
  for (const [bit, moment] of moments.entries())
    await play({ total: 2 ** bit }, { playedAt: `2026-${moment}Z` });
  for (const [query, pinfall] of [
    ["from=2026-03-08&to=2026-03-08", 1 + 2],
    ["from=2026-03-08&to=2026-03-08&timeZone=America/Chicago", 2 + 4],
    ["from=2026-11-01&to=2026-11-01&timeZone=america/chicago", 16],
    ["from=2026-03-09T04:59:30Z&to=2026-11-01&timeZone=America/Chicago", 8 + 16],
    ["to=2026-03-07&timeZone=Pacific/Pago_Pago", 1 + 2],
    ["from=1900-01-01&to=9999-12-31&timeZone=Pacific/Kiritimati", 63],
  ])
    expect((await read(`stats?${query}`)).body.pinfall, query).toBe(pinfall);
  expectProblem(await read("stats?timeZone=Chicago"), 400, "invalid-request", /timeZone.*America\/Chicago/);
});
