// Stores an accepted import in an account or an alley, and shows the progress. An import that was stopped or
// cut off can be run again without storing any game twice.

import { useEffect, useState } from "preact/hooks";
import type { PinfallClient } from "../../../client/index.ts";
import {
  type ImportOutcome,
  type ImportPlan,
  type ImportTarget,
  storePlan,
} from "../../../files/games/import.ts";
import { counted } from "../../../words.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { Failure } from "../../shared/controls/attempt.tsx";
import { Button } from "../../shared/controls/button.tsx";
import type { Device } from "../../shared/device.ts";

/** Where an import goes: this device's account, or the alley whose front desk is open on it. */
export interface Destination {
  readonly client: PinfallClient;
  readonly owner: Pick<ImportTarget, "account" | "alley">;
  /**
   * The owner's token, from which the import derives its idempotency keys. It is the same on all of the owner's
   * devices, so importing a file again on any of them stores nothing twice.
   */
  readonly secret: string;
  /** The address of the screen that lists the imported games. */
  readonly address: string;
}

/** Returns undefined if the device has no account, or no open front desk, whichever `into` asks for. */
export function destinationOf({ client, store }: Device, into: "account" | "desk"): Destination | undefined {
  const account = store.account.get();
  const alley = store.alley.get();
  if (into === "account")
    return account && { client, owner: { account: true }, secret: account.token, address: ADDRESSES.account };
  return alley && { client, owner: { alley }, secret: alley.token, address: ADDRESSES.desk };
}

/** How many of the games that have been handled so far ended with each status. */
type StatusCounts = Readonly<Record<ImportOutcome["status"], number>>;

const NO_GAMES: StatusCounts = { stored: 0, "stored before": 0, gone: 0 };

export function ImportProgress({ plan, destination }: { plan: ImportPlan; destination: Destination }) {
  const [counts, setCounts] = useState(NO_GAMES);
  const [stage, setStage] = useState<"running" | "stopped" | "done" | Error>("running");
  useEffect(() => {
    if (stage !== "running") return undefined;
    const stopping = new AbortController();
    const settle = (end: "done" | Error) => stopping.signal.aborted || setStage(end);
    storeGames(plan, destination, stopping.signal, setCounts).then(() => settle("done"), settle);
    return () => stopping.abort();
  }, [stage]);
  const handled = counts.stored + counts["stored before"] + counts.gone;
  if (stage === "done") {
    return (
      <>
        <p role="status">{countsInWords(counts)}</p>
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

async function storeGames(
  plan: ImportPlan,
  { client, secret }: Destination,
  stopping: AbortSignal,
  onProgress: (counts: StatusCounts) => void,
): Promise<void> {
  let counts = NO_GAMES;
  for await (const { status } of storePlan(client, plan, secret)) {
    if (stopping.aborted) return;
    counts = { ...counts, [status]: counts[status] + 1 };
    onProgress(counts);
  }
}

function countsInWords({ stored, "stored before": before, gone }: StatusCounts): string {
  const sentences = [
    `Imported ${counted(stored, "game")}.`,
    before > 0 && `Found ${counted(before, "game")} imported already.`,
    gone > 0 && `Left out ${counted(gone, "game")} imported before, and since deleted or changed.`,
  ];
  return sentences.filter(Boolean).join(" ");
}
