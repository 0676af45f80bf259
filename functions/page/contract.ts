// The web page's files, and the path that serves each.

export const PAGE_FILES = [
  { path: "/", file: "index.html", type: "text/html" },
  { path: "/sw.js", file: "sw.js", type: "text/javascript" },
  { path: "/icon.svg", file: "icon.svg", type: "image/svg+xml" },
  { path: "/icon.png", file: "icon.png", type: "image/png" },
  { path: "/app.webmanifest", file: "app.webmanifest", type: "application/manifest+json" },
] as const;

/** The folder of the scripts and styles, whose names hold a hash of their content. */
export const ASSETS = "assets";

/** The suffix of an asset's Brotli-compressed copy. */
export const BROTLI = ".br";

export const PAGE_PATHS: readonly string[] = [...PAGE_FILES.map(({ path }) => path), `/${ASSETS}/{file}`];
