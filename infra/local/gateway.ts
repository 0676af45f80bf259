// API Gateway's part on one machine: its routing, its limits, its CORS and its own error bodies.

import { createServer, IncomingMessage, type Server, type ServerResponse } from "node:http";
import { finished } from "node:stream";
import { MAX_BODY_BYTES } from "../../functions/http/body.ts";
import type { GatewayReply, HttpHandler } from "../../functions/http/gateway.ts";
import { CORS } from "../../functions/http/gateway.ts";
import { forGateway, json } from "../../functions/http/replies.ts";
import { httpEvent, lambdaContext, type Match } from "./http-event.ts";

const MAX_PAYLOAD_BYTES = 10 * 1024 * 1024;
const MAX_HEAD_BYTES = 10_240;

const CROSS_ORIGIN = {
  "access-control-allow-origin": "*",
  "access-control-expose-headers": CORS.exposeHeaders.join(","),
};

const PREFLIGHT: GatewayReply = {
  statusCode: 204,
  headers: {
    "access-control-allow-methods": CORS.methods.join(","),
    "access-control-allow-headers": CORS.allowHeaders.join(","),
    "access-control-max-age": String(CORS.maxAgeSeconds),
  },
};

interface Integration {
  readonly routeKey: string;
  readonly pattern: RegExp;
  readonly handler: HttpHandler;
}

// Node hands the WebSocket's listener every request that offers an upgrade, such as that of `curl --http2`.
class GatewayRequest extends IncomingMessage {
  get upgrade(): boolean {
    return this.headers.upgrade?.toLowerCase() === "websocket";
  }

  set upgrade(_offered: boolean) {}
}

export function createGateway(): Server {
  return createServer({
    IncomingMessage: GatewayRequest,
    maxHeaderSize: MAX_HEAD_BYTES,
    keepAliveTimeout: 60_000,
  });
}

/** Serves each route key, such as `GET /v1/games/{id}`, with its handler. */
export function routeRequests(gateway: Server, handlers: ReadonlyMap<string, HttpHandler>): Server {
  const integrations = [...handlers].map(([routeKey, handler]) => ({
    routeKey,
    handler,
    pattern: patternOf(routeKey),
  }));
  return gateway.on("request", async (request, response) => {
    const reply = await answer(request, integrations).catch(() => ownReply(500, "Internal Server Error"));
    response.statusCode = reply.statusCode;
    const headers = { ...reply.headers, ...(request.headers.origin && CROSS_ORIGIN) };
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    const body = reply.isBase64Encoded ? Buffer.from(reply.body ?? "", "base64") : reply.body;
    if (request.readableEnded) response.end(body);
    else endAfterUpload(request, response, body);
  });
}

async function answer(request: IncomingMessage, integrations: readonly Integration[]): Promise<GatewayReply> {
  if (Number(request.headers["content-length"]) > MAX_PAYLOAD_BYTES)
    return ownReply(413, "Request Entity Too Large");
  const body = await bodyOf(request);
  if (request.method === "OPTIONS" && request.headers["access-control-request-method"]) return PREFLIGHT;
  const rawPath = decodedPath(request);
  if (rawPath === undefined) return ownReply(400, "Bad Request");
  for (const { routeKey, pattern, handler } of integrations) {
    const found = pattern.exec(`${request.method} ${rawPath}`);
    if (!found) continue;
    const match: Match = { routeKey, rawPath, pathParameters: found.groups && { ...found.groups } };
    const event = httpEvent(request, match, body);
    return withRequestId(await handler(event, lambdaContext()), event.requestContext.requestId);
  }
  return ownReply(404, "Not Found");
}

function patternOf(routeKey: string): RegExp {
  return new RegExp(`^${routeKey.replaceAll(".", "\\.").replace(/\{(\w+)\}/g, "(?<$1>[^/]+)")}$`);
}

function decodedPath({ url = "" }: IncomingMessage): string | undefined {
  try {
    return decodeURIComponent(url.replace(/\?.*/, ""));
  } catch {
    return undefined;
  }
}

// It stops just past the functions' limit, which is all that they need in order to refuse the body.
async function bodyOf(request: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    bytes += chunk.length;
    if (bytes > MAX_BODY_BYTES) break;
  }
  return Buffer.concat(chunks);
}

// The whole answer goes at once. Some callers read nothing until they have sent everything, and closing the line
// would take the answer from them, so the rest of the upload is let through and thrown away.
function endAfterUpload(request: IncomingMessage, response: ServerResponse, body: string | Buffer = ""): void {
  response.setHeader("content-length", Buffer.byteLength(body)).write(body);
  finished(request.resume(), () => response.end());
}

function withRequestId(reply: GatewayReply, requestId: string): GatewayReply {
  return { ...reply, headers: { ...reply.headers, "apigw-requestid": requestId } };
}

function ownReply(statusCode: number, message: string): GatewayReply {
  return forGateway(json({ message }, {}, statusCode));
}
