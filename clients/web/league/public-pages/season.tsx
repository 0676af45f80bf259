// Chooses which stretch of the season a public page shows: a part of a split season, or one week.

import { CalendarDays } from "lucide-preact";
import type { League, Standings, Weeks } from "../../../client/index.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { LinkButton } from "../../shared/controls/button.tsx";
import { Choice } from "../../shared/controls/form.tsx";
import { standingsQuery } from "../../shared/queries.ts";
import { dateInWords, type ScheduledWeek } from "../../shared/weeks.ts";
import type { ReadShared } from "./tab-frame.tsx";

type Dated = Pick<ScheduledWeek, "number" | "date">;

/**
 * Returns the parts of a split season, or an empty list if the season is not split. The first part has no
 * `from`, so that its standings include the points and pins that were carried in from weeks before the
 * schedule.
 */
export function seasonPartsOf({ splitAfter, schedule }: League): Weeks[] {
  const last = schedule.at(-1)?.number ?? 0;
  const splits = [...new Set(splitAfter)].filter((week) => week < last).sort((one, other) => one - other);
  if (splits.length === 0) return [];
  return [{ to: splits[0] }, ...splits.map((split, index) => ({ from: split + 1, to: splits[index + 1] }))];
}

/**
 * Returns the week whose number is `asked`, or undefined if the schedule has none. If `asked` is empty, returns
 * the latest week that has come and has scores, or else the first.
 */
export async function weekInAddress(
  readShared: ReadShared,
  league: League,
  asked: string,
): Promise<Dated | undefined> {
  const { schedule } = league;
  if (asked) return schedule.find(({ number }) => number === Number(asked));
  const { week = 0 } = await readShared(standingsQuery(league.id));
  return schedule.findLast(({ number }) => number <= week) ?? schedule[0];
}

/**
 * Returns the standings as they were after the latest of `weeks` that has come and has scores, as on that week's
 * sheet, and the weeks that they cover. Scores that were bowled ahead for a later week are left out.
 */
export async function standingsSoFar(
  readShared: ReadShared,
  { id, schedule }: League,
  weeks: Weeks = {},
): Promise<Standings & { readonly weeks: Weeks }> {
  const whole = await readShared(standingsQuery(id, weeks));
  if (!whole.week || whole.week === (weeks.to ?? schedule.at(-1)?.number)) return { ...whole, weeks };
  const soFar = { ...weeks, to: whole.week };
  return { ...(await readShared(standingsQuery(id, soFar))), weeks: soFar };
}

/**
 * Returns the week that is bowled next, if the secretary has entered a change for some week after it, such as a
 * member who will leave. Otherwise returns undefined, as the latest rosters and rules are the present ones.
 */
export async function weekOfRosters(readShared: ReadShared, league: League): Promise<number | undefined> {
  const { id, teams, members, earlierRules = [], schedule } = league;
  const firstWeeks = [
    ...[...teams, ...members].flatMap(({ joined = 1, earlier = [] }) => [joined, ...earlier.map(weekAfter)]),
    ...earlierRules.map(weekAfter),
  ];
  if (firstWeeks.every((first) => first === 1)) return undefined;
  const next = ((await readShared(standingsQuery(id))).week ?? 0) + 1;
  return next <= schedule.length && firstWeeks.some((first) => first > next) ? next : undefined;
}

function weekAfter({ toWeek }: { readonly toWeek: number }): number {
  return toWeek + 1;
}

/**
 * Such as "Week 3 · Sep 22, 2026". Unlike `weekInWords` it never says "Tonight", because a printed sheet hangs
 * for a week.
 */
export function weekAndDate({ number, date }: Dated): string {
  return `Week ${number} · ${dateInWords(date)}`;
}

interface WeekChoiceProps {
  readonly league: League;
  readonly week: number;
  readonly addressOf: (id: string, week: number) => string;
}

export function WeekChoice({ league: { id, schedule }, week, addressOf }: WeekChoiceProps) {
  return (
    <Choice
      label="Week"
      name="week"
      value={week}
      options={schedule.map((each) => [each.number, weekAndDate(each)])}
      onChoose={(chosen) => location.assign(addressOf(id, Number(chosen)))}
    />
  );
}

export function NoSuchWeek({ league }: { league: League }) {
  return (
    <div class="notice">
      <CalendarDays />
      <p>{league.schedule.length > 0 ? "The schedule has no such week." : "There is no schedule yet."}</p>
      <LinkButton address={ADDRESSES.league(league.id)}>See the standings</LinkButton>
    </div>
  );
}
