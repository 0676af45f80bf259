// The local gateway builds the same Lambda events as API Gateway.

import { once } from "node:events";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { createGateway, routeRequests } from "../../infra/local/gateway.ts";
import { listen } from "../../infra/local/listen.ts";

let gateway = {};
const echo = async (event, context) => ({
  statusCode: 200,
  body: JSON.stringify({ ...event, left: context.getRemainingTimeInMillis() }),
});
const crash = () => Promise.reject(new Error("secret"));

beforeAll(async () => {
  gateway = await listen(
    routeRequests(
      createGateway().on("upgrade", (_, line) => line.end("HTTP/1.1 400 Bad Request\r\n\r\n")),
      new Map([
        ["POST /echo/{id}", echo],
        ["POST /crash", crash],
      ]),
    ),
    0,
    "127.0.0.1",
  );
});
afterAll(() => gateway.stop());

const post = (path, headers = {}, body = "") =>
  new Promise((resolve, reject) => {
    request(gateway.url + path, { method: "POST", headers }, async (response) => {
      resolve({ status: response.statusCode, body: await json(response).catch(() => undefined) });
    })
      .on("error", reject)
      .end(body);
  });

test("header names are lower case, repeats are joined with commas, and the path is decoded", async () => {
  const { body } = await post("/echo/a%20b?x=1&x=2", { "If-Match": ['"1"', '"2"'] });
  expect(body).toMatchObject({
    version: "2.0",
    routeKey: "POST /echo/{id}",
    rawPath: "/echo/a b",
    pathParameters: { id: "a b" },
    queryStringParameters: { x: "1,2" },
    headers: { "if-match": '"1","2"' },
    left: expect.any(Number),
  });
});

test.each([
  [{ "content-type": "application/json" }, "{}", false],
  [{ "content-type": "text/plain" }, "{}", false],
  [{ "content-type": "application/x-www-form-urlencoded" }, "e30=", true],
  [{}, "e30=", true],
])("with %j the body arrives as %s", async (headers, body, isBase64Encoded) => {
  expect((await post("/echo/1", headers, "{}")).body).toMatchObject({ body, isBase64Encoded });
});

test("an offer to upgrade to HTTP/2 is passed over, beside a listener for WebSockets", async () => {
  const curl = { connection: "Upgrade, HTTP2-Settings", upgrade: "h2c", "http2-settings": "AAMAAABk" };
  for (const body of ["", "{}", "x".repeat(200_000)]) {
    const reply = await post("/echo/1", { ...curl, "content-type": "text/plain" }, body);
    expect([reply.status, reply.body.body ?? ""]).toEqual([200, body]);
  }
});

test.each([[{ "content-length": 9_000_000 }], [{ "transfer-encoding": "chunked" }]])(
  "an upload with %j reaches the function once it is past the limit, unfinished",
  async (length) => {
    const upload = request(`${gateway.url}/echo/1`, {
      method: "POST",
      headers: { "content-type": "text/plain", ...length },
    });
    onTestFinished(() => upload.destroy());
    upload.write("x".repeat(2_000_000));
    const { body } = await json((await once(upload, "response"))[0]);
    expect(body.length).toBeGreaterThan(256 * 1024);
    expect(body.length).toBeLessThanOrEqual((256 + 64) * 1024);
  },
);

test("its own errors have only a message", async () => {
  expect(await post("/crash")).toEqual({ status: 500, body: { message: "Internal Server Error" } });
  expect(await post("/echo/1/")).toEqual({ status: 404, body: { message: "Not Found" } });
  expect(await post("/echo/%zz")).toEqual({ status: 400, body: { message: "Bad Request" } });
  expect((await post("/echo/1", {}, Buffer.alloc(10 * 1024 * 1024 + 1))).status).toBe(413);
  expect((await post("/echo/1", { long: "x".repeat(10_240) })).status).toBe(431);
});
