// What the marks on a scoresheet mean.

import type { Scoreboard } from "../../../../domain/index.ts";
import { Mark } from "./frame.tsx";

const MEANINGS = [
  ["strike", { mark: "X" }],
  ["spare", { mark: "/" }],
  ["split", { mark: "8", split: true }],
  ["miss", { mark: "-" }],
  ["foul", { mark: "F" }],
] as const;
const SIMULATED = ["simulated", { mark: "6", simulated: true }] as const;

export function Legend({ game }: { game: Scoreboard }) {
  const balls = game.players.flatMap(({ frames }) => frames.flatMap((frame) => frame.balls));
  const meanings = balls.some(({ simulated }) => simulated) ? [...MEANINGS, SIMULATED] : MEANINGS;
  return (
    <ul class="legend" aria-label="Legend">
      {meanings.map(([meaning, ball]) => (
        <li key={meaning}>
          <Mark ball={ball} /> {meaning}
        </li>
      ))}
      <li>max: the highest score still possible</li>
    </ul>
  );
}
