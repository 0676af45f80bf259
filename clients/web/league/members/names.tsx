// The names of a league's teams and members, as links to their pages.

import type { League } from "../../../client/index.ts";
import { ADDRESSES } from "../../shared/addresses.ts";

interface NameProps {
  readonly league: League;
  readonly number: number;
}

// Somebody may have been added since the roster was read.
export function teamName({ teams }: League, number: number): string {
  return teams[number - 1]?.name ?? `Team ${number}`;
}

export function TeamLink({ league, number }: NameProps) {
  return (
    <a dir="auto" href={ADDRESSES.leagueSchedule(league.id, number)}>
      {teamName(league, number)}
    </a>
  );
}

export function MemberLink({ league, number }: NameProps) {
  return (
    <a dir="auto" href={ADDRESSES.leagueMember(league.id, number)}>
      {league.members[number - 1]?.name ?? `Member ${number}`}
    </a>
  );
}
