// The endpoints that edit a league's name, rules, roster and schedule. They all share the league's one version.

import { judgePointsStay } from "../../domain/league/effects.ts";
import type { League as DomainLeague } from "../../domain/league/league.ts";
import {
  decideLeagueChange,
  decideMemberChange,
  decideMemberRemoval,
  decideNewMember,
  decideNewTeam,
  decideTeamChange,
  memberNumbered,
  weekToChangeFrom,
} from "../../domain/league/roster.ts";
import { decideSchedule, decideScheduleChange } from "../../domain/league/schedule.ts";
import { gamesIn, membersNamedIn } from "../../domain/league/scores.ts";
import { judgeScoresStillFit, weeksBowledOnTheDay } from "../../domain/league/stranding.ts";
import type { Admission } from "../access/gate.ts";
import { findRegular } from "../alleys/regulars.ts";
import { games } from "../games/keeper.ts";
import { guarded } from "../http/endpoint.ts";
import { changed, deleted, type Reply } from "../http/replies.ts";
import { type ApiRequest, changeOf } from "../http/request.ts";
import { allowed, Problem } from "../problem.ts";
import type { Services } from "../services.ts";
import { inParallel } from "../table/dynamo.ts";
import type { League } from "./answers.ts";
import { type Bowled, changeLeagueSafely, type Decide } from "./commitments.ts";
import * as routes from "./contract.ts";
import { type ActiveLeague, LEAGUE_GATE } from "./league.ts";
import { latestGame } from "./match-games.ts";
import type { StoredMatch } from "./matches.ts";
import { loadPayments } from "./payments.ts";
import { scoredNights } from "./scores.ts";
import { leagueView, todayAnywhere } from "./season.ts";

export const changeLeague = /* @__PURE__ */ guarded(routes.changeLeague, LEAGUE_GATE, (request, services) =>
  answerChange(request, services, async (league, loadBowled) => {
    const { rules, fromWeek } = request.body;
    const after = decideLeagueChange(league, request.body);
    if (!after.ok || !rules || fromWeek) return after;
    const { scores, commitments } = await loadBowled();
    allowed(judgeScoresStillFit(league, after.value, commitments));
    const byNight = new Map(scores.map((night) => [`${night.week} ${night.team}`, night.scores]));
    return judgePointsStay(league, after.value, (week, team) => byNight.get(`${week} ${team}`));
  }),
);

export const addTeam = /* @__PURE__ */ guarded(routes.addTeam, LEAGUE_GATE, (request, services) =>
  answerChange(request, services, async (league, loadBowled) =>
    decideNewTeam(league, request.body, nextWeekOf(services, league, await loadBowled())),
  ),
);

export const changeTeam = /* @__PURE__ */ guarded(routes.changeTeam, LEAGUE_GATE, (request, services) =>
  answerChange(request, services, async (league, loadBowled) =>
    decideTeamChange(
      league,
      request.params.number,
      request.body,
      nextWeekOf(services, league, await loadBowled()),
    ),
  ),
);

export const addMember = /* @__PURE__ */ guarded(routes.addMember, LEAGUE_GATE, (request, services) =>
  answerChange(request, services, async (league, loadBowled) => {
    await requireRegular(services, request.subject.alley, request.body.bowlerId);
    return decideNewMember(league, request.body, nextWeekOf(services, league, await loadBowled()));
  }),
);

export const changeMember = /* @__PURE__ */ guarded(routes.changeMember, LEAGUE_GATE, (request, services) =>
  answerChange(request, services, async (league, loadBowled) => {
    const { subject, params, body } = request;
    await requireRegular(services, subject.alley, body.bowlerId);
    return decideMemberChange(league, params.number, body, nextWeekOf(services, league, await loadBowled()));
  }),
);

export const removeMember = /* @__PURE__ */ guarded(
  routes.removeMember,
  LEAGUE_GATE,
  async (request, services) => {
    const { subject, params } = request;
    return deleted(
      await changeLeagueSafely(services, subject, changeOf(request), async (league, loadBowled) => {
        const { name, number } = allowed(memberNumbered(league, params.number));
        const reason = await whyMemberStays(services, subject.id, number, await loadBowled());
        if (reason) throw new Problem("has-scores", `${name} ${reason}`);
        return decideMemberRemoval(league, number);
      }),
    );
  },
);

export const setSchedule = /* @__PURE__ */ guarded(routes.setSchedule, LEAGUE_GATE, (request, services) =>
  answerChange(request, services, async (league, loadBowled) =>
    decideSchedule(league, request.body, weeksBowledOnTheDay(league, (await loadBowled()).commitments)),
  ),
);

export const changeSchedule = /* @__PURE__ */ guarded(routes.changeSchedule, LEAGUE_GATE, (request, services) =>
  answerChange(request, services, async (league, loadBowled) =>
    decideScheduleChange(league, request.body, weeksBowledOnTheDay(league, (await loadBowled()).commitments)),
  ),
);

/** Throws unless `bowlerId` is absent, or is one of the alley's regulars. `pointer` is its place in the request. */
export async function requireRegular(
  services: Services,
  alley: string | undefined,
  bowlerId: string | undefined,
  pointer = "/bowlerId",
): Promise<void> {
  if (bowlerId === undefined) return;
  const detail = "Only a league at an alley has regulars.";
  if (alley === undefined) throw new Problem("invalid-request", detail, { errors: [{ pointer, detail }] });
  await findRegular(services, alley, bowlerId, pointer);
}

/** Changes a league, and answers with the league as it then is. */
async function answerChange(
  request: ApiRequest & Admission<ActiveLeague>,
  services: Services,
  decide: Decide,
): Promise<Reply<League>> {
  const { value, replayed } = await changeLeagueSafely(services, request.subject, changeOf(request), decide);
  return changed({ value: leagueView(value), replayed });
}

function nextWeekOf(services: Services, league: DomainLeague, { scores }: Bowled): number {
  return weekToChangeFrom(league, scoredNights(scores), todayAnywhere(services));
}

// Returns the end of a sentence about the member, or undefined if nothing in the league names them.
async function whyMemberStays(
  services: Services,
  id: string,
  member: number,
  bowled: Bowled,
): Promise<string | undefined> {
  const night = bowled.scores.find(({ scores }) => membersNamedIn(scores).includes(member));
  if (night) return `has scores in week ${night.week}, so cannot be removed. Mark them as having left.`;
  const lineups = await inParallel(bowled.matches, (match) => membersLinedUp(services, match, bowled));
  const match = bowled.matches.find((_, index) => lineups[index]?.includes(member));
  if (match) return `is in a lineup for week ${match.week}. Take them out of it first.`;
  const payments = await loadPayments(services, id, member);
  return payments.some((payment) => !payment.deleted)
    ? "has paid dues. Delete their payments first."
    : undefined;
}

// A lineup that was sent with the start is stored only in the game. So until the match has totals, read the game too.
async function membersLinedUp(
  services: Services,
  match: StoredMatch,
  { scores }: Bowled,
): Promise<(number | undefined)[]> {
  const { week, teams, gameId, lineups = [] } = match;
  const hasTotals = scores.some(
    (night) => night.week === week && teams.includes(night.team) && gamesIn(night.scores.bowled) > 0,
  );
  const game = hasTotals ? undefined : await latestGame(services, gameId);
  const onLanes = (game && games.stateOf(game).league?.teams) ?? [];
  return [...lineups, ...onLanes].flatMap(({ lines }) => lines.map(({ member }) => member));
}
