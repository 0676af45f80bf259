// Tells a league's alley which lanes the league holds. alleys/league-holds.ts explains the two steps.

import { firstDateAround, holdsMore } from "../../domain/alley/league-holds.ts";
import { holdOf, matchesOnLanes } from "../../domain/league/lane-use.ts";
import type { League } from "../../domain/league/league.ts";
import type { AgendaLeague } from "../alleys/agenda.ts";
import { claimNights, followLeague } from "../alleys/league-holds.ts";
import { stampOf } from "../keeper/changes.ts";
import type { Store } from "../services.ts";
import type { Consumer } from "../table/stream.ts";
import { LEAGUE, leagueIn, leagues } from "./league.ts";

interface LeagueAtAlley {
  readonly id: string;
  readonly alley?: string;
}

interface ScheduleChange {
  readonly before: League;
  readonly after: League;
  /** The version of the league's item that `before` was read from. */
  readonly version: number;
}

/** Every write to a league at an alley has the `pending` flag, so this follows one whose request died. */
export const HOLDS_FOLLOW_UP: Consumer<Store> = {
  handles: ({ sk }) => sk?.S === LEAGUE,
  consume: (item, services) => updateHolds(services, leagueIn(item)),
};

/**
 * Call it before the league's write, and `updateHolds` after. Throws `lane-busy` if the change would put a night over a
 * booking or another league. Returns whether it had anything to claim.
 */
export async function claimLanes(
  services: Store,
  { id, alley }: LeagueAtAlley,
  change: ScheduleChange,
): Promise<boolean> {
  const firstDate = firstDateAround(services.now());
  const [before, wanted] = [change.before, change.after].map((league) => holdOf(id, league, firstDate));
  if (alley === undefined || !wanted || !holdsMore(wanted, before)) return false;
  await claimNights(services, alley, { wanted, before, version: change.version });
  return true;
}

/** Makes the alley hold exactly the lanes that the league now has, which is none once it is deleted. It is safe to repeat. */
export async function updateHolds(services: Store, { id, alley }: LeagueAtAlley): Promise<void> {
  if (alley === undefined) return;
  await followLeague(services, alley, id, async () => {
    const { state, version = 0 } = (await leagues.load(services, id)) ?? {};
    return { version, entry: state?.league && entryOf(id, state.league, firstDateAround(services.now())) };
  });
}

// A league with no time has an entry too, so that the alley's desks hear when its nights change.
function entryOf(id: string, league: League, firstDate: string): AgendaLeague | undefined {
  const { name, time, minutes, teams, schedule } = league;
  const lastDate =
    schedule
      .map(({ date }) => date)
      .sort()
      .at(-1) ?? "";
  if (lastDate < firstDate) return undefined;
  const weeks = schedule.map((week) => [week.number, week.date, matchesOnLanes(league, week)]);
  // The longer of a stamp's two digests is that of its key.
  const { key: digest } = stampOf(
    JSON.stringify([name, time, minutes, teams.map((team) => team.name), weeks]),
    "",
  );
  return { id, digest, lastDate, hold: holdOf(id, league, firstDate) };
}
