// A webhook's receiver on loopback. It checks each request with the `standardwebhooks` package, as an app would.

import { randomBytes } from "node:crypto";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";
import { keyIn } from "../../functions/webhooks/webhook.ts";
import { listen } from "../../infra/local/listen.ts";

/**
 * `receiver.answer(attempt)` returns a status, `[status, headers]`, "hang" or "drop". `attempts` has every request that was
 * rightly signed, `accepted` those that were answered 2xx, and `forged` counts the rest.
 */
export async function startReceiver() {
  const secret = `whsec_${randomBytes(32).toString("base64")}`;
  const receiver = { attempts: [], accepted: [], forged: 0, answer: () => 204 };
  const server = createServer(async (request, response) => {
    const attempt = await text(request).then(
      (body) => verified(request, body),
      () => "cut off",
    );
    if (!attempt) receiver.forged++;
    if (!attempt?.id) return response.writeHead(401).end();
    receiver.attempts.push(attempt);
    const [status, headers] = [receiver.answer(attempt)].flat();
    if (status === "drop") return response.destroy();
    if (status < 300) receiver.accepted.push(attempt);
    if (status !== "hang") response.writeHead(status, headers).end();
  });
  const { url, stop } = await listen(server, 0, "127.0.0.1");

  function verified({ headers, url: path }, body) {
    try {
      return { id: headers["webhook-id"], path, at: Date.now(), ...new Webhook(secret).verify(body, headers) };
    } catch {
      return undefined;
    }
  }

  return Object.assign(receiver, {
    secret,
    url: `${url}/hook`,
    webhook: { url: `${url}/hook`, key: keyIn(secret, "The secret") },
    /** Returns the data of the accepted events of one type that have these fields, each once, oldest first. */
    dataOf: (type, fields = {}) =>
      [...new Map(receiver.accepted.map((event) => [event.id, event])).values()]
        .filter(
          (event) =>
            event.type === type && Object.entries(fields).every(([name, value]) => event.data[name] === value),
        )
        .map(({ data }) => data),
    stop: () => {
      server.closeAllConnections();
      return stop();
    },
  });
}
