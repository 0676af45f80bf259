// An evening with every lane in use, bowled ball by ball through the client, and the statistics that result.

import { expect, onTestFinished, test } from "vitest";
import { PinfallClient } from "../../clients/client/index.ts";
import { startService } from "../../infra/local/service.ts";
import { naiveFinish, naiveScores } from "../harness/naive-scorer.ts";

test("an evening on 24 lanes, with two games each and a lane that breaks down", async () => {
  const service = await startService({ services: { log: () => {} } });
  onTestFinished(service.stop);
  const client = new PinfallClient({ url: service.url });
  const alley = await client.alleys.create({ name: "Star Lanes", laneCount: 25 });
  const evening = alley.lanes.slice(0, 24).map(async ({ number }) => {
    const bowlers = [
      await client.alleys.createBowler(alley, { name: `A${number}` }),
      await client.alleys.createBowler(alley, { name: `B${number}` }),
    ];
    const totals = [];
    for (const round of [0, 1]) {
      let game = await client.alleys.createGame(alley, {
        players: bowlers.map(({ id }) => ({ bowlerId: id })),
        lanes: [number],
      });
      if (number === 13 && round === 1) await client.alleys.setLane(alley, 25, game.id);
      const rolls = bowlers.map((_, player) =>
        naiveFinish([], (pinsUp, ball) =>
          Math.min(pinsUp, 4 + ((number + 3 * round + ball * (player + 2)) % 12)),
        ),
      );
      totals.push(rolls.map((line) => naiveScores(line)[9]));
      while (game.turn) game = await client.bowl(game, { pins: rolls[game.turn.player - 1].shift() });
    }
    return bowlers.map(({ id }, player) => ({ id, games: totals.map((round) => round[player]) }));
  });
  const regulars = (await Promise.all(evening)).flat();
  await service.settled();
  for (const { id, games } of regulars) {
    expect(await client.alleys.getStats(id)).toMatchObject({
      games: 2,
      average: Math.floor((games[0] + games[1]) / 2),
      highGame: Math.max(...games),
    });
  }
  const { lanes } = await client.alleys.get(alley);
  expect(lanes.map(({ game }) => game?.players[0].name)).toEqual(
    lanes.map(({ number }) => (number === 13 ? undefined : `A${number === 25 ? 13 : number}`)),
  );
  expect(
    (await client.alleys.listGames(alley)).items.filter(({ status }) => status === "finished"),
  ).toHaveLength(48);
});
