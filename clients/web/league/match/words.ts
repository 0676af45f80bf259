// Puts a match, its lineups and a failed start into words.

import type { Place } from "../../../../domain/league/lineups.ts";
import { type League, type Match, PinfallError } from "../../../client/index.ts";
import { failureInWords, isUnanswered } from "../../shared/controls/attempt.tsx";
import { matchInWords } from "../../shared/words.ts";

export function titleOf(league: League, { teams }: Match): string {
  return matchInWords(teams.map(({ team }) => teamName(league, team)));
}

export function teamName({ teams }: League, team: number): string {
  return teams[team - 1]?.name ?? `Team ${team}`;
}

export function whyNotStarted(failure: Error): string {
  const code = failure instanceof PinfallError && failure.code;
  if (code === "lane-busy") return `${failure.message} A match's lanes are changed in the schedule.`;
  if (code === "throttled") return "Too many games are being started just now. Try again in a moment.";
  return isUnanswered(failure)
    ? "No answer came. Try again: a match never starts twice."
    : failureInWords(failure);
}

export function placeInWords({ members }: League, team: number, { member, blind }: Place): string {
  if (member === undefined) return "Vacancy";
  const { name = `Member ${member}`, team: own = undefined } = members[member - 1] ?? {};
  if (blind) return `${name} (blind)`;
  return own === team ? name : `${name} (substitute)`;
}
