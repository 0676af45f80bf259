// Exports an account's or an alley's games as one JSON file, which an import can read back.

import pMap from "p-map";
import { type OwnedGame, writeAlleyExport } from "../../client/export.ts";
import type { AlleyTicket, Game, PinfallClient } from "../../client/index.ts";
import { listGames, listRegulars, type Owner } from "./owner.ts";

const CONCURRENCY = 8;

/** Returns JSON with a game on each line, the oldest series first. It contains no tokens. */
export async function exportGames(client: PinfallClient, { alley }: Owner): Promise<string> {
  if (!alley) return client.me.export();
  const { name } = await client.alleys.get(alley);
  const regulars = await listRegulars(client, alley);
  const listed = await listGames(client, { alley });
  const games = regulars.length > 0 ? await withRegulars(client, alley, listed) : listed;
  return writeAlleyExport(
    name,
    regulars.map(({ id, name }) => ({ id, name })),
    games,
  );
}

// An alley's list of games does not say which players are regulars, so each game is fetched by itself.
function withRegulars(client: PinfallClient, alley: AlleyTicket, games: readonly Game[]): Promise<OwnedGame[]> {
  const fetched = async ({ id }: Game): Promise<OwnedGame> => {
    const { game, regulars } = await client.alleys.getGame(alley, id);
    return { ...game, regulars };
  };
  return pMap(games, fetched, { concurrency: CONCURRENCY });
}
