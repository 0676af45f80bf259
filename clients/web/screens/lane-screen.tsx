// The screen over one lane. It shows whichever game is on the lane, so its address never needs to change.

import type { Lane } from "../../client/index.ts";
import { type WatchedLane, watchLaneSeries } from "../../client/watch-series.ts";
import { useDevice } from "../shared/device.ts";
import type { Connection } from "../shared/live.tsx";
import { useFollowedPatiently } from "../shared/returning.ts";
import { Notice } from "../shared/screen.tsx";
import { PinDiagram } from "../shared/sheet/frame.tsx";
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
  if (gone && lane) return <RemovedLane number={lane.number} />;
  if (gone)
    return <Notice title="No such lane">It is gone, or its link is incomplete. Ask at the front desk.</Notice>;
  if (!lane) return <Notice title={offline ? "Waiting for the network…" : "Finding the lane…"} />;
  const { number, closed, side, game, heldBalls } = lane;
  // A closed lane goes on showing an unfinished game until the desk moves it. A finished game gives way to the notice.
  if (!game || (closed && game.status === "finished"))
    return <VacantLane lane={lane} connection={connection} />;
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

function RemovedLane({ number }: { number: number }) {
  return (
    <Wall title={`Lane ${number}`} lines={1}>
      <div class="vacant">
        <PinDiagram standing={[]} />
        <h1>Lane {number} is gone</h1>
        <p class="quiet">It was removed. This screen comes back with it.</p>
      </div>
    </Wall>
  );
}

function VacantLane({
  lane: { number, closed, heldBalls },
  connection,
}: {
  lane: Lane;
  connection: Connection;
}) {
  const advice = closed ? "Please do not bowl here." : "Open. Ask at the front desk to bowl.";
  return (
    <Wall title={`Lane ${number}`} lines={1}>
      <div class="vacant">
        <PinDiagram standing={closed ? [] : undefined} />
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
