// Compares the local stream's records with those of moto's DynamoDB stream for the same writes.

import { randomUUID } from "node:crypto";
import { DescribeTableCommand } from "@aws-sdk/client-dynamodb";
import { DynamoDBStreams } from "@aws-sdk/client-dynamodb-streams";
import { expect, onTestFinished, test } from "vitest";
import { connectLocally, ensureTable, tableDefinition, UNSIGNED } from "../../infra/local/database.ts";
import { startService } from "../../infra/local/service.ts";
import { interceptWrites, LocalStream } from "../../infra/local/stream.ts";
import { caller } from "../harness/caller.ts";
import { openSocket } from "../harness/socket.ts";

const endpoint = process.env.MOTO_URL;
const comparedFields = ({ eventName, dynamodb: { Keys, NewImage, StreamViewType } }) => ({
  eventName,
  Keys,
  NewImage,
  StreamViewType,
});
// moto's stream encodes binary values in base64 twice. The SDK decodes them once, which leaves the base64 text
// that a Lambda event has.
const asLambdaHasIt = (record) =>
  JSON.parse(
    JSON.stringify(record, (_, value) => (value instanceof Uint8Array ? Buffer.from(value).toString() : value)),
  );

test("creating, watching, bowling and deleting give the same records", async () => {
  const dynamo = connectLocally(endpoint);
  const tableName = randomUUID();
  const local = [];
  await ensureTable(dynamo, {
    ...tableDefinition(tableName),
    StreamSpecification: { StreamEnabled: true, StreamViewType: "NEW_IMAGE" },
  });
  const service = await startService({ dynamoEndpoint: endpoint, services: { tableName, log: () => {} } });
  onTestFinished(service.stop);
  // Every item has a `pk`, so with that as its flag the localStream gets every write.
  const localStream = new LocalStream(dynamo, tableName, {
    flags: ["pk"],
    offer: async (record) => local.push(record) > 0,
  });
  interceptWrites(service.dynamo, localStream.intercept);
  onTestFinished(() => localStream.stop());

  const api = caller(() => service.url);
  const game = await api.start();
  await (await openSocket(game)).watch(game);
  await api.bowlAll(game, [10, { standing: [7, 10] }]);
  await api.create({ players: ["A"] }, { key: "k".repeat(20) });
  await api.create({ players: ["A"] }, { key: "k".repeat(20) });
  await api.remove(game);
  await service.settled();

  const streams = new DynamoDBStreams({ endpoint, ...UNSIGNED });
  const StreamArn = (await dynamo.send(new DescribeTableCommand({ TableName: tableName }))).Table
    .LatestStreamArn;
  const [{ ShardId }] = (await streams.describeStream({ StreamArn })).StreamDescription.Shards;
  const { ShardIterator } = await streams.getShardIterator({
    StreamArn,
    ShardId,
    ShardIteratorType: "TRIM_HORIZON",
  });
  const { Records } = await streams.getRecords({ ShardIterator });
  // The seven writes are two creations, a watcher, the `watched` flag, two bowls and the deletion.
  expect(local).toHaveLength(7);
  expect(local.map(comparedFields)).toEqual(
    Records.filter(({ eventName }) => eventName !== "REMOVE")
      .map(asLambdaHasIt)
      .map(comparedFields),
  );
});
