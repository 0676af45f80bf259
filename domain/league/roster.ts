// A league's roster: checks a new league, and each team or member that is added or changed.

import { judgeName, utf8Length } from "../names.ts";
import { allow, mapRulings, type Ruling, refuse } from "../ruling.ts";
import {
  judgeRules,
  type League,
  MAX_MEMBERS,
  MAX_TEAMS,
  type Member,
  type NewMember,
  type NewRules,
  type NewTeam,
  type Team,
} from "./league.ts";

/** The fields of a member that a change can remove. A member without a team is a substitute. */
export const CLEARABLE = ["team", "enteringAverage", "basis", "carriedIn", "bowlerId"] as const;

// Room for 40 four-byte characters in the name of every team and member, with some to spare.
const MAX_NAME_BYTES_IN_LEAGUE = 200 * 1024;

export interface NewLeague {
  readonly name: string;
  readonly rules: NewRules;
  readonly teams?: readonly NewTeam[];
  readonly members?: readonly NewMember[];
}

export interface MemberChanges extends Partial<NewMember> {
  readonly clear?: readonly (typeof CLEARABLE)[number][];
}

/**
 * Returns a league with no schedule and with its teams and members numbered in the order given, or a refusal.
 */
export function judgeLeague({ name, rules: asked, teams = [], members = [] }: NewLeague): Ruling<League> {
  const rules = judgeRules(asked);
  if (!rules.ok) return rules;
  return judgeRoster({
    name,
    rules: rules.value,
    teams: teams.map((team, index) => ({ number: index + 1, ...team })),
    members: members.map((member, index) => ({ number: index + 1, ...member })),
    schedule: [],
    splitAfter: [],
  });
}

/**
 * Returns the league with a new name or new rules, or a refusal. New rules replace the old ones entirely. The
 * caller must check with `judgeScoresStillFit` that the league's scores still fit.
 */
export function decideLeagueChange(
  league: League,
  { name = league.name, rules: asked = league.rules }: Partial<Pick<NewLeague, "name" | "rules">>,
): Ruling<League> {
  const rules = judgeRules(asked);
  return rules.ok ? judgeRoster({ ...league, name, rules: rules.value }) : rules;
}

/** Returns the league with the team added under the next number, or a refusal. The schedule does not change. */
export function decideNewTeam(league: League, team: NewTeam): Ruling<League> {
  return judgeRoster({ ...league, teams: [...league.teams, { number: league.teams.length + 1, ...team }] });
}

/** Returns the league with only the given fields of team `number` changed, or a refusal. */
export function decideTeamChange(league: League, number: number, changes: Partial<NewTeam>): Ruling<League> {
  const team = teamNumbered(league, number);
  if (!team.ok) return team;
  return judgeRoster({
    ...league,
    teams: league.teams.map((each) => (each === team.value ? { ...each, ...changes } : each)),
  });
}

/** Returns the league with the member added under the next number, or a refusal. */
export function decideNewMember(league: League, member: NewMember): Ruling<League> {
  return judgeRoster({
    ...league,
    members: [...league.members, { number: league.members.length + 1, ...member }],
  });
}

/**
 * Returns the league with only the given or cleared fields of member `number` changed, or a refusal. If the
 * member changes team, their earlier scores stay with the team that they were bowled for.
 */
export function decideMemberChange(
  league: League,
  number: number,
  { clear = [], ...changes }: MemberChanges,
): Ruling<League> {
  const member = memberNumbered(league, number);
  if (!member.ok) return member;
  const both = clear.find((field) => changes[field] !== undefined);
  if (both) return refuse("invalid-request", `${both} is both given and cleared.`);
  const cleared = Object.fromEntries(clear.map((field) => [field, undefined]));
  return judgeRoster({
    ...league,
    members: league.members.map((each) => (each === member.value ? { ...each, ...changes, ...cleared } : each)),
  });
}

/** Returns team `number`, or a refusal that says how many teams there are. */
export function teamNumbered({ teams }: League, number: number): Ruling<Team> {
  const team = teams[number - 1];
  return team
    ? allow(team)
    : refuse("not-found", `There is no team ${number}. The league has ${teams.length}.`);
}

/** Returns member `number`, or a refusal that says how many members there are. */
export function memberNumbered({ members }: League, number: number): Ruling<Member> {
  const member = members[number - 1];
  return member
    ? allow(member)
    : refuse("not-found", `There is no member ${number}. The league has ${members.length}.`);
}

function judgeRoster(league: League): Ruling<League> {
  const { teams, members } = league;
  if (teams.length > MAX_TEAMS || members.length > MAX_MEMBERS)
    return refuse("invalid-request", `A league has at most ${MAX_TEAMS} teams and ${MAX_MEMBERS} members.`);
  const names = mapRulings([league, ...teams, ...members], ({ name }) => judgeName(name));
  if (!names.ok) return names;
  if (utf8Length(names.value.join("")) > MAX_NAME_BYTES_IN_LEAGUE)
    return refuse("invalid-request", "A league's names may come to 200 KB. Shorten some.");
  const regulars = new Map(members.map((member) => [member.bowlerId, member]));
  const judged = mapRulings(members, (member) => judgeMember(league, member, regulars.get(member.bowlerId)));
  return judged.ok ? allow(league) : judged;
}

function judgeMember({ teams }: League, member: Member, lastWithRegular = member): Ruling<Member> {
  const { name, team, carriedIn, bowlerId } = member;
  if (team !== undefined && !teams[team - 1])
    return refuse("invalid-request", `${name} is given team ${team}, and the league has ${teams.length}.`);
  if (carriedIn && carriedIn.pins > 300 * carriedIn.games)
    return refuse(
      "invalid-request",
      `${name} cannot carry in ${carriedIn.pins} pins from ${carriedIn.games} games.`,
    );
  if (bowlerId !== undefined && lastWithRegular !== member)
    return refuse("invalid-request", `${name} and ${lastWithRegular.name} cannot be the same regular.`);
  return allow(member);
}
