// The bookings along the hours: a strip of today's for the floor, and a screen with a row for each lane on any day.

import { CalendarPlus, ChevronLeft, ChevronRight, Trophy } from "lucide-preact";
import { useContext, useState } from "preact/hooks";
import { overlaps } from "../../../domain/alley/bookings.ts";
import { addDays, isDay } from "../../../domain/calendar.ts";
import { capitalised } from "../../../domain/capitalised.ts";
import type { Booking } from "../../client/index.ts";
import { Pending, useQuery } from "../shared/cache.tsx";
import { Button } from "../shared/controls/button.tsx";
import { TaskContext } from "../shared/controls/task.tsx";
import { type AlleyTime, dayTitle, useAlleyTime, useNow } from "./alley-time.ts";
import { BookingDetails, StateChip, sizeInWords } from "./booking-details.tsx";
import { BookingForm, DAYS, type Spot } from "./booking-form.tsx";
import {
  amongToday,
  bookingsQuery,
  HOUR_MS,
  isDue,
  laneRunsInWords,
  nightOf,
  spanInWords,
  spanOf,
  spanOfDay,
  useBookingsAhead,
} from "./bookings.ts";
import { useDesk } from "./desk.ts";
import { FreeTheRest, lanesLeftEarly } from "./free-the-rest.tsx";
import {
  hoursInWords,
  isNightOfMatch,
  keyOf,
  type LeagueNight,
  lanesTabOf,
  useLeagueNights,
  useNightsToday,
} from "./league-nights.ts";
import { bookingHold, type NamedHold, nightHold, outlookOf } from "./outlook.ts";
import { type OnSeated, SeatBooking } from "./seating.tsx";
import { TimeChart } from "./time-chart.tsx";

/** The strip always reaches this far ahead, so that it fills its width late at night too. */
const STRIP_AHEAD_MS = 10 * HOUR_MS;
/** Where a new booking on another day starts, and where an empty day is scrolled to. */
const USUAL_TIME = "18:00";
const USUAL_OPENING = "10:00";

export function TodayTimeline({ onSeated }: { onSeated: OnSeated }) {
  const { lanes, leagues } = useDesk();
  const time = useAlleyTime();
  const now = useNow();
  const read = useBookingsAhead();
  const { book, open } = useBookingDialogs(onSeated);
  const bookings = amongToday(read.answer ?? [], time, now);
  const day = spanOfDay(time, nightOf(time, now));
  const pressing = bookings.filter((each) => isDue(each, now) || lanesLeftEarly(each, lanes, now).length > 0);
  const holds = [...bookings.map((booking) => bookingHold(booking, now)), ...useNightsToday().map(nightHold)];
  const hour = hourOf(now, day.from);
  return (
    <div class="today-timeline">
      <div class="today-head">
        <h2>Today's bookings</h2>
        <ul>
          {pressing.map((booking) => (
            <li key={booking.id}>
              <StateChip booking={booking} />
              <bdi>{booking.name}</bdi>
              <SeatBooking booking={booking} onSeated={onSeated} />
              <FreeTheRest booking={booking} />
            </li>
          ))}
        </ul>
        {read.answer && !read.failure && pressing.length === 0 && <NextUp holds={holds} now={now} />}
        {(read.failure || leagues.failure) && <Pending on={read.failure ? read : leagues} />}
        <Button icon={CalendarPlus} label="New booking" onPress={() => book({ from: hour + HOUR_MS })}>
          New booking
        </Button>
      </div>
      <TimeChart
        label="Today's bookings"
        shown={{ from: day.from, until: Math.max(day.until, hour + STRIP_AHEAD_MS) }}
        startAt={hour - HOUR_MS}
        now={now}
        rows={[{ holds }]}
        onHold={({ booking }) => booking && open(booking)}
        onSpot={(from = hour + HOUR_MS) => book({ from })}
      />
    </div>
  );
}

function NextUp({ holds, now }: { holds: readonly NamedHold[]; now: number }) {
  const { timeInWords } = useAlleyTime();
  const [next] = holds
    .filter(({ booking, night, from }) => from > now && (night ? night.isTimed : !booking?.seated))
    .sort((one, other) => one.from - other.from);
  const shown = next ?? holds.find(({ night }) => night?.isTimed === false);
  if (!shown) return <p class="quiet">None to come</p>;
  return (
    <p class="quiet">
      Next: <bdi>{shown.name}</bdi>
      {next ? ` at ${timeInWords(next.from)}` : ", no time set"}
    </p>
  );
}

export function BookingsScreen({ onSeated }: { onSeated: OnSeated }) {
  const { ticket, lanes } = useDesk();
  const time = useAlleyTime();
  const now = useNow();
  const today = nightOf(time, now);
  const [chosen, setChosen] = useState<string>();
  const day = chosen ?? today;
  const shown = spanOfDay(time, day);
  const read = useQuery(bookingsQuery(ticket, day));
  const follow = (saved: Booking) =>
    overlaps(spanOf(saved), shown) || setChosen(nightOf(time, spanOf(saved).from));
  const { book, open } = useBookingDialogs(onSeated, follow);
  // The small hours show the end of the night before, which a league with no time would always fill.
  const nights = useLeagueNights(shown).filter(({ isTimed, date }) => isTimed || date === day);
  const outlook = outlookOf(lanes, read.answer ?? [], nights, now);
  const holds = [...outlook.holds, ...outlook.untimed].filter((hold) => overlaps(hold, shown));
  const bookings = holds.flatMap(({ booking }) => booking ?? []);
  const usual = day === today ? hourOf(now, shown.from) + HOUR_MS : Date.parse(time.momentAt(day, USUAL_TIME));
  return (
    <div class="bookings-screen">
      <div class="day-head">
        <h1>{dayTitle(day, today)}</h1>
        <DayPicker day={day} today={today} onChoose={setChosen} />
        <Button kind="button primary" icon={CalendarPlus} onPress={() => book({ from: usual })}>
          New booking
        </Button>
      </div>
      <section class="agenda" aria-label="The day's bookings">
        <Pending on={read} />
        {nights.length > 0 && <LeagueRows nights={nights} />}
        {read.answer && bookings.length === 0 && (
          <p class="quiet">No bookings. Press a free spot to make one.</p>
        )}
        {bookings.length > 0 && (
          <ul class="list">
            {bookings.map((booking) => (
              <li key={booking.id}>
                <Button kind="row" onPress={() => open(booking)}>
                  <span>
                    <bdi>{booking.name}</bdi> <StateChip booking={booking} />
                    <small>{spanInWords(time, spanOf(booking))}</small>
                    <small>{sizeInWords(booking)}</small>
                  </span>
                </Button>
                {isDue(booking, now) && <SeatBooking booking={booking} onSeated={onSeated} />}
              </li>
            ))}
          </ul>
        )}
      </section>
      <TimeChart
        label="Lanes by the hour"
        shown={shown}
        startAt={day === today ? usual - 2 * HOUR_MS : openingOf(day, outlook.holds, time)}
        now={now}
        rows={lanes.map(({ number, closed }) => ({
          lane: number,
          closed,
          holds: holdsOfLane(holds, number),
        }))}
        onHold={({ booking }) => booking && open(booking)}
        onSpot={(from = usual, lane = undefined) => book({ from, lane })}
      />
    </div>
  );
}

function LeagueRows({ nights }: { nights: readonly LeagueNight[] }) {
  const time = useAlleyTime();
  return (
    <ul class="list league-nights">
      {nights.map((night) => (
        <li key={keyOf(night)}>
          <a class="row" href={lanesTabOf(night)}>
            <Trophy />
            <span>
              <bdi>{night.name}</bdi>
              <small>{capitalised(hoursInWords(night, time))}</small>
              <small>{`Week ${night.week} · ${laneRunsInWords(night.lanes)}`}</small>
            </span>
          </a>
        </li>
      ))}
    </ul>
  );
}

/** A party that has the lane by a booking or as a league's match is drawn only for the time that it runs past that. */
function holdsOfLane(all: readonly NamedHold[], lane: number): NamedHold[] {
  const holds = all.filter(({ lanes }) => lanes.includes(lane));
  return holds.flatMap((hold) => {
    const isOwn = ({ booking, night }: NamedHold) =>
      night ? night.isTimed && isNightOfMatch(night, hold.teams) : booking?.seatedLanes.includes(lane);
    const own = holds.find((other) => isOwn(other) && overlaps(other, hold));
    if (hold.state !== "bowling" || !own) return hold;
    return hold.until > own.until ? { ...hold, from: own.until } : [];
  });
}

function DayPicker({ day, today, onChoose }: { day: string; today: string; onChoose: (day?: string) => void }) {
  // While a year is being typed, the field holds days such as 0002-12-25.
  const choose = (typed: string) => isDay(typed) && typed >= DAYS.min && typed <= DAYS.max && onChoose(typed);
  return (
    <div class="day-choice">
      <Button icon={ChevronLeft} label="Day before" onPress={() => choose(addDays(day, -1))} />
      <input
        type="date"
        aria-label="Day shown"
        {...DAYS}
        value={day}
        onChange={(event) => choose(event.currentTarget.value)}
      />
      <Button icon={ChevronRight} label="Day after" onPress={() => choose(addDays(day, 1))} />
      <Button off={day === today} onPress={() => onChoose(undefined)}>
        Today
      </Button>
    </div>
  );
}

function useBookingDialogs(onSeated: OnSeated, onSaved?: (booking: Booking) => unknown) {
  const begin = useContext(TaskContext);
  const closing = (close: () => void) => (saved?: Booking) => {
    close();
    if (saved) onSaved?.(saved);
  };
  return {
    book: (spot: Spot) =>
      begin({ title: "New booking", draw: (close) => <BookingForm about={spot} onDone={closing(close)} /> }),
    open: (booking: Booking) =>
      begin({
        title: booking.name,
        draw: (close) => <BookingDetails opened={booking} onSeated={onSeated} onDone={closing(close)} />,
      }),
  };
}

// Counts from the alley's midnight, because the hours of some zones begin at half past the hours of UTC.
function hourOf(moment: number, midnight: number): number {
  return moment - ((moment - midnight) % HOUR_MS);
}

/** Returns where to scroll another day to: an hour before its first booking or league after the small hours. */
function openingOf(day: string, holds: readonly NamedHold[], time: AlleyTime): number {
  const starts = holds.map(({ from }) => from).filter((from) => nightOf(time, from) === day);
  return starts.length > 0 ? Math.min(...starts) - HOUR_MS : Date.parse(time.momentAt(day, USUAL_OPENING));
}
