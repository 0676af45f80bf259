// Sorts the board's lanes into what the desk shows as one tile: a lane, or all the lanes that one game is on.

import { expectedFinish, holdsLane } from "../../../domain/alley/party.ts";
import { capitalised } from "../../../domain/capitalised.ts";
import { groupBy } from "../../../domain/group-by.ts";
import { sumOf } from "../../../domain/sum.ts";
import type { BoardLane } from "../../client/index.ts";
import { lanesInWords } from "../shared/words.ts";

/** A party is `between` games while it has games or time left, and `finished` once it has none. */
export type GroupState = "free" | "playing" | "between" | "finished" | "closed";

export interface LaneGroup {
  /** The lowest lane. Each lane of a pair says the same about their party. */
  readonly lane: BoardLane;
  readonly lanes: readonly BoardLane[];
  readonly numbers: readonly number[];
  /** It is `closed` only if it has no party. */
  readonly state: GroupState;
  /** The numbers of those that are closed. */
  readonly closed: readonly number[];
  readonly heldBalls: number;
  /** About when the party will finish, while it has more to bowl. */
  readonly freeAt?: number;
}

export function groupsOf(board: readonly BoardLane[], now: number): LaneGroup[] {
  return [...groupBy(board, ({ gameId, number }) => gameId ?? String(number)).values()].map((lanes) => {
    const lane = lanes[0] as BoardLane;
    return {
      lane,
      lanes,
      numbers: lanes.map(({ number }) => number),
      state: stateOf(lane, now),
      closed: lanes.flatMap(({ closed, number }) => (closed ? number : [])),
      heldBalls: sumOf(lanes.map(({ heldBalls = 0 }) => heldBalls)),
      freeAt: holdsLane(lane, now) ? expectedFinish(lane, lanes.length, now) : undefined,
    };
  });
}

function stateOf(lane: BoardLane, now: number): GroupState {
  if (!lane.gameId) return lane.closed ? "closed" : "free";
  if (lane.status === "playing") return "playing";
  return holdsLane(lane, now) ? "between" : "finished";
}

/** Such as "Lane 7" or "Lanes 7 and 8". */
export function lanesTitle(numbers: readonly number[]): string {
  return capitalised(lanesInWords(numbers));
}

/** An estimate to the minute would look like a promise, and would change with every ball. */
export function roughly({ freeAt = 0, lane }: LaneGroup): number {
  const step = 5 * 60_000;
  return freeAt === Date.parse(lane.endsAt ?? "") ? freeAt : Math.ceil(freeAt / step) * step;
}
