// A simulated phone to run an outbox on: its storage, and a network that the test controls.

import { Outbox, PinfallClient } from "../../clients/client/index.ts";
import { marksOf } from "./rulings.ts";

/** Returns a storage that is asynchronous, like React Native's, and has only getItem and setItem. */
export function phoneStorage() {
  const items = new Map();
  return {
    items,
    getItem: async (key) => items.get(key) ?? null,
    setItem: async (key, value) => items.set(key, value),
  };
}

/** `phone.network()` is called for each request, and returns "online", "offline" or "lost reply". */
export function newPhone(url, options = {}) {
  const phone = { storage: phoneStorage(), network: () => "online", requests: [] };
  const send = async (address, request) => {
    const network = phone.network();
    if (network === "offline") throw new TypeError("Offline");
    phone.requests.push({ path: new URL(address).pathname, ...request });
    const response = await fetch(address, request);
    if (network === "online") return response;
    await response.text();
    throw new TypeError("The reply was lost");
  };
  const client = new PinfallClient({ url, attempts: 1, fetch: send, ...options });
  const hold = async (opening) => Object.assign(phone, { outbox: await opening }).outbox;
  return Object.assign(phone, {
    client,
    go: (network) => Object.assign(phone, { network: () => network }),
    create: (game, account) => hold(Outbox.create(client, phone.storage, game, account)),
    open: (game) => hold(Outbox.open(client, phone.storage, game)),
    async restart(token = phone.outbox.state.game.token) {
      await phone.outbox.close();
      return phone.open({ id: phone.outbox.id, token });
    },
    /** Goes online, sends all that can be sent, reads the game again, and returns the outbox's state. */
    async connect() {
      phone.go("online");
      await phone.outbox.flush();
      await phone.outbox.refresh();
      return phone.outbox.flush();
    },
  });
}

export const marksIn = (game) => game.players.map(marksOf);
export const counts = (...rolls) => rolls.map((pins) => ({ pins }));
