// Builds the lineups and games of a league's match for tests, from a short notation.

import { startGame } from "../../../domain/bowling/game.ts";
import { judgeMatchSetup } from "../../../domain/league/lineups.ts";
import { formsFor } from "../../../domain/league/season.ts";
import { given } from "../../harness/rulings.ts";
import { leagueOf } from "./leagues.ts";

/**
 * Returns a match of Ann and Bob against Cy and Di, whose averages are 190, 180, 170 and 160. The substitutes
 * Ed and Flo have 150 and 140, and Gus has none.
 */
export function nightOf(rules = {}, entered = {}) {
  const members = [{ enteringAverage: 190, bowlerId: "ann" }, 180, 170, 160, 150, 140, {}];
  const league = leagueOf(
    { teamSize: 2, games: 3, handicap: { basis: 200, percent: 100 }, ...rules },
    { members },
  );
  return {
    id: "league",
    league,
    week: 1,
    formsFor: (team) => formsFor(league, () => undefined, 1, team),
    scoresFor: (team) => ({
      entered: { lines: (entered[team] ?? []).map((line) => ({ games: [], ...line })) },
    }),
  };
}

/**
 * Reads "1 2b | v 4" as two teams' lineups, in which member 2 is a blind and the second team's first line is
 * vacant.
 */
export function lineupsOf(text, revision = 0) {
  const readLine = (word) =>
    word === "v"
      ? { vacant: true }
      : { member: Number.parseInt(word, 10), ...(word.endsWith("b") && { blind: true }) };
  return text
    .split("|")
    .map((team, at) => ({ team: at + 1, revision, lines: (team.match(/\S+/g) ?? []).map(readLine) }));
}

export const setupOf = (text = "1 2 | 3 4", night = nightOf()) =>
  given(judgeMatchSetup(night, lineupsOf(text)));
export const matchOf = (text, night) => startGame(setupOf(text, night));
export const namesIn = ({ players }) => players.map(({ name }) => name);

/** Returns the bowls of a whole game in which every frame is `pins` and then a miss. */
export const wholeGame = (player, pins) =>
  Array.from({ length: 20 }, (_, ball) => ({ player, pins: ball % 2 === 0 ? pins : 0 }));
