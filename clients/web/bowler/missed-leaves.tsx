// The leaves that a bowler misses most, as pin diagrams.

import type { Stats } from "../../client/index.ts";
import { PinDiagram } from "../shared/sheet/frame.tsx";

export function MissedLeaves({ leaves }: { leaves: Stats["missedLeaves"] }) {
  const diagrams = leaves.map(({ standing, times, converted }) => (
    <li key={standing.join()}>
      <PinDiagram standing={standing} />
      <b>{standing.join("-")}</b>
      <span class="quiet">{`made ${converted} of ${times}`}</span>
    </li>
  ));
  return (
    <section class="card">
      <h2>Leaves missed most</h2>
      {leaves.length > 0 && <ol class="leaves">{diagrams}</ol>}
      {leaves.length === 0 && (
        <p class="quiet">None yet. A leave is known when it is tapped on the pin deck.</p>
      )}
    </section>
  );
}
