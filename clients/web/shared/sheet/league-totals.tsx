// The teams' totals, for the screens in the bundle that is loaded at start-up. That bundle must not import the
// query cache, so the code that reads a match from its league is fetched on demand.

import type { Series } from "../../../../domain/index.ts";
import type { Game } from "../../../client/index.ts";
import { partOnDemand } from "../on-demand.tsx";
import type { AnnouncedBoard } from "../words.ts";

export type RecordedGame = Game & AnnouncedBoard;

/** Gives a match's game and series the handicaps and the verdict that its league has recorded. */
export interface LeagueRecord {
  readonly game: (game: Game) => RecordedGame;
  readonly series: (series: Series) => Series;
}

export interface LeagueTotalsProps {
  readonly game: Game;
  /** Called whenever the league's week has been read, so that the rest of the screen can show the same figures. */
  readonly onRead: (record: LeagueRecord) => void;
}

const TeamTotals = partOnDemand<{ game: Game }>(async () => (await import("./parts.offline.tsx")).TeamTotals);
const MatchTotals = partOnDemand<LeagueTotalsProps>(
  async () => (await import("./match-points.tsx")).MatchTotals,
  TeamTotals,
);

/**
 * Shows the pins at once, and adds the match's points once match-points.tsx has loaded. Shows nothing outside a
 * league.
 */
export function LeagueTotals({ game, onRead }: LeagueTotalsProps) {
  return game.league ? <MatchTotals game={game} onRead={onRead} /> : null;
}
