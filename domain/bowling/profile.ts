// A player's profile: their name and options. An option that is added here is stored, shown and carried to the
// next game with no other change in the domain.

import { judgeStoredName } from "../names.ts";
import { allow, mapRulings, type Ruling, refuse } from "../ruling.ts";
import type { Scoring } from "./scoring.ts";
import { judgeSide, type Side } from "./sides.ts";

export const MAX_LINEUP = 10;

export interface Profile {
  readonly name: string;
  /** A whole number from 0 to the score of a perfect game. */
  readonly handicap?: number;
  /** The names of up to ten bowlers who take this player's frames in turn, Baker style. */
  readonly lineup?: readonly string[];
  /** In pair order, the lane on which the player bowls their first frame. */
  readonly startsOn?: Side;
  /** The player bowls with the gutters closed, so their result is not counted. */
  readonly bumpers?: boolean;
}

/** Needs anything that includes a profile, such as a player. Returns only the profile's fields. */
export function profileOf({ name, handicap, lineup, startsOn, bumpers }: Profile): Profile {
  return { name, handicap, lineup, startsOn, bumpers: bumpers || undefined };
}

/**
 * Returns the profile with its names trimmed, or a refusal if its name, handicap, lineup or side is illegal.
 * The names' size in bytes is checked later, by `judgePlayers`.
 */
export function judgeProfile(asked: Profile, scoring: Scoring): Ruling<Profile> {
  const name = judgeStoredName(asked.name);
  if (!name.ok) return name;
  const handicap = judgeHandicap(asked.handicap, scoring);
  if (!handicap.ok) return handicap;
  const lineup = judgeLineup(asked.lineup);
  if (!lineup.ok) return lineup;
  const side = judgeSide(asked.startsOn);
  if (!side.ok) return side;
  return allow({ ...profileOf(asked), name: name.value, lineup: lineup.value });
}

/** Returns the player's name and the names in their Baker lineup. */
export function namesIn({ name, lineup = [] }: Profile): string[] {
  return [name, ...lineup];
}

/** Returns the handicap if it is absent or a whole number from 0 to a perfect game, and otherwise a refusal. */
export function judgeHandicap(
  handicap: number | undefined,
  { perfectGame }: Scoring,
): Ruling<number | undefined> {
  const legal =
    handicap === undefined || (Number.isInteger(handicap) && handicap >= 0 && handicap <= perfectGame);
  return legal
    ? allow(handicap)
    : refuse("invalid-request", `A handicap is a whole number from 0 to ${perfectGame}.`);
}

/** Returns the lineup, trimmed, if it is absent or has 1 to 10 legal names, and otherwise a refusal. */
export function judgeLineup(lineup?: readonly string[]): Ruling<readonly string[] | undefined> {
  if (!lineup) return allow(undefined);
  if (lineup.length >= 1 && lineup.length <= MAX_LINEUP) return mapRulings(lineup, judgeStoredName);
  return refuse("invalid-request", `A lineup has 1 to ${MAX_LINEUP} names.`);
}
