// The form that mends the date of a game, or moves several games together.

import { useState } from "preact/hooks";
import type { GameDate } from "../../../domain/bowling/game-date.ts";
import { addDays, type Calendar, calendarIn, DAY_MS } from "../../../domain/calendar.ts";
import { type Game, type PinfallClient, PinfallError, type Ticket } from "../../client/index.ts";
import { counted } from "../../words.ts";
import { failureInWords } from "./controls/attempt.tsx";
import { Field, Form, textIn } from "./controls/form.tsx";
import { useDevice } from "./device.ts";
import { deviceZone } from "./time-zone.ts";
import { type Played, playedDay } from "./words.ts";

const MINUTE_MS = 60_000;

export type DatedGame = Ticket & Played;

/** What the server last said of each game, by id, since the form opened. */
type Answers = Map<string, DatedGame>;

interface Mover {
  readonly client: PinfallClient;
  readonly answers: Answers;
  readonly timeZone: string;
}

interface DateFormProps {
  /** One game or more, in any order. The earliest gets the typed date, and the others keep their distance from it. */
  readonly games: readonly DatedGame[];
  /** The zone that the day and the time are in. @default the device's */
  readonly timeZone?: string;
  /** Called once every game has its new date. */
  readonly onDone: () => unknown;
}

export function DateForm({ games: given, timeZone = deviceZone(), onDone }: DateFormProps) {
  const { client } = useDevice();
  const [calendar] = useState(() => calendarIn(timeZone));
  // The games are kept as they were when the form opened. If only some of them get moved, a second try must
  // measure the gaps between the old dates, and not between a moved game and an unmoved one.
  const [games] = useState(() =>
    given.toSorted((one, other) => momentOf(one, calendar) - momentOf(other, calendar)),
  );
  const [answers] = useState<Answers>(() => new Map());
  const [first] = games;
  if (!first) return null;
  const began = momentOf(first, calendar);
  const shown = { day: calendar.dayOf(began), time: first.playedOn ? "" : calendar.timeOf(began) };
  const save = async (fields: FormData) => {
    const day = textIn(fields, "day");
    const time = textIn(fields, "time");
    const isUntouched = day === shown.day && time === shown.time && answers.size === 0;
    const dateFor = (game: Played) =>
      movedDate(momentOf(game, calendar) - began, began, { day, time }, calendar);
    if (!isUntouched) await moveAll({ client, answers, timeZone }, games, dateFor);
    await onDone();
  };
  return (
    <Form action="Save date" onSubmit={save}>
      <div class="fields">
        <Field
          label="Day"
          name="day"
          type="date"
          min="1900-01-02"
          max={calendar.dayOf(Math.max(Date.now(), began))}
          defaultValue={shown.day}
          required
        />
        <Field label="Time, if known" name="time" type="time" defaultValue={shown.time} />
      </div>
      {games.length > 1 && (
        <p class="quiet">{`This is when the first game began. All ${games.length} games move together.`}</p>
      )}
    </Form>
  );
}

/** The day of a game in a time zone, with its time there if that is known. */
export function playedInZone(game: Played, timeZone: string): string {
  const style = { timeZone, dateStyle: "medium", timeStyle: "short" } as const;
  return game.playedOn ? playedDay(game) : new Date(game.playedAt).toLocaleString(undefined, style);
}

/** A date alone counts as its noon. */
function momentOf({ playedAt, playedOn }: Played, calendar: Calendar): number {
  return playedOn ? calendar.momentOf(playedOn, "12:00") : Date.parse(playedAt);
}

// Returns the date of a game that was `gap` milliseconds after the first, when the first moves from `began` to `day` and
// `time`. With no time, the gap is rounded to whole days, so an evening that ran past midnight stays on one day.
function movedDate(
  gap: number,
  began: number,
  { day, time }: { day: string; time: string },
  calendar: Calendar,
): GameDate {
  if (!time) return { playedOn: addDays(day, Math.round(gap / DAY_MS)) };
  // The time field has no seconds, so the first game keeps its own.
  const seconds = Math.max(began % MINUTE_MS, 0);
  return { playedAt: new Date(calendar.momentOf(day, time) + seconds + gap).toISOString() };
}

/** Stops at the first failure, and throws an error that says how many games were moved before it. */
async function moveAll(
  mover: Mover,
  games: readonly DatedGame[],
  dateFor: (game: DatedGame) => GameDate,
): Promise<void> {
  for (const [moved, game] of games.entries()) {
    await move(mover, mover.answers.get(game.id) ?? game, dateFor(game)).catch((failure: Error) => {
      if (moved === 0) throw failure;
      const count = `Only ${moved} of the ${counted(games.length, "game")} got the new date.`;
      throw new Error(`${count} ${failureInWords(failure)}`);
    });
  }
}

// Every ball gives a game a new version. So a request that is refused as stale is made again, unless the date itself
// is what someone else has changed.
async function move(mover: Mover, game: DatedGame, date: GameDate): Promise<void> {
  const { client, answers, timeZone } = mover;
  if (isSameDate(game, date)) return;
  const { id, token, version } = game;
  // A reply may be lost after the server has moved the game, so from here on the form does not count as untouched.
  answers.set(id, game);
  const stored = await client.changeGame({ id, token, version }, date).catch(gameInRefusal);
  const now = { id, token, version: stored.version, playedAt: stored.playedAt, playedOn: stored.playedOn };
  answers.set(id, now);
  if (isSameDate(now, date)) return;
  if (isSameDate(now, game) && now.version !== version) return move(mover, now, date);
  throw new Error(
    `The date has been changed to ${playedInZone(now, timeZone)} meanwhile. Save again to replace that.`,
  );
}

function gameInRefusal(failure: unknown): Game {
  if (failure instanceof PinfallError && failure.code === "stale-version" && failure.game)
    return failure.game as Game;
  throw failure;
}

function isSameDate(one: GameDate, other: GameDate): boolean {
  return (
    (one.playedOn ?? Date.parse(one.playedAt ?? "")) === (other.playedOn ?? Date.parse(other.playedAt ?? ""))
  );
}
