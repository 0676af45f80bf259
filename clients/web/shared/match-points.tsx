// The match that a league's game belongs to, with its points. Reading a week is dear, so no ball causes it.

import { useEffect } from "preact/hooks";
import { runningTotals } from "../../../domain/league/fixture.ts";
import type { Game, Match, Week } from "../../client/index.ts";
import { type QueryResult, useQuery } from "./cache.tsx";
import { weekQuery } from "./queries.ts";
import { TeamTotals } from "./sheet/totals.tsx";

/** Totals reach the league a moment after the game has them. These are the times of the further tries. */
const CATCH_UP_MS = [1500, 5000, 15_000];
const RETRY_MS = 10_000;

/** Both teams' pins, with their points in the match. */
export function MatchTotals({ game }: { game: Game }) {
  return <TeamTotals game={game} match={useMatch(game)} />;
}

/** Returns undefined outside a league. It reads as a game begins, as it ends, and when it is corrected after that. */
export function useMatch(game: Game): Match | undefined {
  const { league } = game;
  const query = league && hasNews(game) ? weekQuery(league.id, league.week) : undefined;
  const read = useQuery(query, { retryMs: RETRY_MS, refreshOn: [occasionOf(game)] });
  useCatchUp(game, read);
  return read.answer && matchIn(read.answer, game);
}

/** Reads the week again, a few times at most, while it lags behind the game. */
export function useCatchUp(game: Game, read: QueryResult<Week | undefined>): void {
  useRereading(read, read.answer && !hasCaughtUp(read.answer, game) && occasionOf(game));
}

/** Reads again a few times for each `reason`, and stops as soon as there is none. */
export function useRereading({ refresh }: QueryResult<unknown>, reason?: string | false): void {
  useEffect(() => {
    const timers = reason ? CATCH_UP_MS.map((ms) => setTimeout(refresh, ms)) : [];
    return () => timers.forEach(clearTimeout);
  }, [reason]);
}

function occasionOf({ id, status, version }: Game): string {
  return status === "finished" ? `${id} ${version}` : id;
}

/** True if the week has the totals of every game that is over, and not those of one that was reopened. */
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

// No point is decided before the first game ends, but a team that bowled ahead has its pins.
function hasNews(game: Game): boolean {
  const isShort = game.league?.teams.some(({ lines }) => lines.length === 0) ?? false;
  return isShort || game.status === "finished" || game.series.number > 1;
}

function matchIn({ matches }: Week, { league }: Game): Match | undefined {
  return matches.find(({ teams }) => teams[0]?.team === league?.teams[0]?.team);
}
