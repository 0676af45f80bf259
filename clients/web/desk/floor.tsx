// Every lane of an alley at a glance, kept up to date by the board's pushes.

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Alley, AlleyTicket, Board, BoardLane } from "../../client/index.ts";
import { ADDRESSES } from "../shared/addresses.ts";
import { Screen } from "../shared/controls/screen.tsx";
import { TaskButton } from "../shared/controls/task.tsx";
import { useDevice } from "../shared/device.ts";
import { SharedLinks } from "../shared/links.tsx";
import { ConnectionLight, useFollowed } from "../shared/live.tsx";
import { AlleyGames } from "./alley-games.tsx";
import { type Desk, DeskContext, gameAsRead, stateOf } from "./desk.ts";
import { LaneCard } from "./lane-card.tsx";
import { Leagues } from "./leagues.tsx";
import { Regulars } from "./regulars.tsx";
import { Settings } from "./settings.tsx";

const REMINDER =
  "Keep a copy of the alley's token, from Settings. It is the only way back in if this browser forgets it.";
const BOARD_NOTE = "Open this on a screen in the lobby. It shows every lane, and can change nothing.";
const STATES = ["free", "playing", "finished", "closed"] as const;

interface FloorProps {
  readonly ticket: AlleyTicket;
  readonly alley: Alley;
  readonly tools: ComponentChildren;
  /** `alley` should be read again. */
  readonly onStale: () => void;
  readonly onSaved: () => void;
  readonly children: ComponentChildren;
}

export function Floor({ ticket, alley, tools, onStale, onSaved, children }: FloorProps) {
  const { client } = useDevice();
  const { lanes, connection, catchUp } = useLanes(alley, onStale);
  const desk: Desk = { client, ticket, alley, lanes, change: (made) => made.finally(catchUp) };
  const board = { name: "Lobby board", address: ADDRESSES.board(alley.boardId), note: BOARD_NOTE };
  const counts = STATES.flatMap((state) => {
    const count = lanes.filter((lane) => stateOf(lane) === state).length;
    return count > 0 ? `${count} ${state}` : [];
  });
  const bar = (
    <>
      <ConnectionLight connection={connection} />
      {tools}
    </>
  );
  return (
    <DeskContext.Provider value={desk}>
      <Screen title={alley.name} layout="wide" tools={bar}>
        <div class="masthead">
          <div>
            <h1>{alley.name}</h1>
            <p class="quiet">{counts.join(" · ") || "Finding the lanes…"}</p>
          </div>
          <div class="buttons">
            <TaskButton text="Games">{() => <AlleyGames />}</TaskButton>
            <TaskButton text="Bowlers">{() => <Regulars />}</TaskButton>
            <TaskButton text="Leagues">{() => <Leagues />}</TaskButton>
            <TaskButton text="Lobby board">{() => <SharedLinks links={[board]} />}</TaskButton>
            <TaskButton text="Settings">{() => <Settings onSaved={onSaved} />}</TaskButton>
          </div>
        </div>
        {connection === "offline" && <p class="failure">No network. The lanes are as they were last seen.</p>}
        {alley.lanes.every(({ version }) => version === 0) && <p class="banner">{REMINDER}</p>}
        {children}
        <ul class="lane-cards">
          {lanes.map((lane) => (
            <LaneCard key={lane.number} lane={lane} />
          ))}
        </ul>
      </Screen>
    </DeskContext.Provider>
  );
}

function useLanes(alley: Alley, onStale: () => void) {
  const { client } = useDevice();
  const [restarts, setRestarts] = useState(0);
  const {
    state: board,
    gone,
    connection,
  } = useFollowed<Board>(
    (onBoard, settings) => client.alleys.watchBoard(alley.boardId, { ...settings, onBoard }),
    [restarts],
  );
  const lanes = board?.lanes ?? [];
  const unread = lanes
    .filter((lane) => isUnread(alley, lane))
    .map(({ gameId, status, gameVersion }) => [gameId, status === "finished" && gameVersion]);
  useEffect(() => void ((gone || unread.length > 0) && onStale()), [gone, unread.join()]);
  const catchUp = () => {
    onStale();
    // Without pushes, the user's own change would not show until the next poll.
    if (connection !== "live") setRestarts((count) => count + 1);
  };
  return { lanes, connection, catchUp };
}

// Balls call for no reading. How many games were sold matters once a game is over, and may change then too.
function isUnread(alley: Alley, lane: BoardLane): boolean {
  const { gameId, status, gameVersion = 0 } = lane;
  const game = gameAsRead(alley, lane);
  return game ? status === "finished" && game.version < gameVersion : gameId !== undefined;
}
