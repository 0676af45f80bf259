// What the parts of the grid share: the league and its night, and the way that a card is changed and saved.

import { judgeTotal } from "../../../../domain/bowling/total-only.ts";
import { judgeScores, type Scores } from "../../../../domain/league/scores.ts";
import type { League, LeagueTicket } from "../../../client/index.ts";
import { type Card, linesOf, looksSame, requestOf, type Spot } from "./card.ts";
import type { Scorebook } from "./scorebook.ts";

export interface Entry {
  readonly league: League;
  readonly ticket: LeagueTicket;
  readonly book: Scorebook;
}

export interface TeamSpot extends Spot {
  readonly team: number;
}

/** A dialog that is open over the grid. */
export interface Asking extends TeamSpot {
  readonly about: "bowler" | "line" | "team";
}

export function cardOf({ league, book }: Entry, team: number): Card {
  return { league, team, ...book.scoresOf(team) };
}

/** A change that brings the card back to what is saved leaves nothing to save. */
export function edit(entry: Entry, team: number, change: (card: Card) => Scores): void {
  const { book } = entry;
  const card = cardOf(entry, team);
  const entered = change(card);
  const isUndone = !book.drafts[team]?.sending && looksSame({ ...card, entered }, book.sideOf(team)?.entered);
  if (isUndone) book.discard(team);
  else book.type(team, entered);
}

/** Saves those of `teams` whose cards could be right. The others say what is wrong with them. */
export function save(entry: Entry, teams: readonly number[]): Promise<void> {
  return entry.book.save(teams.filter((team) => !faultOf(entry, team)));
}

export function faultOf(entry: Entry, team: number): string | undefined {
  const { league, book } = entry;
  const card = cardOf(entry, team);
  for (const { boxes } of linesOf(card))
    for (const [game, { member, typed }] of boxes.entries()) {
      const total = judgeTotal(typed.total ?? 0);
      if (!total.ok) return `${nameOf(league, member)} has ${typed.total} in game ${game + 1}. ${total.detail}`;
    }
  const match = book.week.matches.find(({ teams }) => teams.some((side) => side.team === team));
  const opposite = match?.teams.find((side) => side.team !== team);
  const scores = judgeScores(league, requestOf(card.entered), opposite && book.scoresOf(opposite.team));
  return scores.ok || !book.drafts[team] ? undefined : scores.detail;
}

export function nameOf({ members }: Card["league"], member?: number): string {
  return member === undefined ? "Vacant" : (members[member - 1]?.name ?? `Member ${member}`);
}

export function teamName({ teams }: Card["league"], team: number): string {
  return teams[team - 1]?.name ?? `Team ${team}`;
}
