// The queue of events on AWS: putting an event in it, and the Lambda handler that delivers its messages.
//
// An event has one message for each destination, so a failing webhook does not repeat the event on the bus. A message that
// fails stays in the queue, hidden until its next attempt. SQS moves it to the dead-letter queue after the last.

import { ChangeMessageVisibilityCommand, SendMessageCommand, SQSClient } from "@aws-sdk/client-sqs";
import type { SQSBatchResponse, SQSEvent, SQSRecord } from "aws-lambda";
import type { Delivery, Enqueue } from "../events/raising.ts";
import { traceOf } from "../problem.ts";
import type { Runtime } from "../services.ts";
import { abortOptions, CLIENT_TIMEOUTS, rethrow } from "../table/dynamo.ts";
import { failureEntry, secondsUntilRetry } from "./webhook.ts";

export type DestinationName = "webhook" | "bus";

/** Sends an event, or throws. */
export type Destination = (delivery: Delivery) => Promise<void>;

export interface EventQueue {
  readonly sqs: SQSClient;
  readonly url: string;
}

interface Message extends Delivery {
  readonly to: DestinationName;
}

export function connectQueue(url: string): EventQueue {
  return { sqs: new SQSClient(CLIENT_TIMEOUTS), url };
}

export function enqueueTo({ sqs, url }: EventQueue, destinations: readonly DestinationName[]): Enqueue {
  return async (delivery, services) => {
    for (const to of destinations) {
      const MessageBody = JSON.stringify({ ...delivery, to } satisfies Message);
      await sqs
        .send(new SendMessageCommand({ QueueUrl: url, MessageBody }), abortOptions(services))
        .catch(rethrow);
    }
  };
}

export function deliveryLambda(
  runtime: Runtime,
  queue: EventQueue,
  destinations: Partial<Record<DestinationName, Destination>>,
): (event: SQSEvent) => Promise<SQSBatchResponse> {
  const deliver = async (record: SQSRecord): Promise<void> => {
    const { to, ...delivery }: Message = JSON.parse(record.body);
    // If the operator has removed this destination, the message ends up in the dead-letter queue.
    const send = destinations[to] ?? (() => Promise.reject(new Error(`This deployment has no ${to}.`)));
    await send(delivery).catch((error) => retryLater(runtime, queue, record, delivery, error));
  };
  return async ({ Records }) => {
    const outcomes = await Promise.allSettled(Records.map(deliver));
    const failed = Records.filter((_, index) => outcomes[index]?.status === "rejected");
    return { batchItemFailures: failed.map(({ messageId }) => ({ itemIdentifier: messageId })) };
  };
}

/** Always rejects, so that Lambda leaves the message in the queue. */
async function retryLater(
  runtime: Runtime,
  { sqs, url }: EventQueue,
  { attributes, receiptHandle }: SQSRecord,
  delivery: Delivery,
  error: unknown,
): Promise<never> {
  const attempt = Number(attributes.ApproximateReceiveCount);
  const seconds = secondsUntilRetry(runtime, attempt, error);
  runtime.log(failureEntry(delivery, attempt, seconds, error));
  // If this fails, the message comes back after the queue's own visibility timeout.
  await sqs
    .send(
      new ChangeMessageVisibilityCommand({
        QueueUrl: url,
        ReceiptHandle: receiptHandle,
        VisibilityTimeout: seconds,
      }),
    )
    .catch((failure) => runtime.log({ level: "ERROR", id: delivery.id, error: traceOf(failure) }));
  throw error;
}
