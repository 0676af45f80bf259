// The Lambda on the queue of events, which sends each to the operator's webhook or bus. It cannot reach the table.

import { EventBridgeClient } from "@aws-sdk/client-eventbridge";
import { SSMClient } from "@aws-sdk/client-ssm";
import { RUNTIME, required } from "../services.ts";
import { CLIENT_TIMEOUTS } from "../table/dynamo.ts";
import { busDestination, webhookDestination } from "../webhooks/destinations.ts";
import { connectQueue, deliveryLambda } from "../webhooks/queue.ts";

const { WEBHOOK_URL: url, WEBHOOK_SECRET_PARAMETER: parameter = "", EVENT_BUS_NAME: bus } = process.env;

export const handler = deliveryLambda(RUNTIME, connectQueue(required(process.env, "EVENT_QUEUE_URL")), {
  webhook: url ? webhookDestination(RUNTIME, new SSMClient(CLIENT_TIMEOUTS), url, parameter) : undefined,
  bus: bus ? busDestination(RUNTIME, new EventBridgeClient(CLIENT_TIMEOUTS), bus) : undefined,
});
