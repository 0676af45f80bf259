// A league's roster: checks a new league, and each team or member that is added, changed or removed.

import { scoringOf } from "../bowling/scoring.ts";
import { judgeName, utf8Length } from "../names.ts";
import { allow, mapRulings, type Ruling, refuse } from "../ruling.ts";
import { times } from "../times.ts";
import {
  judgeRules,
  type League,
  MAX_MEMBERS,
  MAX_TEAMS,
  MAX_WEEKS,
  type Member,
  memberOf,
  type NewMember,
  type NewRules,
  type NewTeam,
  refusalOfTooHigh,
  type Team,
} from "./league.ts";
import { isUnderWay } from "./nights.ts";
import {
  memberChangedFrom,
  memberIn,
  membersIn,
  rosterOf,
  teamChangedFrom,
  teamIn,
  withRulesFrom,
} from "./past.ts";
import { withMatchesFollowing } from "./schedule.ts";

/** The fields of a member that a change can remove. A member without a team is a substitute. */
export const CLEARABLE = ["team", "enteringAverage", "basis", "carriedIn", "bowlerId"] as const;

// Room for 40 four-byte characters in the name of every team and member, with some to spare.
const MAX_NAME_BYTES_IN_LEAGUE = 200 * 1024;

// Room for some 3,000 moves.
const MAX_PAST_BYTES = 100 * 1024;

export interface NewLeague {
  readonly name: string;
  readonly rules: NewRules;
  readonly teams?: readonly NewTeam[];
  readonly members?: readonly NewMember[];
}

interface FromWeek {
  /** The first week to which the change applies. */
  readonly fromWeek?: number;
}

export interface TeamChanges extends Partial<NewTeam>, FromWeek {
  /** False brings a team back, or makes it join earlier than it did. */
  readonly left?: boolean;
  readonly order?: readonly number[];
}

export interface MemberChanges extends Partial<NewMember>, FromWeek {
  /** False brings a member back, or makes them join earlier than they did. */
  readonly left?: boolean;
  readonly clear?: readonly (typeof CLEARABLE)[number][];
  /** The number of a member with whom this one swaps teams, and places in the bowling order. */
  readonly tradeWith?: number;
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
 * Returns the league with a new name or new rules, or a refusal. New rules replace all the old ones from `fromWeek`
 * on. Without it they replace the latest rules, in all the weeks that those had. Rules with no `scoring` keep the
 * league's, and another `scoring` applies to every week. The caller must check that the league's scores still fit.
 */
export function decideLeagueChange(
  league: League,
  { name = league.name, rules: asked, fromWeek }: Partial<Pick<NewLeague, "name" | "rules">> & FromWeek,
): Ruling<League> {
  if (!asked)
    return fromWeek
      ? refuse("invalid-request", 'Only rules take "fromWeek". A new name applies to the whole season.')
      : judgeRoster({ ...league, name });
  const rules = judgeRules({ ...asked, scoring: asked.scoring ?? league.rules.scoring });
  const isOtherGame = rules.ok && scoringOf(rules.value) !== scoringOf(league.rules);
  if (isOtherGame && (fromWeek ?? 1) > 1)
    return refuse(
      "invalid-request",
      "A league bowls one game all season, so make this change for the whole season.",
    );
  const week = isOtherGame ? 1 : (fromWeek ?? (league.earlierRules?.at(-1)?.toWeek ?? 0) + 1);
  return rules.ok ? judgeRoster(withRulesFrom({ ...league, name }, week, rules.value)) : rules;
}

/**
 * Needs the teams' nights that have a score. Returns the week from which a change to the roster applies by default: the
 * one after the latest that has come and has a score. A score that was bowled ahead counts only once its night is over.
 */
export function weekToChangeFrom(
  { schedule }: League,
  scored: readonly { readonly week: number; readonly bowledOn?: string }[],
  today: string,
): number {
  const daysIn = (number: number): (string | undefined)[] =>
    scored.filter(({ week }) => week === number).map(({ bowledOn }) => bowledOn);
  const bowled = schedule.filter((week) => week.date <= today && isUnderWay(week, daysIn(week.number), today));
  return (bowled.at(-1)?.number ?? 0) + 1;
}

/**
 * Returns the league with the team added under the next number, or a refusal. The schedule does not change. Here and
 * below, `nextWeek` is the default for `fromWeek`.
 */
export function decideNewTeam(league: League, asked: NewTeam & FromWeek, nextWeek = 1): Ruling<League> {
  const { fromWeek = nextWeek, ...team } = asked;
  const added = { number: league.teams.length + 1, ...team, joined: joinedIn(fromWeek) };
  return judgeRoster({ ...league, teams: [...league.teams, added] });
}

/**
 * Returns the league with only the given fields of team `number` changed, or a refusal. `left` and `order` apply from
 * a week on, and the other fields to the whole season. The opponents of a team that leaves get byes.
 */
export function decideTeamChange(
  league: League,
  number: number,
  asked: TeamChanges,
  nextWeek = 1,
): Ruling<League> {
  const { fromWeek, left, order, ...changes } = asked;
  const team = teamNumbered(league, number);
  if (!team.ok) return team;
  const renamed = withTeam(league, { ...team.value, ...changes });
  const changed = left === undefined ? renamed : withTeamLeft(renamed, number, left, fromWeek ?? nextWeek);
  const weeks = fromWeek ? [fromWeek] : times(MAX_WEEKS + 1, (later) => nextWeek + later);
  const ordered = order ? decideOrder(changed, number, order, weeks) : allow(changed);
  return ordered.ok ? judgeRoster(ordered.value) : ordered;
}

/** Returns the league with the member added under the next number, or a refusal. */
export function decideNewMember(league: League, asked: NewMember & FromWeek, nextWeek = 1): Ruling<League> {
  const { fromWeek = nextWeek, ...member } = asked;
  const added = { number: membersEver(league) + 1, ...member, joined: joinedIn(fromWeek) };
  return (
    refusalOfGoneTeam(league, member, fromWeek) ??
    judgeRoster({ ...league, members: [...league.members, added] })
  );
}

/**
 * Returns the league with only the given or cleared fields of member `number` changed, or a refusal. `team`, `basis`
 * and `left` apply from a week on, and the other fields to the whole season. A member who changes team bowls last in
 * the new one.
 */
export function decideMemberChange(
  league: League,
  number: number,
  { clear = [], fromWeek, left, tradeWith, ...changes }: MemberChanges,
  nextWeek = 1,
): Ruling<League> {
  const member = memberNumbered(league, number);
  if (!member.ok) return member;
  const both = clear.find((field) => changes[field] !== undefined);
  if (both) return refuse("invalid-request", `${both} is both given and cleared.`);
  const week = fromWeek ?? nextWeek;
  if (tradeWith && (left !== undefined || Object.keys(changes).length + clear.length > 0))
    return refuse("invalid-request", 'A trade takes only "tradeWith" and "fromWeek".');
  if (tradeWith) return decideTrade(league, [number, tradeWith], week);
  const cleared = Object.fromEntries(clear.map((field) => [field, undefined]));
  const changed = changedMember(member.value, { ...changes, ...cleared }, left, week);
  const after = { ...league, members: league.members.map((each) => (each === member.value ? changed : each)) };
  const isMove = changes.team !== undefined && changes.team !== memberIn(member.value, week).team;
  return (
    refusalOfGoneTeam(league, changes, week) ??
    judgeRoster(isMove ? withLastInOrder(after, changed, week) : after)
  );
}

/** Returns the league without member `number`, or a refusal. The caller must check that they have no scores. */
export function decideMemberRemoval(league: League, number: number): Ruling<League> {
  const member = memberNumbered(league, number);
  if (!member.ok) return member;
  const members = league.members.filter((each) => each !== member.value);
  return allow({
    ...league,
    members,
    removed: [...(league.removed ?? []), { ...member.value, bowlerId: undefined }],
  });
}

/**
 * Returns the league with any of `numbers` who were removed put back, or the same object if none was. It is for a
 * member who was removed at the very moment at which somebody else entered their first score.
 */
export function withMembersRestored(league: League, numbers: readonly number[]): League {
  const { members, removed = [] } = league;
  const back = removed.filter(({ number }) => numbers.includes(number));
  if (back.length === 0) return league;
  return {
    ...league,
    members: [...members, ...back].sort((one, other) => one.number - other.number),
    removed: removed.filter((member) => !back.includes(member)),
  };
}

/** Returns team `number`, or a refusal that says how many teams there are. */
export function teamNumbered({ teams }: League, number: number): Ruling<Team> {
  const team = teams[number - 1];
  return team
    ? allow(team)
    : refuse("not-found", `There is no team ${number}. The league has ${teams.length}.`);
}

/** Returns member `number`, or a refusal that says how many members there are. */
export function memberNumbered(league: League, number: number): Ruling<Member> {
  const member = memberOf(league, number);
  if (member) return allow(member);
  return league.removed?.some((each) => each.number === number)
    ? refuse("not-found", `Member ${number} was removed from the league.`)
    : refuse("not-found", `There is no member ${number}. The league has ${league.members.length}.`);
}

function withTeam(league: League, team: Team): League {
  return { ...league, teams: league.teams.map((each) => (each.number === team.number ? team : each)) };
}

function withTeamLeft(league: League, number: number, left: boolean, week: number): League {
  const team = league.teams[number - 1];
  if (!team) return league;
  const joined = left ? team.joined : joinedIn(Math.min(team.joined ?? 1, week));
  const changed = teamChangedFrom({ ...team, joined }, week, (status) => ({
    ...status,
    left: left || undefined,
  }));
  return withMatchesFollowing(withTeam(league, changed), team);
}

// The order applies from the first of `weeks` in which the team has exactly those members. Suppose that a trade has
// been entered for two weeks ahead: an order that has the new bowler is then meant for that week.
function decideOrder(
  league: League,
  number: number,
  order: readonly number[],
  weeks: readonly number[],
): Ruling<League> {
  const numbersIn = (week?: number): number[] => rosterOf(league, number, week).map((member) => member.number);
  const asked = [...order].sort().join();
  const week = weeks.find((each) => numbersIn(each).sort().join() === asked);
  const team = league.teams[number - 1];
  if (week && team)
    return allow(
      withTeam(
        league,
        teamChangedFrom(team, week, (status) => ({ ...status, order })),
      ),
    );
  const roster = numbersIn(weeks[0]).join(", ") || "none";
  return refuse(
    "invalid-request",
    `An order has each of the team's members once. In week ${weeks[0]} they are: ${roster}.`,
  );
}

function decideTrade(league: League, numbers: readonly number[], week: number): Ruling<League> {
  const present = membersIn(league, week);
  const [one, other] = numbers.map((number) => memberOf({ members: present }, number));
  if (!one || !other)
    return refuse("invalid-request", `Both members of a trade must be in the league in week ${week}.`);
  if (one.team === other.team)
    return refuse(
      "invalid-request",
      `${one.name} and ${other.name} cannot trade, as they are team-mates or both substitutes.`,
    );
  return judgeRoster(traded(league, one, other, week));
}

function traded(league: League, one: Member, other: Member, week: number): League {
  const partners = new Map([
    [one.number, other],
    [other.number, one],
  ]);
  const members = league.members.map((member) =>
    partners.has(member.number)
      ? memberChangedFrom(member, week, { team: partners.get(member.number)?.team })
      : member,
  );
  const swapped = (order: readonly number[]): number[] =>
    order.map((number) => partners.get(number)?.number ?? number);
  const teams = league.teams.map((team) =>
    [one.team, other.team].includes(team.number) ? reordered(league, team, week, swapped) : team,
  );
  return { ...league, teams, members };
}

function changedMember(
  member: Member,
  fields: Partial<NewMember>,
  asked: boolean | undefined,
  week: number,
): Member {
  const { team, basis, ...lasting } = fields;
  // Giving a team to somebody who is away that week brings them back, or the move would seem to do nothing.
  const left = asked ?? (team !== undefined && memberIn(member, week).left ? false : undefined);
  const status = {
    ...("team" in fields && { team }),
    ...("basis" in fields && { basis }),
    ...(left !== undefined && { left: left || undefined }),
  };
  const joined =
    left === false || (team !== undefined && !left)
      ? joinedIn(Math.min(member.joined ?? 1, week))
      : member.joined;
  return memberChangedFrom({ ...member, ...lasting, joined }, week, status);
}

// Without an order a team bowls by its members' numbers, so a new member with a low number would lead off.
function withLastInOrder(league: League, member: Member, week: number): League {
  const team = league.teams[(member.team ?? 0) - 1];
  if (!team || rosterOf(league, team.number, week).at(-1)?.number === member.number) return league;
  const withLast = (order: readonly number[]): number[] => [
    ...order.filter((number) => number !== member.number),
    member.number,
  ];
  return withTeam(league, reordered(league, team, week, withLast));
}

/** Returns the team with `change` applied to its bowling order in that week and in every later one. */
function reordered(
  league: League,
  team: Team,
  week: number,
  change: (order: readonly number[]) => number[],
): Team {
  const roster = rosterOf(league, team.number, week).map(({ number }) => number);
  return teamChangedFrom(team, week, ({ left, order = [] }) => ({
    left,
    order: change([...new Set([...order, ...roster])]),
  }));
}

function refusalOfGoneTeam(
  { teams }: League,
  { team = 0 }: Partial<NewMember>,
  week: number,
): Ruling<never> | undefined {
  const given = teams[team - 1];
  if (!given || !teamIn(given, week).left) return undefined;
  return refuse("invalid-request", `${given.name} has left the league by week ${week}, so nobody can join it.`);
}

function joinedIn(week: number): number | undefined {
  return week > 1 ? week : undefined;
}

function membersEver({ members, removed = [] }: League): number {
  return members.length + removed.length;
}

function judgeRoster(league: League): Ruling<League> {
  const { teams, members, removed = [] } = league;
  if (teams.length > MAX_TEAMS || membersEver(league) > MAX_MEMBERS)
    return refuse("invalid-request", `A league has at most ${MAX_TEAMS} teams and ${MAX_MEMBERS} members.`);
  const names = mapRulings([league, ...teams, ...members, ...removed], ({ name }) => judgeName(name));
  if (!names.ok) return names;
  if (utf8Length(names.value.join("")) > MAX_NAME_BYTES_IN_LEAGUE)
    return refuse("invalid-request", "A league's names may come to 200 KB. Shorten some.");
  if (JSON.stringify([...teams, ...members, ...removed].map(({ earlier }) => earlier)).length > MAX_PAST_BYTES)
    return refuse(
      "invalid-request",
      "A league can remember about 3,000 changes to its rosters, and this one is full.",
    );
  const regulars = new Map(members.map((member) => [member.bowlerId, member]));
  const judged = mapRulings(members, (member) => judgeMember(league, member, regulars.get(member.bowlerId)));
  return judged.ok ? allow(league) : judged;
}

function judgeMember({ teams, rules }: League, member: Member, lastWithRegular = member): Ruling<Member> {
  const { name, team, carriedIn, bowlerId, enteringAverage, basis } = member;
  if (team !== undefined && !teams[team - 1])
    return refuse("invalid-request", `${name} is given team ${team}, and the league has ${teams.length}.`);
  if (carriedIn && carriedIn.pins > scoringOf(rules).perfectGame * carriedIn.games)
    return refuse(
      "invalid-request",
      `${name} cannot carry in ${carriedIn.pins} pins from ${carriedIn.games} games.`,
    );
  if (bowlerId !== undefined && lastWithRegular !== member)
    return refuse("invalid-request", `${name} and ${lastWithRegular.name} cannot be the same regular.`);
  return refusalOfTooHigh(rules, { "entering average": enteringAverage, basis }, `${name}'s`) ?? allow(member);
}
