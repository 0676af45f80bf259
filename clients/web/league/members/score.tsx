// One game of a bowler or of a team, as a cell of a table.

import type { LineGame, MatchSide } from "../../../client/index.ts";
import { ADDRESSES } from "../../shared/addresses.ts";

export type TeamGame = MatchSide["games"][number];

export function Score({ game }: { game?: LineGame }) {
  if (game?.total === undefined) return null;
  const { total, gameId, blind, vacant, counted } = game;
  const note = (blind && "blind") || (vacant && "vacant") || (counted === false && "not in avg");
  return (
    <>
      {gameId ? (
        <a href={ADDRESSES.review(gameId)} aria-label={`${total}, open the scoresheet`}>
          {total}
        </a>
      ) : (
        total
      )}
      {note && <small> {note}</small>}
    </>
  );
}

/** Nothing until there is a game. */
export function seriesOf(totals: readonly (number | undefined)[]): number | undefined {
  const known = totals.filter((total) => total !== undefined);
  return known.length > 0 ? known.reduce((sum, total) => sum + total) : undefined;
}

/** A team's games so far, with nothing for one that a line still lacks. */
export function wholeGames({ games }: MatchSide): (TeamGame | undefined)[] {
  return games.map((game) => (game.unfinished ? undefined : game));
}
