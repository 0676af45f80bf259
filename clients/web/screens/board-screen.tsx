// The lobby's board, with a tile for every lane. Nobody can scroll a display on a wall, so the lanes and players that
// do not fit are split into rotating pages.

import { useEffect, useState } from "preact/hooks";
import { BOOKING_NOTICE_MS } from "../../../domain/alley/bookings.ts";
import type { Board } from "../../client/index.ts";
import { counted } from "../../words.ts";
import { useDevice } from "../shared/device.ts";
import { type Connection, ConnectionLight } from "../shared/live.tsx";
import { useFollowedPatiently } from "../shared/returning.ts";
import { Notice, useTitle } from "../shared/screen.tsx";
import { useWakeLock } from "../shared/wake-lock.ts";
import { LaneTile, pagesOf } from "./board-tile.tsx";

const ROTATE_MS = 10_000;
const MAX_LANES_PER_PAGE = 48;
const TILE_WIDTH_TO_HEIGHT = 1.37;
/** A display whose shorter side has fewer pixels than this is taken for a phone. */
const MIN_WALL_PIXELS = 600;
/** How many players fit a lane's tile on a board of one row, of two rows, and so on. */
const PLAYERS_PER_TILE_BY_ROWS = [6, 6, 5, 4, 4];
const MIN_PLAYERS_PER_TILE = 3;
/** On a wall, a waiting party needs this much of the display's width, as a share of its shorter side. */
const WAITING_PARTY_WIDTH = 0.33;

export function BoardScreen({ id }: { id: string }) {
  const { alleys } = useDevice().client;
  const followed = useFollowedPatiently<Board>((onBoard, settings) =>
    alleys.watchBoard(id, { ...settings, onBoard }),
  );
  const { state: board, gone, connection } = followed;
  if (gone) return <Notice title="No such board">Copy its link from the front desk.</Notice>;
  if (!board)
    return <Notice title={connection === "offline" ? "Waiting for the network…" : "Finding the board…"} />;
  return <Lobby board={board} connection={connection} />;
}

function Lobby({ board, connection }: { board: Board; connection: Connection }) {
  const { name, lanes, waiting = [] } = board;
  useTitle(name);
  useWakeLock();
  const layout = layoutOf(lanes.length, useDisplay());
  const pages = pagesOf(lanes, layout?.lanesPerPage ?? lanes.length);
  const [step, setStep] = useRotation();
  const page = step % pages.length;
  const round = Math.floor(step / pages.length);
  const reserved = reservedLanes(board, Date.now());
  const open = lanes.filter(
    ({ number, closed, gameId }) => !closed && !gameId && !reserved.includes(number),
  ).length;
  const style = layout && {
    "--columns": layout.columns,
    "--rows": layout.rows,
    "--places": layout.playersPerTile,
  };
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
                onClick={() => setStep(step - page + index)}
              >
                {each[0]?.number}–{each.at(-1)?.number}
              </button>
            ))}
          </nav>
        )}
        <p>{counted(open, "lane")} open</p>
        <ConnectionLight connection={connection} />
      </header>
      {waiting.length > 0 && <WaitingStrip waiting={waiting} perPage={layout?.waitingPerPage} step={step} />}
      <ol class="tiles">
        {pages[page]?.map((lane) => (
          <LaneTile
            key={lane.number}
            lane={lane}
            pair={lanes.filter(({ gameId }) => gameId === lane.gameId)}
            maxLines={layout?.playersPerTile}
            round={round}
            isReserved={reserved.includes(lane.number)}
          />
        ))}
      </ol>
    </main>
  );
}

function reservedLanes({ reserved = [] }: Board, now: number): number[] {
  return reserved.flatMap(({ lane, from, until }) =>
    Date.parse(from) <= now + BOOKING_NOTICE_MS && now < Date.parse(until) ? lane : [],
  );
}

interface WaitingStripProps {
  readonly waiting: NonNullable<Board["waiting"]>;
  /** @default all of them */
  readonly perPage?: number;
  readonly step: number;
}

function WaitingStrip({ waiting, perPage = waiting.length, step }: WaitingStripProps) {
  const pages = pagesOf([...waiting.entries()], perPage);
  const shown = pages[step % pages.length] ?? [];
  return (
    <section class="board-waiting">
      <h2>{waiting.length} waiting</h2>
      <ol>
        {shown.map(([index, { name, players }]) => (
          <li key={index}>
            <b>{index + 1}</b> <bdi>{name}</bdi> <span>({players})</span>
          </li>
        ))}
      </ol>
    </section>
  );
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

/** A counter that goes up every `ROTATE_MS`. Setting it starts the wait again. */
function useRotation(): [number, (step: number) => void] {
  const [step, setStep] = useState(0);
  useEffect(() => {
    const timer = setTimeout(() => setStep(step + 1), ROTATE_MS);
    return () => clearTimeout(timer);
  }, [step]);
  return [step, setStep];
}

interface Display {
  readonly width: number;
  readonly height: number;
}

interface BoardLayout {
  readonly lanesPerPage: number;
  readonly columns: number;
  readonly rows: number;
  readonly playersPerTile: number;
  readonly waitingPerPage: number;
}

/** Returns the grid that fills a display on a wall, or undefined for a phone, which lists every lane and scrolls. */
function layoutOf(lanes: number, { width, height }: Display): BoardLayout | undefined {
  if (Math.min(width, height) < MIN_WALL_PIXELS) return undefined;
  const lanesPerPage = inWholePairs(lanes / Math.ceil(lanes / MAX_LANES_PER_PAGE));
  const idealRows = Math.max(1, Math.round(Math.sqrt((lanesPerPage * TILE_WIDTH_TO_HEIGHT * height) / width)));
  const columns = inWholePairs(lanesPerPage / idealRows);
  const rows = Math.ceil(lanesPerPage / columns);
  return {
    lanesPerPage,
    columns,
    rows,
    playersPerTile: PLAYERS_PER_TILE_BY_ROWS[rows - 1] ?? MIN_PLAYERS_PER_TILE,
    waitingPerPage: Math.floor(width / Math.min(width, height) / WAITING_PARTY_WIDTH),
  };
}

// Rounds up to an even number, so that the two lanes of a pair stay side by side.
function inWholePairs(lanes: number): number {
  return 2 * Math.ceil(lanes / 2);
}
