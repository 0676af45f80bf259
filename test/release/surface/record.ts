// Prints a description of this checkout's public surface, for a release to commit as its surface.json.

import { startService } from "../../../infra/local/service.ts";
import { bundlePackage } from "../../../infra/package.ts";
import { synthesize } from "../../harness/synth.ts";
import { describeApi } from "./api.ts";
import { describeCommand, readHelp } from "./command.ts";
import { describeNames, describeTypes } from "./package.ts";
import { describeStack } from "./stack.ts";

// Together these contexts set every stack option, as text, the way `cdk -c` passes them. There are several
// because the two ways of guarding creation cannot be combined.
const CONTEXTS = [
  { operatorSecretHash: "0".repeat(64), signInIssuer: "https://id.example.com", signInAudience: "app" },
  {
    stage: "dev",
    rateLimit: "50",
    burstLimit: "80",
    createRateLimit: "2",
    createBurstLimit: "6",
    allowedOrigins: "https://one.example,http://two.example:8080",
    domainName: "scores.example.com",
    certificateArn: "arn:aws:acm:us-east-1:111111111111:certificate/abc",
    hostedZoneId: "Z123",
    retentionDays: "30",
    alarms: "true",
    alarmEmail: "owner@example.com",
    jwtIssuer: "https://id.example.com",
    jwtAudience: "app,web",
  },
];

/** Returns JSON with one line for each shape, and one for each string in a list. */
function print(value, indent = "") {
  if (typeof value !== "object" || value.type || value.$ref || value.enum || value.anyOf)
    return JSON.stringify(value);
  const label = (key) => (Array.isArray(value) ? "" : `${JSON.stringify(key)}: `);
  const lines = Object.entries(value).map(
    ([key, part]) => `\n${indent} ${label(key)}${print(part, `${indent} `)}`,
  );
  return Array.isArray(value) ? `[${lines}\n${indent}]` : `{${lines}\n${indent}}`;
}

await bundlePackage();
const service = await startService({ services: { log: () => {} } });
const document = await (await fetch(`${service.url}/v1/openapi.json`)).json();
await service.stop();
console.log(
  print({
    api: describeApi(document),
    names: await describeNames(),
    types: describeTypes(),
    command: describeCommand(await readHelp()),
    stacks: CONTEXTS.map((context) => ({ context, lines: describeStack(synthesize(context)) })),
  }),
);
