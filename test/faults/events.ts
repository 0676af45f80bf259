// The delivery of events under faults: a queue on the faulty database that keeps being restarted, and a receiver that often fails.

import { setTimeout as pause } from "node:timers/promises";
import { queryFirst } from "../../functions/table/query.ts";
import { Deliveries } from "../../infra/local/deliveries.ts";
import { NOTES_TABLE } from "../../infra/local/notes.ts";
import { startReceiver } from "../harness/receiver.ts";

const RESTART_EVERY_MS = 9000;
const FAILURES = [500, 429, 404, [307, { location: "/elsewhere" }], "drop", "hang"];

export async function deliverUnderFaults({ services, queue }, random, countEvent) {
  const receiver = await startReceiver();
  receiver.answer = () => {
    const failure = FAILURES[random(4 * FAILURES.length)];
    countEvent(failure ? "events refused by the receiver" : "events accepted");
    return failure ?? 204;
  };
  const store = { ...services, tableName: NOTES_TABLE };
  let deliveries = new Deliveries(store, receiver.webhook);
  queue.enqueue = (...call) => deliveries.enqueue(...call);
  const restart = () => {
    const old = deliveries;
    deliveries = new Deliveries(store, receiver.webhook);
    return old.stop();
  };
  const restarts = setInterval(restart, RESTART_EVERY_MS);

  /** Needs the stream to be idle. A restart makes every waiting event due. */
  async function drain() {
    clearInterval(restarts);
    receiver.answer = () => 204;
    while ((await queryFirst(store, { partition: "delivery", prefix: "" }, 1)).length > 0)
      await restart().then(() => pause(500));
  }

  return { receiver, drain, stop: () => deliveries.stop().then(receiver.stop) };
}

/** Returns a message for each thing that is wrong with the deliveries, whatever their events are. */
export function checkDeliveries({ attempts, accepted, forged }) {
  const faults = forged > 0 ? [`${forged} requests had a wrong signature`] : [];
  const bodies = new Map();
  const acceptedIds = new Set(accepted.map(({ id }) => id));
  for (const { id, path, type, timestamp, data } of attempts) {
    const body = JSON.stringify([type, timestamp, data]);
    if ((bodies.get(id) ?? body) !== body) faults.push(`two events have the id ${id}`);
    if (!acceptedIds.has(id)) faults.push(`undelivered: ${id} was given up`);
    if (path !== "/hook") faults.push("a redirect was followed");
    bodies.set(id, body);
  }
  return faults;
}
