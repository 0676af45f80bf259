// The scores that have been typed on this device and are not on the server yet, as the device stores them.

import { type League, MAX_WEEKS } from "../../../../domain/league/league.ts";
import type { Scores } from "../../../../domain/league/scores.ts";
import { times } from "../../../../domain/times.ts";
import type { DeviceStore } from "../../shared/store.ts";
import { isSameScores } from "./card.ts";

/** What has been typed for one team in one week. */
export interface TeamEdit {
  readonly scores: Scores;
  /**
   * First the scores that the edit was typed over, and then every version of the edit that has been sent. If the
   * server has any other scores, somebody else saved them.
   */
  readonly known: readonly Scores[];
  readonly sending?: SaveRequest;
}

/** A save that has had no answer. A retry sends exactly this again, with the same idempotency key. */
export interface SaveRequest {
  readonly key: string;
  readonly version: number;
  readonly scores: Scores;
}

/** The key is a team's number. */
export type TeamEdits = Readonly<Record<number, TeamEdit | undefined>>;

export interface UnsavedWeek {
  readonly week: number;
  readonly teams: readonly number[];
}

export function editsOnDevice(store: DeviceStore, league: string, week: number): TeamEdits {
  return store.onDevice<TeamEdits>(editsKey(league, week)).get() ?? {};
}

export function storeEdits(store: DeviceStore, league: string, week: number, edits: TeamEdits): void {
  store.onDevice(editsKey(league, week)).set(editedTeams(edits).length > 0 ? edits : undefined);
}

/** Returns the weeks that have something to save, in order. */
export function unsavedWeeks(store: DeviceStore, { id, schedule }: League & { id: string }): UnsavedWeek[] {
  return schedule.flatMap(({ number: week }) => {
    const edits = editsOnDevice(store, id, week);
    const teams = editedTeams(edits).filter((team) => isUnsaved(edits[team]));
    return teams.length > 0 ? { week, teams } : [];
  });
}

/** True if any week has something to save. It needs no schedule, so it works when the league cannot be read. */
export function hasUnsavedScores(store: DeviceStore, league: string): boolean {
  const edits = times(MAX_WEEKS, (index) => editsOnDevice(store, league, index + 1));
  return edits.some((teams) => Object.values(teams).some(isUnsaved));
}

/**
 * True if the edit has something to save. Naming a substitute for a game that has no score yet does not count
 * (`isSameScores` ignores it), because the API takes a game's bowler only together with the game's score.
 */
export function isUnsaved(edit?: TeamEdit): boolean {
  return Boolean(edit?.known.some((known) => !isSameScores(known, edit.scores)) || edit?.sending);
}

export function editedTeams(edits: TeamEdits): number[] {
  return Object.entries(edits).flatMap(([team, edit]) => (edit ? Number(team) : []));
}

function editsKey(league: string, week: number): string {
  return `pinfall.scores.${league}.${week}`;
}
