// What a league's members get by its link. It stays while they move between its screens, and so do its readings.

import type { ComponentType } from "preact";
import { useState } from "preact/hooks";
import type { Address } from "../../shared/addresses.ts";
import { useDevice } from "../../shared/device.ts";
import { BowlersView } from "./bowlers.tsx";
import { HighsView } from "./highs.tsx";
import { MemberView } from "./member.tsx";
import { LeagueReader } from "./reader.ts";
import { RecapView } from "./recap.tsx";
import { ScheduleView } from "./schedule.tsx";
import { StandingsView } from "./standings.tsx";
import type { ViewProps } from "./view.tsx";
import { WallSheetView } from "./wall-sheet.tsx";

export function LeagueScreen({ address }: { address: Address }) {
  const { client } = useDevice();
  const [reader] = useState(() => new LeagueReader(client, address.id));
  const View = viewAt(address);
  return <View key={`${address.view}/${address.detail}`} reader={reader} detail={address.detail} />;
}

function viewAt({ view, detail }: Address): ComponentType<ViewProps> {
  if (view === "weeks") return RecapView;
  if (view === "schedule") return ScheduleView;
  if (view === "members") return detail ? MemberView : BowlersView;
  if (view === "highs") return HighsView;
  return view === "sheet" ? WallSheetView : StandingsView;
}
