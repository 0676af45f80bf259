// Accept-Encoding, checked on the bytes that are actually sent.

import { once } from "node:events";
import { request } from "node:http";
import { buffer } from "node:stream/consumers";
import { brotliDecompressSync, gunzipSync } from "node:zlib";
import { beforeAll, expect, test } from "vitest";
import { useWatchedService } from "../harness/service.ts";

const { api } = useWatchedService();
const UNPACK = { gzip: gunzipSync, br: brotliDecompressSync };
let game = {};
let script = "";

beforeAll(async () => {
  game = await api.start(Array.from({ length: 30 }, (_, index) => `山田 ${index}`));
  script = `/${/assets\/chunk[^"]+/.exec((await sent("/")).text)}`;
});

// Does not use `fetch`, which would add its own Accept-Encoding and decompress the response.
async function sent(path, accepts, headers = {}, method = "GET", body = undefined) {
  const accepting = accepts === undefined ? {} : { "accept-encoding": accepts };
  const asking = request(api.url() + path, { method, headers: { ...accepting, ...headers } }).end(body);
  const [response] = await once(asking, "response");
  const [bytes, coding] = [await buffer(response), response.headers["content-encoding"]];
  const text = String(coding ? UNPACK[coding](bytes) : bytes);
  return { status: response.statusCode, headers: response.headers, coding, bytes, text };
}

test.each([
  [undefined, undefined],
  ["", undefined],
  ["identity", undefined],
  ["gzip", "gzip"],
  ["br, GZip , deflate", "gzip"],
  [["deflate", "gzip"], "gzip"],
  ["*", "gzip"],
  ["gzip ; Q=0.001", "gzip"],
  ["gzip, identity", "gzip"],
  ["gzip, *;q=0", "gzip"],
  ["gzip;q=0", undefined],
  ["*, gzip; q=0.000", undefined],
  ["*;q=0", undefined],
  ["gzip;q=0.5, identity", undefined],
  ["gzip;q=0.5, *", undefined],
  ["gzip;q=much", undefined],
  ["notgzip, br", undefined],
])("Accept-Encoding %j gets a game in %s, with the same text and ETag", async (accepts, coding) => {
  const answer = await sent(`/v1/games/${game.id}`, accepts);
  expect(answer).toMatchObject({ coding, headers: { etag: '"0"', vary: "accept-encoding" } });
  expect(answer.text).toBe((await api.read(game)).text);
  expect(Number(answer.headers["content-length"])).toBe(answer.bytes.length);
});

test.each(["text", "csv", "svg"])("a scoresheet in %s is compressed", async (format) => {
  const path = `/v1/games/${game.id}/scoresheet?format=${format}`;
  const [plain, packed] = [await sent(path), await sent(path, "gzip")];
  expect(packed).toMatchObject({ coding: "gzip", text: plain.text });
  expect(packed.headers["content-type"]).toBe(plain.headers["content-type"]);
});

test("a problem that holds a game is compressed", async () => {
  const headers = { authorization: `Bearer ${game.token}`, "if-match": '"7"' };
  const answer = await sent(`/v1/games/${game.id}/bowls`, "gzip", headers, "POST", '{"pins":7}');
  expect([answer.status, answer.coding, JSON.parse(answer.text).game.id]).toEqual([412, "gzip", game.id]);
});

test("a short answer is left alone, unless the caller refuses it plain", async () => {
  expect((await sent("/v1/health", "gzip")).coding).toBeUndefined();
  expect((await sent("/v1/health", "gzip, identity;q=0")).coding).toBe("gzip");
});

test("a 304 has no coding, and varies as its 200 does", async () => {
  for (const path of [`/v1/games/${game.id}`, "/", script]) {
    const { etag } = (await sent(path, "gzip, br")).headers;
    expect(await sent(path, "gzip, br", { "if-none-match": etag })).toMatchObject({
      ...{ status: 304, coding: undefined, text: "" },
      headers: { etag, vary: "accept-encoding" },
    });
  }
});

test("a page's file is known by its tag, weak or strong, and by no other", async () => {
  const { etag } = (await sent("/")).headers;
  const statusFor = async (tags) => (await sent("/", "gzip", { "if-none-match": tags })).status;
  expect(await Promise.all([etag.slice(2), `"old", ${etag}`, "*", '"old"'].map(statusFor))).toEqual([
    304, 304, 304, 200,
  ]);
});

test.each([
  ["gzip, deflate, br, zstd", "br"],
  ["br", "br"],
  ["gzip, deflate", "gzip"],
  ["gzip, br;q=0", "gzip"],
  ["gzip, br;q=0.5", "gzip"],
  ["gzip;q=0", undefined],
])("Accept-Encoding %j gets the scorer's script in %s", async (accepts, coding) => {
  const answer = await sent(script, accepts);
  expect([answer.coding, answer.headers["cache-control"]]).toEqual([
    coding,
    "public, max-age=31536000, immutable",
  ]);
  expect(answer.text === (await sent(script)).text).toBe(true);
});

test("a picture is not compressed again, and a Brotli copy has no address of its own", async () => {
  expect(await sent("/icon.png", "gzip")).toMatchObject({ status: 200, coding: undefined });
  expect((await sent(`${script}.br`, "br")).status).toBe(404);
});
