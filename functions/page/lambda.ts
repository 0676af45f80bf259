// Serves the web page's files, with a content security policy that lets the page load nothing from other
// origins.

import { hash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import middy from "@middy/core";
import { encoded, type GatewayEvent, type GatewayReply, type HttpHandler, prefers } from "../http/gateway.ts";
import { sharedMiddleware } from "../http/lambda.ts";
import { hasCachedTag } from "../http/request.ts";
import { Problem } from "../problem.ts";
import type { Addresses, Runtime } from "../services.ts";
import { backUp } from "./backup.ts";
import { ASSETS, BACKUP_PATH, BROTLI, PAGE_FILES } from "./contract.ts";

const OWN_SOURCES = ["script-src", "style-src", "img-src", "worker-src", "manifest-src"];
const NO_SOURCES = ["default-src", "base-uri", "form-action", "frame-ancestors"];

interface PageFile {
  readonly plain: GatewayReply;
  /** The compressed copy, if the build made one. */
  readonly brotli?: GatewayReply;
}

export function pageLambda(folder: string, services: Runtime & Addresses): HttpHandler {
  const files = new Map<string, PageFile>(
    PAGE_FILES.map(({ path, file, type }) => [
      `GET ${path}`,
      { plain: fileReply(join(folder, file), type, services) },
    ]),
  );
  const names = readdirSync(join(folder, ASSETS)).filter((name) => !name.endsWith(BROTLI));
  const assets = new Map(names.map((name) => [name, asset(join(folder, ASSETS, name), services)]));
  return middy<GatewayEvent, GatewayReply>()
    .use(sharedMiddleware(services))
    .handler((event) => {
      const { routeKey, pathParameters, headers } = event;
      if (routeKey === `POST ${BACKUP_PATH}`) return backUp(event);
      const file = files.get(routeKey) ?? assets.get(pathParameters?.file ?? "");
      if (!file) throw new Problem("not-found", "The page has no such file.");
      const { plain, brotli } = file;
      if (hasCachedTag(headers, plain.headers.etag ?? "")) return { statusCode: 304, headers: plain.headers };
      return brotli && prefers(headers["accept-encoding"] ?? "", "br", ["gzip", "identity"]) ? brotli : plain;
    });
}

function asset(path: string, addresses: Addresses): PageFile {
  const reply = fileReply(path, path.endsWith(".css") ? "text/css" : "text/javascript", addresses);
  const plain = {
    ...reply,
    headers: { ...reply.headers, "cache-control": "public, max-age=31536000, immutable" },
  };
  return existsSync(path + BROTLI)
    ? { plain, brotli: encoded(plain, "br", readFileSync(path + BROTLI)) }
    : { plain };
}

function fileReply(path: string, type: string, { liveUrl }: Addresses): GatewayReply {
  const isBase64Encoded = type === "image/png";
  const body = readFileSync(path, isBase64Encoded ? "base64" : "utf8");
  const own = OWN_SOURCES.map((directive) => `${directive} 'self'`);
  const none = NO_SOURCES.map((directive) => `${directive} 'none'`);
  const headers = {
    "content-type": isBase64Encoded ? type : `${type}; charset=utf-8`,
    "content-security-policy": [...none, ...own, `connect-src 'self' ${new URL(liveUrl).origin}`].join("; "),
    "referrer-policy": "no-referrer",
    "cache-control": "no-cache",
    // The service worker caches only responses with this header. Status 200 is not enough, as a Wi-Fi network's
    // sign-in page has that too.
    "pinfall-page": "1",
    // The ETag is weak because the plain and the compressed copy share it.
    etag: `W/"${hash("sha256", body + liveUrl).slice(0, 16)}"`,
  };
  return { statusCode: 200, headers, body, isBase64Encoded };
}
