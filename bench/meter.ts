// Counts all that AWS would bill while callers use a service: what crosses its gateways, and what follows behind them.

import { WebSocket } from "ws";
import { PinfallClient } from "../clients/client/index.ts";
import { MAX_FRAME_BYTES } from "../functions/live/watchers.ts";
import { counted, type Rig, unitsOf } from "./rig.ts";

export interface Usage {
  readonly requests: number;
  /** On WebSockets, in either direction. */
  readonly messages: number;
  readonly socketMinutes: number;
  readonly invocations: number;
  /** The invocations that write to a log, which the stream's do not. */
  readonly logged: number;
  readonly lambdaMs: number;
  readonly reads: number;
  readonly writes: number;
  readonly bytesOut: number;
}

// Assumed, as nothing here runs on AWS. A call is one to DynamoDB or a push, so a bowl takes 20 ms.
const INVOCATION_MS = 10;
const CALL_MS = 5;

export class Meter {
  /** Only what goes through this, `fetch` and `WebSocket` is counted at the gateways. */
  readonly client: PinfallClient;
  readonly WebSocket: new (
    url: string,
  ) => WebSocket;
  readonly #rig: Rig;
  readonly #traffic = { requests: 0, said: 0, pushes: 0, bytesOut: 0 };

  constructor(rig: Rig) {
    const traffic = this.#traffic;
    this.#rig = rig;
    this.client = new PinfallClient({ url: rig.service.url, attempts: 1, fetch: this.fetch });
    this.WebSocket = class extends WebSocket {
      constructor(url: string) {
        super(url);
        this.on("message", ({ length }: Buffer) => {
          traffic.pushes += Math.ceil(length / MAX_FRAME_BYTES);
          traffic.bytesOut += length;
        });
      }

      override send(text: string): void {
        traffic.said++;
        super.send(text);
      }
    };
  }

  /** Counts an answer as it was sent, which is before `fetch` decompresses it. */
  readonly fetch: typeof fetch = async (url, init) => {
    const response = await fetch(url, init);
    const { headers } = response;
    this.#traffic.requests++;
    this.#traffic.bytesOut += Number(headers.get("content-length")) + [...headers].join("\r\n").length;
    return response;
  };

  /** What `work` uses, with all that the stream then does. Each record is taken to invoke its readers by itself. */
  async measure(work: () => Promise<unknown>): Promise<Usage> {
    const { service, calls } = this.#rig;
    await service.settled();
    calls.length = 0;
    Object.assign(this.#traffic, { requests: 0, said: 0, pushes: 0, bytesOut: 0 });
    await work();
    await service.settled();
    const { requests, said, pushes, bytesOut } = this.#traffic;
    const invocations = requests + said + calls.reduce((sum, { wakes }) => sum + wakes, 0);
    return {
      requests,
      messages: said + pushes,
      socketMinutes: 0,
      invocations,
      logged: requests + said,
      lambdaMs: invocations * INVOCATION_MS + (calls.length + pushes) * CALL_MS,
      reads: unitsOf(calls, /Get|Query/),
      writes: unitsOf(calls, /Put|Update|Delete/),
      bytesOut,
    };
  }
}

export function times(usage: Usage, factor: number): Usage {
  return withEach(usage, (name) => usage[name] * factor);
}

export function plus(one: Usage, other: Usage): Usage {
  return withEach(one, (name) => one[name] + other[name]);
}

export function inWords({ requests, messages, invocations, lambdaMs, reads, writes, bytesOut }: Usage): string {
  return [
    `${counted(requests)} requests, ${counted(messages)} messages`,
    `${counted(invocations)} invocations for ${counted(lambdaMs / 1000)} s`,
    `${counted(reads)} read and ${counted(writes)} write units`,
    `${counted(bytesOut / 1e6)} MB out`,
  ].join(", ");
}

function withEach(usage: Usage, amountOf: (name: keyof Usage) => number): Usage {
  const names = Object.keys(usage) as (keyof Usage)[];
  return { ...usage, ...Object.fromEntries(names.map((name) => [name, amountOf(name)])) };
}
