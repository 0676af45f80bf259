// Watching a game, which entering a ball does not need.

import type { ClientOptions, WatchOptions } from "../../client/index.ts";
import { Watch } from "../../client/watch.ts";
import { GameTopic } from "../../client/watch-game.ts";

/** Returns a function that stops the watch. */
export function watchGame(client: ClientOptions, id: string, options: WatchOptions): () => void {
  return new Watch(client, new GameTopic(id, options), options).stop;
}
