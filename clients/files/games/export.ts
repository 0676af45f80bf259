// Exports an account's or an alley's games as one JSON file, which an import can read back.

import pMap from "p-map";
import { groupBy } from "../../../domain/group-by.ts";
import type { OwnedGame } from "../../client/export.ts";
import { exportAccount } from "../../client/export-account.ts";
import { ExportDraft, type Spool } from "../../client/export-draft.ts";
import { ignoring } from "../../client/ignoring.ts";
import { type AlleyTicket, everyItem, type Page, type PinfallClient } from "../../client/index.ts";
import { patiently } from "../../client/patience.ts";
import { listRegulars, type Owner } from "./owner.ts";

const CONCURRENCY = 8;

/** Yields the file in pieces: JSON with a game on each line, the oldest series first. It contains no tokens. */
export function streamExport(client: PinfallClient, { alley }: Owner, spool: Spool): AsyncIterable<string> {
  return alley ? exportAlley(client, alley, spool) : exportAccount(client.me, spool);
}

async function* exportAlley(client: PinfallClient, alley: AlleyTicket, spool: Spool): AsyncGenerator<string> {
  const { name } = await client.alleys.get(alley);
  const draft = new ExportDraft(spool);
  for await (const game of everyItem((cursor) => pageOfGames(client, alley, cursor))) draft.addGame(game);
  await catchUp(client, alley, draft);
  // The regulars are read last, so that they include one who joined, and bowled, while the games were being read.
  const regulars = await listRegulars(client, alley);
  yield* draft.alleyFile(
    name,
    regulars.map(({ id, name, note }) => ({ id, name, note })),
  );
}

// Suppose that an old game is given today's date after the list's first page has been read. No later page has it, and
// an alley has no log of its changes, so the whole list is read again.
//
// If that finds a new game, the game before it is read once more. It may have been in play when it was listed, and an
// import cannot follow an unfinished game with another.
async function catchUp(client: PinfallClient, alley: AlleyTicket, draft: ExportDraft): Promise<void> {
  const followed: string[] = [];
  for await (const game of everyItem((cursor) => pageOfGames(client, alley, cursor))) {
    if (!draft.has(game.id) && game.series.previous) followed.push(game.series.previous);
    draft.addGame(game);
  }
  for (const id of followed) {
    const game = await gameIfAny(client, alley, id);
    if (game) draft.addGame(game);
  }
}

async function pageOfGames(
  client: PinfallClient,
  alley: AlleyTicket,
  cursor?: string,
): Promise<Page<OwnedGame>> {
  const { items, next, regulars } = await patiently(() => client.alleys.listGames(alley, { cursor }));
  // A deployment of 0.2.0, which its operator may export before upgrading, names regulars only for a single game.
  if (!regulars) {
    const found = await pMap(items, ({ id }) => gameIfAny(client, alley, id), { concurrency: CONCURRENCY });
    return { items: found.filter((game) => game !== undefined), next };
  }
  const byGame = groupBy(regulars, ({ gameId }) => gameId);
  return { items: items.map((game) => ({ ...game, regulars: byGame.get(game.id) })), next };
}

async function gameIfAny(
  client: PinfallClient,
  alley: AlleyTicket,
  id: string,
): Promise<OwnedGame | undefined> {
  const found = await client.alleys.getGame(alley, id).catch(ignoring("not-found"));
  return found && { ...found.game, regulars: found.regulars };
}
