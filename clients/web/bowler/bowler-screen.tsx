// A bowler's page: their statistics, a chart of their scores, and their games.

import { useState } from "preact/hooks";
import { writeFrame } from "../../../domain/index.ts";
import type { BowlerResult, Period, PinfallClient } from "../../client/index.ts";
import { Pending, useQuery } from "../shared/cache.tsx";
import { hasStatus } from "../shared/controls/attempt.tsx";
import { Button } from "../shared/controls/button.tsx";
import { Notice, Screen } from "../shared/screen.tsx";
import { playedDay } from "../shared/words.ts";
import { Figures, isInPeriod, MissedLeaves, PeriodChoice, periodOf, ScoreChart } from "./statistics.tsx";

const PAGE_SIZE = 100;
const SHORTEST_WAIT_MS = 15_000;
const LONGEST_WAIT_MS = 600_000;

export function BowlerScreen({ id }: { id: string }) {
  const [openedAt] = useState(Date.now);
  const [wanted, setWanted] = useState(PAGE_SIZE);
  const [span, setSpan] = useState("all");
  // The server does not push results, so the page polls. Every read is billed, so the interval grows for as
  // long as the page stays open.
  const waitMs = Math.min(SHORTEST_WAIT_MS + (Date.now() - openedAt) / 4, LONGEST_WAIT_MS);
  const read = useQuery(
    { key: ["bowler", id, span, wanted], read: (client) => readBowler(client, id, periodOf(span), wanted) },
    { everyMs: waitMs, keepPrevious: true },
  );
  if (hasStatus(read.failure, 404))
    return (
      <Notice title="No such bowler">Check the link. Its bowler may also have made this page private.</Notice>
    );
  if (!read.answer) {
    return (
      <Screen title="Bowler">
        <h1>{read.failure ? "The page did not load" : "Adding up…"}</h1>
        {read.failure && <Pending on={read} />}
      </Screen>
    );
  }
  const { stats, results, more } = read.answer;
  const inAverage = results.filter(({ counted }) => counted);
  const rows = results.map((result, index) => (
    <li key={index}>
      <span>{playedDay(result) + (result.counted ? "" : " (not in the average)")}</span>
      <code class="quiet">
        {result.totalOnly ? "total only" : result.frames.map(({ balls }) => writeFrame(balls)).join(" ")}
      </code>
      <b>{result.total}</b>
    </li>
  ));
  return (
    <Screen title={stats.name} layout="wide" tools={<Button onPress={read.refresh}>Refresh</Button>}>
      <div class="spread bowler-head">
        <h1>{stats.name}</h1>
        <PeriodChoice onChoose={setSpan} />
      </div>
      <Pending on={read} />
      <Figures stats={stats} />
      {inAverage.length > 0 && (
        <section class="card">
          <h2>Scores and average</h2>
          <ScoreChart scores={inAverage} />
        </section>
      )}
      <MissedLeaves leaves={stats.missedLeaves} />
      <section class="card">
        <h2>Games</h2>
        {rows.length === 0 ? <p class="quiet">No finished games yet.</p> : <ol class="results">{rows}</ol>}
        {more && <Button onPress={() => setWanted(wanted + PAGE_SIZE)}>Show earlier games</Button>}
      </section>
    </Screen>
  );
}

// Reads the statistics and at least `wanted` results, if the period has that many. They are one query so that
// the figures and the list on screen always change together.
async function readBowler({ alleys }: PinfallClient, id: string, period: Period, wanted: number) {
  const stats = await alleys.getStats(id, period);
  const results: BowlerResult[] = [];
  let cursor: string | undefined;
  do {
    const { items, next } = await alleys.listResults(id, { limit: PAGE_SIZE, cursor });
    const within = items.filter((result) => isInPeriod(period, result));
    results.push(...within);
    // Results come newest first. Once a page ends before the period, so do all later pages.
    cursor = within.at(-1) === items.at(-1) ? next : undefined;
  } while (cursor && results.length < wanted);
  return { stats, results, more: cursor !== undefined };
}
