// An endpoint is a route together with the function that answers it. A route that needs permission can only be
// made into one with `guarded`, which takes a gate: the code that loads what the path names and identifies the
// caller.
//
// A feature's endpoints share a file but are served by several Lambdas. Annotate each call of `open` or
// `guarded` as pure, as the existing calls are, so that the bundler leaves out the endpoints that a Lambda does
// not serve.

import { type Admission, admit, type Gate } from "../access/gate.ts";
import type { Guarded } from "../access/permissions.ts";
import { NeedsRead } from "../keeper/cache.ts";
import { isBusy, Problem, traceOf } from "../problem.ts";
import type { Addresses, Runtime, Services } from "../services.ts";
import type { GatewayEvent } from "./gateway.ts";
import type { Reply } from "./replies.ts";
import { type RequestOf, readRequest } from "./request.ts";
import type { AnswerOf, Route } from "./route.ts";

export interface Endpoint<Declared extends Route = Route, Needs = Services> {
  readonly route: Declared;
  readonly serve: (event: GatewayEvent, services: Needs) => Promise<Reply<unknown>>;
}

type ReplyOf<Declared> = Reply<
  AnswerOf<Declared> | (Declared extends { readonly alsoAs: unknown } ? string : never)
>;
type ReplyOrPromise<Declared> = ReplyOf<Declared> | Promise<ReplyOf<Declared>>;

/**
 * The services that a route's endpoint is given. The `stateless` Lambda has no table, so its endpoints get
 * none.
 */
type NeedsOf<Declared extends Route> = Declared["lambda"] extends "stateless" ? Runtime & Addresses : Services;

export function open<Declared extends Route & { readonly access: "anyone" }>(
  route: Declared,
  answer: (request: RequestOf<Declared>, services: NeedsOf<Declared>) => ReplyOrPromise<Declared>,
): Endpoint<Declared, NeedsOf<Declared>> {
  return { route, serve: async (event, services) => answer(readRequest(event, route), services) };
}

export function guarded<
  Declared extends Route & { readonly access: Guarded },
  Subject,
  Needs extends Services = Services,
>(
  route: Declared,
  gate: Gate<Subject, RequestOf<NoInfer<Declared>>, Needs>,
  answer: (request: RequestOf<Declared> & Admission<Subject>, services: Needs) => ReplyOrPromise<Declared>,
): Endpoint<Declared, Needs> {
  const serve: Endpoint<Declared, Needs>["serve"] = async (event, services) => {
    const request = readRequest(event, route);
    const answerAt = async (at: typeof gate): Promise<ReplyOf<Declared>> =>
      answer({ ...request, ...(await admit(services, at, route.access, request)) }, services);
    const cached = gate.findCached?.(services, request);
    // The cached copy may be out of date, so no refusal is based on it. The request starts again, with a read.
    const reply =
      cached &&
      (await answerAt({ ...gate, find: () => cached }).catch((error) => startAgainAfter(error, services)));
    return reply ?? answerAt(gate);
  };
  return { route, serve };
}

function startAgainAfter(error: unknown, { log }: Runtime): undefined {
  // If the table is not answering, starting again would only wait for it a second time.
  if (isBusy(error)) throw error;
  // A fault that only cached games meet would otherwise go unseen, as the read then gives the right answer.
  if (!(error instanceof Problem || error instanceof NeedsRead)) log({ level: "ERROR", error: traceOf(error) });
}
