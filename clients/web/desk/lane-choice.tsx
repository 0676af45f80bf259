// Picks a lane or a pair for a game, and says what is in the way there.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { BoardLane } from "../../client/index.ts";
import { counted } from "../../words.ts";
import { Choice, Field } from "../shared/controls/form.tsx";
import { namesIn } from "../shared/words.ts";
import { type Desk, gameAsRead, gamesLeft, stateOf, useDesk } from "./desk.ts";

interface LaneChoiceProps {
  readonly label: string;
  readonly first: number;
  readonly paired?: boolean;
  /** The game that is being moved, which is not in its own way. */
  readonly gameId?: string;
  /** Shown while a pair is chosen. */
  readonly children?: ComponentChildren;
}

export function LaneChoice({ label, first, paired = false, gameId, children }: LaneChoiceProps) {
  const desk = useDesk();
  const [number, setNumber] = useState(first);
  const [pair, setPair] = useState(paired);
  const mate = mateOf(desk.lanes, number);
  const chosen = desk.lanes.filter((lane) => lane.number === number || (pair && lane === mate));
  const obstacles = chosen.map((lane) => (gameId && lane.gameId === gameId ? "" : obstacleOn(desk, lane)));
  const options = desk.lanes.map((lane) => [lane.number, `Lane ${lane.number}: ${stateOf(lane)}`] as const);
  return (
    <>
      <div class="fields">
        <Choice
          label={label}
          name="lane"
          options={options}
          value={number}
          onChoose={(to) => setNumber(Number(to))}
        />
        {mate && (
          <Field
            label={`Pair with lane ${mate.number}`}
            name="lane"
            type="checkbox"
            value={mate.number}
            checked={pair}
            onChange={() => setPair(!pair)}
          />
        )}
      </div>
      {mate && pair && children}
      <output class="banner">{obstacles.filter(Boolean).join(" ")}</output>
    </>
  );
}

export function lanesIn(fields: FormData): number[] {
  return fields.getAll("lane").map(Number);
}

/** A pair is an odd lane and the even one after it. */
export function mateOf(lanes: readonly BoardLane[], number: number): BoardLane | undefined {
  return lanes.find((lane) => lane.number === number + (number % 2 ? 1 : -1));
}

// The server refuses a closed lane and a game in play. It would let a party lose its lane between two games.
function obstacleOn({ alley }: Desk, lane: BoardLane): string {
  const { number, closed, status, players = [] } = lane;
  const left = gamesLeft(gameAsRead(alley, lane));
  if (closed) return `Lane ${number} is closed.`;
  if (status === "playing") return `Lane ${number} is in use by ${namesIn({ players })}.`;
  return left ? `The party on lane ${number} has ${counted(left, "game")} left, and would lose the lane.` : "";
}
