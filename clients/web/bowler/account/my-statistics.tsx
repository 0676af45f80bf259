// The account's statistics, over a period of this device's own calendar.

import { useEffect, useState } from "preact/hooks";
import type { Account } from "../../../client/index.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { Failure } from "../../shared/controls/attempt.tsx";
import { Figures } from "../../shared/controls/figures.tsx";
import { useDevice } from "../../shared/device.ts";
import { usePolled } from "../../shared/old-polling.ts";
import { PeriodChoice, periodOf } from "../period.tsx";

// A result follows its game's last ball by a moment, so the first answer may lack it. It asks once more.
const AGAIN_MS = 4000;

export function MyStatistics({ account: { bowlerId } }: { account: Account }) {
  const { alleys } = useDevice().client;
  const [span, setSpan] = useState("all");
  const [settled, setSettled] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(true), AGAIN_MS);
    return () => clearTimeout(timer);
  }, []);
  const { answer, failure } = usePolled(
    async () => ({ span, stats: await alleys.getStats(bowlerId, periodOf(span)) }),
    undefined,
    { retryMs: AGAIN_MS, on: [span, settled] },
  );
  const stats = answer?.span === span ? answer.stats : undefined;
  return (
    <section class="my-statistics">
      <div class="spread">
        <h2>My statistics</h2>
        <PeriodChoice onChoose={setSpan} />
      </div>
      {!stats && <Failure of={failure} />}
      {stats?.games === 0 && <p class="card quiet">No finished game counts here yet.</p>}
      {stats && stats.games > 0 && (
        <>
          <Figures stats={stats} />
          <a class="button" href={ADDRESSES.bowler(bowlerId)}>
            Form and missed leaves
          </a>
        </>
      )}
    </section>
  );
}
