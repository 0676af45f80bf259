// The log groups, which keep a month of logs, and the optional alarms.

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

/**
 * The group is named under /aws/vendedlogs/. With any other name, AWS adds each group to one resource policy
 * for the whole region, and that policy has a size limit.
 */
export function createAccessLogs(api: HttpApi): LogGroup {
  // The API's id makes the name unique among stages, and among several constructs in one stack.
  const logGroupName = `/aws/vendedlogs/pinfall/${api.apiId}`;
  const logs = new LogGroup(api, "AccessLogs", { ...FOR_A_MONTH, logGroupName });
  // An update that renames the group replaces it. The old group is retained, so that its logs still last their
  // month.
  (logs.node.defaultChild as CfnLogGroup).cfnOptions.updateReplacePolicy = CfnDeletionPolicy.RETAIN;
  return logs;
}

export interface AlarmSettings {
  readonly metric: IMetric;
  /** The count, over five minutes, that triggers the alarm. */
  readonly threshold: number;
  readonly alarmDescription: string;
}

export function createAlarms(
  scope: Construct,
  alarms: Readonly<Record<string, AlarmSettings>>,
  email?: string,
): Topic {
  const topic = new Topic(scope, "Alarms", { enforceSSL: true });
  // `enforceSSL` replaces the topic's default policy, which allowed CloudWatch to publish, so that must be
  // granted again.
  const conditions = { StringEquals: { "aws:SourceAccount": Stack.of(scope).account } };
  topic.grantPublish(new ServicePrincipal("cloudwatch.amazonaws.com", { conditions }));
  if (email) topic.addSubscription(new EmailSubscription(email));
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
