// A chart of a bowler's scores and running average, oldest on the left.

import { averageOf } from "../../../domain/bowling/average.ts";
import type { BowlerResult } from "../../client/index.ts";
import { counted } from "../../words.ts";
import { dayInWords } from "../shared/words.ts";

const STEP = 50;

/** Places are percentages, so that the chart stretches while its text and dots do not. */
interface Plot {
  readonly games: readonly { readonly total: number; readonly average: number; readonly day: string }[];
  readonly levels: readonly number[];
  readonly x: (index: number) => number;
  readonly y: (score: number) => number;
}

/** Needs at least one result, newest first. */
export function Chart({ results }: { results: readonly BowlerResult[] }) {
  const { games, levels, x, y } = plotOf(results.toReversed());
  const first = games[0];
  const last = games.at(-1);
  const summary = `Scores of ${counted(games.length, "game")}. The running average goes from ${first?.average} to ${last?.average}.`;
  return (
    <div class="chart">
      <svg role="img" aria-label={summary}>
        {levels.map((level) => (
          <g key={level}>
            <line x2="100%" y1={`${y(level)}%`} y2={`${y(level)}%`} />
            <text x="-8" y={`${y(level)}%`} dy="4">
              {level}
            </text>
          </g>
        ))}
        {games.map(({ total, day }, index) => (
          <circle key={x(index)} cx={`${x(index)}%`} cy={`${y(total)}%`} r={games.length > 50 ? 3 : 4.5}>
            <title>{`${day}: ${total}`}</title>
          </circle>
        ))}
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <polyline points={games.map(({ average }, index) => `${x(index)},${y(average)}`).join(" ")} />
        </svg>
      </svg>
      <p class="spread">
        <span>{first?.day}</span>
        <span>{last?.day}</span>
      </p>
      <ul class="legend">
        <li class="dot">score</li>
        <li class="stroke">running average of these games</li>
      </ul>
    </div>
  );
}

function plotOf(results: readonly BowlerResult[]): Plot {
  const totals = results.map(({ total }) => total);
  const low = Math.max(Math.ceil(Math.min(...totals) / STEP) - 1, 0) * STEP;
  const high = Math.max(Math.ceil(Math.max(...totals) / STEP), 1) * STEP;
  const averageAt = (index: number) => averageOf(totals.slice(0, index + 1)) ?? 0;
  return {
    games: results.map(({ total, playedAt }, at) => ({
      total,
      average: averageAt(at),
      day: dayInWords(playedAt),
    })),
    levels: Array.from({ length: (high - low) / STEP + 1 }, (_, index) => low + index * STEP),
    x: (index) => (100 * (index + 0.5)) / results.length,
    y: (score) => (100 * (high - score)) / (high - low),
  };
}
