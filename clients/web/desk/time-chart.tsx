// Draws a plain list of holds as bars along the hours, in rows, with a line at the present moment.

import { Check, CircleAlert, Trophy } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Span } from "../../../domain/alley/bookings.ts";
import { type AlleyTime, useAlleyTime } from "./alley-time.ts";
import { STATE_WORDS } from "./booking-details.tsx";
import { HOUR_MS, laneRunsInWords, spanInWords } from "./bookings.ts";
import { hoursInWords, lanesTabOf, matchOnInWords } from "./league-nights.ts";
import type { NamedHold } from "./outlook.ts";

/** A press on an empty spot means the half hour that it falls in. */
const SPOT_MS = HOUR_MS / 2;

export interface ChartRow {
  /** Absent for a row that has the holds of all lanes. Its bars then name their lanes. */
  readonly lane?: number;
  readonly closed?: boolean;
  readonly holds: readonly NamedHold[];
}

interface TimeChartProps {
  readonly label: string;
  /** It must start on the hour. */
  readonly shown: Span;
  /** The moment that is scrolled to the left edge, at first and whenever it changes. */
  readonly startAt: number;
  readonly now: number;
  readonly rows: readonly ChartRow[];
  /** For a booking's bar. A league's is a link to its lanes, and a party's cannot be pressed. */
  readonly onHold: (hold: NamedHold) => void;
  /** Gets no moment if the row was pressed from the keyboard. */
  readonly onSpot: (from?: number, lane?: number) => void;
}

export function TimeChart({ label, shown, startAt, now, rows, onHold, onSpot }: TimeChartProps) {
  const time = useAlleyTime();
  const axis = useRef<HTMLDivElement>(null);
  const length = shown.until - shown.from;
  const shareOf = (moment: number) => Math.min(Math.max((moment - shown.from) / length, 0), 1);
  const leftOf = (moment: number) => `${shareOf(moment) * 100}%`;
  // Hours are counted, and not named, because a day on which the clocks change has one more or one fewer.
  const hours = Array.from({ length: Math.ceil(length / HOUR_MS) }, (_, index) => shown.from + index * HOUR_MS);
  useLayoutEffect(() => {
    axis.current?.closest(".time-chart")?.scrollTo({ left: shareOf(startAt) * axis.current.offsetWidth });
  }, [startAt, shown.from]);
  const press = (
    { currentTarget, clientX, detail }: MouseEvent & { currentTarget: HTMLElement },
    lane?: number,
  ) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    const spot = Math.floor((((clientX - left) / width) * length) / SPOT_MS) * SPOT_MS;
    onSpot(detail > 0 ? shown.from + spot : undefined, lane);
  };
  const nowLine = shown.from <= now && now < shown.until && (
    <i class="now-line" style={{ left: leftOf(now) }} />
  );
  return (
    <section class="time-chart" aria-label={label} style={{ "--hours": length / HOUR_MS }}>
      <div class="chart-row hours" aria-hidden="true">
        {rows[0]?.lane && <b />}
        <div class="track" ref={axis}>
          {hours.map((hour) => (
            <span key={hour} style={{ left: leftOf(hour) }}>
              {time.timeInWords(hour).replace(/:00(?=\s)/, "")}
            </span>
          ))}
          {nowLine}
        </div>
      </div>
      {rows.map(({ lane, closed, holds }) => (
        <div key={lane} class={closed ? "chart-row closed-row" : "chart-row"}>
          {lane && (
            <b>
              {lane}
              {closed && <small class="closed-note">closed</small>}
            </b>
          )}
          <div class="track">
            <button
              type="button"
              class="spots"
              aria-label={lane ? `Book lane ${lane}` : "Book a time today"}
              onClick={(click) => press(click, lane)}
            />
            {stacked(holds).map(({ hold, level }) => (
              <Bar
                key={hold.id}
                hold={hold}
                lane={lane}
                place={{
                  gridRow: level + 1,
                  marginLeft: leftOf(hold.from),
                  width: `${(shareOf(hold.until) - shareOf(hold.from)) * 100}%`,
                }}
                onPress={() => onHold(hold)}
              />
            ))}
            {nowLine}
          </div>
        </div>
      ))}
    </section>
  );
}

/** Gives each hold the highest level on which it covers no other. */
function stacked(holds: readonly NamedHold[]): { hold: NamedHold; level: number }[] {
  const ends: number[] = [];
  return holds
    .toSorted((one, other) => one.from - other.from)
    .map((hold) => {
      const free = ends.findIndex((end) => end <= hold.from);
      const level = free < 0 ? ends.length : free;
      ends[level] = hold.until;
      return { hold, level };
    });
}

interface BarProps {
  readonly hold: NamedHold;
  /** Absent in a row that has the holds of all lanes. */
  readonly lane?: number;
  readonly place: Readonly<Record<string, string | number>>;
  readonly onPress: () => void;
}

function Bar({ hold, lane, place, onPress }: BarProps) {
  const { name, state, booking, night } = hold;
  const { brief, details } = wordsOf(hold, lane, useAlleyTime());
  const text = (
    <span class="hold-text">
      <span>
        {state === "seated" && <Check />}
        {state === "late" && <CircleAlert />}
        {night && <Trophy />}
        <bdi>{name}</bdi>
      </span>
      <small aria-hidden="true">{brief}</small>
      <span class="unseen">, {details}</span>
    </span>
  );
  const kind = `hold is-${state}${night?.isTimed === false ? " untimed" : ""}`;
  const look = { class: kind, style: place, title: `${name}, ${details}` };
  if (night)
    return (
      <a href={lanesTabOf(night)} {...look}>
        {text}
      </a>
    );
  return booking ? (
    <button type="button" {...look} onClick={onPress}>
      {text}
    </button>
  ) : (
    <div {...look}>{text}</div>
  );
}

/** Returns a bar's small print, and all that a screen reader and a tooltip say after its name. */
function wordsOf(
  hold: NamedHold,
  lane: number | undefined,
  time: AlleyTime,
): { brief: string; details: string } {
  const { state, night, from, until } = hold;
  const lanes = laneRunsInWords(hold.lanes);
  if (night) {
    const where = lane ? matchOnInWords(night, [lane]) : lanes;
    const details = `${where}, ${hoursInWords(night, time)}`;
    return { brief: night.isTimed ? where : details, details };
  }
  const isParty = state === "bowling" || state === "league";
  const when = isParty ? `bowling until about ${time.timeInWords(until)}` : spanInWords(time, hold);
  const details = [lanes, when, !isParty && STATE_WORDS[state].toLowerCase()].filter(Boolean).join(", ");
  return { brief: lane ? (isParty ? `to ${time.shortTime(until)}` : time.shortTime(from)) : lanes, details };
}
