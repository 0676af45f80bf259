// What the league has recorded of a game on the lanes, and who won it. The game alone cannot say: a newcomer's
// handicap follows tonight's scores, and the secretary may overrule a figure or change a rule during the night.

import type { PlayerCard } from "../bowling/scoreboard.ts";
import { type Series, type SeriesPlayer, seatOfMember } from "../bowling/series.ts";
import type { FixtureBoard, FixtureLine, FixtureTeam } from "../bowling/teams.ts";
import { type RunningTeam, runningTotals } from "./fixture.ts";
import { scoresFromLanes } from "./lane-scores.ts";
import { completeGamesOf, type LineGame, type MatchSide, type TeamGame } from "./match.ts";
import { type GameScore, isGap, standingScores, type TeamScores } from "./scores.ts";

type RecordedScore = Omit<LineGame, "counted">;

/** A team's side of a match as the league's week shows it: its results, and the scores that they come from. */
export interface RecordedSide extends Omit<MatchSide, "lines">, TeamScores {
  readonly lines: readonly { readonly games: readonly RecordedScore[] }[];
}

export interface Verdict {
  /** Each team's pins as the league counts them. */
  readonly teams: readonly RunningTeam[];
  /** The team that took the game, or both in a tie. Empty on a bye, and while a line has no score. */
  readonly winners: readonly RunningTeam[];
  /** A handicap or a blind comes from tonight's games, so the games still to come can change the result. */
  readonly isProvisional: boolean;
  /** The secretary has set the match's points, so the pins do not decide them and `winners` is empty. */
  readonly isOverruled: boolean;
}

export interface RecordedBoard extends FixtureBoard {
  /** Absent until the game is over and the league has its totals. */
  readonly verdict?: Verdict;
}

interface MatchBoard extends FixtureBoard {
  readonly series: { readonly number: number };
  readonly maxGames?: number;
}

/** True if the league has exactly the scores that the game has now, whatever the secretary has entered over them. */
export function isRecorded(board: MatchBoard, sides: readonly RecordedSide[]): boolean {
  return (board.league?.teams ?? []).every((team) => {
    const side = sideOf(sides, team);
    const { lines } = standingScores({ bowled: side?.bowled });
    const sent = scoresFromLanes(team, board);
    const isSameAt = (place: number): boolean =>
      looksOf(sent[place]) === looksOf(lines[place]?.games[board.series.number - 1]);
    return side !== undefined && team.lines.every((_, place) => isSameAt(place));
  });
}

/**
 * Returns a finished game with the league's handicaps and blinds in place of those that it began with, and the
 * league's verdict. Returns `board` itself while it is being bowled, and until the league has its totals.
 */
export function gameAsRecorded<Board extends MatchBoard>(
  board: Board,
  sides: readonly RecordedSide[],
): Board & RecordedBoard {
  const { league } = board;
  if (!league || board.status !== "finished" || !isRecorded(board, sides)) return board;
  const teams = league.teams.map((team) => ({
    ...team,
    lines: team.lines.map((line, place) => recordedLine(board, sides, team, line, place)),
  }));
  const players = board.players.map((card) => recordedCard(board, sides, card));
  const running = runningTotals({ ...league, teams }, { players });
  return { ...board, players, league: { ...league, teams }, verdict: verdictOf(board, sides, running) };
}

/** Returns the series with the league's handicap for each game that the league has. */
export function seriesAsRecorded(series: Series, sides: readonly RecordedSide[]): Series {
  const recorded = (player: SeriesPlayer): SeriesPlayer => {
    const scores = player.scores.map((score) => {
      const handicap = bowledBy(sides, player.seat, score.game)?.handicap;
      return score.handicap === undefined || handicap === undefined ? score : { ...score, handicap };
    });
    const totalWithHandicap = scores.reduce((pins, { handicap = 0 }) => pins + handicap, player.total);
    return { ...player, scores, totalWithHandicap };
  };
  return { ...series, players: series.players.map(recorded) };
}

function verdictOf(board: MatchBoard, sides: readonly RecordedSide[], running: RunningTeam[]): Verdict {
  const { number } = board.series;
  const teams = running.map((team) => recordedTeam(team, teamGameOf(sideOf(sides, team), number)));
  const isOverruled = sides.some(({ entered }) => entered?.points !== undefined);
  const winners = teams.filter((team) => !isOverruled && hasWon(sides, team, number));
  const isProvisional = sides.some((side) => columnOf(side, number).some(mayChangeIn(board, sides, side)));
  return { teams, winners, isProvisional, isOverruled };
}

// A team whose opponent forfeits may still have to earn the points, by bowling close to its averages.
function hasWon(sides: readonly RecordedSide[], { team }: RunningTeam, number: number): boolean {
  const [own, opposite] = [true, false].map((isOwn) =>
    teamGameOf(
      sides.find((side) => (side.team === team) === isOwn),
      number,
    ),
  );
  if (!own || !opposite || own.forfeit) return false;
  return opposite.forfeit ? (own.points ?? 0) > 0 : own.withHandicap >= opposite.withHandicap;
}

// The league counts no pins for a forfeit, but the team still sees what it knocked down.
function recordedTeam(running: RunningTeam, game?: TeamGame): RunningTeam {
  if (!game) return running;
  const { scratch, withHandicap, forfeit } = game;
  if (forfeit) return { ...running, forfeit };
  return { ...running, scratch, handicap: withHandicap - scratch, withHandicap, forfeit };
}

function recordedLine(
  board: MatchBoard,
  sides: readonly RecordedSide[],
  team: FixtureTeam,
  line: FixtureLine,
  place: number,
): FixtureLine {
  const side = sideOf(sides, team);
  const column = columnOf(side, board.series.number);
  const game = line.member ? column.find((each) => each?.member === line.member) : column[place];
  if (!side || game?.total === undefined) return line;
  const provisional = mayChangeIn(board, sides, side)(game) || undefined;
  const absence = (game.blind || game.vacant) && { absent: game.total, handicap: game.handicap };
  return { ...line, ...absence, teamTotal: game.teamTotal, provisional };
}

function recordedCard({ series }: MatchBoard, sides: readonly RecordedSide[], card: PlayerCard): PlayerCard {
  const handicap = bowledBy(sides, card.seat, series.number)?.handicap;
  return handicap === undefined ? card : { ...card, handicap, totalWithHandicap: card.total + handicap };
}

// Returns a test of whether one of `side`'s games can count differently once the side has bowled the rest. A
// provisional average changes nothing for a player in a scratch league, or under the secretary's own handicap.
function mayChangeIn(
  { league, maxGames = Infinity }: MatchBoard,
  sides: readonly RecordedSide[],
  { games, seriesPoints, entered }: RecordedSide,
): (game?: RecordedScore) => boolean {
  const isDone = seriesPoints !== undefined || completeGamesOf({ games }) >= maxGames;
  const averagesCount =
    sides.some((side) => side.games.some((game) => game.forfeit || game.withHandicap !== game.scratch)) ||
    (league?.teams ?? []).some(({ lines }) => lines.some(({ provisional }) => provisional));
  const hasOwnHandicap = ({ member }: RecordedScore) =>
    entered?.lines.some((line) => line.member === member && line.handicap !== undefined);
  return (game) =>
    Boolean(!isDone && game?.provisional && (game.blind || (averagesCount && !hasOwnHandicap(game))));
}

function bowledBy(
  sides: readonly RecordedSide[],
  seat: number | undefined,
  number: number,
): RecordedScore | undefined {
  return sides
    .flatMap((side) => columnOf(side, number))
    .find((game) => game?.member && seatOfMember(game.member) === seat && !game.blind && !isGap(game));
}

function sideOf(sides: readonly RecordedSide[], { team }: Pick<FixtureTeam, "team">): RecordedSide | undefined {
  return sides.find((side) => side.team === team);
}

function columnOf(side: RecordedSide | undefined, number: number): (RecordedScore | undefined)[] {
  return (side?.lines ?? []).map(({ games }) => games[number - 1]);
}

function teamGameOf(side: RecordedSide | undefined, number: number): TeamGame | undefined {
  const game = side?.games[number - 1];
  return game?.unfinished ? undefined : game;
}

function looksOf({ member, total, blind = false, vacant = false }: GameScore = {}): string {
  return [member, total, blind, vacant].join();
}
