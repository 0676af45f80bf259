// The lineups that a match has as things stand, and the changes to them that this tab has not sent.

import { useState } from "preact/hooks";
import { type Lineup, lineupsBefore, type NewLineup, type Place } from "../../../../domain/league/lineups.ts";
import type { League, Match } from "../../../client/index.ts";
import { useDevice } from "../../shared/device.ts";

/** By team. */
type Edited = Readonly<Record<number, readonly Place[] | undefined>>;

export interface Drafts {
  readonly edited: Edited;
  /** Without `lines`, the team's draft is dropped. */
  readonly edit: (team: number, lines?: readonly Place[]) => void;
}

/** They outlast a reload of the tab. */
export function useDrafts(leagueId: string, week: number): Drafts {
  const { store } = useDevice();
  const key = `pinfall.lineups.${leagueId}.${week}`;
  const saved = () => (store.inTab(key).get() ?? {}) as Edited;
  const [edited, setEdited] = useState(saved);
  const edit = (team: number, lines?: readonly Place[]) => {
    store.inTab(key).set({ ...saved(), [team]: lines });
    setEdited(saved());
  };
  return { edited, edit };
}

/** For a match that has not started. A team whose whole night is entered has bowled ahead, unless it was given a lineup. */
export function lineupsAtStart(league: League, match: Match): Lineup[] {
  const ahead = teamsAhead(league, match).map((team) => ({ team, lines: [], revision: 0 }));
  const teams = match.teams.map(({ team }) => team);
  return lineupsBefore(league, teams, [...(match.lineups ?? []), ...ahead]);
}

export function teamsAhead({ rules }: League, { teams }: Match): number[] {
  return teams.flatMap(({ team, games }) =>
    games.filter(({ unfinished }) => !unfinished).length >= rules.games ? team : [],
  );
}

export function withDrafts(lineups: readonly Lineup[], { edited }: Drafts): Required<NewLineup>[] {
  return lineups.map(({ team, lines }) => ({ team, lines: edited[team] ?? lines }));
}

export function areSame(one: readonly Place[], other: readonly Place[]): boolean {
  const looks = (lines: readonly Place[]) => lines.map(({ member, blind }) => [member, Boolean(blind)]).join();
  return looks(one) === looks(other);
}

/** A member who is in the lineup already changes places with whoever has this one. */
export function withMember(lines: readonly Place[], place: number, member?: number): Place[] {
  if (member === undefined) return lines.with(place, { vacant: true });
  const present = lines.findIndex((line) => line.member === member);
  return present < 0 ? lines.with(place, { member }) : swapped(lines, place, present);
}

export function swapped(lines: readonly Place[], one: number, other: number): Place[] {
  return lines.with(one, lines[other] ?? {}).with(other, lines[one] ?? {});
}
