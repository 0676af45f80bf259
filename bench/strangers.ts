// The most that callers without a credential can cost in a day: every route at its throttle, in its dearest case.

import { once } from "node:events";
import { setTimeout as pause } from "node:timers/promises";
import { needsToken } from "../functions/access/permissions.ts";
import { ROUTES } from "../functions/entry/api/routes.ts";
import { type Route, routeKey } from "../functions/http/route.ts";
import { LIVE_ROUTES } from "../functions/live/socket.ts";
import { PAGE_PATHS } from "../functions/page/contract.ts";
import { ownThrottleOf } from "../infra/cdk/http-api.ts";
import { throttleOf } from "../infra/cdk/options.ts";
import { MEMORY_MB, TIMEOUT_SECONDS } from "../infra/lambdas.ts";
import { dollars, priceOf, priceOfData } from "./cost.ts";
import { type Largest, largestThings } from "./largest.ts";
import { inWords, Meter, plus, times, type Usage } from "./meter.ts";
import { counted, type Figures, type Rig } from "./rig.ts";
import { type Attempt, type Cases, MESSAGES, OPEN, REFUSED } from "./stranger-cases.ts";

const DAY_SECONDS = 24 * 60 * 60;
/** Lambda gives a function a whole core at this much memory. */
const CORE_MB = 1769;
/** API Gateway takes a message of 128 KB, and bills it as four. The local one takes only a frame. */
const PADDING_MESSAGES = 3;
const WRONG_TOKEN = "x".repeat(32);

/** Routes that are alike to a stranger. */
interface Entrance {
  readonly name: string;
  /** Calls a second, over all of those routes. */
  readonly rate: number;
  /** The usage of each attempt. */
  readonly tryAll: (bench: Bench) => Promise<Usage[]>;
}

interface Bench {
  readonly rig: Rig;
  readonly meter: Meter;
  readonly things: Largest;
}

export async function strangers(rig: Rig): Promise<Figures> {
  const entrances = [...openRoutes(), ...guardedRoutes(), ...socketRoutes()];
  const bench = { rig, meter: new Meter(rig), things: await largestThings(rig) };
  const lines: { name: string; each: Usage; day: Usage; rate: number }[] = [];
  for (const { name, rate, tryAll } of entrances) {
    const each = (await tryAll(bench)).reduce((one, other) => (billOf(other) > billOf(one) ? other : one));
    lines.push({ name, rate, each, day: times(each, rate * DAY_SECONDS) });
  }
  lines.sort((one, other) => billOf(other.day) - billOf(one.day));
  const all = lines.map(({ day }) => day).reduce(plus);
  return {
    ...Object.fromEntries(
      lines.map(({ name, rate, each, day }) => [
        name,
        ` ${dollars(billOf(day))} a day at ${rate} a second: ${inBrief(each)}`,
      ]),
    ),
    "An alley, with its token": inBrief(
      await withComputing(bench, () => bench.meter.client.alleys.get(bench.things.alley)),
    ),
    "A stranger's day": `${dollars(billOf(all))}, ${dollars(priceOfData(all))} of it for data: ${inWords(all)}`,
  };
}

function openRoutes(): Entrance[] {
  const api = Object.values<Route>(ROUTES).filter(({ access }) => !needsToken(access));
  const rates = [
    ...api.map((route) => [routeKey(route), rateOf(route)] as const),
    ...PAGE_PATHS.map((path) => [`GET ${path}`, throttleOf({}).rateLimit] as const),
  ];
  return rates.map(([name, rate]) =>
    entrance(name, rate, caseIn(OPEN, name), (bench, attempt) => request(bench, name, attempt)),
  );
}

function guardedRoutes(): Entrance[] {
  const rates = new Map<string, number>();
  for (const route of Object.values<Route>(ROUTES).filter(({ access }) => needsToken(access))) {
    const gate = route.path.split("/")[2] ?? "";
    rates.set(gate, (rates.get(gate) ?? 0) + rateOf(route));
  }
  return [...rates].map(([gate, rate]) =>
    entrance(`A wrong token at /v1/${gate}`, rate, caseIn(REFUSED, gate), (bench, attempt) =>
      request(bench, attempt.route, attempt, WRONG_TOKEN),
    ),
  );
}

function socketRoutes(): Entrance[] {
  return LIVE_ROUTES.map((action) =>
    entrance(`The message ${action}`, throttleOf({}).rateLimit, caseIn(MESSAGES, action), (bench, topic) =>
      say(bench, { action, ...topic }),
    ),
  );
}

function rateOf(route: Route): number {
  return (ownThrottleOf(route, {}) ?? throttleOf({})).rateLimit;
}

function caseIn<Each>(cases: Cases<Each>, name: string): Cases<Each>[string] {
  const found = cases[name];
  if (!found) throw new Error(`Strangers can reach ${name}. Add its dearest case to bench/stranger-cases.ts.`);
  return found;
}

/** Each attempt is made twice, and the second counts: a day of them pays only once for a flag or for cold code. */
function entrance<Each>(
  name: string,
  rate: number,
  attemptsAt: Cases<Each>[string],
  send: (bench: Bench, attempt: Each) => Promise<void>,
): Entrance {
  const tryAll = async (bench: Bench): Promise<Usage[]> => {
    const usages: Usage[] = [];
    for (const attempt of attemptsAt(bench.things)) {
      await send(bench, attempt);
      usages.push(await withComputing(bench, () => send(bench, attempt)));
    }
    return usages;
  };
  return { name, rate, tryAll };
}

/** Adds this process's time on the processor, the database's and the caller's too, at a function's share of a core. */
async function withComputing({ rig, meter }: Bench, work: () => Promise<unknown>): Promise<Usage> {
  await rig.service.settled();
  const before = process.cpuUsage();
  const usage = await meter.measure(work);
  const lambdaMs = usage.lambdaMs + (process.cpuUsage(before).user / 1000) * (CORE_MB / MEMORY_MB);
  const messages = usage.messages && usage.messages + PADDING_MESSAGES;
  return { ...usage, messages, lambdaMs: Math.min(lambdaMs, usage.invocations * TIMEOUT_SECONDS * 1000) };
}

async function request({ rig, meter }: Bench, route: string, attempt: Attempt, token?: string): Promise<void> {
  const { id = "", number, query = "", body } = attempt;
  const [method, path = ""] = route.split(" ");
  const headers = {
    "accept-encoding": "identity",
    "content-type": "application/json",
    ...(token && { authorization: `Bearer ${token}` }),
  };
  const url = rig.service.url + path.replace("{number}", String(number)).replace(/\{\w+\}/, id) + query;
  const response = await meter.fetch(url, { method, headers, body: JSON.stringify(body) });
  const answer = await response.text();
  if (token ? response.status !== 403 : !response.ok) throw new Error(`${route} was answered with ${answer}`);
}

// The function logs once it has sent its pushes, and the socket's close comes after them.
async function say({ rig, meter, things }: Bench, message: object): Promise<void> {
  const socket = new meter.WebSocket(things.game.links.live);
  await once(socket, "open");
  rig.log.length = 0;
  socket.send(JSON.stringify(message));
  while (rig.log.length === 0) await pause(5);
  socket.close();
  await once(socket, "close");
  const [line] = rig.log as { status?: number }[];
  if (line?.status !== 200) throw new Error(`${JSON.stringify(message)} failed: ${JSON.stringify(line)}`);
}

function billOf(usage: Usage): number {
  return priceOf(usage) + priceOfData(usage);
}

function inBrief({ reads, writes, messages, lambdaMs, bytesOut }: Usage): string {
  const sent = `${counted(bytesOut / 1000)} KB out${messages ? `, ${messages} messages` : ""}`;
  return `${reads} read and ${writes} write units, ${counted(lambdaMs)} ms, ${sent}`;
}
