// Imports a file's text through the typed client, as the page and the command do.

import { PinfallClient } from "../../clients/client/index.ts";
import { allItems } from "../../clients/client/pages.ts";
import { chosenGames } from "../../clients/files/games/bowlers.ts";
import {
  planImport,
  planUndo,
  readGamesFile,
  storePlan,
  undoImport,
} from "../../clients/files/games/import.ts";
import { storeWithoutOwner } from "../../clients/files/games/ownerless.ts";

export async function planOf(client, text, target = {}) {
  const reading = await readGamesFile(Buffer.from(text), target.choices);
  return planImport(client, reading, { fileName: "scores.csv", timeZone: "UTC", ...target });
}

/** Returns the counts, with the import's id and its preview. */
export async function importText(client, text, { removeMissing = false, ...target } = {}) {
  const plan = await planOf(client, text, target);
  const progress = [];
  for await (const each of storePlan(client, plan, { removeMissing })) progress.push(each);
  const { counts, importId } = progress.at(-1);
  return { ...counts, importId, preview: plan.preview };
}

export async function undo(client, importId, owner = {}) {
  const plan = await planUndo(client, owner, importId);
  await undoImport(client, owner, plan);
  return plan;
}

/** Returns a client that is signed in to a new account. */
export async function newAccount(url, name = "Ann", options = {}) {
  const { token, bowlerId } = await new PinfallClient({ url }).me.create({ name });
  return Object.assign(new PinfallClient({ url, account: token, ...options }), { token, bowlerId });
}

/** Returns each series of the account's or the alley's list as text, such as "2026-03-03 Ann 150 160", sorted. */
export async function seriesListed(client, alley = undefined) {
  const games = await allItems((cursor) =>
    alley ? client.alleys.listGames(alley, { cursor }) : client.me.listGames({ cursor }),
  );
  const byId = new Map(games.map((game) => [game.id, game]));
  const totalsFrom = (game) => (game ? [game.players[0].total, ...totalsFrom(byId.get(game.series.next))] : []);
  return games
    .filter(({ series }) => !byId.has(series.previous))
    .map((game) =>
      [game.playedOn ?? game.playedAt.slice(0, 10), game.players[0].name, ...totalsFrom(game)].join(" "),
    )
    .sort();
}

/** Imports with no account and no alley, and returns the outcome for each game. */
export async function importOwnerless(client, text) {
  const reading = await readGamesFile(Buffer.from(text));
  const memory = { secret: "a secret", files: [] };
  const outcomes = [];
  for await (const each of storeWithoutOwner(client, chosenGames(reading, {}), [], memory)) outcomes.push(each);
  return outcomes;
}
