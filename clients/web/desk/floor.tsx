// The floor: every lane of an alley at a glance. It is kept up to date by the alley's board, which is the
// server's live feed of every lane.

import { History, Settings, Trophy, Tv, Users } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Alley, AlleyTicket, Board, BoardLane } from "../../client/index.ts";
import { ADDRESSES } from "../shared/addresses.ts";
import { useCache } from "../shared/cache.tsx";
import { TaskButton } from "../shared/controls/task.tsx";
import { useDevice } from "../shared/device.ts";
import { SharedLinks } from "../shared/links.tsx";
import { ConnectionLight, laneStateOf, useFollowed } from "../shared/live.tsx";
import { Screen } from "../shared/screen.tsx";
import { AlleyGames } from "./alley-games.tsx";
import { alleyDetailsKey, type Desk, DeskContext, lastReadGame } from "./desk.ts";
import { LaneCard } from "./lane-card.tsx";
import { Leagues } from "./leagues.tsx";
import { Regulars } from "./regulars.tsx";
import { DeskSettings } from "./settings.tsx";

const BOARD_NOTE = "Open this on a screen in the lobby. It shows every lane, and can change nothing.";
const STATES = ["free", "playing", "finished", "closed"] as const;

interface FloorProps {
  readonly ticket: AlleyTicket;
  readonly alley: Alley;
  readonly tools: ComponentChildren;
  readonly children: ComponentChildren;
}

export function Floor({ ticket, alley, tools, children }: FloorProps) {
  const { client } = useDevice();
  const { lanes, connection, refresh } = useLanes(alley, ticket);
  const desk: Desk = { client, ticket, alley, lanes, withRefresh: (request) => request.finally(refresh) };
  const board = { name: "Lobby board", address: ADDRESSES.board(alley.boardId), note: BOARD_NOTE };
  const counts = STATES.flatMap((state) => {
    const count = lanes.filter((lane) => laneStateOf(lane) === state).length;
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
          <div class="tabs icon-tabs">
            <TaskButton text="Games" icon={History}>
              {() => <AlleyGames />}
            </TaskButton>
            <TaskButton text="Bowlers" icon={Users}>
              {() => <Regulars />}
            </TaskButton>
            <TaskButton text="Leagues" icon={Trophy}>
              {() => <Leagues />}
            </TaskButton>
            <TaskButton text="Lobby board" icon={Tv}>
              {() => <SharedLinks links={[board]} />}
            </TaskButton>
            <TaskButton text="Settings" icon={Settings}>
              {(close) => <DeskSettings onReplaced={close} />}
            </TaskButton>
          </div>
        </div>
        {connection === "offline" && <p class="failure">No network. The lanes are as they were last seen.</p>}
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

/** Follows the alley's board, and reads the alley again when the board shows that the last read is out of date. */
function useLanes(alley: Alley, ticket: AlleyTicket) {
  const { client } = useDevice();
  const cache = useCache();
  const refreshAlley = () => cache.refresh(alleyDetailsKey(ticket.id));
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
  const outdated = lanes
    .filter((lane) => isOutdated(alley, lane))
    .map(({ gameId, status, gameVersion }) => [gameId, status === "finished" && gameVersion]);
  // The board is gone when the alley has been deleted. Reading the alley then gets the 404 that tells the user so.
  useEffect(() => void ((gone || outdated.length > 0) && refreshAlley()), [gone, outdated.join()]);
  const refresh = () => {
    refreshAlley();
    // Without a socket, the user's own change would not show until the next poll. Restarting the watch polls at once.
    if (connection !== "live") setRestarts((count) => count + 1);
  };
  return { lanes, connection, refresh };
}

// True if the last read of the alley lacks the lane's game, or has an older version of that game once it is
// finished. Reads are billed, so a ball in a game under way does not count. A finished game's version does,
// because the lane's card then shows how many paid games are left, and another desk can change that number.
function isOutdated(alley: Alley, lane: BoardLane): boolean {
  const { gameId, status, gameVersion = 0 } = lane;
  const game = lastReadGame(alley, lane);
  return game ? status === "finished" && game.version < gameVersion : gameId !== undefined;
}
