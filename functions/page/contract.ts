// The web page's files, and where each is served.

export const PAGE_FILES = [
  { path: "/", file: "index.html", type: "text/html" },
  { path: "/sw.js", file: "sw.js", type: "text/javascript" },
  { path: "/icon.svg", file: "icon.svg", type: "image/svg+xml" },
  { path: "/icon.png", file: "icon.png", type: "image/png" },
  { path: "/app.webmanifest", file: "app.webmanifest", type: "application/manifest+json" },
] as const;

/** The folder of scripts and styles whose names hold a hash of their content. */
export const ASSETS = "assets";

/** What the build adds to an asset's name for a copy of it in Brotli. */
export const BROTLI = ".br";

export const PAGE_PATHS: readonly string[] = [...PAGE_FILES.map(({ path }) => path), `/${ASSETS}/{file}`];
