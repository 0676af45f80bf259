// The accounts that have a game on their lists, found from the game.

import { logChange } from "../bowlers/history.ts";
import { isGameListed } from "../games/lists.ts";
import type { GameHeading } from "../keeper/record.ts";
import type { Store } from "../services.ts";
import { inParallel } from "../table/dynamo.ts";
import { owningAccountOf } from "./account.ts";

/** Returns those of `candidates` that have the game on their lists. */
export async function listersAmong(
  services: Store,
  game: GameHeading,
  candidates: readonly string[],
): Promise<string[]> {
  const isListed = await inParallel(candidates, (account) => isGameListed(services, account, game));
  return candidates.filter((_, index) => isListed[index]);
}

/**
 * Returns every account that may list the game: its maker, its onlookers, and all who were ever its players. Some of the
 * last may be an alley's regulars, who have no lists. It works for a deleted game too.
 */
export function knownAccountsOf(game: GameHeading): string[] {
  const { linked, onlookers } = game.attributes;
  return [...new Set([owningAccountOf(game) ?? [], linked?.S?.split(",") ?? [], onlookers?.SS ?? []].flat())];
}

/**
 * Tells every account that lists the game that its players' accounts have changed. The stream does this for a game
 * with the `results` flag, but never sees a game that is still being played for the first time.
 */
export async function logPlayersChange(
  services: Store,
  game: GameHeading,
  cause: string,
  except?: string,
): Promise<void> {
  if (game.attributes.results) return;
  const others = knownAccountsOf(game).filter((account) => account !== except);
  await inParallel(await listersAmong(services, game, others), (account) =>
    logChange(services, account, { gameId: game.id, deleted: false }, cause),
  );
}
