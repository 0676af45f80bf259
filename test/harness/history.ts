// Sets up accounts that share games, and reads their histories.

import { expect } from "vitest";

export const SOON = { timeout: 30_000 };
export const PERFECT = "X".repeat(12);
export const NINETY = "9-".repeat(10);

export const resultsOf = async (account) => (await account.at("GET", "/results")).body.items;
export const totalsOf = async (account) => (await resultsOf(account)).map(({ total }) => total);
export const statsOf = async (account, query = "") => (await account.at("GET", `/stats${query}`)).body;
export const listOf = async (account) =>
  (await account.at("GET", "/games")).body.items.map(({ id, me }) => [id, me]);
export const expectTotals = (account, totals) => expect.poll(() => totalsOf(account), SOON).toEqual(totals);

/** Stores a series that `account` makes and plays first in. `scores` has each game's totals, one for each player. */
export async function seriesOf(api, account, [first, ...later], date = {}) {
  const players = first.map((total, index) =>
    index === 0 ? { me: true, total } : { name: `Friend ${index}`, total },
  );
  const games = [await account.start({ players, ...date })];
  for (const totals of later) {
    const scores = totals.map((total, index) => ({ player: index + 1, total }));
    const { body } = await api.change(games.at(-1), "POST", "/next", { players: scores, ...date });
    games.push({ ...body, token: games[0].token });
  }
  return games;
}

export async function codeFor(api, game, whom = { pick: true }) {
  return (await api.change(game, "POST", "/invites", whom)).body.code;
}

export const join = (api, code, player, account) =>
  api.send("POST", "/v1/joins", { body: { code, player }, token: account?.token });
