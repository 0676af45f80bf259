// Keeps a form that was left open from replacing, unseen, a week that somebody else has changed.

import { useState } from "preact/hooks";
import type { League, WeekPlan } from "../../../client/index.ts";
import { useOffice } from "./office.ts";

/** Gives what to call before each save. It throws once for each change that this form did not make. */
export function useWeekGuard(number: number): (plan: WeekPlan) => Promise<void> {
  const { league, reread } = useOffice();
  const [known] = useState(() => new Set([textOf(weekIn(league, number))]));
  return async (plan) => {
    const present = textOf(weekIn(await reread(), number));
    const isNews = !known.has(present);
    // Its own plan is known too, as a save may be stored and lose its reply.
    known.add(present).add(textOf(plan));
    if (isNews)
      throw new Error(
        `Somebody else has changed week ${number}. Close this to see how, or save again to replace it.`,
      );
  };
}

function weekIn({ schedule }: League, number: number): WeekPlan | undefined {
  return schedule.find((week) => week.number === number);
}

// A position round gains its matches from a first score, which is nobody's change to the plan.
function textOf(plan?: WeekPlan): string {
  const matches = plan?.positionRound ? "position" : plan?.matches?.map(({ teams, lanes }) => [teams, lanes]);
  return JSON.stringify([plan?.date, matches]);
}
