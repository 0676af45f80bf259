// The scorer's screen: the sheet above, and the keys under the thumb.

import { useLayoutEffect } from "preact/hooks";
import type { Game } from "../../../client/index.ts";
import { ADDRESSES, showAddress } from "../../shared/addresses.ts";
import { failureInWords, hasStatus, isUnanswered } from "../../shared/controls/attempt.tsx";
import { DialogButton } from "../../shared/controls/dialog.tsx";
import { Notice, Screen } from "../../shared/controls/screen.tsx";
import { useDevice, useOutboxes } from "../../shared/device.ts";
import { LeagueTotals } from "../../shared/league-totals.tsx";
import { ConnectionLight, NoGame } from "../../shared/live.tsx";
import { usePolled } from "../../shared/old-polling.ts";
import { isAllGone } from "../../shared/outboxes.ts";
import { isFromDesk } from "../../shared/store.ts";
import { headline } from "../../shared/words.ts";
import { useBowlerChoice } from "./bowler-choice.tsx";
import { Console } from "./console.tsx";
import { Paper } from "./paper.tsx";
import { Roster } from "./roster.tsx";
import { isLatest, isStored, numberingOf, type Scorer, useNews } from "./scorer.ts";
import { Share } from "./share.tsx";
import { Unsent } from "./unsent.tsx";

const RETRY_MS = 3000;

interface ScoringProps {
  readonly id: string;
  /** The token in the link that led here. */
  readonly offered?: string;
  /** Without it, the screen stays on this game when there is a later one. */
  readonly follow?: boolean;
  /** Which game of the series it stays on. @default the one with this id */
  readonly number?: number;
}

export function ScoringScreen({ id, offered, follow = false, number }: ScoringProps) {
  const { store } = useDevice();
  const outboxes = useOutboxes();
  const open = async () => ({
    outbox: await outboxes.open(id, offered ? { scorerToken: offered } : undefined),
  });
  const { answer, failure } = usePolled(open, undefined, { retryMs: RETRY_MS });
  if (isUnanswered(failure)) return <NoGame connection="offline" />;
  if (hasStatus(failure, 404)) return <NoGame connection="live" gone />;
  if (failure) return <Notice title="The game did not open">{failureInWords(failure)}</Notice>;
  if (!answer) return <NoGame connection="connecting" />;
  const { outbox } = answer;
  const saved = outbox && store.game(outbox.id);
  if (!outbox || !saved || !(saved.startedHere || store.tokenFor(saved))) {
    return (
      <Notice title="This device cannot score that game">
        Ask for its scoring link, or <a href={ADDRESSES.watch(id)}>watch it</a>.
      </Notice>
    );
  }
  if (isAllGone(outbox.state)) return <NoGame connection="live" gone />;
  const isAskedFor = (each: Game) => (number ? each.series.number === number : each.id === id);
  const game = (!follow && outbox.state.games.find(isAskedFor)) || outbox.state.game;
  return <ScorersTable scorer={{ outbox, saved, game }} follow={follow} />;
}

function WayBack({ scorer: { saved, game } }: { scorer: Scorer }) {
  const { league } = game;
  if (!saved.league && !isFromDesk(saved)) return null;
  return (
    <a class="button" href={league ? ADDRESSES.leagueLanes(league.id, league.week) : ADDRESSES.desk}>
      {league ? "League" : "Desk"}
    </a>
  );
}

function ScorersTable({ scorer, follow }: { scorer: Scorer; follow: boolean }) {
  const { outbox, saved, game } = scorer;
  const connection = useNews(scorer);
  const choice = useBowlerChoice(scorer);
  const stored = isStored(game);
  // A local id means nothing to anyone that the address is copied to.
  useLayoutEffect(() => {
    if (follow && stored) showAddress(ADDRESSES.score(game.id));
  }, [follow, stored, game.id]);
  const tools = (
    <>
      <ConnectionLight game={game} connection={connection} />
      <WayBack scorer={scorer} />
      {isLatest(scorer) && !saved.seat && !outbox.state.deleted && (
        // Its forms name players by number, which may change with the next game, or with a league's lineups.
        <DialogButton key={numberingOf(game)} text="Players">
          {(close) => <Roster scorer={scorer} onDone={close} />}
        </DialogButton>
      )}
      <DialogButton text="Share">{() => <Share scorer={scorer} />}</DialogButton>
    </>
  );
  return (
    <Screen title={headline(game)} layout="scorer" tools={tools}>
      <Unsent outbox={outbox} />
      <LeagueTotals game={game} />
      <Paper scorer={scorer} up={choice.turn?.player} />
      <Console scorer={scorer} choice={choice} offline={outbox.state.offline || connection === "offline"} />
    </Screen>
  );
}
