// One lane on the board: how far its game is, and its scores.

import type { BoardLane } from "../../client/index.ts";
import { pagesOf } from "./layout.ts";

const LONGEST_SHORT_NAME = 5;

type Players = NonNullable<BoardLane["players"]>;

interface LaneTileProps {
  readonly lane: BoardLane;
  /** How many players it has room for. @default all of them, under their whole names */
  readonly places?: number;
  /** Rises whenever it is the turn of the next few players. */
  readonly turn: number;
}

export function LaneTile({ lane, places, turn }: LaneTileProps) {
  const { number, closed, status, players = [] } = lane;
  const pages = pagesOf(players, places ?? Math.max(players.length, 1));
  const shown = pages[turn % pages.length] ?? [];
  return (
    <li class={`tile ${closed ? "closed" : (status ?? "free")}`}>
      <h2>
        <span class="unseen">Lane </span>
        <span class="tile-number">{number}</span> <span class="tile-state">{stateInWords(lane)}</span>
      </h2>
      {shown.length < players.length && (
        <p class="tile-more">
          +{players.length - shown.length}
          <span class="unseen"> more</span>
        </p>
      )}
      {shown.length > 0 && (
        <ol>
          {shown.map(({ name, total, handicap = 0 }, place) => (
            <li key={place}>
              <bdi>{places ? nameInBrief(name, players) : name}</bdi>
              <strong>{total + handicap}</strong>
            </li>
          ))}
        </ol>
      )}
    </li>
  );
}

function stateInWords({ closed, gameId, status, frame }: BoardLane): string {
  if (closed) return "Closed";
  if (status === undefined) return gameId ? "In use" : "Open";
  return status === "finished" ? "Final" : `Frame ${frame}`;
}

// A name that is too long loses its end, which would make two Christophers one.
function nameInBrief(name: string, players: Players): string {
  const [first = "", ...rest] = name.split(" ");
  const namesakes = players.filter((other) => other.name.startsWith(`${first} `));
  return rest.length > 0 && first.length > LONGEST_SHORT_NAME && namesakes.length > 1
    ? `${[...first][0]}. ${rest.join(" ")}`
    : name;
}
