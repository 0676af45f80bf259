// Several desks start, move, end, link and delete games on one floor, and record each request and its response.

import { setTimeout as pause } from "node:timers/promises";

const FRAMES = ["X", "7/", "9-", "X", "X", "81", "6/", "X", "72"];

/**
 * Runs one desk. It moves any desk's games, but ends, links and deletes only its own, so that the order of
 * those changes is known. It reads `alley` and `regulars` from `evening`, and adds to its `games` and to its
 * `requests` that change the floor.
 */
export async function runDesk({ client, random, countEvent }, evening, turns) {
  const { alley, regulars, games, requests } = evening;
  const own = [];
  const anyOf = (list) => list[random(list.length)];
  const recentOf = (list) => anyOf(list.slice(-6));
  const anyLane = () => 1 + random(alley.laneCount);
  const someLanes = () => [...new Set(Array.from({ length: anyOf([0, 1, 1, 1, 2]) }, anyLane))];
  const add = (game) => games.push(game) && own.push(game);

  async function ask(request, send) {
    requests.push(Object.assign(request, { sent: performance.now() }));
    const answer = await send().catch((error) => {
      if (!["lane-busy", "not-found"].includes(error.code)) throw error;
      request.refusal = error.code;
    });
    request.answered = performance.now();
    countEvent(`floor: ${request.type} ${request.refusal ? "refused" : "acknowledged"}`);
    return answer;
  }

  async function start() {
    const request = { type: "start", lanes: someLanes(), replace: random(3) > 0 };
    const regular = anyOf(regulars);
    const isOver = random(4) === 0;
    const frames = isOver ? [...FRAMES, `1${1 + random(8)}`] : FRAMES.slice(0, 5 + random(5));
    const players = [{ bowlerId: regular, notation: frames.join(" ") }];
    const { lanes, replace } = request;
    const game = await ask(request, () => client.alleys.createGame(alley, { players, lanes, replace }));
    request.gameId = game?.id;
    if (game) add({ id: game.id, regular, number: 1, mayBeOverFrom: isOver ? 0 : undefined });
  }

  function move() {
    const request = { type: "move", gameId: recentOf(games).id, lanes: someLanes(), replace: random(3) > 0 };
    const { gameId, lanes, replace } = request;
    return ask(request, () => client.alleys.setLanes(alley, gameId, { lanes, replace }));
  }

  function setLane() {
    const gameId = random(2) ? recentOf(games).id : undefined;
    const lane = anyLane();
    const spread = random(3) === 0;
    const request = gameId
      ? { type: spread ? "spread" : "move", gameId, lanes: [lane] }
      : { type: "clear", lane };
    return ask(request, () => client.alleys.setLane(alley, lane, gameId, { spread }));
  }

  function close() {
    const request = { type: "close", lane: anyLane(), closed: random(5) === 0 };
    return ask(request, () => client.alleys.changeLane(alley, request.lane, { closed: request.closed }));
  }

  // Ends the game, and then asks for the next game twice at once, as two phones might.
  async function next(game) {
    if (game.successors || game.number === 24) return;
    const ticket = { id: game.id, token: alley.token };
    game.mayBeOverFrom ??= performance.now();
    await client.end(ticket).catch((error) => error.code === "game-over" || Promise.reject(error));
    const request = { type: "next", previous: game.id };
    const answers = await ask(request, () => Promise.all([client.next(ticket), client.next(ticket)]));
    game.successors = answers.map(({ id }) => id);
    request.gameId = answers[0].id;
    add({ id: request.gameId, regular: game.regular, number: game.number + 1 });
  }

  async function link(game) {
    game.regular = random(4) ? anyOf(regulars) : undefined;
    await client.alleys.setRegular(alley, game.id, 1, game.regular);
    countEvent("regulars linked");
  }

  function remove(game) {
    own.splice(own.indexOf(game), 1);
    game.mayBeOverFrom ??= performance.now();
    game.deleted = true;
    return ask({ type: "delete", gameId: game.id }, () =>
      client.deleteGame({ id: game.id, token: alley.token }),
    );
  }

  const jobs = [start, start, start, move, move, setLane, setLane, close, next, next, link, remove];
  for (let turn = 0; turn < turns; turn++) {
    await (own.length > 0 ? anyOf(jobs)(recentOf(own)) : start());
    await pause(random(250));
  }
}
