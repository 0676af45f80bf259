// Shows an alley's games with what only the alley may know of them: one game, or a page of its list.

import { type Floor, lanesOf } from "../../domain/alley/floor.ts";
import { lanesBowledOn } from "../../domain/alley/lanes-bowled-on.ts";
import type { GameState } from "../../domain/bowling/game.ts";
import { boundsOf, playedIn } from "../bowlers/period.ts";
import type { Game } from "../games/answers.ts";
import { games } from "../games/keeper.ts";
import { gameListOf, loadListedGame } from "../games/lists.ts";
import { guarded } from "../http/endpoint.ts";
import { readPage } from "../http/paging.ts";
import { json } from "../http/replies.ts";
import { type GameRecord, isLive, versionOf } from "../keeper/record.ts";
import type { Services } from "../services.ts";
import { unlessUnreadable } from "../table/attributes.ts";
import type { Item } from "../table/dynamo.ts";
import { ALLEY_GATE } from "./alley.ts";
import type { AlleyGame, GamePage } from "./answers.ts";
import * as routes from "./contract.ts";

interface ListedGame extends Pick<GamePage, "regulars"> {
  readonly game: Game;
  readonly details: GamePage["details"][number];
}

export const listAlleyGames = /* @__PURE__ */ guarded(
  routes.listAlleyGames,
  ALLEY_GATE,
  async ({ subject: alley, query }, services) => {
    const period = { ...query, timeZone: query.timeZone ?? alley.timeZone };
    const list = { ...gameListOf(alley.id), ...boundsOf(period) };
    const page = await readPage(services, list, query, (item) => listedGameIfAny(services, item));
    const items = playedIn(
      period,
      page.items.map(({ game }) => game),
    );
    const listed = page.items.filter(({ game }) => items.includes(game));
    return json({
      items,
      next: page.next,
      regulars: listed.flatMap(({ regulars }) => regulars),
      details: listed.map(({ details }) => details),
    });
  },
);

export function alleyGameOf(services: Services, record: GameRecord, floor: Floor): AlleyGame {
  const state = games.stateOf(record);
  return {
    game: games.show(record, services, versionOf(record), state),
    lanes: lanesOf(floor, record.id),
    regulars: regularsIn(state),
  };
}

// An unreadable game is left out like a deleted one, so that it does not fail the whole list.
async function listedGameIfAny(services: Services, item: Item): Promise<ListedGame | undefined> {
  const record = await loadListedGame(services, item);
  if (!isLive(record)) return undefined;
  const gameId = record.id;
  return unlessUnreadable(services, gameId, async () => {
    const state = games.stateOf(record);
    const bowledOn = games.fromEvents(record, lanesBowledOn);
    return {
      game: games.show(record, services, versionOf(record), state),
      regulars: regularsIn(state).map((regular) => ({ gameId, ...regular })),
      details: { gameId, firstGameId: state.series?.first ?? gameId, bowledOn },
    };
  });
}

function regularsIn({ players }: GameState): AlleyGame["regulars"] {
  return players.flatMap(({ regular }, index) => (regular ? [{ player: index + 1, bowlerId: regular }] : []));
}
