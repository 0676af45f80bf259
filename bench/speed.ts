// Measures cold starts, warm bowls, large games and memory on the deployed bundles, each run in a process of
// its own.

import { fork } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { join } from "node:path";
import { build } from "esbuild";
import type { Ticket } from "../clients/client/index.ts";
import { LAMBDA_BUNDLE } from "../infra/bundle.ts";
import { TABLE_NAME } from "../infra/local/database.ts";
import { bundlePackage } from "../infra/package.ts";
import { BUNDLES, PACKAGE_ROOT } from "../infra/paths.ts";
import { type Figures, newGame, percentile, type Rig, rollsFor } from "./rig.ts";
import type { Invocation, Timing } from "./runtime.ts";

const OUT = join(PACKAGE_ROOT, "dist", "bench");

const PINFALL = join(BUNDLES, "change", "index.mjs");

/**
 * The handlers that are compared, each with its bundle and the Accept-Encoding that its caller sends. `plain`
 * and `gzip` are Pinfall's. `floor` and `unprimed` are the baseline in rivals/floor.ts, with and without a
 * first read of the table while it loads.
 */
const CONTENDERS = {
  plain: { file: PINFALL, accepts: "identity" },
  gzip: { file: PINFALL, accepts: "gzip, deflate, br" },
  floor: { file: join(OUT, "floor.mjs"), accepts: "identity" },
  unprimed: { file: join(OUT, "unprimed.mjs"), accepts: "identity" },
};

type Contender = keyof typeof CONTENDERS;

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
  /** Bowls one ball, and returns the milliseconds that the handler took. */
  readonly bowl: (game: Ticket, pins: number) => Promise<number>;
  readonly memory: () => Promise<NodeJS.MemoryUsage | undefined>;
  readonly stop: () => void;
}

const COLD: readonly Contender[] = ["gzip", "floor", "unprimed"];
const WARM: readonly Contender[] = ["plain", "gzip", "floor"];
const COLD_STARTS = 60;
// Two processes that run the same code differ a little in speed, so the warm bowls are spread over several sets
// of processes.
const WARM_SETS = 3;
const WARM_GAMES = 12;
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
      const ms = await lambda.bowl(game, 7);
      lambda.stop();
      whole.push({ name, ms: lambda.initMs + ms });
      first.push({ name, ms });
    }
  }
  return {
    "Cold start": compared(whole, "gzip", ["floor", "unprimed"]),
    "Its first request alone": compared(first, "gzip", ["floor", "unprimed"]),
  };
}

export async function warmBowl(rig: Rig): Promise<Figures> {
  const games: Sample[][] = [];
  for (let set = 0; set < WARM_SETS; set++) {
    const lambdas = await Promise.all(
      WARM.map(async (name) => ({ name, ...(await startLambda(name, rig.dynamoUrl)) })),
    );
    for (let game = 0; game < WARM_GAMES; game++) {
      const samples = await sideBySide(rig, lambdas);
      if (game >= WARM_UP_GAMES) games.push(samples);
    }
    for (const { stop } of lambdas) stop();
  }
  return {
    "Warm bowl, answered plain": compared(games.flat(), "plain", ["floor"]),
    "Warm bowl, answered gzipped": compared(games.flat(), "gzip", ["floor"]),
  };
}

export async function largeGame(rig: Rig): Promise<Figures> {
  const lambda = await startLambda("gzip", rig.dynamoUrl);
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
  const lambda = await startLambda("gzip", dynamoUrl, SMALL_HEAP);
  const figures: Figures = {};
  const rolls = rollsFor(5);
  let game: Ticket | undefined;
  for (let bowl = 0; bowl < SOAK_BOWLS; bowl++) {
    if (!game || bowl % rolls.length === 0) game = await newGame(client, 5);
    await lambda.bowl(game, rolls[bowl % rolls.length] ?? 0);
    if ((bowl + 1) % (SOAK_BOWLS / 4) === 0)
      figures[`Memory after ${bowl + 1} bowls`] = inMegabytes(await lambda.memory());
  }
  lambda.stop();
  return figures;
}

async function sideBySide(
  { client }: Rig,
  lambdas: readonly (Lambda & Pick<Sample, "name">)[],
): Promise<Sample[]> {
  const lanes = await Promise.all(
    lambdas.map(async (lambda) => ({ ...lambda, game: await newGame(client, 5) })),
  );
  const samples: Sample[] = [];
  for (const [ball, pins] of rollsFor(5).entries()) {
    for (const { name, bowl, game } of orderForRound(lanes, ball))
      samples.push({ name, ms: await bowl(game, pins) });
  }
  return samples;
}

async function lastBalls({ client }: Rig, lambda: Lambda, players: number): Promise<number[]> {
  const game = await newGame(client, players);
  const times: number[] = [];
  for (const pins of rollsFor(players)) times.push(await lambda.bowl(game, pins));
  return times.slice(-LAST_BALLS);
}

// Returns a different order in each round, so that no contender is always first, or always follows the same
// rival.
function orderForRound<Each>(all: readonly Each[], round: number): Each[] {
  const turned = [...all.slice(round % all.length), ...all.slice(0, round % all.length)];
  return round % 2 ? turned.reverse() : turned;
}

function compared(samples: readonly Sample[], own: Contender, rivals: readonly Contender[]): string {
  const median = (of: Contender): number =>
    percentile(samples.filter(({ name }) => name === of).map(({ ms }) => ms));
  const against = (rival: Contender): string =>
    `${(median(own) / median(rival)).toFixed(2)} × ${rival} (${median(rival).toFixed(2)} ms)`;
  return `${median(own).toFixed(2)} ms: ${rivals.map(against).join(", ")}`;
}

function inMegabytes(usage?: NodeJS.MemoryUsage): string {
  const megabytes = (bytes = Number.NaN): string => (bytes / 2 ** 20).toFixed(1);
  return `${megabytes(usage?.rss)} MB resident, ${megabytes(usage?.heapUsed)} MB of heap`;
}

export async function bundleContenders(): Promise<void> {
  await bundlePackage();
  for (const [name, PRIMES] of Object.entries({ floor: "true", unprimed: "false" })) {
    const entryPoints = { [name]: "bench/rivals/floor.ts" };
    await build({ ...LAMBDA_BUNDLE, entryPoints, define: { PRIMES }, outdir: OUT });
  }
  await build({ entryPoints: ["bench/runtime.ts"], outfile: join(OUT, "runtime.mjs") });
}

async function startLambda(name: Contender, dynamoUrl: string, flags: readonly string[] = []): Promise<Lambda> {
  const { file, accepts } = CONTENDERS[name];
  const env = { ...ENV, AWS_ENDPOINT_URL_DYNAMODB: dynamoUrl };
  const child = fork(join(OUT, "runtime.mjs"), [file], {
    env,
    execArgv: ["--expose-gc", ...flags],
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
  const [{ ms: initMs }] = await once(child, "message");
  const invoke = async (event?: object): Promise<Timing> => {
    child.send({ event } satisfies Invocation);
    return (await once(child, "message"))[0];
  };
  const bowl: Lambda["bowl"] = (game, pins) => invoke(bowlEvent(game, pins, accepts)).then(timeOf);
  return { initMs, bowl, memory: async () => (await invoke()).memory, stop: () => child.kill() };
}

function bowlEvent({ id, token }: Ticket, pins: number, accepts: string): object {
  return {
    routeKey: "POST /v1/games/{id}/bowls",
    pathParameters: { id },
    headers: { authorization: `Bearer ${token}`, "idempotency-key": randomUUID(), "accept-encoding": accepts },
    requestContext: { requestId: "bench" },
    body: JSON.stringify({ pins }),
  };
}

function timeOf({ statusCode, ms }: Timing): number {
  if (statusCode !== 200) throw new Error(`A bowl was answered with ${statusCode}.`);
  return ms;
}
