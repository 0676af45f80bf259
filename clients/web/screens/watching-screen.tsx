// A game's live scoresheet, for somebody who only watches. This file is in the bundle that is loaded at
// start-up, so it must not import the query cache.

import type { Game } from "../../client/index.ts";
import { ADDRESSES } from "../shared/addresses.ts";
import { DialogButton } from "../shared/controls/dialog.tsx";
import { useOutboxes } from "../shared/device.ts";
import { SharedLinks, watchingLink } from "../shared/links.tsx";
import { type Connection, ConnectionLight, NoGame, useWatchedGame } from "../shared/live.tsx";
import { partOnDemand } from "../shared/on-demand.tsx";
import { Screen } from "../shared/screen.tsx";
import { Legend } from "../shared/sheet/frame.tsx";
import { LeagueTotals } from "../shared/sheet/league-totals.tsx";
import { Commentary, Scoresheet } from "../shared/sheet/scoresheet.tsx";
import { headline, playedWords } from "../shared/words.ts";
import { Headline } from "./headline.tsx";

const LaterGame = partOnDemand<{ game: Game }>(async () => (await import("./series.tsx")).LaterGame);
const SeriesTotals = partOnDemand<{ game: Game }>(async () => (await import("./series.tsx")).SeriesTotals);

/**
 * With `follow`, the screen moves on to the series' next game when that starts. Without it, it stays on this game. If
 * the game is deleted, the screen goes to another game of its series.
 */
export function WatchingScreen({ id, follow }: { id: string; follow: boolean }) {
  const { game, gone, connection } = useWatchedGame(id, { follow });
  const neighbour = gone && (game?.series.previous ?? game?.series.next);
  if (neighbour) return <WatchingScreen id={neighbour} follow />;
  if (!game || gone) return <NoGame gone={gone} connection={connection} />;
  return <WatchedSheet game={game} connection={connection} follow={follow} />;
}

function WatchedSheet({ game, connection, follow }: { game: Game; connection: Connection; follow: boolean }) {
  const scorable = useOutboxes().holding(game.id);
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
      {game.series.next && <LaterGame game={game} />}
      <Headline game={game} />
      <LeagueTotals game={game} />
      <Scoresheet game={game} />
      <Legend game={game} />
      {(game.series.previous || game.series.next) && <SeriesTotals game={game} />}
      <p class="hint">{playedWords(game)}</p>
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
