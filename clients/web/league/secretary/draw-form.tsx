// Draws the matches again from a given week, and offers that when a team has joined or left.

import { Shuffle } from "lucide-preact";
import { MAX_LANES } from "../../../../domain/alley/floor.ts";
import { daysBetween } from "../../../../domain/calendar.ts";
import { firstLaneOf } from "../../../../domain/league/league.ts";
import { judgeDates } from "../../../../domain/league/nights.ts";
import { teamsIn } from "../../../../domain/league/past.ts";
import { isDay, pairingOf } from "../../../../domain/league/schedule.ts";
import type { League, SchedulePlan } from "../../../client/index.ts";
import { counted } from "../../../words.ts";
import { Choice, Field, Form, type Submission } from "../../shared/controls/form.tsx";
import { TaskButton } from "../../shared/controls/task.tsx";
import { dateInWords, type ScheduledWeek, weekInWords } from "../../shared/weeks.ts";
import { listed } from "../../shared/words.ts";
import { useMayWith } from "../game-access.tsx";
import { teamName } from "../names.ts";
import type { StoredNight } from "../score-entry/season-scores.ts";
import { useBowledNights } from "./bowled-weeks.tsx";
import { changedElsewhere, labelled, useEdit } from "./editing.ts";
import { isSame, textOf } from "./form-values.ts";
import { useFromWeek, useNextWeek, useStandings, weeksInWords } from "./from-week.tsx";
import { LaneWarning, lanesFor } from "./lane-warning.tsx";
import { useOpenedLeague } from "./opened-league.ts";

const LABELS = { firstLane: "First lane", firstDate: "First night" };

/** `week` is the one to offer first, if it is later than the next one. */
export function DrawForm({ week = 1, onDone }: { week?: number; onDone: () => void }) {
  const { client, league, ticket } = useOpenedLeague();
  const when = useFromWeek(week);
  const last = league.schedule.at(-1)?.number ?? 1;
  const fromWeek = Math.min(when.fromWeek ?? week, last);
  const teams = teamsIn(league, fromWeek).length;
  const edit = useEdit({
    valuesIn: (league) => ({
      firstLane: textOf(firstLaneOf(league)),
      firstDate: league.schedule[0]?.date ?? "",
    }),
    inWords: labelled(LABELS),
  });
  const { nights, pending } = useBowledNights();
  const draw = (_: FormData, { keyed }: Submission) =>
    edit
      .save(({ league: latest, values, options }) => {
        const changed = changedWeeks(league, latest).filter((number) => number >= fromWeek);
        if (changed.length > 0)
          throw changedElsewhere([`There are new matches in week ${listed(changed.map(String))}`]);
        const plan = {
          ...(fromWeek === 1 && wholeSeasonOf(latest, values.firstDate)),
          fromWeek,
          firstLane: Number(values.firstLane),
        };
        return client.leagues.setSchedule(ticket, plan, { ...options, ...keyed(plan) });
      })
      .then(onDone);
  if (pending) return <>{pending}</>;
  const kept = fromWeek === 1 ? nightsOffKept(league, edit.values.firstDate) : league.skipDates;
  const dropped = league.skipDates.filter((date) => !kept.includes(date));
  return (
    <Form action={`Draw again from week ${fromWeek}`} onSubmit={draw}>
      <Choice
        label="From week"
        name="fromWeek"
        options={league.schedule.map((each) => [each.number, weekInWords(each)])}
        value={fromWeek}
        onChoose={(chosen) => when.choose(Number(chosen))}
      />
      <div class="fields">
        {fromWeek === 1 && <Field label={LABELS.firstDate} type="date" required {...edit.input("firstDate")} />}
        <Field
          label={LABELS.firstLane}
          type="number"
          min={1}
          max={MAX_LANES}
          required
          {...edit.input("firstLane")}
        />
      </div>
      <p class="banner">
        This replaces the {fromWeek === 1 && "dates, "}matches and lanes of {weeksInWords(fromWeek, last)}, with
        any that you changed by hand.
        {dropped.length > 0 &&
          ` It drops the nights off that are not nights of the new season: ${dropped.map((date) => dateInWords(date)).join("; ")}. Set new ones under Change the season.`}
      </p>
      <ScoresWarning nights={nights} fromWeek={fromWeek} />
      <p>
        The draw is for {counted(teams, "team")}
        {teams % 2 === 1 && ", so one has a bye each week"}.{" "}
        {fromWeek > 1 && "Earlier weeks stay as they are. "}
        {dropped.length > 0 ? "Position" : "Nights off, position"} rounds and splits stay, and no score is ever
        lost.
      </p>
      <LaneWarning lanes={lanesFor(teams, Number(edit.values.firstLane))} />
    </Form>
  );
}

// Names the teams that have scores in the weeks to be drawn. The draw leaves position rounds alone.
function ScoresWarning({ nights, fromWeek }: { nights: readonly StoredNight[]; fromWeek: number }) {
  const { league } = useOpenedLeague();
  const drawn = league.schedule.filter(({ number, positionRound }) => number >= fromWeek && !positionRound);
  const reached = nights.filter(({ week }) => drawn.some(({ number }) => number === week));
  const ahead = reached.filter((night) => awaitsOpponent(league, night, nights));
  const decided = reached.findLast((night) => !ahead.includes(night));
  const after = (reached.at(-1)?.week ?? 0) + 1;
  if (reached.length === 0) return null;
  const sentences = [
    ...ahead.map(({ team, week }) => `${teamName(league, team)} has bowled week ${week} ahead.`),
    ahead.length > 0 &&
      "Those scores stay, but the draw can give such a team another opponent, or give or take away a bye. Its points for that week then change.",
    decided &&
      `Week ${decided.week} has a match with scores, and a draw that would change such a match is refused.`,
    drawn.some(({ number }) => number >= after) && `To leave these matches alone, draw from week ${after}.`,
  ];
  return <p class="banner">{sentences.filter(Boolean).join(" ")}</p>;
}

// True if the team bowled ahead, and has a bye or an opponent with no scores yet.
function awaitsOpponent(league: League, night: StoredNight, nights: readonly StoredNight[]): boolean {
  const { week, team, entered } = night;
  const date = league.schedule.find(({ number }) => number === week)?.date ?? "";
  const opponent = pairingOf(league, week, team)?.teams.find((each) => each !== team);
  return (
    (entered?.bowledOn ?? date) < date && !nights.some((each) => each.week === week && each.team === opponent)
  );
}

// A new first night may be on another day of the week, or in another year. Nights off outside that season then go.
function nightsOffKept({ schedule, skipDates }: League, firstDate: string): readonly string[] {
  if (!isDay(firstDate)) return skipDates;
  const weekly = skipDates.filter((date) => daysBetween(firstDate, date) % 7 === 0);
  const dates = judgeDates(firstDate, schedule.at(-1)?.number ?? 1, weekly);
  if (firstDate === schedule[0]?.date || !dates.ok) return weekly;
  return weekly.filter((date) => date >= firstDate && date < (dates.value.at(-1) ?? ""));
}

// A draw from week 1 makes the season anew, so it must be told all that stays.
function wholeSeasonOf(league: League, firstDate: string): SchedulePlan {
  const { schedule, splitAfter } = league;
  return {
    firstDate,
    weeks: schedule.at(-1)?.number,
    skipDates: [...nightsOffKept(league, firstDate)],
    positionRounds: schedule.filter(({ positionRound }) => positionRound).map(({ number }) => number),
    splitAfter,
  };
}

function changedWeeks(before: League, after: League): number[] {
  const matchesIn = ({ schedule }: League, number: number) =>
    schedule.find((week) => week.number === number)?.matches;
  return after.schedule
    .map(({ number }) => number)
    .filter((week) => !isSame(matchesIn(before, week), matchesIn(after, week)));
}

/** Says so if a team has no match in the coming weeks, or if teams that could meet have byes. */
export function DrawOffer() {
  const { league, ticket } = useOpenedLeague();
  const mayDraw = useMayWith(ticket)("editLeague");
  const next = useNextWeek();
  const { answer } = useStandings();
  const coming = league.schedule.filter(({ number, matches }) => number >= next && matches.length > 0);
  const reason = answer && (teamsWithNoMatches(league, coming) ?? needlessByes(coming));
  if (!reason) return null;
  return (
    <div class="banner spread offer">
      <p>{reason.words}</p>
      {mayDraw && (
        <TaskButton text="Make a new draw" icon={Shuffle} kind="button strong">
          {(close) => <DrawForm week={reason.week} onDone={close} />}
        </TaskButton>
      )}
    </div>
  );
}

interface ReasonToDraw {
  readonly words: string;
  readonly week: number;
}

function teamsWithNoMatches(league: League, weeks: readonly ScheduledWeek[]): ReasonToDraw | undefined {
  const drawn = new Set(weeks.flatMap(({ matches }) => matches.flatMap(({ teams }) => teams)));
  const undrawnIn = (week: number) => teamsIn(league, week).filter(({ number }) => !drawn.has(number));
  const week = weeks.find(({ number }) => undrawnIn(number).length > 0)?.number;
  if (!week) return undefined;
  const names = undrawnIn(week).map(({ name }) => name);
  return { week, words: `${listed(names)} ${names.length === 1 ? "has" : "have"} no matches yet.` };
}

function needlessByes(weeks: readonly ScheduledWeek[]): ReasonToDraw | undefined {
  const [first, second] = weeks.filter(
    ({ matches }) => matches.filter(({ teams }) => teams.length === 1).length > 1,
  );
  // One such week may be meant, as when a match was called off by hand.
  return first && second && { week: first.number, words: "Several teams have a bye in the same week." };
}
