// The front desk's screen. It shows the floor of the alley that this device has saved, or else the forms to open one.

import { RefreshCw, WifiOff } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import type { AlleyTicket } from "../../client/index.ts";
import { hasStatus, isUnanswered } from "../shared/controls/attempt.tsx";
import { ActionList, Menu } from "../shared/controls/menu.tsx";
import { TaskContext, useTask } from "../shared/controls/task.tsx";
import { useDevice, useStore } from "../shared/device.ts";
import { SaveLink } from "../shared/save-link.tsx";
import { Notice } from "../shared/screen.tsx";
import { deskLink, Entrance, OfferedAlley } from "./entrance.tsx";
import { Floor } from "./floor.tsx";
import { closingTheDesk, useSavedAlley } from "./saved-alley.tsx";

// Version 0.1.0 saved the scoring tokens of the games that it started under this key. Nothing reads those
// tokens, and closing the desk would leave them behind, so `DeskScreen` erases them.
const OLD_BOOKINGS_KEY = "pinfall.bookings";

/** `offered` is the id and the token in the alley's link, if the user came by that. */
export function DeskScreen({ offered }: { offered?: AlleyTicket }) {
  const store = useStore();
  const { outboxes } = useDevice();
  const saved = store.alley.get();
  const [link, setLink] = useState(offered?.token === saved?.token ? undefined : offered);
  useEffect(() => store.onDevice(OLD_BOOKINGS_KEY).set(undefined), [store]);
  // Balls that the server refused because the alley's token had been replaced are sent again with the current token.
  useEffect(() => void outboxes.resume(), [saved?.token]);
  if (link) return <OfferedAlley ticket={link} onClose={() => setLink(undefined)} />;
  return saved ? <SavedDesk key={saved.id} ticket={saved} /> : <Entrance />;
}

function SavedDesk({ ticket }: { ticket: AlleyTicket }) {
  const { answer: alley, failure, refresh } = useSavedAlley(ticket);
  const store = useStore();
  const shutOut = whyShutOut(failure);
  const { dialog, begin } = useTask(refresh, shutOut);
  const closeDesk = <Menu actions={[closingTheDesk(ticket)]} />;
  // An open dialog stays, with the reason above it, so that the clerk does not lose what they were typing.
  if (shutOut && !dialog) return <Entrance id={ticket.id} reason={shutOut} tools={closeDesk} />;
  if (!alley && failure)
    return (
      <Notice
        title="Waiting for the network…"
        icon={WifiOff}
        action={
          <ActionList
            actions={[{ text: "Try again", icon: RefreshCw, onPress: refresh }, closingTheDesk(ticket)]}
          />
        }
      />
    );
  if (!alley) return <Notice title="Opening the desk…" />;
  return (
    <TaskContext.Provider value={begin}>
      <Floor ticket={ticket} alley={alley} tools={closeDesk}>
        <SaveLink
          owner={store.alley}
          linkWith={(token) => deskLink({ id: ticket.id, token })}
          opens="the desk"
        />
        {dialog}
      </Floor>
    </TaskContext.Provider>
  );
}

function whyShutOut(failure?: Error): string | undefined {
  if (isUnanswered(failure)) return undefined;
  if (hasStatus(failure, 404)) return "This alley has been deleted.";
  return hasStatus(failure, 401, 403) ? "The saved link no longer opens the alley." : undefined;
}
