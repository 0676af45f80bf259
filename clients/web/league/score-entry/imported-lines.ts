// Puts a spreadsheet's lines on a team's card, as if they had been typed.

import { rulesIn } from "../../../../domain/league/past.ts";
import { gamesIn, isGap, type Scores } from "../../../../domain/league/scores.ts";
import type { ImportedLine, TeamTotals } from "../../../files/league-scores/scores.ts";
import { teamName } from "../names.ts";
import { type Card, linesOf, NO_SCORES, withBowler, withScore } from "./card.ts";
import { bowlerName } from "./week-entry.ts";

/**
 * Returns the card's entered scores with the file's lines applied. If the card has no scores and no saved lineup,
 * and the file has the whole team, the bowlers go in the file's order.
 * Otherwise everybody keeps their place, and a game that the
 * file leaves empty stays as it is. Throws if it is not clear whose place a newcomer takes.
 */
export function withImported(card: Card, { week, lines }: TeamTotals): Scores {
  const isWhole = lines.length === rulesIn(card.league, week).teamSize;
  const isEmpty = gamesIn(card.entered) + gamesIn(card.bowled) === 0 && !card.lineup;
  const holders = linesOf(card).map(({ member }) => member);
  const isFree = (member: number | undefined): boolean =>
    !member || !lines.some((line) => line.member === member);
  const free = holders.flatMap((member, place) => (isFree(member) ? place : []));
  const newcomers = lines.filter(({ member }) => !member || !holders.includes(member));
  const vacant = free.filter((place) => !holders[place]);
  const open = newcomers.length === vacant.length ? vacant : free;
  if (newcomers[0] && newcomers.length !== open.length)
    throw new Error(
      `It is not clear whose place ${bowlerName(card.league, newcomers[0].member)} takes for ` +
        `${teamName(card.league, card.team)} in week ${week}. Give that team all ${holders.length} of its lines.`,
    );
  const placeForLine = (line: ImportedLine, row: number): number =>
    isWhole && isEmpty ? row : (open[newcomers.indexOf(line)] ?? holders.indexOf(line.member));
  return lines.reduce(
    (entered, line, row) => withLine({ ...card, entered }, placeForLine(line, row), line),
    card.entered ?? NO_SCORES,
  );
}

function withLine(card: Card, place: number, line: ImportedLine): Scores {
  let entered = card.entered ?? NO_SCORES;
  for (const [game, score] of line.games.entries()) {
    const member = game === 0 ? line.member : score.member;
    if (member && member !== linesOf({ ...card, entered })[place]?.boxes[game]?.member)
      entered = withBowler({ ...card, entered }, { place, game }, member);
    if (!isGap(score)) entered = withScore({ ...card, entered }, { place, game }, score);
  }
  return entered;
}
