// Bundles each Lambda function with all its dependencies.

import { cpSync, rmSync } from "node:fs";

import { join } from "node:path";
import { type BuildOptions, type BuildResult, build, type Plugin } from "esbuild";
import { FUNCTION_NAMES, JWT_FUNCTIONS } from "./lambdas.ts";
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
// node:http that loads the whole of fetch. With `require` the exports stay lazy, and a module that nothing uses
// is left out.
const LAZY_BUILT_INS: Plugin = {
  name: "lazy-built-ins",
  setup: ({ onResolve, onLoad }) => {
    onResolve({ filter: /^node:/ }, ({ path, namespace }) =>
      namespace === "built-in" ? { external: true } : { path, namespace: "built-in", sideEffects: false },
    );
    onLoad({ filter: /./, namespace: "built-in" }, ({ path }) => ({
      contents: `module.exports = require("${path}");`,
    }));
  },
};

const JWT_FILE = "jwt";

// Keeps the JWT library in a separate file beside the bundle, so that a request without a JWT never loads it.
const SEPARATE_JWT_FILE: Plugin = {
  name: "jwt-apart",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\.\/jwt\.ts$/ }, () => ({ path: `./${JWT_FILE}.mjs`, external: true })),
};

export const LAMBDA_BUNDLE = {
  plugins: [LAZY_BUILT_INS, SEPARATE_JWT_FILE],
  ...NODE_BUNDLE,
  outExtension: { ".js": ".mjs" },
  // With the target "node24", esbuild turns Unicode regular expressions into `new RegExp` calls, and then
  // cannot drop the unused ones.
  target: "es2024",
  minify: true,
};

export async function bundleLambdas(): Promise<BuildResult[]> {
  const entryPoints = FUNCTION_NAMES.map((name) => ({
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
