// The optional alarms, on errors, throttling and the stream's delay, and the budget's alerts.

import { Stack } from "aws-cdk-lib";
import type { HttpApi, WebSocketStage } from "aws-cdk-lib/aws-apigatewayv2";
import { CfnBudget } from "aws-cdk-lib/aws-budgets";
import { Alarm, type IMetric, TreatMissingData } from "aws-cdk-lib/aws-cloudwatch";
import { SnsAction } from "aws-cdk-lib/aws-cloudwatch-actions";
import type { Table } from "aws-cdk-lib/aws-dynamodb";
import { ServicePrincipal } from "aws-cdk-lib/aws-iam";
import { Function as Lambda } from "aws-cdk-lib/aws-lambda";
import { FilterPattern, type LogGroup } from "aws-cdk-lib/aws-logs";
import { Topic } from "aws-cdk-lib/aws-sns";
import { EmailSubscription } from "aws-cdk-lib/aws-sns-subscriptions";
import type { Queue } from "aws-cdk-lib/aws-sqs";
import type { Construct } from "constructs";
import type { Functions } from "./functions.ts";

interface Monitored {
  readonly api: HttpApi;
  readonly accessLogs: LogGroup;
  readonly live: WebSocketStage;
  readonly functions: Functions;
  readonly table: Table;
  readonly streamFailures: Queue;
  readonly eventFailures?: Queue;
}

interface AlarmSettings {
  readonly metric: IMetric;
  /** The metric's value, over five minutes, that triggers the alarm. */
  readonly threshold: number;
  readonly alarmDescription: string;
}

type Alarms = Readonly<Record<string, AlarmSettings>>;

const SUM = { statistic: "Sum" };
const LONGEST_STREAM_DELAY_MS = 60_000;

/** Returns the topic that the alarms are sent to. */
export function createAlarms(scope: Construct, monitored: Monitored, email?: string): Topic {
  const topic = new Topic(scope, "Alarms", { enforceSSL: true });
  // `enforceSSL` replaces the topic's default policy, which allowed CloudWatch to publish, so that must be
  // granted again.
  const conditions = { StringEquals: { "aws:SourceAccount": Stack.of(scope).account } };
  topic.grantPublish(new ServicePrincipal("cloudwatch.amazonaws.com", { conditions }));
  if (email) topic.addSubscription(new EmailSubscription(email));
  const alarms = { ...errorAlarms(monitored), ...streamAlarms(monitored), ...throttlingAlarms(monitored) };
  for (const [id, props] of Object.entries(alarms)) {
    const alarm = new Alarm(scope, id, {
      ...props,
      evaluationPeriods: 1,
      treatMissingData: TreatMissingData.NOT_BREACHING,
    });
    alarm.addAlarmAction(new SnsAction(topic));
  }
  return topic;
}

/**
 * The budget is the whole account's, because one for a tag sees nothing until that tag has been activated by hand.
 * It has no name: a change of address replaces it, and the new one could not take a name that the old one still has.
 */
export function createBudget(scope: Construct, address: string, dollars = 20): void {
  new CfnBudget(scope, "Budget", {
    budget: { budgetType: "COST", timeUnit: "MONTHLY", budgetLimit: { amount: dollars, unit: "USD" } },
    notificationsWithSubscribers: ["ACTUAL", "FORECASTED"].map((notificationType) => ({
      notification: {
        notificationType,
        comparisonOperator: "GREATER_THAN",
        threshold: 100,
        thresholdType: "PERCENTAGE",
      },
      subscribers: [{ subscriptionType: "EMAIL", address }],
    })),
  });
}

function errorAlarms({ api }: Monitored): Alarms {
  return {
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

function streamAlarms({ functions, streamFailures, eventFailures }: Monitored): Alarms {
  const lateAlarm = (reader: Lambda, what: string): AlarmSettings => ({
    metric: reader.metric("IteratorAge", { statistic: "Maximum" }),
    threshold: LONGEST_STREAM_DELAY_MS,
    alarmDescription: `Pinfall's ${what} are more than a minute behind the table's stream.`,
  });
  return {
    StreamGaveUp: {
      metric: streamFailures.metricApproximateNumberOfMessagesVisible(),
      threshold: 1,
      alarmDescription: "Pinfall gave up on a change.",
    },
    ...(eventFailures && {
      EventsGaveUp: {
        metric: eventFailures.metricApproximateNumberOfMessagesVisible(),
        threshold: 1,
        alarmDescription:
          "Pinfall could not deliver an event for three days. Mend the receiver, and redrive the queue.",
      },
    }),
    PushesLate: lateAlarm(functions.push, "live scores"),
    ResultsLate: lateAlarm(functions.results, "results, standings and deletions"),
  };
}

function throttlingAlarms({ api, accessLogs, live, table }: Monitored): Alarms {
  const tableAlarm = (metricName: string, option: string): AlarmSettings => ({
    metric: table.metric(metricName, SUM),
    threshold: 10,
    alarmDescription: `DynamoDB is throttling Pinfall's table. If the traffic is yours, raise ${option}.`,
  });
  // An HTTP API has no metric for throttling apart from its other 4xx, so they are counted in its access log.
  const throttled = accessLogs.addMetricFilter("Throttled", {
    filterPattern: FilterPattern.stringValue("$.status", "=", "429"),
    metricNamespace: "Pinfall",
    metricName: `Throttled-${api.apiId}`,
  });
  return {
    ApiThrottled: {
      metric: throttled.metric(SUM),
      threshold: 10,
      alarmDescription: "Pinfall is answering 429. Its access log names the routes and the callers.",
    },
    LiveThrottled: {
      metric: live.metric("ClientError", SUM),
      threshold: 100,
      alarmDescription: "API Gateway is refusing connections or messages on Pinfall's WebSocket.",
    },
    // No function has concurrency of its own, so when any function in the region is throttled, these can be too.
    LambdaThrottled: {
      metric: Lambda.metricAllThrottles(),
      threshold: 10,
      alarmDescription: "The account has run out of Lambda concurrency. Have it raised in Service Quotas.",
    },
    TableReadsThrottled: tableAlarm("ReadThrottleEvents", "tableReadLimit"),
    TableWritesThrottled: tableAlarm("WriteThrottleEvents", "tableWriteLimit"),
  };
}
