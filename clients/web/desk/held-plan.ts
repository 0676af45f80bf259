// Works out what becomes of each held ball: the clerk's own choices, and otherwise the order of play.

import { decidePlacing, openToEveryone, type PlacedBall } from "../../../domain/alley/held-balls.ts";
import { evolve, type GameState } from "../../../domain/bowling/game.ts";
import { gameFromScoreboard } from "../../../domain/bowling/preview.ts";
import { scoreboardOf } from "../../../domain/bowling/scoreboard.ts";
import { hasLeft } from "../../../domain/bowling/series.ts";
import { firstUp, type Turn, turnsOf } from "../../../domain/bowling/turn.ts";
import type { Game, HeldBall, Settlement } from "../../client/index.ts";
import { readOutcome } from "../../feed/input.ts";

/**
 * A player's number, or a way not to place a ball now. `ask` is for a ball that is impossible at its turn. It may be a
 * misread of a real ball or no ball at all, and a wrong guess would shift all the later ones.
 */
export type Fate = number | "drop" | "later" | "ask";

export interface BallChoice {
  readonly fate?: Fate;
  /** What really fell, if the pinsetter misread it. */
  readonly text?: string;
}

export interface PlannedBall {
  readonly ball: HeldBall;
  readonly text: string;
  readonly fate: Fate;
  /** The turns at which this ball is possible, given those before it. */
  readonly turns: readonly Turn[];
  readonly placed?: PlacedBall;
}

export interface Plan {
  readonly rows: readonly PlannedBall[];
  /** The game as it would become. */
  readonly sheet?: Game;
  readonly settlement: Settlement;
}

/**
 * Returns the balls to deal with first, as a settlement can place balls in only one game. Those of the party on the
 * lane come before any that were set aside.
 */
export function firstBatchOf(balls: readonly HeldBall[]): HeldBall[] {
  const open = balls.filter(({ resumed }) => !resumed);
  const urgent = open.filter(({ state }) => state !== "set-aside");
  return urgent.length > 0 ? urgent : open.filter(({ gameId }) => gameId === open[0]?.gameId);
}

/** True for a ball that was most likely practice: its lane had no game, or its party's game was over. */
export function isStray({ gameId, state }: HeldBall, games: readonly Game[]): boolean {
  const game = games.find(({ id }) => id === gameId);
  const wasCutOff = state === "set-aside" && game?.players.some(({ ended }) => ended);
  return state !== "waiting" && (gameId === undefined || (game?.status === "finished" && !wasCutOff));
}

/**
 * Returns a ball's default fate: `drop` if it was likely practice, `later` if it is another game's and is not waiting,
 * and otherwise undefined, which gives it to whoever is due.
 */
export function fateOutside(ball: HeldBall, game: Game | undefined, games: readonly Game[]): Fate | undefined {
  if (isStray(ball, games)) return "drop";
  return ball.gameId === game?.id || ball.state === "waiting" ? undefined : "later";
}

/**
 * A ball for which neither `choices` nor `usualFate` has a fate goes to whoever is due. So does one that would usually
 * be dropped, if it follows a placed ball: practice is over once the game has begun.
 */
export function planBalls(
  balls: readonly HeldBall[],
  game: Game | undefined,
  choices: Readonly<Record<string, BallChoice>>,
  usualFate: (ball: HeldBall) => Fate | undefined,
): Plan {
  let state = game && gameFromScoreboard(game);
  const rows: PlannedBall[] = [];
  for (const ball of balls) {
    const followsOn = usualFate(ball) === "drop" && rows.some(({ placed }) => placed);
    const { text = ball.text, fate = followsOn ? undefined : usualFate(ball) } = choices[ball.key] ?? {};
    // Once a ball is left open, none after it may be placed, or it would take that ball's turn.
    const isBlocked = rows.some((earlier) => earlier.fate === "later" || earlier.fate === "ask");
    const row = planBall(ball, text, fate, isBlocked ? undefined : state, playersFor(ball, game));
    const event = state && row.placed && decidePlacing(state, [row.placed]);
    if (state && event?.ok) state = evolve(state, event.value);
    rows.push(row);
  }
  return {
    rows,
    sheet: game && state && { ...game, ...scoreboardOf(state) },
    settlement: settlementOf(rows, game),
  };
}

function planBall(
  ball: HeldBall,
  text: string,
  chosen: Fate | undefined,
  game: GameState | undefined,
  players: readonly number[],
): PlannedBall {
  const placings = (game ? turnsOf(openToEveryone(game)) : []).flatMap((turn) => {
    const placed = game && turn && placingAt(game, turn, ball.key, text);
    return placed ? [{ turn, placed }] : [];
  });
  const wanted = chosen ?? (game && playerDue(game, ball, players)) ?? "later";
  const placed = placings.find(({ turn }) => turn.player === wanted)?.placed;
  const unplaced = game ? "ask" : "later";
  const fate = typeof wanted === "number" && !placed ? unplaced : wanted;
  return { ball, text, fate, turns: placings.map(({ turn }) => turn), placed };
}

/** Returns who may have bowled the ball. A latecomer cannot have bowled one from before they came, but a leaver can. */
function playersFor({ gameId, players }: HeldBall, game?: Game): readonly number[] {
  return (gameId === game?.id && players) || playersIn(game);
}

/** Those who were cut off by the game being ended early count, as their balls were bowled before that. */
function playersIn(game?: Game): number[] {
  return game?.players.flatMap((player) => (hasLeft(player) ? [] : player.number)) ?? [];
}

function placingAt(game: GameState, turn: Turn, key: string, text: string): PlacedBall | undefined {
  const outcome = readOutcome(text, turn);
  const placed = outcome.ok
    ? { key, ...outcome.value, player: turn.player, frame: turn.frame, ball: turn.ball }
    : undefined;
  return placed && decidePlacing(game, [placed]).ok ? placed : undefined;
}

// A ball that the service lost goes only to the place where it had been scored.
function playerDue(game: GameState, { side, place }: HeldBall, players: readonly number[]): number | undefined {
  const turns = turnsOf(openToEveryone(game)).filter((turn, index) => {
    if (place) return turn?.player === place.player && turn.frame === place.frame && turn.ball === place.ball;
    return players.includes(index + 1) && (!side || !turn?.lane || turn.lane === side);
  });
  return firstUp(turns)?.player;
}

function settlementOf(rows: readonly PlannedBall[], game?: Game): Settlement {
  const left = rows.filter(({ fate, ball }) => fate === "later" && ball.state !== "set-aside");
  // The feed goes by the present players. It would skip one who has left, or give a latecomer a ball from before they came.
  const hasLeaver = game?.players.some(hasLeft);
  const hasNewcomer = left.some(({ ball }) => String(playersFor(ball, game)) !== String(playersIn(game)));
  return {
    gameId: game?.id,
    gameVersion: game?.version,
    place: rows.flatMap(({ placed }) => placed ?? []),
    drop: rows.flatMap(({ fate, ball }) => (fate === "drop" ? ball.key : [])),
    resume: left.length > 0 && !hasLeaver && !hasNewcomer,
  };
}
