// Raises `result.recorded`.

import { unlessTraditional } from "../../domain/bowling/scoring.ts";
import { scoreOf } from "../../domain/bowling/total-only.ts";
import type { PinfallEvent } from "../events/answers.ts";
import { announce } from "../events/raising.ts";
import { isId } from "../ids.ts";
import type { Store } from "../services.ts";
import type { Item } from "../table/dynamo.ts";
import { type DatedResult, isCounted, resultIn } from "./results.ts";

type ResultRecorded = Extract<PinfallEvent, { type: "result.recorded" }>;

/** A result's event. Its bowler's tally stores it with the result, so that a writer who dies cannot lose it. */
export interface ResultNews {
  /** Its game's id. A score that a secretary typed in has no game, and so has a made-up id. */
  readonly gameId: string;
  /** The version of the tally that recorded it. */
  readonly version: number;
  /** Set if it replaces a counted result that had another total. */
  readonly isCorrection: boolean;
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
  const { playedAt, series, leagueWeek, scoring } = resultIn(item) as DatedResult;
  const source = isId(gameId) ? { gameId } : { ...leagueWeek, game: series.number };
  const data = { bowlerId: item.pk?.S ?? "", ...source, playedAt, ...unlessTraditional(scoring), ...score };
  return { type: "result.recorded", timestamp: new Date(now()).toISOString(), data };
}

/**
 * Raises the event, unless it is for a result that was withdrawn and is back with the same total, as happens when a game's
 * date is mended. Comparing versions stops a slow writer from announcing an old total last.
 */
export async function announceResult(
  services: Store,
  { gameId, version, isCorrection, event }: ResultNews,
): Promise<void> {
  const { bowlerId, total } = event.data;
  await announce<Announced>(services, ["result", bowlerId, gameId], (announced) => {
    const isKnown = announced && (announced.version >= version || (announced.total === total && !isCorrection));
    return isKnown ? undefined : { announced: { version, total }, events: [{ key: version, event }] };
  });
}

/**
 * Notes the total of a result that is about to be withdrawn, without an event. Suppose that the result is from before events
 * were on, and its date is being mended. With no note, it would be announced as new when it comes back.
 */
export async function noteWithdrawal(
  services: Store,
  bowlerId: string,
  gameId: string,
  known: Announced,
): Promise<void> {
  await announce<Announced>(services, ["result", bowlerId, gameId], (announced) =>
    announced && (announced.version > known.version || announced.total === known.total)
      ? undefined
      : { announced: known, events: [] },
  );
}
