// The Lineage screen: how many games were bowled in a range of days, by day and by lane, and the same as a CSV file.

import { ChartColumn, Download } from "lucide-preact";
import { useState } from "preact/hooks";
import {
  csvLineage,
  type DayLineage,
  type DayRange,
  isLineageDay,
  judgeRange,
  lanesOver,
  lineageFileName,
  MAX_LINEAGE_DAYS,
  totalOf,
} from "../../../domain/alley/lineage.ts";
import { times } from "../../../domain/times.ts";
import { Pending, type Query, useQuery } from "../shared/cache.tsx";
import { Button } from "../shared/controls/button.tsx";
import { type Figure, FigureCards } from "../shared/controls/figures.tsx";
import { Field } from "../shared/controls/form.tsx";
import { download } from "../shared/download.ts";
import { alleyKey } from "../shared/queries.ts";
import { useAlleyTime, useNow } from "./alley-time.ts";
import { type Desk, useDesk } from "./desk.ts";
import { BarChart, BarTable, gamesInFigures, highestOf } from "./lineage-chart.tsx";
import { type Bar, barsOver, rangeInWords, rangesUpTo, unitOf } from "./lineage-periods.ts";

const REFRESH_MS = 10 * 60 * 1000;

type RangeName = keyof ReturnType<typeof rangesUpTo>;

/** An answer keeps its range, because it stays on the screen while another range is being read. */
interface Report {
  readonly range: DayRange;
  readonly days: readonly DayLineage[];
}

export function LineageScreen() {
  const desk = useDesk();
  const today = useAlleyTime().dayOf(useNow());
  const [chosen, choose] = useState<RangeName | DayRange>("This week");
  const named = rangesUpTo(today);
  const range = typeof chosen === "string" ? named[chosen] : chosen;
  const fault = faultIn(range, today);
  const read = useQuery(fault ? undefined : reportQuery(desk, range), {
    everyMs: REFRESH_MS,
    keepPrevious: true,
  });
  const isCurrent = read.answer?.range.from === range.from && read.answer.range.to === range.to;
  const report = isCurrent || !(fault || read.failure) ? read.answer : undefined;
  const dayField = (label: string, end: keyof DayRange) => (
    <Field
      label={label}
      type="date"
      value={range[end]}
      onChange={(event) => choose({ ...range, [end]: event.currentTarget.value })}
    />
  );
  return (
    <div class="lineage">
      <header>
        <div>
          <h1>Lineage</h1>
          <p class="quiet" aria-live="polite">
            {report ? rangeInWords(report.range) : "The games that were bowled on the lanes"}
          </p>
        </div>
        <Button
          kind="button primary"
          icon={Download}
          off={!isCurrent}
          onPress={() => report && saveCsv(report)}
        >
          Download CSV
        </Button>
      </header>
      <div class="lineage-range">
        <div class="lineage-choices">
          {(Object.keys(named) as RangeName[]).map((name) => (
            <Button
              key={name}
              pressed={name === chosen}
              onPress={() => (name === chosen ? read.refresh() : choose(name))}
            >
              {name}
            </Button>
          ))}
        </div>
        <div class="lineage-days">
          {dayField("From", "from")}
          {dayField("To", "to")}
        </div>
      </div>
      {fault ? (
        <p class="failure" role="alert">
          {fault}
        </p>
      ) : (
        <Pending on={read} />
      )}
      {report && (
        <div class="lineage-report" aria-busy={!isCurrent}>
          {report.days.length > 0 ? (
            <Bowled report={report} laneCount={desk.alley.laneCount} />
          ) : (
            <NothingBowled />
          )}
        </div>
      )}
    </div>
  );
}

function Bowled({ report: { range, days }, laneCount }: { report: Report; laneCount: number }) {
  const unit = unitOf(range);
  const overTime = barsOver(range, days);
  const byLane = laneBars(days, laneCount);
  const isOneDay = range.from === range.to;
  const { games, frames } = totalOf(days);
  const [best, busiest] = [highestOf(overTime), highestOf(byLane)];
  const figures: Figure[] = [
    ["Games", gamesInFigures(games), `${frames.toLocaleString()} ${frames === 1 ? "frame" : "frames"}`],
    [
      "Games a day",
      days.length > 1 ? gamesInFigures(games / days.length) : undefined,
      `over ${days.length} days of bowling`,
    ],
    [`Best ${unit}`, days.length > 1 ? gamesInFigures(best.games) : undefined, best.title],
    ["Busiest lane", busiest.label, `${gamesInFigures(busiest.games)} games`],
  ];
  return (
    <>
      <FigureCards figures={figures} />
      <BarChart title={`Games by ${isOneDay ? "lane" : unit}`} bars={isOneDay ? byLane : overTime} />
      <div class="lineage-tables">
        <BarTable unit="lane" bars={byLane} />
        {!isOneDay && <BarTable unit={unit} bars={overTime} />}
      </div>
      <p class="quiet">
        A game is ten finished frames by one player. Games that are still being bowled count too.
      </p>
    </>
  );
}

function NothingBowled() {
  return (
    <div class="notice">
      <ChartColumn />
      <p>Nothing was bowled on the lanes then.</p>
    </div>
  );
}

function reportQuery({ ticket, alley }: Desk, range: DayRange): Query<Report> {
  return {
    key: [...alleyKey(ticket.id), "lineage", range.from, range.to, alley.timeZone],
    read: async ({ alleys }) => ({ range, days: (await alleys.getLineage(ticket, range)).days }),
  };
}

function faultIn(range: DayRange, today: string): string | undefined {
  if (![range.from, range.to].every(isLineageDay)) return "Choose the first day and the last.";
  if (judgeRange(range, today).ok) return undefined;
  return range.from > range.to
    ? "The first day is after the last. Change one of them."
    : `Choose at most ${MAX_LINEAGE_DAYS} days at a time.`;
}

/** Has a bar for each lane that stood idle too, and for any that was bowled on before the alley removed it. */
function laneBars(days: readonly DayLineage[], laneCount: number): Bar[] {
  const bowled = new Map(lanesOver(days).map((lane) => [lane.number, lane]));
  return [...new Set([...times(laneCount, (index) => index + 1), ...bowled.keys()])].map((number) => ({
    title: `Lane ${number}`,
    label: String(number),
    ...(bowled.get(number) ?? totalOf([])),
  }));
}

function saveCsv({ range, days }: Report): void {
  download(lineageFileName(range), new Blob([csvLineage(days)], { type: "text/csv" }));
}
