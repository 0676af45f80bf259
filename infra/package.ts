// Bundles what the npm package ships: the Lambdas, the command, and the `cdk`, `client` and `domain` entry
// points.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type BuildOptions, type BuildResult, build } from "esbuild";
import { bundleLambdas, NODE_BUNDLE } from "./bundle.ts";
import { PACKAGE_ROOT } from "./paths.ts";

// Every dependency that is not listed as external is bundled, so installing the package cannot pick up a later
// release of one that needs a newer Node.
const FOR_NODE: BuildOptions = {
  ...NODE_BUNDLE,
  entryPoints: { pinfall: "bin/pinfall.ts", cdk: "infra/cdk/index.ts" },
  external: ["dynalite", "level", "bufferutil", "utf-8-validate", "aws-cdk-lib", "constructs"],
  target: "node20",
};

// The client and the domain must run in a browser too. The "neutral" platform fails the build if they import
// from Node.
const FOR_APPS: BuildOptions = {
  absWorkingDir: PACKAGE_ROOT,
  entryPoints: { client: "clients/client/index.ts", domain: "domain/index.ts" },
  bundle: true,
  platform: "neutral",
  target: "es2020",
};

export async function bundlePackage(): Promise<void> {
  const builds = [FOR_NODE, FOR_APPS].map((options) => build({ ...options, outdir: "dist" }));
  const results = (await Promise.all([bundleLambdas(), ...builds])).flat();
  writeFileSync(
    join(PACKAGE_ROOT, "dist", "LICENSES.txt"),
    bundledPackages(results).map(licenceOf).join("\n\n"),
  );
}

function bundledPackages(results: readonly BuildResult[]): string[] {
  const inputs = results.flatMap(({ metafile }) => Object.keys(metafile?.inputs ?? {}));
  return [
    ...new Set(inputs.flatMap((input) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? [])),
  ].sort();
}

function licenceOf(folder: string): string {
  const read = (file: string): string => readFileSync(join(PACKAGE_ROOT, folder, file), "utf8");
  const { name, version, license } = JSON.parse(read("package.json")) as Record<string, string>;
  const file = readdirSync(join(PACKAGE_ROOT, folder)).find((entry) => /^licen[cs]e/i.test(entry));
  return `${name} ${version} (${license})\n\n${file ? read(file) : ""}`;
}
