// The Lambda that serves the web page, whose files are beside its bundle.

import { fileURLToPath } from "node:url";
import { pageLambda } from "../page/lambda.ts";
import { addressesIn, RUNTIME } from "../services.ts";

export const handler = pageLambda(fileURLToPath(new URL("web", import.meta.url)), {
  ...RUNTIME,
  ...addressesIn(process.env),
});
