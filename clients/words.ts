// Wording that the page, the terminal and the outbox share.

import type { MarkedBall } from "../domain/bowling/notation.ts";
import type { Game } from "./client/types.ts";

const CALLS: Readonly<Record<string, string>> = { X: "strike", "/": "spare", "-": "miss", F: "foul" };

export function ballInWords({ mark, split, simulated }: MarkedBall): string {
  return (CALLS[mark] ?? mark) + (split ? " (split)" : "") + (simulated ? " (simulated)" : "");
}

/** Returns, for example, "1 ball" or "3 balls". The noun's plural must be formed with an s. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** True for the latest game of a party that an alley's desk has taken off its lanes. */
export function hasLostLane({ lanes, series }: Pick<Game, "lanes" | "series">): boolean {
  return lanes?.length === 0 && !series.next;
}
