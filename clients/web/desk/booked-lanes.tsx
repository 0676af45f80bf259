// The booking form's lanes: which are free at the chosen time, who has the others, and lanes that would do instead.

import { ArrowRight } from "lucide-preact";
import type { Span } from "../../../domain/alley/bookings.ts";
import { isFree } from "../../../domain/alley/seating.ts";
import { daysBetween } from "../../../domain/calendar.ts";
import type { Booking } from "../../client/index.ts";
import { useQuery } from "../shared/cache.tsx";
import { Button } from "../shared/controls/button.tsx";
import { type AlleyTime, dayTitle, useAlleyTime, useNow } from "./alley-time.ts";
import { bookingsQuery, HOUR_MS, laneRunsInWords, spanInWords, spanOf } from "./bookings.ts";
import { useDesk } from "./desk.ts";
import { useLeagueNights } from "./league-nights.ts";
import { type DeskOutlook, inTheWayOf, outlookOf } from "./outlook.ts";
import { clashInWords, lanesInstead, takenInWords } from "./start-lanes.tsx";

interface BookedLanesProps {
  readonly lanes: readonly number[];
  readonly span?: Span;
  /** The booking that is being changed. */
  readonly own?: Booking;
  readonly onChange: (lanes: readonly number[]) => void;
}

/** A button for each lane, which shows whether it is free for the whole span. */
export function BookedLanes({ lanes, span, own, onChange }: BookedLanesProps) {
  const { alley } = useDesk();
  const time = useAlleyTime();
  const now = useNow();
  const outlook = useOutlookDuring(span, own);
  const holdsOn = (wanted: readonly number[]) =>
    span && outlook ? inTheWayOf(outlook, { ...span, lanes: wanted }) : [];
  const all = [...new Set([...Array.from({ length: alley.laneCount }, (_, index) => index + 1), ...lanes])];
  const toggle = (lane: number) => onChange(all.filter((each) => (each === lane) !== lanes.includes(each)));
  const warnings = span
    ? holdsOn(lanes)
        .slice(0, 3)
        .map((hold) => clashInWords(hold, lanes, span.from, time))
    : [];
  const instead = span && outlook && freeLanes(outlook, lanes.length, span);
  const isPast = span && span.from < now - HOUR_MS && span.from !== (own && spanOf(own).from);
  return (
    <div class="stack">
      <fieldset class="stack">
        <legend>Lanes</legend>
        <div class="lane-grid">
          {all.map((lane) => {
            const state = span && outlook ? whyTaken(outlook, lane, span) : "";
            return (
              <Button
                key={lane}
                kind={state ? "button taken" : "button"}
                label={`Lane ${lane}${state && `, ${state}`}`}
                pressed={lanes.includes(lane)}
                onPress={() => toggle(lane)}
              >
                {lane}
                {state && <small> {state}</small>}
              </Button>
            );
          })}
        </div>
      </fieldset>
      {span && (
        <p class="booked-for">
          {dayTitle(time.dayOf(span.from), time.dayOf(now))}, {spanInWords(time, span)}
          {endsLater(span, time)}
        </p>
      )}
      {isPast && <p class="banner">That time has passed. Check the day.</p>}
      <div class={warnings.length > 0 ? "advice warns" : "advice"}>
        <output>{warnings.join(" ")}</output>
        {warnings.length > 0 &&
          (instead ? (
            <div class="buttons">
              <Button kind="button strong" icon={ArrowRight} onPress={() => onChange(instead)}>
                Use {laneRunsInWords(instead)}
              </Button>
            </div>
          ) : (
            <p>Too few other lanes are free then.</p>
          ))}
      </div>
    </div>
  );
}

function whyTaken(outlook: DeskOutlook, lane: number, span: Span): string {
  const clashes = inTheWayOf(outlook, { ...span, lanes: [lane] });
  const clash = clashes.find(({ state }) => state !== "bowling") ?? clashes[0];
  if (clash) return takenInWords(clash);
  return outlook.open.includes(lane) ? "" : "closed";
}

/** What is in the way of a booking. Its own party is not, once that is on the lanes. */
function useOutlookDuring(span?: Span, own?: Booking): DeskOutlook | undefined {
  const { ticket, lanes } = useDesk();
  const { dayOf } = useAlleyTime();
  const days = span && Math.max(daysBetween(dayOf(span.from), dayOf(span.until)) + 1, 2);
  const { answer } = useQuery(span && bookingsQuery(ticket, dayOf(span.from), days));
  const nights = useLeagueNights(span).filter(({ until }) => until > Date.now());
  if (!answer) return undefined;
  const outlook = outlookOf(
    lanes,
    answer.filter(({ id }) => id !== own?.id),
    nights,
    Date.now(),
  );
  const holds = outlook.holds.filter(
    (hold) => hold.state !== "bowling" || !hold.lanes.some((lane) => own?.seatedLanes.includes(lane)),
  );
  return { ...outlook, holds, finished: [] };
}

/** Returns lanes side by side if there are such, and otherwise any that are free. */
function freeLanes(outlook: DeskOutlook, count: number, span: Span): number[] | undefined {
  const free = outlook.open.filter(
    (lane) => isFree(outlook, { ...span, lanes: [lane] }) && !outlook.wanted?.includes(lane),
  );
  return lanesInstead(outlook, count, span) ?? (free.length >= count ? free.slice(0, count) : undefined);
}

function endsLater({ from, until }: Span, { dayOf }: AlleyTime): string {
  const days = daysBetween(dayOf(from), dayOf(until - 1));
  return days === 0 ? "" : days === 1 ? " the next day" : `, ${days} days later`;
}
