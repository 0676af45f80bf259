// The screen over a lane, to be read from across the room.

import type { ComponentChildren } from "preact";
import type { Side } from "../../../domain/index.ts";
import type { Game } from "../../client/index.ts";
import { ADDRESSES } from "../shared/addresses.ts";
import { useTitle } from "../shared/controls/screen.tsx";
import { useOutboxes } from "../shared/device.ts";
import { type Connection, ConnectionLight, NoGame, useWatchedGame } from "../shared/live.tsx";
import { useMatch } from "../shared/match-points.tsx";
import { Legend } from "../shared/sheet/frame.tsx";
import { Commentary, Scoresheet } from "../shared/sheet/scoresheet.tsx";
import { TeamTotals } from "../shared/sheet/totals.tsx";
import { headline, playersUp } from "../shared/words.ts";
import { useAwake } from "./awake.ts";
import { useFit } from "./fit.ts";
import { Headline } from "./headline.tsx";
import { usePages } from "./pages.ts";
import { OTHER_GAMES_MS, useSeries } from "./series.ts";

interface OverheadProps {
  readonly game: Game;
  readonly connection: Connection;
  readonly lane?: number;
  /** Which lane of a pair it hangs over. It then shows who is up on that lane. */
  readonly side?: Side;
  readonly closed?: boolean;
}

export function OverheadScreen({ id }: { id: string }) {
  const { game, gone, connection } = useWatchedGame(id, { follow: true });
  if (!game || gone) return <NoGame gone={gone} connection={connection} />;
  return <Overhead game={game} connection={connection} />;
}

/** Over a lane it has no way out. Anywhere else somebody opened it, and may want to go back. */
export function Overhead({ game, connection, lane, side, closed }: OverheadProps) {
  const up = playersUp(game, side);
  const page = usePages(game, side);
  // A lane's screen is on all day, so it does not poll.
  const series = useSeries(game, lane ? undefined : OTHER_GAMES_MS);
  const match = useMatch(game);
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
      </header>
      <TeamTotals game={game} match={match} />
      <Scoresheet game={game} groups={page.groups} up={up} series={series} />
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

interface WallProps {
  readonly title: string;
  /** How many players' lines share its height. */
  readonly lines: number;
  readonly children: ComponentChildren;
}

export function Wall({ title, lines, children }: WallProps) {
  useTitle(title);
  useAwake();
  const wall = useFit(".headline h1, .last-ball strong, .name");
  return (
    <main ref={wall} class="overhead" data-lines={lines} style={{ "--lines": lines }}>
      {children}
    </main>
  );
}
