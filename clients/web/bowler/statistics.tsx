// The parts that show a bowler's statistics: the choice of a period and a game, the figures, the chart of scores and the missed leaves.

import { averageOf } from "../../../domain/bowling/average.ts";
import { SCORINGS, type Scoring, type ScoringName } from "../../../domain/bowling/scoring.ts";
import { capitalised } from "../../../domain/capitalised.ts";
import type { Period, Stats } from "../../client/index.ts";
import { counted } from "../../words.ts";
import { type Figure, FigureCards } from "../shared/controls/figures.tsx";
import { Choice } from "../shared/controls/form.tsx";
import { ScoringChoice } from "../shared/creation-fields.tsx";
import { titleUnlessUsual } from "../shared/scoring-title.ts";
import { PinDiagram } from "../shared/sheet/pin-diagram.tsx";
import { deviceZone } from "../shared/time-zone.ts";
import { dayOnDevice, type Played, playedDay } from "../shared/words.ts";

const SPANS = Object.entries({ all: "All time", year: "This year", month: "This month", day: "Today" });
const GRID_STEP = 50;

export function PeriodChoice({ onChoose }: { onChoose: (span: string) => void }) {
  return (
    <div class="period">
      <Choice label="Period" name="period" options={SPANS} onChoose={onChoose} />
    </div>
  );
}

/** Returns the period for a key of `SPANS`, by the calendar and time zone of this device. */
export function periodOf(span: string): Period {
  const today = dayOnDevice(Date.now());
  const from = { year: `${today.slice(0, 4)}-01-01`, month: `${today.slice(0, 7)}-01`, day: today }[span];
  return from ? { from, timeZone: deviceZone() } : {};
}

export function isInPeriod({ from = "" }: Period, { playedAt, playedOn }: Played): boolean {
  return (playedOn ?? dayOnDevice(playedAt)) >= from;
}

/** Needs a bowler's all-time statistics of traditional ten-pin. Returns the games of pins that they have bowled. */
export function scoringsIn({ games, otherScorings = [] }: Stats): readonly ScoringName[] {
  return games > 0 || otherScorings.length === 0 ? ["traditional", ...otherScorings] : otherScorings;
}

/** Shows nothing for a bowler who has bowled only one game of pins. */
export function GameChoice(choice: {
  among: readonly ScoringName[];
  value: ScoringName;
  onChoose: (scoring: ScoringName) => void;
}) {
  if (choice.among.length < 2) return null;
  return (
    <div class="period">
      <ScoringChoice label="Game" {...choice} />
    </div>
  );
}

interface StatsProps {
  readonly stats: Stats;
  readonly scoring: ScoringName;
}

export function Figures({ stats, scoring }: StatsProps) {
  const { words, ballsPerRack } = SCORINGS[scoring];
  const title = titleUnlessUsual({ scoring });
  const own = ballsPerRack === 2 ? twoBallFigures(stats) : threeBallFigures(stats, SCORINGS[scoring]);
  const figures: Figure[] = [
    [
      title ? `${title} average` : "Average",
      stats.average,
      `${counted(stats.pinfall, words.pin)} in ${counted(stats.games, words.game)}`,
    ],
    [`High ${words.game}`, stats.highGame, "without handicap"],
    ["High series", stats.highSeries, `three ${words.game}s in a row`],
    [
      "Strikes",
      percent(stats.strikeRate),
      `${stats.strikes} of ${stats.strikeChances}, best run ${stats.longestStrikeRun}`,
    ],
    ["Spares", percent(stats.spareRate), `${stats.spares} of ${stats.spareChances}`],
    ...own,
  ];
  return <FigureCards figures={figures} />;
}

function threeBallFigures(stats: Stats, { words, namedLeaves }: Scoring): Figure[] {
  const { averageStrikeFill, averageSpareFill } = stats;
  const fills = [
    averageSpareFill !== undefined && `${averageSpareFill.toFixed(1)} on a spare`,
    averageStrikeFill !== undefined && `${averageStrikeFill.toFixed(1)} on a strike`,
  ];
  const left: Figure = [
    `${capitalised(words.pin)}s left`,
    stats.pinsLeftPerGame?.toFixed(1),
    `standing after third balls, per ${words.game}`,
  ];
  const first: Figure = ["First ball", stats.firstBallAverage?.toFixed(2), `${words.pin}s on average`];
  if (namedLeaves)
    return [
      [
        "Middle hits",
        percent(stats.middleHitRate),
        `${stats.middleHits} of ${stats.middleChances} first balls`,
      ],
      left,
      first,
    ];
  return [
    ["Marks", stats.marksPerGame?.toFixed(1), `in a ${words.game}, ${stats.marks} in all`],
    ["Average fill", stats.averageFill?.toFixed(1), fills.filter(Boolean).join(", ")],
    ["Ten-boxes", stats.tenBoxes, "ten in three balls"],
    left,
    first,
  ];
}

function twoBallFigures(stats: Stats): Figure[] {
  return [
    [
      "Opens",
      percent(stats.openRate),
      `${stats.opens} of ${stats.strikes + stats.spareChances}, ${counted(stats.cleanGames, "clean game")}`,
    ],
    ["First ball", stats.firstBallAverage?.toFixed(2), "pins on average"],
    ["Single pins", percent(stats.singlePinRate), `${stats.singlePinSpares} of ${stats.singlePinChances} made`],
    ["Splits", percent(stats.splitRate), `${stats.splitsConverted} of ${stats.splitChances} made`],
  ];
}

export function percent(rate?: number): string | undefined {
  return rate === undefined ? undefined : `${Math.round(rate * 100)}%`;
}

interface Score extends Played {
  readonly total: number;
}

/** `x` and `y` return percentages, so that the chart can stretch while its text and dots keep their size. */
interface Plot {
  readonly games: readonly { readonly total: number; readonly average: number; readonly day: string }[];
  readonly gridLines: readonly number[];
  readonly x: (index: number) => number;
  readonly y: (score: number) => number;
}

/** Draws the scores and their running average, oldest on the left. Needs at least one score, newest first. */
export function ScoreChart({ scores }: { scores: readonly Score[] }) {
  const { games, gridLines, x, y } = plotOf(scores.toReversed());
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
      <ul class="chart-key">
        <li class="dot">score</li>
        <li class="stroke">running average</li>
      </ul>
    </div>
  );
}

function plotOf(scores: readonly Score[]): Plot {
  const totals = scores.map(({ total }) => total);
  const low = Math.max(Math.ceil(Math.min(...totals) / GRID_STEP) - 1, 0) * GRID_STEP;
  const high = Math.max(Math.ceil(Math.max(...totals) / GRID_STEP), 1) * GRID_STEP;
  const averageAt = (index: number) => averageOf(totals.slice(0, index + 1)) ?? 0;
  return {
    games: scores.map((score, at) => ({
      total: score.total,
      average: averageAt(at),
      day: playedDay(score),
    })),
    gridLines: Array.from({ length: (high - low) / GRID_STEP + 1 }, (_, index) => low + index * GRID_STEP),
    x: (index) => (100 * (index + 0.5)) / scores.length,
    y: (score) => (100 * (high - score)) / (high - low),
  };
}

/** How often each named leave came and was spared or, in a game without those, the leaves that were missed most. */
export function Leaves({ stats: { namedLeaves, missedLeaves }, scoring: name }: StatsProps) {
  const scoring = SCORINGS[name];
  const named = namedLeaves
    ?.filter(({ times }) => times > 0)
    .map(({ mark, name, times, chances, converted }) => {
      const [standing, mirrored] = scoring.namedLeaves?.find((leave) => leave.mark === mark)?.standing ?? [];
      const record = `${mirrored ? "on either side, " : ""}spared ${converted} of ${chances}`;
      return { standing, title: `${capitalised(name)} × ${times}`, record };
    });
  const leaves =
    named ??
    missedLeaves.map(({ standing, times, converted }) => ({
      standing,
      title: standing.join("-"),
      record: `made ${converted} of ${times}`,
    }));
  if (leaves.length === 0) return null;
  return (
    <section class="card">
      <h2>{named ? "Left by a first ball" : "Leaves missed most"}</h2>
      <ol class="leaves">
        {leaves.map(({ standing, title, record }) => (
          <li key={title}>
            <PinDiagram scoring={scoring} standing={standing} />
            <b>{title}</b>
            <span class="quiet">{record}</span>
          </li>
        ))}
      </ol>
    </section>
  );
}
