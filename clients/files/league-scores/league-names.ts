// Finds the members and the teams that a file's names stand for.

import type { League, Member } from "../../../domain/league/league.ts";
import { membersIn } from "../../../domain/league/past.ts";
import type { GameScore } from "../../../domain/league/scores.ts";
import { normalizeHeading } from "../headings.ts";
import { closestByName, firstNameFirst, isSimilarName, similarFinder } from "../similar-names.ts";
import { absenceIn } from "./cells.ts";

// Both need a name with single spaces.
const REMARK = /^([^(]+?) ?\(([^()]+)\)$|^(.+?) [-–] (.+)$/;
// Pinfall's own results have the average and the handicap after each name.
const FIGURES_AFTER_NAME = / (sub · )?avg \d+( · hcp -?\d+)?$/;
const SUBSTITUTE = /^(s|sub|substitute)\.?$/i;

/** Answers are cached, because a season's file has each name many times. */
export interface LeagueNames {
  /** Returns the members whose names are the same as this, or similar. "Lee, Ann" finds Ann Lee, and the reverse. */
  readonly membersNamed: (name: string) => readonly Member[];
  /** Returns those who were in the league in a week, by number, each with that week's team. */
  readonly membersOfWeek: (week: number) => ReadonlyMap<number, Member>;
  /** Returns the numbers of the teams that match, by name or else in the form "3", "Team 3" or "3 - Turkeys". */
  readonly teamsNamed: (name: string) => readonly number[];
}

export function leagueNames(league: League): LeagueNames {
  const { members, teams } = league;
  const asWritten = similarFinder(members, ({ name }) => name);
  const turnedRound = similarFinder(members, ({ name }) => firstNameFirst(name));
  const similarTeams = similarFinder(teams, ({ name }) => name);
  return {
    membersNamed: cached((name) => {
      const same = asWritten(name);
      return same.length > 0 ? same : turnedRound(firstNameFirst(name));
    }),
    membersOfWeek: cached((week) => new Map(membersIn(league, week).map((member) => [member.number, member]))),
    teamsNamed: cached((name) => {
      const named = closestByName(similarTeams(name), name);
      return (named.length > 0 ? named : teamsNumbered(teams, name)).map(({ number }) => number);
    }),
  };
}

export function cached<Value, Key = string>(find: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, find(key));
    return known.get(key) as Value;
  };
}

function teamsNumbered(teams: League["teams"], written: string): League["teams"] {
  const [, number, rest] = /^(?:team ?)?(?:no )?(\d+)(?: (.+))?$/.exec(normalizeHeading(written)) ?? [];
  const team = teams[Number(number) - 1];
  return team && isSimilarName(team.name, rest ?? team.name) ? [team] : [];
}

/** True if the cell names a member, with or without a remark such as "(sub)". */
export function isMemberName({ membersNamed }: LeagueNames, cell: string): boolean {
  return /\p{L}/u.test(cell) && (membersNamed(cell).length > 0 || membersNamed(withoutRemark(cell)).length > 0);
}

export function hasName({ name }: Member, written: string): boolean {
  return firstNameFirst(name) === firstNameFirst(written);
}

/** Returns the blind or vacancy in a name such as "Vacant", "Ann (blind)" or "Blind - Ann". */
export function absenceNamed(written: string): GameScore | undefined {
  return partsOf(written).map(absenceIn).find(Boolean);
}

/** Removes a remark such as "(sub)" or "- blind" from a name. Any other text in brackets stays part of the name. */
export function withoutRemark(cell: string): string {
  const written = cell.replace(/\s+/g, " ").replace(FIGURES_AFTER_NAME, "");
  const [name = written, other] = partsOf(written).filter((part) => !absenceIn(part) && !SUBSTITUTE.test(part));
  return other ? written : name;
}

function partsOf(written: string): string[] {
  return REMARK.exec(written.replace(/\s+/g, " "))?.slice(1).filter(Boolean) ?? [written];
}
