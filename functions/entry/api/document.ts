// The OpenAPI 3.1 document, made from the route table, and the endpoints that describe the service.

import { is } from "valibot";
import { type Access, PERMISSIONS, type Permission, type Role } from "../../access/permissions.ts";
import { EXAMPLES as EVENT_EXAMPLES } from "../../events/answers.ts";
import { open } from "../../http/endpoint.ts";
import { json } from "../../http/replies.ts";
import type { Route } from "../../http/route.ts";
import type { Addresses } from "../../services.ts";
import * as routes from "./about.ts";
import { EFFECTS, jsonContent, REQUEST_HEADERS, RESPONSE_HEADERS, responsesOf } from "./responses.ts";
import { ROUTES, TAGS } from "./routes.ts";
import { componentSchemas, type Json, nameOf, parametersIn, reference } from "./schemas.ts";

const INFO = {
  title: "Pinfall",
  version: "1",
  description:
    "Keeps score for bowling. Everything counts from 1. In a request, a null field is an absent one. The schemas that end in Push are what the WebSocket sends.",
  license: { name: "MIT", identifier: "MIT" },
};

export const SECURITY_SCHEMES = {
  token: bearer(
    "The token of a game, an alley, a member of its staff, a lane or a league, or one that an invitation gave.",
  ),
  creator: bearer("A JWT or the operator's secret, if the deployment asks."),
  accountToken: bearer("An account's token."),
  accountJwt: { ...bearer("A JWT from the deployment's OpenID Connect issuer."), bearerFormat: "JWT" },
};

const WEBHOOK_HEADERS = {
  "webhook-id": "The event's id. A repeat has the same one.",
  "webhook-timestamp": "When this attempt was made, in epoch seconds.",
  "webhook-signature": "The signature, as Standard Webhooks describes it.",
};

type Scheme = keyof typeof SECURITY_SCHEMES | "none";

const ACCOUNT = ["accountToken", "accountJwt"] as const;

const SCHEMES_OF: Readonly<Record<Role, readonly Scheme[]>> = {
  stranger: [],
  visitor: ["none"],
  creator: ["none", "creator"],
  owner: ["token", ...ACCOUNT],
  player: ["token", ...ACCOUNT],
  scorer: ["token"],
  secretary: ["token"],
  alley: ["token"],
  pinsetter: ["token"],
  account: ACCOUNT,
};

export const getHealth = /* @__PURE__ */ open(routes.getHealth, () => json({ status: "ok" }));

export const getOpenApi = /* @__PURE__ */ open(routes.getOpenApi, (_, services) =>
  json(openApiDocument(services)),
);

export function openApiDocument({ publicUrl }: Pick<Addresses, "publicUrl">): Json {
  const paths: Record<string, Json> = {};
  const byName = Object.entries<Route>(ROUTES).sort(([one], [other]) => (one < other ? -1 : 1));
  for (const tag of Object.keys(TAGS)) {
    for (const [operationId, route] of byName.filter(([, each]) => each.tag === tag))
      paths[route.path] = {
        ...paths[route.path],
        [route.method.toLowerCase()]: operationOf(operationId, route),
      };
  }
  return {
    openapi: "3.1.0",
    info: INFO,
    servers: [{ url: publicUrl }],
    tags: Object.entries(TAGS).map(([name, description]) => ({ name, description })),
    paths,
    webhooks: webhooks(),
    components: {
      schemas: componentSchemas(),
      parameters: { ...pathParameters(), ...REQUEST_HEADERS },
      headers: RESPONSE_HEADERS,
      securitySchemes: SECURITY_SCHEMES,
    },
  };
}

function operationOf(operationId: string, route: Route): Json {
  const { body } = route;
  return {
    operationId,
    tags: [route.tag],
    summary: route.summary,
    security: securityOf(route.access),
    parameters: parametersOf(route),
    // A missing body is read as `{}`, so a body is required only if the schema refuses `{}`.
    requestBody: body && { required: !is(body, {}), content: jsonContent(nameOf(body)) },
    responses: responsesOf(route),
  };
}

function webhooks(): Json {
  const parameters = Object.entries(WEBHOOK_HEADERS).map(([name, description]) => ({
    name,
    in: "header",
    required: true,
    description,
    schema: { type: "string" },
  }));
  const responses = {
    "2XX": {
      description: "Accepted. After any other answer, or none within 15 seconds, the event is sent again.",
    },
  };
  const operations = Object.entries(EVENT_EXAMPLES).map(([name, { type }]) => {
    const requestBody = { required: true, content: jsonContent(name) };
    const summary = `Receive ${type}`;
    return [
      type,
      { post: { operationId: `on${name}`, summary, security: [], parameters, requestBody, responses } },
    ];
  });
  return Object.fromEntries(operations);
}

function parametersOf({ params, query, effect }: Route): Json[] {
  const shared = [...Object.keys(params?.entries ?? {}), ...EFFECTS[effect].takes];
  return [...shared.map((name) => reference("parameters", name)), ...parametersIn("query", query)];
}

// A parameter's name means the same in every path, so each is described once, as a shared component.
function pathParameters(): Json {
  const all = Object.values<Route>(ROUTES).flatMap(({ params }) => parametersIn("path", params));
  return Object.fromEntries(all.map((parameter) => [parameter.name, { ...parameter, required: true }]));
}

export function securityOf(access: Access): Json[] {
  if (access === "anyone") return [];
  const { roles }: Permission = PERMISSIONS[access];
  const schemes = new Set(roles.flatMap((role) => SCHEMES_OF[role]));
  return [...schemes].map((scheme) => (scheme === "none" ? {} : { [scheme]: [] }));
}

function bearer(description: string): Json {
  return { type: "http", scheme: "bearer", description };
}
