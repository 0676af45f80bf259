// What every part of a night on the lanes works with.

import type { League, LeagueTicket, Match, Week } from "../../../client/index.ts";
import type { Polled } from "../../shared/old-polling.ts";
import type { Drafts } from "./lineups.ts";

export interface Night {
  readonly league: League;
  readonly ticket: LeagueTicket;
  readonly week: number;
  readonly onLeague: (league: League) => void;
  readonly read: Polled<Week>;
  readonly drafts: Drafts;
}

/** A match is known by its teams, as its number changes with the schedule. */
export function keyOf({ teams }: Match): string {
  return teams.map(({ team }) => team).join();
}

/** Gives the match as `week` has it, with its number there. */
export function findMatch({ matches }: Week, wanted: Match): Match & { readonly number: number } {
  const index = matches.findIndex((match) => keyOf(match) === keyOf(wanted));
  const found = matches[index];
  if (!found) throw new Error("The schedule has changed, and no longer has this match.");
  return { ...found, number: index + 1 };
}
