// Measures the memory and time that the command takes to export an alley and an account, with 2,000 games and with
// ten times as many.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import type { AlleyTicket } from "../clients/client/index.ts";
import { type Setup, startGame } from "../domain/bowling/game.ts";
import { judgeSetup } from "../domain/bowling/setup.ts";
import { resultOf } from "../domain/bowling/statistics.ts";
import { hashToken } from "../functions/access/tokens.ts";
import { alleyAttributes } from "../functions/alleys/alley.ts";
import { resultItem } from "../functions/bowlers/results.ts";
import type { GameServices } from "../functions/games/hosts.ts";
import { games } from "../functions/games/keeper.ts";
import { idsInSeries } from "../functions/games/series.ts";
import { deriveId } from "../functions/ids.ts";
import { internalChange } from "../functions/keeper/changes.ts";
import { gameItem } from "../functions/keeper/record.ts";
import { saveListing } from "../functions/owners/listings.ts";
import { allowed } from "../functions/problem.ts";
import { RUNTIME } from "../functions/services.ts";
import { putItem } from "../functions/table/dynamo.ts";
import { connectLocally, TABLE_NAME } from "../infra/local/database.ts";
import { bundlePackage } from "../infra/package.ts";
import { PACKAGE_ROOT } from "../infra/paths.ts";
import { gameOfBalls, type Random, seeded } from "./balls.ts";
import { type Figures, formatCount, NAMES, type Rig } from "./rig.ts";

const SIZES = [2_000, 20_000];
const GAMES_A_SERIES = 4;
const PLAYERS = NAMES.slice(0, 3);
const FIRST_NIGHT = Date.parse("2020-01-01T19:00Z");
const HOUR_MS = 60 * 60 * 1000;
const REPORT_PEAK = `data:text/javascript,process.on("exit",()=>console.log(process.resourceUsage().maxRSS))`;

/** An alley whose regulars bowl every game, and an account that is the first player in each. */
interface Owners {
  readonly alley: AlleyTicket;
  readonly regulars: readonly string[];
  readonly account: { readonly bowlerId: string; readonly token: string };
}

export async function exporting(rig: Rig): Promise<Figures> {
  await bundlePackage();
  const owners = await newOwners(rig);
  const figures: Figures = {};
  for (const [index, size] of SIZES.entries()) {
    await storeGames(rig.dynamoUrl, owners, SIZES[index - 1] ?? 0, size);
    figures[`alley, ${formatCount(size)} games`] = await measure(
      rig,
      owners,
      ["--alley", owners.alley.id],
      size,
    );
    figures[`account, ${formatCount(size)} games`] = await measure(rig, owners, ["--account"], size);
  }
  return figures;
}

async function newOwners({ client }: Rig): Promise<Owners> {
  const alley = await client.alleys.create({ name: "Star Lanes", laneCount: 2 });
  const regulars = await Promise.all(PLAYERS.map((name) => client.alleys.createBowler(alley, { name })));
  return {
    alley,
    regulars: regulars.map(({ id }) => id),
    account: await client.me.create({ name: "Jennifer" }),
  };
}

/** Writes the games' items directly, past the service and its stream, which is many times quicker than the API. */
async function storeGames(dynamoUrl: string, owners: Owners, from: number, to: number): Promise<void> {
  const dynamo = connectLocally(dynamoUrl);
  const links = { publicUrl: "", liveUrl: "" };
  const services = { ...RUNTIME, ...links, dynamo, tableName: TABLE_NAME, hostRules: [] };
  const random = seeded(`export ${from}`);
  for (let count = from; count < to; count += GAMES_A_SERIES) {
    const ids = idsInSeries(deriveId("export", [String(count)]), GAMES_A_SERIES);
    await Promise.all(
      ids.map((id, index) =>
        storeGame(
          services,
          owners,
          id,
          FIRST_NIGHT + (count + index) * HOUR_MS,
          setupOf(owners, ids, index, random),
        ),
      ),
    );
  }
  dynamo.destroy();
}

function setupOf({ regulars, account }: Owners, ids: readonly string[], index: number, random: Random): Setup {
  const setup = allowed(judgeSetup({ players: PLAYERS.map((name) => ({ name, bowls: gameOfBalls(random) })) }));
  const [first = "", previous] = [ids[0], ids[index - 1]];
  return {
    ...setup,
    series: previous ? { number: index + 1, first, previous } : undefined,
    players: setup.players.map((player, at) => ({
      ...player,
      seat: at + 1,
      regular: regulars[at],
      account: at === 0 ? account.bowlerId : undefined,
    })),
  };
}

async function storeGame(
  services: GameServices,
  { alley, account: { bowlerId: bowler } }: Owners,
  id: string,
  at: number,
  setup: Setup,
): Promise<void> {
  const holders = { id, ownerHash: hashToken(id), scorerHash: hashToken(id) };
  const attributes = alleyAttributes(services, alley.id, setup);
  const start = { setup, attributes, playedAt: new Date(at).toISOString() };
  const record = games.buildRecord(services, holders, internalChange("create", id), start);
  const result = resultOf(startGame(setup), 1);
  const source = { created: at, version: 0 };
  await Promise.all([
    putItem(services, gameItem(record), {}),
    putItem(
      services,
      resultItem({ bowler, gameId: id, playedAt: at }, source, result && { ...result, gameId: id }),
      {},
    ),
    ...[alley.id, bowler].map((owner) => saveListing(services, { owner, list: "game", at, id })),
  ]);
}

async function measure(
  rig: Rig,
  { alley, account }: Owners,
  whose: readonly string[],
  size: number,
): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), "pinfall-"));
  const path = join(folder, "games.json");
  const words = [join(PACKAGE_ROOT, "dist", "pinfall.js"), "export", path, ...whose, "--url", rig.service.url];
  const env = { PINFALL_ALLEY_TOKEN: alley.token, PINFALL_ACCOUNT_TOKEN: account.token };
  const start = performance.now();
  const { stdout: peak } = await promisify(execFile)(process.execPath, ["--import", REPORT_PEAK, ...words], {
    env,
  });
  const seconds = (performance.now() - start) / 1000;
  const file = readFileSync(path);
  rmSync(folder, { recursive: true });
  assert.equal(JSON.parse(file.toString()).games.length, size);
  return `${Math.round(Number(peak) / 1024)} MB, ${seconds.toFixed(0)} s, a file of ${(file.length / 2 ** 20).toFixed(1)} MB`;
}
