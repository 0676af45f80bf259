// Moves a game to another lane or pair, in one step.

import { useState } from "preact/hooks";
import type { BoardLane } from "../../client/index.ts";
import { Field, Form, type Submission } from "../shared/controls/form.tsx";
import { lanesShowing, requireStillThere, stateOf, type TakenLane, useDesk } from "./desk.ts";
import { LaneChoice, lanesIn, mateOf } from "./lane-choice.tsx";

interface MoveProps {
  readonly gameId: string;
  /** The lane whose card the user pressed. */
  readonly from?: TakenLane;
  readonly onDone: () => void;
}

export function MoveGame({ gameId, from, onDone }: MoveProps) {
  const desk = useDesk();
  const { alleys } = desk.client;
  const [paired] = useState(lanesShowing(desk, gameId).length > 1);
  const move = async (fields: FormData, { keyed }: Submission) => {
    const placement = { lanes: lanesIn(fields), replace: false };
    if (from) await requireStillThere(desk, from);
    // A broken lane is closed first, so that no other desk starts a game on it the moment that it is free.
    if (from && fields.has("broken")) await alleys.changeLane(desk.ticket, from.number, { closed: true });
    await alleys.setLanes(desk.ticket, gameId, placement, keyed(placement));
  };
  return (
    <Form action="Move game" onSubmit={(...submitted) => desk.change(move(...submitted)).then(onDone)}>
      <p class="quiet">The scores go with the game, and its links go on working.</p>
      <LaneChoice label="To lane" first={firstFree(desk.lanes, paired)} paired={paired} gameId={gameId} />
      {from && !from.closed && (
        <Field label={`Lane ${from.number} is broken: close it`} name="broken" type="checkbox" />
      )}
    </Form>
  );
}

function firstFree(lanes: readonly BoardLane[], paired: boolean): number {
  const isFree = (lane?: BoardLane) => lane !== undefined && stateOf(lane) === "free";
  return lanes.find((lane) => isFree(lane) && (!paired || isFree(mateOf(lanes, lane.number))))?.number ?? 1;
}
