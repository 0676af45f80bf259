// The start form's lanes: the choice of a lane or a pair, what is in the way there, and a lane that would do instead.

import { ArrowRight } from "lucide-preact";
import type { Span } from "../../../domain/alley/bookings.ts";
import { bestLanes, clashesWith } from "../../../domain/alley/seating.ts";
import type { Booking } from "../../client/index.ts";
import { Button } from "../shared/controls/button.tsx";
import { lanesInWords } from "../shared/words.ts";
import { type AlleyTime, useAlleyTime } from "./alley-time.ts";
import { HOUR_MS, isDue } from "./bookings.ts";
import { type Desk, useDesk } from "./desk.ts";
import { FreeTheRest } from "./free-the-rest.tsx";
import { lanesTitle } from "./lane-groups.ts";
import { LaneOrPair, removedInWords } from "./lane-or-pair.tsx";
import { type DeskOutlook, inTheWayOf, type NamedHold } from "./outlook.ts";

/** A lane's option names a booking only if it is this near. */
const NOTICE_MS = 6 * HOUR_MS;

interface LanesProps {
  readonly lanes: readonly number[];
  readonly outlook: DeskOutlook;
  /** From now until the party would finish. */
  readonly stay: Span;
  readonly onChange: (lanes: readonly number[]) => void;
}

export function LanePicker({ lanes, outlook, stay, onChange }: LanesProps) {
  const time = useAlleyTime();
  return (
    <LaneOrPair
      label="Lane"
      lanes={lanes}
      inBrief={({ number }) => laneInBrief(number, outlook, stay.from, time)}
      onChange={onChange}
    />
  );
}

/** Such as "free", "free to 9:20", "booked" or "league". */
export function laneInBrief(
  lane: number,
  { open, holds, wanted }: DeskOutlook,
  now: number,
  time: AlleyTime,
): string {
  const [next] = clashesWith(holds, { lanes: [lane], from: now, until: now + NOTICE_MS });
  if (!open.includes(lane)) return "closed";
  if (!next) return wanted?.includes(lane) ? "league today" : "free";
  if (next.from > now) return `free to ${time.shortTime(next.from)}`;
  return takenInWords(next);
}

export function takenInWords({ booking, night }: NamedHold): string {
  return booking ? "booked" : night ? "league" : "in use";
}

interface LaneAdviceProps extends LanesProps {
  /** The party has no limit, so the end of `stay` is a guess. */
  readonly unlimited: boolean;
  /** Makes this the form of a booking's party. Absent if it is for a booked or waiting party already. */
  readonly onSeat?: (booking: Booking) => void;
}

/** Says what is in the way on the chosen lanes before the party would finish, and offers the ways out. */
export function LaneAdvice({ lanes, outlook, stay, unlimited, onChange, onSeat }: LaneAdviceProps) {
  const desk = useDesk();
  const time = useAlleyTime();
  const clashes = inTheWayOf(outlook, { ...stay, lanes });
  const finish = unlimited ? "has no limit" : `would finish at about ${time.timeInWords(stay.until)}`;
  const warnings = [
    ...unusable(desk, lanes),
    ...clashes.slice(0, 2).map((hold) => clashInWords(hold, lanes, stay.from, time)),
    ...(clashes.some(({ from }) => from > stay.from) ? [`This party ${finish}.`] : []),
  ];
  const instead = lanesInstead(outlook, lanes.length, stay);
  const bookings = clashes.flatMap(({ booking }) => booking ?? []);
  const lacking = `No ${lanes.length > 1 ? "pair" : "lane"} is free for that long.`;
  return (
    <div class={warnings.length > 0 ? "advice warns" : "advice"}>
      <output>{warnings.join(" ")}</output>
      {warnings.length === 0 && !unlimited && <p class="quiet">This party {finish}.</p>}
      {warnings.length > 0 && (
        <div class="buttons">
          {instead ? (
            <Button kind="button strong" icon={ArrowRight} onPress={() => onChange(instead)}>
              Use {lanesInWords(instead)}
            </Button>
          ) : (
            <span>{lacking}</span>
          )}
          {bookings.map((booking) =>
            onSeat && isDue(booking, stay.from) ? (
              <Button key={booking.id} onPress={() => onSeat(booking)}>
                Seat {booking.name}
              </Button>
            ) : (
              <FreeTheRest key={booking.id} booking={booking} />
            ),
          )}
        </div>
      )}
    </div>
  );
}

/** Returns lanes about which there would be no warning, if there are any. */
export function lanesInstead(outlook: DeskOutlook, count: number, span: Span): number[] | undefined {
  return bestLanes({ ...outlook, holds: [...outlook.holds, ...outlook.untimed] }, count, span);
}

function unusable(desk: Desk, lanes: readonly number[]): string[] {
  const removed = removedInWords(desk, lanes);
  if (removed) return [removed];
  const closed = desk.lanes.filter(({ number, closed }) => closed && lanes.includes(number));
  return closed.map(({ number }) => `Lane ${number} is closed.`);
}

/** Such as "Lane 3 is booked for Maya at 7:00 PM." It names only those of the hold's lanes that are `wanted`. */
export function clashInWords(
  hold: NamedHold,
  wanted: readonly number[],
  from: number,
  time: AlleyTime,
): string {
  const lanes = hold.lanes.filter((lane) => wanted.includes(lane));
  const subject = `${lanesTitle(lanes)} ${lanes.length > 1 ? "are" : "is"}`;
  if (hold.state === "bowling")
    return `${subject} in use by ${hold.name} until about ${time.timeInWords(hold.until)}.`;
  const day = hold.from <= Date.now() ? "today" : "that day";
  if (hold.night?.isTimed === false) return `${subject} for ${hold.name} ${day}. The league has no time set.`;
  const when = hold.from > from ? `at ${time.timeInWords(hold.from)}` : `until ${time.timeInWords(hold.until)}`;
  return `${subject} ${hold.night ? "held" : "booked"} for ${hold.name} ${when}.`;
}
