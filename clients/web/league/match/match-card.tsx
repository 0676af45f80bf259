// One match of the night: its lineups and the way to start it, or how it stands.

import type { Match } from "../../../client/index.ts";
import { Button } from "../../shared/controls/button.tsx";
import { lanesInWords } from "../../shared/words.ts";
import { lineupsAtStart, withDrafts } from "./lineups.ts";
import { MatchLineups } from "./match-lineups.tsx";
import { keyOf, type Night } from "./night.ts";
import { StartedMatch } from "./started-match.tsx";
import type { Starting } from "./starting.ts";
import { titleOf, whyNotStarted } from "./words.ts";

interface CardProps {
  readonly night: Night;
  readonly match: Match;
  readonly starting: Starting;
}

export function MatchCard({ night, match, starting }: CardProps) {
  const title = titleOf(night.league, match);
  return (
    <li class="card night-match" aria-label={title}>
      <div>
        <h2>{title}</h2>
        {match.lanes.length > 0 && <p class="quiet">Scheduled on {lanesInWords(match.lanes)}</p>}
      </div>
      {match.gameId ? (
        <StartedMatch night={night} match={match} firstId={match.gameId} />
      ) : (
        <WaitingMatch night={night} match={match} starting={starting} />
      )}
    </li>
  );
}

function WaitingMatch({ night, match, starting: { outcomes, start } }: CardProps) {
  const lineups = lineupsAtStart(night.league, match);
  const outcome = outcomes[keyOf(match)];
  const isOnLanes = night.league.atAlley && match.lanes.length > 0;
  const text = isOnLanes ? `Start on ${lanesInWords(match.lanes)}` : "Start, to score on a phone";
  return (
    <>
      <MatchLineups night={night} match={match} lineups={lineups} game={1} />
      {outcome instanceof Error && <p class="failure">{whyNotStarted(outcome)}</p>}
      {withDrafts(lineups, night.drafts).some(({ lines }) => lines.length > 0) && (
        <Button kind="button strong" off={outcome === "starting"} onPress={() => start([match])}>
          {outcome === "starting" ? "Starting…" : text}
        </Button>
      )}
    </>
  );
}
