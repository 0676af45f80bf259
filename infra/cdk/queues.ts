// The stack's SQS queues, which keep a message for as long as SQS allows.

import { Duration, Validations } from "aws-cdk-lib";
import { Queue, QueueEncryption, type QueueProps } from "aws-cdk-lib/aws-sqs";
import type { Construct } from "constructs";

export function createQueue(scope: Construct, id: string, props: QueueProps = {}): Queue {
  return new Queue(scope, id, {
    retentionPeriod: Duration.days(14),
    enforceSSL: true,
    encryption: QueueEncryption.SQS_MANAGED,
    ...props,
  });
}

/** Creates a queue for work that has failed all its retries. */
export function createFailuresQueue(scope: Construct, id: string): Queue {
  const failures = createQueue(scope, id);
  Validations.of(failures).acknowledge({
    id: "AwsSolutions-SQS3",
    reason: "It is itself where failures end up.",
  });
  return failures;
}
