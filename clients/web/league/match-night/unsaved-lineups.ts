// The lineup changes that this tab has not saved, and how they are saved without wiping another device's.

import type { Lineup, LineupPlace, NewLineup } from "../../../../domain/league/fixture.ts";
import { firstRepeated } from "../../../../domain/league/scores.ts";
import {
  type LeagueTicket,
  type Match,
  type PinfallClient,
  PinfallError,
  type Week,
} from "../../../client/index.ts";
import { useStore } from "../../shared/device.ts";
import { findMatch } from "./night.ts";

type Lines = readonly LineupPlace[];
/** The key is a team's number. */
type LinesByTeam = Readonly<Record<number, Lines | undefined>>;

export interface UnsavedLineups {
  readonly edited: LinesByTeam;
  /** The saved lineup that each team's changes were made from. */
  readonly bases: LinesByTeam;
  /** Sets a team's unsaved lineup, which was made from `base`. Without `lines`, drops it. */
  readonly edit: (team: number, lines?: Lines, base?: Lines) => void;
}

const OVERTAKEN =
  "Another device has just changed this match, so your lineup changes are not saved. Check them, and try again.";

/** Keeps the changes in the browser tab's storage, so that they survive a reload. */
export function useUnsavedLineups(leagueId: string, week: number): UnsavedLineups {
  const store = useStore();
  const edited = store.inTab<LinesByTeam>(`pinfall.lineups.${leagueId}.${week}`);
  const bases = store.inTab<LinesByTeam>(`pinfall.lineup-bases.${leagueId}.${week}`);
  const edit: UnsavedLineups["edit"] = (team, lines, base) => {
    bases.set({ ...bases.get(), [team]: base });
    edited.set({ ...edited.get(), [team]: lines });
  };
  return { edited: edited.get() ?? {}, bases: bases.get() ?? {}, edit };
}

/** Returns the saved `lineups` with this tab's changes laid over them. */
export function withUnsaved(
  lineups: readonly Lineup[],
  { edited, bases }: UnsavedLineups,
): Required<NewLineup>[] {
  return lineups.map(({ team, lines }) => ({ team, lines: merged(lines, edited[team], bases[team]) }));
}

/** Returns the lineups of only those teams that the user has changed. */
export function changesTo(lineups: readonly Lineup[], unsaved: UnsavedLineups): Required<NewLineup>[] {
  return withUnsaved(lineups, unsaved).filter(({ team }) => unsaved.edited[team]);
}

/** True if another device has changed the saved `lineup` since the user began to change it here. */
export function isOvertaken({ team, lines }: Lineup, { bases }: UnsavedLineups): boolean {
  return !isSameLineup(bases[team] ?? lines, lines);
}

export function isSameLineup(one: Lines, other: Lines): boolean {
  return one.length === other.length && one.every((place, index) => isSamePlace(place, other[index]));
}

export function isSamePlace({ member, blind = false }: LineupPlace, other?: LineupPlace): boolean {
  return other !== undefined && member === other.member && blind === Boolean(other.blind);
}

/**
 * Saves `changes` to the match as it is `shown`, in `week`. If another device has changed only the other team's
 * lineup since, there is nothing to wipe, so they are saved all the same.
 */
export async function saveLineups(
  client: PinfallClient,
  ticket: LeagueTicket,
  week: Week,
  shown: Match,
  changes: readonly NewLineup[],
): Promise<void> {
  const place = { week: week.number, match: findMatch(week, shown).number };
  try {
    await client.leagues.setLineups(ticket, place, changes, { version: shown.lineupsVersion });
  } catch (failure) {
    if (!(failure instanceof PinfallError && failure.code === "stale-version" && failure.week)) throw failure;
    const now = findMatch(failure.week, shown);
    if (now.lineupsVersion === shown.lineupsVersion || !isUnchangedFor(changes, shown, now))
      throw new Error(OVERTAKEN);
    await saveLineups(client, ticket, failure.week, now, changes);
  }
}

// A start can bring lineups of its own, which only the game has.
function isUnchangedFor(changes: readonly NewLineup[], before: Match, now: Match): boolean {
  const revisionIn = ({ lineups = [] }: Match, team: number) =>
    lineups.find((each) => each.team === team)?.revision;
  return (
    before.gameId === now.gameId &&
    changes.every(({ team }) => revisionIn(before, team) === revisionIn(now, team))
  );
}

// Changes go by bowler and not by line. Suppose that another device marked Di blind while the user moved her up: she is
// then first, and blind. Where both changed one bowler, or both changed the order, the user's change stands. So does the
// user's whole lineup if both put in the same substitute.
function merged(saved: Lines, edited?: Lines, base: Lines = saved): Lines {
  if (!edited) return saved;
  if (edited.length !== base.length || saved.length !== base.length) return edited;
  const [here, there] = [originsOf(edited, base), originsOf(saved, base)];
  const lines = (here.every((origin, index) => origin === index) ? there : here).map((origin) => {
    const own = edited[here.indexOf(origin)] ?? {};
    return (isSamePlace(own, base[origin]) && saved[there.indexOf(origin)]) || own;
  });
  return firstRepeated(lines.map(({ member }) => member)) ? edited : lines;
}

// Returns, for each of `lines`, the index in `base` of the same bowler, or else of the one whom they replace.
function originsOf(lines: Lines, base: Lines): number[] {
  const found = lines.map(({ member }) => base.findIndex((place) => member && place.member === member));
  const replaced = [...base.keys()].filter((index) => !found.includes(index));
  return found.map((index) => (index < 0 ? (replaced.shift() ?? index) : index));
}
