// Raises `result.recorded`.

import { scoreOf } from "../../domain/bowling/total-only.ts";
import type { PinfallEvent } from "../events/answers.ts";
import { announce } from "../events/raising.ts";
import { isId } from "../ids.ts";
import type { Store } from "../services.ts";
import type { Item } from "../table/dynamo.ts";
import { isCounted, leagueWeekIn, resultIn } from "./results.ts";

type ResultRecorded = Extract<PinfallEvent, { type: "result.recorded" }>;

/** A result's event. Its bowler's tally stores it with the result, so that a writer who dies cannot lose it. */
export interface ResultNews {
  /** The id in the result's address. A score that a secretary typed in has one too, although it has no game. */
  readonly gameId: string;
  /** The version of the tally that recorded it. */
  readonly version: number;
  readonly event: ResultRecorded;
}

interface Announced {
  readonly version: number;
  readonly total: number;
}

/** Returns the scratch score of a result that is in its bowler's statistics, and undefined for any other item. */
export function countedScoreIn(item?: Item): number | undefined {
  const result = isCounted(item) ? resultIn(item) : undefined;
  return result && scoreOf(result, result.scoring);
}

/** Needs a counted result's item. */
export function resultEvent(
  { now }: Store,
  item: Item,
  gameId: string,
  score: Pick<ResultRecorded["data"], "total" | "personalBest">,
): ResultRecorded {
  const source = isId(gameId) ? { gameId } : leagueWeekIn(item);
  const data = { bowlerId: item.pk?.S ?? "", ...source, ...score };
  return { type: "result.recorded", timestamp: new Date(now()).toISOString(), data };
}

/**
 * Raises the event, unless the bowler's last one for that game had the same total. Mending a game's date withdraws its
 * result and records it again, which is no news. Comparing versions stops a slow writer from announcing an old total last.
 */
export async function announceResult(services: Store, { gameId, version, event }: ResultNews): Promise<void> {
  const { bowlerId, total } = event.data;
  await announce<Announced>(services, ["result", bowlerId, gameId], (announced) =>
    announced && (announced.version >= version || announced.total === total)
      ? undefined
      : { announced: { version, total }, events: [{ key: version, event }] },
  );
}
