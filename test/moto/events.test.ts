// Runs the synthesized stack's events on moto: its queues, its `results` and `deliver` bundles, a secure string and a bus.
// The test stands in for Lambda's poller of the queue.

import { randomUUID } from "node:crypto";
import { EventBridge } from "@aws-sdk/client-eventbridge";
import { SQS } from "@aws-sdk/client-sqs";
import { SSM } from "@aws-sdk/client-ssm";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { UNSIGNED } from "../../infra/local/database.ts";
import { caller } from "../harness/caller.ts";
import { deploy } from "../harness/deployment.ts";
import { startReceiver } from "../harness/receiver.ts";
import { synthesize } from "../harness/synth.ts";

const endpoint = process.env.MOTO_URL;
const [sqs, ssm, eventBridge] = [SQS, SSM, EventBridge].map((Client) => new Client({ endpoint, ...UNSIGNED }));
const [bus, parameter] = [randomUUID(), `/pinfall/${randomUUID()}`];
const ATTEMPTS = 3;

let [deployment, receiver, events, failures, onTheBus] = [];
const api = caller(() => deployment.url);

async function createQueue(Attributes) {
  const { QueueUrl } = await sqs.createQueue({ QueueName: randomUUID(), Attributes });
  const { QueueArn } = (await sqs.getQueueAttributes({ QueueUrl, AttributeNames: ["QueueArn"] })).Attributes;
  return { QueueUrl, QueueArn };
}

async function receive({ QueueUrl }) {
  const asked = {
    QueueUrl,
    MaxNumberOfMessages: 10,
    MessageSystemAttributeNames: ["All"],
    AttributeNames: ["All"],
  };
  return (await sqs.receiveMessage(asked)).Messages ?? [];
}

/** Gives the visible messages to the function, and deletes those that it does not report as failed. Returns the failed ones. */
async function poll() {
  const Records = (await receive(events)).map(({ MessageId, ReceiptHandle, Body, Attributes }) => ({
    messageId: MessageId,
    receiptHandle: ReceiptHandle,
    body: Body,
    attributes: Attributes,
  }));
  const deliver = [...deployment.lambdas.values()].find(({ id }) => id.includes("Deliver"));
  const { batchItemFailures } = await deliver.invoke({ Records });
  const failed = Records.filter(({ messageId }) =>
    batchItemFailures.some((each) => each.itemIdentifier === messageId),
  );
  for (const { receiptHandle } of Records.filter((record) => !failed.includes(record)))
    await sqs.deleteMessage({ QueueUrl: events.QueueUrl, ReceiptHandle: receiptHandle });
  return failed;
}

/** Skips the waits before the next attempts. */
const makeVisible = (records) =>
  Promise.all(
    records.map(({ receiptHandle: ReceiptHandle }) =>
      sqs.changeMessageVisibility({ QueueUrl: events.QueueUrl, ReceiptHandle, VisibilityTimeout: 0 }),
    ),
  );

const finishAGame = async () => {
  const game = await api.start([{ name: "Ann", total: 150 }]);
  await deployment.settled();
  return game;
};

beforeAll(async () => {
  const stack = synthesize({
    webhookUrl: "https://app.example",
    webhookSecretParameter: parameter,
    eventBusName: bus,
  });
  const { VisibilityTimeout } = stack.all("SQS::Queue").find(({ RedrivePolicy }) => RedrivePolicy);
  [receiver, failures, onTheBus] = await Promise.all([startReceiver(), createQueue(), createQueue()]);
  const RedrivePolicy = JSON.stringify({ deadLetterTargetArn: failures.QueueArn, maxReceiveCount: ATTEMPTS });
  events = await createQueue({ VisibilityTimeout: String(VisibilityTimeout), RedrivePolicy });
  const onMoto = ["SQS", "SSM", "EVENTBRIDGE"].map((service) => [`AWS_ENDPOINT_URL_${service}`, endpoint]);
  deployment = await deploy(stack, {
    ...Object.fromEntries(onMoto),
    EVENT_QUEUE_URL: events.QueueUrl,
    WEBHOOK_URL: receiver.url,
  });
});
afterAll(() => deployment.stop().then(receiver.stop));

test("an event waits for a missing secret and a missing bus, and then reaches both", async () => {
  const game = await finishAGame();
  const failed = await poll();
  expect([failed.length, receiver.attempts]).toEqual([2, []]);
  await ssm.putParameter({ Name: parameter, Type: "SecureString", Value: receiver.secret });
  await eventBridge.createEventBus({ Name: bus });
  const rule = { EventBusName: bus, Name: "all" };
  await eventBridge.putRule({
    ...rule,
    EventPattern: JSON.stringify({ source: ["pinfall"], "detail-type": ["game.finished"] }),
  });
  await eventBridge.putTargets({
    EventBusName: bus,
    Rule: "all",
    Targets: [{ Id: "queue", Arn: onTheBus.QueueArn }],
  });
  await makeVisible(failed);
  expect(await poll()).toEqual([]);
  const [{ id, type, timestamp, data }] = receiver.accepted;
  expect([type, data]).toEqual(["game.finished", { gameId: game.id, version: 0, metadata: {}, totals: [150] }]);
  expect((await receive(onTheBus)).map(({ Body }) => JSON.parse(Body).detail)).toEqual([
    { id, type, timestamp, data },
  ]);
});

test("a refused event is hidden for a few seconds, and is not put on the bus again", async () => {
  receiver.answer = () => 500;
  const game = await finishAGame();
  expect(await poll()).toHaveLength(1);
  receiver.answer = () => 204;
  // The queue's own timeout is minutes, so the event comes back this soon only because the function changed it.
  await vi.waitUntil(
    () => poll().then(() => receiver.dataOf("game.finished", { gameId: game.id }).length > 0),
    { timeout: 30_000, interval: 300 },
  );
  expect(
    new Set(receiver.attempts.filter(({ data }) => data.gameId === game.id).map(({ id }) => id)).size,
  ).toBe(1);
  expect(await receive(onTheBus)).toHaveLength(1);
});

test("an event that fails every attempt goes to the dead-letter queue, and is delivered when it is moved back", async () => {
  receiver.answer = () => [302, { location: "/elsewhere" }];
  const game = await finishAGame();
  for (let attempt = 0; attempt <= ATTEMPTS; attempt++) await poll().then(makeVisible);
  const attempts = receiver.attempts.filter(({ data }) => data.gameId === game.id);
  const dead = await receive(failures);
  expect([attempts.length, dead.length]).toEqual([ATTEMPTS, 1]);
  receiver.answer = () => 204;
  await sqs.sendMessage({ QueueUrl: events.QueueUrl, MessageBody: dead[0].Body });
  expect(await poll()).toEqual([]);
  expect(receiver.accepted.at(-1).id).toBe(attempts[0].id);
});
