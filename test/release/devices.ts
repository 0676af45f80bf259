// Shared by the tests of queues that earlier releases saved: a storage and a client to open them with, and ways
// to inspect the result.

import { afterAll, beforeAll } from "vitest";
import { PinfallClient } from "../../clients/client/index.ts";
import { upgradeFrom } from "./records.ts";

/** Runs the present service on a release's recorded table, for the tests of one suite. */
export function useUpgrade(record) {
  const service = {};
  beforeAll(async () => void Object.assign(service, await upgradeFrom(record)));
  afterAll(() => service.stop());
  return service;
}

/** Returns one of a record's queues, with every `from` in its saved text replaced by `to`. */
export function damaged({ queues }, what, from, to) {
  const queue = queues.find((each) => each.what === what);
  const items = Object.entries(queue.storage).map(([key, text]) => [key, text.replaceAll(from, to)]);
  return { ...queue, storage: Object.fromEntries(items) };
}

export function storageWith(items) {
  const saved = new Map(Object.entries(items));
  return { getItem: (key) => saved.get(key), setItem: (key, value) => saved.set(key, value) };
}

export function offlineClient() {
  const fetch = () => Promise.reject(new TypeError("Offline"));
  return new PinfallClient({ url: "http://pinfall.invalid", attempts: 1, fetch });
}

/** Returns a client, and a list to which it adds each idempotency key that it sends. */
export function notingKeys(options) {
  const keys = [];
  const noting = (url, request) => {
    const key = new Headers(request.headers).get("idempotency-key");
    if (key) keys.push(key);
    return fetch(url, request);
  };
  return { client: new PinfallClient({ ...options, fetch: noting }), keys };
}

/**
 * Writes a game as "Ann +20: X 8(7,10)/; Bob withdrawn: 9-". Marks alone would not show a lost leave or a lost
 * change to the roster.
 */
export function sheetOf({ players }) {
  const ballIn = ({ mark, standing }) => (standing?.length ? `${mark}(${standing})` : mark);
  const lines = players.map(({ name, handicap, withdrawn, frames }) => {
    const marks = frames.map(({ balls }) => balls.map(ballIn).join("")).join(" ");
    return `${name}${handicap ? ` +${handicap}` : ""}${withdrawn ? " withdrawn" : ""}: ${marks}`.trim();
  });
  return lines.join("; ");
}

/**
 * Lists the path of every field in a value, such as "a.b". A `type` or `code` is also listed with its value, as
 * "a.type=c". Array indices are left out.
 */
function fieldsIn(value, path = "") {
  if (Array.isArray(value)) return value.flatMap((each) => fieldsIn(each, path));
  if (typeof value !== "object" || value === null)
    return /\.(type|code)$/.test(path) ? [`${path}=${value}`] : [];
  return Object.entries(value).flatMap(([name, inner]) => {
    const field = path ? `${path}.${name}` : name;
    return [field, ...fieldsIn(inner, field)];
  });
}

/** Returns the wanted fields that none of the values has. `{ a: "b type=c" }` wants "a.b" and "a.type=c". */
export function missingFrom(values, wanted) {
  const found = new Set(fieldsIn(values));
  return Object.entries(wanted)
    .flatMap(([path, names]) => names.split(" ").map((name) => (path ? `${path}.${name}` : name)))
    .filter((field) => !found.has(field));
}
