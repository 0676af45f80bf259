// A right to bowl is ended while every process has the game in its cache. Each process must refuse the very next request.

import { randomUUID } from "node:crypto";

// Each returns the token that bowls, a function that ends its right to, and the status that it must get afterwards.
const ENDINGS = {
  "a deletion": async (client, _alley, game) => [
    game.token,
    () => client.deleteGame({ ...game, version: undefined }),
    404,
  ],
  "an ended invitation": async (client, _alley, game) => {
    // The processes' clocks are so far apart that a new code may look expired to another process.
    const join = async () => client.join((await client.invite(game)).code).catch(join);
    return [(await join()).scorerToken, () => client.endInvites(game), 403];
  },
  "a new alley's token": async (client, alley) => [
    alley.token,
    () => client.alleys.replaceToken(alley, randomUUID()),
    403,
  ],
};

/** Returns a message for each request that was not refused as it must be. */
export async function endUnderFaults(cluster, client, countEvent) {
  const rounds = Object.entries(ENDINGS).map(async ([name, arrange]) => {
    const alley = await client.alleys.create({ name: "Fault Lanes", laneCount: 1 });
    const game = await client.alleys.createGame(alley, { players: ["A", "B"].map((each) => ({ name: each })) });
    const [token, end, status] = await arrange(client, alley, game);
    const send = async ({ slot, version, key }) => {
      const headers = { authorization: `Bearer ${token}`, "idempotency-key": key, "if-match": `"${version}"` };
      const init = { method: "POST", headers, body: '{"pins":1}' };
      const answer = await fetch(`${cluster.urlOf(slot)}/v1/games/${game.id}/bowls`, init).catch(() => {});
      return answer?.status < 500 ? answer.status : send({ slot, version, key });
    };
    // Process 0 bowls first and process 2 last, so each is left with another version in its cache.
    const bowled = [0, 1, 2].map((slot) => ({ slot, version: game.version + slot, key: randomUUID() }));
    const faults = [];
    for (const ball of bowled) if ((await send(ball)) !== 200) faults.push(`a ball before ${name} was refused`);
    await end();
    for (const ball of bowled) {
      const next = { ...ball, version: ball.version + 1, key: randomUUID() };
      if ((await send(ball)) !== status) faults.push(`replayed from memory: a retry after ${name}`);
      if ((await send(next)) !== status) faults.push(`bowled from memory: a ball after ${name}`);
    }
    countEvent("rights ended");
    return faults;
  });
  return (await Promise.all(rounds)).flat();
}
