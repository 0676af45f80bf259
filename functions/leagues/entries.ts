// The scores that a secretary enters for a team.

import type { League } from "../../domain/league/league.ts";
import { judgeBowledOn } from "../../domain/league/nights.ts";
import { rulesIn } from "../../domain/league/past.ts";
import { pairingOf, weekNumbered } from "../../domain/league/schedule.ts";
import { gamesIn, hasScores, judgeScores, type Scores, type TeamScores } from "../../domain/league/scores.ts";
import { judgeMatchFor } from "../../domain/league/stranding.ts";
import type { Ruling } from "../../domain/ruling.ts";
import { type Change, type ChangeResult, indexOfRepeat } from "../keeper/changes.ts";
import { changeLedger, type Ledger, saveLedger } from "../keeper/ledger.ts";
import { allowed, busy } from "../problem.ts";
import type { Store } from "../services.ts";
import { deleteItem, type Item, inParallel } from "../table/dynamo.ts";
import { PENDING } from "../table/keys.ts";
import type { Consumer } from "../table/stream.ts";
import { alignPositionRound, restoreMembers } from "./commitments.ts";
import {
  type ActiveLeague,
  isActiveLeague,
  type LeagueRecord,
  loadLeague,
  orNoSuchLeague,
  raiseLeagueVersion,
} from "./league.ts";
import {
  archiveOldestKey,
  formatOfScores,
  isScoresItem,
  nightIn,
  olderKeysItem,
  scoresItem,
  scoresItemWithAllKeys,
  type TeamNight,
} from "./scores.ts";
import { staleWeek } from "./season.ts";

export const SCORES_FOLLOW_UP: Consumer<Store> = {
  handles: isScoresItem,
  consume: (item, services) => finishEntry(services, item),
};

/**
 * Enters a team's scores, and returns the league as it is afterwards. The scores are written first and the
 * league is checked second, so a change to the schedule at the same moment cannot strand them.
 */
export async function enterScores(
  services: Store,
  record: ActiveLeague,
  night: TeamNight,
  entered: Scores,
  change: Change,
): Promise<ChangeResult<ActiveLeague>> {
  const item = {
    ...scoresItemWithAllKeys(services, record.id, night),
    attributesOf: (_: TeamScores, after: TeamScores) => ({ ...PENDING, ...formatOfScores(after) }),
  };
  const { replayed } = await changeLedger(services, item, change, async (scores, ledger) => {
    const { version } = ledger;
    if (!change.isMeantFor(version))
      throw await staleWeek(services, record, night.week, "This team's scores", version);
    allowed(judgeEntry(record.league, night, entered, await oppositeScores(services, record, night)));
    allowed(judgeBowledOn(allowed(weekNumbered(record.league.schedule, night.week)), entered.bowledOn));
    await archiveOldestKey(services, record.id, night, ledger);
    return { ...scores, entered };
  });
  const now = orNoSuchLeague(await reconcileScores(services, record.id, night, raiseLeagueVersion));
  if (indexOfRepeat(change.stamp, (await item.load()).stamps) !== undefined) return { value: now, replayed };
  allowed(judgeEntry(now.league, night, entered));
  throw busy("The schedule changed twice while the scores were being entered.");
}

/**
 * Finishes an entry whose request died. It does not raise the league's version, as no caller is waiting to hear
 * that the scores were accepted.
 */
async function finishEntry(services: Store, item: Item): Promise<void> {
  await reconcileScores(services, item.pk?.S ?? "", nightIn(item), loadLeague);
}

/**
 * Checks the stored scores against the league as it is now. It takes the newest entry back if the league no
 * longer allows it, and then stores or clears the pairings of a position round.
 */
async function reconcileScores(
  services: Store,
  id: string,
  night: TeamNight,
  readLeague: (services: Store, id: string) => Promise<LeagueRecord | undefined>,
): Promise<LeagueRecord | undefined> {
  const item = scoresItem(services, id, night);
  const ledger = await item.load();
  const loaded = await readLeague(services, id);
  if (!isActiveLeague(loaded)) {
    await inParallel([item, olderKeysItem(services, id, night)], ({ key }) => deleteItem(services, key));
    return loaded;
  }
  const record = await restoreMembers(services, loaded, ledger.state);
  const { entered } = ledger.state;
  if (entered && hasScores({ entered }) && !stillFits(record.league, night, entered)) {
    const taken = withoutNewest(record.league, night, ledger);
    await saveLedger(services, item, taken, formatOfScores(taken.state));
  }
  return alignPositionRound(services, record, night.week);
}

// Suppose that a team entered two games and left the third empty, and the league later went down to two games a night.
// That is allowed, so a rebuild that checks the entry again must not take it back.
function stillFits(league: League, night: TeamNight, entered: Scores): boolean {
  return judgeEntry(league, night, firstGames(entered, gamesIn(entered))).ok;
}

function firstGames(scores: Scores | undefined, count: number): Scores {
  const lines = scores?.lines.map((line) => ({ ...line, games: line.games.slice(0, count) }));
  return { ...scores, lines: lines ?? [] };
}

// A league can change under an entry in two ways. Either the team had no scores before, and the entry is
// removed, or the league has fewer games a night than this entry but no fewer than the earlier ones, and the
// entry is shortened.
function withoutNewest(league: League, night: TeamNight, ledger: Ledger<TeamScores>): Ledger<TeamScores> {
  const {
    state,
    stamps: [, ...stamps],
  } = ledger;
  const shortened = firstGames(state.entered, rulesIn(league, night.week).games);
  const entered = stamps.length > 0 && judgeEntry(league, night, shortened).ok ? shortened : undefined;
  return { ...ledger, state: { ...state, entered }, stamps };
}

function judgeEntry(
  league: League,
  { week, team }: TeamNight,
  scores: Scores,
  opposite?: TeamScores,
): Ruling<Scores> {
  const match = judgeMatchFor(league, week, team);
  return match.ok ? judgeScores(league, scores, opposite, week) : match;
}

async function oppositeScores(
  services: Store,
  { id, league }: ActiveLeague,
  night: TeamNight,
): Promise<TeamScores | undefined> {
  const team = pairingOf(league, night.week, night.team)?.teams.find((each) => each !== night.team);
  return team === undefined ? undefined : (await scoresItem(services, id, { ...night, team }).load()).state;
}
