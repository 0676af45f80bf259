// The stack that `npm run deploy` deploys, one for each stage, checked by cdk-nag. The stage and the options
// come from CDK context, where `-c` gives every value as text.

import { type App, CfnOutput, Stack, Validations } from "aws-cdk-lib";
import { AwsSolutionsChecks } from "cdk-nag";
import { OPTION_SCHEMAS, type PinfallOptions } from "./options.ts";
import { Pinfall } from "./pinfall.ts";

export function createStack(app: App): Stack {
  const { stage, options } = readContext(app.node.getAllContext());
  const stack = new Stack(app, `Pinfall-${stage}`, { description: `Pinfall, a bowling scorer (${stage})` });
  const { url, table, streamFailures, eventFailures, domainTarget, alarmTopic } = new Pinfall(
    stack,
    "Pinfall",
    options,
  );
  const outputs = {
    ApiUrl: url,
    TableName: table.tableName,
    StreamFailures: streamFailures.queueUrl,
    EventFailures: eventFailures?.queueArn,
    DomainTarget: domainTarget,
    AlarmTopic: alarmTopic?.topicArn,
  };
  for (const [name, value] of Object.entries(outputs)) if (value) new CfnOutput(stack, name, { value });
  const reason = "The bundles are built for Node 24 and tested on it. The runtime moves when the tests do.";
  Validations.of(stack).acknowledge({ id: "AwsSolutions-L1", reason });
  Validations.of(app).addPlugins(new AwsSolutionsChecks(app));
  return stack;
}

export interface Deployment {
  readonly stage: string;
  readonly options: PinfallOptions;
}

const NAMES = ["stage", ...Object.keys(OPTION_SCHEMAS)];
const STAGE = /^[a-z][a-z\d-]{0,31}$/i;

function readContext(context: Readonly<Record<string, unknown>>): Deployment {
  const given = Object.entries(context).flatMap(([key, value]) => {
    const name = optionNamed(key);
    return name ? [[name, typeof value === "string" ? fromText(name, value.trim()) : value] as const] : [];
  });
  const { stage = "prod", ...options } = Object.fromEntries(given);
  if (typeof stage === "string" && STAGE.test(stage)) return { stage, options };
  throw new Error("The option stage must be up to 32 letters, digits and hyphens, starting with a letter.");
}

// Returns the option that a context key names. An unknown key of only letters, digits and underscores is an
// error: if a misspelt `jwtIssuer` were ignored, anybody could create games. The CDK's own keys all have other
// punctuation.
function optionNamed(key: string): string | undefined {
  const name = NAMES.find((known) => known.toLowerCase() === key.replace(/[-_]/g, "").toLowerCase());
  if (name || !/^\w+$/.test(key)) return name;
  throw new Error(`There is no option ${key}. The options are: ${NAMES.join(", ")}.`);
}

function fromText(name: string, text: string): unknown {
  const type = OPTION_SCHEMAS[name as keyof PinfallOptions]?.type;
  if (type === "number") return Number(text);
  if (type === "array") return text.split(/[\s,]+/).filter(Boolean);
  if (type === "boolean" && /^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  return text;
}
