// Warns of matches on lanes that the league's alley does not have. Only the desk knows how many it has.

import { usePolled } from "../../shared/old-polling.ts";
import { lanesInWords } from "../../shared/words.ts";
import { useOffice } from "./office.ts";

export function LaneWarning({ lanes }: { lanes: readonly number[] }) {
  const { client, alley } = useOffice();
  const { answer } = usePolled(async () => alley && client.alleys.get(alley));
  const lacking = [...new Set(lanes)].filter((lane) => answer && lane > answer.laneCount).sort((a, b) => a - b);
  if (!answer || lacking.length === 0) return null;
  return (
    <p class="banner" role="status">
      {answer.name} has no {lanesInWords(lacking)}: its last is {answer.laneCount}. A match there cannot be
      started on the lanes.
    </p>
  );
}
