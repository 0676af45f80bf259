// What passes between API Gateway and a function, in HTTP API payload 2.0. An HTTP API compresses nothing by
// itself.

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

/** What browsers on other origins may send and read. */
export const CORS = {
  methods: ["GET", "POST", "PUT", "PATCH", "DELETE"],
  allowHeaders: ["authorization", "content-type", "idempotency-key", "if-match", "if-none-match"],
  exposeHeaders: ["etag", "location", "retry-after", "idempotent-replayed"],
  maxAgeSeconds: 7200,
} as const;

type Coding = "br" | "gzip" | "identity";

// Anything shorter fits in one packet as it is.
const MIN_BYTES = 1024;

/** A body that is in base64 already is a picture, or has been compressed. */
export function compressed(reply: GatewayReply, acceptEncoding = ""): GatewayReply {
  const { body, isBase64Encoded } = reply;
  if (!body || isBase64Encoded || !prefers(acceptEncoding, "gzip", ["identity"])) return reply;
  if (Buffer.byteLength(body) < MIN_BYTES && weightOf("identity", acceptEncoding) !== 0) return reply;
  return encoded(reply, "gzip", gzipSync(body));
}

/** Whether the caller takes `coding`, and likes none of `others` better. */
export function prefers(acceptEncoding: string, coding: Coding, others: readonly Coding[]): boolean {
  const weight = weightOf(coding, acceptEncoding) ?? 0;
  return weight > 0 && others.every((other) => weight >= (weightOf(other, acceptEncoding) ?? 0));
}

/** The ETag stays as it is, since callers read a version from it. */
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
