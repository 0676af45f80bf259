// Gives an outbox's tests a game on a real service, and phones to score it on.

import { onTestFinished } from "vitest";
import { marksIn, newPhone } from "./phone.ts";
import { useWatchedService } from "./service.ts";

export function useScorers(settings = {}) {
  const { api } = useWatchedService(settings);

  function phone(options = {}) {
    const made = newPhone(api.url(), options);
    onTestFinished(() => made.outbox?.close());
    return made;
  }

  /** Starts a game, and opens it on two phones that are offline. */
  async function twoPhones(players = ["Ann", "Bob"], options = {}) {
    const game = await api.start(players, options);
    const here = phone().go("offline");
    const there = phone().go("offline");
    return { game, here, there, mine: await here.open(game), theirs: await there.open(game) };
  }

  const stored = async (game) => marksIn((await api.read(game)).body);
  const history = async ({ id }) =>
    (await api.send("GET", `/v1/games/${id}/events`)).body.items.map(({ type }) => type);
  return { api, phone, twoPhones, stored, history };
}
