// The secretary's Schedule tab: the form that makes a schedule or, once there is one, a card for each week and each
// night off.

import { CalendarCog, Plus, Shuffle, Snowflake, Undo2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { MAX_WEEKS } from "../../../../domain/league/league.ts";
import { decideNightsOff } from "../../../../domain/league/nights.ts";
import { teamsIn } from "../../../../domain/league/past.ts";
import { weeksBowledOnTheDay } from "../../../../domain/league/stranding.ts";
import type { League } from "../../../client/index.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { useAttempt } from "../../shared/controls/attempt.tsx";
import { Button } from "../../shared/controls/button.tsx";
import { TaskButton, TaskContext, useFailureDialog, useTask } from "../../shared/controls/task.tsx";
import { dateInWords, nightInWords, type ScheduledWeek, today, weekInWords } from "../../shared/weeks.ts";
import { listed } from "../../shared/words.ts";
import { useMayWith } from "../game-access.tsx";
import type { StoredNight } from "../score-entry/season-scores.ts";
import { useBowledNights } from "./bowled-weeks.tsx";
import { DrawForm, DrawOffer } from "./draw-form.tsx";
import { useSave } from "./editing.ts";
import { useNextWeek } from "./from-week.tsx";
import { LaneWarning } from "./lane-warning.tsx";
import { useOpenedLeague } from "./opened-league.ts";
import { FirstScheduleForm, SeasonForm, startInWords } from "./season-form.tsx";
import { WeekForm } from "./week-form.tsx";

export function ScheduleTab() {
  const { league, ticket } = useOpenedLeague();
  const mayDraw = useMayWith(ticket)("editLeague");
  // The form stays if another device makes a schedule first, so that it can say so and keep what was typed.
  const [isPlanning, setIsPlanning] = useState(false);
  if (league.schedule.length > 0 && !isPlanning) return <Season mayDraw={mayDraw} />;
  if (!mayDraw) return <p>There is no schedule yet. A manager or the secretary can make one.</p>;
  if (teamsIn(league).length < 2)
    return (
      <p>
        A schedule needs two teams or more.{" "}
        <a href={ADDRESSES.secretaryTab(league.id, "roster")}>Add them to the roster</a>.
      </p>
    );
  return (
    <section class="card office-form">
      <h2>Make the schedule</h2>
      <FirstScheduleForm onSending={() => setIsPlanning(true)} onDone={() => setIsPlanning(false)} />
    </section>
  );
}

function Season({ mayDraw }: { mayDraw: boolean }) {
  const { league } = useOpenedLeague();
  const { schedule, skipDates } = league;
  const { dialog, begin } = useTask(() => undefined);
  const [first = "", ...dates] = schedule.map(({ date }) => date).sort();
  const added = (schedule.at(-1)?.number ?? 0) + 1;
  const { nights, pending } = useBowledNights(mayDraw && skipDates.length > 0);
  const mayUndo = (date: string) => mayDraw && !pending && freesNight(league, date, nights);
  const cards = [
    ...schedule.map(
      (week) => [week.date, <WeekCard key={week.number} week={week} mayDraw={mayDraw} />] as const,
    ),
    ...skipDates.map(
      (date) => [date, <NightOffCard key={date} date={date} mayUndo={mayUndo(date)} />] as const,
    ),
  ];
  return (
    <TaskContext.Provider value={begin}>
      <div class="spread office-season">
        <p role="status" class="stack">
          <b>
            {dateInWords(first)} to {dateInWords(dates.at(-1) ?? first)}
          </b>
          <small class="quiet">{startInWords(league)}</small>
        </p>
        {mayDraw && (
          <div class="buttons">
            <TaskButton text="Change the season" icon={CalendarCog}>
              {(close) => <SeasonForm onDone={close} />}
            </TaskButton>
            <TaskButton text="Draw again" icon={Shuffle}>
              {(close) => <DrawForm onDone={close} />}
            </TaskButton>
            {added <= MAX_WEEKS && (
              <TaskButton text="Add a week" icon={Plus}>
                {(close) => <WeekForm number={added} onDone={close} />}
              </TaskButton>
            )}
          </div>
        )}
      </div>
      <DrawOffer />
      <LaneWarning lanes={schedule.flatMap(({ matches }) => matches.flatMap(({ lanes }) => lanes))} />
      <ol class="office-cards">
        {cards.sort(([one], [other]) => one.localeCompare(other)).map(([, card]) => card)}
      </ol>
      {dialog}
    </TaskContext.Provider>
  );
}

function WeekCard({ week, mayDraw }: { week: ScheduledWeek; mayDraw: boolean }) {
  const { league } = useOpenedLeague();
  const { number, date, matches } = week;
  const { busy, turn } = useNightOff(date);
  const isUnbowled = number >= useNextWeek() || date > today();
  const nameOf = (team = 0) => <bdi>{league.teams[team - 1]?.name}</bdi>;
  const idle = teamsIn(league, number).filter(
    (team) => !matches.some(({ teams }) => teams.includes(team.number)),
  );
  return (
    <li class={date === today() ? "card tonight" : "card"}>
      <div class="spread">
        <h2>{weekInWords(week)}</h2>
        <TaskButton text="Change" title={`Change week ${number}`} kind="button plain">
          {(close) => <WeekForm number={number} onDone={close} />}
        </TaskButton>
      </div>
      {week.positionRound && <p>Position round: first meets second, third meets fourth, and so on.</p>}
      {matches.map(({ lanes, teams: [one, other] }) => (
        <p key={one} class="planned-match">
          <span class="quiet">{lanes.join("–")}</span>
          <span>
            {nameOf(one)} <span class="quiet">{other ? "v" : "has a bye"}</span> {nameOf(other)}
          </span>
        </p>
      ))}
      {matches.length > 0 && idle.length > 0 && (
        <p class="odd-size">No match: {listed(idle.map(({ name }) => name))}</p>
      )}
      {league.splitAfter.includes(number) && <p class="quiet">The season splits after this week.</p>}
      {mayDraw && isUnbowled && !league.skipDates.includes(date) && (
        <Button
          kind="button plain"
          icon={Snowflake}
          label={`Snow day in week ${number}`}
          off={busy}
          onPress={() => turn(true, number)}
        >
          Snow day
        </Button>
      )}
    </li>
  );
}

// True if giving up the night off would move a week onto it, which Snow day can undo. Once the league has bowled past a
// night off, giving it up would only erase it.
function freesNight(league: League, date: string, nights: readonly StoredNight[]): boolean {
  const scored = nights.map(({ week, team, entered }) => ({
    week,
    team,
    games: 1,
    bowledOn: entered?.bowledOn,
  }));
  const others = league.skipDates.filter((each) => each !== date);
  const changed = decideNightsOff(league, others, weeksBowledOnTheDay(league, scored));
  return changed.ok && changed.value.schedule.some((week, at) => week.date !== league.schedule[at]?.date);
}

function NightOffCard({ date, mayUndo }: { date: string; mayUndo: boolean }) {
  const { busy, turn } = useNightOff(date);
  return (
    <li class="card night-off">
      <h2>Night off · {nightInWords(date)}</h2>
      <p class="quiet">Nobody bowls. The weeks after it are a week later.</p>
      {mayUndo && (
        <Button
          kind="button plain"
          icon={Undo2}
          label={`Bowl after all on ${dateInWords(date)}`}
          off={busy}
          onPress={() => turn(false)}
        >
          Bowl after all
        </Button>
      )}
    </li>
  );
}

/** `turn` makes `date` a night off, or takes that back. `week` is the one that the user saw on that night. */
function useNightOff(date: string) {
  const { client, ticket } = useOpenedLeague();
  const save = useSave();
  const { busy, run } = useAttempt();
  const showFailure = useFailureDialog(dateInWords(date));
  const send = (isOff: boolean, week?: number) =>
    save(async (league, options) => {
      if (league.skipDates.includes(date) === isOff) return league;
      const moved = league.schedule.find((each) => each.number === week && each.date !== date);
      if (moved) throw new Error(`Somebody else has just moved week ${week} to ${dateInWords(moved.date)}.`);
      const others = league.skipDates.filter((each) => each !== date);
      return client.leagues.changeSchedule(ticket, { skipDates: isOff ? [...others, date] : others }, options);
    });
  return { busy, turn: (isOff: boolean, week?: number) => run(() => send(isOff, week).catch(showFailure)) };
}
