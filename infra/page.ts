// Bundles the web page into the files that the service hands out.

import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { type BuildOptions, type BuildResult, build, type Metafile } from "esbuild";
import { minifySync } from "rolldown/utils";
import { ASSETS, BROTLI } from "../functions/page/contract.ts";
import {
  NARROW_BARRELS,
  OFFLINE_STYLESHEETS,
  PLAIN_ICONS,
  SECOND_SCRIPT,
  SECOND_STYLES,
  SOURCE,
  THREE_LOADS,
} from "./page-chunks.ts";
import { PACKAGE_ROOT, PAGE_FOLDER } from "./paths.ts";

type Outputs = Metafile["outputs"];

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
  charset: "utf8",
  // package.ts gathers the licences into one file.
  legalComments: "none",
  metafile: true,
} as const satisfies BuildOptions;

const AS_ASSETS = {
  ...FOR_BROWSERS,
  outdir: join(PAGE_FOLDER, ASSETS),
  entryNames: "app-[hash]",
} as const satisfies BuildOptions;

export async function buildPage(): Promise<BuildResult[]> {
  // These are built first, because the scripts refer to them by names that hold a hash of their content.
  const referred = await build({
    ...AS_ASSETS,
    entryPoints: [STYLES, SECOND_STYLES, ON_DEMAND_STYLES, IMPORT_WORKER],
    external: ["/icon.svg"],
    plugins: [OFFLINE_STYLESHEETS],
  });
  const scripts = await buildScripts(referred.metafile.outputs);
  await build({ ...FOR_BROWSERS, entryPoints: { sw: join(SOURCE, "service-worker.ts") }, outdir: PAGE_FOLDER });
  for (const file of COPIED) copyFileSync(join(SOURCE, file), join(PAGE_FOLDER, file));
  const outputs = { ...referred.metafile.outputs, ...scripts.metafile.outputs };
  for (const address of writeShell(outputs)) shrink(join(PAGE_FOLDER, address));
  removeOlderAssets(outputs);
  return [referred, scripts];
}

async function buildScripts(referred: Outputs): Promise<BuildResult & { metafile: Metafile }> {
  const quotedAddress = (entry: string) => JSON.stringify(addressOf(builtFrom(referred, entry)));
  const scripts = await build({
    ...AS_ASSETS,
    entryPoints: [SCRIPT, SECOND_SCRIPT],
    define: { ON_DEMAND_STYLES: quotedAddress(ON_DEMAND_STYLES), IMPORT_WORKER: quotedAddress(IMPORT_WORKER) },
    format: "esm",
    splitting: true,
    plugins: [THREE_LOADS, NARROW_BARRELS, PLAIN_ICONS],
    // If two files of the second load exported one name, it would otherwise be left out in silence.
    logOverride: { "ambiguous-reexport": "error" },
    write: false,
  });
  // shared/code.ts says why the browser's own `import()` is not called directly.
  for (const { path, text } of scripts.outputFiles)
    writeFileSync(path, text.replaceAll('import("./', `importAsset("${ASSETS}/`));
  return scripts;
}

function builtFrom(outputs: Outputs, entry: string): string {
  return Object.keys(outputs).find((path) => outputs[path]?.entryPoint === entry) ?? "";
}

function addressOf(path: string): string {
  return `${ASSETS}/${basename(path)}`;
}

/** Returns the addresses of an entry point's script, and then of the chunks that it imports. */
function scriptsOf(outputs: Outputs, entry: string): string[] {
  const script = builtFrom(outputs, entry);
  const imported = (outputs[script]?.imports ?? []).filter(({ kind }) => kind === "import-statement");
  return [script, ...imported.map(({ path }) => path)].map(addressOf);
}

/** Writes index.html, and returns the addresses of the assets that it names: the first load's and the second's. */
function writeShell(outputs: Outputs): string[] {
  const styles = addressOf(builtFrom(outputs, STYLES));
  const [script = "", ...imported] = scriptsOf(outputs, SCRIPT);
  const second = [addressOf(builtFrom(outputs, SECOND_STYLES)), ...scriptsOf(outputs, SECOND_SCRIPT)].filter(
    (address) => !imported.includes(address),
  );
  const tags = [
    `<link rel="stylesheet" href="${styles}">`,
    ...imported.map((address) => `<link rel="modulepreload" href="${address}">`),
    `<script type="module" src="${script}"></script>`,
    // A browser does nothing about these. The page and its service worker read them.
    ...second.map((address) => `<meta name="second-load" content="${address}">`),
  ];
  const shell = readFileSync(join(SOURCE, "index.html"), "utf8").replace("<!-- assets -->", tags.join(""));
  writeFileSync(join(PAGE_FOLDER, "index.html"), shell.replace(/<!--.*-->|\n\s*/g, ""));
  return [styles, ...imported, script, ...second];
}

// Rolldown's minifier takes 3% off what esbuild's leaves, and Brotli's best level is a tenth smaller than gzip. They are
// too slow to run on every screen's code at each start, so only what every visitor fetches gets them.
function shrink(path: string): void {
  if (path.endsWith(".js")) {
    const options = { module: true, compress: { target: FOR_BROWSERS.target } };
    const { code, errors } = minifySync(path, readFileSync(path, "utf8"), options);
    if (errors.length > 0) throw new AggregateError(errors, `${path} could not be minified.`);
    writeFileSync(path, code);
  }
  writeFileSync(path + BROTLI, brotliCompressSync(readFileSync(path)));
}

function removeOlderAssets(outputs: Outputs): void {
  const built = Object.keys(outputs).map((path) => basename(path));
  const folder = join(PAGE_FOLDER, ASSETS);
  for (const file of readdirSync(folder))
    if (!built.includes(basename(file, BROTLI))) rmSync(join(folder, file));
}
