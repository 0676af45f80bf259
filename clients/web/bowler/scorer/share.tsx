// The Share dialog. A device that scores for one player can share only the watching link.

import { ADDRESSES } from "../../shared/addresses.ts";
import { SharedLinks, watchingLink } from "../../shared/links.tsx";
import { partOnDemand } from "../../shared/on-demand.tsx";
import { isStored, numberingOf, type Scorer } from "./scorer.ts";

const ScoringLinks = partOnDemand(
  async () => (await import("./scoring-links.tsx")).ScoringLinks,
  ({ game }) => <SharedLinks links={[watchingLink(ADDRESSES.watch(game.id))]} />,
);

export function Share({ scorer: { outbox, saved } }: { scorer: Scorer }) {
  // The latest game has no links until it is stored. An earlier game's links will do, as they lead on to the
  // latest.
  const game = outbox.state.games.findLast(isStored);
  if (!game) return <p>This game gets its links as soon as there is a network. Keep scoring meanwhile.</p>;
  if (saved.seat) return <SharedLinks links={[watchingLink(ADDRESSES.watch(game.id))]} />;
  return <ScoringLinks key={numberingOf(game)} outbox={outbox} saved={saved} game={game} />;
}
