// Shows a game's scoresheet each time it changes.

import { WebSocket } from "ws";
import type { Game, PinfallClient, WatchStatus } from "../client/index.ts";
import { announceFinish, showSheet } from "./announcements.ts";
import type { Screen } from "./terminal.ts";

/**
 * Follows the game's series until `signal` fires, as a finished game can be corrected or have a successor. Throws if
 * the game is gone.
 */
export function watchGame(
  client: PinfallClient,
  screen: Screen,
  id: string,
  signal: AbortSignal,
): Promise<void> {
  return new Promise((resolve, reject) => {
    const onStatus = (status: WatchStatus): void => {
      if (status === "offline") screen.say("Offline. Trying again...", "bad");
    };
    const onGone = (): void => reject(new Error("No game has this id. It may have been deleted."));
    const onGame = async (game: Game): Promise<void> => {
      const next = game.series.next;
      if (next) stop();
      await show(client, screen, game).catch(reject);
      if (next) stop = client.watch(next, options);
    };
    const options = { WebSocket, onGame, onStatus, onGone };
    let stop = client.watch(id, options);
    signal.addEventListener("abort", () => resolve());
    if (signal.aborted) resolve();
  });
}

async function show(client: PinfallClient, screen: Screen, game: Game): Promise<void> {
  const up = game.turn && game.players[game.turn.player - 1];
  showSheet(screen, game);
  if (up) screen.say(`${up.name} is up.\n`);
  if (game.status === "finished") await announceFinish(client, screen, game);
}
