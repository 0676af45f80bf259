// The front desk's screen: the way in, or the alley that this device has saved.

import { useEffect, useReducer, useState } from "preact/hooks";
import type { AlleyTicket } from "../../client/index.ts";
import { hasStatus, isUnanswered } from "../shared/controls/attempt.tsx";
import { Notice } from "../shared/controls/screen.tsx";
import { TaskContext, useTask } from "../shared/controls/task.tsx";
import { useDevice } from "../shared/device.ts";
import { usePolled } from "../shared/old-polling.ts";
import type { SavedAlley } from "../shared/store.ts";
import { readAlley } from "./alley-token.ts";
import { CloseDesk } from "./closing.tsx";
import { Entrance } from "./entrance.tsx";
import { Floor } from "./floor.tsx";

const RETRY_MS = 5000;
// Where version 0.1.0 kept the scoring tokens of the games that it started.
const RELEASED_BOOKINGS = "pinfall.bookings";

export function DeskScreen() {
  const { store, outboxes } = useDevice();
  const [, redraw] = useReducer<number, unknown>((draws) => draws + 1, 0);
  // Another tab may close the desk, or replace its token.
  useEffect(() => {
    store.onDevice(RELEASED_BOOKINGS).set(undefined);
    addEventListener("storage", redraw);
    return () => removeEventListener("storage", redraw);
  }, [store]);
  const open = ({ id, token }: AlleyTicket) => {
    store.alley.set({ id, token });
    redraw(id);
  };
  const saved = store.alley.get();
  // Balls that were refused with an old token go out with the new one.
  useEffect(() => void outboxes.resume(), [saved?.token]);
  if (!saved) return <Entrance onOpen={open} />;
  return <SavedDesk key={saved.id} saved={saved} onOpen={open} onSaved={() => redraw(saved.id)} />;
}

interface SavedDeskProps {
  readonly saved: SavedAlley;
  readonly onOpen: (alley: AlleyTicket) => void;
  /** The saved alley may have changed, or gone. */
  readonly onSaved: () => void;
}

function SavedDesk({ saved, onOpen, onSaved }: SavedDeskProps) {
  const device = useDevice();
  const [replacedLate, setReplacedLate] = useState(false);
  const read = () => readAlley(device, saved, () => setReplacedLate(true)).finally(onSaved);
  const {
    answer: alley,
    failure,
    refresh,
  } = usePolled(read, undefined, { retryMs: RETRY_MS, on: [saved.token] });
  const shutOut = whyShutOut(failure);
  const { dialog, begin } = useTask(refresh, shutOut);
  const closeDesk = <CloseDesk ticket={saved} onClosed={onSaved} />;
  if (shutOut && !dialog) return <Entrance onOpen={onOpen} id={saved.id} reason={shutOut} tools={closeDesk} />;
  if (!alley && failure) return <Notice title="Waiting for the network…">{closeDesk}</Notice>;
  if (!alley) return <Notice title="Opening the desk…" />;
  return (
    <TaskContext.Provider value={begin}>
      <Floor ticket={saved} alley={alley} tools={closeDesk} onStale={refresh} onSaved={onSaved}>
        {replacedLate && (
          <p class="banner" role="alert">
            The alley's token was replaced after all. Copy the new one from Settings: other desks need it.
          </p>
        )}
        {dialog}
      </Floor>
    </TaskContext.Provider>
  );
}

function whyShutOut(failure?: Error): string | undefined {
  if (isUnanswered(failure)) return undefined;
  if (hasStatus(failure, 404)) return "This alley has been deleted.";
  return hasStatus(failure, 401, 403) ? "The saved token no longer opens the alley." : undefined;
}
