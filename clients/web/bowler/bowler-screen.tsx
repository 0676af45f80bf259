// A bowler's page: their statistics, their form over time, and their games.

import { useState } from "preact/hooks";
import { writeFrame } from "../../../domain/index.ts";
import type { BowlerResult, Period, PinfallClient } from "../../client/index.ts";
import { Pending } from "../shared/cache.tsx";
import { hasStatus } from "../shared/controls/attempt.tsx";
import { Button } from "../shared/controls/button.tsx";
import { Figures } from "../shared/controls/figures.tsx";
import { Notice, Screen } from "../shared/controls/screen.tsx";
import { useDevice } from "../shared/device.ts";
import { usePolled } from "../shared/old-polling.ts";
import { dayInWords } from "../shared/words.ts";
import { Chart } from "./chart.tsx";
import { MissedLeaves } from "./missed-leaves.tsx";
import { isIn, PeriodChoice, periodOf } from "./period.tsx";

const PAGE = 100;
const SHORTEST_WAIT_MS = 15_000;
const LONGEST_WAIT_MS = 600_000;

export function BowlerScreen({ id }: { id: string }) {
  const { client } = useDevice();
  const [opened] = useState(Date.now);
  const [wanted, setWanted] = useState(PAGE);
  const [span, setSpan] = useState("all");
  // Results are not pushed, and each reading is billed. So the longer the page is left open, the less often it asks.
  const waitMs = Math.min(SHORTEST_WAIT_MS + (Date.now() - opened) / 4, LONGEST_WAIT_MS);
  const read = usePolled(() => readBowler(client, id, periodOf(span), wanted), waitMs, { on: [span, wanted] });
  if (hasStatus(read.failure, 404))
    return <Notice title="No such bowler">Ask the front desk for the link.</Notice>;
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
      <span>{dayInWords(result.playedAt) + (result.counted ? "" : " (not in the average)")}</span>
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
          <Chart results={inAverage} />
        </section>
      )}
      <MissedLeaves leaves={stats.missedLeaves} />
      <section class="card">
        <h2>Games</h2>
        {rows.length === 0 ? <p class="quiet">No finished games yet.</p> : <ol class="results">{rows}</ol>}
        {more && <Button onPress={() => setWanted(wanted + PAGE)}>Show earlier games</Button>}
      </section>
    </Screen>
  );
}

// The figures and the games are read together, so that they agree.
async function readBowler({ alleys }: PinfallClient, id: string, period: Period, wanted: number) {
  const stats = await alleys.getStats(id, period);
  const results: BowlerResult[] = [];
  let cursor: string | undefined;
  do {
    const { items, next } = await alleys.listResults(id, { limit: PAGE, cursor });
    const within = items.filter(({ playedAt }) => isIn(period, playedAt));
    results.push(...within);
    // The newest come first, so after one that is too old there are no more.
    cursor = within.length === items.length ? next : undefined;
  } while (cursor && results.length < wanted);
  return { stats, results, more: cursor !== undefined };
}
