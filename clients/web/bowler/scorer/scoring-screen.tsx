// The scoring screen: it opens a game's outbox, and shows the scoresheet above the console.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Game } from "../../../client/index.ts";
import { ADDRESSES, showAddress } from "../../shared/addresses.ts";
import {
  failureInWords,
  hasStatus,
  isUnanswered,
  useRetryAfterOutage,
} from "../../shared/controls/attempt.tsx";
import { useDevice, useStore } from "../../shared/device.ts";
import { ConnectionLight, NoGame } from "../../shared/live.tsx";
import { partOnDemand, screenOnDemand, useLoaded } from "../../shared/on-demand.tsx";
import { isAllGone } from "../../shared/outboxes.ts";
import { DESK, type Destination, Notice, Screen } from "../../shared/screen.tsx";
import { type LeagueRecord, LeagueTotals } from "../../shared/sheet/league-totals.tsx";
import { isFromDesk } from "../../shared/store.ts";
import { headline } from "../../shared/words.ts";
import { Console } from "./console.tsx";
import { useEntry } from "./entry.ts";
import { useLiveUpdates } from "./live-updates.ts";
import { isStored, type Scorer, shownGame } from "./scorer.ts";
import { CorrectableSheet } from "./sheet.tsx";
import { UnsentWarning } from "./unsent.tsx";

const Tools = partOnDemand(async () => (await import("./parts.offline.tsx")).ScorerTools);
const GoneSeries = screenOnDemand(async () => (await import("./gone-series.tsx")).GoneSeries);
const FindAccess = screenOnDemand(async () => (await import("../account/find-access.tsx")).FindAccess);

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
  const { value: opened, failure, reopen } = useOpenedOutbox(id, offered);
  if (isUnanswered(failure)) return <NoGame connection="offline" />;
  if (hasStatus(failure, 404)) return <NoGame connection="live" gone />;
  if (failure) return <Notice title="The game did not open">{failureInWords(failure)}</Notice>;
  if (!opened) return <NoGame connection="connecting" />;
  const { outbox } = opened;
  const saved = outbox && store.game(outbox.id);
  // Access is not looked for if the game was taken off the device while its screen was open, as that would put it back.
  if (!outbox || !saved || !(saved.startedHere || store.tokenFor(saved)))
    return <FindAccess id={id} onFound={outbox ? undefined : reopen} />;
  if (isAllGone(outbox.state)) return <GoneSeries outbox={outbox} />;
  const isAskedFor = (each: Game) => (number ? each.series.number === number : each.id === id);
  const { games, gone, game: latest } = outbox.state;
  const chosen = follow ? undefined : games.find((each) => isAskedFor(each) && !gone.includes(each.id));
  return <OpenGame opened={{ outbox, saved, game: chosen ?? latest }} follow={!chosen} />;
}

// Opens the game's outbox, and returns it or the failure. A game that this device has never loaded needs the
// network to open. It cannot use `useQuery`, which would add the query cache to the first load.
function useOpenedOutbox(id: string, offered?: string) {
  const { outboxes } = useDevice();
  const [retries, setRetries] = useState(0);
  const loaded = useLoaded(
    async () => ({ outbox: await outboxes.open(id, offered ? { scorerToken: offered } : undefined) }),
    [retries],
  );
  const reopen = () => setRetries(retries + 1);
  useRetryAfterOutage(loaded.failure, reopen);
  return { ...loaded, reopen };
}

function OpenGame({ opened, follow }: { opened: Scorer; follow: boolean }) {
  const [record, setRecord] = useState<LeagueRecord>();
  const scorer = { ...opened, record };
  const { outbox, game } = scorer;
  const connection = useLiveUpdates(scorer);
  const offline = outbox.state.offline || connection === "offline";
  const entry = useEntry(scorer, offline);
  const stored = isStored(game);
  // A game that was started here opens under its local id, which no other device knows. Show the server's id
  // once there is one, so that a copied address works.
  useLayoutEffect(() => {
    if (follow && stored) showAddress(ADDRESSES.score(game.id));
  }, [follow, stored, game.id]);
  const tools = (
    <>
      <ConnectionLight game={game} connection={connection} />
      <Tools scorer={scorer} simulate={entry.simulate} />
    </>
  );
  return (
    <Screen title={headline(shownGame(scorer))} layout="scorer" back={wayBack(scorer)} tools={tools}>
      <UnsentWarning outbox={outbox} />
      <LeagueTotals game={game} onRead={setRecord} />
      <CorrectableSheet scorer={scorer} up={entry.turn?.player} />
      <Console scorer={scorer} entry={entry} offline={offline} />
    </Screen>
  );
}

// Leads back to the front desk or the league, if the game was opened from there.
function wayBack({ saved, game: { league } }: Scorer): Destination | undefined {
  if (!saved.league && !isFromDesk(saved)) return undefined;
  if (!league) return DESK;
  return { text: "League", address: ADDRESSES.leagueLanes(league.id, league.week) };
}
