// An export carries on while its games change, and the command leaves a whole file or none.

import { once } from "node:events";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { IN_MEMORY, textOf } from "../../clients/client/export-draft.ts";
import { PinfallClient } from "../../clients/client/index.ts";
import { streamExport } from "../../clients/files/games/export.ts";
import { readGamesFile } from "../../clients/files/games/import.ts";
import { listen } from "../../infra/local/listen.ts";
import { runNode, scratchFolder } from "../harness/child.ts";
import { useWatchedService } from "../harness/service.ts";

const watched = useWatchedService();
const connect = (options = {}) => new PinfallClient({ url: watched.service.url, ...options });
const march = (day) => ({ playedOn: `2026-03-${day}` });
const ticketOf = ({ id, token }) => ({ id, token });

async function newAlley() {
  const client = connect();
  const alley = await client.alleys.create({ name: "Star Lanes", laneCount: 2 });
  const jo = await client.alleys.createBowler(alley, { name: "Jo" });
  const create = (date, ...players) =>
    client.alleys.createGame(alley, {
      ...date,
      players: [{ bowlerId: jo.id, ...players[0] }, ...players.slice(1)],
    });
  return { client, alley, jo, create };
}

async function newAccount() {
  const { token: account } = await connect().me.create({ name: "Zoë" });
  const client = connect({ account });
  const create = (date, ...players) =>
    client.me.createGame({ ...date, players: [{ me: true, ...players[0] }, ...players.slice(1)] });
  return { client, account, create };
}

/** Stores a game of each total, a day apart from the 11th on. */
async function withGames({ create }, ...totals) {
  const games = await Promise.all(totals.map((total, index) => create(march(11 + index), { total })));
  return games.map(ticketOf);
}

/** Exports with pages of two games. `meanwhile` runs before each request, and may answer it in the service's place. */
async function exported({ alley, account }, meanwhile = async (_url) => undefined) {
  const inSmallPages = async (address, init) => {
    const url = new URL(address);
    if (/\/(games|results)$/.test(url.pathname)) url.searchParams.set("limit", "2");
    const answer = await meanwhile(url);
    await watched.service.settled();
    return answer instanceof Response ? answer : fetch(url, init);
  };
  const text = await textOf(streamExport(connect({ account, fetch: inSmallPages }), { alley }, IN_MEMORY));
  expect((await readGamesFile(Buffer.from(text))).warnings).toEqual([]);
  return JSON.parse(text);
}

/** Makes `change` just before a later page of `list` is asked for: the first time, unless `nth` says otherwise. */
function betweenPages(change, list = "games", nth = 1) {
  let asked = 0;
  return async ({ pathname, searchParams }) =>
    pathname.endsWith(list) && searchParams.has("cursor") && ++asked === nth ? change() : undefined;
}

/** Returns the first player's totals, with a plus before a game that follows the line above. */
function totalsIn({ games }) {
  const mark = ({ previous }, index) => (previous && previous === games[index - 1].id ? "+" : "");
  return games.map((game, index) => mark(game, index) + game.players[0].total).join(" ");
}

describe.each([
  ["an alley", newAlley],
  ["an account", newAccount],
])("the export of %s", (_, newOwner) => {
  test("keeps a series together and in order, whatever its games' dates", async () => {
    const owner = await newOwner();
    const [, first] = await withGames(owner, 101, 102, 103);
    const second = await owner.client.next(first, { ...march(20), players: [{ player: 1, total: 202 }] });
    await owner.client.next(second, { ...march("01"), players: [{ player: 1, total: 252 }] });
    expect(totalsIn(await exported(owner))).toBe("101 102 +202 +252 103");
  });

  test("carries on past a game that is deleted", async () => {
    const owner = await newOwner();
    const games = await withGames(owner, 101, 102, 103, 104);
    const deletion = betweenPages(() => owner.client.deleteGame(games[1]));
    expect(totalsIn(await exported(owner, deletion))).toBe("101 103 104");
  });

  test("has each game once when dates are mended in both directions", async () => {
    const owner = await newOwner();
    const games = await withGames(owner, 101, 102, 103, 104);
    const mending = betweenPages(async () => {
      await owner.client.changeGame(games[0], march(20));
      await owner.client.changeGame(games[3], march("01"));
    });
    expect(totalsIn(await exported(owner, mending))).toBe("104 102 103 101");
  });

  test("has a game in play whose date is mended", async () => {
    const owner = await newOwner();
    await withGames(owner, 101, 102);
    const inPlay = ticketOf(await owner.create(march("01"), { notation: "X" }));
    const mending = betweenPages(() => owner.client.changeGame(inPlay, march(20)));
    expect((await exported(owner, mending)).games).toMatchObject([{}, {}, { id: inPlay.id, ...march(20) }]);
  });

  test("follows a game that was in play when it was read with the next one", async () => {
    const owner = await newOwner();
    await withGames(owner, 101, 102);
    const inPlay = ticketOf(await owner.create(march(20), { notation: "9-".repeat(9) }));
    const playOn = async () => {
      await owner.client.bowlBatch(inPlay, [{ pins: 9 }, { pins: 0 }]);
      await owner.client.next(inPlay, { ...march("01"), players: [{ player: 1, total: 203 }] });
    };
    const lastReading = owner.alley ? 2 : 1;
    const { games } = await exported(owner, betweenPages(playOn, "games", lastReading));
    expect(games.slice(2)).toMatchObject([
      { players: [{ notation: Array(10).fill("9-").join("|") }] },
      { previous: inPlay.id, players: [{ total: 203, was: 1 }] },
    ]);
  });

  test("retries a 429 and a 503", async () => {
    const owner = await newOwner();
    await withGames(owner, 101, 102, 103);
    const refusals = [429, 503].map((status) => new Response("", { status }));
    const busy = async ({ searchParams }) => (searchParams.has("cursor") ? refusals.shift() : undefined);
    expect(totalsIn(await exported(owner, busy))).toBe("101 102 103");
    expect(refusals).toEqual([]);
  });

  test("tells a player whom the last game's end cut off from one who withdrew", async () => {
    const owner = await newOwner();
    const game = ticketOf(await owner.create(march(11), { notation: "X" }, { name: "Al" }, { name: "Cy" }));
    await owner.client.changePlayer(game, 2, { withdrawn: true });
    await owner.client.end(game);
    const endings = async () => (await exported(owner)).games[0].players.map(({ ended }) => ended);
    expect(await endings()).toEqual([true, undefined, true]);
    await owner.client.changePlayer(game, 1, { withdrawn: false });
    expect(await endings()).toEqual([undefined, undefined, undefined]);
  });
});

test("an account's results may be moved, removed and added while they are read", async () => {
  const owner = await newAccount();
  const games = await withGames(owner, 101, 102, 103, 104);
  const host = await connect().createGame({ ...march(10), players: [{ name: "Zoë", total: 100 }] });
  await owner.client.me.join((await connect().invite(ticketOf(host), { player: 1 })).code);
  const changes = async () => {
    await owner.client.changeGame(games[0], march(20));
    await owner.client.deleteGame(games[3]);
    await connect().deleteGame(ticketOf(host));
    await owner.create(march("01"), { total: 99 });
  };
  const file = await exported(owner, betweenPages(changes, "results"));
  expect(totalsIn(file)).toBe("99 100 102 103 101");
  expect(file.games.map(({ result }) => result?.gameDeleted ?? "game")).toEqual([
    "game",
    true,
    "game",
    "game",
    "game",
  ]);
});

test("an alley's file names just the regulars that it lists, and fetches no game by itself", async () => {
  const owner = await newAlley();
  const { client, alley, jo } = owner;
  await withGames(owner, 101, 102, 103);
  const changes = betweenPages(async () => {
    const al = await client.alleys.createBowler(alley, { name: "Al" });
    await owner.create(march(20), { bowlerId: al.id, total: 104 });
    await client.alleys.deleteBowler(alley, jo.id);
  });
  const { games, regulars } = await exported(owner, (url) => {
    expect(url.pathname).not.toContain("/games/");
    return changes(url);
  });
  expect(regulars).toMatchObject([{ name: "Al" }]);
  expect(games.map(({ players }) => players[0].regular)).toEqual([
    undefined,
    undefined,
    undefined,
    regulars[0].id,
  ]);
});

test("a deployment whose list names no regulars is asked for each game, and one may have gone", async () => {
  const owner = await newAlley();
  const [, second] = await withGames(owner, 101, 102);
  const asReleased = async ({ pathname }) => {
    if (pathname.endsWith(second.id)) await owner.client.deleteGame(second);
    if (!pathname.endsWith("/games")) return undefined;
    return Response.json({ items: (await owner.client.alleys.listGames(owner.alley)).items });
  };
  expect((await exported(owner, asReleased)).games).toMatchObject([
    { players: [{ total: 101, regular: owner.jo.id }] },
  ]);
});

describe("the command", () => {
  /** Starts an export, and holds its request for the results until `resume` is called, with a status to refuse it. */
  async function heldExport(...file) {
    const owner = await newAccount();
    await withGames(owner, 101, 102);
    await watched.service.settled();
    const server = createServer(async ({ url, headers: { authorization } }, response) => {
      const [refusal] = url.includes("/results") && server.emit("held") ? await once(server, "resume") : [];
      const answer = await fetch(watched.service.url + url, { headers: { authorization } });
      response.writeHead(refusal ?? answer.status).end(await answer.text());
    });
    const { url, stop } = await listen(server, 0, "127.0.0.1");
    const resume = (status = undefined) => server.emit("resume", status);
    onTestFinished(() => {
      resume();
      return stop();
    });
    const [folder, spoolFolder] = [scratchFolder(), scratchFolder()];
    const words = ["export", ...file.map((name) => join(folder, name)), "--account", "--url", url];
    const run = runNode(["dist/pinfall.js", ...words], {
      PINFALL_ACCOUNT_TOKEN: owner.account,
      TMPDIR: spoolFolder,
    });
    await once(server, "held");
    const files = () => [folder, spoolFolder].flatMap((each) => readdirSync(each));
    return { owner, run, resume, files, path: join(folder, "mine.json") };
  }

  test("gives the file its name only when it is whole, and keeps it private", async () => {
    const { owner, run, resume, files, path } = await heldExport("mine.json");
    expect(files()).not.toContain("mine.json");
    resume();
    expect([await run.exit, files(), statSync(path).mode & 0o777]).toEqual([0, ["mine.json"], 0o600]);
    expect(readFileSync(path, "utf8")).toBe(await owner.client.me.export());
  });

  test("leaves no file after Ctrl-C", async () => {
    const { run, files } = await heldExport("mine.json");
    run.child.kill("SIGINT");
    expect([await run.exit, files()]).toEqual([1, []]);
    expect(run.stderr).toMatch(/^Stopped\. .*mine\.json was not written\.\n$/);
  });

  test("leaves no file after a failure", async () => {
    const { run, resume, files } = await heldExport("mine.json");
    resume(403);
    expect([await run.exit, files()]).toEqual([1, []]);
  });

  test("does not overwrite a file that appears meanwhile", async () => {
    const { run, resume, files, path } = await heldExport("mine.json");
    writeFileSync(path, "precious");
    resume();
    expect([await run.exit, files(), readFileSync(path, "utf8")]).toEqual([1, ["mine.json"], "precious"]);
    expect(run.stderr).toMatch(/exists already/);
  });

  test("ends quietly when its reader has gone", async () => {
    const { run, resume, files } = await heldExport();
    run.child.stdout.destroy();
    resume();
    expect([await run.exit, run.stderr, files()]).toEqual([0, "", []]);
  });
});
