// The day on which a team bowled, if that was not the league's night. Averages go by that day.

import { CalendarClock } from "lucide-preact";
import { judgeBowledOn } from "../../../../domain/league/nights.ts";
import { gamesIn } from "../../../../domain/league/scores.ts";
import { Button } from "../../shared/controls/button.tsx";
import { Field, Form, textIn } from "../../shared/controls/form.tsx";
import { dateInWords, today } from "../../shared/weeks.ts";
import { teamName } from "../names.ts";
import { NO_SCORES } from "./card.ts";
import type { Grid } from "./keys.tsx";
import { editCard, type WeekEntry } from "./week-entry.ts";

/** Shows the team's day. If it has none, and has scores for a week that is still to come, suggests giving one. */
export function BowledOnNote({ grid, team }: { grid: Grid; team: number }) {
  const { number, date } = grid.book.week;
  const { entered } = grid.book.scoresOf(team);
  const name = teamName(grid.league, team);
  const open = () => grid.openDialog({ team, place: 0, game: 0, about: "team-day" });
  if (entered?.bowledOn)
    return (
      <Button kind="bowled-on" icon={CalendarClock} onPress={open}>
        Bowled {entered.bowledOn < date ? "ahead " : entered.bowledOn > date ? "late " : ""}on{" "}
        {dateInWords(entered.bowledOn)}
      </Button>
    );
  if (date <= today() || gamesIn(entered) === 0) return null;
  return (
    <div class="gap-note bowled-ahead">
      <p>
        Week {number} is not until {dateInWords(date)}. When were these bowled?
      </p>
      <Button label={`Today, for ${name}`} onPress={() => setDay(grid, team, today())}>
        Today
      </Button>
      <Button label={`Another day, for ${name}`} onPress={open}>
        Another day
      </Button>
    </div>
  );
}

interface BowledOnFormProps {
  readonly entry: WeekEntry;
  readonly team: number;
  /** True to start with both teams of the match ticked. */
  readonly isForMatch: boolean;
  readonly onDone: () => void;
}

export function BowledOnForm({ entry, team, isForMatch, onDone }: BowledOnFormProps) {
  const { league, book } = entry;
  const teams = book.matchOf(team)?.teams.map((side) => side.team) ?? [team];
  const dayOf = (each: number) => book.scoresOf(each).entered?.bowledOn;
  // A team that has a different day of its own is not ticked, so that it does not lose that day by accident.
  const isTicked = (each: number) =>
    each === team || (dayOf(each) ? dayOf(each) === dayOf(team) : isForMatch && !dayOf(team));
  const apply = (fields: FormData) => {
    const chosen = teams.filter((each) => fields.has(`team-${each}`));
    const day = judgeBowledOn({ ...book.week, matches: [] }, textIn(fields, "day") || undefined);
    if (!day.ok) throw new Error(day.detail);
    if (chosen.length === 0) throw new Error("Tick the team that bowled on that day.");
    for (const each of chosen) setDay(entry, each, day.value === book.week.date ? undefined : day.value);
    onDone();
  };
  return (
    <Form action="Apply" onSubmit={apply}>
      <p class="quiet">
        Averages and handicaps come from the games of earlier days. Leave the day empty for the league's own
        night, {dateInWords(book.week.date)}.
      </p>
      <Field label="Bowled on" name="day" type="date" autofocus defaultValue={dayOf(team) ?? today()} />
      {teams.map((each) => (
        <Field
          key={each}
          label={teamName(league, each)}
          name={`team-${each}`}
          type="checkbox"
          defaultChecked={isTicked(each)}
        />
      ))}
    </Form>
  );
}

function setDay(entry: WeekEntry, team: number, bowledOn?: string): void {
  editCard(entry, team, ({ entered = NO_SCORES }) => ({ ...entered, bowledOn }));
}
