// The points of the league match that a game belongs to. Reading a week makes the server go through the
// season's scores, so it is read when a game begins or ends, and not at each ball.

import { useEffect } from "preact/hooks";
import { runningTotals } from "../../../../domain/league/fixture.ts";
import type { Game, Match, Week } from "../../../client/index.ts";
import { type QueryResult, useQuery } from "../cache.tsx";
import { weekQuery } from "../queries.ts";
import { TeamTotals } from "./totals.tsx";

/**
 * A game's totals reach its league a moment after the game ends. The week is read again after each of these
 * delays.
 */
const CATCH_UP_MS = [1500, 5000, 15_000];

/** Both teams' pins, with their points in the match. */
export function MatchTotals({ game }: { game: Game }) {
  return <TeamTotals game={game} match={useMatch(game)} />;
}

/**
 * Returns the league match that the game belongs to, with its points. Returns undefined outside a league, until
 * the week has been read, and while `needsWeek` is false. The week is read as a game begins, as it ends, and
 * when it is corrected after that.
 */
export function useMatch(game: Game): Match | undefined {
  const { league } = game;
  const query = league && needsWeek(game) ? weekQuery(league.id, league.week) : undefined;
  const read = useQuery(query, { refreshOn: [refreshMarkOf(game)] });
  useCatchUp(game, read);
  return read.answer && matchIn(read.answer, game);
}

/** Reads the week again, a few times at most, while it lacks totals that the game already has. */
export function useCatchUp(game: Game, read: QueryResult<Week | undefined>): void {
  useRereading(read, read.answer && !hasCaughtUp(read.answer, game) && refreshMarkOf(game));
}

/**
 * Reads again after each delay in `CATCH_UP_MS`. A new `reason` starts the delays afresh, and no reason stops
 * them.
 */
export function useRereading({ refresh }: QueryResult<unknown>, reason?: string | false): void {
  useEffect(() => {
    const timers = reason ? CATCH_UP_MS.map((ms) => setTimeout(refresh, ms)) : [];
    return () => timers.forEach(clearTimeout);
  }, [reason]);
}

// Returns text that changes when a new game begins, when it ends, and at each correction after that, but not at
// each ball.
function refreshMarkOf({ id, status, version }: Game): string {
  return status === "finished" ? `${id} ${version}` : id;
}

/**
 * True if the week has the totals of the games that are over, and no total for a game that a correction has
 * reopened.
 */
function hasCaughtUp(week: Week, game: Game): boolean {
  const number = game.series.number;
  const isOver = game.status === "finished";
  return (game.league ? runningTotals(game.league, game) : []).every(({ team, lines, scratch }) => {
    const games = matchIn(week, game)?.teams.find((side) => side.team === team)?.games ?? [];
    const pinsIn = (at: number) => (games[at - 1]?.unfinished ? undefined : games[at - 1]?.scratch);
    if (lines.length === 0) return true;
    if (isOver) return pinsIn(number) === scratch || games[number - 1]?.forfeit;
    return pinsIn(number) === undefined && (number === 1 || pinsIn(number - 1) !== undefined);
  });
}

// True if the league's week has anything to show for this game. During a match's first game there are no points
// yet, so it has not, unless one team bowled its games on an earlier day: that team's pins are only in the
// week.
function needsWeek(game: Game): boolean {
  const isShort = game.league?.teams.some(({ lines }) => lines.length === 0) ?? false;
  return isShort || game.status === "finished" || game.series.number > 1;
}

function matchIn({ matches }: Week, { league }: Game): Match | undefined {
  return matches.find(({ teams }) => teams[0]?.team === league?.teams[0]?.team);
}
