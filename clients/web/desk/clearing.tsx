// Takes a party off its lanes, because it has gone home or needs another lane, and offers to put it back.

import { useRef, useState } from "preact/hooks";
import { hasMoreToBowl } from "../../../domain/alley/party.ts";
import type { Booking, Game } from "../../client/index.ts";
import { Failure, useAttempt } from "../shared/controls/attempt.tsx";
import { Field, Form } from "../shared/controls/form.tsx";
import { useFailureDialog } from "../shared/controls/task.tsx";
import { useBookingsToday } from "./bookings.ts";
import { type Desk, useDesk } from "./desk.ts";
import { rebookFreed } from "./free-the-rest.tsx";
import type { LaneGroup } from "./lane-groups.ts";
import { bookingOfParty } from "./outlook.ts";
import { Losses, partyName, summaryOf } from "./party.tsx";
import { afterDoing, editLatest, readLatest, requireGameOnLane } from "./party-edits.ts";
import { putBack } from "./placement.tsx";
import { Undoable } from "./undoable.tsx";

/** A party that this desk has just cleared. */
export interface Cleared {
  readonly game: Game;
  readonly lanes: readonly number[];
}

/**
 * Clears a party that has finished. Throws if it has more to bowl after all, as when another desk has just sold it a
 * game.
 */
export async function clearFinished(desk: Desk, gameId: string, lane: number): Promise<Cleared> {
  const { game, lanes } = await requireGameOnLane(desk, gameId, lane);
  if (hasMoreToBowl(game, Date.now()))
    throw new Error("They have just been given more to bowl, and keep their lane.");
  await desk.client.alleys.setLanes(desk.ticket, gameId, { lanes: [] });
  return { game, lanes };
}

/**
 * Says that a party with no lane has gone home. A score counts only once its game is over, so the game is ended if
 * somebody has bowled all ten frames. Otherwise it stays as it is.
 */
export async function sendHome(desk: Desk, gameId: string): Promise<void> {
  await desk.client.alleys.dismissParty(desk.ticket, gameId);
  await editLatest(desk, gameId, (game, ticket) => {
    const hasResult = game.players.some(({ finished, withdrawn }) => finished && !withdrawn);
    return game.status === "playing" && hasResult ? desk.client.end(ticket) : game;
  }).catch(
    afterDoing(
      "They are marked as gone, but their game was not ended, so its finished scores do not count yet.",
    ),
  );
}

interface ClearLaneProps {
  readonly gameId: string;
  /** Where the party was when the dialog opened. */
  readonly from: LaneGroup;
  readonly onCleared: (cleared: Cleared) => void;
}

/** Asks before it clears a party that has more to bowl. */
export function ClearLane({ gameId, from, onCleared }: ClearLaneProps) {
  const desk = useDesk();
  const [hasLeft, setHasLeft] = useState(true);
  // Set once the lanes are clear, so that a second try does only the step that failed.
  const [done, setDone] = useState<Cleared>();
  const party = desk.lanes.find((lane) => lane.gameId === gameId) ?? from.lane;
  const clear = async () => {
    const cleared = done ?? (await requireGameOnLane(desk, gameId, from.lane.number));
    if (!done) await desk.client.alleys.setLanes(desk.ticket, gameId, { lanes: [] });
    setDone(cleared);
    if (hasLeft) await sendHome(desk, gameId).catch(afterDoing("The lane is clear, but there is more to do."));
    onCleared(cleared);
  };
  return (
    <Form action="Yes, clear" onSubmit={() => desk.withRefresh(clear())}>
      <p>
        <b>
          <bdi>{partyName(party)}</bdi>
        </b>{" "}
        will lose the lane, and with it:
      </p>
      <Losses lane={party} />
      <div class="reasons" role="radiogroup" aria-label="Why">
        <Field
          label="They have left"
          name="why"
          type="radio"
          checked={hasLeft}
          onChange={() => setHasLeft(true)}
        />
        <Field
          label="They need another lane"
          name="why"
          type="radio"
          checked={!hasLeft}
          onChange={() => setHasLeft(false)}
        />
      </div>
      <p class="quiet">
        {hasLeft
          ? "Finished scores count. Undo, or Games, can put them back where they were."
          : "They keep all that, and wait above the lanes until you give them one."}
      </p>
    </Form>
  );
}

export function UndoClear({ cleared: { game, lanes }, onUndone }: { cleared: Cleared; onUndone: () => void }) {
  const desk = useDesk();
  const { busy, failure, run } = useAttempt();
  const bookings = useBookingsToday();
  // Keep the booking as it was first seen, because the clerk may free its lanes before pressing Undo.
  const booking = useRef<Booking>(undefined);
  booking.current ??= bookingOfParty(bookings, { lanes }, Date.now());
  // A failure to rebook gets a dialog, because this component is gone once the party is back.
  const report = useFailureDialog("They are back, but their booking is not");
  const undo = async () => {
    const latest = await readLatest(desk, game.id);
    if (latest.lanes.some((number) => !lanes.includes(number)))
      throw new Error("They are on another lane now.");
    await putBack(desk, latest.game, lanes, game.status === "playing" && latest.game.id === game.id);
    if (booking.current) await rebookFreed(desk, booking.current, lanes).catch(report);
  };
  return (
    <>
      <Undoable busy={busy} onUndo={() => run(() => desk.withRefresh(undo()).then(onUndone))}>
        Cleared <bdi>{partyName(summaryOf(game))}</bdi>.
      </Undoable>
      <Failure of={failure} />
    </>
  );
}
