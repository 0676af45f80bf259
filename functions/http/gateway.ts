// The events and responses of an API Gateway HTTP API (payload format 2.0), and the compression of responses,
// which an HTTP API does not do itself.

import { gzipSync } from "node:zlib";
import type { APIGatewayProxyEventV2, Context } from "aws-lambda";

export type GatewayEvent = APIGatewayProxyEventV2 & {
  readonly requestContext: {
    readonly authorizer?: { readonly jwt?: { readonly claims: { readonly sub?: string } } };
  };
};

export interface GatewayReply {
  readonly statusCode: number;
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: string;
  readonly isBase64Encoded?: boolean;
}

export type HttpHandler = (event: GatewayEvent, context: Context) => Promise<GatewayReply>;

/** The methods and headers that pages on other origins may send, and the headers that they may read. */
export const CORS = {
  methods: ["GET", "POST", "PUT", "PATCH", "DELETE"],
  allowHeaders: ["authorization", "content-type", "idempotency-key", "if-match", "if-none-match"],
  exposeHeaders: ["etag", "location", "retry-after", "idempotent-replayed"],
  maxAgeSeconds: 7200,
} as const;

/** The header in which CloudFront shows that a request came through it. */
export const CDN_HEADER = "pinfall-cdn";

type Coding = "br" | "gzip" | "identity";

// A shorter body fits in one packet anyway, so compressing it gains nothing.
const MIN_BYTES = 1024;

/**
 * Gzips a reply if the caller prefers that. A body that is already in base64 is left alone, because it is an
 * image or has already been compressed.
 */
export function compressed(reply: GatewayReply, acceptEncoding = ""): GatewayReply {
  const { body, isBase64Encoded } = reply;
  if (!body || isBase64Encoded || !prefers(acceptEncoding, "gzip", ["identity"])) return reply;
  if (Buffer.byteLength(body) < MIN_BYTES && weightOf("identity", acceptEncoding) !== 0) return reply;
  return encoded(reply, "gzip", gzipSync(body));
}

/** Whether an Accept-Encoding header accepts `coding`, and weights none of `others` higher. */
export function prefers(acceptEncoding: string, coding: Coding, others: readonly Coding[]): boolean {
  const weight = weightOf(coding, acceptEncoding) ?? 0;
  return weight > 0 && others.every((other) => weight >= (weightOf(other, acceptEncoding) ?? 0));
}

/**
 * Returns the reply with a compressed `body`. The ETag is unchanged, because callers read the version from it.
 */
export function encoded({ statusCode, headers }: GatewayReply, coding: Coding, body: Buffer): GatewayReply {
  return {
    statusCode,
    headers: { ...headers, "content-encoding": coding },
    body: body.toString("base64"),
    isBase64Encoded: true,
  };
}

function weightOf(coding: Coding, acceptEncoding: string): number | undefined {
  const choices = acceptEncoding
    .toLowerCase()
    .split(",")
    .map((choice) => choice.split(/;\s*q=/));
  const named = (wanted: string): string[] | undefined => choices.find(([name]) => name?.trim() === wanted);
  const choice = named(coding) ?? named("*");
  return choice && Number(choice[1] ?? 1);
}
