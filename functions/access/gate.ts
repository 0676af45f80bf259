// Admits a request to a guarded route: loads what the request names, identifies the caller, and checks their
// permission.

import type { Services } from "../services.ts";
import { type Caller, type Guarded, requirePermission } from "./permissions.ts";

export interface IncomingRequest {
  /** The bearer token, if one was sent. */
  readonly token?: string;
}

export interface RequestById extends IncomingRequest {
  readonly params: { readonly id: string };
}

/** Loads one kind of thing, such as a game or an alley, and works out who the caller is to it. */
export interface Gate<Subject, Request extends IncomingRequest = RequestById, Needs = Services> {
  /** Loads what the request names, or throws `not-found`. */
  readonly find: (services: Needs, request: Request) => Subject | Promise<Subject>;
  /** Returns a cached copy of the same, which may be out of date. `guarded` says how it is used. */
  readonly findCached?: (services: Needs, request: Request) => Subject | undefined;
  /** `access` is the route's. With it, a gate can skip a check that the route does not need. */
  readonly identify: (
    services: Needs,
    subject: Subject,
    request: Request,
    access: Guarded,
  ) => Caller | Promise<Caller>;
  /** Another token in the request, to try if the bearer token is not recognised. It admits only this one role. */
  readonly fallback?: { readonly role: Caller["role"]; readonly tokenIn: (request: Request) => string };
}

/** What a gate found. The endpoint is given the loaded subject, so checking permission costs no second read. */
export interface Admission<Subject> {
  readonly subject: Subject;
  readonly caller: Caller;
}

export async function admit<Subject, Request extends IncomingRequest, Needs>(
  services: Needs,
  gate: Gate<Subject, Request, Needs>,
  access: Guarded,
  request: Request,
): Promise<Admission<Subject>> {
  const { fallback, find, identify } = gate;
  const subject = await find(services, request);
  const caller = await identify(services, subject, request, access);
  if (caller.role === "stranger" && fallback) {
    const admission = await admit(services, { find, identify }, access, {
      ...request,
      token: fallback.tokenIn(request),
    });
    if (admission.caller.role === fallback.role) return admission;
  }
  requirePermission(caller, access);
  return { subject, caller };
}
