// Describes an OpenAPI document in the form that shapes.ts compares: each operation is a function, and each
// schema a type.

import { functionOf, objectOf } from "./shapes.ts";

export function describeApi(document) {
  const named = schemaIn(document.components.schemas);
  const shapes = Object.fromEntries(Object.keys(named).map((name) => [name, { $ref: name }]));
  // Most operations have the same error responses, so each distinct response is stored once and referred to by
  // name.
  const known = new Map();
  const shared = (status, response) => {
    const text = JSON.stringify(response);
    if (!known.has(text)) known.set(text, `${status}#${Object.keys(named).length}`);
    named[known.get(text)] = response;
    return { $ref: known.get(text) };
  };
  for (const [path, operations] of Object.entries(document.paths)) {
    for (const [method, operation] of Object.entries(operations)) {
      const responses = Object.entries(operation.responses).map(([status, response]) => [
        status,
        shared(status, responseOf(document, resolved(document, response))),
      ]);
      const name = `${method.toUpperCase()} ${path} ${operation.operationId}`;
      shapes[name] = functionOf(requestOf(document, operation), objectOf(responses));
    }
  }
  return { shapes, named };
}

function requestOf(document, { parameters = [], requestBody, security = [] }) {
  const credentials = (security.length > 0 ? security : [{}]).map((one) => Object.keys(one).join() || "none");
  const sent = parameters
    .map((parameter) => resolved(document, parameter))
    .map(({ name, in: place, schema, required }) => [`${place} ${name}`, schemaIn(schema), required]);
  const body = requestBody ? [["body", objectOf(mediaIn(requestBody)), requestBody.required]] : [];
  return [["credential", { enum: credentials }], ...sent, ...body];
}

function responseOf(document, response) {
  const headers = Object.entries(response.headers ?? {}).map(([name, header]) => [
    name,
    schemaIn(resolved(document, header).schema),
  ]);
  const codes = response["x-codes"] ? [["code", { enum: response["x-codes"] }]] : [];
  return objectOf([...headers, ...mediaIn(response), ...codes]);
}

// Prefers `x-exactly`, the schema of what is really sent, because that is what a released program reads.
function mediaIn({ content = {} }) {
  return Object.entries(content).map(([type, media]) => [type, schemaIn(media["x-exactly"] ?? media.schema)]);
}

function resolved(document, part) {
  const [, , section, name] = part.$ref?.split("/") ?? [];
  return part.$ref ? document.components[section][name] : part;
}

/** Returns the schema without its descriptive text, and with each `$ref` shortened to a name. */
function schemaIn(schema) {
  return JSON.parse(JSON.stringify(schema), (key, value) => {
    if (key === "description" && typeof value === "string") return undefined;
    if (key === "$ref") return value.split("/").at(-1);
    return value?.["x-extensible-enum"] ? { enum: value["x-extensible-enum"] } : value;
  });
}
