// What is said of each ball, overhead and to a screen reader: what it did, and which ball is next.

import { ordinalBall } from "../../../domain/bowling/notation.ts";
import type { Scoreboard } from "../../../domain/bowling/scoreboard.ts";
import { scoringOf } from "../../../domain/bowling/scoring.ts";
import type { Side } from "../../../domain/bowling/sides.ts";
import type { RecordedBoard } from "../../../domain/league/verdict.ts";
import { ballInWords, counted } from "../../words.ts";
import { frameTitle, headline, playersUp } from "./words.ts";

/** Such as "Frame 3 · second ball", or "Final score". Empty while nobody is up, or two players are. */
export function placeInWords(game: Scoreboard, side?: Side): string {
  if (game.status === "finished") return "Final score";
  const [up, ...others] = playersUp(game, side);
  return up?.next && others.length === 0
    ? `${frameTitle(up.next.frame, scoringOf(game))} · ${ordinalBall(up.next.ball)}`
    : "";
}

export function lastInWords(game: Scoreboard): string {
  const { last, players } = game;
  const player = last && players[last.player - 1];
  const ball = last && player?.frames[last.frame - 1]?.balls[last.ball - 1];
  return player && ball ? `${player.name}: ${ballInWords(ball, scoringOf(game))}` : "";
}

/** Announces each ball, and who is up next, to a screen reader. */
export function Commentary({ game }: { game: RecordedBoard }) {
  const { turn } = game;
  const scoring = scoringOf(game);
  const place =
    turn &&
    `${frameTitle(turn.frame, scoring)}, ${ordinalBall(turn.ball)}, ${counted(turn.pinsUp, scoring.words.pin)} standing`;
  return (
    <p class="unseen commentary" role="status">
      {`${[lastInWords(game), headline(game), place].filter(Boolean).join(". ")}.`}
    </p>
  );
}
