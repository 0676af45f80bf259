// Puts games, lanes and dates into words, for headlines and for screen readers.

import { isTenBox } from "../../../domain/bowling/notation.ts";
import { wasEndedEarly } from "../../../domain/bowling/scoreboard.ts";
import { type Scoring, scoringOf } from "../../../domain/bowling/scoring.ts";
import type { Turn } from "../../../domain/bowling/turn.ts";
import { capitalised } from "../../../domain/capitalised.ts";
import type { PlayerCard, Scoreboard, ScoredFrame, Side } from "../../../domain/index.ts";
import type { RecordedBoard } from "../../../domain/league/verdict.ts";
import type { Game, OutboxState } from "../../client/index.ts";
import { ballInWords, counted } from "../../words.ts";

export const SIDE_TITLES: Readonly<Record<Side, string>> = { left: "Left lane", right: "Right lane" };

const ORDER_TITLES: Readonly<Record<Scoreboard["order"], string>> = {
  rotation: "",
  free: "Free order",
  pair: "On a pair",
};

export function frameInWords(number: number, { balls, score }: ScoredFrame, scoring: Scoring): string {
  const { frame, tenBox } = scoring.words;
  const bowled = balls.map((ball) => ballInWords(ball, scoring)).join(", ") || "not bowled";
  return `${frame} ${number}: ${bowled}${isTenBox(balls, scoring) ? `, ${tenBox}` : ""}${score === null ? "" : `, score ${score}`}`;
}

/**
 * Returns the players whose turn it is: one player in rotation, and nobody in free order. On a pair of lanes it
 * returns a player for each lane, or only the player on `side` if that is given.
 */
export function playersUp({ turn, turns = [], players }: Scoreboard, side?: Side): PlayerCard[] {
  const due = turn ? [turn] : turns.filter(({ lane }) => !side || lane === side);
  return due.flatMap(({ player }) => players[player - 1] ?? []);
}

export function bowlerUp({ name, next }: PlayerCard): string {
  return next?.bowlerName ? `${next.bowlerName} (${name})` : name;
}

export interface AnnouncedBoard extends RecordedBoard {
  /** The league's verdict in words. It is absent whenever the verdict is. */
  readonly teamResult?: string;
}

export function headline(game: AnnouncedBoard, side?: Side): string {
  if (game.status === "finished") return game.league ? (game.teamResult ?? "Game over") : resultInWords(game);
  const up = playersUp(game, side).map(bowlerUp);
  if (up.length === 0) return game.order === "pair" ? "Nobody is due on this lane" : "Anyone may bowl";
  return `${listed(up)} ${up.length === 1 ? "is" : "are"} up`;
}

function resultInWords(game: Scoreboard): string {
  const winners = game.players.filter(({ number }) => game.winners.includes(number));
  const names = listed(winners.map(({ name }) => name));
  const top = winners[0]?.totalWithHandicap;
  if (top === undefined) return noWinnerInWords(game);
  if (game.players.length === 1) return `${names} finishes with ${top}`;
  return winners.length === 1 ? `${names} wins with ${top}` : `${names} tie on ${top}`;
}

function noWinnerInWords(game: Scoreboard): string {
  if (!wasEndedEarly(game)) return "Game over";
  return game.players.length > 1 ? "Ended early, with no winner" : "Ended early";
}

export function listed(names: readonly string[]): string {
  return new Intl.ListFormat("en").format(names);
}

/** Such as "Frame 3" or, in candlepin, "Box 3". */
export function frameTitle(number: number, { words }: Scoring): string {
  return `${capitalised(words.frame)} ${number}`;
}

/** Such as "Game 2" or, in candlepin, "String 2". */
export function gameTitle(number: number, { words }: Scoring): string {
  return `${capitalised(words.game)} ${number}`;
}

/** Such as "Frame 3", "Frame 3 · 4 pins left" or "Frame 10 · bonus ball". */
export function ballDueInWords({ frame, ball, rack }: Turn): string {
  const { scoring, fresh, pinsUp } = rack;
  if (ball === 1) return frameTitle(frame, scoring);
  return `${frameTitle(frame, scoring)} · ${fresh ? "bonus ball" : `${counted(pinsUp, scoring.words.pin)} left`}`;
}

/** Such as "Game 2 of 3 · Nine-pin no-tap · On a pair". */
export function formatInWords(game: Game): string {
  const scoring = scoringOf(game);
  const number = `${gameTitle(game.series.number, scoring)}${game.maxGames ? ` of ${game.maxGames}` : ""}`;
  return [number, scoring.title, ORDER_TITLES[game.order]].filter(Boolean).join(" · ");
}

/** What an outbox has yet to send, such as "3 balls". It counts changes only if none of them is a ball. */
export function waitingInWords({ waiting, waitingBalls }: OutboxState): string {
  return waitingBalls > 0 ? counted(waitingBalls, "ball") : counted(waiting, "change");
}

export function namesIn({ players }: { readonly players: readonly { readonly name: string }[] }): string {
  return players.map(({ name }) => name).join(", ");
}

export function dayInWords(time: string): string {
  return new Date(time).toLocaleDateString(undefined, { dateStyle: "medium" });
}

/**
 * The day in the device's time zone, as a date field wants it: 2026-12-25. The Swedish locale writes days that
 * way.
 */
export function dayOnDevice(time: string | number): string {
  return new Date(time).toLocaleDateString("sv-SE");
}

export function timeInWords(time: string): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

/** A game, a result or an evening. With `playedOn` only the day is known, and `playedAt` must not be shown. */
export interface Played {
  readonly playedAt: string;
  readonly playedOn?: string;
}

/** The day of a game. A date alone is the same day in every time zone. */
export function playedDay({ playedAt, playedOn }: Played): string {
  // A time with no offset is read in the device's zone.
  return dayInWords(playedOn ? `${playedOn}T12:00` : playedAt);
}

/** The day of a game, with its time if that is known. */
export function playedWords(game: Played): string {
  return game.playedOn ? playedDay(game) : timeInWords(game.playedAt);
}

/** Such as "lane 7" or "lanes 7 and 8". */
export function lanesInWords(numbers: readonly number[]): string {
  return `${numbers.length === 1 ? "lane" : "lanes"} ${listed(numbers.map(String))}`;
}

/** Takes the names of a match's teams. One team alone has a bye. */
export function matchInWords([first, second]: readonly string[]): string {
  return second === undefined ? `${first} (bye)` : `${first} v ${second}`;
}
