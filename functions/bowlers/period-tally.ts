// Tallies a bowler's games in a period: from the tallies of the spans within it, and from the results at its edges.

import { addTallies, type StatisticsTally, tallyOf } from "../../domain/bowling/tally.ts";
import { inParallel } from "../in-parallel.ts";
import type { Store } from "../services.ts";
import { boundsOf, type Period, playedIn } from "./period.ts";
import { loadResultItems, resultsIn } from "./result-items.ts";
import { ALL_TIME, liesWithin, overlapOf } from "./spans.ts";
import { loadParts, loadSummary, type SpanAddress, type Summary, tallyIn } from "./tally-items.ts";

/** A bowler who has no tallies yet gets the same answer, from all their results in the period. */
export async function loadTally(
  services: Store,
  bowler: string,
  period: Period = {},
): Promise<StatisticsTally> {
  const { inner, outer } = boundsOf(period);
  if (outer.from && outer.to && outer.from > outer.to) return tallyOf([]);
  const tallyOver = async (address: SpanAddress, summary?: Summary): Promise<StatisticsTally> => {
    if (summary?.packed && liesWithin(address.span, inner)) return tallyIn(summary.packed);
    if (summary?.divided) {
      const parts = await loadParts(services, address, outer);
      return addTallies(await inParallel(parts, (part) => tallyOver(part, part)));
    }
    const items = await loadResultItems(services, bowler, overlapOf(address.span, outer));
    return tallyOf(playedIn(period, resultsIn(items)));
  };
  const allTime = { bowler, span: ALL_TIME };
  return tallyOver(allTime, await loadSummary(services, allTime));
}
