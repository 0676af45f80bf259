// Splits a long list of players into pages that fit a wall, and turns them.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Side } from "../../../domain/index.ts";
import type { Game } from "../../client/index.ts";
import { type Group, groupsOf, type SheetLine } from "../shared/sheet/scoresheet.tsx";
import { playersUp } from "../shared/words.ts";

const MOST_LINES = 8;
/** Both teams of five fit a screen that stands for the whole pair. */
const MOST_LINES_OF_A_MATCH = 10;
const PAGE_MS = 10_000;

/** Each change brings back the page of whoever is up. Between changes the pages take turns. */
export function usePages(game: Game, side?: Side) {
  const { players, last, winners, version } = game;
  const pages = pagesOf(game, side);
  const count = pages.length;
  const followed = playersUp(game, side)[0] ?? players[(winners[0] ?? last?.player ?? 1) - 1];
  const first = pages.findIndex((groups) => linesIn(groups).some((line) => line === followed));
  const page = (Math.max(first, 0) + useTurnsSince(version, count > 1)) % count;
  const size = Math.max(...pages.map((groups) => linesIn(groups).length));
  return { count, size, number: page + 1, groups: pages[page] };
}

// Over one lane of a pair, a page for each team shows the one that is on that lane in large type.
function pagesOf(game: Game, side?: Side): Group[][] {
  const groups = groupsOf(game);
  if (game.league && linesIn(groups).length <= (side ? MOST_LINES : MOST_LINES_OF_A_MATCH)) return [groups];
  return groups.flatMap(({ title, lines }) => {
    const length = Math.ceil(lines.length / MOST_LINES);
    const size = Math.ceil(lines.length / length);
    return Array.from({ length }, (_, page) => [{ title, lines: lines.slice(page * size, (page + 1) * size) }]);
  });
}

function linesIn(groups: readonly Group[]): SheetLine[] {
  return groups.flatMap(({ lines }) => lines);
}

function useTurnsSince(version: number, turning: boolean): number {
  const [turned, setTurned] = useState({ version, turns: 0 });
  const turns = turned.version === version ? turned.turns : 0;
  useLayoutEffect(() => {
    const timer = turning ? setTimeout(() => setTurned({ version, turns: turns + 1 }), PAGE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [version, turns, turning]);
  return turns;
}
