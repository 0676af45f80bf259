// The frame around each of a league's public tabs. It reads and polls what the tab shows, under the league's
// name and the tab bar.

import {
  CalendarDays,
  ClipboardCheck,
  ListOrdered,
  Medal,
  Printer,
  RefreshCw,
  Share,
  Trophy,
  Users,
} from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { League } from "../../../client/index.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { type Cache, Pending, type Query, useCache, useQuery } from "../../shared/cache.tsx";
import { hasStatus, useAttempt } from "../../shared/controls/attempt.tsx";
import { Button, LinkButton } from "../../shared/controls/button.tsx";
import { DialogButton } from "../../shared/controls/dialog.tsx";
import { SharedLinks } from "../../shared/links.tsx";
import { useLeagueListing } from "../../shared/opened-leagues.ts";
import { leagueKey, leagueQuery } from "../../shared/queries.ts";
import { type Destination, Notice, Screen } from "../../shared/screen.tsx";
import { LEAGUE_ADDRESSES } from "../addresses.ts";
import { UnsavedScores } from "../score-entry/unsaved.tsx";

/** How long the tabs share an answer. Reading the standings goes through a whole season's scores, and is billed. */
const SHARED_MS = 120_000;
/** The bounds of the time between two polls. */
const SHORTEST_WAIT_MS = 300_000;
const LONGEST_WAIT_MS = 3_600_000;

const TABS = {
  Standings: { addressOf: ADDRESSES.league, icon: ListOrdered },
  Results: { addressOf: ADDRESSES.leagueWeek, icon: ClipboardCheck },
  Schedule: { addressOf: LEAGUE_ADDRESSES.schedule, icon: CalendarDays },
  Bowlers: { addressOf: LEAGUE_ADDRESSES.member, icon: Users },
  Highs: { addressOf: LEAGUE_ADDRESSES.highs, icon: Medal },
} as const;

export interface TabProps {
  /** The league's id. */
  readonly id: string;
  /** The number of the week, team, member or part of the season that the address names. It may be empty. */
  readonly detail: string;
  /** The league as it was last read, so that its name and the tab bar show while a tab is loading. */
  readonly knownLeague?: League;
  /** This device runs the league, so the way back leads to the secretary's screens. */
  readonly isRunHere: boolean;
}

/** Returns a query's answer: from the cache if some tab has read it lately, and otherwise from the server. */
export type ReadShared = <Answer>(query: Query<Answer>) => Promise<Answer>;

interface TabFrameProps<Answer> extends TabProps {
  /** The sheet for the wall has a button in the top bar, and no tab. */
  readonly tab: keyof typeof TABS | "Sheet";
  readonly back?: Destination;
  /** Reads what the tab shows besides the league itself. */
  readonly read: (league: League, readShared: ReadShared) => Promise<Answer>;
  readonly children: (league: League, answer: Answer) => ComponentChildren;
}

export function TabFrame<Answer>({
  id,
  detail,
  knownLeague: league,
  isRunHere,
  tab,
  back,
  read,
  children,
}: TabFrameProps<Answer>) {
  const cache = useCache();
  const [openedAt] = useState(Date.now);
  // The longer a page is left open, the less likely it is that anybody is looking, so the polls slow down.
  const everyMs = Math.min(SHORTEST_WAIT_MS + (Date.now() - openedAt) / 4, LONGEST_WAIT_MS);
  const polled = useQuery(
    { key: [...leagueKey(id), "tab", tab, detail], read: () => readTab(cache, { id, tab, read }) },
    { everyMs },
  );
  const isGone = hasStatus(polled.failure, 404);
  useLeagueListing(id, league?.name, isGone);
  if (isGone) return <NoSuchLeague />;
  const week = tab === "Results" || tab === "Sheet" ? Number(detail) : undefined;
  const tools = league && <Tools league={league} week={week} refresh={polled.refresh} />;
  const wayBack = back ?? (isRunHere ? secretarysScreen(id, week) : undefined);
  return (
    <div class="league">
      <Screen title={league ? `${tab} · ${league.name}` : "League"} layout="wide" back={wayBack} tools={tools}>
        <h1 dir="auto">{league?.name ?? "League"}</h1>
        {league && <Tabs id={league.id} current={tab} />}
        {league && <UnsavedScores league={league} />}
        <Pending on={polled} />
        {polled.answer && children(polled.answer.league, polled.answer.answer)}
      </Screen>
    </div>
  );
}

function secretarysScreen(id: string, week?: number): Destination {
  return {
    text: "Scores",
    address: week ? LEAGUE_ADDRESSES.enterScores(id, week) : ADDRESSES.secretaryTab(id, "scores"),
  };
}

function NoSuchLeague() {
  const action = (
    <LinkButton kind="button primary" address={ADDRESSES.myLeagues} replaces>
      See my leagues
    </LinkButton>
  );
  return (
    <Notice title="No such league" icon={Trophy} action={action}>
      Ask the league's secretary for the link.
    </Notice>
  );
}

async function readTab<Answer>(
  cache: Cache,
  { id, tab, read }: Pick<TabFrameProps<Answer>, "id" | "tab" | "read">,
) {
  // All of a league's answers expire together, so that new scores are never shown with an old roster. The wall sheet
  // always reads afresh, because the printout must include a correction that was made a moment ago.
  if (tab === "Sheet" || !cache.isFresh(leagueQuery(id), SHARED_MS)) cache.expire(leagueKey(id));
  const readShared: ReadShared = (query) => cache.readUnlessFresh(query, SHARED_MS);
  const league = await readShared(leagueQuery(id));
  return { league, answer: await read(league, readShared) };
}

interface ToolsProps {
  readonly league: League;
  /** The week that is shown, if the address names one. */
  readonly week?: number;
  readonly refresh: () => Promise<void>;
}

function Tools({ league, week, refresh }: ToolsProps) {
  const cache = useCache();
  const { busy, run } = useAttempt();
  const readAgain = () => {
    cache.expire(leagueKey(league.id));
    return refresh();
  };
  const note = "Anyone with this link can read the league. Nobody can change it.";
  return (
    <>
      <Button icon={RefreshCw} off={busy} onPress={() => run(readAgain)}>
        Refresh
      </Button>
      <LinkButton icon={Printer} address={LEAGUE_ADDRESSES.sheet(league.id, week)}>
        Sheet
      </LinkButton>
      <DialogButton text="Share" icon={Share}>
        {() => <SharedLinks links={[{ name: "League", address: ADDRESSES.league(league.id), note }]} />}
      </DialogButton>
    </>
  );
}

function Tabs({ id, current }: { id: string; current: string }) {
  const links = Object.entries(TABS).map(([tab, { addressOf, icon: Icon }]) => (
    <a key={tab} class="button" href={addressOf(id)} aria-current={tab === current ? "page" : undefined}>
      <Icon />
      {tab}
    </a>
  ));
  return (
    <nav class="tabs icon-tabs" aria-label="The league">
      {links}
    </nav>
  );
}
