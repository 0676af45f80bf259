// Builds a Lambda handler from endpoints, with the middleware that runs around every request. middy skips
// `after` hooks when a handler throws, so a middleware that must always run also hooks `onError`.

import type { MiddlewareObj, Request } from "@middy/core";
import middy from "@middy/core";
import type { Context } from "aws-lambda";
import { isId } from "../ids.ts";
import { busy, Problem, traceOf } from "../problem.ts";
import type { Runtime } from "../services.ts";
import type { Endpoint } from "./endpoint.ts";
import { compressed, type GatewayEvent, type GatewayReply, type HttpHandler } from "./gateway.ts";
import { forGateway, problemReply } from "./replies.ts";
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

export function httpLambda<Needs extends Runtime>(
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
export function sharedMiddleware(runtime: Runtime): Middleware[] {
  return [logRequests(runtime), compressReplies(), addDefaultHeaders(), answerProblems()];
}

function answerProblems(): Middleware {
  return {
    onError: (exchange) => {
      const { error } = exchange;
      const problem = error instanceof Problem ? error : new Problem("internal", UNEXPECTED);
      exchange.response = forGateway(problemReply(problem));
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
  const fault = error instanceof Problem ? error.cause : error;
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
