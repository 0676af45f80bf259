// Statistics as a grid of cards. A figure with no value, such as a split rate before any split, shows as a
// dash.

import type { Stats } from "../../../client/index.ts";
import { counted } from "../../../words.ts";

export type Figure = readonly [title: string, value: string | number | undefined, note: string];

export function Figures({ stats }: { stats: Stats }) {
  return <FigureCards figures={figuresOf(stats)} />;
}

export function FigureCards({ figures }: { figures: readonly Figure[] }) {
  const cards = figures.map(([title, value, note]) => (
    <div key={title} class="card">
      <dt>{title}</dt>
      <dd class="figure">{value ?? "–"}</dd>
      <dd class="quiet">{note}</dd>
    </div>
  ));
  return <dl class="figures">{cards}</dl>;
}

function figuresOf(stats: Stats): Figure[] {
  return [
    ["Average", stats.average, `${counted(stats.pinfall, "pin")} in ${counted(stats.games, "game")}`],
    ["High game", stats.highGame, counted(stats.cleanGames, "clean game")],
    ["High series", stats.highSeries, "three games in a row"],
    [
      "Strikes",
      percent(stats.strikeRate),
      `${stats.strikes} of ${stats.strikeChances}, best run ${stats.longestStrikeRun}`,
    ],
    ["Spares", percent(stats.spareRate), `${stats.spares} of ${stats.spareChances}`],
    ["Opens", percent(stats.openRate), `${stats.opens} in all`],
    ["First ball", stats.firstBallAverage?.toFixed(2), "pins on average"],
    ["Single pins", percent(stats.singlePinRate), `${stats.singlePinSpares} of ${stats.singlePinChances} made`],
    ["Splits", percent(stats.splitRate), `${stats.splitsConverted} of ${stats.splitChances} made`],
  ];
}

function percent(rate?: number): string | undefined {
  return rate === undefined ? undefined : `${Math.round(rate * 100)}%`;
}
