// Stores an accepted import, and shows its progress and then what it did. An import that was stopped or cut off
// goes on from where it was.

import { useEffect, useState } from "preact/hooks";
import { countsInWords } from "../../../files/games/import.ts";
import { Failure } from "../../shared/controls/attempt.tsx";
import { Button } from "../../shared/controls/button.tsx";
import type { Destination } from "./destination.ts";
import type { Importer } from "./importer.ts";
import type { Progress } from "./orders.ts";
import { UndoButton } from "./undo.tsx";

type Stage = "running" | "stopping" | "stopped" | "stored" | Error;

interface StoringProps {
  readonly importer: Importer;
  readonly destination: Destination;
  readonly removeMissing: boolean;
  readonly onUndone: () => void;
}

export function Storing({ importer, destination, removeMissing, onUndone }: StoringProps) {
  const { stage, progress, start, stop } = useStoring(importer, destination, removeMissing);
  const undo = progress?.importId && (
    <UndoButton importId={progress.importId} destination={destination} onUndone={onUndone} />
  );
  const isRunning = stage === "running" || stage === "stopping";
  if (stage === "stored") {
    return (
      <>
        <div class="import-verdict done" role="status">
          <h3>Imported</h3> <p>{progress && countsInWords(progress.counts)}</p>
        </div>
        <a class="button primary" href={destination.games.address}>
          {destination.games.text}
        </a>
        {undo}
      </>
    );
  }
  return (
    <>
      <progress aria-label="Imported so far" max={progress?.total} value={progress?.done ?? 0} />
      <div class="spread">
        <p role="status">{isRunning ? "Importing. Keep this page open." : "The import is not finished."}</p>
        {progress && <b class="import-percent">{Math.floor((100 * progress.done) / (progress.total || 1))}%</b>}
      </div>
      {stage instanceof Error && <Failure of={stage} />}
      <Button
        kind={isRunning ? "button" : "button primary"}
        off={stage === "stopping"}
        onPress={isRunning ? stop : start}
      >
        {isRunning ? "Stop" : "Go on"}
      </Button>
      {!isRunning && undo}
    </>
  );
}

function useStoring(importer: Importer, destination: Destination, removeMissing: boolean) {
  const [stage, setStage] = useState<Stage>("running");
  const [progress, setProgress] = useState<Progress>();
  const start = async () => {
    setStage("running");
    destination.refresh();
    setStage(await importer.store(removeMissing, setProgress).catch((failure: Error) => failure));
    destination.refresh();
  };
  const stop = () => {
    setStage("stopping");
    importer.stop();
  };
  useEffect(() => void start(), []);
  return { stage, progress, start, stop };
}
