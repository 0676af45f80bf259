// The parties that wait for a lane: adding one, how long each has left to wait, and seating or removing it.

import { Plus, Undo2, X } from "lucide-preact";
import { useState } from "preact/hooks";
import { expectedWaits } from "../../../domain/alley/seating.ts";
import { MINUTE_MS } from "../../../domain/bowling/party.ts";
import { MAX_PLAYERS } from "../../../domain/names.ts";
import type { WaitingEntry } from "../../client/index.ts";
import { counted } from "../../words.ts";
import { Pending, useQuery } from "../shared/cache.tsx";
import { Failure, useAttempt } from "../shared/controls/attempt.tsx";
import { Button } from "../shared/controls/button.tsx";
import { enterMovesOn, Field, Form, type Submission, textIn } from "../shared/controls/form.tsx";
import { pushedKey } from "../shared/desk-access.tsx";
import { minutesInWords, useNow } from "./alley-time.ts";
import { useBookingsAhead } from "./bookings.ts";
import { useDesk } from "./desk.ts";
import { useNightsToday } from "./league-nights.ts";
import { outlookOf } from "./outlook.ts";
import { needOf, type OnSeated, SeatWaiting } from "./seating.tsx";

/** A wait is only an estimate, so it is rounded up to this many minutes. */
const WAIT_STEP = 5;

export function WaitingList({ onSeated }: { onSeated: OnSeated }) {
  const { client, ticket, alley, lanes, leagues, withRefresh } = useDesk();
  const now = useNow();
  const list = useQuery({
    key: [...pushedKey(ticket.id), "waiting"],
    read: async ({ waiting }) => (await waiting.list(ticket)).items,
  });
  const { answer: bookings } = useBookingsAhead();
  const nights = useNightsToday();
  const { busy, failure, run } = useAttempt();
  const [removed, setRemoved] = useState<WaitingEntry>();
  const entries = list.answer ?? [];
  const isKnown = bookings && lanes.length > 0 && (leagues.answer || leagues.failure);
  const outlook = isKnown ? outlookOf(lanes, bookings, nights, now) : undefined;
  const needs = entries.map((entry) => needOf(entry, alley.laneCount));
  const waits = outlook && expectedWaits(outlook, needs, now);
  const remove = (entry: WaitingEntry) =>
    run(() => withRefresh(client.waiting.remove(ticket, entry.id)).then(() => setRemoved(entry)));
  // The key is the same at every press, so that a lost reply cannot put the party back twice.
  const putBack = ({ id, name, players, since }: WaitingEntry) =>
    run(async () => {
      await withRefresh(client.waiting.add(ticket, { name, players, since }, { key: `put-back-${id}` }));
      setRemoved(undefined);
    });
  return (
    <section class="waiting-parties" aria-label="Waiting list">
      <h2>Waiting list {entries.length > 0 && <span class="chip">{entries.length}</span>}</h2>
      <Pending on={list} />
      {list.answer?.length === 0 && <p class="quiet">Nobody is waiting.</p>}
      <ol>
        {entries.map((entry, index) => (
          <li key={entry.id}>
            <b>
              <bdi>{entry.name}</bdi>
            </b>
            <small class="quiet">
              {counted(entry.players, "bowler")} · {waitedInWords(entry, now)}
            </small>
            <small class={waits?.[index] === 0 ? "wait ready" : "wait"}>
              {waits && waitInWords(waits[index])}
            </small>
            <SeatWaiting entry={entry} outlook={outlook} strong={waits?.[index] === 0} onSeated={onSeated} />
            <Button
              kind="button more"
              icon={X}
              label={`Remove ${entry.name}`}
              off={busy}
              onPress={() => remove(entry)}
            />
          </li>
        ))}
      </ol>
      {removed && (
        <p class="removed" role="status">
          <span>
            Removed <bdi>{removed.name}</bdi>.
          </span>
          <Button icon={Undo2} off={busy} onPress={() => putBack(removed)}>
            Put back
          </Button>
        </p>
      )}
      <Failure of={failure} />
      <AddParty onAdded={() => setRemoved(undefined)} />
    </section>
  );
}

function AddParty({ onAdded }: { onAdded: () => void }) {
  const { client, ticket, withRefresh } = useDesk();
  const add = async (fields: FormData, { form, keyed }: Submission) => {
    const party = { name: textIn(fields, "name"), players: Number(textIn(fields, "players")) };
    await withRefresh(client.waiting.add(ticket, party, keyed(party)));
    onAdded();
    // With a queue at the counter, the clerk may be typing the next party already.
    if (textIn(new FormData(form), "name") !== party.name) return;
    form.reset();
    if (form.contains(document.activeElement)) form.querySelector("input")?.focus();
  };
  return (
    <Form action="Add" icon={Plus} kind="second add-waiting" onSubmit={add} onKeyDown={enterMovesOn}>
      <Field label="Who is waiting" name="name" autocapitalize="words" required />
      <Field label="Bowlers" name="players" type="number" min={1} max={MAX_PLAYERS} required />
    </Form>
  );
}

function waitedInWords({ since }: WaitingEntry, now: number): string {
  const minutes = Math.floor((now - Date.parse(since)) / MINUTE_MS);
  return minutes < 1 ? "just came" : `waited ${minutesInWords(minutes)}`;
}

function waitInWords(minutes?: number): string {
  if (minutes === undefined) return "Too few lanes are open";
  return minutes === 0
    ? "A lane is free"
    : `About ${minutesInWords(Math.ceil(minutes / WAIT_STEP) * WAIT_STEP)} more`;
}
