// Who bowls where in one week.

import type { League } from "../../../client/index.ts";
import { TeamLink } from "./names.tsx";

type Pairing = League["schedule"][number]["matches"][number];

export function LaneList({ league, matches }: { league: League; matches: readonly Pairing[] }) {
  const pairs = matches.map(({ lanes, teams }, index) => (
    <li key={index}>
      <b>{lanes.join("–")}</b>
      {teams.map((team) => (
        <TeamLink key={team} league={league} number={team} />
      ))}
      {teams.length === 1 && <i>Bye</i>}
    </li>
  ));
  return (
    <ul class="league-lanes" aria-label="Lanes and teams">
      {pairs}
    </ul>
  );
}
