// A bowler's page: their latest games, their statistics, a chart of their scores, and their earlier games.

import { CalendarDays, RefreshCw, Share, UserX, WifiOff } from "lucide-preact";
import { useState } from "preact/hooks";
import type { ScoringName } from "../../../domain/bowling/scoring.ts";
import { writeFrame } from "../../../domain/index.ts";
import type { BowlerResult, Period, PinfallClient } from "../../client/index.ts";
import { ADDRESSES } from "../shared/addresses.ts";
import { Pending, useQuery } from "../shared/cache.tsx";
import { hasStatus } from "../shared/controls/attempt.tsx";
import { Button, LinkButton } from "../shared/controls/button.tsx";
import { DialogButton } from "../shared/controls/dialog.tsx";
import { SharedLinks } from "../shared/links.tsx";
import { titleUnlessUsual } from "../shared/scoring-title.ts";
import { Notice, Screen } from "../shared/screen.tsx";
import { playedDay } from "../shared/words.ts";
import {
  Figures,
  GameChoice,
  isInPeriod,
  Leaves,
  PeriodChoice,
  periodOf,
  ScoreChart,
  scoringsIn,
} from "./statistics.tsx";

const PAGE_SIZE = 100;
const LATEST_GAMES = 3;
const SHORTEST_WAIT_MS = 15_000;
const LONGEST_WAIT_MS = 600_000;

export function BowlerScreen({ id }: { id: string }) {
  const [openedAt] = useState(Date.now);
  const [wanted, setWanted] = useState(PAGE_SIZE);
  const [span, setSpan] = useState("all");
  const [chosen, choose] = useState<ScoringName>();
  // The server does not push results, so the page polls. Every read is billed, so the interval grows for as
  // long as the page stays open.
  const waitMs = Math.min(SHORTEST_WAIT_MS + (Date.now() - openedAt) / 4, LONGEST_WAIT_MS);
  const read = useQuery(
    {
      key: ["bowler", id, span, wanted, chosen],
      read: (client) => readBowler(client, id, periodOf(span), wanted, chosen),
    },
    { everyMs: waitMs, keepPrevious: true },
  );
  if (hasStatus(read.failure, 404))
    return (
      <Notice title="No such bowler" icon={UserX} action={<HomeButton />}>
        Check the link. Its bowler may also have made this page private.
      </Notice>
    );
  if (!read.answer && read.failure)
    return <Notice title="The page did not load" icon={WifiOff} action={<Pending on={read} />} />;
  if (!read.answer) return <Notice title="Adding up…" />;
  const { stats, scoring, scorings, results, more } = read.answer;
  const inAverage = results.filter((result) => result.counted && result.scoring === scoring);
  return (
    <Screen title={stats.name} layout="wide" tools={<Tools id={id} onRefresh={read.refresh} />}>
      <div class="spread bowler-head">
        <h1>
          <bdi>{stats.name}</bdi>
        </h1>
        <GameChoice among={scorings} value={scoring} onChoose={choose} />
        <PeriodChoice onChoose={setSpan} />
      </div>
      <Pending on={read} />
      {results.length === 0 ? (
        <div class="notice">
          <CalendarDays />
          <p>No finished games yet.</p>
        </div>
      ) : (
        <Results title="Latest games" results={results.slice(0, LATEST_GAMES)} />
      )}
      <Figures stats={stats} scoring={scoring} />
      {inAverage.length > 0 && (
        <section class="card">
          <h2>Scores and average</h2>
          <ScoreChart scores={inAverage} />
        </section>
      )}
      <Leaves stats={stats} scoring={scoring} />
      {results.length > LATEST_GAMES && <Results title="Earlier games" results={results.slice(LATEST_GAMES)} />}
      {more && <Button onPress={() => setWanted(wanted + PAGE_SIZE)}>Show earlier games</Button>}
    </Screen>
  );
}

function HomeButton() {
  return (
    <LinkButton kind="button primary" address={ADDRESSES.home}>
      Go to Play
    </LinkButton>
  );
}

function Tools({ id, onRefresh }: { id: string; onRefresh: () => unknown }) {
  const link = { name: "Bowler", address: ADDRESSES.bowler(id), note: "Anyone with this link sees this page." };
  return (
    <>
      <Button icon={RefreshCw} onPress={onRefresh}>
        Refresh
      </Button>
      <DialogButton text="Share" icon={Share}>
        {() => <SharedLinks links={[link]} />}
      </DialogButton>
    </>
  );
}

function Results({ title, results }: { title: string; results: readonly BowlerResult[] }) {
  const rows = results.map((result, index) => (
    <li key={index}>
      <span>
        {[playedDay(result), titleUnlessUsual(result)].filter(Boolean).join(" · ") +
          (result.counted ? "" : " (not in the average)")}
      </span>
      {!result.totalOnly && (
        <code class="quiet">{result.frames.map(({ balls }) => writeFrame(balls)).join(" ")}</code>
      )}
      <b>{result.total}</b>
    </li>
  ));
  return (
    <>
      <h2 class="heading">{title}</h2>
      <ol class="list results">{rows}</ol>
      {results.some(({ counted }) => !counted) && (
        <p class="quiet small-print">
          The average counts only ordinary games: no bumpers, no-tap or simulated balls.
        </p>
      )}
    </>
  );
}

// Reads the statistics and at least `wanted` results, if the period has that many. They are one query so that
// the figures and the list on screen always change together.
async function readBowler(
  { alleys }: PinfallClient,
  id: string,
  period: Period,
  wanted: number,
  chosen?: ScoringName,
) {
  const figures = await readFigures(alleys, id, period, chosen);
  const results: BowlerResult[] = [];
  let cursor: string | undefined;
  do {
    const { items, next } = await alleys.listResults(id, { limit: PAGE_SIZE, cursor });
    const within = items.filter((result) => isInPeriod(period, result));
    results.push(...within);
    // Results come newest first. Once a page ends before the period, so do all later pages.
    cursor = within.at(-1) === items.at(-1) ? next : undefined;
  } while (cursor && results.length < wanted);
  return { ...figures, results, more: cursor !== undefined };
}

// The first read says which games the bowler has. Somebody who bowls only ten-pin, with no period chosen, needs no other.
async function readFigures(alleys: PinfallClient["alleys"], id: string, period: Period, chosen?: ScoringName) {
  const allTime = await alleys.getStats(id);
  const scorings = scoringsIn(allTime);
  const scoring = chosen ?? scorings[0] ?? "traditional";
  const isRead = scoring === "traditional" && !period.from;
  return { scoring, scorings, stats: isRead ? allTime : await alleys.getStats(id, { ...period, scoring }) };
}
