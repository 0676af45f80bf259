// Builds a Lambda handler from endpoints, with the middleware that runs around every request. middy skips
// `after` hooks when a handler throws, so a middleware that must always run also hooks `onError`.

import type { MiddlewareObj, Request } from "@middy/core";
import middy from "@middy/core";
import type { Context } from "aws-lambda";
import { hashToken, sameHash } from "../access/tokens.ts";
import { isId } from "../ids.ts";
import { busy, Problem, traceOf } from "../problem.ts";
import type { Addresses, Runtime } from "../services.ts";
import type { Endpoint } from "./endpoint.ts";
import { CDN_HEADER, compressed, type GatewayEvent, type GatewayReply, type HttpHandler } from "./gateway.ts";
import { forGateway, json, problemReply } from "./replies.ts";
import { type Route, routeKey } from "./route.ts";

type Internal = { startedAt?: number };

type Middleware = MiddlewareObj<GatewayEvent, GatewayReply, Error, Context, Internal>;

type Exchange = Request<GatewayEvent, GatewayReply, Error, Context, Internal>;

const UNEXPECTED = "Something went wrong on the server. Repeat the request with the same Idempotency-Key.";

// Sent with every response that does not set them itself. Without the first, iOS caches the response. Without
// the second, a browser may treat text as HTML. Without the third, a cache may give a compressed copy to a
// caller that cannot read it.
const DEFAULT_HEADERS = {
  "cache-control": "no-store",
  "x-content-type-options": "nosniff",
  vary: "accept-encoding",
};

// If Lambda's own timeout ends the function, API Gateway sends a bare 500. Giving up just before that lets us
// send a 503 that tells the caller to retry.
const EARLY_TIMEOUT = {
  timeoutEarlyInMillis: 500,
  timeoutEarlyResponse: (): never => {
    throw busy(new Error("The function ran out of time."));
  },
};

/**
 * A request that went around CloudFront. It is answered as API Gateway would answer, and not with a problem. A client takes a
 * problem for Pinfall's refusal of the ball, but keeps a ball that a gateway turned away.
 */
class WrongAddress extends Error {}

export function httpLambda<Needs extends Runtime & Addresses>(
  endpoints: Readonly<Record<string, Endpoint<Route, NoInfer<Needs>>>>,
  services: Needs,
): HttpHandler {
  const byRouteKey = new Map(Object.values(endpoints).map(({ route, serve }) => [routeKey(route), serve]));
  return middy<GatewayEvent, GatewayReply>(EARLY_TIMEOUT)
    .use(sharedMiddleware(services))
    .handler(async (event, context, { signal }) => {
      const serve = byRouteKey.get(event.routeKey);
      if (!serve) throw new Problem("not-found", "This function serves no such route.");
      const msLeft = (): number => context.getRemainingTimeInMillis?.() ?? Infinity;
      return forGateway(await serve(event, { ...services, deadline: { signal, msLeft } }));
    });
}

/** middy runs `after` and `onError` hooks in reverse order, so the last of these sees the response first. */
export function sharedMiddleware(services: Runtime & Addresses): Middleware[] {
  const always = [logRequests(services), compressReplies(), addDefaultHeaders(), answerProblems()];
  return services.cdnSecret ? [...always, requireCdn(services.cdnSecret, services.publicUrl)] : always;
}

function requireCdn(secret: string, publicUrl: string): Middleware {
  const expected = hashToken(secret);
  return {
    before: ({ event }) => {
      if (!sameHash(hashToken(event.headers[CDN_HEADER] ?? ""), expected))
        throw new WrongAddress(`Use ${publicUrl}`);
    },
  };
}

function answerProblems(): Middleware {
  return {
    onError: (exchange) => {
      const { error } = exchange;
      const problem = error instanceof Problem ? error : new Problem("internal", UNEXPECTED);
      exchange.response = forGateway(
        error instanceof WrongAddress ? json({ message: error.message }, {}, 403) : problemReply(problem),
      );
    },
  };
}

function addDefaultHeaders(): Middleware {
  const addHeaders = (exchange: Exchange): void => {
    const reply = exchange.response;
    if (reply) exchange.response = { ...reply, headers: { ...DEFAULT_HEADERS, ...reply.headers } };
  };
  return { after: addHeaders, onError: addHeaders };
}

function compressReplies(): Middleware {
  const compress = (exchange: Exchange): void => {
    const { response, event } = exchange;
    if (response) exchange.response = compressed(response, event.headers["accept-encoding"]);
  };
  return { after: compress, onError: compress };
}

/** Logs one line for each request. The line holds nothing that the caller wrote, except a well-formed id. */
function logRequests({ log, now }: Runtime): Middleware {
  const start = ({ internal }: Exchange): void => {
    internal.startedAt = now();
  };
  const finish = (exchange: Exchange): void => {
    log(logEntry(exchange, now() - (exchange.internal.startedAt ?? 0)));
  };
  return { before: start, after: finish, onError: finish };
}

function logEntry({ event, response, error }: Exchange, ms: number): Record<string, unknown> {
  const id = event.pathParameters?.id;
  const fault = error instanceof Problem || error instanceof WrongAddress ? error.cause : error;
  return {
    level: fault ? "ERROR" : "INFO",
    requestId: event.requestContext.requestId,
    route: event.routeKey,
    id: id && isId(id) ? id : undefined,
    status: response?.statusCode,
    code: error instanceof Problem ? error.code : undefined,
    ms,
    error: fault ? traceOf(fault) : undefined,
  };
}
