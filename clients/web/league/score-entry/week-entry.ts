// What the parts of the grid share: the week whose scores are being entered, and how a team's card is changed,
// checked, saved and put into words.

import { judgeTotal } from "../../../../domain/bowling/total-only.ts";
import { type GameScore, judgeScores, type Scores } from "../../../../domain/league/scores.ts";
import type { League, LeagueTicket } from "../../../client/index.ts";
import type { Device } from "../../shared/device.ts";
import { dateInWords } from "../../shared/weeks.ts";
import { memberName } from "../names.ts";
import { type BoxPosition, type Card, linesOf, looksSame, requestOf } from "./card.ts";
import { Scorebook } from "./scorebook.ts";

export interface WeekEntry {
  readonly league: League;
  readonly ticket: LeagueTicket;
  readonly book: Scorebook;
}

export interface GridPosition extends BoxPosition {
  readonly team: number;
}

/**
 * Which dialog is open over the grid, and for which box. A dialog about a team or a day ignores the place and the game.
 */
export interface OpenDialog extends GridPosition {
  readonly about: "bowler" | "line" | "team" | "team-day" | "match-day";
}

/** Returns `entry` if it is for that week. Otherwise reads the week, and returns an entry with its own scorebook. */
export async function entryForWeek(device: Device, entry: WeekEntry, week: number): Promise<WeekEntry> {
  const { league, ticket, book } = entry;
  if (week === book.week.number) return entry;
  const read = await device.client.leagues.getWeek(league.id, week);
  return { league, ticket, book: new Scorebook(device, ticket, league, read) };
}

/**
 * Applies `change` to a team's card. If the card then looks the same as the scores on the server, and no save
 * is waiting for an answer, the edit is dropped and there is nothing to save.
 */
export function editCard(entry: WeekEntry, team: number, change: (card: Card) => Scores): void {
  const { book } = entry;
  const card = book.cardOf(team);
  const entered = change(card);
  const isUndone = !book.edits[team]?.sending && looksSame({ ...card, entered }, book.sideOf(team)?.entered);
  if (isUndone) book.discard(team);
  else book.type(team, entered);
}

/** Saves those of `teams` whose cards have no problem. Each of the others shows its problem on its card. */
export function saveTeams(entry: WeekEntry, teams: readonly number[]): Promise<void> {
  return entry.book.save(teams.filter((team) => !problemWith(entry, team)));
}

/** Returns why the server would refuse the team's card, or undefined if it would not. */
export function problemWith(entry: WeekEntry, team: number): string | undefined {
  const { league, book } = entry;
  if (!book.edits[team]) return undefined;
  const card = book.cardOf(team);
  for (const { boxes } of linesOf(card))
    for (const [game, { member, typed }] of boxes.entries()) {
      const total = judgeTotal(typed.total ?? 0, league.rules.scoring);
      if (!total.ok)
        return `${bowlerName(league, member)} has ${typed.total} in game ${game + 1}. ${total.detail}`;
    }
  const opposite = book.matchOf(team)?.teams.find((side) => side.team !== team);
  const scores = judgeScores(
    league,
    requestOf(card.entered),
    opposite && book.scoresOf(opposite.team),
    card.week,
  );
  return scores.ok ? undefined : scores.detail;
}

export function bowlerName(league: Card["league"], member?: number): string {
  return member === undefined ? "Vacant" : memberName(league, member);
}

/** Writes a score as a league's sheet does: "177", "b140" for a blind, or "v120" for a vacancy. */
export function scoreInShort({ total, blind, vacant }: GameScore, pins: number | "" = ""): string {
  return blind || vacant ? `${blind ? "b" : "v"}${pins}` : String(total ?? "");
}

/**
 * Returns a line of text for each of the card's lines, with everything that `entered` says about it: "Ann: 120
 * 101 hcp 5".
 */
export function cardInWords(card: Card, entered?: Scores): string[] {
  const lines = linesOf({ ...card, entered }).map(({ member, average, handicap, boxes }) => {
    const games = boxes.map(({ standing }) => {
      const bowler =
        standing.member && standing.member !== member && `(${bowlerName(card.league, standing.member)})`;
      return [scoreInShort(standing) || "–", bowler, standing.counted === false && "(no avg)"];
    });
    const overrides = [average !== undefined && `avg ${average}`, handicap !== undefined && `hcp ${handicap}`];
    return [`${bowlerName(card.league, member)}:`, ...games.flat(), ...overrides].filter(Boolean).join(" ");
  });
  const { points, bowledOn } = entered ?? {};
  return lines.concat(
    points === undefined ? [] : `Points: ${points}`,
    bowledOn ? `Bowled on ${dateInWords(bowledOn)}` : [],
  );
}
