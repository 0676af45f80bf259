// Carries a change of `maxGames` forward. The limit is the series', and each game hands it to the next.

import { decideGameChanges } from "../../domain/bowling/setup.ts";
import { games } from "../games/keeper.ts";
import type { GameRecord } from "../keeper/record.ts";
import type { Change } from "../keeper/stamp.ts";
import type { Services } from "../services.ts";
import { gamesAfter } from "./chain.ts";

export async function limitLaterGames(
  services: Services,
  record: GameRecord,
  change: Change,
  maxGames: number,
): Promise<void> {
  const atAnyVersion = { ...change, isMeantFor: () => true };
  for (const later of await gamesAfter(services, record)) {
    const { value } = await games.change(services, later, atAnyVersion, (game) =>
      decideGameChanges(game, { maxGames }),
    );
    // A repeat must not set it on a game that has begun since, and may have been given a later limit.
    if (!value.series.next) return;
  }
}
