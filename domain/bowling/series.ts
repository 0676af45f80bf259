// A series of games: who plays the next game, the seat that identifies each person throughout, and their
// totals.

import { MAX_PLAYERS } from "../names.ts";
import { allow, foldRulings, mapRulings, type Refusal, type Ruling, refuse } from "../ruling.ts";
import { times } from "../times.ts";
import type { GameState, Player, Setup } from "./game.ts";
import { type Profile, profileOf } from "./profile.ts";
import { hasBowled, type PlayerCard, type Scoreboard } from "./scoreboard.ts";
import type { ScoringName } from "./scoring.ts";
import { otherSide } from "./sides.ts";
import { judgePastScore, type PastScore } from "./total-only.ts";
import { whoseTurn } from "./turn.ts";

export const MAX_GAMES = 24;
const SEATS_IN_SERIES = MAX_GAMES * MAX_PLAYERS;

/** Returns the limit if it is absent or a whole number from 1 to 24, and otherwise a refusal. */
export function judgeMaxGames(maxGames?: number): Ruling<number | undefined> {
  const legal =
    maxGames === undefined || (Number.isInteger(maxGames) && maxGames >= 1 && maxGames <= MAX_GAMES);
  return legal
    ? allow(maxGames)
    : refuse("invalid-request", `maxGames is a whole number from 1 to ${MAX_GAMES}.`);
}

/**
 * Needs a player and the number of their game in its series. Returns their seat: a number that identifies one
 * person throughout the series, even if their name or player number changes.
 */
export function seatOf(
  gameNumber: number,
  player: { readonly number: number; readonly seat?: number },
): number {
  return player.seat ?? (gameNumber - 1) * MAX_PLAYERS + player.number;
}

/**
 * Returns the seat of a league's member. It depends only on their member number, so it is the same whichever
 * game of a match they join.
 */
export function seatOfMember(member: number): number {
  return SEATS_IN_SERIES + member;
}

/** True if `seat` is that of somebody who was new to the series in game `gameNumber`. */
export function isSeatFrom(gameNumber: number, seat = 0): boolean {
  return Math.ceil(seat / MAX_PLAYERS) === gameNumber;
}

/** True if `seat` came from `seatOfMember`. */
export function isMembersSeat(seat = 0): boolean {
  return seat > SEATS_IN_SERIES;
}

/**
 * Returns the player number, in this game, of the person who has `seat`, or undefined if they are not in the
 * game.
 */
export function playerInSeat({ players, series }: GameState, seat: number): number | undefined {
  const index = players.findIndex(
    (player, at) => seatOf(series?.number ?? 1, { number: at + 1, seat: player.seat }) === seat,
  );
  return index < 0 ? undefined : index + 1;
}

/**
 * Returns the players with `seat` set explicitly, so that each keeps their seat if their player number changes.
 */
export function withSeats(players: readonly Player[], gameNumber: number): Player[] {
  return players.map((player, index) => ({
    ...player,
    seat: seatOf(gameNumber, { number: index + 1, seat: player.seat }),
  }));
}

/**
 * Returns the latecomer with a seat that no other player has. A latecomer's seat normally follows from the
 * player number. But in a league's game, a change of lineups may renumber a guest (a player who is not a
 * member), and the guest keeps the old seat. So the latecomer's usual seat may be taken. It is also
 * taken if an account claimed it before an undo removed its player: that account must not get the next latecomer's balls.
 */
export function inFreeSeat(game: GameState, latecomer: Player): Player {
  const seatAt = (number: number): number => seatOf(game.series?.number ?? 1, { number });
  const isFree = (seat: number): boolean => playerInSeat(game, seat) === undefined && !wasUndone(game, seat);
  if (isFree(seatAt(game.players.length + 1))) return latecomer;
  return { ...latecomer, seat: times(MAX_PLAYERS, (index) => seatAt(index + 1)).find(isFree) };
}

/**
 * True if an undo removed the newcomer in `seat` after an account had claimed them. It is false for somebody whose
 * coming back was undone, as they are still in the earlier games.
 */
export function wasUndone({ series, undoneClaims = [] }: GameState, seat: number): boolean {
  const number = series?.number ?? 1;
  return isSeatFrom(number, seat) && undoneClaims.some((player) => seatOf(number, player) === seat);
}

/**
 * A player's score in the next game, given in advance when a series that was bowled earlier is being entered.
 */
export interface NextScore extends PastScore {
  /** The player's number in the game that has just finished. */
  readonly player: number;
}

/**
 * Somebody who joins a game or its series late. A newcomer has a `name`. Somebody who comes back has their `seat` from
 * an earlier game, and is as they were there, but for any field that is given.
 */
export interface Latecomer extends Partial<Profile>, PastScore {
  readonly seat?: number;
}

/** Who goes and who comes between two games. */
export interface Turnover {
  /** Those who are left out of the next game, by their numbers in the game that has just finished. */
  readonly sitOut?: readonly number[];
  readonly latecomers?: readonly Latecomer[];
}

/**
 * Needs a game and its `id`. Returns the next game's set-up, with the same scoring, order and limit, for
 * `judgeLatecomers` to add the latecomers to. Nobody has any frames yet, except as given in `scores`. Refuses if the
 * game is not over, the series has reached its limit, a score is invalid, or nobody would bowl.
 */
export function judgeNext(
  game: GameState,
  { id }: { readonly id: string },
  scores: readonly NextScore[] = [],
  turnover: Turnover = {},
): Ruling<Setup> {
  const { scoring, order, maxGames } = game;
  const number = game.series?.number ?? 1;
  if (whoseTurn(game))
    return refuse("game-not-over", "This game is still being played. Finish it or end it before the next.");
  if (number >= (maxGames ?? MAX_GAMES))
    return refuse("series-over", `The series ends with this game, number ${number}. Start a new one.`);
  const seated = withSeats(game.players, number);
  const staying = judgeStaying({ ...game, players: seated }, turnover);
  if (!staying.ok) return staying;
  const series = { number: number + 1, first: game.series?.first ?? id, previous: id };
  const players = foldRulings(scores, staying.value.map(carriedOver), (soFar, score, index) =>
    scores.findIndex(({ player }) => player === score.player) < index
      ? refuse("invalid-request", `Player ${score.player} is given two scores.`)
      : withScore(soFar, seated[score.player - 1]?.seat, score, scoring),
  );
  if (!players.ok) return players;
  return allow({ players: players.value, scoring, order, maxGames, series });
}

/** Needs a next game, and how many games follow it. Returns it if it may be removed, and otherwise a refusal. */
export function judgeUndoingNext(next: GameState, gamesAfter = 0): Ruling<GameState> {
  if (hasBegun(next))
    return refuse("has-scores", "The next game has begun, so it stays. Take back its balls, or delete it.");
  return gamesAfter > 0
    ? refuse("has-scores", "Another game follows the next one. Undo that one first.")
    : allow(next);
}

/** True once any player in the game has a ball or a total. */
export function hasBegun({ players }: Pick<Setup, "players">): boolean {
  return players.some(({ line, total }) => total !== undefined || line.some((frame) => frame.length > 0));
}

/**
 * Returns the player as they enter the next game: with an empty line, and starting on the other lane of a pair.
 */
export function carriedOver(player: Player): Player {
  const { seat, regular, account, startsOn } = player;
  return { ...profileOf(player), startsOn: otherSide(startsOn), seat, regular, account, line: [] };
}

/**
 * Returns who bowls the next game: the players who did not withdraw, with those who were cut off when the game was
 * ended early. If there are none, it is everyone.
 */
export function whoPlaysOn<Entrant extends Pick<Player, "withdrawn" | "ended">>(
  players: readonly Entrant[],
): readonly Entrant[] {
  const stayed = players.filter((player) => !hasLeft(player));
  return stayed.length > 0 ? stayed : players;
}

/** True if the player withdrew, and was not just cut off by the game being ended early. */
export function hasLeft({ withdrawn, ended }: Pick<Player, "withdrawn" | "ended">): boolean {
  return Boolean(withdrawn && !ended);
}

/** Returns the refusal for a league's member who would leave or join a match's game other than by its lineups. */
export function refuseOutsideLineups({ name }: Profile): Refusal {
  return refuse("invalid-request", `${name} bowls for a team in this match. Change the team's lineup instead.`);
}

/** Returns the players whom `sitOut` numbers. Refuses a number that nobody has and, in a match, a league's member. */
export function judgeSitters(
  { players, league }: GameState,
  { sitOut = [] }: Turnover,
): Ruling<readonly Player[]> {
  return mapRulings(sitOut, (number) => {
    const player = players[number - 1];
    if (!player)
      return refuse(
        "invalid-request",
        `There is no player ${number} to sit out. The last is number ${players.length}.`,
      );
    return league && isMembersSeat(player.seat) ? refuseOutsideLineups(player) : allow(player);
  });
}

function judgeStaying(game: GameState, turnover: Turnover): Ruling<readonly Player[]> {
  const sitters = judgeSitters(game, turnover);
  if (!sitters.ok) return sitters;
  const staying = whoPlaysOn(game.players).filter((player) => !sitters.value.includes(player));
  return staying.length > 0 || turnover.latecomers?.length
    ? allow(staying)
    : refuse("invalid-request", "Everybody is sitting out. Somebody has to bowl the next game.");
}

function withScore(
  players: readonly Player[],
  seat: number | undefined,
  score: NextScore,
  scoring: ScoringName,
): Ruling<Player[]> {
  const scorer = players.find((player) => player.seat === seat);
  if (!scorer)
    return refuse(
      "invalid-request",
      `Player ${score.player} has withdrawn, sits out or is not in this game, so they are not in the next.`,
    );
  const bowled = judgePastScore(scorer.name, score, scoring);
  if (!bowled.ok) return bowled;
  return allow(players.map((player) => (player === scorer ? { ...player, ...bowled.value } : player)));
}

export interface SeriesGame extends Pick<Scoreboard, "status"> {
  readonly id: string;
  readonly number: number;
}

export interface SeriesScore {
  /** The game's number in the series. */
  readonly game: number;
  readonly total: number;
  /** Absent until the player has a ball or a total in that game. */
  readonly handicap?: number;
}

export interface SeriesPlayer {
  /** The person's name in the latest game that they played. */
  readonly name: string;
  readonly seat: number;
  readonly scores: readonly SeriesScore[];
  readonly total: number;
  readonly totalWithHandicap: number;
}

export interface Series {
  readonly games: readonly SeriesGame[];
  readonly players: readonly SeriesPlayer[];
}

/** A game's scoreboard with its id. Without `series`, it is the first game of its series. */
export interface SeriesBoard extends Scoreboard {
  readonly id: string;
  readonly series?: { readonly number: number };
}

/**
 * Needs games of one series, in any order. Returns the series with its games by number and its players by seat.
 */
export function seriesOf(boards: readonly SeriesBoard[]): Series {
  return boards.reduce(withGame, { games: [], players: [] });
}

/** Returns `series` with the game `board` added. It replaces any game that has the same number. */
export function withGame(series: Series, board: SeriesBoard): Series {
  const game = { id: board.id, number: board.series?.number ?? 1, status: board.status };
  const games = [...series.games.filter(({ number }) => number !== game.number), game];
  const seats = new Map(series.players.map((player) => [player.seat, withoutGame(player, game.number)]));
  for (const card of board.players) {
    const seat = seatOf(game.number, card);
    seats.set(seat, withCard(seats.get(seat) ?? { name: card.name, seat, scores: [] }, game.number, card));
  }
  const players = [...seats.values()].filter(({ scores }) => scores.length > 0).map(totalled);
  return {
    games: games.sort((one, other) => one.number - other.number),
    players: players.sort((one, other) => one.seat - other.seat),
  };
}

type SeatScores = Pick<SeriesPlayer, "name" | "seat" | "scores">;

function withoutGame({ name, seat, scores }: SeatScores, number: number): SeatScores {
  return { name, seat, scores: scores.filter(({ game }) => game !== number) };
}

function withCard({ name, seat, scores }: SeatScores, number: number, card: PlayerCard): SeatScores {
  const earlier = scores.filter(({ game }) => game < number);
  const later = scores.filter(({ game }) => game > number);
  const score = { game: number, total: card.total, handicap: hasBowled(card) ? card.handicap : undefined };
  return { name: later.length > 0 ? name : card.name, seat, scores: [...earlier, score, ...later] };
}

function totalled({ name, seat, scores }: SeatScores): SeriesPlayer {
  const total = scores.reduce((sum, score) => sum + score.total, 0);
  const handicaps = scores.reduce((sum, { handicap = 0 }) => sum + handicap, 0);
  return { name, seat, scores, total, totalWithHandicap: total + handicaps };
}
