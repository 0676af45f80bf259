// The lobby's board: every lane of an alley at a glance.

import { useEffect, useState } from "preact/hooks";
import type { Board, BoardLane } from "../../client/index.ts";
import { counted } from "../../words.ts";
import { Notice, useTitle } from "../shared/controls/screen.tsx";
import { useDevice } from "../shared/device.ts";
import { type Connection, ConnectionLight, useFollowed } from "../shared/live.tsx";
import { useAwake } from "./awake.ts";
import { LaneTile } from "./lane-tile.tsx";
import { type Display, layoutOf, pagesOf } from "./layout.ts";

const TURN_MS = 10_000;

export function BoardScreen({ id }: { id: string }) {
  const { alleys } = useDevice().client;
  const followed = useFollowed<Board>((onBoard, settings) => alleys.watchBoard(id, { ...settings, onBoard }));
  const { state: board, gone, connection } = followed;
  if (gone) return <Notice title="No such board">Copy its link from the front desk.</Notice>;
  if (!board)
    return <Notice title={connection === "offline" ? "Waiting for the network…" : "Finding the board…"} />;
  return <Lobby board={board} connection={connection} />;
}

function Lobby({ board: { name, lanes }, connection }: { board: Board; connection: Connection }) {
  useTitle(name);
  useAwake();
  const layout = layoutOf(lanes.length, useDisplay());
  const pages = pagesOf(lanes, layout?.lanesPerPage ?? lanes.length);
  const [turn, setTurn] = useTurns();
  const page = turn % pages.length;
  const round = Math.floor(turn / pages.length);
  const open = lanes.filter(({ closed, gameId }) => !closed && !gameId).length;
  const style = layout && { "--columns": layout.columns, "--rows": layout.rows, "--places": layout.places };
  return (
    <main class={layout ? "board on-wall" : "board"} style={style}>
      <header>
        <h1>{name}</h1>
        {pages.length > 1 && (
          <nav aria-label="Lanes">
            {pages.map((each, index) => (
              <button
                key={index}
                type="button"
                aria-current={index === page}
                onClick={() => setTurn(turn - page + index)}
              >
                {each[0]?.number}–{each.at(-1)?.number}
              </button>
            ))}
          </nav>
        )}
        <p>{counted(open, "lane")} open</p>
        <ConnectionLight connection={connection} />
      </header>
      <ol class="tiles">
        {pages[page]?.map((lane) => (
          <LaneTile
            key={lane.number}
            lane={lane}
            places={layout?.places}
            turn={round + placeInPair(lane, lanes)}
          />
        ))}
      </ol>
    </main>
  );
}

// The lanes of a pair show different players of their game, so that together they show twice as many.
function placeInPair(lane: BoardLane, lanes: readonly BoardLane[]): number {
  return lanes.filter(({ gameId }) => gameId === lane.gameId).indexOf(lane);
}

function useDisplay(): Display {
  const measure = () => ({ width: innerWidth, height: innerHeight });
  const [display, setDisplay] = useState(measure);
  useEffect(() => {
    const measureAgain = () => setDisplay(measure());
    addEventListener("resize", measureAgain);
    return () => removeEventListener("resize", measureAgain);
  }, []);
  return display;
}

function useTurns(): [number, (turn: number) => void] {
  const [turn, setTurn] = useState(0);
  useEffect(() => {
    const timer = setTimeout(() => setTurn(turn + 1), TURN_MS);
    return () => clearTimeout(timer);
  }, [turn]);
  return [turn, setTurn];
}
