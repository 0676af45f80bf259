// Reads what came from release 0.1.0: its saved queue of one game, and its games, which had no `series`.

import type { Bowl } from "../../../domain/bowling/bowl.ts";
import type { ErrorCode } from "../errors.ts";
import type { Game } from "../types.ts";
import { withBowls } from "./entering.ts";
import { changeGame, type Flight, newQueue, type Queue } from "./queue.ts";
import { settled } from "./rebase.ts";

export interface Format1Queue {
  readonly confirmed: Game;
  readonly bowls: readonly Bowl[];
  /** The first `size` bowls may have reached the server. */
  readonly batch?: { readonly key: string; readonly size: number };
  readonly refusal?: { readonly code: ErrorCode; readonly detail: string };
  readonly newer?: Game;
}

/** A batch that was on its way is sent again with the same key and body. Throws if the rules refuse the bowls. */
export function fromFormat1({ confirmed, bowls, batch, refusal, newer }: Format1Queue): Queue {
  const { id, version } = confirmed;
  const number = inSeries(confirmed).series.number;
  const queue = withBowls(newQueue(id, { number, confirmed: inSeries(confirmed) }), bowls);
  const flight: Flight | undefined = batch && {
    ...batch,
    game: number,
    id,
    version,
    request: { type: "bowls", bowls: bowls.slice(0, batch.size) },
  };
  return settled({
    ...changeGame(queue, number, { newer: newer && inSeries(newer) }),
    flight,
    refusal:
      refusal && refusal.code !== "stale-version" && refusal.code !== "gateway"
        ? { ...refusal, game: number }
        : undefined,
    gone: refusal?.code === "not-found" ? [id] : [],
  });
}

/** An outbox of 0.2.0 could be used with a server of 0.1.0, and then saved that server's games in format 2. */
export function withGamesInSeries(queue: Queue): Queue {
  const games = queue.games.map((queued) => ({
    ...queued,
    confirmed: queued.confirmed && inSeries(queued.confirmed),
    newer: queued.newer && inSeries(queued.newer),
  }));
  return { ...queue, games };
}

function inSeries(game: Game): Game {
  return { ...game, series: game.series ?? { number: 1 } };
}
