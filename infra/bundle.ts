// Bundles each function into one file that needs nothing beside it.

import { cpSync, rmSync } from "node:fs";

import { join } from "node:path";
import { type BuildOptions, type BuildResult, build, type Plugin } from "esbuild";
import { FUNCTION_NAMES, SIGNING_IN } from "./lambdas.ts";
import { buildPage } from "./page.ts";
import { BUNDLES, PACKAGE_ROOT, PAGE_FOLDER } from "./paths.ts";

/** Minified ESM from the SDK's own ES modules loads in a fraction of the time that its CommonJS takes. */
export const NODE_BUNDLE = {
  bundle: true,
  platform: "node",
  format: "esm",
  mainFields: ["module", "main"],
  // A CommonJS dependency would otherwise die at load with "Dynamic require is not supported".
  banner: {
    js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
  },
  absWorkingDir: PACKAGE_ROOT,
  metafile: true,
  logLevel: "warning",
} satisfies BuildOptions;

// Importing a built-in as ESM evaluates every one of its exports, and for node:http that loads all of fetch.
// Through `require` they stay lazy, and a built-in that nothing uses is left out.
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

// The JWT library goes in a file beside the bundle, which a request with any other token never loads.
const JWT_APART: Plugin = {
  name: "jwt-apart",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\.\/jwt\.ts$/ }, () => ({ path: `./${JWT_FILE}.mjs`, external: true })),
};

export const LAMBDA_BUNDLE = {
  plugins: [LAZY_BUILT_INS, JWT_APART],
  ...NODE_BUNDLE,
  outExtension: { ".js": ".mjs" },
  // For "node24", esbuild turns Unicode patterns into calls, and then cannot drop the ones that nothing uses.
  target: "es2024",
  minify: true,
};

export async function bundleLambdas(): Promise<BuildResult[]> {
  const entryPoints = FUNCTION_NAMES.map((name) => ({
    in: `functions/entry/${name}.ts`,
    out: `${name}/index`,
  }));
  entryPoints.push(
    ...SIGNING_IN.map((name) => ({ in: "functions/access/jwt.ts", out: `${name}/${JWT_FILE}` })),
  );
  const results = await Promise.all([build({ ...LAMBDA_BUNDLE, entryPoints, outdir: BUNDLES }), buildPage()]);
  const served = join(BUNDLES, "page", "web");
  rmSync(served, { recursive: true, force: true });
  cpSync(PAGE_FOLDER, served, { recursive: true });
  return results;
}
