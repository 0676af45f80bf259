// Protects what a league is committed to, which is its scores and its started matches, from changes to its
// rules and schedule.

import type { League } from "../../domain/league/league.ts";
import { withWeek } from "../../domain/league/schedule.ts";
import { gamesIn, hasScores } from "../../domain/league/scores.ts";
import { pairingsOf } from "../../domain/league/season.ts";
import { type Commitment, judgeScoresStillFit } from "../../domain/league/stranding.ts";
import type { Ruling } from "../../domain/ruling.ts";
import { type Change, type ChangeResult, internalChange } from "../keeper/changes.ts";
import { allowed } from "../problem.ts";
import type { Store } from "../services.ts";
import { type ActiveLeague, findLeague, leagues, orNoSuchLeague } from "./league.ts";
import { loadMatches } from "./matches.ts";
import { loadScores } from "./scores.ts";
import { Season } from "./season.ts";

export type Decide = (league: League) => Ruling<League> | Promise<Ruling<League>>;

/**
 * Changes a league, unless that would strand a score or a started match, such as by removing its week. The
 * league is read before the scores. If scores are entered after that read, their writer raises the league's
 * version, so this write loses its race and checks again.
 */
export async function changeLeagueSafely(
  services: Store,
  record: ActiveLeague,
  change: Change,
  decide: Decide,
): Promise<ChangeResult<ActiveLeague>> {
  const { value, replayed } = await leagues.change(services, record.id, change, async (state) => {
    const before = orNoSuchLeague(state).league;
    const after = allowed(await decide(before));
    const mayStrand = after.rules !== before.rules || after.schedule !== before.schedule;
    if (mayStrand)
      allowed(judgeScoresStillFit(before, after, await loadCommitments(services, record.id, before)));
    return { ...state, league: after };
  });
  return { value: { ...record, ...orNoSuchLeague(value) }, replayed };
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
  await leagues.change(services, id, internalChange("align", `${number} ${version}`), async (state) => ({
    ...state,
    league: await withPositionRound(services, { ...record, ...orNoSuchLeague(state) }, number),
  }));
  return findLeague(services, id);
}

async function withPositionRound(services: Store, record: ActiveLeague, number: number): Promise<League> {
  const { id, league } = record;
  const week = league.schedule.find((each) => each.number === number);
  if (!week?.positionRound) return league;
  const isInUse = (await loadCommitments(services, id, league)).some((each) => each.week === number);
  if (isInUse === week.matches.length > 0) return league;
  const matches = isInUse ? pairingsOf((await Season.load(services, record, number)).week(number)) : [];
  return withWeek(league, { ...week, matches });
}

async function loadCommitments(services: Store, id: string, { rules }: League): Promise<Commitment[]> {
  const [stored, matches] = await Promise.all([loadScores(services, id), loadMatches(services, id)]);
  const scored = stored
    .filter(({ scores }) => hasScores(scores))
    .map(({ week, team, scores }) => ({
      week,
      team,
      games: Math.max(gamesIn(scores.entered), gamesIn(scores.bowled)),
    }));
  const started = matches
    .filter(({ gameId }) => gameId)
    .flatMap(({ week, teams }) => teams.map((team) => ({ week, team, games: rules.games, started: true })));
  return [...started, ...scored];
}
