// Closes the desk on this device: the alley's token goes, and with it every game of the alley that the device can score.

import type { AlleyTicket } from "../../client/index.ts";
import { ADDRESSES } from "../shared/addresses.ts";
import { Pending } from "../shared/cache.tsx";
import { hasStatus } from "../shared/controls/attempt.tsx";
import { DialogButton } from "../shared/controls/dialog.tsx";
import { Field, Form } from "../shared/controls/form.tsx";
import { type Device, useDevice, useOutboxes } from "../shared/device.ts";
import { usePolled } from "../shared/old-polling.ts";
import { isFromDesk, type SavedGame } from "../shared/store.ts";
import { namesIn, waitingInWords } from "../shared/words.ts";

interface ClosingProps {
  readonly ticket: AlleyTicket;
  readonly onClosed: () => void;
}

export function CloseDesk({ ticket, onClosed }: ClosingProps) {
  return (
    <DialogButton text="Close the desk">{() => <Closing ticket={ticket} onClosed={onClosed} />}</DialogButton>
  );
}

function Closing({ ticket, onClosed }: ClosingProps) {
  const device = useDevice();
  const outboxes = useOutboxes();
  const found = usePolled(() => gamesOfAlley(device, ticket), undefined, {
    on: [device.store.games().length],
  });
  const ids = found.answer;
  if (!ids) return <Pending on={found} />;
  const unsent = [...new Set(ids.flatMap((id) => outboxes.holding(id) ?? []))].filter(
    ({ state }) => state.waiting > 0,
  );
  return (
    <Form action="Yes, close the desk" onSubmit={() => forgetAlley(device, ids).then(onClosed)}>
      <p>This device forgets the alley's token, and can no longer score its games. The lanes play on.</p>
      <p>Without a copy of the token, from Settings, nobody can open the desk here again.</p>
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

/** Whatever waits in the games `ids` is lost. */
export async function forgetAlley({ store, outboxes }: Device, ids: readonly string[]): Promise<void> {
  for (const id of ids) await outboxes.remove(id);
  store.alley.set(undefined);
}

/** The ids of the saved games that are this alley's. */
export async function gamesOfAlley({ client, store }: Device, ticket: AlleyTicket): Promise<string[]> {
  // Only the server knows whose game a scoring link is for. If it does not say, the access goes.
  const isOfAlley = (game: SavedGame) =>
    isFromDesk(game) ||
    client.alleys.getGame(ticket, game.id).then(
      () => true,
      (failure: unknown) => !hasStatus(failure, 404),
    );
  const others = store.games().filter(({ token, startedHere }) => !token && !startedHere);
  const verdicts = await Promise.all(others.map(isOfAlley));
  return others.filter((_, index) => verdicts[index]).map(({ id }) => id);
}
