// The screen over one lane. It shows whichever game is on the lane, so its address never needs to change.

import { useEffect } from "preact/hooks";
import { type Scoring, type ScoringName, scoringOf } from "../../../domain/bowling/scoring.ts";
import type { Lane } from "../../client/index.ts";
import { type WatchedLane, watchLaneSeries } from "../../client/watch-series.ts";
import { useAttempt } from "../shared/controls/attempt.tsx";
import { useDevice, useStore } from "../shared/device.ts";
import type { Connection } from "../shared/live.tsx";
import { useFollowedPatiently } from "../shared/returning.ts";
import { Notice } from "../shared/screen.tsx";
import { PinDiagram } from "../shared/sheet/pin-diagram.tsx";
import { Overhead } from "./overhead.tsx";
import { TroubleSign } from "./signs.tsx";
import { Wall } from "./wall.tsx";

export function LaneScreen({ id }: { id: string }) {
  const { client } = useDevice();
  const followed = useFollowedPatiently<WatchedLane>((onChange, settings) =>
    watchLaneSeries(client, id, { ...settings, onChange }),
  );
  const { state: { lane, series } = {}, gone, connection } = followed;
  const offline = connection === "offline";
  const scoring = useLastScoring(lane?.game?.scoring);
  if (gone && lane) return <RemovedLane number={lane.number} scoring={scoring} />;
  if (gone)
    return <Notice title="No such lane">It is gone, or its link is incomplete. Ask at the front desk.</Notice>;
  if (!lane) return <Notice title={offline ? "Waiting for the network…" : "Finding the lane…"} />;
  const { number, closed, side, game, heldBalls } = lane;
  // A closed lane goes on showing an unfinished game until the desk moves it. A finished game gives way to the notice.
  if (!game || (closed && game.status === "finished"))
    return <VacantLane lane={lane} scoring={scoring} connection={connection} />;
  return (
    <Overhead
      key={game.id}
      game={game}
      series={series}
      connection={connection}
      lane={number}
      side={side}
      closed={closed}
      heldBalls={heldBalls}
    />
  );
}

// A lane does not say which pins it has, so a vacant one is drawn with those of the last game that this screen showed.
function useLastScoring(shown?: ScoringName): Scoring {
  const last = useStore().onDevice<ScoringName>("pinfall.lane-scoring");
  const scoring = shown ?? last.get();
  const { run } = useAttempt();
  useEffect(() => void (shown && run(() => last.set(shown))), [shown]);
  return scoringOf({ scoring });
}

function RemovedLane({ number, scoring }: { number: number; scoring: Scoring }) {
  return (
    <Wall title={`Lane ${number}`} lines={1}>
      <div class="vacant">
        <PinDiagram scoring={scoring} standing={[]} />
        <h1>Lane {number} is gone</h1>
        <p class="quiet">It was removed. This screen comes back with it.</p>
      </div>
    </Wall>
  );
}

function VacantLane({
  lane: { number, closed, heldBalls },
  scoring,
  connection,
}: {
  lane: Lane;
  scoring: Scoring;
  connection: Connection;
}) {
  const advice = closed ? "Please do not bowl here." : "Open. Ask at the front desk to bowl.";
  return (
    <Wall title={`Lane ${number}`} lines={1}>
      <div class="vacant">
        <PinDiagram scoring={scoring} standing={closed ? [] : undefined} />
        <h1>
          Lane {number}
          {closed && " is closed"}
        </h1>
        <p class="quiet">{advice}</p>
      </div>
      <TroubleSign connection={connection} heldBalls={heldBalls} />
    </Wall>
  );
}
