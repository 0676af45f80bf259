// Puts into words what differs between two versions of a team's card: whose score, which game, from what to what.

import type { Spot, SpotValue } from "../../../../domain/league/merging.ts";
import type { GameScore } from "../../../../domain/league/scores.ts";
import { counted } from "../../../words.ts";
import { dateInWords } from "../../shared/weeks.ts";
import { teamName } from "../names.ts";
import { type Card, linesOf } from "./card.ts";
import { bowlerName } from "./week-entry.ts";

const NO_SCORE = "no score";
/** More new scores than this for one team are only counted, so that a night's entry does not bury a correction. */
const MOST_NEW_LISTED = 3;

/** Such as "Ann, game 1" or "Splitters, line 2". */
export function spotInWords(card: Card, { about, place = 0, game = 0 }: Spot): string {
  const team = teamName(card.league, card.team);
  const line = linesOf(card)[place];
  if (about === "game") return `${bowlerName(card.league, line?.boxes[game]?.member)}, game ${game + 1}`;
  if (about === "average" || about === "handicap") return `${bowlerName(card.league, line?.member)}, ${about}`;
  return `${team}, ${{ member: `line ${place + 1}`, points: "points", bowledOn: "bowled on" }[about]}`;
}

export function valueInWords(card: Card, { about }: Spot, value: SpotValue): string {
  if (typeof value === "object") return gameInWords(card, value);
  if (about === "member") return bowlerName(card.league, value as number | undefined);
  if (about === "bowledOn") return value ? dateInWords(String(value)) : "the league's night";
  return String(value ?? "by the rules");
}

/** Returns a line for each difference, such as "Ann, game 1: 136 → 150". */
export function changesInWords(before: Card, after: Card): string[] {
  const earlier = new Map(spotsOf(before).map(({ spot, text }) => [JSON.stringify(spot), text]));
  const changes = spotsOf(after)
    .map(({ spot, text }) => ({ spot, was: earlier.get(JSON.stringify(spot)), is: text }))
    .filter(({ was, is }) => was !== is);
  const added = changes.filter(({ was }) => was === NO_SCORE);
  const isEntry = added.length > MOST_NEW_LISTED;
  const listed = changes
    .filter(({ was }) => !isEntry || was !== NO_SCORE)
    .map(({ spot, was, is }) => `${spotInWords(after, spot)}: ${was} → ${is}`);
  return isEntry
    ? [...listed, `${teamName(after.league, after.team)}: ${counted(added.length, "new score")}`]
    : listed;
}

// Returns everything on the card in words. A game has the score that counts, whether typed or from the lanes.
function spotsOf(card: Card): { spot: Spot; text: string }[] {
  const said = (spot: Spot, value: SpotValue) => ({ spot, text: valueInWords(card, spot, value) });
  const lines = linesOf(card).flatMap((line, place) => [
    ...(["member", "average", "handicap"] as const).map((about) => said({ about, place }, line[about])),
    ...line.boxes.map(({ standing: { member, ...score } }, game) =>
      said({ about: "game", place, game }, member === line.member ? score : { ...score, member }),
    ),
  ]);
  return [
    ...lines,
    ...(["points", "bowledOn"] as const).map((about) => said({ about }, card.entered?.[about])),
  ];
}

function gameInWords({ league }: Card, { total, blind, vacant, member, counted }: GameScore): string {
  const score = total ?? (blind ? "blind" : vacant ? "vacant" : NO_SCORE);
  const whose = member === undefined ? "" : ` for ${bowlerName(league, member)}`;
  return `${score}${whose}${counted === false ? ", out of the average" : ""}`;
}
