// The routes that describe the service itself, and the schemas of their responses.

import * as v from "valibot";
import { openEnum, shape } from "../../http/answers.ts";
import type { Route } from "../../http/route.ts";

export const Health = shape("A sign of life.", { status: openEnum(["ok"]) });
// A valibot record would be described with `additionalProperties: {}`, from which Kotlin's OpenAPI generator
// makes code that does not compile.
export const OpenApiDocument = v.pipe(
  v.custom<Readonly<Record<string, unknown>>>(() => true),
  v.metadata({ type: "object", description: "An OpenAPI 3.1 document." }),
);

declare module "../../http/route.ts" {
  interface AnswerSchemas {
    Health: typeof Health;
    OpenApiDocument: typeof OpenApiDocument;
  }
}

export const getHealth = {
  summary: "Check that the service answers",
  tag: "About",
  method: "GET",
  path: "/v1/health",
  lambda: "stateless",
  access: "anyone",
  effect: "computes",
  answer: "Health",
} as const satisfies Route;

export const getOpenApi = {
  summary: "Read this document",
  tag: "About",
  method: "GET",
  path: "/v1/openapi.json",
  lambda: "stateless",
  access: "anyone",
  effect: "computes",
  answer: "OpenApiDocument",
} as const satisfies Route;
