// The names of a league's teams and members, by number. Scores can mention a team or a member that another device added
// after this one read the roster, so a number that the roster lacks gets a stand-in name.

import { type League, memberOf } from "../../../domain/league/league.ts";

export function teamName({ teams }: League, team: number): string {
  return teams[team - 1]?.name ?? `Team ${team}`;
}

export function memberName(league: League, member: number): string {
  return memberOf(league, member)?.name ?? `Member ${member}`;
}
