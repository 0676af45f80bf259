// Bundles the web page into the files that the service hands out.

import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { type BuildOptions, type BuildResult, build, type Metafile, type Plugin } from "esbuild";
import { ASSETS, BROTLI } from "../functions/page/contract.ts";
import { PACKAGE_ROOT, PAGE_FOLDER } from "./paths.ts";

type Outputs = Metafile["outputs"];

const SOURCE = join(PACKAGE_ROOT, "clients", "web");
const SCRIPT = "clients/web/main.tsx";
const STYLES = "clients/web/styles/index.css";
const ON_DEMAND_STYLES = "clients/web/styles/on-demand.css";
const IMPORT_WORKER = "clients/web/bowler/import/worker.ts";
const COPIED = ["icon.svg", "icon.png", "app.webmanifest"];

const FOR_BROWSERS = {
  absWorkingDir: PACKAGE_ROOT,
  tsconfig: "clients/web/tsconfig.json",
  target: ["chrome112", "firefox125", "safari16.5"],
  bundle: true,
  minify: true,
  metafile: true,
} as const satisfies BuildOptions;

const AS_ASSETS = {
  ...FOR_BROWSERS,
  outdir: join(PAGE_FOLDER, ASSETS),
  entryNames: "app-[hash]",
} as const satisfies BuildOptions;

// esbuild makes one chunk for each set of screens that share some code, which would cut the first load into
// dozens of files. This plugin puts a two-line module in front of each on-demand import, which also imports the
// whole first load. All of that code is then shared by the same screens, and stays in one chunk.
const ONE_FIRST_LOAD: Plugin = {
  name: "one-first-load",
  setup: ({ onResolve, onLoad }) => {
    onResolve({ filter: /^\..*\.tsx?$/ }, ({ kind, path, resolveDir }) =>
      kind === "dynamic-import" ? { path: join(resolveDir, path), suffix: "?later" } : undefined,
    );
    const app = `export { App } from ${JSON.stringify(join(SOURCE, "routes.tsx"))};`;
    onLoad({ filter: /\.tsx?$/ }, ({ path, suffix }) =>
      suffix === "?later" ? { contents: `${app} export * from ${JSON.stringify(path)};` } : undefined,
    );
  },
};

export async function buildPage(): Promise<BuildResult[]> {
  // These are built first, because the scripts refer to them by names that hold a hash of their content.
  const referred = await build({
    ...AS_ASSETS,
    entryPoints: [STYLES, ON_DEMAND_STYLES, IMPORT_WORKER],
    external: ["/icon.svg"],
  });
  const quotedAddress = (entry: string) =>
    JSON.stringify(addressOf(builtFrom(referred.metafile.outputs, entry)));
  const scripts = await build({
    ...AS_ASSETS,
    entryPoints: [SCRIPT],
    define: { ON_DEMAND_STYLES: quotedAddress(ON_DEMAND_STYLES), IMPORT_WORKER: quotedAddress(IMPORT_WORKER) },
    format: "esm",
    splitting: true,
    plugins: [ONE_FIRST_LOAD],
  });
  await build({ ...FOR_BROWSERS, entryPoints: { sw: join(SOURCE, "service-worker.ts") }, outdir: PAGE_FOLDER });
  for (const file of COPIED) copyFileSync(join(SOURCE, file), join(PAGE_FOLDER, file));
  const outputs = { ...referred.metafile.outputs, ...scripts.metafile.outputs };
  compressFirstLoad(writeShell(outputs));
  removeOlderAssets(outputs);
  return [referred, scripts];
}

function builtFrom(outputs: Outputs, entry: string): string {
  return Object.keys(outputs).find((path) => outputs[path]?.entryPoint === entry) ?? "";
}

function addressOf(path: string): string {
  return `${ASSETS}/${basename(path)}`;
}

/** Writes index.html, and returns the addresses of the assets that it loads. */
function writeShell(outputs: Outputs): string[] {
  const script = addressOf(builtFrom(outputs, SCRIPT));
  const styles = addressOf(builtFrom(outputs, STYLES));
  const imported = (outputs[builtFrom(outputs, SCRIPT)]?.imports ?? [])
    .filter(({ kind }) => kind === "import-statement")
    .map(({ path }) => addressOf(path));
  const tags = [
    `<link rel="stylesheet" href="${styles}">`,
    ...imported.map((address) => `<link rel="modulepreload" href="${address}">`),
    `<script type="module" src="${script}"></script>`,
  ];
  const shell = readFileSync(join(SOURCE, "index.html"), "utf8").replace("<!-- assets -->", tags.join(""));
  writeFileSync(join(PAGE_FOLDER, "index.html"), shell);
  return [styles, ...imported, script];
}

// Brotli's best level is a tenth smaller than gzip, but too slow to run for each request, or on every screen's
// code at each start. So only the first load is compressed with it, here.
function compressFirstLoad(addresses: readonly string[]): void {
  for (const path of addresses.map((address) => join(PAGE_FOLDER, address)))
    writeFileSync(path + BROTLI, brotliCompressSync(readFileSync(path)));
}

function removeOlderAssets(outputs: Outputs): void {
  const built = Object.keys(outputs).map((path) => basename(path));
  const folder = join(PAGE_FOLDER, ASSETS);
  for (const file of readdirSync(folder))
    if (!built.includes(basename(file, BROTLI))) rmSync(join(folder, file));
}
