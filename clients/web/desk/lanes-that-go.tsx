// Lists what will stop if an alley's last lanes are removed, and the bookings that keep them from being removed.

import { matchesOnLanes } from "../../../domain/league/lane-use.ts";
import type { League } from "../../client/index.ts";
import { allItems } from "../../client/pages.ts";
import { counted } from "../../words.ts";
import { Pending, useQuery } from "../shared/cache.tsx";
import { pushedKey } from "../shared/desk-access.tsx";
import { lanesInWords } from "../shared/words.ts";
import { dayTitle, useAlleyTime } from "./alley-time.ts";
import { laneRunsInWords } from "./bookings.ts";
import { useDesk } from "./desk.ts";
import { dependentsQuery } from "./ending-access.tsx";

const SHOWN_BOOKINGS = 5;

export function LanesThatGo({ first, last }: { first: number; last: number }) {
  const { ticket, leagues } = useDesk();
  // Every pinsetter that works depends on the owner's link, directly or through a manager.
  const dependents = useQuery(dependentsQuery(ticket));
  const pinsetters = (dependents.answer?.pinsetters ?? []).flatMap(({ lane }) => (lane >= first ? lane : []));
  return (
    <div class="stack" role="status">
      <p class="banner">
        {first === last ? `Lane ${last}` : `Lanes ${first} ${last - first > 1 ? "to" : "and"} ${last}`} will go.
        Games that were bowled there stay.
      </p>
      <ul class="losses">
        <li>{first === last ? "Its screen stops" : "Their screens stop"}.</li>
        {pinsetters.length > 0 && (
          <li>
            Pinsetter scoring stops on {lanesInWords(pinsetters)}. A lane that you bring back needs a new token.
          </li>
        )}
        {leagues.answer?.map((league) => (
          <StrandedLeague key={league.id} league={league} first={first} last={last} />
        ))}
      </ul>
      <Pending on={dependents.answer ? leagues : dependents} />
      <BookingsInTheWay first={first} />
    </div>
  );
}

function BookingsInTheWay({ first }: { first: number }) {
  const { ticket } = useDesk();
  const { dayOf, timeInWords } = useAlleyTime();
  const { answer: ahead = [] } = useQuery({
    key: [...pushedKey(ticket.id), "bookings", "all ahead"],
    read: ({ bookings }) => {
      const from = new Date().toISOString();
      return allItems((cursor) => bookings.list(ticket, { from, cursor }));
    },
  });
  const blocking = ahead.filter(({ lanes }) => lanes.some((lane) => lane >= first));
  if (blocking.length === 0) return null;
  return (
    <>
      <p class="failure">
        A booked lane cannot go. First move or cancel {counted(blocking.length, "booking")}, under Bookings:
      </p>
      <ul class="losses">
        {blocking.slice(0, SHOWN_BOOKINGS).map(({ id, name, lanes, from }) => (
          <li key={id}>
            <bdi>{name}</bdi>, {laneRunsInWords(lanes)}, {dayTitle(dayOf(from), dayOf(Date.now()))},{" "}
            {timeInWords(from)}
          </li>
        ))}
        {blocking.length > SHOWN_BOOKINGS && <li>and {blocking.length - SHOWN_BOOKINGS} more</li>}
      </ul>
    </>
  );
}

function StrandedLeague({ league, first, last }: { league: League; first: number; last: number }) {
  const { name, schedule, minutes } = league;
  const today = useAlleyTime().dayOf(Date.now());
  const goes = (lane: number) => first <= lane && lane <= last;
  const weeks = schedule.filter(
    (week) => week.date >= today && matchesOnLanes(league, week).some(({ lanes }) => lanes.some(goes)),
  );
  if (weeks.length === 0) return null;
  return (
    <li>
      <b>
        <bdi>{name}</bdi>
      </b>{" "}
      has matches there in {counted(weeks.length, "coming week")}.{" "}
      {minutes
        ? "It holds those lanes, so they cannot go until its schedule gives it others."
        : "They cannot start until its schedule gives them other lanes."}
    </li>
  );
}
