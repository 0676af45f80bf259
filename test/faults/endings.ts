// A game moves on, or a right to bowl is ended, while every process has the game in its cache. Each process must refuse the
// very next request, and for the true reason.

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

// The rules refuse this ball at every version of these games, but a stale version must be refused first.
const OUT_OF_TURN = { pins: 0, frame: 10 };

/** Returns a message for each request that was not refused as it must be. */
export async function endUnderFaults(cluster, client, countEvent) {
  const rounds = Object.entries(ENDINGS).map(async ([name, arrange]) => {
    const alley = await client.alleys.create({ name: "Fault Lanes", laneCount: 1 });
    const start = () => client.alleys.createGame(alley, { players: [{ name: "A" }, { name: "B" }] });
    const game = await start();
    const [token, end, status] = await arrange(client, alley, game);
    const faults = await checkStaleBalls(cluster, await start());
    const bowled = await bowlOnEach(cluster, game, token);
    const { version } = await client.getGame(game.id);
    if (version !== game.version + bowled.length) faults.push(`lost or doubled: a ball before ${name}`);
    await end();
    for (const ball of bowled) {
      const next = { ...ball, version: ball.version + 1, key: randomUUID() };
      if ((await send(cluster, ball)) !== status) faults.push(`replayed from memory: a retry after ${name}`);
      if ((await send(cluster, next)) !== status) faults.push(`bowled from memory: a ball after ${name}`);
    }
    countEvent("rights ended");
    return faults;
  });
  return (await Promise.all(rounds)).flat();
}

/** Sends the first two processes a ball for the version that they have cached, which the third has since replaced. */
async function checkStaleBalls(cluster, game) {
  const faults = [];
  for (const ball of (await bowlOnEach(cluster, game, game.token)).slice(0, 2)) {
    const status = await send(cluster, {
      ...ball,
      version: ball.version + 1,
      key: randomUUID(),
      body: OUT_OF_TURN,
    });
    if (status !== 412) faults.push(`refused from memory: a stale ball got ${status}`);
  }
  return faults;
}

/** Process 0 bowls first and process 2 last, so each is left with another version in its cache. Returns their requests. */
async function bowlOnEach(cluster, { id, version }, token) {
  const balls = [0, 1, 2].map((slot) => ({ id, token, slot, version: version + slot, key: randomUUID() }));
  for (const ball of balls) await send(cluster, ball);
  return balls;
}

/** Sends a ball to one process until that answers, and returns the status. */
async function send(cluster, ball) {
  const { id, token, slot, version, key, body = { pins: 1 } } = ball;
  const headers = { authorization: `Bearer ${token}`, "idempotency-key": key, "if-match": `"${version}"` };
  const init = { method: "POST", headers, body: JSON.stringify(body) };
  const answer = await fetch(`${cluster.urlOf(slot)}/v1/games/${id}/bowls`, init).catch(() => {});
  return answer?.status < 500 ? answer.status : send(cluster, ball);
}
