// The whole service as one construct.

import type { HttpApi } from "aws-cdk-lib/aws-apigatewayv2";
import type { Distribution } from "aws-cdk-lib/aws-cloudfront";
import type { Table } from "aws-cdk-lib/aws-dynamodb";
import type { Topic } from "aws-cdk-lib/aws-sns";
import type { Queue } from "aws-cdk-lib/aws-sqs";
import { Construct } from "constructs";
import { createAlarms, createBudget } from "./alarms.ts";
import { createCdn, serveThroughCdn } from "./cdn.ts";
import { createEventDelivery } from "./events.ts";
import { createFunctions } from "./functions.ts";
import { addHttpRoutes, createCustomDomain, createHttpApi, createStage } from "./http-api.ts";
import { addLiveRoutes, createLiveStage } from "./live-api.ts";
import { createAccessLogs } from "./logs.ts";
import { checkOptions, type PinfallOptions } from "./options.ts";
import { consumeStream, createTable } from "./table.ts";
import { tableLimitsOf } from "./throttles.ts";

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
  /** The dead-letter queue of the events that could not be delivered. Set only with a webhook or an event bus. */
  readonly eventFailures?: Queue;
  /** Set only with `cdn`. */
  readonly distribution?: Distribution;

  constructor(scope: Construct, id: string, options: PinfallOptions = {}) {
    super(scope, id);
    checkOptions(options);
    this.table = createTable(this, tableLimitsOf(options));
    this.api = createHttpApi(this, options);
    const cdn = options.cdn ? createCdn(this, this.api, options) : undefined;
    this.distribution = cdn?.distribution;
    const host = options.domainName ?? this.distribution?.distributionDomainName;
    this.url = host ? `https://${host}` : this.api.apiEndpoint;
    const live = createLiveStage(this, options);
    const functions = createFunctions(this, this.table, { publicUrl: this.url, liveUrl: live.url }, options);
    addHttpRoutes(this.api, functions, options);
    addLiveRoutes(live, functions);
    this.streamFailures = consumeStream(this, this.table, functions);
    this.eventFailures = createEventDelivery(this, functions, options);
    const accessLogs = createAccessLogs(this.api);
    this.domainTarget = cdn
      ? serveThroughCdn(this.api, cdn, functions, accessLogs, options)
      : createCustomDomain(this, createStage(this.api, accessLogs, options), options)?.regionalDomainName;
    const { alarmEmail, alarms = alarmEmail !== undefined, monthlyBudget } = options;
    if (alarms) this.alarmTopic = createAlarms(this, { ...this, live, functions, accessLogs }, alarmEmail);
    if (alarmEmail) createBudget(this, alarmEmail, monthlyBudget);
  }
}
