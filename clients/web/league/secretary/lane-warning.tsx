// Warns of matches on lanes that the league's alley does not have. It shows only at the desk, because reading
// the number of lanes takes the alley's token.

import type { Alley } from "../../../client/index.ts";
import { useQuery } from "../../shared/cache.tsx";
import { savedAlleyQuery } from "../../shared/desk-access.tsx";
import { useDevice } from "../../shared/device.ts";
import { lanesInWords } from "../../shared/words.ts";
import { useOpenedLeague } from "./opened-league.ts";

/** Returns the league's alley, if its desk is open on this device. It is read again when its settings change. */
export function useLeaguesAlley(): Alley | undefined {
  const device = useDevice();
  const { alley } = useOpenedLeague();
  return useQuery(alley && savedAlleyQuery(device, alley)).answer;
}

export function LaneWarning({ lanes }: { lanes: readonly number[] }) {
  const answer = useLeaguesAlley();
  const lacking = [...new Set(lanes)].filter((lane) => answer && lane > answer.laneCount).sort((a, b) => a - b);
  if (!answer || lacking.length === 0) return null;
  return (
    <p class="banner" role="status">
      {answer.name} has no {lanesInWords(lacking)}: its last is {answer.laneCount}. A match there cannot be
      started on the lanes.
    </p>
  );
}

/** Returns the lanes that a draw for so many teams takes. */
export function lanesFor(teams: number, firstLane: number): number[] {
  return Array.from({ length: 2 * Math.ceil(teams / 2) }, (_, at) => firstLane + at);
}
