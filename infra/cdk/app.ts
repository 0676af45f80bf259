// The CDK app that the `cdk` command runs. It bundles the functions and defines the stack.

import { App } from "aws-cdk-lib";
import { bundleLambdas } from "../bundle.ts";
import { createStack } from "./stack.ts";

await bundleLambdas();
try {
  createStack(new App());
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
}
