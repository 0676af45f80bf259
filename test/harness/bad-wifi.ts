// A proxy between a client and the service, which records each request and can make it fail.

import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { listen } from "../../infra/local/listen.ts";

/**
 * The proxy calls `wifi.fault(request)` for each request. It may return "drop-request", "drop-reply", "hang",
 * or a `{ status, headers, body }` to send in place of the service's response.
 */
export async function startBadWifi(target) {
  const wifi = { requests: [], fault: () => {} };
  wifi.reset = (...faults) => Object.assign(wifi, { requests: [], fault: () => faults.shift() });
  const server = createServer(async (request, response) => {
    const { method, url } = request;
    const { host, connection, "content-length": length, ...headers } = request.headers;
    const body = await buffer(request);
    wifi.requests.push({ method, url, headers, body: String(body) });
    const fault = await wifi.fault(wifi.requests.at(-1));
    if (fault === "hang") return;
    if (fault === "drop-request") return response.destroy();
    if (fault?.status) return response.writeHead(fault.status, fault.headers).end(fault.body);
    const reply = await fetch(target() + url, { method, headers, body: body.length ? body : undefined });
    const text = await reply.text();
    if (fault === "drop-reply") return response.destroy();
    // `fetch` has decompressed the body, so these two headers no longer describe it.
    const {
      "content-encoding": coding,
      "content-length": packed,
      ...passed
    } = Object.fromEntries(reply.headers);
    response.writeHead(reply.status, passed).end(text);
  });
  return Object.assign(wifi, await listen(server, 0, "127.0.0.1"));
}
