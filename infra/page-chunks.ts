// The esbuild plugins that decide which of the page's code goes into the first load, the second, and on-demand chunks.

import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import type { Plugin } from "esbuild";
import { PACKAGE_ROOT } from "./paths.ts";

export const SOURCE = join(PACKAGE_ROOT, "clients", "web");
// The build makes these two up, from the files whose names end in ".offline.tsx" and ".offline.css".
export const SECOND_SCRIPT = "clients/web/second-load.js";
export const SECOND_STYLES = "clients/web/second-load.css";
const WHOLE_CLIENT = join(SOURCE, "shared/whole-client.ts");
const OFFLINE_SCRIPT = /\.offline\.tsx?$/;
const OFFLINE_STYLES = /\.offline\.css$/;

// esbuild makes one chunk for each set of screens that share some code, which would cut the first and second
// loads into dozens of files. This plugin makes the second load one module, which also imports the whole first
// load. It wraps each on-demand module in one that also imports the whole second load and the whole client. Every
// file of a load is then reachable from the same entry points, so esbuild keeps those files in one chunk.
export const THREE_LOADS: Plugin = {
  name: "three-loads",
  setup: ({ onResolve, onLoad }) => {
    const second = join(PACKAGE_ROOT, SECOND_SCRIPT);
    const appFrom = (path: string) => `export { App } from ${JSON.stringify(path)};`;
    const allFrom = (path: string) => `export * from ${JSON.stringify(path)};`;
    onResolve({ filter: /second-load\.js$/ }, () => ({ path: second }));
    onResolve({ filter: /^\..*\.tsx?$/ }, ({ kind, path, resolveDir }) => {
      if (kind !== "dynamic-import") return undefined;
      return OFFLINE_SCRIPT.test(path) ? { path: second } : { path: join(resolveDir, path), suffix: "?later" };
    });
    onLoad({ filter: /second-load\.js$/ }, () => ({
      contents: appFrom(join(SOURCE, "routes.tsx")) + sourcesNamed(OFFLINE_SCRIPT).map(allFrom).join(""),
    }));
    onLoad({ filter: /\.tsx?$/ }, ({ path, suffix }) =>
      suffix === "?later" ? { contents: appFrom(second) + allFrom(WHOLE_CLIENT) + allFrom(path) } : undefined,
    );
  },
};

export const OFFLINE_STYLESHEETS: Plugin = {
  name: "offline-stylesheets",
  setup: ({ onResolve, onLoad }) => {
    const filter = /second-load\.css$/;
    const imports = sourcesNamed(OFFLINE_STYLES).map((path) => `@import ${JSON.stringify(path)};`);
    onResolve({ filter }, () => ({ path: join(PACKAGE_ROOT, SECOND_STYLES) }));
    onLoad({ filter }, () => ({ contents: imports.join(""), loader: "css" }));
  },
};

// A barrel is a file that only re-exports others. esbuild counts everything behind one as used by all who import
// it, so a single icon in the first load would bring in every screen's icons. This plugin gives each importer a barrel
// of its own, with only the lines that it names. It also gets its own copy of each icon, as an icon that two screens
// shared would be a chunk of 200 bytes.
export const NARROW_BARRELS: Plugin = {
  name: "narrow-barrels",
  setup: (build) => {
    const linesOf = new Map<string, ReExport[]>();
    const filter = /^lucide-preact$|\/(client|domain)\/index\.ts$/;
    build.onResolve({ filter }, async ({ path, kind, importer, resolveDir, pluginData }) => {
      if (pluginData) return undefined;
      const barrel = await build.resolve(path, { kind, resolveDir, pluginData: "whole" });
      return { ...barrel, suffix: `?${relative(PACKAGE_ROOT, importer)}` };
    });
    build.onLoad({ filter: /(lucide-preact\.mjs|(client|domain)[\\/]index\.ts)$/ }, ({ path, suffix }) => {
      const wanted = valuesImportedBy(join(PACKAGE_ROOT, suffix.slice(1)));
      const lines = linesOf.get(path) ?? reExportsIn(path);
      linesOf.set(path, lines);
      const named = lines.filter(({ names }) => names.some((name) => wanted.includes(name)));
      const contents = named.map(({ line }) => line.replace(/icons\/.*\.mjs/, `$&${suffix}`)).join("");
      return { contents, loader: "ts" };
    });
  },
};

export const PLAIN_ICONS: Plugin = {
  name: "plain-icons",
  setup: ({ onResolve }) =>
    onResolve({ filter: /\/createLucideIcon\.mjs$/ }, () => ({
      path: join(SOURCE, "shared/controls/icon.ts"),
    })),
};

interface ReExport {
  readonly line: string;
  readonly names: readonly string[];
}

function reExportsIn(barrel: string): ReExport[] {
  const lines = readFileSync(barrel, "utf8").matchAll(/export \{([^}]*)\} from [^;]*;/g);
  return [...lines].map(([line, list = ""]) => ({ line, names: list.match(/\w+(?=\s*(,|$))/g) ?? [] }));
}

function valuesImportedBy(file: string): string[] {
  const lists = readFileSync(file, "utf8").match(/(im|ex)port \{[^}]*\}/g) ?? [];
  return lists.flatMap((list) => list.replace(/\btype \w+/g, "").match(/\w+/g) ?? []);
}

function sourcesNamed(ending: RegExp): string[] {
  const clients = join(PACKAGE_ROOT, "clients");
  const paths = readdirSync(clients, { recursive: true, encoding: "utf8" }).filter((path) => ending.test(path));
  return paths.sort().map((path) => join(clients, path));
}
