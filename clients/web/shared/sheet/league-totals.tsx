// The teams' totals on the screens of the first load, which must not import the query cache.

import type { Game } from "../../../client/index.ts";
import { partOnDemand } from "../on-demand.tsx";
import { TeamTotals } from "./totals.tsx";

const MatchTotals = partOnDemand<{ game: Game }>(
  async () => (await import("./match-points.tsx")).MatchTotals,
  TeamTotals,
);

/** Shows the pins at once, and adds the match's points once their code has loaded. Shows nothing outside a league. */
export function LeagueTotals({ game }: { game: Game }) {
  return game.league ? <MatchTotals game={game} /> : null;
}
