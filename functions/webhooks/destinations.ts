// Where events go on AWS: a webhook whose secret is in SSM Parameter Store, and an EventBridge bus.

import { DescribeEventBusCommand, type EventBridgeClient, PutEventsCommand } from "@aws-sdk/client-eventbridge";
import { GetParameterCommand, type SSMClient } from "@aws-sdk/client-ssm";
import type { Runtime } from "../services.ts";
import type { Destination } from "./queue.ts";
import { keyIn, sendWebhook } from "./webhook.ts";

/** How long the secret, and the check that the bus exists, are cached. */
const REFRESH_MS = 5 * 60 * 1000;

export function webhookDestination(
  runtime: Runtime,
  ssm: SSMClient,
  url: string,
  parameter: string,
): Destination {
  const currentKey = refreshed(runtime, async () => {
    const { Parameter } = await ssm.send(new GetParameterCommand({ Name: parameter, WithDecryption: true }));
    return keyIn(Parameter?.Value ?? "", `The parameter ${parameter}`);
  });
  return async (delivery) => sendWebhook(runtime, { url, key: await currentKey() }, delivery);
}

export function busDestination(runtime: Runtime, eventBridge: EventBridgeClient, bus: string): Destination {
  // PutEvents answers 200 for a bus that does not exist, and drops the event. This call throws for such a bus.
  const requireBus = refreshed(runtime, () => eventBridge.send(new DescribeEventBusCommand({ Name: bus })));
  return async ({ id, event }) => {
    await requireBus();
    const entry = {
      EventBusName: bus,
      Source: "pinfall",
      DetailType: event.type,
      Detail: JSON.stringify({ id, ...event }),
    };
    const { FailedEntryCount, Entries } = await eventBridge.send(new PutEventsCommand({ Entries: [entry] }));
    if (FailedEntryCount) throw new Error(`The bus refused the event (${Entries?.[0]?.ErrorCode}).`);
  };
}

/**
 * Returns a function that gives the result of `load`, and calls it again once that result is old. A batch's messages are
 * sent together, and share one call. A failure is not kept.
 */
function refreshed<Value>({ now }: Runtime, load: () => Promise<Value>): () => Promise<Value> {
  let last: { readonly value: Promise<Value>; readonly at: number } | undefined;
  const forget = (error: unknown): never => {
    last = undefined;
    throw error;
  };
  return () => {
    if (!last || now() - last.at > REFRESH_MS) last = { value: load().catch(forget), at: now() };
    return last.value;
  };
}
