// The front desk's screens. They show the alley that this device has saved, or else the forms to open one.

import { RefreshCw, WifiOff } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { may } from "../../../domain/alley/staff.ts";
import type { Alley } from "../../client/index.ts";
import type { Address } from "../shared/addresses.ts";
import { useQuery } from "../shared/cache.tsx";
import { ActionList } from "../shared/controls/menu.tsx";
import { TaskContext, useTask } from "../shared/controls/task.tsx";
import { type DeskAccess, NotAllowed, RefusalWatch, useDeskAccess } from "../shared/desk-access.tsx";
import { useDevice, useStore } from "../shared/device.ts";
import { alleyLeaguesQuery } from "../shared/queries.ts";
import { Notice } from "../shared/screen.tsx";
import type { SavedAlley } from "../shared/store.ts";
import { GamesScreen } from "./alley-games.tsx";
import { type LaneChoice, useLaneChoice } from "./choice.ts";
import { type Desk, DeskContext, useDesk } from "./desk.ts";
import { DeskPage } from "./desk-page.tsx";
import { Entrance, OfferedAlley, SignedOutDesk } from "./entrance.tsx";
import { Floor } from "./floor.tsx";
import { LineageScreen } from "./lineage-screen.tsx";
import { LogScreen } from "./log-screen.tsx";
import { closingTheDesk } from "./saved-alley.tsx";
import { StaffScreen } from "./staff-screen.tsx";
import { BookingsScreen } from "./timeline.tsx";

// Version 0.1.0 saved the scoring tokens of the games that it started under this key. Nothing reads those
// tokens, and closing the desk would leave them behind, so `DeskScreen` erases them.
const OLD_BOOKINGS_KEY = "pinfall.bookings";

/** The address is a link with an alley's id and a token, or names one of the desk's screens in place of the id. */
export function DeskScreen({ address: { id, detail: token } }: { address: Address }) {
  const store = useStore();
  const { outboxes } = useDevice();
  const saved = store.alley.get();
  const [link, setLink] = useState(token && token !== saved?.token ? { id, token } : undefined);
  useEffect(() => store.onDevice(OLD_BOOKINGS_KEY).set(undefined), [store]);
  // Balls that the server refused because the link had stopped working are sent again with the current one.
  useEffect(() => void outboxes.resume(), [saved?.token]);
  if (link) return <OfferedAlley ticket={link} onClose={() => setLink(undefined)} />;
  if (!saved) return <Entrance />;
  // Suppose that a clerk signs in from another tab. The key closes whatever the owner had open in this one.
  return <SavedDesk key={[saved.id, saved.role && saved.token].join()} saved={saved} screen={id} />;
}

function SavedDesk({ saved, screen }: { saved: SavedAlley; screen: string }) {
  const access = useDeskAccess(saved);
  const choice = useLaneChoice();
  const { answer: alley, failure, refresh } = access.read;
  if (access.shutOut) return <SignedOutDesk saved={saved} reason={access.shutOut} />;
  if (!alley && failure)
    return (
      <Notice
        title="Waiting for the network…"
        icon={WifiOff}
        action={
          <ActionList
            actions={[{ text: "Try again", icon: RefreshCw, onPress: refresh }, closingTheDesk(saved)]}
          />
        }
      />
    );
  if (!alley) return <Notice title="Opening the desk…" />;
  return (
    <RefusalWatch onRefused={refresh}>
      <OpenDesk key={screen} saved={saved} alley={alley} access={access} choice={choice} screen={screen} />
    </RefusalWatch>
  );
}

interface OpenDeskProps {
  readonly saved: SavedAlley;
  readonly alley: Alley;
  readonly access: DeskAccess;
  readonly choice: LaneChoice;
  readonly screen: string;
}

function OpenDesk({ saved, alley, access: { read, board, refresh }, choice, screen }: OpenDeskProps) {
  // With no socket, nothing else would say at once that the link has stopped working.
  const { dialog, begin } = useTask(() => board.connection === "live" || read.refresh());
  const leagues = useQuery(board.state && alleyLeaguesQuery(saved), {
    refreshOn: [board.state?.leaguesVersion],
  });
  const desk: Desk = {
    client: useDevice().client,
    ticket: saved,
    alley,
    lanes: board.state?.lanes ?? [],
    leagues,
    choice,
    connection: board.connection,
    may: (ability) => may(alley.you.role, ability),
    withRefresh: (request) => request.finally(refresh),
  };
  return (
    <DeskContext.Provider value={desk}>
      <TaskContext.Provider value={begin}>
        <ScreenNamed name={screen} />
        {dialog}
      </TaskContext.Provider>
    </DeskContext.Provider>
  );
}

function ScreenNamed({ name }: { name: string }) {
  const { may, choice } = useDesk();
  switch (name) {
    case "staff":
      return may("manageStaff") ? <StaffScreen /> : <NotAllowed title="Staff" ability="manageStaff" />;
    case "log":
      return may("readLog") ? <LogScreen /> : <NotAllowed title="Log" ability="readLog" />;
    case "bookings":
      return (
        <DeskPage tab="Bookings">
          <BookingsScreen onSeated={choice.showSale} />
        </DeskPage>
      );
    case "games":
      return (
        <DeskPage tab="Games">
          <GamesScreen />
        </DeskPage>
      );
    case "lineage":
      return (
        <DeskPage tab="Lineage">
          <LineageScreen />
        </DeskPage>
      );
    default:
      return (
        <DeskPage tab="Lanes">
          <Floor />
        </DeskPage>
      );
  }
}
