// Warns of matches on lanes that the league's alley does not have. It shows only at the desk, because reading
// the number of lanes takes the alley's token.

import { useQuery } from "../../shared/cache.tsx";
import { alleyKey } from "../../shared/queries.ts";
import { lanesInWords } from "../../shared/words.ts";
import { useOpenedLeague } from "./opened-league.ts";

export function LaneWarning({ lanes }: { lanes: readonly number[] }) {
  const { alley } = useOpenedLeague();
  const { answer } = useQuery(
    alley && { key: [...alleyKey(alley.id), "lane-count"], read: ({ alleys }) => alleys.get(alley) },
  );
  const lacking = [...new Set(lanes)].filter((lane) => answer && lane > answer.laneCount).sort((a, b) => a - b);
  if (!answer || lacking.length === 0) return null;
  return (
    <p class="banner" role="status">
      {answer.name} has no {lanesInWords(lacking)}: its last is {answer.laneCount}. A match there cannot be
      started on the lanes.
    </p>
  );
}
