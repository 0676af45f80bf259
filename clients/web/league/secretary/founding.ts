// Founds a league once, however often its answer is lost. The request is saved with its key before it is sent, and
// sending both again gives the same league and the same token.

import { isPinfallsRefusal } from "../../../client/errors.ts";
import type { AlleyTicket, NewLeague, PinfallClient } from "../../../client/index.ts";
import { secretKey } from "../../../client/keys.ts";
import { hasStatus } from "../../shared/controls/attempt.tsx";
import type { Device } from "../../shared/device.ts";
import { sendSaved } from "../../shared/saved-request.ts";
import type { Slot } from "../../shared/store.ts";

export interface Founding {
  readonly key?: string;
  readonly league: NewLeague;
}

/** One that was sent, and may or may not have happened. */
export function unansweredFounding(device: Device, alley?: AlleyTicket): Founding | undefined {
  return slotOf(device, alley).get();
}

/** Gives the league's id. An unanswered founding goes in place of `league`, so the caller must have shown it. */
export async function found(
  device: Device,
  { leagues }: PinfallClient,
  league: NewLeague,
  alley?: AlleyTicket,
): Promise<string> {
  const slot = slotOf(device, alley);
  const isRepeat = slot.get() !== undefined;
  return sendSaved({
    slot,
    request: { key: secretKey(), league },
    send: async ({ key, league: asked }) => {
      const { id, name, token } = await (alley
        ? leagues.createAt(alley, asked, { key })
        : leagues.create(asked, { key }));
      if (!alley) device.store.league(id).set({ id, name, token });
      return id;
    },
    // A repeat that is refused for a wrong secret says nothing about whether the try before it arrived.
    isFinal: (failure) => (hasStatus(failure, 401, 403) ? !isRepeat : isPinfallsRefusal(failure)),
  });
}

// A desk finds its leagues on the server, and must leave no way into one on the device when it is closed.
function slotOf({ store }: Device, alley?: AlleyTicket): Slot<Founding> {
  return alley ? store.inTab(`pinfall.founding.${alley.id}`) : store.onDevice("pinfall.founding");
}
