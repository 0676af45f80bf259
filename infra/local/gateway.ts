// A local stand-in for API Gateway's HTTP API: its routing, limits, CORS and error responses, and the event
// that it passes to a Lambda.

import { randomUUID } from "node:crypto";
import { createServer, IncomingMessage, type Server, type ServerResponse } from "node:http";
import { finished } from "node:stream";
import type { Context } from "aws-lambda";
import { MAX_BODY_BYTES } from "../../functions/http/body.ts";
import { CORS, type GatewayEvent, type GatewayReply, type HttpHandler } from "../../functions/http/gateway.ts";
import { forGateway, json } from "../../functions/http/replies.ts";
import type { CookieReply } from "../../functions/page/backup.ts";
import { TIMEOUT_SECONDS } from "../lambdas.ts";

const MAX_PAYLOAD_BYTES = 10 * 1024 * 1024;
const MAX_HEAD_BYTES = 10_240;

// API Gateway passes a body of any other content type in base64. That includes the form type that `curl -d`
// sends.
const TEXT_TYPE = /^(text\/|application\/(json|xml))/i;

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

interface RouteMatch {
  readonly routeKey: string;
  readonly rawPath: string;
  readonly pathParameters?: Record<string, string>;
}

// Node sends every request with an Upgrade header to the WebSocket's listener, and `curl --http2` sends that
// header too. This class counts only a WebSocket request as an upgrade, so the others are served as plain HTTP.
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

/** Serves each route key, such as `GET /v1/games/{id}`, with its handler. `now` is the handlers' clock. */
export function routeRequests(
  gateway: Server,
  handlers: ReadonlyMap<string, HttpHandler>,
  now = Date.now,
): Server {
  const integrations = [...handlers].map(([routeKey, handler]) => ({
    routeKey,
    handler,
    pattern: patternOf(routeKey),
  }));
  return gateway.on("request", async (request, response) => {
    const reply: CookieReply = await answer(request, integrations).catch(() =>
      ownReply(500, "Internal Server Error"),
    );
    response.statusCode = reply.statusCode;
    const headers = {
      date: new Date(now()).toUTCString(),
      ...reply.headers,
      ...(request.headers.origin && CROSS_ORIGIN),
    };
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    if (reply.cookies) response.setHeader("set-cookie", reply.cookies);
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
    const match: RouteMatch = { routeKey, rawPath, pathParameters: found.groups && { ...found.groups } };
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

// Stops reading once the body exceeds the handlers' limit, which is enough for a handler to refuse it as too
// large.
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

// Responds to a request whose body has not all been read. The response is written at once, but is ended only
// after the rest of the upload has been discarded. Some clients read nothing until they have sent everything,
// and would lose the response if the connection closed first.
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

function httpEvent(request: IncomingMessage, match: RouteMatch, body: Buffer): GatewayEvent {
  const { cookie: _cookie, ...headers } = joined(headerPairs(request));
  // API Gateway takes the Cookie header out, and passes it as a list.
  const cookies = request.headers.cookie?.split("; ");
  const rawQueryString = request.url?.split(/\?(.*)/)[1] ?? "";
  const isBase64Encoded = body.length > 0 && !TEXT_TYPE.test(headers["content-type"] ?? "");
  return {
    version: "2.0",
    ...match,
    rawQueryString,
    headers,
    ...(cookies && { cookies }),
    ...(rawQueryString && { queryStringParameters: joined(new URLSearchParams(rawQueryString)) }),
    requestContext: requestContext(request, match),
    ...(body.length > 0 && { body: body.toString(isBase64Encoded ? "base64" : "utf8") }),
    isBase64Encoded,
  };
}

/** Returns a Lambda context with only the parts that the handlers read. */
function lambdaContext(): Context {
  const deadline = Date.now() + TIMEOUT_SECONDS * 1000;
  return { awsRequestId: randomUUID(), getRemainingTimeInMillis: () => deadline - Date.now() } as Context;
}

function requestContext(
  request: IncomingMessage,
  { routeKey, rawPath }: RouteMatch,
): GatewayEvent["requestContext"] {
  const { method = "GET", headers, socket } = request;
  return {
    accountId: "local",
    apiId: "local",
    stage: "$default",
    domainPrefix: "local",
    domainName: headers.host ?? "",
    http: {
      method,
      path: rawPath,
      protocol: "HTTP/1.1",
      sourceIp: socket.remoteAddress ?? "",
      userAgent: headers["user-agent"] ?? "",
    },
    requestId: randomUUID(),
    routeKey,
    time: new Date().toISOString(),
    timeEpoch: Date.now(),
  };
}

function headerPairs({ headersDistinct }: IncomingMessage): [string, string][] {
  return Object.entries(headersDistinct).map(([name, values = []]) => [name, values.join(",")]);
}

function joined(pairs: Iterable<[string, string]>): Record<string, string> {
  const values = new Map<string, string>();
  for (const [name, value] of pairs)
    values.set(name, values.has(name) ? `${values.get(name)},${value}` : value);
  return Object.fromEntries(values);
}
