// The frame of each of a league's screens: it reads what the screen needs, keeps that fresh, and has the tabs.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { League } from "../../../client/index.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { Pending } from "../../shared/cache.tsx";
import { hasStatus, useAttempt } from "../../shared/controls/attempt.tsx";
import { Button } from "../../shared/controls/button.tsx";
import { DialogButton } from "../../shared/controls/dialog.tsx";
import { Notice, Screen } from "../../shared/controls/screen.tsx";
import { SharedLinks } from "../../shared/links.tsx";
import { usePolled } from "../../shared/old-polling.ts";
import type { LeagueReader } from "./reader.ts";

const SHORTEST_WAIT_MS = 300_000;
const LONGEST_WAIT_MS = 3_600_000;

const TABS = {
  Standings: ADDRESSES.league,
  Results: ADDRESSES.leagueWeek,
  Schedule: ADDRESSES.leagueSchedule,
  Bowlers: ADDRESSES.leagueMember,
  Highs: ADDRESSES.leagueHighs,
  Sheet: ADDRESSES.leagueSheet,
} as const;

export interface ViewProps {
  readonly reader: LeagueReader;
  /** The week, team, member or part that the address names. It may be empty. */
  readonly detail: string;
}

interface LeagueViewProps<Answer> {
  readonly reader: LeagueReader;
  readonly tab: keyof typeof TABS;
  readonly read: (league: League) => Promise<Answer>;
  readonly children: (league: League, answer: Answer) => ComponentChildren;
}

export function LeagueView<Answer>({ reader, tab, read, children }: LeagueViewProps<Answer>) {
  const [opened] = useState(Date.now);
  // The longer a page is left open, the less likely it is that anybody is looking.
  const waitMs = Math.min(SHORTEST_WAIT_MS + (Date.now() - opened) / 4, LONGEST_WAIT_MS);
  const polled = usePolled(async () => {
    // What goes on the wall must have the correction that was made a moment ago.
    if (tab === "Sheet") reader.forget();
    const latest = await reader.league();
    return { league: latest, answer: await read(latest) };
  }, waitMs);
  if (hasStatus(polled.failure, 404))
    return <Notice title="No such league">Ask the league's secretary for the link.</Notice>;
  const league = reader.known;
  const tools = league && <Tools league={league} reader={reader} refresh={polled.refresh} />;
  return (
    <div class="league">
      <Screen title={league ? `${tab} · ${league.name}` : "League"} layout="wide" tools={tools}>
        <h1 dir="auto">{league?.name ?? "League"}</h1>
        {league && <Tabs id={league.id} current={tab} />}
        <Pending on={polled} />
        {polled.answer && children(polled.answer.league, polled.answer.answer)}
      </Screen>
    </div>
  );
}

interface ToolsProps {
  readonly league: League;
  readonly reader: LeagueReader;
  readonly refresh: () => Promise<void>;
}

function Tools({ league, reader, refresh }: ToolsProps) {
  const { busy, run } = useAttempt();
  const readAgain = () => {
    reader.forget();
    return refresh();
  };
  const note = "Anyone with this link can read the league. Nobody can change it.";
  return (
    <>
      <Button off={busy} onPress={() => run(readAgain)}>
        Refresh
      </Button>
      <DialogButton text="Share">
        {() => <SharedLinks links={[{ name: "League", address: ADDRESSES.league(league.id), note }]} />}
      </DialogButton>
    </>
  );
}

function Tabs({ id, current }: { id: string; current: string }) {
  const links = Object.entries(TABS).map(([tab, addressOf]) => (
    <a key={tab} class="button" href={addressOf(id)} aria-current={tab === current ? "page" : undefined}>
      {tab}
    </a>
  ));
  return (
    <nav class="league-tabs" aria-label="The league">
      {links}
    </nav>
  );
}
