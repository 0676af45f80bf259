// The scoring screen: it opens a game's outbox, and shows the scoresheet above the console.

import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Game } from "../../../client/index.ts";
import { ADDRESSES, showAddress } from "../../shared/addresses.ts";
import { failureInWords, hasStatus, isUnanswered } from "../../shared/controls/attempt.tsx";
import { DialogButton } from "../../shared/controls/dialog.tsx";
import { useDevice, useStore } from "../../shared/device.ts";
import { ConnectionLight, NoGame } from "../../shared/live.tsx";
import { useLoaded } from "../../shared/on-demand.tsx";
import { isAllGone } from "../../shared/outboxes.ts";
import { Notice, Screen } from "../../shared/screen.tsx";
import { LeagueTotals } from "../../shared/sheet/league-totals.tsx";
import { isFromDesk } from "../../shared/store.ts";
import { headline } from "../../shared/words.ts";
import { Console, useBowlerChoice } from "./console.tsx";
import { useLiveUpdates } from "./live-updates.ts";
import { Roster } from "./roster.tsx";
import { isLatest, isStored, numberingOf, type Scorer } from "./scorer.ts";
import { Share } from "./share.tsx";
import { CorrectableSheet } from "./sheet.tsx";
import { UnsentWarning } from "./unsent.tsx";

const RETRY_MS = 3000;

interface ScoringProps {
  readonly id: string;
  /** The scorer's token, if the screen was opened by a scoring link. */
  readonly offered?: string;
  /** If true, the screen moves on to each later game of the series. Otherwise it stays on one game. */
  readonly follow?: boolean;
  /** Without `follow`, the number in the series of the game to show. @default the game that has `id` */
  readonly number?: number;
}

export function ScoringScreen({ id, offered, follow = false, number }: ScoringProps) {
  const store = useStore();
  const { value: opened, failure } = useOpenedOutbox(id, offered);
  if (isUnanswered(failure)) return <NoGame connection="offline" />;
  if (hasStatus(failure, 404)) return <NoGame connection="live" gone />;
  if (failure) return <Notice title="The game did not open">{failureInWords(failure)}</Notice>;
  if (!opened) return <NoGame connection="connecting" />;
  const { outbox } = opened;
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
  const { games, gone, game: latest } = outbox.state;
  const chosen = follow ? undefined : games.find((each) => isAskedFor(each) && !gone.includes(each.id));
  return <OpenGame scorer={{ outbox, saved, game: chosen ?? latest }} follow={!chosen} />;
}

// Opens the game's outbox, and returns it or the failure. A game that this device has never loaded needs the
// network to open. While no answer comes, this retries every `RETRY_MS`, except that a hidden page waits until
// it is shown. It cannot use `useQuery`, which would add the query cache to the bundle that is loaded at
// start-up.
function useOpenedOutbox(id: string, offered?: string) {
  const { outboxes } = useDevice();
  const [retries, setRetries] = useState(0);
  const loaded = useLoaded(
    async () => ({ outbox: await outboxes.open(id, offered ? { scorerToken: offered } : undefined) }),
    [retries],
  );
  useEffect(() => {
    if (!isUnanswered(loaded.failure)) return;
    const retry = () => document.hidden || setRetries((count) => count + 1);
    const timer = setTimeout(retry, RETRY_MS);
    addEventListener("visibilitychange", retry);
    return () => {
      clearTimeout(timer);
      removeEventListener("visibilitychange", retry);
    };
  }, [loaded]);
  return loaded;
}

function OpenGame({ scorer, follow }: { scorer: Scorer; follow: boolean }) {
  const { outbox, saved, game } = scorer;
  const connection = useLiveUpdates(scorer);
  const choice = useBowlerChoice(scorer);
  const stored = isStored(game);
  // A game that was started here opens under its local id, which no other device knows. Show the server's id
  // once there is one, so that a copied address works.
  useLayoutEffect(() => {
    if (follow && stored) showAddress(ADDRESSES.score(game.id));
  }, [follow, stored, game.id]);
  const tools = (
    <>
      <ConnectionLight game={game} connection={connection} />
      <BackLink scorer={scorer} />
      {isLatest(scorer) && !saved.seat && !outbox.state.deleted && (
        // The roster's forms identify players by number. The key closes the dialog if the numbers change
        // meaning.
        <DialogButton key={numberingOf(game)} text="Players">
          {(close) => <Roster scorer={scorer} onClose={close} />}
        </DialogButton>
      )}
      <DialogButton text="Share">{() => <Share scorer={scorer} />}</DialogButton>
    </>
  );
  return (
    <Screen title={headline(game)} layout="scorer" tools={tools}>
      <UnsentWarning outbox={outbox} />
      <LeagueTotals game={game} />
      <CorrectableSheet scorer={scorer} up={choice.turn?.player} />
      <Console scorer={scorer} choice={choice} offline={outbox.state.offline || connection === "offline"} />
    </Screen>
  );
}

// Leads back to the front desk or the league, if the game was opened from there.
function BackLink({ scorer: { saved, game } }: { scorer: Scorer }) {
  const { league } = game;
  if (!saved.league && !isFromDesk(saved)) return null;
  return (
    <a class="button" href={league ? ADDRESSES.leagueLanes(league.id, league.week) : ADDRESSES.desk}>
      {league ? "League" : "Desk"}
    </a>
  );
}
