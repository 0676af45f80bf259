// Calls every route that changes anything, with every credential that somebody else may have for a shared game, and
// checks that none of them removes an account's result.

import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { ROUTES } from "../../functions/entry/api/routes.ts";
import { EXAMPLES, nameOf } from "../../functions/entry/api/schemas.ts";
import { codeFor, join, PERFECT, resultsOf, statsOf } from "../harness/history.ts";
import { useWatchedService } from "../harness/service.ts";
import { takeSnapshot } from "../harness/snapshot.ts";

const watched = useWatchedService();
const { api } = watched;

// A route that takes no credential of anything, such as opening an alley, cannot reach a stored game.
const CHANGING = Object.entries(ROUTES).filter(
  ([, { method, access }]) => method !== "GET" && !["create", "anyone"].includes(access),
);
const STRIKES = Array(12).fill({ pins: 10 });

// The most harmful bodies for a route, aimed at player 2, who is the account. Any other route gets its example.
const BODIES = {
  correctFrame: () => [{ bowls: [] }, { notation: "X" }, { notation: "--" }],
  takeBack: () => [{}, { player: 1 }, { player: 2 }],
  changePlayer: () => [{ withdrawn: true }, { name: "Nobody", handicap: 9 }],
  changeGame: () => [{ playedOn: "2001-01-01" }, { maxGames: 1 }],
  join: ({ code }) => [{ code, player: 2 }],
  setMyPlayer: () => [{ player: 2 }, { player: 1 }],
  changeMyGame: () => [{ counted: false }, { tags: { ball: "mine" } }],
  setRegular: ({ ids }) => [{}, { bowlerId: ids.bowlers }],
  setGameLanes: () => [{ lanes: [] }],
  setLane: () => [{}],
};

/** The account is a latecomer whose balls came with them, so one undo removes the whole player. */
async function hostedByAFriend() {
  const host = await api.openAccount("Host");
  const game = await host.start({ players: [{ me: true, notation: "X".repeat(11) }] });
  await api.change(game, "POST", "/players", { name: "Bob", notation: PERFECT });
  await api.bowlAll(game, [10]);
  return { game, ids: { bowlers: host.bowlerId }, tokens: { host: host.token } };
}

async function inALeagueAtAnAlley() {
  const alley = await api.openAlley();
  const { id: bowlerId } = await alley.addBowler("Bob");
  const members = [
    { name: "Ann", team: 1 },
    { name: "Bob", team: 2, bowlerId },
  ];
  const { body: league } = await alley.at("POST", "/leagues", { ...EXAMPLES.NewLeague, members });
  await alley.at("PUT", `/v1/leagues/${league.id}/schedule`, { ...EXAMPLES.SchedulePlan, firstLane: 1 });
  const { body: game } = await alley.at("POST", `/v1/leagues/${league.id}/weeks/1/matches/1/start`, {});
  for (const player of [1, 2])
    await api.change(game, "POST", "/bowls/batch", { bowls: STRIKES.map((bowl) => ({ ...bowl, player })) });
  const pinsetter = (await alley.at("POST", "/lanes/2/token")).body.token;
  return {
    game,
    ids: { alleys: alley.id, leagues: league.id, bowlers: bowlerId, lanes: alley.lanes[1].laneId },
    tokens: { alley: alley.token, secretary: league.token, pinsetter },
  };
}

async function shared(arrange) {
  const { game, ids, tokens } = await arrange();
  const [bob, friend] = [await api.openAccount("Bob"), await api.openAccount("Friend")];
  const code = await codeFor(api, game);
  await join(api, code, 2, bob);
  await join(api, code, undefined, friend);
  const others = {
    owner: game.token,
    guest: await api.invited(game),
    player: await api.invited(game, { player: 2 }),
  };
  return {
    bob,
    code,
    ids: { ...ids, games: game.id, me: game.id },
    tokens: { ...tokens, ...others, friend: friend.token },
  };
}

function requestsFor([name, { method, path, body }], world) {
  const url = path
    .replace(/\{(id|laneId)\}/, world.ids[path.split("/")[2]] ?? "none")
    .replace("{gameId}", world.ids.games)
    .replace("{frame}", "10")
    .replace(/(?<=(players|lanes|members|teams)\/)\{\w+\}/, "2")
    .replace(/\{\w+\}/g, "1");
  const example = body && (nameOf(body) === "NewToken" ? { token: randomUUID() } : EXAMPLES[nameOf(body)]);
  const bodies = url.includes("/none") ? [] : (BODIES[name]?.(world) ?? [example]);
  return Object.entries(world.tokens).flatMap(([who, token]) =>
    bodies.map((sent) => ({
      what: `${who}: ${name} ${JSON.stringify(sent)}`,
      send: () => api.send(method, url, { token, body: sent }),
    })),
  );
}

describe.each([
  [
    "hosted by a friend",
    hostedByAFriend,
    ["deleteMe", "deleteGame", "undo", "takeBack", "endInvites", "freeClaim"],
  ],
  [
    "in a league at an alley",
    inALeagueAtAnAlley,
    ["deleteAlley", "deleteLeague", "deleteBowler", "deleteGame", "undo"],
  ],
])("in a game %s", (_, arrange, mustSucceed) => {
  let world = {};
  let snapshot = {};

  async function expectKept(what, { disputed, total }) {
    await watched.service.settled();
    const kept = (await resultsOf(world.bob)).filter(({ gameId }) => gameId === world.ids.games);
    expect(kept, what).toMatchObject([{ finished: true, counted: !disputed, ...(total && { total }) }]);
    expect(kept[0].disputed, what).toBe(disputed);
    expect(await statsOf(world.bob), what).toMatchObject(
      disputed ? { games: 0 } : { games: 1, pinfall: kept[0].total },
    );
  }

  beforeAll(async () => {
    world = await shared(arrange);
    snapshot = await takeSnapshot(watched);
  });
  afterAll(() => snapshot.close());

  test("no request removes the result: a correction may change it, and freeing the claim disputes it", async () => {
    const succeeded = new Set();
    for (const [name, route] of CHANGING)
      for (const { what, send } of requestsFor([name, route], world)) {
        if ((await send()).status >= 300) continue;
        succeeded.add(name);
        await expectKept(what, {
          disputed: name === "freeClaim" || undefined,
          total: name !== "correctFrame" && 300,
        });
        await snapshot.restore();
      }
    expect([...succeeded]).toEqual(
      expect.arrayContaining([...mustSucceed, "correctFrame", "changePlayer", "changeGame"]),
    );
  }, 120_000);

  test("nor do they all, one after another, with the deletions last", async () => {
    const edits = CHANGING.filter(([name]) => !/^(delete|replace|freeClaim)/.test(name));
    for (const route of [...edits, ...CHANGING.filter(([name]) => name.startsWith("delete"))])
      for (const { what, send } of requestsFor(route, world))
        if ((await send()).status < 300) await expectKept(what, {});
    expect((await api.read({ id: world.ids.games })).status).toBe(404);
  }, 120_000);
});
