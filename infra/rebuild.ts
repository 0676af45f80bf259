// Finishes all the work that is pending in a table, and works out results, totals and tallies again. It stands in for
// the stream: a scan, and then its own writes, go to the Lambda that follows writes. No Lambda may scan, so an operator
// runs it from the command line.

import type { DynamoDBClient } from "@aws-sdk/client-dynamodb";
import pMap from "p-map";
import { BOWLER } from "../functions/bowlers/bowler.ts";
import { rebuildTally } from "../functions/bowlers/history.ts";
import { followUpLambda } from "../functions/entry/features.ts";
import { areEventsOn, hasUnqueuedEvents, offerAgain } from "../functions/events/raising.ts";
import { isGameItem } from "../functions/games/keeper.ts";
import { RUNTIME, type Services } from "../functions/services.ts";
import { getItem, type Item } from "../functions/table/dynamo.ts";
import { type ItemKey, keyOfItem } from "../functions/table/keys.ts";
import { retryThroughOutage } from "../functions/table/stream.ts";
import { nameOf } from "./backup/entries.ts";
import { describeTable, scanPages } from "./backup/throughput.ts";
import { STREAM_FLAGS } from "./lambdas.ts";
import { interceptWrites, recordOf } from "./local/stream.ts";
import { isFlagged } from "./local/subscriptions.ts";

// Few enough to leave most of a table's maximum throughput to the live service.
const ITEMS_AT_ONCE = 8;
const ITEMS_A_PAGE = 500;

/** Words for the items that lead to work, by the start of their sort keys. Any other is called by that start. */
const KINDS: Readonly<Record<string, string>> = {
  floor: "alley",
  guests: "shared game",
  night: "imported night",
  match: "lineup",
  s: "score card",
  claims: "league",
};

export interface RebuildOptions {
  /** Is given the number of items that have been checked so far. */
  readonly progress?: (step: string, done: number) => void;
  readonly signal?: AbortSignal;
}

export interface Rebuilt {
  /** How many games had their results or totals checked. */
  readonly games: number;
  /** How many things of each kind, such as "game" or "alley", had work done for them. */
  readonly updated: Readonly<Record<string, number>>;
  /** A message for each item whose work could not be done. */
  readonly failures: readonly string[];
}

/** An item to read again, and to follow unless it is still at the version `seen`. */
interface Lead {
  readonly key: ItemKey;
  readonly seen?: string;
}

/** It is safe beside a running service, because a consumer is safe to repeat, and to give an outdated item. */
export async function rebuildTable(
  { dynamo, tableName }: Pick<Services, "dynamo" | "tableName">,
  options: RebuildOptions = {},
): Promise<Rebuilt> {
  // No game is shown to anybody, so the service's addresses are not needed.
  const services = { ...RUNTIME, dynamo, tableName, publicUrl: "", liveUrl: "", stopping: options.signal };
  const raisesEvents = await retryThroughOutage(services, () => areEventsOn(services));
  return new Rebuild({ ...services, raisesEvents, log: () => {} }, options).run();
}

class Rebuild {
  readonly #services: Services;
  readonly #options: RebuildOptions;
  readonly #leads = new Map<string, Lead>();
  readonly #failures = new Map<string, string>();
  readonly #updated: Record<string, number> = {};
  /** The items that have been counted as updated since the scan's last page, so that a sweep counts once. */
  readonly #counted = new Set<string>();
  #checked = 0;

  constructor(services: Services, options: RebuildOptions) {
    this.#services = services;
    this.#options = options;
  }

  async run(): Promise<Rebuilt> {
    let games = 0;
    const table = await describeTable(this.#services.dynamo, this.#services.tableName, this.#options.signal);
    for await (const items of scanPages(table, { Limit: ITEMS_A_PAGE })) {
      this.#counted.clear();
      games += items.filter((item) => isGameItem(item) && (item.results ?? item.totals)).length;
      await this.#forEach(items, (item) => this.#follow(item));
      while (this.#leads.size > 0) await this.#followLeads();
    }
    return { games, updated: this.#updated, failures: [...this.#failures.values()] };
  }

  async #forEach<Input>(inputs: readonly Input[], work: (input: Input) => Promise<void>): Promise<void> {
    const { progress, signal } = this.#options;
    const step = (input: Input): Promise<void> =>
      work(input).then(() => progress?.("Checking", ++this.#checked));
    await pMap(inputs, step, { concurrency: ITEMS_AT_ONCE, signal });
  }

  async #followLeads(): Promise<void> {
    const leads = [...this.#leads].flatMap(([name, lead]) => (this.#failures.has(name) ? [] : lead));
    this.#leads.clear();
    await this.#forEach(leads, async ({ key, seen }) => {
      const item = await retryThroughOutage(this.#services, () => getItem(this.#services, key));
      if (item && (seen === undefined || item.version?.N !== seen)) await this.#follow(item);
    });
  }

  async #follow(item: Item): Promise<void> {
    if (hasUnqueuedEvents(item)) return this.#offerEvents(item);
    if (!mayHaveWork(item) && item.sk?.S !== BOWLER) return;
    const name = nameOf(item);
    // A live stream may take a sweep's next step first. This then writes nothing, and must still go on to the end.
    if (item.pending && item.version && !isGameItem(item) && !this.#leads.has(name))
      this.#leads.set(name, { key: keyOfItem(item), seen: item.version.N });
    const dynamo = watchingWrites(this.#services.dynamo, (key, image) => this.#noteWrite(item, key, image));
    await doWork({ ...this.#services, dynamo }, item).catch(({ message }: Error) =>
      this.#failures.set(name, `The ${kindOf(item)} ${item.pk?.S}: ${message}`),
    );
  }

  // Only the real stream's function can reach the queue of events, so this leaves the rest to it.
  async #offerEvents(item: Item): Promise<void> {
    await retryThroughOutage(this.#services, () => offerAgain(this.#services, item)).catch(
      ({ message }: Error) => this.#failures.set(nameOf(item), `The events ${item.pk?.S}: ${message}`),
    );
  }

  #noteWrite(cause: Item, key: ItemKey, image?: Item): void {
    // The real stream has just been given these events.
    if (image && hasUnqueuedEvents(image)) return;
    if (!image || isFlagged(image, STREAM_FLAGS.results)) this.#leads.set(nameOf(key), { key });
    if (this.#counted.has(nameOf(cause))) return;
    this.#counted.add(nameOf(cause));
    this.#updated[kindOf(cause)] = (this.#updated[kindOf(cause)] ?? 0) + 1;
  }
}

// Release 0.2.0 could drop a ledger's flag before its work was done, and so leave a game hidden too. A ledger
// that has an expiry has no more work.
function mayHaveWork(item: Item): boolean {
  return isFlagged(item, STREAM_FLAGS.results) || Boolean(item.unshown ?? (item.state && !item.expires));
}

async function doWork(services: Services, item: Item): Promise<void> {
  if (item.restoring) throw new Error("Its restore was not finished. Restore the backup again.");
  if (mayHaveWork(item)) await consume(services, item);
  if (item.sk?.S === BOWLER) await retryThroughOutage(services, () => rebuildTally(services, item.pk?.S ?? ""));
}

// The Lambda says why a record failed only in its log, as a stack trace.
async function consume(services: Services, item: Item): Promise<void> {
  let trace = "";
  const log: Services["log"] = ({ error }) => {
    trace = String(error);
  };
  const { batchItemFailures } = await followUpLambda({ ...services, log })({
    Records: [recordOf(item, "MODIFY", 1)],
  });
  if (batchItemFailures.length > 0) throw new Error(trace.split("\n")[0]?.replace(/^Error: /, ""));
}

/**
 * Returns a client that shares the connections of `dynamo`, and reports each put or update that may have been made. A
 * write that went unanswered has no `image`.
 */
function watchingWrites(dynamo: DynamoDBClient, report: (key: ItemKey, image?: Item) => void): DynamoDBClient {
  const watching = Object.assign(Object.create(dynamo), { middlewareStack: dynamo.middlewareStack.clone() });
  interceptWrites(watching, async ({ key, send }) => {
    const { image, inDoubt } = await send();
    if (image || inDoubt) report(key, image);
  });
  return watching;
}

function kindOf({ sk }: Item): string {
  const [start = ""] = sk?.S?.split("#") ?? [];
  return KINDS[start] ?? start;
}
