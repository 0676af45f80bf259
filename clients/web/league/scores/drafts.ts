// What was typed for a week and is not saved yet, which the device keeps until it is.

import type { Scores } from "../../../../domain/league/scores.ts";
import type { DeviceStore } from "../../shared/store.ts";
import { isSame } from "./card.ts";

/** A save that has had no answer. It is sent again as it is. */
export interface Sending {
  readonly key: string;
  readonly version: number;
  readonly scores: Scores;
}

export interface Draft {
  readonly scores: Scores;
  /** What it was typed over, and what has been sent of it. Anything else on the server is somebody else's. */
  readonly known: readonly Scores[];
  readonly sending?: Sending;
}

/** By team. */
export type Drafts = Readonly<Record<number, Draft | undefined>>;

export function savedDrafts(store: DeviceStore, league: string, week: number): Drafts {
  return (store.onDevice(keyOf(league, week)).get() ?? {}) as Drafts;
}

export function saveDrafts(store: DeviceStore, league: string, week: number, drafts: Drafts): void {
  store.onDevice(keyOf(league, week)).set(teamsWith(drafts).length > 0 ? drafts : undefined);
}

/** False if all that it adds is who will bowl a game, which the API takes only with that game's score. */
export function isUnsaved(draft?: Draft): boolean {
  return Boolean(draft?.known.some((known) => !isSame(known, draft.scores)) || draft?.sending);
}

export function teamsWith(drafts: Drafts): number[] {
  return Object.entries(drafts).flatMap(([team, draft]) => (draft ? Number(team) : []));
}

function keyOf(league: string, week: number): string {
  return `pinfall.scores.${league}.${week}`;
}
