// How far the season has come, and the choice of the week from which a change takes effect.

import { type ComponentChildren, createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import { MAX_WEEKS, type Member, type Team } from "../../../../domain/league/league.ts";
import { rulesIn, weekLeft } from "../../../../domain/league/past.ts";
import type { Standings } from "../../../client/index.ts";
import { Pending, type QueryResult, useQuery } from "../../shared/cache.tsx";
import { Choice } from "../../shared/controls/form.tsx";
import { standingsQuery } from "../../shared/queries.ts";
import { weekInWords } from "../../shared/weeks.ts";
import { type Scorer, scorersInWords } from "./bowled-weeks.tsx";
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
  /** Those whose place in the league the change alters. */
  readonly scorers?: readonly Scorer[];
}

/** The week is the next one, or `earliest` if that is later, until the user chooses another. */
export function useFromWeek(earliest = 1): WeekOfChange {
  const next = useNextWeek();
  return useWeekOffering(next > 1 ? Math.max(next, earliest) : undefined);
}

/** For a move, a trade or a leaving. If one of `scorers` has bowled ahead, it offers the week after their last score. */
export function useWeekAfterScores(scorers: readonly Scorer[]): WeekOfChange {
  const offered = Math.max(useNextWeek(), ...scorers.map(({ weeks }) => (weeks.at(-1) ?? 0) + 1));
  return { ...useWeekOffering(offered > 1 ? offered : undefined), scorers };
}

/** For bringing somebody back. It offers the week from which they left, which undoes their leaving. */
export function useWeekOfReturn(leaver: Team | Member): WeekOfChange {
  // `weekLeft` is 1 for somebody who left in the week that they joined, and they must not come back before that week.
  const offered = Math.max(weekLeft(leaver) ?? 1, leaver.joined ?? 1);
  return useWeekOffering(Math.max(useNextWeek(), offered) > 1 ? offered : undefined);
}

function useWeekOffering(offered?: number): WeekOfChange {
  const { refresh } = useStandings();
  const [chosen, choose] = useState<number>();
  // Another device may have entered a week's scores since this tab was opened.
  useEffect(() => void refresh(), []);
  return { fromWeek: chosen ?? (offered && Math.min(offered, MAX_WEEKS)), choose };
}

/** Shows nothing until the season has scores. */
export function FromWeek({ when: { fromWeek, choose, scorers = [] } }: { when: WeekOfChange }) {
  const { schedule } = useOpenedLeague().league;
  const standings = useStandings();
  const next = useNextWeek();
  if (fromWeek === undefined) return standings.answer ? null : <Pending on={standings} />;
  const later = schedule.filter(({ number }) => number > 1);
  const isUnscheduled = (week: number) => week > 1 && !later.some(({ number }) => number === week);
  const afterScores = scorers.map(({ weeks }) => (weeks.at(-1) ?? 0) + 1);
  const options = [
    [1, "The whole season"] as const,
    ...later.map((week) => [week.number, weekInWords(week)] as const),
    ...[...new Set([next, fromWeek, ...afterScores].map((week) => Math.min(week, MAX_WEEKS)))]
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
      <ReachNote fromWeek={fromWeek} scorers={scorers} />
    </div>
  );
}

// Warns of the scores that a change from that week would reach: those of past weeks, and any that were bowled ahead.
function ReachNote({ fromWeek, scorers }: { fromWeek: number; scorers: readonly Scorer[] }) {
  const { league } = useOpenedLeague();
  const next = useNextWeek();
  const reached = scorersInWords(scorers, fromWeek);
  if (fromWeek >= next && !reached)
    return <p class="quiet">{scorersInWords(scorers, next)} Earlier weeks stay as they are.</p>;
  const hasDues = league.schedule.some(({ number }) => number >= fromWeek && rulesIn(league, number).dues);
  const sentences = [
    fromWeek < next && `This reaches back into ${weeksInWords(fromWeek, next - 1)}, already bowled.`,
    reached &&
      `${reached} The scores stay with the team that they were bowled for, but the sheet's rosters change.`,
    hasDues && `Dues follow the change, from week ${fromWeek} on.`,
  ];
  return <p class="banner">{sentences.filter(Boolean).join(" ")}</p>;
}

/** Such as "week 3" or "weeks 1 to 4". */
export function weeksInWords(first: number, last: number): string {
  return first === last ? `week ${first}` : `weeks ${first} to ${last}`;
}
