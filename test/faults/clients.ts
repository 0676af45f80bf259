// Many clients bowl, correct and undo on the same games, and record each request and its response.

import { once } from "node:events";
import { setTimeout as pause } from "node:timers/promises";
import { WebSocket } from "ws";
import { PinfallClient } from "../../clients/client/index.ts";
import { ballsOn } from "./checker.ts";

const CLIENTS_A_GAME = 3;
const MAX_GAMES_AT_ONCE = 40;
const CHANGES_A_GAME = 120;
// Enough changes for a finished game to be corrected, reopened and finished again.
const CHANGES_AFTER_THE_END = 8;
// A phone that has missed a ball or two sends this. The rules would refuse it, but its version must be refused first.
const LATE_BALL = { type: "bowls", body: { pins: 0, player: 2, frame: 10, ball: 3 } };

export async function playUnderFaults(cluster, random, countEvent, changes) {
  const { flakyFetch } = cluster;
  const client = new PinfallClient({ url: "", fetch: flakyFetch, attempts: 100 });
  const alley = await client.alleys.create({ name: "Fault Lanes", laneCount: 1 });
  const games = [];
  let [accepted, started] = [0, 0];

  async function newGame() {
    const number = started++;
    const bowlers = await Promise.all(["A", "B"].map((name) => client.alleys.createBowler(alley, { name })));
    const made = await client.alleys.createGame(alley, {
      players: bowlers.map(({ id }) => ({ bowlerId: id })),
    });
    // A change with no idempotency key may have an unknown outcome, and the checker can then prove less. So
    // only some games get such changes.
    const game = {
      id: made.id,
      token: made.token,
      bowlers,
      seen: 0,
      playing: true,
      retireAt: Infinity,
      changes: [],
      keyless: number % 4 === 1,
    };
    if (number % 3 === 0) game.watcher = await watch(made);
    games.push(game);
    return game;
  }

  function pickChange({ playing, turn }) {
    const roll = random(100);
    const leave = { standing: [4, 7, 8, 10].filter(() => random(3) === 0) };
    const ball = turn?.ball === 1 ? leave : [{ standing: [] }, { pins: 0 }, { pins: 1 }][random(3)];
    if (roll < (playing ? 76 : 10)) return { type: "bowls", method: "POST", path: "bowls", body: ball };
    if (roll % 2 === 0) return { type: "undo", method: "POST", path: "undo", body: {} };
    const [player, frame] = [1 + random(2), 1 + random(turn ? Math.max(1, turn.frame - 1) : 10)];
    const body = { bowls: [{ pins: random(6) }, { pins: random(5) }] };
    return {
      type: "correction",
      method: "PUT",
      path: `players/${player}/frames/${frame}`,
      player,
      frame,
      body,
    };
  }

  function send(game, { type, method, path, body, player, frame, ifMatch, keyless }) {
    const ticket = { id: game.id, token: random(8) ? game.token : alley.token, version: ifMatch };
    if (keyless) return sendWithoutKey(game, method, path, body);
    if (type === "bowls") return client.bowl(ticket, body);
    return type === "undo" ? client.undo(ticket) : client.correctFrame(ticket, { player, frame }, body);
  }

  async function sendWithoutKey({ id, token }, method, path, body) {
    const response = await flakyFetch(`/v1/games/${id}/${path}`, {
      method,
      headers: { authorization: `Bearer ${token}` },
      body: JSON.stringify(body),
    });
    return response.ok ? response.json() : Promise.reject(await response.json());
  }

  async function changeOnce(game) {
    const keyless = game.keyless && random(2) === 0;
    const picked = pickChange(game);
    const namesVersion = !keyless && random(picked.type === "bowls" ? 3 : 6) === 0;
    const isLate = !keyless && game.seen > 2 && random(15) === 0;
    const change = {
      ...picked,
      keyless,
      after: game.seen,
      ifMatch: namesVersion ? game.seen : undefined,
      ...(isLate && { ...LATE_BALL, ifMatch: game.seen - 1 - random(2) }),
    };
    game.changes.push(change);
    try {
      const state = await send(game, change);
      Object.assign(change, { outcome: "acknowledged", version: state.version, balls: ballsOn(state) });
      if (state.version > game.seen)
        Object.assign(game, { seen: state.version, playing: state.status === "playing", turn: state.turn });
      if (!state.turn) game.retireAt = Math.min(game.retireAt, state.version + CHANGES_AFTER_THE_END);
      if (++accepted % 5000 === 0) console.log(`${accepted} changes acknowledged`);
    } catch (error) {
      Object.assign(change, {
        outcome: error.status >= 400 && error.status < 500 ? "refused" : "unknown",
        code: error.code,
        shown: error.game?.version,
      });
      game.seen = Math.max(game.seen, error.game?.version ?? 0);
      if (error.code === "game-over") game.playing = false;
    }
    countEvent(`changes ${change.outcome}`);
  }

  const gamesAtOnce = Math.min(MAX_GAMES_AT_ONCE, Math.ceil(changes / CHANGES_A_GAME));
  const slots = Array.from({ length: gamesAtOnce }, newGame);
  const oneClient = async () => {
    while (accepted < changes) {
      const slot = random(gamesAtOnce);
      const game = await slots[slot];
      if (game.seen >= game.retireAt && !game.retired) [game.retired, slots[slot]] = [true, newGame()];
      else await changeOnce(game);
    }
  };
  await Promise.all(Array.from({ length: CLIENTS_A_GAME * gamesAtOnce }, oneClient));
  await Promise.all(slots);
  return games;
}

// Watches on a plain WebSocket, because the client's polling would hide a push that never came.
async function watch({ id, links }) {
  const socket = new WebSocket(links.live);
  const watcher = { version: -1 };
  socket
    .on("error", () => {})
    .on("message", (data) => {
      watcher.version = Math.max(watcher.version, JSON.parse(data).game?.version ?? -1);
    });
  await once(socket, "open");
  for (let waited = 0; watcher.version < 0; waited++) {
    if (waited % 100 === 0) socket.send(JSON.stringify({ action: "watch", game: id }));
    await pause(20);
  }
  const ping = setInterval(() => socket.send('{"action":"ping"}'), 60_000);
  socket.on("close", () => clearInterval(ping));
  return watcher;
}
