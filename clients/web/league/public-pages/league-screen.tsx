// A league's public pages, which anyone with the members' link may read. This screen stays mounted while the
// user moves between its tabs.

import type { ComponentType } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Address } from "../../shared/addresses.ts";
import { useCache, useQuery } from "../../shared/cache.tsx";
import { leagueKey, leagueQuery } from "../../shared/queries.ts";
import { BowlersTab, MemberTab } from "./bowlers.tsx";
import { HighsTab } from "./highs.tsx";
import { ResultsTab } from "./results.tsx";
import { ScheduleTab } from "./schedule.tsx";
import { StandingsTab } from "./standings.tsx";
import type { TabProps } from "./tab-frame.tsx";
import { WallSheetTab } from "./wall-sheet.tsx";

export function PublicLeagueScreen({ address }: { address: Address }) {
  const { id, view, detail } = address;
  const cache = useCache();
  // The tabs share cached answers only within one visit to this screen. A secretary who corrects a score and
  // comes straight back must see the correction.
  useLayoutEffect(() => cache.expire(leagueKey(id)), [id]);
  const { answer: knownLeague } = useQuery(leagueQuery(id));
  const Tab = tabAt(address);
  return <Tab key={`${view}/${detail}`} id={id} detail={detail} knownLeague={knownLeague} />;
}

function tabAt({ view, detail }: Address): ComponentType<TabProps> {
  if (view === "weeks") return ResultsTab;
  if (view === "schedule") return ScheduleTab;
  if (view === "members") return detail ? MemberTab : BowlersTab;
  if (view === "highs") return HighsTab;
  return view === "sheet" ? WallSheetTab : StandingsTab;
}
