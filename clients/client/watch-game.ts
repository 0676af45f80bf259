// Watching one game. This `Topic`, which a `Watch` keeps up to date, holds the game's latest version and passes
// each later one to the app.

import { call } from "./calls.ts";
import type { ClientOptions } from "./transport.ts";
import type { Game, Push } from "./types.ts";
import type { Topic, WatchSettings, WatchTiming } from "./watch.ts";

/** The options of a watch that shows a game, directly or on a lane. */
export interface GameWatchSettings extends WatchSettings {
  /**
   * Called when an earlier game of the series has been changed or deleted, and also when the push that says so
   * may have been missed. Read the series again.
   */
  readonly onSeriesChange?: () => void;
}

export interface WatchOptions extends GameWatchSettings {
  /**
   * Called at once, and then with each later version that arrives. It is never called with an earlier version.
   */
  readonly onGame: (game: Game) => void;
}

export const GAME_TIMING: WatchTiming = { pollMs: 3000, pingMs: 60_000, check: "ping and read" };

export class GameTopic implements Topic<Game | undefined> {
  readonly name: { readonly game: string };
  readonly timing = GAME_TIMING;
  readonly #options: WatchOptions;
  #game?: Game;
  /** The latest version that any push has mentioned. */
  #pushedVersion = -1;

  constructor(id: string, options: WatchOptions) {
    this.name = { game: id };
    this.#options = options;
  }

  get live(): string | undefined {
    return this.#game?.links.live;
  }

  /** Resolves to undefined if the game has not changed. */
  read(client: ClientOptions): Promise<Game | undefined> {
    const parts = { params: { id: this.name.game } };
    return call(client, "GET /v1/games/{id}", parts, { ifNoneMatch: this.#game?.version });
  }

  onResponse(game?: Game): "unpushed" | undefined {
    if (game) this.#publish(game);
    return game && game.version > this.#pushedVersion ? "unpushed" : undefined;
  }

  onPush(push: Push): "unread" | undefined {
    if (push.type === "series") this.catchUp();
    if (push.type !== "game" && push.type !== "changed") return undefined;
    const { version } = push.type === "game" ? push.game : push;
    this.#pushedVersion = Math.max(this.#pushedVersion, version);
    if (push.type === "game") this.#publish(push.game);
    return this.#lacks(version) ? "unread" : undefined;
  }

  isEndedBy(push: Push): boolean {
    return push.type === "gone";
  }

  catchUp(): void {
    if (this.#game?.series.previous) this.#options.onSeriesChange?.();
  }

  #publish(game: Game): void {
    if (!this.#lacks(game.version)) return;
    this.#game = game;
    this.#options.onGame(game);
  }

  #lacks(version: number): boolean {
    return version > (this.#game?.version ?? -1);
  }
}
