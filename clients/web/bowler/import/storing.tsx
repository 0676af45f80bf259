// Stores an accepted import, and shows its progress and then what it did. An import that was stopped or cut off
// goes on from where it was.

import { CircleCheck, Pause, Play } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { countsInWords } from "../../../files/games/preview.ts";
import { Failure } from "../../shared/controls/attempt.tsx";
import { Button, LinkButton } from "../../shared/controls/button.tsx";
import type { Destination } from "./destination.ts";
import type { Importer } from "./importer.ts";
import type { Progress } from "./orders.ts";
import type { Accepted } from "./preview.tsx";
import { UndoButton } from "./undo.tsx";

type Stage = "running" | "stopping" | "stopped" | "stored" | Error;

interface StoringProps {
  readonly importer: Importer;
  readonly destination: Destination;
  readonly accepted: Accepted;
  readonly onUndone: () => void;
}

export function Storing({ importer, destination, accepted, onUndone }: StoringProps) {
  const { stage, percent, counts, importId, start, stop } = useStoring(importer, destination, accepted);
  const undo = importId && <UndoButton importId={importId} destination={destination} onUndone={onUndone} />;
  const isRunning = stage === "running" || stage === "stopping";
  if (stage === "stored") {
    return (
      <>
        <div class="import-verdict done" role="status">
          <CircleCheck />
          <h3>Imported</h3> <p>{countsInWords(counts)}</p>
        </div>
        <LinkButton kind="button primary" address={destination.games.address} replaces>
          {destination.games.text}
        </LinkButton>
        {undo}
      </>
    );
  }
  return (
    <>
      <progress aria-label="Imported so far" max={100} value={percent} />
      <div class="spread">
        <p role="status">{isRunning ? "Importing. Keep this page open." : "The import is not finished."}</p>
        <b class="import-percent">{Math.floor(percent)}%</b>
      </div>
      {stage instanceof Error && <Failure of={stage} />}
      <Button
        kind={isRunning ? "button" : "button primary"}
        icon={isRunning ? Pause : Play}
        off={stage === "stopping"}
        onPress={isRunning ? stop : start}
      >
        {isRunning ? "Stop" : "Go on"}
      </Button>
      {!isRunning && undo}
    </>
  );
}

interface Stored {
  readonly percent: number;
  readonly counts: Accepted["counts"];
  readonly importId?: string;
}

function useStoring(importer: Importer, destination: Destination, accepted: Accepted) {
  const [stage, setStage] = useState<Stage>("running");
  const [stored, setStored] = useState<Stored>({ percent: 0, counts: accepted.counts });
  const start = async () => {
    // A run that goes on has only the rest of the work, and finds the earlier run's games "already there".
    const goesOn = stage !== "running";
    const note = ({ done, total, counts, importId = stored.importId }: Progress) => {
      const percent = stored.percent + (100 - stored.percent) * (total > 0 ? done / total : 1);
      setStored({ percent, counts: goesOn ? accepted.counts : counts, importId });
    };
    setStage("running");
    destination.refresh();
    setStage(await importer.store(accepted.removeMissing, note).catch((failure: Error) => failure));
    destination.refresh();
  };
  const stop = () => {
    setStage("stopping");
    importer.stop();
  };
  useEffect(() => void start(), []);
  return { ...stored, stage, start, stop };
}
