// The parts that show a bowler's statistics: the choice of a period, the chart of scores and the missed leaves.

import { averageOf } from "../../../domain/bowling/average.ts";
import type { BowlerResult, Period, Stats } from "../../client/index.ts";
import { counted } from "../../words.ts";
import { Choice } from "../shared/controls/form.tsx";
import { PinDiagram } from "../shared/sheet/frame.tsx";
import { dayInWords, dayOnDevice } from "../shared/words.ts";

const SPANS = Object.entries({ all: "All time", year: "This year", month: "This month", day: "Today" });
const GRID_STEP = 50;

export function PeriodChoice({ onChoose }: { onChoose: (span: string) => void }) {
  return <Choice label="Period" name="period" options={SPANS} onChoose={onChoose} />;
}

/** Returns the period for a key of `SPANS`, by the calendar and time zone of this device. */
export function periodOf(span: string): Period {
  const today = dayOnDevice(Date.now());
  const from = { year: `${today.slice(0, 4)}-01-01`, month: `${today.slice(0, 7)}-01`, day: today }[span];
  return from ? { from, timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone } : {};
}

export function isInPeriod({ from = "" }: Period, playedAt: string): boolean {
  return dayOnDevice(playedAt) >= from;
}

/** `x` and `y` return percentages, so that the chart can stretch while its text and dots keep their size. */
interface Plot {
  readonly games: readonly { readonly total: number; readonly average: number; readonly day: string }[];
  readonly gridLines: readonly number[];
  readonly x: (index: number) => number;
  readonly y: (score: number) => number;
}

/** Draws the scores and their running average, oldest on the left. Needs at least one result, newest first. */
export function ScoreChart({ results }: { results: readonly BowlerResult[] }) {
  const { games, gridLines, x, y } = plotOf(results.toReversed());
  const first = games[0];
  const last = games.at(-1);
  const summary = `Scores of ${counted(games.length, "game")}. The running average goes from ${first?.average} to ${last?.average}.`;
  return (
    <div class="chart">
      <svg role="img" aria-label={summary}>
        {gridLines.map((level) => (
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
  const low = Math.max(Math.ceil(Math.min(...totals) / GRID_STEP) - 1, 0) * GRID_STEP;
  const high = Math.max(Math.ceil(Math.max(...totals) / GRID_STEP), 1) * GRID_STEP;
  const averageAt = (index: number) => averageOf(totals.slice(0, index + 1)) ?? 0;
  return {
    games: results.map(({ total, playedAt }, at) => ({
      total,
      average: averageAt(at),
      day: dayInWords(playedAt),
    })),
    gridLines: Array.from({ length: (high - low) / GRID_STEP + 1 }, (_, index) => low + index * GRID_STEP),
    x: (index) => (100 * (index + 0.5)) / results.length,
    y: (score) => (100 * (high - score)) / (high - low),
  };
}

/** The leaves that a bowler misses most, as pin diagrams. */
export function MissedLeaves({ leaves }: { leaves: Stats["missedLeaves"] }) {
  const diagrams = leaves.map(({ standing, times, converted }) => (
    <li key={standing.join()}>
      <PinDiagram standing={standing} />
      <b>{standing.join("-")}</b>
      <span class="quiet">{`made ${converted} of ${times}`}</span>
    </li>
  ));
  return (
    <section class="card">
      <h2>Leaves missed most</h2>
      {leaves.length > 0 && <ol class="leaves">{diagrams}</ol>}
      {leaves.length === 0 && (
        <p class="quiet">None yet. A leave is known when it is tapped on the pin deck.</p>
      )}
    </section>
  );
}
