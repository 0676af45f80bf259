// The optional delivery of events: a queue, its dead-letter queue, and the function that sends its messages to the
// operator's webhook or bus.

import { Duration, Stack, Token } from "aws-cdk-lib";
import { PolicyStatement } from "aws-cdk-lib/aws-iam";
import type { Function as Lambda } from "aws-cdk-lib/aws-lambda";
import type { Queue } from "aws-cdk-lib/aws-sqs";
import type { Construct } from "constructs";
import type { DestinationName } from "../../functions/webhooks/queue.ts";
import { DELIVER } from "../lambdas.ts";
import { createFunction, type Functions } from "./functions.ts";
import type { PinfallOptions } from "./options.ts";
import { createFailuresQueue, createQueue } from "./queues.ts";

/** With the waits of `secondsUntilRetry`, this many attempts take about three days. */
const MAX_ATTEMPTS = 75;

// This covers 7 seconds for reading the secret from SSM, 15 for the receiver, and 7 for telling SQS when to retry.
const TIMEOUT_SECONDS = 30;

const QUEUE_ACTIONS = ["ReceiveMessage", "DeleteMessage", "GetQueueAttributes", "ChangeMessageVisibility"];

/** The functions whose writes can raise an event. */
const RAISERS = ["create", "change", "desk", "results"] as const;

/** Returns the dead-letter queue. With no destination it creates nothing, and returns undefined. */
export function createEventDelivery(
  scope: Construct,
  functions: Functions,
  options: PinfallOptions,
): Queue | undefined {
  const destinations: DestinationName[] = [
    ...(options.webhookUrl ? ["webhook" as const] : []),
    ...(options.eventBusName ? ["bus" as const] : []),
  ];
  if (destinations.length === 0) return undefined;
  const failures = createFailuresQueue(scope, "EventFailures");
  const queue = createQueue(scope, "Events", {
    // AWS advises six times the function's timeout, so that a throttled batch has time to be tried again.
    visibilityTimeout: Duration.seconds(6 * TIMEOUT_SECONDS),
    deadLetterQueue: { queue: failures, maxReceiveCount: MAX_ATTEMPTS },
  });
  for (const name of RAISERS) functions[name].addEnvironment("RAISES_EVENTS", "true");
  functions.results
    .addEnvironment("EVENT_QUEUE_URL", queue.queueUrl)
    .addEnvironment("EVENT_DESTINATIONS", destinations.join());
  allow(functions.results, ["sqs:SendMessage"], queue.queueArn);
  const deliver = createDeliverer(scope, queue);
  addWebhook(deliver, options);
  addBus(deliver, options);
  return failures;
}

function createDeliverer(scope: Construct, queue: Queue): Lambda {
  const deliver = createFunction(scope, DELIVER, {
    timeout: Duration.seconds(TIMEOUT_SECONDS),
    environment: { EVENT_QUEUE_URL: queue.queueUrl },
  });
  allow(
    deliver,
    QUEUE_ACTIONS.map((action) => `sqs:${action}`),
    queue.queueArn,
  );
  deliver.addEventSourceMapping("Queue", {
    eventSourceArn: queue.queueArn,
    batchSize: 10,
    reportBatchItemFailures: true,
    // A new account may run only 10 invocations at once. A receiver that hangs must not take them from the bowls.
    maxConcurrency: 2,
  });
  return deliver;
}

// A SecureString under the default KMS key needs no `kms:Decrypt`.
function addWebhook(deliver: Lambda, { webhookUrl, webhookSecretParameter: name }: PinfallOptions): void {
  if (!webhookUrl || !name) return;
  if (Token.isUnresolved(name))
    throw new Error("The option webhookSecretParameter must be a name that is known before the deploy.");
  deliver.addEnvironment("WEBHOOK_URL", webhookUrl).addEnvironment("WEBHOOK_SECRET_PARAMETER", name);
  const arn = Stack.of(deliver).formatArn({
    service: "ssm",
    resource: "parameter",
    resourceName: name.replace(/^\//, ""),
  });
  allow(deliver, ["ssm:GetParameter"], arn);
}

function addBus(deliver: Lambda, { eventBusName }: PinfallOptions): void {
  if (!eventBusName) return;
  deliver.addEnvironment("EVENT_BUS_NAME", eventBusName);
  const arn = Stack.of(deliver).formatArn({
    service: "events",
    resource: "event-bus",
    resourceName: eventBusName,
  });
  allow(deliver, ["events:PutEvents", "events:DescribeEventBus"], arn);
}

function allow(lambda: Lambda, actions: string[], arn: string): void {
  lambda.addToRolePolicy(new PolicyStatement({ actions, resources: [arn] }));
}
