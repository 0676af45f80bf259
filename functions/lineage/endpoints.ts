// The endpoint that reads an alley's lineage: the counts that are stored, and those of the games on its floor.

import { type Floor, MAX_LANES } from "../../domain/alley/floor.ts";
import {
  csvLineage,
  type DayRange,
  judgeRange,
  type LaneCount,
  lineageFileName,
  lineageOf,
} from "../../domain/alley/lineage.ts";
import { addDays, calendarIn } from "../../domain/calendar.ts";
import { ALLEY_GATE } from "../alleys/alley.ts";
import { loadFloor } from "../alleys/floor.ts";
import { games } from "../games/keeper.ts";
import { guarded } from "../http/endpoint.ts";
import { json, text } from "../http/replies.ts";
import { allowed } from "../problem.ts";
import type { Store } from "../services.ts";
import { unlessUnreadable } from "../table/attributes.ts";
import { inParallel } from "../table/dynamo.ts";
import * as routes from "./contract.ts";
import { type GameCount, gameCountOf } from "./game-count.ts";
import { loadCounts } from "./shifts.ts";

export const getLineage = /* @__PURE__ */ guarded(routes.getLineage, ALLEY_GATE, async (request, services) => {
  const { subject: alley, query } = request;
  const calendar = calendarIn(alley.timeZone);
  const range = allowed(judgeRange(query, calendar.dayOf(services.now())));
  const days = lineageOf(await countsAround(services, alley.id, range), range, calendar);
  if (query.format !== "csv") return json({ days });
  const asFile = { "content-disposition": `attachment; filename="${lineageFileName(range)}"` };
  return text(csvLineage(days), "text/csv", asFile);
});

/** Returns counts that cover the range in any time zone, with each game's frames in them once. */
async function countsAround(services: Store, alley: string, { from, to }: DayRange): Promise<LaneCount[]> {
  // The floor is read first, so that a game which has already left it has had the longest time to be stored. A game
  // that was read there is taken from there, even if a later version has been stored since, which may be in part.
  const recent = await recentCounts(services, alley);
  const names = new Set(recent.map(({ name }) => name));
  const stored = await loadCounts(services, alley, addDays(from, -1), addDays(to, 1));
  return [...recent, ...stored.filter(({ name }) => !names.has(name))].flatMap(({ counts }) => counts);
}

async function recentCounts(services: Store, alley: string): Promise<GameCount[]> {
  const floor = (await loadFloor(services, alley))?.state ?? [];
  const counts = await inParallel(recentGamesOn(floor), (id) =>
    unlessUnreadable(services, id, async () => {
      const game = await games.load(services, id);
      return game && gameCountOf(game);
    }),
  );
  // A game that was deleted while it was unreadable has no counts of its own, and keeps those that were stored.
  return counts.flatMap((count) => (count?.counts.length ? count : []));
}

/**
 * Returns every game that is on a lane, and then as many as can be read quickly of those that were there before, which
 * the stream may not have stored yet.
 */
function recentGamesOn(floor: Floor): string[] {
  const ids = floor
    .flatMap(({ gameId, earlier = [] }) => [gameId, ...earlier].map((id, age) => ({ id, age })))
    .sort((one, other) => one.age - other.age)
    .flatMap(({ id }) => id ?? []);
  return [...new Set(ids)].slice(0, MAX_LANES);
}
