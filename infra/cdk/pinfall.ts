// The whole service as one construct.

import type { HttpApi } from "aws-cdk-lib/aws-apigatewayv2";
import type { Table } from "aws-cdk-lib/aws-dynamodb";
import type { Topic } from "aws-cdk-lib/aws-sns";
import type { Queue } from "aws-cdk-lib/aws-sqs";
import { Construct } from "constructs";
import { createFunctions } from "./functions.ts";
import { addHttpRoutes, createCustomDomain, createHttpApi, createStage } from "./http-api.ts";
import { addLiveRoutes, createLiveStage } from "./live-api.ts";
import { type AlarmSettings, createAlarms } from "./monitoring.ts";
import { checkOptions, type PinfallOptions } from "./options.ts";
import { consumeStream, createTable } from "./table.ts";

export class Pinfall extends Construct {
  /** The API's URL, with no slash at the end. */
  readonly url: string;
  readonly api: HttpApi;
  readonly table: Table;
  /** The queue that records the stream batches that still failed after all their retries. */
  readonly streamFailures: Queue;
  /** The host name that the custom domain's DNS record must point at. Set only with a custom domain. */
  readonly domainTarget?: string;
  /** The topic that alarms are sent to. Set only if alarms are on. */
  readonly alarmTopic?: Topic;

  constructor(scope: Construct, id: string, options: PinfallOptions = {}) {
    super(scope, id);
    checkOptions(options);
    this.table = createTable(this);
    this.api = createHttpApi(this, options);
    this.url = options.domainName ? `https://${options.domainName}` : this.api.apiEndpoint;
    const live = createLiveStage(this, options);
    const functions = createFunctions(this, this.table, { publicUrl: this.url, liveUrl: live.url }, options);
    addHttpRoutes(this.api, functions, options);
    addLiveRoutes(live, functions);
    this.streamFailures = consumeStream(this, this.table, functions);
    this.domainTarget = createCustomDomain(this, createStage(this.api, options), options)?.regionalDomainName;
    this.alarmTopic = options.alarms ? createAlarms(this, alarmsOf(this), options.alarmEmail) : undefined;
  }
}

function alarmsOf({ api, streamFailures }: Pinfall): Record<string, AlarmSettings> {
  return {
    StreamGaveUp: {
      metric: streamFailures.metricApproximateNumberOfMessagesVisible(),
      threshold: 1,
      alarmDescription: "Pinfall gave up on a change.",
    },
    ServerErrors: {
      metric: api.metricServerError(),
      threshold: 5,
      alarmDescription: "Pinfall is answering 5xx.",
    },
    Refusals: {
      metric: api.metricClientError(),
      threshold: 1000,
      alarmDescription: "Pinfall is refusing many requests. It may be throttling, or being probed.",
    },
  };
}
