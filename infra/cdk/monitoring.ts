// Log groups, which keep a month of logs, and alarms on what an owner would want to be woken for.

import { CfnDeletionPolicy, RemovalPolicy, Stack } from "aws-cdk-lib";
import type { HttpApi } from "aws-cdk-lib/aws-apigatewayv2";
import { Alarm, type IMetric, TreatMissingData } from "aws-cdk-lib/aws-cloudwatch";
import { SnsAction } from "aws-cdk-lib/aws-cloudwatch-actions";
import { ServicePrincipal } from "aws-cdk-lib/aws-iam";
import { type CfnLogGroup, LogGroup, RetentionDays } from "aws-cdk-lib/aws-logs";
import { Topic } from "aws-cdk-lib/aws-sns";
import { EmailSubscription } from "aws-cdk-lib/aws-sns-subscriptions";
import type { Construct } from "constructs";

const FOR_A_MONTH = { retention: RetentionDays.ONE_MONTH, removalPolicy: RemovalPolicy.DESTROY };

export function createFunctionLogs(scope: Construct): LogGroup {
  return new LogGroup(scope, "Logs", FOR_A_MONTH);
}

/** Outside /aws/vendedlogs/, each such group would grow one policy for the whole region, which has a size limit. */
export function createAccessLogs(api: HttpApi): LogGroup {
  // The API's id keeps stages and constructs apart.
  const logGroupName = `/aws/vendedlogs/pinfall/${api.apiId}`;
  const logs = new LogGroup(api, "AccessLogs", { ...FOR_A_MONTH, logGroupName });
  // An update that renames the group replaces it. The old one's lines still get their month.
  (logs.node.defaultChild as CfnLogGroup).cfnOptions.updateReplacePolicy = CfnDeletionPolicy.RETAIN;
  return logs;
}

export interface Watched {
  readonly metric: IMetric;
  /** The count in five minutes at which the alarm sounds. */
  readonly threshold: number;
  readonly alarmDescription: string;
}

export function createAlarms(
  scope: Construct,
  watched: Readonly<Record<string, Watched>>,
  email?: string,
): Topic {
  const topic = new Topic(scope, "Alarms", { enforceSSL: true });
  // Enforcing TLS replaces the topic's default policy, which is what let CloudWatch publish.
  const conditions = { StringEquals: { "aws:SourceAccount": Stack.of(scope).account } };
  topic.grantPublish(new ServicePrincipal("cloudwatch.amazonaws.com", { conditions }));
  if (email) topic.addSubscription(new EmailSubscription(email));
  for (const [id, props] of Object.entries(watched)) {
    const alarm = new Alarm(scope, id, {
      ...props,
      evaluationPeriods: 1,
      treatMissingData: TreatMissingData.NOT_BREACHING,
    });
    alarm.addAlarmAction(new SnsAction(topic));
  }
  return topic;
}
