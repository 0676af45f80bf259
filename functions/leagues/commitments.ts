// Protects what a league is committed to, which is its scores and its started matches, from changes to its
// rules and schedule.

import type { League } from "../../domain/league/league.ts";
import { rulesIn } from "../../domain/league/past.ts";
import { withMembersRestored } from "../../domain/league/roster.ts";
import { withWeek } from "../../domain/league/schedule.ts";
import { gamesIn, hasScores, membersNamedIn, type TeamScores } from "../../domain/league/scores.ts";
import { pairingsOf } from "../../domain/league/season.ts";
import { type Commitment, judgeScoresStillFit } from "../../domain/league/stranding.ts";
import type { Ruling } from "../../domain/ruling.ts";
import { type Change, type ChangeResult, internalChange } from "../keeper/changes.ts";
import { allowed, Problem } from "../problem.ts";
import type { Store } from "../services.ts";
import { claimLanes, updateHolds } from "./lane-holds.ts";
import { type ActiveLeague, findLeague, type LeagueState, leagues, orNoSuchLeague, revised } from "./league.ts";
import { withMatchEvents } from "./match-events.ts";
import { loadMatches, type StoredMatch } from "./matches.ts";
import { loadScores, type StoredScores } from "./scores.ts";
import { leagueView, Season } from "./season.ts";

/** All that has been bowled or started in a league. */
export interface Bowled {
  readonly scores: readonly StoredScores[];
  readonly matches: readonly StoredMatch[];
  readonly commitments: readonly Commitment[];
}

/** `loadBowled` reads the whole season the first time that it is called, so call it only if the decision needs it. */
export type Decide = (
  league: League,
  loadBowled: () => Promise<Bowled>,
) => Ruling<League> | Promise<Ruling<League>>;

/**
 * Changes a league, unless the request's If-Match is stale, or the change would strand a score or a started match, such
 * as by removing its week. The league is read before the scores. If scores are entered after that read, their writer
 * raises the version of the league's item, so this write loses its race and checks again. At an alley, it is also
 * refused if the league would take lanes that are booked or held.
 */
export async function changeLeagueSafely(
  services: Store,
  record: ActiveLeague,
  change: Change,
  decide: Decide,
): Promise<ChangeResult<ActiveLeague>> {
  let hasClaimed = false;
  const write = () =>
    leagues.change(services, record.id, change, async (state, { version }) => {
      const { league: before, revision = 0 } = orNoSuchLeague(state);
      if (!change.isMeantFor(revision)) throw staleLeague({ ...record, ...state, league: before });
      const after = await decideSafely(services, record.id, before, decide);
      if (await claimLanes(services, record, { before, after, version })) hasClaimed = true;
      return withLeague(state, after, version);
    });
  const { value, replayed } = await withMatchEvents(services, record.id, write).catch(async (failure) => {
    // An attempt that lost its race may have claimed lanes, before the next attempt was refused.
    if (hasClaimed) await updateHolds(services, record);
    throw failure;
  });
  await updateHolds(services, record);
  return { value: { ...record, ...orNoSuchLeague(value) }, replayed };
}

async function decideSafely(services: Store, id: string, before: League, decide: Decide): Promise<League> {
  let bowled: Promise<Bowled> | undefined;
  const loadOnce = (): Promise<Bowled> => {
    bowled ??= loadBowled(services, id, before);
    return bowled;
  };
  const after = allowed(await decide(before, loadOnce));
  const mayStrand = after.rules !== before.rules || after.schedule !== before.schedule;
  if (mayStrand) allowed(judgeScoresStillFit(before, after, (await loadOnce()).commitments));
  return after;
}

/** Puts back any member whom these scores name, and who was removed while the scores were being written. */
export async function restoreMembers(
  services: Store,
  record: ActiveLeague,
  scores: TeamScores,
): Promise<ActiveLeague> {
  const named = membersNamedIn(scores);
  if (withMembersRestored(record.league, named) === record.league) return record;
  await leagues.change(
    services,
    record.id,
    internalChange("restore", `${named} ${record.version}`),
    (state, { version }) =>
      withLeague(state, withMembersRestored(orNoSuchLeague(state).league, named), version),
  );
  return findLeague(services, record.id);
}

/**
 * Stores a position round's pairings once the week has a score or a started match, and clears them when it has
 * neither. Returns the league as it is afterwards.
 */
export async function alignPositionRound(
  services: Store,
  record: ActiveLeague,
  number: number,
): Promise<ActiveLeague> {
  const { id, version } = record;
  if ((await withPositionRound(services, record, number)) === record.league) return record;
  await leagues.change(services, id, internalChange("align", `${number} ${version}`), async (state, ledger) =>
    withLeague(
      state,
      await withPositionRound(services, { ...record, ...orNoSuchLeague(state) }, number),
      ledger.version,
    ),
  );
  return findLeague(services, id);
}

async function withPositionRound(services: Store, record: ActiveLeague, number: number): Promise<League> {
  const { id, league } = record;
  const week = league.schedule.find((each) => each.number === number);
  if (!week?.positionRound) return league;
  const isInUse = (await loadBowled(services, id, league)).commitments.some((each) => each.week === number);
  if (isInUse === week.matches.length > 0) return league;
  const matches = isInUse ? pairingsOf((await Season.load(services, record, number)).week(number)) : [];
  return withWeek(league, { ...week, matches });
}

export async function loadBowled(services: Store, id: string, league: League): Promise<Bowled> {
  const [scores, matches] = await Promise.all([loadScores(services, id), loadMatches(services, id)]);
  const days = new Map(scores.map(({ week, team, scores }) => [`${week} ${team}`, scores.entered?.bowledOn]));
  const started = matches
    .filter(({ gameId }) => gameId)
    .flatMap(({ week, teams }) =>
      teams.map((team) => ({ week, team, games: rulesIn(league, week).games, started: true })),
    );
  const scored = scores
    .filter((night) => hasScores(night.scores))
    .map(({ week, team, scores }) => ({
      week,
      team,
      games: Math.max(gamesIn(scores.entered), gamesIn(scores.bowled)),
    }));
  const commitments = [...started, ...scored].map((each) => ({
    ...each,
    bowledOn: days.get(`${each.week} ${each.team}`),
  }));
  return { scores, matches, commitments };
}

// A change that leaves the league as it was keeps its version, so that it makes nobody else's edit stale.
function withLeague(state: LeagueState, league: League, itemVersion: number): LeagueState {
  const isSame = JSON.stringify(league) === JSON.stringify(state.league);
  return isSame ? state : revised({ ...state, league }, itemVersion);
}

export function staleLeague(record: ActiveLeague): Problem {
  const league = leagueView(record);
  const detail = `The league is at version ${league.version}. Look at it, in "league", and send again if you still mean to.`;
  return new Problem("stale-version", detail, { league, version: league.version });
}
