// The fields that pick a lane or a pair, for any form that puts a party on lanes.

import { mateOf } from "../../../domain/alley/seating.ts";
import type { BoardLane } from "../../client/index.ts";
import { Choice, Field } from "../shared/controls/form.tsx";
import { lanesInWords } from "../shared/words.ts";
import { type Desk, hasLane, useDesk } from "./desk.ts";

const NO_LANE = [0, "No lane yet: they wait"] as const;

export interface LaneOrPairProps {
  readonly label: string;
  /** The chosen lane comes first. */
  readonly lanes: readonly number[];
  /** Such as "free" or "in use", for the lane's option. */
  readonly inBrief: (lane: BoardLane) => string;
  readonly mayWait?: boolean;
  readonly onChange: (lanes: readonly number[]) => void;
}

/**
 * A lane that is removed while the form is open stays chosen, so that the server refuses it. Otherwise the form would
 * be sent with no lane, or half a pair.
 */
export function LaneOrPair({ label, lanes, inBrief, mayWait, onChange }: LaneOrPairProps) {
  const desk = useDesk();
  const [number = 0, second] = lanes;
  const mate = second ?? mateOf(number);
  const choose = (chosen: number) =>
    onChange(chosen === 0 ? [] : second && hasLane(desk, mateOf(chosen)) ? [chosen, mateOf(chosen)] : [chosen]);
  const options = desk.lanes.map((lane) => [lane.number, `Lane ${lane.number}: ${inBrief(lane)}`] as const);
  if (!hasLane(desk, number)) options.push([number, `Lane ${number}: removed`]);
  return (
    <div class="fields">
      <Choice
        label={label}
        name="lane"
        options={mayWait ? [...options, NO_LANE] : options}
        value={number}
        onChoose={(to) => choose(Number(to))}
      />
      {number > 0 && (second || hasLane(desk, mate)) && (
        <Field
          label={`Pair with lane ${mate}`}
          type="checkbox"
          checked={second !== undefined}
          onChange={() => onChange(second ? [number] : [number, mate])}
        />
      )}
    </div>
  );
}

/** Returns undefined if the alley has all of the lanes. */
export function removedInWords(desk: Desk, lanes: readonly number[]): string | undefined {
  const removed = lanes.filter((number) => !hasLane(desk, number)).toSorted((one, other) => one - other);
  return removed.length > 0 ? `The alley no longer has ${lanesInWords(removed)}. Choose again.` : undefined;
}
