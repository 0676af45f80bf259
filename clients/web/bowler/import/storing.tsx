// Stores an accepted plan, with its progress. It can be stopped or cut off, and run again without doubling a game.

import { useEffect, useState } from "preact/hooks";
import { type Plan, type Stored, storePlan } from "../../../files/index.ts";
import { counted } from "../../../words.ts";
import { Failure } from "../../shared/controls/attempt.tsx";
import { Button } from "../../shared/controls/button.tsx";
import type { Destination } from "./destination.ts";

type Tally = Readonly<Record<Stored["status"], number>>;

const NONE: Tally = { stored: 0, "stored before": 0, gone: 0 };

export function Storing({ plan, destination }: { plan: Plan; destination: Destination }) {
  const [tally, setTally] = useState(NONE);
  const [stage, setStage] = useState<"running" | "stopped" | "done" | Error>("running");
  useEffect(() => {
    if (stage !== "running") return undefined;
    const stopping = new AbortController();
    const settle = (end: "done" | Error) => stopping.signal.aborted || setStage(end);
    store(plan, destination, stopping.signal, setTally).then(() => settle("done"), settle);
    return () => stopping.abort();
  }, [stage]);
  const handled = tally.stored + tally["stored before"] + tally.gone;
  if (stage === "done") {
    return (
      <>
        <p role="status">{tallyInWords(tally)}</p>
        <a class="button primary" href={destination.address}>
          Done
        </a>
      </>
    );
  }
  return (
    <>
      <progress aria-label="Games imported" max={plan.games.length} value={handled} />
      <p>{`${handled} of ${counted(plan.games.length, "game")}. ${stage === "running" ? "Keep this page open." : "Stopped."}`}</p>
      {stage instanceof Error && <Failure of={stage} />}
      <Button onPress={() => setStage(stage === "running" ? "stopped" : "running")}>
        {stage === "running" ? "Stop" : "Go on"}
      </Button>
    </>
  );
}

async function store(
  plan: Plan,
  { client, secret }: Destination,
  stopping: AbortSignal,
  onProgress: (tally: Tally) => void,
): Promise<void> {
  let tally = NONE;
  for await (const { status } of storePlan(client, plan, secret)) {
    if (stopping.aborted) return;
    tally = { ...tally, [status]: tally[status] + 1 };
    onProgress(tally);
  }
}

function tallyInWords({ stored, "stored before": before, gone }: Tally): string {
  const sentences = [
    `Imported ${counted(stored, "game")}.`,
    before > 0 && `Found ${counted(before, "game")} imported already.`,
    gone > 0 && `Left out ${counted(gone, "game")} imported before, and since deleted or changed.`,
  ];
  return sentences.filter(Boolean).join(" ");
}
