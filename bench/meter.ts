// Counts everything that AWS would bill while callers use a service: gateway traffic, Lambda invocations and
// DynamoDB units.

import { once } from "node:events";
import { WebSocket } from "ws";
import { PinfallClient } from "../clients/client/index.ts";
import { ROUTES } from "../functions/entry/api/routes.ts";
import { type Route, routeKey } from "../functions/http/route.ts";
import { MAX_FRAME_BYTES } from "../functions/live/watchers.ts";
import { UNREPORTED } from "../infra/lambdas.ts";
import { formatCount, type Rig, unitsOf } from "./rig.ts";

export interface Usage {
  readonly requests: number;
  /** WebSocket messages, in either direction. */
  readonly messages: number;
  readonly socketMinutes: number;
  readonly invocations: number;
  /** The number of invocations that write to a log. Those from the table's stream do not. */
  readonly logged: number;
  /** How many of those get no report from Lambda itself. */
  readonly unreported: number;
  readonly queueRequests: number;
  readonly lambdaMs: number;
  readonly reads: number;
  readonly writes: number;
  readonly bytesOut: number;
}

export const NO_USAGE: Usage = {
  requests: 0,
  messages: 0,
  socketMinutes: 0,
  invocations: 0,
  logged: 0,
  unreported: 0,
  queueRequests: 0,
  lambdaMs: 0,
  reads: 0,
  writes: 0,
  bytesOut: 0,
};

// These times are assumed, because nothing here runs on AWS. A call is a DynamoDB request or a push. A bowl is
// one invocation with two calls, so it takes 20 ms.
const INVOCATION_MS = 10;
const CALL_MS = 5;

const UNREPORTED_ROUTES = new Set(
  Object.values<Route>(ROUTES)
    .filter(({ lambda }) => UNREPORTED.includes(lambda))
    .map(routeKey),
);

export class Meter {
  /** Gateway traffic is counted only if it goes through this meter's `client`, `fetch` or `WebSocket`. */
  readonly client: PinfallClient;
  readonly WebSocket: new (
    url: string,
  ) => WebSocket;
  readonly #rig: Rig;
  readonly #traffic = { requests: 0, connects: 0, sent: 0, pushes: 0, bytesOut: 0 };

  constructor(rig: Rig) {
    const traffic = this.#traffic;
    this.#rig = rig;
    this.client = new PinfallClient({ url: rig.service.url, attempts: 1, fetch: this.fetch });
    this.WebSocket = class extends WebSocket {
      constructor(url: string) {
        super(url);
        traffic.connects++;
        this.on("message", ({ length }: Buffer) => {
          traffic.pushes += Math.ceil(length / MAX_FRAME_BYTES);
          traffic.bytesOut += length;
        });
      }

      override send(text: string): void {
        traffic.sent++;
        super.send(text);
      }
    };
  }

  /** Counts a response's size as it was sent, before `fetch` decompresses it. */
  readonly fetch: typeof fetch = async (url, init) => {
    const response = await fetch(url, init);
    const { headers } = response;
    this.#traffic.requests++;
    this.#traffic.bytesOut += Number(headers.get("content-length")) + [...headers].join("\r\n").length;
    return response;
  };

  /**
   * Returns the usage of `work`, including everything that the table's stream does as a result. It assumes no
   * batching: each stream record counts as one invocation of each function that reads it.
   */
  async measure(work: () => Promise<unknown>): Promise<Usage> {
    const { service, calls, log } = this.#rig;
    await service.settled();
    calls.length = 0;
    const logLength = log.length;
    Object.assign(this.#traffic, { requests: 0, connects: 0, sent: 0, pushes: 0, bytesOut: 0 });
    await work();
    await service.settled();
    const { requests, connects, sent, pushes, bytesOut } = this.#traffic;
    const logged = requests + connects + sent;
    const invocations = logged + calls.reduce((sum, call) => sum + call.streamInvocations, 0);
    return {
      requests,
      messages: sent + pushes,
      socketMinutes: 0,
      invocations,
      logged,
      unreported: log.slice(logLength).filter(({ route = "" }) => UNREPORTED_ROUTES.has(route)).length,
      queueRequests: 0,
      lambdaMs: invocations * INVOCATION_MS + (calls.length + pushes) * CALL_MS,
      reads: unitsOf(calls, /Get|Query/),
      writes: unitsOf(calls, /Put|Update|Delete/),
      bytesOut,
    };
  }
}

/** Needs a socket that is still opening. Resolves to it once its `watch` of `topic` has been answered. */
export async function startWatching(socket: WebSocket, topic: object): Promise<WebSocket> {
  await once(socket, "open");
  socket.send(JSON.stringify({ action: "watch", ...topic }));
  await once(socket, "message");
  return socket;
}

export function times(usage: Usage, factor: number): Usage {
  return withEach(usage, (name) => usage[name] * factor);
}

export function plus(one: Usage, other: Usage): Usage {
  return withEach(one, (name) => one[name] + other[name]);
}

export function describeUsage({
  requests,
  messages,
  invocations,
  lambdaMs,
  reads,
  writes,
  bytesOut,
}: Usage): string {
  return [
    `${formatCount(requests)} requests, ${formatCount(messages)} messages`,
    `${formatCount(invocations)} invocations for ${formatCount(lambdaMs / 1000)} s`,
    `${formatCount(reads)} read and ${formatCount(writes)} write units`,
    `${formatCount(bytesOut / 1e6)} MB out`,
  ].join(", ");
}

function withEach(usage: Usage, amountOf: (name: keyof Usage) => number): Usage {
  const names = Object.keys(usage) as (keyof Usage)[];
  return { ...usage, ...Object.fromEntries(names.map((name) => [name, amountOf(name)])) };
}
