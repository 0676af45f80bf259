// The stack's Lambda functions, each with its own role, which allows only what that function needs.

import { join } from "node:path";
import { Duration } from "aws-cdk-lib";
import type { Table } from "aws-cdk-lib/aws-dynamodb";
import { PolicyStatement, Role, ServicePrincipal } from "aws-cdk-lib/aws-iam";
import * as lambda from "aws-cdk-lib/aws-lambda";
import { Construct } from "constructs";
import type { Addresses } from "../../functions/services.ts";
import {
  FUNCTION_NAMES,
  type FunctionName,
  JWT_FUNCTIONS,
  MEMORY_MB,
  STREAM_FLAGS,
  STREAM_TIMEOUT_SECONDS,
  TABLE_ACTIONS,
  TIMEOUT_SECONDS,
  UNREPORTED,
} from "../lambdas.ts";
import { BUNDLES } from "../paths.ts";
import { createFunctionLogs } from "./logs.ts";
import type { PinfallOptions } from "./options.ts";

export type Functions = Readonly<Record<FunctionName, lambda.Function>>;

const EVERY_FUNCTION = {
  runtime: lambda.Runtime.NODEJS_24_X,
  architecture: lambda.Architecture.ARM_64,
  handler: "index.handler",
  memorySize: MEMORY_MB,
  timeout: Duration.seconds(TIMEOUT_SECONDS),
  loggingFormat: lambda.LoggingFormat.JSON,
} satisfies Partial<lambda.FunctionProps>;

export function createFunctions(
  scope: Construct,
  table: Table,
  addresses: Addresses,
  options: PinfallOptions,
): Functions {
  const functions = Object.fromEntries(
    FUNCTION_NAMES.map((name) => [name, createTableFunction(scope, name, table)]),
  ) as Functions;
  for (const each of Object.values(functions)) {
    each.addEnvironment("PUBLIC_URL", addresses.publicUrl).addEnvironment("LIVE_URL", addresses.liveUrl);
  }
  if (options.retentionDays) functions.create.addEnvironment("RETENTION_DAYS", String(options.retentionDays));
  if (options.operatorSecretHash)
    functions.create.addEnvironment("OPERATOR_SECRET_HASH", options.operatorSecretHash);
  addSignIn(functions, options);
  return functions;
}

function addSignIn(functions: Functions, options: PinfallOptions): void {
  const { signInIssuer = options.jwtIssuer, signInAudience = options.jwtAudience } = options;
  if (!signInIssuer || !signInAudience) return;
  for (const name of JWT_FUNCTIONS)
    functions[name]
      .addEnvironment("SIGN_IN_ISSUER", signInIssuer)
      .addEnvironment("SIGN_IN_AUDIENCE", signInAudience.join());
}

function createTableFunction(scope: Construct, name: FunctionName, table: Table): lambda.Function {
  const made = createFunction(
    scope,
    name,
    name in STREAM_FLAGS ? { timeout: Duration.seconds(STREAM_TIMEOUT_SECONDS) } : {},
  );
  const actions = TABLE_ACTIONS[name].map((action) => `dynamodb:${action}`);
  if (actions.length === 0) return made;
  made.addToRolePolicy(new PolicyStatement({ actions, resources: [table.tableArn] }));
  return made.addEnvironment("TABLE_NAME", table.tableName);
}

/** Creates a function that may only write its own log. `name` is that of its bundle. */
export function createFunction(
  parent: Construct,
  name: string,
  props: Partial<lambda.FunctionProps>,
): lambda.Function {
  const scope = new Construct(parent, name.charAt(0).toUpperCase() + name.slice(1));
  const logGroup = createFunctionLogs(scope);
  // The CDK's default role would let the function write to every log group in the account.
  const role = new Role(scope, "Role", { assumedBy: new ServicePrincipal("lambda.amazonaws.com") });
  logGroup.grantWrite(role);
  const systemLogLevelV2 = lambda.SystemLogLevel[UNREPORTED.includes(name) ? "WARN" : "INFO"];
  const code = lambda.Code.fromAsset(join(BUNDLES, name));
  return new lambda.Function(scope, "Function", {
    ...EVERY_FUNCTION,
    ...props,
    systemLogLevelV2,
    code,
    role,
    logGroup,
  });
}
