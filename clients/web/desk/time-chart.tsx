// Draws a plain list of holds as bars along the hours, in rows, with a line at the present moment.

import { Check, CircleAlert } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Span } from "../../../domain/alley/bookings.ts";
import { useAlleyTime } from "./alley-time.ts";
import { STATE_WORDS } from "./booking-details.tsx";
import { HOUR_MS, laneRunsInWords, spanInWords } from "./bookings.ts";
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
  /** Only a booking's bar can be pressed. */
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
                namesLanes={!lane}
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
  readonly namesLanes: boolean;
  readonly place: Readonly<Record<string, string | number>>;
  readonly onPress: () => void;
}

function Bar({ hold, namesLanes, place, onPress }: BarProps) {
  const time = useAlleyTime();
  const { name, state, lanes, booking } = hold;
  const when =
    state === "bowling" ? `bowling until about ${time.timeInWords(hold.until)}` : spanInWords(time, hold);
  const mark = state === "bowling" ? "" : STATE_WORDS[state].toLowerCase();
  const details = [laneRunsInWords(lanes), when, mark].filter(Boolean).join(", ");
  const text = (
    <span class="hold-text">
      <span>
        {state === "seated" && <Check />}
        {state === "late" && <CircleAlert />}
        <bdi>{name}</bdi>
      </span>
      <small aria-hidden="true">
        {namesLanes
          ? laneRunsInWords(lanes)
          : state === "bowling"
            ? `to ${time.shortTime(hold.until)}`
            : time.shortTime(hold.from)}
      </small>
      <span class="unseen">, {details}</span>
    </span>
  );
  const look = { class: `hold is-${state}`, style: place, title: `${name}, ${details}` };
  return booking ? (
    <button type="button" {...look} onClick={onPress}>
      {text}
    </button>
  ) : (
    <div {...look}>{text}</div>
  );
}
