// Joins a route to the function that answers it. A guarded route can be joined only together with its gate.
//
// A feature's endpoints share a file but are served by several Lambdas. Mark each call of `open` or `guarded`
// as pure, as the existing ones are: the bundler then leaves out the endpoints that a Lambda does not name.

import { type Admission, admit, type Gate, type Guarded } from "../access/permissions.ts";
import type { Addresses, Runtime, Services } from "../services.ts";
import type { GatewayEvent } from "./gateway.ts";
import type { Reply } from "./replies.ts";
import { type RequestOf, readRequest } from "./request.ts";
import type { AnswerOf, Route } from "./route.ts";

export interface Endpoint<Declared extends Route = Route, Needs = Services> {
  readonly route: Declared;
  readonly serve: (event: GatewayEvent, services: Needs) => Promise<Reply<unknown>>;
}

type Replied<Declared> = Reply<
  AnswerOf<Declared> | (Declared extends { readonly alsoAs: unknown } ? string : never)
>;
type Replying<Declared> = Replied<Declared> | Promise<Replied<Declared>>;

/** A function that has no table gives its endpoints none. */
type NeedsOf<Declared extends Route> = Declared["lambda"] extends "stateless" ? Runtime & Addresses : Services;

export function open<Declared extends Route & { readonly access: "anyone" }>(
  route: Declared,
  answer: (request: RequestOf<Declared>, services: NeedsOf<Declared>) => Replying<Declared>,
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
  answer: (request: RequestOf<Declared> & Admission<Subject>, services: Needs) => Replying<Declared>,
): Endpoint<Declared, Needs> {
  const serve: Endpoint<Declared, Needs>["serve"] = async (event, services) => {
    const request = readRequest(event, route);
    return answer({ ...request, ...(await admit(services, gate, route.access, request)) }, services);
  };
  return { route, serve };
}
