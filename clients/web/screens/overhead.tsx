// The overhead view of a game, to be read from across the room. Players who do not fit are split into rotating pages.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Series, Side } from "../../../domain/index.ts";
import type { Game } from "../../client/index.ts";
import { ADDRESSES } from "../shared/addresses.ts";
import { Commentary } from "../shared/commentary.tsx";
import { useOutboxes } from "../shared/device.ts";
import { type Connection, ConnectionLight, NoGame } from "../shared/live.tsx";
import { Legend } from "../shared/sheet/legend.tsx";
import { recordOf, useMatch } from "../shared/sheet/match-points.tsx";
import { Scoresheet } from "../shared/sheet/scoresheet.tsx";
import { type Group, groupsOf, type SheetLine } from "../shared/sheet/teams.tsx";
import { TeamTotals } from "../shared/sheet/totals.tsx";
import { headline, playersUp } from "../shared/words.ts";
import { Headline } from "./headline.tsx";
import { useLinkedSeries } from "./series.ts";
import { SaleSign, TroubleSign } from "./signs.tsx";
import { Wall } from "./wall.tsx";

const MAX_LINES = 8;
/** A screen that shows both lanes of a pair fits two teams of five on one page. */
const MAX_MATCH_LINES = 10;
const PAGE_MS = 10_000;

interface OverheadProps {
  readonly game: Game;
  readonly series?: Series;
  readonly connection: Connection;
  /** The lane's number. Set only on a lane's own screen. */
  readonly lane?: number;
  /** Which lane of a pair the screen hangs over. The screen then shows only who is up on that lane. */
  readonly side?: Side;
  readonly closed?: boolean;
  /** How many of the lane's pinsetter's balls are waiting for the desk. */
  readonly heldBalls?: number;
}

/** Shows the latest game of the series that `id` is in. */
export function OverheadScreen({ id }: { id: string }) {
  const { game, series, gone, connection } = useLinkedSeries(id, ADDRESSES.overhead);
  if (!game || gone) return <NoGame gone={gone} connection={connection} />;
  return <Overhead game={game} series={series} connection={connection} />;
}

/**
 * Shows a game on a wall. There is a Back link only if `lane` is absent, because somebody then came here from
 * the game's own screen.
 */
export function Overhead({ game: bowled, series, connection, lane, side, closed, heldBalls }: OverheadProps) {
  const match = useMatch(bowled);
  const game = recordOf(match).game(bowled);
  const up = playersUp(game, side);
  const page = usePages(game, side);
  const back = useOutboxes().holding(game.id) ? ADDRESSES.score : ADDRESSES.watch;
  return (
    <Wall title={headline(game, side)} lines={page.size}>
      <header>
        {lane && (
          <p class="lane-number">
            {closed ? "Closed" : "Lane"} <strong>{lane}</strong>
          </p>
        )}
        <Headline game={game} side={side} />
        <TroubleSign connection={connection} heldBalls={heldBalls} />
        <SaleSign game={game} />
      </header>
      <TeamTotals game={game} match={match} />
      <Scoresheet game={game} groups={page.groups} up={up} series={series && recordOf(match).series(series)} />
      <footer>
        {!lane && (
          <a class="way-back" href={back(game.id)}>
            Back
          </a>
        )}
        <Legend game={game} />
        <strong>{page.count > 1 && `Page ${page.number} of ${page.count}`}</strong>
        <ConnectionLight game={game} connection={connection} />
      </footer>
      <Commentary game={game} />
    </Wall>
  );
}

/** Returns the page to show. A change to the game brings back the page of whoever is up, and then the pages rotate. */
function usePages(game: Game, side?: Side) {
  const { players, last, winners, version } = game;
  const pages = sheetPagesOf(game, side);
  const count = pages.length;
  const followed = playersUp(game, side)[0] ?? players[(winners[0] ?? last?.player ?? 1) - 1];
  const first = pages.findIndex((groups) => linesIn(groups).some((line) => line === followed));
  const page = (Math.max(first, 0) + usePageTurnsSince(version, count > 1)) % count;
  const size = Math.max(...pages.map((groups) => linesIn(groups).length));
  return { count, size, number: page + 1, groups: pages[page] };
}

// Splits the scoresheet into pages. A league's match is one page if it fits. On the screen over one lane of a
// pair fewer lines fit, so two teams of five get a page each, and the team that is bowling on that lane shows
// in large type.
function sheetPagesOf(game: Game, side?: Side): Group[][] {
  const groups = groupsOf(game);
  if (game.league && linesIn(groups).length <= (side ? MAX_LINES : MAX_MATCH_LINES)) return [groups];
  return groups.flatMap(({ title, lines }) => {
    const length = Math.ceil(lines.length / MAX_LINES);
    const size = Math.ceil(lines.length / length);
    return Array.from({ length }, (_, page) => [{ title, lines: lines.slice(page * size, (page + 1) * size) }]);
  });
}

function linesIn(groups: readonly Group[]): SheetLine[] {
  return groups.flatMap(({ lines }) => lines);
}

/** Returns how many times the page has turned since the game reached `version`. */
function usePageTurnsSince(version: number, turning: boolean): number {
  const [turned, setTurned] = useState({ version, turns: 0 });
  const turns = turned.version === version ? turned.turns : 0;
  useLayoutEffect(() => {
    const timer = turning ? setTimeout(() => setTurned({ version, turns: turns + 1 }), PAGE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [version, turns, turning]);
  return turns;
}
