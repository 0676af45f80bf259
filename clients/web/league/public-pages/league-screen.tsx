// A league's public pages, which anyone with the members' link may read. This screen stays mounted while the
// user moves between its tabs.

import type { ComponentType } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { League } from "../../../client/index.ts";
import type { Address } from "../../shared/addresses.ts";
import { useCache, useQuery } from "../../shared/cache.tsx";
import { useStore } from "../../shared/device.ts";
import { alleyLeaguesQuery, leagueKey, leagueQuery } from "../../shared/queries.ts";
import { BowlersTab, MemberTab } from "./bowlers.tsx";
import { HighsTab } from "./highs.tsx";
import { ResultsTab } from "./results.tsx";
import { ScheduleTab } from "./schedule.tsx";
import { StandingsTab } from "./standings.tsx";
import type { TabProps } from "./tab-frame.tsx";
import { PrintingTab, WallSheetTab } from "./wall-sheet.tsx";

export function PublicLeagueScreen({ address }: { address: Address }) {
  const { id, view, detail } = address;
  const cache = useCache();
  // The tabs share cached answers only within one visit to this screen. A secretary who corrects a score and
  // comes straight back must see the correction.
  useLayoutEffect(() => cache.expire(leagueKey(id)), [id]);
  const { answer: knownLeague } = useQuery(leagueQuery(id));
  const isRunHere = useIsRunHere(id, knownLeague);
  const Tab = tabAt(address);
  return (
    <Tab key={`${view}/${detail}`} id={id} detail={detail} knownLeague={knownLeague} isRunHere={isRunHere} />
  );
}

// True if this device has the league's token, or has the front desk of the league's alley open.
function useIsRunHere(id: string, league?: League): boolean {
  const store = useStore();
  const hasToken = store.league(id).get() !== undefined;
  const alley = !hasToken && league?.atAlley ? store.alley.get() : undefined;
  const { answer: atDesk = [] } = useQuery(alley && alleyLeaguesQuery(alley));
  return hasToken || atDesk.some((each) => each.id === id);
}

function tabAt({ view, detail }: Address): ComponentType<TabProps> {
  if (view === "weeks") return ResultsTab;
  if (view === "schedule") return ScheduleTab;
  if (view === "members") return detail ? MemberTab : BowlersTab;
  if (view === "highs") return HighsTab;
  if (view === "print") return PrintingTab;
  return view === "sheet" ? WallSheetTab : StandingsTab;
}
