// The DynamoDB table, which is billed per request, has point-in-time recovery and outlives its stack. Also the
// subscriptions to its stream, with a queue for the records that keep failing.

import { RemovalPolicy } from "aws-cdk-lib";
import { AttributeType, BillingMode, StreamViewType, Table } from "aws-cdk-lib/aws-dynamodb";
import { PolicyStatement } from "aws-cdk-lib/aws-iam";
import { FilterCriteria, FilterRule, type Function as Lambda, StartingPosition } from "aws-cdk-lib/aws-lambda";
import { SqsDlq } from "aws-cdk-lib/aws-lambda-event-sources";
import type { Queue } from "aws-cdk-lib/aws-sqs";
import type { Construct } from "constructs";
import { TABLE } from "../../functions/table/keys.ts";
import { STREAM, STREAM_FLAGS } from "../lambdas.ts";
import type { Functions } from "./functions.ts";
import { createFailuresQueue } from "./queues.ts";
import type { TableLimits } from "./throttles.ts";

export function createTable(scope: Construct, limits: TableLimits): Table {
  return new Table(scope, "Table", {
    partitionKey: { name: TABLE.partitionKey, type: AttributeType.STRING },
    sortKey: { name: TABLE.sortKey, type: AttributeType.STRING },
    billingMode: BillingMode.PAY_PER_REQUEST,
    ...limits,
    pointInTimeRecoverySpecification: { pointInTimeRecoveryEnabled: true },
    timeToLiveAttribute: TABLE.timeToLive,
    stream: StreamViewType.NEW_IMAGE,
    // Unlike RETAIN, this leaves no empty table behind if the first deployment fails and rolls back.
    removalPolicy: RemovalPolicy.RETAIN_ON_UPDATE_OR_DELETE,
  });
}

const STREAM_READ_ACTIONS = ["DescribeStream", "GetRecords", "GetShardIterator", "ListStreams"].map(
  (action) => `dynamodb:${action}`,
);

/** Subscribes the stream's Lambdas to the table. Returns the queue for the records that they give up on. */
export function consumeStream(scope: Construct, table: Table, functions: Functions): Queue {
  const failures = createFailuresQueue(scope, "StreamFailures");
  for (const [name, flags] of Object.entries(STREAM_FLAGS)) {
    subscribe(functions[name as keyof typeof STREAM_FLAGS], flags, table.tableStreamArn ?? "", failures);
  }
  return failures;
}

function subscribe(lambda: Lambda, flags: readonly string[], eventSourceArn: string, failures: Queue): void {
  lambda.addToRolePolicy(new PolicyStatement({ actions: STREAM_READ_ACTIONS, resources: [eventSourceArn] }));
  lambda.addEventSourceMapping("Stream", {
    ...STREAM,
    eventSourceArn,
    // LATEST could miss the writes that are made while the event source mapping is being created.
    startingPosition: StartingPosition.TRIM_HORIZON,
    filters: flags.map((flag) =>
      FilterCriteria.filter({ dynamodb: { NewImage: { [flag]: { S: FilterRule.exists() } } } }),
    ),
    reportBatchItemFailures: true,
    bisectBatchOnError: true,
    onFailure: new SqsDlq(failures),
  });
}
