// A game for somebody who only watches.

import type { Game } from "../../client/index.ts";
import { ADDRESSES } from "../shared/addresses.ts";
import { DialogButton } from "../shared/controls/dialog.tsx";
import { Screen } from "../shared/controls/screen.tsx";
import { useOutboxes } from "../shared/device.ts";
import { LeagueTotals } from "../shared/league-totals.tsx";
import { SharedLinks, watchingLink } from "../shared/links.tsx";
import { type Connection, ConnectionLight, NoGame, useWatchedGame } from "../shared/live.tsx";
import { Legend } from "../shared/sheet/frame.tsx";
import { Commentary, Scoresheet } from "../shared/sheet/scoresheet.tsx";
import { SeriesTable } from "../shared/sheet/totals.tsx";
import { headline } from "../shared/words.ts";
import { Headline } from "./headline.tsx";
import { OTHER_GAMES_MS, useSeries } from "./series.ts";

/** Without `follow` it stays on this game when the next one starts. */
export function WatchingScreen({ id, follow }: { id: string; follow: boolean }) {
  const { game, gone, connection } = useWatchedGame(id, { follow });
  if (!game || gone) return <NoGame gone={gone} connection={connection} />;
  return <WatchedSheet game={game} connection={connection} follow={follow} />;
}

function WatchedSheet({ game, connection, follow }: { game: Game; connection: Connection; follow: boolean }) {
  const series = useSeries(game, OTHER_GAMES_MS);
  const scorable = useOutboxes().holding(game.id);
  const latest = series?.games.at(-1)?.id;
  const tools = (
    <>
      <ConnectionLight game={game} connection={connection} />
      <DialogButton text="Share">
        {() => (
          <SharedLinks links={[watchingLink(follow ? ADDRESSES.watch(game.id) : ADDRESSES.review(game.id))]} />
        )}
      </DialogButton>
    </>
  );
  return (
    <Screen title={headline(game)} layout="wide" tools={tools}>
      {!follow && game.series.next && (
        <p class="banner">
          This is an earlier game. <a href={ADDRESSES.watch(game.id)}>Go to the latest</a>
        </p>
      )}
      <Headline game={game} />
      <LeagueTotals game={game} />
      <Scoresheet game={game} />
      <Legend game={game} />
      {series && (
        <SeriesTable
          series={series}
          shown={game.series.number}
          addressOf={({ id }) => (id === latest ? ADDRESSES.watch(id) : ADDRESSES.review(id))}
        />
      )}
      <Commentary game={game} />
      <nav class="actions" aria-label="Other views">
        <a href={ADDRESSES.overhead(game.id)}>Overhead view</a>
        {scorable && (
          <a href={follow ? ADDRESSES.score(game.id) : ADDRESSES.correct(game.id)}>Score this game</a>
        )}
      </nav>
    </Screen>
  );
}
