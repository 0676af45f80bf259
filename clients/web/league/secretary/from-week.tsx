// How far the season has come, and the choice of the week from which a change takes effect.

import { type ComponentChildren, createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import { MAX_WEEKS } from "../../../../domain/league/league.ts";
import type { Standings } from "../../../client/index.ts";
import { Pending, type QueryResult, useQuery } from "../../shared/cache.tsx";
import { Choice } from "../../shared/controls/form.tsx";
import { standingsQuery } from "../../shared/queries.ts";
import { weekInWords } from "../../shared/weeks.ts";
import { useOpenedLeague } from "./opened-league.ts";

const StandingsContext = createContext<QueryResult<Standings>>({ refresh: async () => undefined });

/** Reads the standings once for the tabs inside it, and again when the league changes. */
export function WithStandings({ children }: { children: ComponentChildren }) {
  const { id, version } = useOpenedLeague().league;
  const standings = useQuery(standingsQuery(id), { refreshOn: [version] });
  return <StandingsContext.Provider value={standings}>{children}</StandingsContext.Provider>;
}

export function useStandings(): QueryResult<Standings> {
  return useContext(StandingsContext);
}

/** Returns the week after the latest one that has come and has a score. */
export function useNextWeek(): number {
  return (useStandings().answer?.week ?? 0) + 1;
}

export interface WeekOfChange {
  /** Undefined while there is nothing to choose, which leaves the week to the server. */
  readonly fromWeek?: number;
  readonly choose: (week: number) => void;
}

/** The week is the next one, or `earliest` if that is later, until the user chooses another. */
export function useFromWeek(earliest = 1): WeekOfChange {
  const { answer, refresh } = useStandings();
  const next = useNextWeek();
  const [chosen, choose] = useState<number>();
  // Another device may have entered a week's scores since this tab was opened.
  useEffect(() => void refresh(), []);
  return {
    fromWeek: chosen ?? (answer?.week ? Math.min(Math.max(next, earliest), MAX_WEEKS) : undefined),
    choose,
  };
}

/** Shows nothing until the season has scores. */
export function FromWeek({ when: { fromWeek, choose } }: { when: WeekOfChange }) {
  const { schedule } = useOpenedLeague().league;
  const standings = useStandings();
  const next = useNextWeek();
  if (fromWeek === undefined) return standings.answer ? null : <Pending on={standings} />;
  const later = schedule.filter(({ number }) => number > 1);
  const isUnscheduled = (week: number) => week > 1 && !later.some(({ number }) => number === week);
  const options = [
    [1, "The whole season"] as const,
    ...later.map((week) => [week.number, weekInWords(week)] as const),
    ...[...new Set([Math.min(next, MAX_WEEKS), fromWeek])]
      .filter(isUnscheduled)
      .map((week) => [week, `After week ${week - 1}`] as const),
  ];
  return (
    <div class="stack">
      <Choice
        label="From week"
        name="fromWeek"
        options={options.sort(([one], [other]) => one - other)}
        value={fromWeek}
        onChoose={(week) => choose(Number(week))}
      />
      {fromWeek < next ? (
        <p class="banner">This reaches back into {weeksInWords(fromWeek, next - 1)}, already bowled.</p>
      ) : (
        <p class="quiet">Earlier weeks stay as they are.</p>
      )}
    </div>
  );
}

/** Such as "week 3" or "weeks 1 to 4". */
export function weeksInWords(first: number, last: number): string {
  return first === last ? `week ${first}` : `weeks ${first} to ${last}`;
}
