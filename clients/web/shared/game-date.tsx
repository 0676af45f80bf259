// The form that mends the date of a game, or moves several games together.

import { useState } from "preact/hooks";
import type { GameDate } from "../../../domain/bowling/game-date.ts";
import { type Game, type PinfallClient, PinfallError, type Ticket } from "../../client/index.ts";
import { counted } from "../../words.ts";
import { failureInWords } from "./controls/attempt.tsx";
import { Field, Form, textIn } from "./controls/form.tsx";
import { useDevice } from "./device.ts";
import { dayOnDevice, type Played, playedWords } from "./words.ts";

const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;

export type DatedGame = Ticket & Played;

/** What the server last said of each game, by id, since the form opened. */
type Answers = Map<string, DatedGame>;

interface DateFormProps {
  /** One game or more, in any order. The earliest gets the typed date, and the others keep their distance from it. */
  readonly games: readonly DatedGame[];
  /** Called once every game has its new date. */
  readonly onDone: () => unknown;
}

export function DateForm({ games: given, onDone }: DateFormProps) {
  const { client } = useDevice();
  // The games are kept as they were when the form opened. If only some of them get moved, a second try must
  // measure the gaps between the old dates, and not between a moved game and an unmoved one.
  const [games] = useState(() => given.toSorted((one, other) => momentOf(one) - momentOf(other)));
  const [answers] = useState<Answers>(() => new Map());
  const [first] = games;
  if (!first) return null;
  const shown = { day: dayOnDevice(momentOf(first)), time: first.playedOn ? "" : timeOnDevice(first.playedAt) };
  const save = async (fields: FormData) => {
    const day = textIn(fields, "day");
    const time = textIn(fields, "time");
    const isUntouched = day === shown.day && time === shown.time && answers.size === 0;
    if (!isUntouched) await moveAll(client, games, (game) => movedDate(game, first, day, time), answers);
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
          max={dayOnDevice(Math.max(Date.now(), momentOf(first)))}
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

/** A date alone counts as noon in the device's time zone. */
function momentOf({ playedAt, playedOn }: Played): number {
  return Date.parse(playedOn ? `${playedOn}T12:00` : playedAt);
}

/** As a time field wants it: 19:30. */
function timeOnDevice(time: string): string {
  return new Date(time).toTimeString().slice(0, 5);
}

// Returns the date that `game` gets when `first` moves to `day` and `time`. With no time, the gap is rounded to
// whole days, so an evening that ran past midnight stays on one day.
function movedDate(game: Played, first: Played, day: string, time: string): GameDate {
  const gap = momentOf(game) - momentOf(first);
  if (!time) {
    const moved = new Date(Date.parse(day) + Math.round(gap / DAY_MS) * DAY_MS);
    return { playedOn: moved.toISOString().slice(0, 10) };
  }
  // The time field has no seconds, so the first game keeps its own.
  const seconds = momentOf(first) % MINUTE_MS;
  return { playedAt: new Date(Date.parse(`${day}T${time}`) + Math.max(seconds, 0) + gap).toISOString() };
}

/** Stops at the first failure, and throws an error that says how many games were moved before it. */
async function moveAll(
  client: PinfallClient,
  games: readonly DatedGame[],
  dateFor: (game: DatedGame) => GameDate,
  answers: Answers,
): Promise<void> {
  for (const [moved, game] of games.entries()) {
    await move(client, answers.get(game.id) ?? game, dateFor(game), answers).catch((failure: Error) => {
      if (moved === 0) throw failure;
      const count = `Only ${moved} of the ${counted(games.length, "game")} got the new date.`;
      throw new Error(`${count} ${failureInWords(failure)}`);
    });
  }
}

// Every ball gives a game a new version. So a request that is refused as stale is made again, unless the date itself
// is what someone else has changed.
async function move(client: PinfallClient, game: DatedGame, date: GameDate, answers: Answers): Promise<void> {
  if (isSameDate(game, date)) return;
  const { id, token, version } = game;
  // A reply may be lost after the server has moved the game, so from here on the form does not count as untouched.
  answers.set(id, game);
  const stored = await client.changeGame({ id, token, version }, date).catch(gameInRefusal);
  const now = { id, token, version: stored.version, playedAt: stored.playedAt, playedOn: stored.playedOn };
  answers.set(id, now);
  if (isSameDate(now, date)) return;
  if (isSameDate(now, game) && now.version !== version) return move(client, now, date, answers);
  throw new Error(`The date has been changed to ${playedWords(now)} meanwhile. Save again to replace that.`);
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
