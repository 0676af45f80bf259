// Prices usage at AWS's list prices, and measures what a bowl costs.

import type { ACCESS_LOG } from "../infra/cdk/http-api.ts";
import { MEMORY_MB } from "../infra/lambdas.ts";
import { Meter, times, type Usage } from "./meter.ts";
import { watcherOf, withPushes } from "./pushes.ts";
import { type Figures, formatCount, newGame, type Rig, rollsFor } from "./rig.ts";

/**
 * Dollars in us-east-1. Each price is for a million, except `gbSecond`, `logGb` and `outGb`, which are for one.
 */
const PRICES = {
  http: 1,
  message: 1,
  socketMinute: 0.25,
  invocation: 0.2,
  gbSecond: 0.0000133334,
  write: 0.625,
  read: 0.125,
  queue: 0.4,
  logGb: 0.5,
  outGb: 0.09,
};
// CloudWatch bills 26 extra bytes for each log event.
const LOG_OVERHEAD = 26;
const requestId = "x".repeat(16);
const ACCESS_LINE = {
  requestId,
  ip: "203.0.113.100",
  route: "POST /v1/games/{id}/bowls",
  status: "200",
  ms: "25",
} satisfies typeof ACCESS_LOG;
// The lines that Lambda itself logs for each warm invocation.
const time = "2026-01-01T00:00:00.000Z";
const invocation = { requestId: "x".repeat(36) };
const metrics = { durationMs: 19.123, billedDurationMs: 20, memorySizeMB: MEMORY_MB, maxMemoryUsedMB: 100 };
const LAMBDA_LINES = [
  { time, type: "platform.start", record: { ...invocation, version: "$LATEST" } },
  { time, type: "platform.report", record: { ...invocation, metrics, status: "success" } },
];
const FUNCTION_LINE = {
  level: "INFO",
  requestId,
  route: ACCESS_LINE.route,
  id: "x".repeat(24),
  status: 200,
  ms: 20,
};

export async function cost(rig: Rig): Promise<Figures> {
  const [unwatched, one, five] = [
    await usageOfBowl(rig, 0),
    await usageOfBowl(rig, 1),
    await usageOfBowl(rig, 5),
  ];
  const million = (usage: Usage): string => dollars(priceOf(times(usage, 1e6)));
  return {
    "DynamoDB for a bowl": `${unwatched.reads.toFixed(2)} read units, ${unwatched.writes.toFixed(2)} write units`,
    "A million unwatched bowls": million(unwatched),
    "A million watched bowls": `${million(one)} with 1 watcher, ${million(five)} with 5`,
  };
}

/** Returns the mean usage of one bowl, over a whole game of five players. */
async function usageOfBowl(rig: Rig, watchers: number): Promise<Usage> {
  const meter = new Meter(rig);
  let game = await newGame(rig.client, 5);
  const sockets = await Promise.all(Array.from({ length: watchers }, () => watcherOf(game, meter.WebSocket)));
  const rolls = rollsFor(5);
  const usage = await meter.measure(async () => {
    for (const pins of rolls) [game] = await withPushes(sockets, meter.client.bowl(game, { pins }));
  });
  for (const socket of sockets) socket.terminate();
  return times(usage, 1 / rolls.length);
}

/**
 * Returns the dollars for each AWS service. Data sent out is priced by `priceOfData` instead, because a month's
 * first 100 GB are free.
 */
export function pricesOf(usage: Usage): Record<"gateways" | "lambda" | "table" | "queue" | "logs", number> {
  const { requests, messages, socketMinutes, invocations, logged, lambdaMs, reads, writes } = usage;
  const logBytes =
    requests * bytesOf([ACCESS_LINE]) +
    logged * bytesOf([FUNCTION_LINE]) +
    (logged - usage.unreported) * bytesOf(LAMBDA_LINES);
  return {
    gateways: (requests * PRICES.http + messages * PRICES.message + socketMinutes * PRICES.socketMinute) / 1e6,
    lambda: (invocations * PRICES.invocation) / 1e6 + (lambdaMs / 1000) * (MEMORY_MB / 1024) * PRICES.gbSecond,
    table: (reads * PRICES.read + writes * PRICES.write) / 1e6,
    queue: (usage.queueRequests * PRICES.queue) / 1e6,
    logs: (logBytes / 1e9) * PRICES.logGb,
  };
}

export function priceOf(usage: Usage): number {
  return Object.values(pricesOf(usage)).reduce((sum, each) => sum + each);
}

/** Returns the dollars for the data sent out, as if the month's free allowance were already used up. */
export function priceOfData({ bytesOut }: Usage): number {
  return (bytesOut / 1e9) * PRICES.outGb;
}

export function dollars(amount: number): string {
  return `$${amount < 100 ? amount.toFixed(2) : formatCount(amount)}`;
}

function bytesOf(lines: readonly object[]): number {
  return lines.reduce((sum, line) => sum + JSON.stringify(line).length + 1 + LOG_OVERHEAD, 0);
}
