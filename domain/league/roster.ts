// Decides who is in a league: its founding, and each team and member that joins or changes.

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

/** What can be taken off a member again. Without a team they are a substitute. */
export const CLEARABLE = ["team", "enteringAverage", "basis", "carriedIn", "bowlerId"] as const;

// Forty characters of four bytes for every team and member, and a little more.
const MAX_NAME_BYTES = 200 * 1024;

export interface NewLeague {
  readonly name: string;
  readonly rules: NewRules;
  readonly teams?: readonly NewTeam[];
  readonly members?: readonly NewMember[];
}

export interface MemberChanges extends Partial<NewMember> {
  readonly clear?: readonly (typeof CLEARABLE)[number][];
}

/** Guarantees a legal league with no schedule, whose teams and members are numbered in the order given. */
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

/** Guarantees the league under its new name and whole new rules. Whether its scores still fit is for `judgeKept`. */
export function decideLeagueChange(
  league: League,
  { name = league.name, rules: asked = league.rules }: Partial<Pick<NewLeague, "name" | "rules">>,
): Ruling<League> {
  const rules = judgeRules(asked);
  return rules.ok ? judgeRoster({ ...league, name, rules: rules.value }) : rules;
}

/** Guarantees that the team takes the next number. It has no match until the schedule gives it one. */
export function decideNewTeam(league: League, team: NewTeam): Ruling<League> {
  return judgeRoster({ ...league, teams: [...league.teams, { number: league.teams.length + 1, ...team }] });
}

/** Guarantees that only what is given changes. */
export function decideTeamChange(league: League, number: number, changes: Partial<NewTeam>): Ruling<League> {
  const team = teamNumbered(league, number);
  if (!team.ok) return team;
  return judgeRoster({
    ...league,
    teams: league.teams.map((each) => (each === team.value ? { ...each, ...changes } : each)),
  });
}

/** Guarantees that the member takes the next number. */
export function decideNewMember(league: League, member: NewMember): Ruling<League> {
  return judgeRoster({
    ...league,
    members: [...league.members, { number: league.members.length + 1, ...member }],
  });
}

/** Guarantees that only what is given or cleared changes. Scores stay with the team that they were bowled for. */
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

/** Guarantees the team, or a refusal that says how many there are. */
export function teamNumbered({ teams }: League, number: number): Ruling<Team> {
  const team = teams[number - 1];
  return team
    ? allow(team)
    : refuse("not-found", `There is no team ${number}. The league has ${teams.length}.`);
}

/** Guarantees the member, or a refusal that says how many there are. */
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
  if (utf8Length(names.value.join("")) > MAX_NAME_BYTES)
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
