// A league's past: its rules, teams and rosters as they were in any one week.
//
// A league, a team and a member each have their latest values, and a list of earlier ones. Each entry of that list has
// the last week in which it applied. So a member who moved from team 1 to team 2 in week 5 is
// { team: 2, earlier: [{ toWeek: 4, team: 1 }] }.

import type { League, LeagueRules, Member, MemberStatus, Team, TeamStatus, Until } from "./league.ts";

/** Returns the rules of that week. Every `week` in this file is by default the last, after all changes. */
export function rulesIn(
  { rules, earlierRules }: Pick<League, "rules" | "earlierRules">,
  week = Infinity,
): LeagueRules {
  return earlierIn(earlierRules, week)?.rules ?? rules;
}

/** Returns the team with the status that it had in that week. */
export function teamIn(team: Team, week = Infinity): Team {
  const earlier = earlierIn(team.earlier, week);
  return earlier ? { ...team, ...statusOfTeam(earlier) } : team;
}

/** Returns the member with the team, the basis and the `left` that they had in that week. */
export function memberIn<Listed extends Member>(member: Listed, week = Infinity): Listed {
  const earlier = earlierIn(member.earlier, week);
  return earlier ? { ...member, ...statusOfMember(earlier) } : member;
}

/** True if the team had joined the league by that week, and had not left. */
export function isTeamIn(team: Team | undefined, week = Infinity): boolean {
  return team !== undefined && (team.joined ?? 1) <= week && !teamIn(team, week).left;
}

/** True if the member had joined the league by that week and had not left, and the same is true of their team. */
export function isMemberIn({ teams }: League, member: Member, week = Infinity): boolean {
  const { joined = 1, left, team } = memberIn(member, week);
  return joined <= week && !left && (team === undefined || isTeamIn(teams[team - 1], week));
}

/** True if the member had left by that week, alone or with their team. */
export function hasMemberLeft({ teams }: League, member: Member, week = Infinity): boolean {
  const { left, team = 0 } = memberIn(member, week);
  const theirs = teams[team - 1];
  return left === true || (theirs !== undefined && teamIn(theirs, week).left === true);
}

/** Returns the teams that were in the league in that week, as they were then. */
export function teamsIn({ teams }: League, week = Infinity): Team[] {
  return teams.filter((team) => isTeamIn(team, week)).map((team) => teamIn(team, week));
}

/** Returns the members who were in the league in that week, as they were then. */
export function membersIn(league: League, week = Infinity): Member[] {
  return league.members.filter((each) => isMemberIn(league, each, week)).map((each) => memberIn(each, week));
}

/** Returns the team's members in that week, in their bowling order. */
export function rosterOf({ teams, members }: League, team: number, week = Infinity): Member[] {
  const listed = teams[team - 1];
  const order = (listed && teamIn(listed, week).order) ?? [];
  const placeOf = ({ number }: Member): number =>
    order.includes(number) ? order.indexOf(number) : order.length;
  return members
    .map((member) => memberIn(member, week))
    .filter((member) => member.team === team && (member.joined ?? 1) <= week && !member.left)
    .sort((one, other) => placeOf(one) - placeOf(other));
}

/** Returns the first week that a team or a member has been away since, or undefined if they have not left. */
export function weekLeft({ left, earlier = [] }: Team | Member): number | undefined {
  const weeksIn = earlier.flatMap((status) => (status.left ? [] : status.toWeek));
  return left && Math.max(0, ...weeksIn) + 1;
}

/** Returns the league with `rules` in force from that week on. */
export function withRulesFrom(league: League, week: number, rules: LeagueRules): League {
  const changed = changedFrom({ rules: league.rules }, league.earlierRules, week, () => ({ rules }));
  return { ...league, rules: changed.latest.rules, earlierRules: changed.earlier };
}

/** Returns the team with `change` applied to its status in that week and in every later one. */
export function teamChangedFrom(team: Team, week: number, change: (status: TeamStatus) => TeamStatus): Team {
  const { latest, earlier } = changedFrom(statusOfTeam(team), team.earlier, weekFor(team, week), (status) =>
    statusOfTeam(change(status)),
  );
  return { ...team, ...latest, earlier };
}

/** Returns the member with `changes` made in that week and in every later one. */
export function memberChangedFrom(member: Member, week: number, changes: MemberStatus): Member {
  const { latest, earlier } = changedFrom(
    statusOfMember(member),
    member.earlier,
    weekFor(member, week),
    (status) => statusOfMember({ ...status, ...changes }),
  );
  return { ...member, ...latest, earlier };
}

// A change that starts in somebody's first week replaces what they joined with, so there is nothing to remember.
function weekFor({ joined = 1 }: Team | Member, week: number): number {
  return week <= joined ? 1 : week;
}

function changedFrom<Values extends object>(
  latest: Values,
  earlier: readonly Until<Values>[] = [],
  week: number,
  change: (values: Values) => Values,
): { readonly latest: Values; readonly earlier?: readonly Until<Values>[] } {
  const spans = [...earlier, { ...latest, toWeek: Infinity }].flatMap(({ toWeek, ...rest }, index) => {
    const values = rest as Values;
    const firstWeek = (earlier[index - 1]?.toWeek ?? 0) + 1;
    const before = firstWeek < week ? [{ values, toWeek: Math.min(toWeek, week - 1) }] : [];
    return toWeek < week ? before : [...before, { values: change(values), toWeek }];
  });
  const differing = spans
    .filter(({ values }, index) => JSON.stringify(values) !== JSON.stringify(spans[index + 1]?.values))
    .slice(0, -1)
    .map(({ values, toWeek }) => ({ toWeek, ...values }));
  return { latest: change(latest), earlier: differing.length > 0 ? differing : undefined };
}

function earlierIn<Values>(earlier: readonly Until<Values>[] | undefined, week: number): Values | undefined {
  return earlier?.find(({ toWeek }) => week <= toWeek);
}

function statusOfTeam({ left, order }: TeamStatus): TeamStatus {
  return { left, order };
}

function statusOfMember({ team, basis, left }: MemberStatus): MemberStatus {
  return { team, basis, left };
}
