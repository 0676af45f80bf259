// A game for somebody who only watches.

import type { Game } from "../../client/index.ts";
import { ADDRESSES } from "../addresses.ts";
import { DialogButton } from "../controls/dialog.tsx";
import { Screen } from "../controls/screen.tsx";
import { SharedLinks } from "../controls/shared-link.tsx";
import { useOutboxes } from "../device.ts";
import { Commentary } from "../sheet/commentary.tsx";
import { Legend } from "../sheet/legend.tsx";
import { Scoresheet } from "../sheet/scoresheet.tsx";
import { SeriesTable } from "../sheet/series-table.tsx";
import { TeamTotals } from "../sheet/team-totals.tsx";
import { gameNumber, headline } from "../words.ts";
import { Headline } from "./headline.tsx";
import { useMatch } from "./match.ts";
import { OTHER_GAMES_MS, useSeries } from "./series.ts";
import { watchingLink } from "./share.tsx";
import { type Connection, ConnectionLight, NoGame, useWatchedGame } from "./watched-game.tsx";

/** Without `follow` it stays on this game when the next one starts. */
export function WatchingScreen({ id, follow }: { id: string; follow: boolean }) {
  const { game, gone, connection } = useWatchedGame(id, { follow });
  if (!game || gone) return <NoGame gone={gone} connection={connection} />;
  return <WatchedSheet game={game} connection={connection} follow={follow} />;
}

function WatchedSheet({ game, connection, follow }: { game: Game; connection: Connection; follow: boolean }) {
  const series = useSeries(game, OTHER_GAMES_MS);
  const match = useMatch(game);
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
      <TeamTotals game={game} match={match} />
      <Scoresheet game={game} />
      <Legend game={game} />
      {series && (
        <SeriesTable
          series={series}
          shown={gameNumber(game)}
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
