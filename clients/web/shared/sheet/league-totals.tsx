// The teams' totals, for the screens in the bundle that is loaded at start-up. That bundle must not import the
// query cache, so the code that reads a match's points is fetched on demand.

import type { Game } from "../../../client/index.ts";
import { partOnDemand } from "../on-demand.tsx";

const TeamTotals = partOnDemand<{ game: Game }>(async () => (await import("./parts.offline.tsx")).TeamTotals);
const MatchTotals = partOnDemand<{ game: Game }>(
  async () => (await import("./match-points.tsx")).MatchTotals,
  TeamTotals,
);

/**
 * Shows the pins at once, and adds the match's points once match-points.tsx has loaded. Shows nothing outside a
 * league.
 */
export function LeagueTotals({ game }: { game: Game }) {
  return game.league ? <MatchTotals game={game} /> : null;
}
