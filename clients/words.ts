// Wording that the page, the terminal and the outbox share.

import type { MarkedBall } from "../domain/bowling/notation.ts";
import type { Scoring } from "../domain/bowling/scoring.ts";
import type { Game } from "./client/types.ts";

const CALLS: Readonly<Record<string, string>> = { X: "strike", "/": "spare", "-": "miss", F: "foul" };

export function ballInWords({ mark, split, foul, simulated }: MarkedBall, { namedLeaves }: Scoring): string {
  const call = CALLS[mark] ?? namedLeaves?.find((leave) => leave.mark === mark)?.name ?? mark;
  const note = split ? "split" : simulated ? "simulated" : foul && mark !== "F" && "foul";
  return note ? `${call} (${note})` : call;
}

/** Returns, for example, "1 ball" or "3 balls". The noun's plural must be formed with an s, or with es after an x. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : noun.endsWith("x") ? "es" : "s"}`;
}

/** True for the latest game of a party that an alley's desk has taken off its lanes. */
export function hasLostLane({ lanes, series }: Pick<Game, "lanes" | "series">): boolean {
  return lanes?.length === 0 && !series.next;
}
