// Who has scores in which weeks, for the forms whose change would reach those scores.

import type { ComponentChildren } from "preact";
import { hasScores, standingScores } from "../../../../domain/league/scores.ts";
import type { Member } from "../../../client/index.ts";
import { Pending, useQuery } from "../../shared/cache.tsx";
import { type StoredNight, seasonScoresQuery } from "../score-entry/season-scores.ts";
import { useOpenedLeague } from "./opened-league.ts";

/** A bowler or a team, and the weeks in which they have scores, in order. */
export interface Scorer {
  readonly name: string;
  readonly weeks: readonly number[];
}

export interface BowledNights {
  /** Each team's nights that have scores, in the order of the weeks. Empty until they have been read. */
  readonly nights: readonly StoredNight[];
  /** What a form shows in its own place until then, so that it cannot be sent before its warnings are known. */
  readonly pending?: ComponentChildren;
}

export function useBowledNights(isNeeded = true): BowledNights {
  const { id } = useOpenedLeague().league;
  const read = useQuery(isNeeded ? seasonScoresQuery(id) : undefined);
  if (!read.answer) return { nights: [], pending: <Pending on={read} /> };
  return { nights: read.answer.filter(hasScores).sort((one, other) => one.week - other.week) };
}

export function memberAsScorer({ name, number }: Member, nights: readonly StoredNight[]): Scorer {
  const own = nights.filter((night) =>
    standingScores(night).lines.some(({ games }) => games.some(({ member }) => member === number)),
  );
  return { name, weeks: [...new Set(own.map(({ week }) => week))] };
}

export function teamAsScorer(
  { name, number }: { readonly name: string; readonly number: number },
  nights: readonly StoredNight[],
): Scorer {
  return { name, weeks: nights.filter(({ team }) => team === number).map(({ week }) => week) };
}

/** Such as "Amy has scores in week 9." Leaves out the weeks before `fromWeek`, and is empty if that leaves none. */
export function scorersInWords(scorers: readonly Scorer[], fromWeek: number): string {
  const sentences = scorers.flatMap(({ name, weeks }) => {
    const [first, ...later] = weeks.filter((week) => week >= fromWeek);
    if (!first) return [];
    return `${name} has scores ${later.length > 0 ? `from week ${first} to` : "in"} week ${later.at(-1) ?? first}.`;
  });
  return sentences.join(" ");
}
