// The paths of the package's own files, whether it is a checkout or is installed.

import { createRequire } from "node:module";
import { dirname, join } from "node:path";

export const PACKAGE_ROOT = dirname(createRequire(import.meta.url).resolve("pinfall/package.json"));

/** The folder that has a subfolder for each Lambda's bundle. */
export const BUNDLES = join(PACKAGE_ROOT, "dist", "lambdas");

export const PAGE_FOLDER = join(PACKAGE_ROOT, "dist", "web");
