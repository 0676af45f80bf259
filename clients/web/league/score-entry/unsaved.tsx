// Says that this device has typed scores that the league lacks, on any screen whose figures they would change.

import type { League } from "../../../client/index.ts";
import { useStore } from "../../shared/device.ts";
import { listed } from "../../shared/words.ts";
import { LEAGUE_ADDRESSES } from "../addresses.ts";
import { teamName } from "../names.ts";
import { hasUnsavedScores, type UnsavedWeek, unsavedWeeks } from "./drafts.ts";

export function useUnsavedScores(league: League): UnsavedWeek[] {
  return unsavedWeeks(useStore(), league);
}

/** For a screen that could not be read, where the grid's absence would suggest that what was typed is lost. */
export function KeptScores({ leagueId }: { leagueId: string }) {
  if (!hasUnsavedScores(useStore(), leagueId)) return null;
  return (
    <p class="banner">
      The scores that you typed are safe on this device. You can save them once the league opens.
    </p>
  );
}

/** `except` is a week whose grid is on the screen, and marks its own unsaved teams. */
export function UnsavedScores({ league, except }: { league: League; except?: number }) {
  const weeks = useUnsavedScores(league).filter(({ week }) => week !== except);
  return (
    <>
      {weeks.map(({ week, teams }) => (
        <p key={week} class="banner unsaved-scores">
          <a href={LEAGUE_ADDRESSES.enterScores(league.id, week)}>Week {week}</a> has scores that are not saved,
          for {listed(teams.map((team) => teamName(league, team)))}. The figures here leave them out.
        </p>
      ))}
    </>
  );
}
