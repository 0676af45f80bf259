// The alley that this device has saved: reading it, replacing its token, and forgetting it when the desk is closed.

import { LogOut } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import type { Alley, AlleyTicket } from "../../client/index.ts";
import { ADDRESSES } from "../shared/addresses.ts";
import { cacheOf, Pending, type QueryResult, useQuery } from "../shared/cache.tsx";
import { hasStatus, isUnanswered } from "../shared/controls/attempt.tsx";
import { Field, Form } from "../shared/controls/form.tsx";
import type { Action } from "../shared/controls/menu.tsx";
import { type Device, useDevice, useOutboxes } from "../shared/device.ts";
import { alleyKey } from "../shared/queries.ts";
import { adoptNextToken, replaceToken } from "../shared/saved-request.ts";
import { isFromDesk, type SavedGame } from "../shared/store.ts";
import { namesIn, waitingInWords } from "../shared/words.ts";
import { alleyDetailsKey } from "./desk.ts";

const REPLACEMENT_UNANSWERED =
  "No answer came, so the link may be unchanged. The desk will not try again by itself, and will tell you if it was replaced.";

/** Reads the alley when the component mounts, and again when its token changes. */
export function useSavedAlley(ticket: AlleyTicket): QueryResult<Alley> {
  const device = useDevice();
  const result = useQuery(
    { key: alleyDetailsKey(ticket.id), read: () => readAlley(device, ticket) },
    { refreshOn: [ticket.token] },
  );
  // The next person at this device must find nothing of the alley in the cache. Clearing it on unmount also covers a
  // desk that was closed from another tab.
  useLayoutEffect(() => () => cacheOf(device).forget(alleyKey(ticket.id)), [device, ticket.id]);
  return result;
}

// Reads the alley. Suppose that a request to replace the token reached the server, and the reply was lost. The
// server then refuses the saved token, so this tries the saved `nextToken`, and switches to it if it works.
// This never sends that request again: a replacement that did not arrive must not take effect hours later, and
// shut the other desks out without warning.
async function readAlley({ client, store }: Device, ticket: AlleyTicket): Promise<Alley> {
  try {
    return await client.alleys.get(ticket);
  } catch (failure) {
    const { id, nextToken } = store.alley.get() ?? {};
    if (id !== ticket.id || !nextToken || !hasStatus(failure, 403)) throw failure;
    const alley = await client.alleys.get({ id, token: nextToken });
    adoptNextToken(store.alley, nextToken);
    return alley;
  }
}

/**
 * Gives the alley another token, and saves it. If no answer comes, this throws, and the next read by
 * `useSavedAlley` finds out whether the old token or the new one works.
 */
export async function replaceAlleyToken({ client, store }: Device, ticket: AlleyTicket): Promise<void> {
  try {
    await replaceToken(store.alley, (nextToken) => client.alleys.replaceToken(ticket, nextToken));
  } catch (failure) {
    throw isUnanswered(failure) ? new Error(REPLACEMENT_UNANSWERED) : failure;
  }
}

/** Closing the desk removes the alley's token from this device, with every game of the alley that it can score. */
export function closingTheDesk(ticket: AlleyTicket): Action {
  return {
    text: "Close the desk",
    icon: LogOut,
    danger: true,
    dialog: () => <CloseDeskForm ticket={ticket} />,
  };
}

function CloseDeskForm({ ticket }: { ticket: AlleyTicket }) {
  const device = useDevice();
  const outboxes = useOutboxes();
  const found = useQuery(
    { key: [...alleyKey(ticket.id), "saved games"], read: () => savedGamesOfAlley(device, ticket) },
    { refreshOn: [device.store.games().length] },
  );
  const ids = found.answer;
  if (!ids) return <Pending on={found} />;
  const unsent = [...new Set(ids.flatMap((id) => outboxes.holding(id) ?? []))].filter(
    ({ state }) => state.waiting > 0,
  );
  return (
    <Form action="Yes, close the desk" onSubmit={() => forgetAlley(device, ids)}>
      <p>This device forgets the alley, and can no longer score its games. The lanes play on.</p>
      <p>Without the alley's link, from Settings, nobody can open the desk here again.</p>
      {unsent.map(({ id, state }) => (
        <p key={id} class="banner">
          Not sent yet: {waitingInWords(state)} in{" "}
          <a href={ADDRESSES.score(id)}>the game of {namesIn(state.game)}</a>.
        </p>
      ))}
      {unsent.length > 0 && <Field label="Lose what has not been sent" type="checkbox" required />}
    </Form>
  );
}

/** Removes the alley's token and the saved games `ids` from this device. Their unsent changes are lost. */
export async function forgetAlley({ store, outboxes }: Device, ids: readonly string[]): Promise<void> {
  for (const id of ids) await outboxes.remove(id);
  store.alley.set(undefined);
}

/** Returns the ids of the games saved on this device that belong to the alley. */
export async function savedGamesOfAlley({ client, store }: Device, ticket: AlleyTicket): Promise<string[]> {
  // A game that was opened from a scoring link may be anybody's, so the server is asked. Only a 404 shows that
  // the game is not the alley's. After any other failure the game counts as the alley's, so that a closed desk
  // never keeps access by accident.
  const isOfAlley = (game: SavedGame) =>
    isFromDesk(game) ||
    client.alleys.getGame(ticket, game.id).then(
      () => true,
      (failure: unknown) => !hasStatus(failure, 404),
    );
  const candidates = store.games().filter(({ token, startedHere }) => !token && !startedHere);
  const belongs = await Promise.all(candidates.map(isOfAlley));
  return candidates.filter((_, index) => belongs[index]).map(({ id }) => id);
}
