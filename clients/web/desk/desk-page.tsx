// The frame around each of the desk's main screens: the tabs that lead to the others, and the menu of the alley.

import {
  CalendarClock,
  ChartColumn,
  History,
  LayoutGrid,
  ScrollText,
  Settings,
  Trophy,
  Tv,
  UserCog,
  Users,
} from "lucide-preact";
import type { ComponentChildren } from "preact";
import { ADDRESSES } from "../shared/addresses.ts";
import { Menu } from "../shared/controls/menu.tsx";
import { TaskButton } from "../shared/controls/task.tsx";
import { SharedLinks } from "../shared/links.tsx";
import { ConnectionLight } from "../shared/live.tsx";
import { Screen } from "../shared/screen.tsx";
import { useDesk } from "./desk.ts";
import { Leagues } from "./leagues.tsx";
import { Regulars } from "./regulars.tsx";
import { personInWords } from "./roles.ts";
import { closingTheDesk } from "./saved-alley.tsx";
import { DeskSettings } from "./settings.tsx";

const BOARD_NOTE = "Open this on a screen in the lobby. It shows every lane, and can change nothing.";

const TABS = {
  Lanes: { address: ADDRESSES.desk, icon: LayoutGrid },
  Bookings: { address: ADDRESSES.deskPage("bookings"), icon: CalendarClock },
  Games: { address: ADDRESSES.deskPage("games"), icon: History },
  Lineage: { address: ADDRESSES.deskPage("lineage"), icon: ChartColumn },
} as const;

interface DeskPageProps {
  readonly tab: keyof typeof TABS;
  readonly children: ComponentChildren;
}

export function DeskPage({ tab, children }: DeskPageProps) {
  const { alley, connection } = useDesk();
  const tools = (
    <>
      <div class="desk-name">
        {tab === "Lanes" ? <h1>{alley.name}</h1> : <b>{alley.name}</b>}
        <small class="quiet signed-in">
          Signed in as <bdi>{personInWords(alley.you)}</bdi>
        </small>
      </div>
      <nav class="desk-tabs" aria-label="The desk">
        {Object.entries(TABS).map(([text, { address, icon: Icon }]) => (
          <a key={text} href={address} aria-current={text === tab ? "page" : undefined}>
            <Icon />
            {text}
          </a>
        ))}
      </nav>
      <ConnectionLight connection={connection} />
      <AlleyTools />
    </>
  );
  return (
    <Screen title={tab === "Lanes" ? alley.name : `${tab} · ${alley.name}`} layout="wide" tools={tools}>
      {children}
    </Screen>
  );
}

function AlleyTools() {
  const { ticket, alley, may } = useDesk();
  const board = { name: "Lobby board", address: ADDRESSES.board(alley.boardId), note: BOARD_NOTE };
  return (
    <>
      <TaskButton text="Bowlers" icon={Users}>
        {() => <Regulars />}
      </TaskButton>
      <TaskButton text="Leagues" icon={Trophy}>
        {() => <Leagues />}
      </TaskButton>
      <Menu
        actions={[
          { text: "Lobby board", icon: Tv, dialog: () => <SharedLinks links={[board]} /> },
          may("changeSettings") && {
            text: "Settings",
            icon: Settings,
            dialog: (close) => <DeskSettings onReplaced={close} />,
          },
          may("manageStaff") && { text: "Staff", icon: UserCog, address: ADDRESSES.deskPage("staff") },
          may("readLog") && { text: "Log", icon: ScrollText, address: ADDRESSES.deskPage("log") },
          closingTheDesk(ticket),
        ]}
      />
    </>
  );
}
