// A WebSocket to a game's `links.live`, which records the messages that it receives.

import { once } from "node:events";
import { onTestFinished, vi } from "vitest";
import { WebSocket } from "ws";

const WAIT = { timeout: 20_000, interval: 5 };
const REPEAT = { timeout: 60_000, interval: 2_000 };

const isDeployed = () => Boolean(process.env.API_URL);

/** Opens a socket that is closed when the test ends. */
export async function openSocket(game) {
  const socket = await connectSocket(game);
  onTestFinished(socket.terminate);
  return socket;
}

/**
 * Opens a socket that the caller must close. A deployment may throttle the handshake or a message, so against
 * one both are retried, as the protocol requires.
 */
export async function connectSocket({ links }) {
  const socket = await (isDeployed() ? vi.waitFor(() => handshake(links.live), REPEAT) : handshake(links.live));
  const heard = [];
  socket.on("message", (data) => {
    const message = JSON.parse(data);
    const fromGateway = message.type === undefined;
    if (!(fromGateway && isDeployed())) heard.push(message);
  });
  const closed = new Promise((resolve) => socket.on("close", resolve));
  const hears = (wanted) => vi.waitUntil(() => heard.find(wanted), WAIT);
  const say = (message) => socket.send(typeof message === "string" ? message : JSON.stringify(message));
  const ask = (message, wanted) => {
    say(message);
    if (!isDeployed()) return hears(wanted);
    const repeating = setInterval(say, REPEAT.interval, message);
    const answered = vi.waitUntil(() => heard.find(wanted), { ...WAIT, timeout: REPEAT.timeout });
    return answered.finally(() => clearInterval(repeating));
  };
  return {
    heard,
    hears,
    say,
    ask,
    closed,
    close: () => socket.close() ?? closed,
    terminate: () => socket.terminate(),
    watch: ({ id }) => ask({ action: "watch", game: id }, (push) => (push.game?.id ?? push.id) === id),
  };
}

async function handshake(url) {
  const socket = new WebSocket(url);
  await once(socket, "open");
  return socket;
}
