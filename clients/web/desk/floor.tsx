// The floor: every lane as a tile, the panel of the chosen one, today's bookings and the waiting list. It is kept up to
// date by the alley's board, which is the server's live feed of every lane.

import { useEffect, useRef } from "preact/hooks";
import { Button } from "../shared/controls/button.tsx";
import { useStore } from "../shared/device.ts";
import { SaveLink } from "../shared/save-link.tsx";
import { useAlleyTime, useNow } from "./alley-time.ts";
import { useBookingsToday } from "./bookings.ts";
import { useDesk } from "./desk.ts";
import { groupsOf, type LaneGroup, lanesTitle } from "./lane-groups.ts";
import { LanePanel } from "./lane-panel.tsx";
import { bookingDue, type FloorView, LaneTiles, lookOf } from "./lane-tiles.tsx";
import { LanelessParties } from "./laneless.tsx";
import { freeToSellAt, nextNightOn, useNightsToday } from "./league-nights.ts";
import { partyName } from "./party.tsx";
import { ownersLink } from "./saved-alley.tsx";
import { TodayTimeline } from "./timeline.tsx";
import { WaitingList } from "./waiting-list.tsx";

const COUNTED_STATES = {
  free: ["free"],
  booked: ["booked"],
  "for a league": ["held"],
  "in use": ["playing", "between"],
  finished: ["finished"],
  closed: ["closed"],
};
const NEXT_FREE = 6;

export function Floor() {
  const store = useStore();
  const { ticket, lanes, connection, choice } = useDesk();
  const now = useNow();
  const view = { groups: groupsOf(lanes, now), bookings: useBookingsToday(), nights: useNightsToday(), now };
  return (
    <div class="floor">
      <div class="floor-notices">
        {connection === "offline" && <p class="failure">No network. The lanes are as they were last seen.</p>}
        <SaveLink
          owner={store.alley}
          linkWith={(token) => ownersLink({ id: ticket.id, token })}
          opens="the desk"
        />
        <LanelessParties now={now} />
      </div>
      <div class="floor-lanes">
        {lanes.length === 0 ? <p class="quiet">Finding the lanes…</p> : <LaneTiles {...view} />}
      </div>
      <Panel {...view} />
      <div class="floor-today">
        <TodayTimeline onSeated={choice.showSale} />
        <WaitingList onSeated={choice.showSale} />
      </div>
    </div>
  );
}

/** On a wide screen the panel is beside the tiles. On a narrow one it is a sheet over them, while a lane is chosen. */
function Panel({ groups, bookings, nights, now }: FloorView) {
  const { choice } = useDesk();
  const panel = useRef<HTMLElement>(null);
  const chosen = groups.find(({ numbers }) => numbers.includes(choice.lane ?? 0));
  useEffect(() => {
    const sheet = panel.current;
    if (chosen && sheet && getComputedStyle(sheet).position === "fixed") sheet.focus();
  }, [choice.lane]);
  // An action often removes its own button, as Clear does. The keyboard must not have to start again from the top.
  useEffect(() => {
    if (chosen && document.activeElement === document.body) panel.current?.focus({ preventScroll: true });
  });
  const close = () => {
    document.querySelector<HTMLElement>(".lane-tile[aria-pressed=true]")?.focus();
    choice.choose();
  };
  // The menu's dialog is inside the panel, and takes its own Escape.
  const closeOnEscape = ({ key, target }: KeyboardEvent) =>
    key === "Escape" && !(target as Element).closest("dialog") && close();
  return (
    <>
      {chosen && <div class="panel-backdrop" aria-hidden="true" onClick={close} />}
      <section
        ref={panel}
        class={chosen ? "lane-panel chosen" : "lane-panel"}
        aria-label={chosen ? lanesTitle(chosen.numbers) : "Overview"}
        tabIndex={-1}
        onKeyDown={closeOnEscape}
      >
        {chosen ? (
          <LanePanel
            key={choice.lane}
            group={chosen}
            bookings={bookings}
            night={nextNightOn(chosen, nights, now)}
            now={now}
            onClose={close}
          />
        ) : (
          <Overview groups={groups} bookings={bookings} nights={nights} now={now} />
        )}
      </section>
    </>
  );
}

/** What a clerk is asked at the counter: is there a lane, and if not, when will there be one? */
function Overview({ groups, bookings, nights, now }: FloorView) {
  const { choice } = useDesk();
  const time = useAlleyTime();
  const stateOf = (group: LaneGroup) =>
    lookOf(group, bookingDue(group, bookings, now), nextNightOn(group, nights, now), now);
  const counts = Object.entries(COUNTED_STATES).map(([word, states]) => ({
    word,
    count: groups.filter((group) => states.includes(stateOf(group))).flatMap(({ numbers }) => numbers).length,
  }));
  const soonest = groups
    .filter(({ freeAt, closed }) => freeAt && closed.length === 0)
    .toSorted((one, other) => freeToSellAt(one, nights) - freeToSellAt(other, nights));
  return (
    <>
      <ul class="floor-counts">
        {counts
          .filter(({ word, count }) => count > 0 || word === "free")
          .map(({ word, count }) => (
            <li key={word}>
              <b>{count}</b> {word}
            </li>
          ))}
      </ul>
      {soonest.length > 0 && <h2>Free next</h2>}
      <ol class="free-next">
        {soonest.slice(0, NEXT_FREE).map((group) => (
          <li key={group.lane.number}>
            <Button kind="" onPress={() => choice.choose(group.lane.number)}>
              <b>{group.numbers.join("+")}</b>
              <bdi>{partyName(group.lane)}</bdi>
              <span class="quiet">about {time.shortTime(freeToSellAt(group, nights))}</span>
            </Button>
          </li>
        ))}
      </ol>
      <p class="quiet">Choose a lane to start a party there, or to look after one.</p>
    </>
  );
}
