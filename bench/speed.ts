// Measures cold starts, warm bowls, large games and memory on the deployed bundles, each run in a process of
// its own.

import { fork } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { Agent, createServer, type IncomingMessage, request } from "node:http";
import { join } from "node:path";
import { build } from "esbuild";
import type { Ticket } from "../clients/client/index.ts";
import { sumOf } from "../domain/sum.ts";
import { times } from "../domain/times.ts";
import { LAMBDA_BUNDLE } from "../infra/bundle.ts";
import { TABLE_NAME } from "../infra/local/database.ts";
import { listen, type Running } from "../infra/local/listen.ts";
import { bundlePackage } from "../infra/package.ts";
import { BUNDLES, PACKAGE_ROOT } from "../infra/paths.ts";
import { seeded } from "./balls.ts";
import { type Figures, newGame, percentile, type Rig, rollsFor } from "./rig.ts";
import type { Invocation, Timing } from "./runtime.ts";

const OUT = join(PACKAGE_ROOT, "dist", "bench");

const PINFALL = join(BUNDLES, "change", "index.mjs");

const GZIP = "gzip, deflate, br";

interface Setting {
  readonly file: string;
  /** The Accept-Encoding that its caller sends. */
  readonly accepts: string;
  /** Whether its caller sends If-Match. Without that, Pinfall reads the game for every bowl. */
  readonly namesVersion?: boolean;
  /** How many processes share its bowls, at random, as Lambda's instances might. @default 1 */
  readonly instances?: number;
}

/** The handlers that are compared. The last four are builds of the baseline in rivals/floor.ts. */
const CONTENDERS = {
  cached: { file: PINFALL, accepts: GZIP, namesVersion: true },
  cachedPlain: { file: PINFALL, accepts: "identity", namesVersion: true },
  shared: { file: PINFALL, accepts: GZIP, namesVersion: true, instances: 4 },
  read: { file: PINFALL, accepts: GZIP },
  readPlain: { file: PINFALL, accepts: "identity" },
  floor: { file: join(OUT, "floor.mjs"), accepts: "identity" },
  sharedFloor: { file: join(OUT, "floor.mjs"), accepts: "identity", instances: 4 },
  unprimed: { file: join(OUT, "unprimed.mjs"), accepts: "identity" },
  trimmed: { file: join(OUT, "trimmed.mjs"), accepts: "identity" },
} satisfies Record<string, Setting>;

type Contender = keyof typeof CONTENDERS;

/** `floor` reads the table once while it loads, as Pinfall does. Only `trimmed` has Pinfall's cuts to the SDK. */
const FLOOR_BUILDS = {
  floor: { define: { PRIMES: "true" }, alias: {}, external: [] },
  unprimed: { define: { PRIMES: "false" }, alias: {}, external: [] },
  trimmed: { define: { PRIMES: "false" } },
};

const ENV = {
  ...{
    AWS_REGION: "us-east-1",
    AWS_ACCESS_KEY_ID: "dummy",
    AWS_SECRET_ACCESS_KEY: "dummy",
    AWS_EC2_METADATA_DISABLED: "true",
  },
  ...{ AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: "true", TABLE_NAME },
  ...{ PUBLIC_URL: "https://scores.example.com", LIVE_URL: "wss://live.example.com/live" },
};

interface Lambda {
  /** How long the bundle took to load, including the read that opens its connection to DynamoDB. */
  readonly initMs: number;
  /** Bowls one ball in a game that is at `version`, and returns the milliseconds that the handler took. */
  readonly bowl: (game: Ticket, version: number, pins: number) => Promise<number>;
  readonly memory: () => Promise<NodeJS.MemoryUsage | undefined>;
  readonly stop: () => void;
}

type Warm = Pick<Lambda, "bowl" | "stop"> & Pick<Sample, "name">;

const COLD: readonly Contender[] = ["cached", "floor", "unprimed", "trimmed"];
const TABLE_DELAY_MS = 4;
const COLD_STARTS = 60;
// Two processes that run the same code differ a little in speed, so the warm bowls are spread over several sets
// of processes.
const WARM_SETS = 3;
const WARM_GAMES = 10;
const WARM_UP_GAMES = 2;
const LARGE_GAMES = 2;
const LAST_BALLS = 30;
const SOAK_BOWLS = 100_000;
// V8 sizes its heap from the machine's memory, and on a large machine it lets far more garbage build up. These
// flags size the heap for 128 MB.
const SMALL_HEAP = ["--max-semi-space-size=6", "--max-old-space-size=116"];

interface Sample {
  readonly name: Contender;
  readonly ms: number;
}

export async function coldStart({ client, dynamoUrl }: Rig): Promise<Figures> {
  const whole: Sample[] = [];
  const first: Sample[] = [];
  for (let round = 0; round < COLD_STARTS; round++) {
    for (const name of orderForRound(COLD, round)) {
      const [game, lambda] = [await newGame(client, 5), await startLambda(name, dynamoUrl)];
      const ms = await lambda.bowl(game, 0, 7);
      lambda.stop();
      whole.push({ name, ms: lambda.initMs + ms });
      first.push({ name, ms });
    }
  }
  return {
    "Cold start": compared(whole, "cached", ["unprimed", "trimmed", "floor"]),
    "Its first request alone": compared(first, "cached", ["unprimed", "trimmed", "floor"]),
  };
}

export async function warmBowl(rig: Rig): Promise<Figures> {
  const samples = await warmSamples(rig, ["cached", "cachedPlain", "read", "readPlain", "floor"]);
  return {
    "Cached bowl, gzipped": compared(samples, "cached", ["floor"]),
    "Cached bowl, plain": compared(samples, "cachedPlain", ["floor"]),
    "Bowl with a read, gzipped": compared(samples, "read", ["floor"]),
    "Bowl with a read, plain": compared(samples, "readPlain", ["floor"]),
  };
}

/** Most bowls are either quick or slow, by whether their instance has the game, so this compares means. */
export async function distantTable(rig: Rig): Promise<Figures> {
  const proxy = await delayingProxy(rig.dynamoUrl);
  const names = ["cached", "shared", "read", "floor", "sharedFloor"] as const;
  const samples = await warmSamples({ ...rig, dynamoUrl: proxy.url }, names);
  await proxy.stop();
  return {
    "Cached bowl, 4 ms a call": compared(samples, "cached", ["floor"]),
    "  mean, on one instance": compared(samples, "cached", ["floor"], meanOf),
    "  mean, on four instances": compared(samples, "shared", ["sharedFloor"], meanOf),
    "  mean, always with a read": compared(samples, "read", ["floor"], meanOf),
  };
}

async function warmSamples(rig: Rig, names: readonly Contender[]): Promise<Sample[]> {
  const games: Sample[][] = [];
  for (let set = 0; set < WARM_SETS; set++) {
    const lambdas = await Promise.all(names.map((name) => startWarm(rig, name)));
    for (let game = 0; game < WARM_GAMES; game++) games.push(await sideBySide(rig, lambdas));
    for (const { stop } of lambdas) stop();
  }
  return games.flat();
}

/** Starts the contender's instances, and warms each of them up. */
async function startWarm(rig: Rig, name: Contender): Promise<Warm> {
  const { instances = 1 }: Setting = CONTENDERS[name];
  const all = await Promise.all(times(instances, () => startLambda(name, rig.dynamoUrl)));
  for (const lambda of all)
    for (let game = 0; game < WARM_UP_GAMES; game++) await sideBySide(rig, [{ name, ...lambda }]);
  const random = seeded(name);
  return {
    name,
    bowl: (...ball) => (all[Math.floor(random() * instances)] as Lambda).bowl(...ball),
    stop: () => all.map(({ stop }) => stop()),
  };
}

/** Passes calls on to the database, each after `TABLE_DELAY_MS`. */
function delayingProxy(url: string): Promise<Running> {
  const agent = new Agent({ keepAlive: true });
  const server = createServer({ keepAliveTimeout: 0 }, (incoming, response) =>
    setTimeout(() => {
      const { method, headers } = incoming;
      const passBack = (reply: IncomingMessage) =>
        reply.pipe(response.writeHead(reply.statusCode ?? 500, reply.headers));
      incoming.pipe(request(url, { method, headers, agent }, passBack));
    }, TABLE_DELAY_MS),
  );
  return listen(server, 0, "127.0.0.1");
}

export async function largeGame(rig: Rig): Promise<Figures> {
  const lambda = await startLambda("cached", rig.dynamoUrl);
  const [ten, hundred]: [number[], number[]] = [[], []];
  for (let round = 0; round < LARGE_GAMES; round++) {
    hundred.push(...(await lastBalls(rig, lambda, 100)));
    ten.push(...(await lastBalls(rig, lambda, 10)));
  }
  lambda.stop();
  const [small, large] = [percentile(ten), percentile(hundred)];
  return {
    "Last bowls, 100 players": `${large.toFixed(2)} ms: ${(large / small).toFixed(1)} × the ${small.toFixed(2)} ms at 10`,
  };
}

export async function memory({ client, dynamoUrl }: Rig): Promise<Figures> {
  const lambda = await startLambda("cached", dynamoUrl, SMALL_HEAP);
  const figures: Figures = {};
  const rolls = rollsFor(5);
  let game: Ticket | undefined;
  for (let bowl = 0; bowl < SOAK_BOWLS; bowl++) {
    if (!game || bowl % rolls.length === 0) game = await newGame(client, 5);
    await lambda.bowl(game, bowl % rolls.length, rolls[bowl % rolls.length] ?? 0);
    if ((bowl + 1) % (SOAK_BOWLS / 4) === 0)
      figures[`Memory after ${bowl + 1} bowls`] = inMegabytes(await lambda.memory());
  }
  lambda.stop();
  return figures;
}

async function sideBySide({ client }: Rig, lambdas: readonly Warm[]): Promise<Sample[]> {
  const lanes = await Promise.all(
    lambdas.map(async (lambda) => ({ ...lambda, game: await newGame(client, 5) })),
  );
  const samples: Sample[] = [];
  for (const [ball, pins] of rollsFor(5).entries()) {
    for (const { name, bowl, game } of orderForRound(lanes, ball))
      samples.push({ name, ms: await bowl(game, ball, pins) });
  }
  return samples;
}

async function lastBalls({ client }: Rig, lambda: Lambda, players: number): Promise<number[]> {
  const game = await newGame(client, players);
  const taken: number[] = [];
  for (const [version, pins] of rollsFor(players).entries()) taken.push(await lambda.bowl(game, version, pins));
  return taken.slice(-LAST_BALLS);
}

// Returns a different order in each round, so that no contender is always first, or always follows the same
// rival.
function orderForRound<Each>(all: readonly Each[], round: number): Each[] {
  const turned = [...all.slice(round % all.length), ...all.slice(0, round % all.length)];
  return round % 2 ? turned.reverse() : turned;
}

function compared(
  samples: readonly Sample[],
  own: Contender,
  rivals: readonly Contender[],
  typical: (values: readonly number[]) => number = percentile,
): string {
  const timeTaken = (of: Contender): number =>
    typical(samples.filter(({ name }) => name === of).map(({ ms }) => ms));
  const against = (rival: Contender): string =>
    `${(timeTaken(own) / timeTaken(rival)).toFixed(2)} × ${rival} (${timeTaken(rival).toFixed(2)} ms)`;
  return `${timeTaken(own).toFixed(2)} ms: ${rivals.map(against).join(", ")}`;
}

function meanOf(values: readonly number[]): number {
  return sumOf(values) / values.length;
}

function inMegabytes(usage?: NodeJS.MemoryUsage): string {
  const megabytes = (bytes = Number.NaN): string => (bytes / 2 ** 20).toFixed(1);
  return `${megabytes(usage?.rss)} MB resident, ${megabytes(usage?.heapUsed)} MB of heap`;
}

export async function bundleContenders(): Promise<void> {
  await bundlePackage();
  for (const [name, options] of Object.entries(FLOOR_BUILDS)) {
    const entryPoints = { [name]: "bench/rivals/floor.ts" };
    await build({ ...LAMBDA_BUNDLE, entryPoints, ...options, outdir: OUT });
  }
  await build({ entryPoints: ["bench/runtime.ts"], outfile: join(OUT, "runtime.mjs") });
}

async function startLambda(name: Contender, dynamoUrl: string, flags: readonly string[] = []): Promise<Lambda> {
  const setting: Setting = CONTENDERS[name];
  const env = { ...ENV, AWS_ENDPOINT_URL_DYNAMODB: dynamoUrl };
  const child = fork(join(OUT, "runtime.mjs"), [setting.file], {
    env,
    execArgv: ["--expose-gc", ...flags],
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
  const [{ ms: initMs }] = await once(child, "message");
  const invoke = async (event?: object): Promise<Timing> => {
    child.send({ event } satisfies Invocation);
    return (await once(child, "message"))[0];
  };
  const bowl: Lambda["bowl"] = (...ball) => invoke(bowlEvent(setting, ...ball)).then(timeOf);
  return { initMs, bowl, memory: async () => (await invoke()).memory, stop: () => child.kill() };
}

function bowlEvent(
  { accepts, namesVersion }: Setting,
  { id, token }: Ticket,
  version: number,
  pins: number,
): object {
  return {
    routeKey: "POST /v1/games/{id}/bowls",
    pathParameters: { id },
    headers: {
      authorization: `Bearer ${token}`,
      "idempotency-key": randomUUID(),
      "accept-encoding": accepts,
      ...(namesVersion && { "if-match": `"${version}"` }),
    },
    requestContext: { requestId: "bench" },
    body: JSON.stringify({ pins }),
  };
}

function timeOf({ statusCode, ms }: Timing): number {
  if (statusCode !== 200) throw new Error(`A bowl was answered with ${statusCode}.`);
  return ms;
}
