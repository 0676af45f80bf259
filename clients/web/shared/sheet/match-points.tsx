// The points and the verdict of the league match that a game belongs to. Reading a week makes the server go through
// the season's scores, so it is read when a game begins or ends, and not at each ball.

import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { gameAsRecorded, isRecorded, seriesAsRecorded } from "../../../../domain/league/verdict.ts";
import type { Game, Match, Week } from "../../../client/index.ts";
import { teamResultInWords } from "../../../team-result.ts";
import { type QueryResult, useQuery } from "../cache.tsx";
import { weekQuery } from "../queries.ts";
import type { LeagueRecord, LeagueTotalsProps, RecordedGame } from "./league-totals.tsx";
import { TeamTotals } from "./totals.tsx";

/**
 * A game's totals reach its league a moment after the game ends. The week is read again after each of these
 * delays.
 */
const CATCH_UP_MS = [700, 2000, 5000, 15_000];
/**
 * Nothing tells a screen that the secretary has overruled a result which it shows, so it reads the week every minute.
 * A lane's screen can show the last game all night, so after half an hour it reads less often.
 */
const FRESH_RESULT = { forMs: 1_800_000, everyMs: 60_000 };
const OLD_RESULT_MS = 900_000;

/** Both teams' pins, with their points in the match. */
export function MatchTotals({ game, onRead }: LeagueTotalsProps) {
  const match = useMatch(game);
  useLayoutEffect(() => onRead(recordOf(match)), [match]);
  return <TeamTotals game={recordOf(match).game(game)} match={match} />;
}

/** Without a match, the record leaves a game and a series as they are. */
export function recordOf(match?: Match): LeagueRecord {
  return {
    game: (game) => (match ? announced(gameAsRecorded(game, match.teams)) : game),
    series: (series) => (match ? seriesAsRecorded(series, match.teams) : series),
  };
}

function announced(game: RecordedGame): RecordedGame {
  return game.verdict ? { ...game, teamResult: teamResultInWords(game) } : game;
}

/**
 * Returns the league match that the game belongs to, with its points. Returns undefined outside a league, until
 * the week has been read, and while `needsWeek` is false. The week is read as a game begins, as it ends, and
 * now and then while it is over.
 */
export function useMatch(game: Game): Match | undefined {
  const { league } = game;
  const query = league && needsWeek(game) ? weekQuery(league.id, league.week) : undefined;
  const read = useQuery(query, { refreshOn: [refreshMarkOf(game)], everyMs: useResultPolling(game) });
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

function useResultPolling(game: Game): number | undefined {
  const mark = game.league && game.status === "finished" ? refreshMarkOf(game) : undefined;
  const [oldMark, setOldMark] = useState<string>();
  useEffect(() => {
    const timer = mark ? setTimeout(() => setOldMark(mark), FRESH_RESULT.forMs) : undefined;
    return () => clearTimeout(timer);
  }, [mark]);
  if (!mark) return undefined;
  return mark === oldMark ? OLD_RESULT_MS : FRESH_RESULT.everyMs;
}

// Returns text that changes when a new game begins, when it ends, and at each correction after that, but not at
// each ball. The totals are in it because a phone shows a correction before the server has given it a version.
function refreshMarkOf({ id, status, version, players }: Game): string {
  return status === "finished" ? [id, version, ...players.map(({ total }) => total)].join() : id;
}

/**
 * True if the week has the totals of the games that are over, and not every total of a game that a correction has
 * reopened.
 */
function hasCaughtUp(week: Week, game: Game): boolean {
  const sides = matchIn(week, game)?.teams ?? [];
  if (game.status === "finished") return isRecorded(game, sides);
  const { number } = game.series;
  return (game.league?.teams ?? []).every(({ team, lines }) => {
    const games = sides.find((side) => side.team === team)?.games ?? [];
    const isWhole = (at: number) => games[at - 1] !== undefined && !games[at - 1]?.unfinished;
    return lines.length === 0 || (!isWhole(number) && (number === 1 || isWhole(number - 1)));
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
