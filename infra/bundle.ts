// Bundles each Lambda function with all its dependencies.

import { cpSync, rmSync } from "node:fs";

import { join } from "node:path";
import { type BuildOptions, type BuildResult, build, type Plugin } from "esbuild";
import { DELIVER, FUNCTION_NAMES, JWT_FUNCTIONS } from "./lambdas.ts";
import { buildPage } from "./page.ts";
import { BUNDLES, PACKAGE_ROOT, PAGE_FOLDER } from "./paths.ts";

/**
 * `mainFields` prefers the AWS SDK's ES modules. Minified, they load in a fraction of the time that its
 * CommonJS takes.
 */
export const NODE_BUNDLE = {
  bundle: true,
  platform: "node",
  format: "esm",
  mainFields: ["module", "main"],
  // Defines `require`. Without it, a CommonJS dependency fails to load with "Dynamic require is not supported".
  banner: {
    js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
  },
  absWorkingDir: PACKAGE_ROOT,
  metafile: true,
  logLevel: "warning",
} satisfies BuildOptions;

// Loads Node's built-in modules with `require`. Importing one as ESM evaluates all its exports, and for
// node:http that loads the whole of fetch. So each is replaced by a module that reads only the exports that are used,
// and is left out if none is. A dynamic import could use any export, so it gets the `require`d module, whose getters run only when used.
const LAZY_BUILT_INS: Plugin = {
  name: "lazy-built-ins",
  setup: ({ onResolve, onLoad }) => {
    onResolve({ filter: /^node:/ }, ({ path, namespace, kind }) =>
      namespace.startsWith("built-in")
        ? { external: true }
        : { path, namespace: kind === "import-statement" ? "built-in" : "built-in-whole", sideEffects: false },
    );
    onLoad({ filter: /./, namespace: "built-in" }, ({ path }) => ({ contents: exportsOf(path) }));
    onLoad({ filter: /./, namespace: "built-in-whole" }, ({ path }) => ({
      contents: `module.exports = require("${path}");`,
    }));
  },
};

function exportsOf(builtIn: string): string {
  const names = Object.keys(process.getBuiltinModule(builtIn) ?? {});
  const named = names.map(
    (name, index) => `const $${index} = /* @__PURE__ */ read("${name}"); export { $${index} as "${name}" };`,
  );
  const whole = `const whole = require("${builtIn}"), read = (name) => whole[name]; export default whole;`;
  return [whole, ...named].join("\n");
}

const JWT_FILE = "jwt";

// Keeps the JWT library in a separate file beside the bundle, so that a request without a JWT never loads it.
const SEPARATE_JWT_FILE: Plugin = {
  name: "jwt-apart",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\.\/jwt\.ts$/ }, () => ({ path: `./${JWT_FILE}.mjs`, external: true })),
};

/** Leaves two parts of the AWS SDK out of the functions, which start sooner without them. */
const TRIMMED_SDK = {
  alias: { "@aws-sdk/credential-provider-node": "./infra/lambda-credentials.ts" },
  // None of Pinfall's calls uses event streams. The SDK imports them lazily, which would stop the bundler from dropping
  // the unused parts of every module that they share with the rest.
  external: ["@smithy/core/event-streams"],
};

export const LAMBDA_BUNDLE = {
  plugins: [LAZY_BUILT_INS, SEPARATE_JWT_FILE],
  ...NODE_BUNDLE,
  ...TRIMMED_SDK,
  outExtension: { ".js": ".mjs" },
  // With the target "node24", esbuild turns Unicode regular expressions into `new RegExp` calls, and then
  // cannot drop the unused ones.
  target: "es2024",
  minify: true,
};

export async function bundleLambdas(): Promise<BuildResult[]> {
  const entryPoints = [...FUNCTION_NAMES, DELIVER].map((name) => ({
    in: `functions/entry/${name}.ts`,
    out: `${name}/index`,
  }));
  entryPoints.push(
    ...JWT_FUNCTIONS.map((name) => ({ in: "functions/access/jwt.ts", out: `${name}/${JWT_FILE}` })),
  );
  const results = await Promise.all([build({ ...LAMBDA_BUNDLE, entryPoints, outdir: BUNDLES }), buildPage()]);
  const served = join(BUNDLES, "page", "web");
  rmSync(served, { recursive: true, force: true });
  cpSync(PAGE_FOLDER, served, { recursive: true });
  return results.flat();
}
