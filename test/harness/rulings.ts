// Shorthands for building and reading a game of bowling with the domain alone.

import { decideBowls } from "../../domain/bowling/bowl.ts";
import { evolve, startGame } from "../../domain/bowling/game.ts";
import { writeFrame } from "../../domain/bowling/notation.ts";
import { scoreboardOf } from "../../domain/bowling/scoreboard.ts";
import { judgeSetup } from "../../domain/bowling/setup.ts";

export function given(ruling) {
  if (!ruling.ok) throw new Error(ruling.detail);
  return ruling.value;
}

export function gameOf(players, bowls = [], options = {}) {
  const entrants = players.map((player) => (typeof player === "string" ? { name: player } : player));
  return bowlOn(startGame(given(judgeSetup({ players: entrants, ...options }))), bowls);
}

export function bowlOn(game, bowls) {
  return bowls.reduce(
    (now, bowl) => evolve(now, given(decideBowls(now, [typeof bowl === "number" ? { pins: bowl } : bowl]))),
    game,
  );
}

export const misses = (frames) => Array(2 * frames).fill(0);
export const marksOf = (card) =>
  card.frames
    .map(({ balls }) => writeFrame(balls))
    .join(" ")
    .trim();
export const scoresOf = (card) => card.frames.map(({ score }) => score);

export const after = (game, decide, ...asked) => evolve(game, given(decide(game, ...asked)));
export const sheetOf = (game) => scoreboardOf(game).players.map(marksOf);
