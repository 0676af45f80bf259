// A game's live scoresheet, for somebody who only watches.

import { CircleQuestionMark, FastForward, Pencil, Share, Tv } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Series } from "../../../domain/index.ts";
import type { Game } from "../../client/index.ts";
import { verdictNoteOf } from "../../verdict-words.ts";
import { ADDRESSES } from "../shared/addresses.ts";
import { Commentary } from "../shared/commentary.tsx";
import { LinkButton } from "../shared/controls/button.tsx";
import { DialogButton } from "../shared/controls/dialog.tsx";
import { Menu } from "../shared/controls/menu.tsx";
import { useOutboxes } from "../shared/device.ts";
import { SharedLinks, watchingLink } from "../shared/links.tsx";
import { type Connection, ConnectionLight, NoGame } from "../shared/live.tsx";
import { useWatchedGame } from "../shared/live-series.ts";
import { PartyChips, PartyNews } from "../shared/party.offline.tsx";
import { Screen } from "../shared/screen.tsx";
import { type LeagueRecord, LeagueTotals } from "../shared/sheet/league-totals.tsx";
import { Legend } from "../shared/sheet/legend.tsx";
import { Scoresheet } from "../shared/sheet/scoresheet.tsx";
import { SeriesLeader } from "../shared/sheet/summary.tsx";
import { SeriesTable } from "../shared/sheet/totals.tsx";
import { headline, playedWords } from "../shared/words.ts";
import { Headline } from "./headline.tsx";
import { useLinkedSeries } from "./series.ts";

/**
 * With `follow`, the screen shows the latest game of the series. Without it, it stays on this game for as long as
 * that exists.
 */
export function WatchingScreen({ id, follow }: { id: string; follow: boolean }) {
  const latest = useLinkedSeries(id, ADDRESSES.watch);
  const chosen = useWatchedGame(follow ? undefined : id);
  const isFollowing = follow || Boolean(chosen.gone);
  const { game, gone, connection } = isFollowing ? latest : chosen;
  if (!game || gone) return <NoGame gone={gone} connection={connection} />;
  return <WatchedSheet game={game} series={latest.series} connection={connection} follow={isFollowing} />;
}

interface WatchedSheetProps {
  readonly game: Game;
  readonly series?: Series;
  readonly connection: Connection;
  readonly follow: boolean;
}

function WatchedSheet({ game: bowled, series, connection, follow }: WatchedSheetProps) {
  const [record, setRecord] = useState<LeagueRecord>();
  const game = record?.game(bowled) ?? bowled;
  const note = game.league && game.status === "finished" && verdictNoteOf(game);
  const latest = series?.games.at(-1)?.id ?? game.id;
  const scorable = useOutboxes().holding(game.id);
  const link = watchingLink(follow ? ADDRESSES.watch(game.id) : ADDRESSES.review(game.id));
  const tools = (
    <>
      <ConnectionLight game={game} connection={connection} />
      <DialogButton icon={Share} text="Share">
        {() => <SharedLinks links={[link]} />}
      </DialogButton>
      <Menu
        actions={[
          { text: "Overhead view", icon: Tv, address: ADDRESSES.overhead(game.id) },
          { text: "What the marks mean", icon: CircleQuestionMark, dialog: () => <Legend game={game} /> },
        ]}
      />
    </>
  );
  return (
    <Screen title={headline(game)} layout="wide" tools={tools}>
      {!follow && latest !== game.id && (
        <p class="banner earlier">
          This is an earlier game.
          <LinkButton icon={FastForward} address={ADDRESSES.watch(latest)}>
            Go to the latest
          </LinkButton>
        </p>
      )}
      <PartyNews game={game} andWhatNext />
      <Headline game={game} />
      <p class="party-chips">
        <PartyChips game={game} />
      </p>
      <LeagueTotals game={bowled} onRead={setRecord} />
      {note && <p class="quiet">{note}</p>}
      <Scoresheet game={game} summed />
      {series && game.id === latest && game.status === "finished" && (
        <SeriesLeader game={game} series={series} />
      )}
      {series && (
        <SeriesTable
          scoring={game.scoring}
          series={record?.series(series) ?? series}
          shown={game.series.number}
          addressOf={({ id }) => (id === latest ? ADDRESSES.watch(id) : ADDRESSES.review(id))}
        />
      )}
      {scorable && (
        <LinkButton
          kind="button primary"
          icon={Pencil}
          address={follow ? ADDRESSES.score(game.id) : ADDRESSES.correct(game.id)}
        >
          Score this game
        </LinkButton>
      )}
      <p class="hint">{playedWords(game)}</p>
      <Commentary game={game} />
    </Screen>
  );
}
