// An alley whose lanes have pinsetters, with an unreliable network between the pinsetters and the service.

import { onTestFinished } from "vitest";
import { PinfallClient } from "../../clients/client/index.ts";
import { startBadWifi } from "./bad-wifi.ts";
import { marksOf } from "./rulings.ts";

/** The returned `client` is the desk's. It calls the service directly, and not through `wifi`. */
export async function openFedAlley(api) {
  const client = new PinfallClient({ url: api.url() });
  const alley = await client.alleys.create({ name: "Star Lanes", laneCount: 2 });
  const wifi = await startBadWifi(api.url);
  onTestFinished(wifi.stop);
  const ticketOf = async ({ laneId, number }) => ({
    laneId,
    ...(await client.alleys.createLaneToken(alley, number)),
  });
  return {
    client,
    alley,
    wifi,
    lanes: [await ticketOf(alley.lanes[0]), await ticketOf(alley.lanes[1])],
    /**
     * Starts a game on lane 1. The returned ticket has no version, because the pinsetter's balls would make it
     * stale.
     */
    async start(players = [{ name: "Ann" }], options = {}) {
      const { id, token } = await client.alleys.createGame(alley, { players, lanes: [1], ...options });
      return { id, token };
    },
    marks: async ({ id }) => (await client.getGame(id)).players.map(marksOf),
    cutOff() {
      wifi.fault = () => "drop-request";
    },
    /** Lets the next ball be stored but drops its response, and then drops every later request. */
    cutOffInMidBall() {
      wifi.fault = ({ method }) => {
        if (method !== "POST") return undefined;
        wifi.fault = () => "drop-request";
        return "drop-reply";
      };
    },
  };
}
