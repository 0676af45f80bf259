// Draws lineage as a bar chart, and as a table. Sizes are SVG attributes, as the page may have no inline style.

import { totalOf } from "../../../domain/alley/lineage.ts";
import { times } from "../../../domain/times.ts";
import type { Bar } from "./lineage-periods.ts";

/** This many labels are shown however narrow the chart is. */
const FEWEST_LABELS = 6;

const MOST_LINES = 5;

export function gamesInFigures(games: number): string {
  return games.toLocaleString(undefined, { minimumFractionDigits: 1, maximumFractionDigits: 1 });
}

/** Needs at least one bar. Returns the first of the highest. */
export function highestOf(bars: readonly Bar[]): Bar {
  return bars.reduce((best, bar) => (bar.frames > best.frames ? bar : best));
}

// The SVG has no viewBox, so its shapes stretch with the card while its text keeps the reader's size.
export function BarChart({ title, bars }: { title: string; bars: readonly Bar[] }) {
  const best = highestOf(bars);
  const step = stepFor(best.games);
  const lines = Math.ceil(best.games / step);
  const yOf = (games: number) => `${100 - (100 * games) / (lines * step)}%`;
  const xOf = (slots: number) => `${(100 * slots) / bars.length}%`;
  const width = Math.min(0.7, bars.length / 12);
  const labelEvery = Math.ceil(bars.length / FEWEST_LABELS);
  const roomForLabels = roomFor(bars.map(({ label }) => label));
  const roomForValues = roomFor(bars.map(({ games }) => gamesInFigures(games)));
  const summary = `${title}. The most was ${gamesInFigures(best.games)}, for ${best.title}. A table below has every figure.`;
  return (
    <section class="card lineage-chart">
      <h2>{title}</h2>
      <svg role="img" aria-label={summary}>
        {times(lines + 1, (line) => (
          <g key={line} class="scale">
            <line x1="0" x2="100%" y1={yOf(line * step)} y2={yOf(line * step)} />
            <text x="-8" y={yOf(line * step)}>
              {(line * step).toLocaleString()}
            </text>
          </g>
        ))}
        {bars.map((bar, index) => (
          <g key={index} class={bar.frames === best.frames ? "best" : undefined}>
            <title>{`${bar.title}: ${gamesInFigures(bar.games)} games`}</title>
            <rect
              x={xOf(index + (1 - width) / 2)}
              y={yOf(bar.games)}
              width={xOf(width)}
              height={`${(100 * bar.games) / (lines * step)}%`}
              rx="3"
            />
            <text class="value" data-room={roomForValues} x={xOf(index + 0.5)} y={yOf(bar.games)} dy="-0.5em">
              {bar.frames > 0 && gamesInFigures(bar.games)}
            </text>
            <text
              x={xOf(index + 0.5)}
              y="100%"
              dy="1.5em"
              data-room={index % labelEvery === 0 ? undefined : roomForLabels}
            >
              {bar.label}
            </text>
          </g>
        ))}
      </svg>
    </section>
  );
}

export function BarTable({ unit, bars }: { unit: string; bars: readonly Bar[] }) {
  const most = highestOf(bars).frames;
  const { games, frames } = totalOf(bars);
  const rows = bars.map((bar) => (
    <tr key={bar.title} class={bar.frames === 0 ? "quiet" : undefined}>
      <th scope="row">{bar.title}</th>
      <td class="share" aria-hidden="true">
        <svg aria-hidden="true">
          <rect width={`${(100 * bar.frames) / most}%`} height="100%" rx="4" />
        </svg>
      </td>
      <td>{gamesInFigures(bar.games)}</td>
      <td>{bar.frames.toLocaleString()}</td>
    </tr>
  ));
  return (
    <section class="card lineage-table">
      <table aria-label={`By ${unit}`}>
        <thead>
          <tr>
            <th scope="col">By {unit}</th>
            <td class="share" aria-hidden="true" />
            <th scope="col">Games</th>
            <th scope="col">Frames</th>
          </tr>
        </thead>
        <tbody>{rows}</tbody>
        <tfoot>
          <tr>
            <th scope="row">Total</th>
            <td class="share" aria-hidden="true" />
            <td>{gamesInFigures(games)}</td>
            <td>{frames.toLocaleString()}</td>
          </tr>
        </tfoot>
      </table>
    </section>
  );
}

/** Returns how wide a chart must be for these texts to stand side by side, which the stylesheet checks. */
function roomFor(texts: readonly string[]): "any" | "medium" | "wide" | "never" {
  const letters = texts.length * Math.max(...texts.map(({ length }) => length));
  if (letters <= 38) return "any";
  if (letters <= 100) return "medium";
  return letters <= 155 ? "wide" : "never";
}

/** Returns how many games apart the scale's lines are: 1, 2 or 5 times a power of ten. */
function stepFor(most: number): number {
  const least = Math.max(1, most / MOST_LINES);
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((digit) => digit * power >= least) ?? 10);
}
