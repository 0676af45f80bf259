// What the marks on a scoresheet mean.

import { type LegendEntry, legendOf } from "../../../../domain/bowling/legend.ts";
import { scoringOf } from "../../../../domain/bowling/scoring.ts";
import type { Scoreboard } from "../../../../domain/index.ts";
import { Mark } from "./frame.tsx";

const SIMULATED: LegendEntry = { ball: { mark: "6", simulated: true }, meaning: "simulated" };

export function Legend({ game }: { game: Scoreboard }) {
  const balls = game.players.flatMap(({ frames }) => frames.flatMap((frame) => frame.balls));
  const meanings = legendOf(scoringOf(game)).concat(balls.some(({ simulated }) => simulated) ? SIMULATED : []);
  return (
    <ul class="legend" aria-label="Legend">
      {meanings.map(({ meaning, ball, tenBox }) => (
        <li key={meaning}>
          <Mark ball={ball} tenBox={tenBox} /> {meaning}
        </li>
      ))}
      <li>max: the highest score still possible</li>
    </ul>
  );
}
