// The OpenAPI document still offers everything that it did in each release.

import { beforeAll, expect, test } from "vitest";
import { useApi } from "../harness/service.ts";
import { RELEASES, recordOf } from "./records.ts";
import { describeApi } from "./surface/api.ts";
import { breaksBetween } from "./surface/shapes.ts";

const api = useApi();
let document = {};
let today = {};

beforeAll(async () => {
  document = (await api.send("GET", "/v1/openapi.json")).body;
  today = describeApi(document);
});

test.each(RELEASES)("nothing that %s documented is gone or narrowed", (release) => {
  expect(breaksBetween(recordOf(release, "surface").api, today)).toEqual([]);
});

/**
 * Sets `path` in a copy of the document to `value`, or removes it if there is no value, and returns the breaks
 * that are found.
 */
function breaksWith(path, value) {
  const edited = structuredClone(document);
  const [start, ...keys] = path.split(" ");
  const { paths, components } = edited;
  const starts = {
    ...components.schemas,
    components,
    paths,
    bowl: paths["/v1/games/{id}/bowls"].post,
    sheet: paths["/v1/games/{id}/scoresheet"].get,
  };
  const last = keys.pop();
  const parent = keys.reduce((part, key) => part[key], starts[start]);
  if (value === undefined) delete parent[last];
  else parent[last] = typeof value === "function" ? value(parent[last]) : value;
  return breaksBetween(today, describeApi(edited));
}

const plus = (item) => (list) => [...list, item];
const text = { type: "string" };

test.each([
  ["paths /v1/games/{id} delete", undefined, "deleteGame is gone"],
  ["bowl operationId", "roll", "bowl is gone"],
  ["bowl parameters", [], "header If-Match is gone"],
  [
    "bowl parameters",
    plus({ name: "lane", in: "query", required: true, schema: text }),
    "lane is now required",
  ],
  ["sheet parameters", [{ name: "format", in: "query", schema: { enum: ["text"] } }], 'is no longer "csv"'],
  ["sheet security", [{ token: [] }], 'credential is no longer "none"'],
  ["sheet responses 200 content text/csv", undefined, "text/csv is gone"],
  ["bowl responses 412", undefined, "412 is gone"],
  ["bowl responses 200 headers ETag", undefined, "200.ETag is gone"],
  ["bowl responses 409 x-codes", ["game-over"], 'is no longer "wrong-turn"'],
  ["components schemas Undo", { type: "string" }, "Undo is no longer object"],
  ["Bowl properties foul", undefined, "foul is gone"],
  ["Bowl properties pins maximum", 9, "pins has another maximum"],
  ["Batch properties bowls minItems", 2, "bowls has another minItems"],
  ["NewPlayer properties name pattern", "^\\w+$", "name has another pattern"],
  ["NewGame required", plus("playedAt"), "playedAt is now required"],
  ["NewGame properties order enum", ["rotation"], 'order is no longer "free"'],
  ["Game properties winners", undefined, "winners is gone"],
  ["Game required", ["id"], "version may now be missing"],
  ["Game properties version", text, "version is no longer integer"],
  ["Player properties total type", ["integer", "null"], "total may now be null"],
  ["Game properties status x-extensible-enum", ["playing"], 'status is no longer "finished"'],
])("case %#: a change to %s is a break", (path, value, complaint) => {
  expect(breaksWith(path, value)).toContainEqual(expect.stringContaining(complaint));
});

test("so is another name for a schema", () => {
  const renamed = JSON.parse(JSON.stringify(document).replace(/(?<=["/])LastBall"/g, 'NewestBall"'));
  expect(breaksBetween(today, describeApi(renamed))).toEqual(["LastBall is gone"]);
});

test.each([
  ["paths /v1/new", { get: { operationId: "getNew", responses: {} } }],
  ["bowl summary", "Other words"],
  ["bowl parameters", plus({ name: "lane", in: "query", schema: text })],
  ["bowl responses 418", { description: "A teapot" }],
  ["bowl responses 409 x-codes", plus("new-code")],
  ["Bowl properties colour", text],
  ["Bowl properties pins description", "Other words"],
  ["Batch properties bowls maxItems", 1_000_000],
  ["NewPlayer required", []],
  ["NewGame properties order enum", plus("new-order")],
  ["Game properties colour", text],
  ["Game required", plus("colour")],
  ["Game properties status x-extensible-enum", plus("paused")],
])("case %#: an addition to %s is none", (path, value) => {
  expect(breaksWith(path, value)).toEqual([]);
});
