// Checks each response against the OpenAPI document that the service itself serves.

import Ajv from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { expect, vi } from "vitest";

const contracts = new Map();
// Compiled validators, by the text of their schemas. Compiling takes longer than most tests do, and every
// service that a worker starts has the same schemas.
const validators = new Map();

/**
 * Returns a function that checks a value against a named schema. It is stricter than a client: an undocumented
 * field or enum value fails.
 */
export function validatorFor(document) {
  const schemas = JSON.parse(JSON.stringify(document.components.schemas), (_, schema) => {
    if (schema?.properties) return { ...schema, additionalProperties: false };
    return schema?.["x-extensible-enum"] ? { ...schema, enum: schema["x-extensible-enum"] } : schema;
  });
  const ajv = addFormats(new Ajv({ strict: false })).addSchema({ components: { schemas } }, "api");
  return ({ $ref }, value) => (ajv.validate(`api${$ref}`, value) ? "valid" : ajv.errorsText());
}

export async function expectDocumented(url, method, path, answer) {
  if (!contracts.has(url)) contracts.set(url, loadContract(url));
  const { templates, validate } = await contracts.get(url);
  const operation = operationAt(templates, method, path);
  if (!operation) return expectOutsideTheApi(method, path, answer);
  const where = `${operation.operationId} ${answer.status}`;
  // The gateway answers 503 whenever Lambda throttles a function, even on a route that documents no 503.
  const response =
    operation.responses[answer.status] ?? (answer.status === 503 ? operation.responses.default : undefined);
  expect(response, where).toBeDefined();
  for (const name of ["ETag", "Location", "Idempotent-Replayed", "Retry-After"]) {
    if (answer.headers.has(name)) expect(response.headers, where).toHaveProperty(name);
  }
  if (!response.content) return expect(answer.text, where).toBe("");
  const media = response.content[answer.headers.get("content-type").split(";")[0]];
  expect(media, where).toBeDefined();
  if (answer.body === undefined) expect(media.schema, where).toMatchObject({ type: "string" });
  else expect(validate(media.schema, answer.body), where).toBe("valid");
  if (media["x-exactly"]) expect(validate(media["x-exactly"], answer.body), where).toBe("valid");
  if (answer.status >= 400 && answer.body?.code) expect(response["x-codes"], where).toContain(answer.body.code);
}

// When several paths match, the gateway picks the one with the fewest parameters, so those are sorted first.
function templatesIn({ paths }) {
  return Object.keys(paths)
    .sort((one, other) => one.split("{").length - other.split("{").length)
    .map((template) => ({
      pattern: new RegExp(`^${template.replace(/\{\w+\}/g, "[^/?]+")}(\\?|$)`),
      operations: paths[template],
    }));
}

function operationAt(templates, method, path) {
  const matching = templates.filter(({ pattern }) => pattern.test(path));
  return matching.map(({ operations }) => operations[method.toLowerCase()]).find(Boolean);
}

/**
 * The only responses allowed from an undocumented route are a CORS preflight, a file of the web page, and the
 * gateway's own error.
 */
function expectOutsideTheApi(method, path, { status, body }) {
  if (method === "OPTIONS" || (method === "GET" && /^\/[^/]*$/.test(path))) return;
  expect({ refused: status >= 400, body }, `${method} ${path} is not documented`).toEqual({
    refused: true,
    body: { message: expect.any(String) },
  });
}

async function loadContract(url) {
  const read = async () => {
    const response = await fetch(`${url}/v1/openapi.json`);
    expect(response.status, "the OpenAPI document").toBe(200);
    return response.json();
  };
  // A deployment may throttle this request like any other, so it is retried.
  const document = await vi.waitFor(read, { timeout: 30_000, interval: 500 });
  const schemas = JSON.stringify(document.components.schemas);
  if (!validators.has(schemas)) validators.set(schemas, validatorFor(document));
  return { templates: templatesIn(document), validate: validators.get(schemas) };
}
