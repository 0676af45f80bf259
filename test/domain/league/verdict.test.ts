// What the lanes announce of a finished game, which is what the league has recorded of it.

import { describe, expect, test } from "vitest";
import { teamResultInWords } from "../../../clients/team-result.ts";
import { decidePlayerChange } from "../../../domain/bowling/roster.ts";
import { scoreboardOf } from "../../../domain/bowling/scoreboard.ts";
import { seriesOf } from "../../../domain/bowling/series.ts";
import { runningTotals } from "../../../domain/league/fixture.ts";
import { scoresFromLanes } from "../../../domain/league/lane-scores.ts";
import { withGameScores } from "../../../domain/league/scores.ts";
import { reckonSeason } from "../../../domain/league/season.ts";
import { gameAsRecorded, seriesAsRecorded } from "../../../domain/league/verdict.ts";
import { after, bowlOn } from "../../harness/rulings.ts";
import { matchOf, nightOf, wholeGame } from "./matches.ts";

const withdrawn = (game, player) => after(game, decidePlayerChange, player, { withdrawn: true });
const boardOf = (game) => ({
  ...scoreboardOf(game),
  id: "game",
  league: game.league,
  series: { number: 1 },
  maxGames: game.maxGames,
});
/** Member 7 is Gus, who has no average. `pins` has each player's pins in every frame. */
const bowled = (text, pins, rules) =>
  bowlOn(
    matchOf(text, nightOf(rules)),
    pins.flatMap((each, at) => wholeGame(at + 1, each)),
  );

/** Returns the match as the league has it once it has the totals of `game`, under `rules`. */
function sidesAfter(game, rules, entered = {}) {
  const { teams } = game.league;
  const matches = [{ lanes: [1, 2], teams: teams.map(({ team }) => team) }];
  const league = { ...nightOf(rules).league, schedule: [{ number: 1, date: "2026-09-08", matches }] };
  const scoresOf = (_week, team) => ({
    entered: entered[team],
    bowled: withGameScores(undefined, 1, scoresFromLanes(teams[team - 1], scoreboardOf(game))),
  });
  return reckonSeason(league, scoresOf)[0].matches[0].teams.map((side) => ({
    ...side,
    ...scoresOf(1, side.team),
  }));
}

const announced = (game, rules, entered) =>
  teamResultInWords(gameAsRecorded(boardOf(game), sidesAfter(game, rules, entered)));
const linesOf = (...lines) => ({ lines: lines.map((line) => ({ games: [], ...line })) });

describe("the lanes announce", () => {
  test.each([
    ["Bees win game 1 with 150", "1 2 | 3 4", [5, 5, 4, 4], {}],
    ["Ants and Bees tie game 1 on 150", "1 2 | 3 4", [6, 6, 4, 4], {}],
    ["Bees win game 1 with 70", "1b 2 | 3 4", [9, 0, 0], { legalLineup: 2 }],
    ["Game over", "1b 2 | 3 4", [9, 0, 0], { legalLineup: 2, earnWithin: 10 }],
    ["Game over", "1 2 |", [5, 5], {}],
    ["Game over", "1 2", [5, 5], {}],
    // Gus began with the handicap of an unknown average, 80, with which the Ants would have had 150.
    ["Ants lead provisionally with 260", "1 7 | 3 4", [5, 1, 9, 9], {}],
    ["Ants win game 1 with 260", "1 7 | 3 4", [5, 1, 9, 9], { games: 1 }],
    ["Bees win game 1 with 180", "1 7 | 3 4", [5, 1, 9, 9], { handicap: undefined }],
    [
      "Ants win game 1 with 281",
      "1 7 | 3 4",
      [5, 1, 9, 9],
      { newcomer: { games: 6, score: 150, handicap: 71 } },
    ],
    [
      "Ants lead provisionally with 230",
      "1 7 | 3 4",
      [9, 5, 9, 9],
      { handicap: { by: "difference", percent: 100 } },
    ],
  ])("%s, for %s bowling %j under %j", (words, text, pins, rules) =>
    expect(announced(bowled(text, pins, rules), rules)).toBe(words),
  );

  test("no winner while a line has no score, and the league's once the secretary has entered it", () => {
    const game = withdrawn(bowlOn(bowled("1 2 | 3 4", [5, 5, 4]), [{ player: 4, pins: 1 }]), 4);
    expect(announced(game)).toBe("Game over");
    expect(announced(game, {}, { 2: linesOf({}, { member: 4, games: [{ total: 100 }] }) })).toBe(
      "Bees win game 1 with 210",
    );
  });

  test("the league's winner after an override, a change of rules, or against a team that bowled ahead", () => {
    const game = bowled("1 2 | 3 4", [5, 5, 4, 4]);
    expect(announced(game, {}, { 1: linesOf({ member: 1, handicap: 40 }, {}) })).toBe(
      "Ants win game 1 with 160",
    );
    expect(announced(game, { handicap: undefined })).toBe("Ants win game 1 with 100");
    expect(announced(game, {}, { 2: { lines: [], points: 0 } })).toBe("Game over");
    const ahead = linesOf(...[3, 4].map((member) => ({ member, games: [{ total: 100 }] })));
    expect(announced(bowled("1 2 |", [5, 5]), {}, { 2: ahead })).toBe("Bees win game 1 with 270");
  });

  test("no winner until the league has the game's latest totals", () => {
    const earlier = sidesAfter(bowled("1 2 | 3 4", [5, 5, 4, 4]));
    const corrected = boardOf(bowled("1 2 | 3 4", [9, 5, 4, 4]));
    expect([[], earlier].map((sides) => teamResultInWords(gameAsRecorded(corrected, sides)))).toEqual([
      "Game over",
      "Game over",
    ]);
  });
});

test("a finished game and its series show the league's handicap in place of the guess", () => {
  const game = bowled("1 7 | 3 4", [5, 1, 9, 9]);
  const [board, sides] = [boardOf(game), sidesAfter(game)];
  const gus = ({ players }) => players.find(({ name }) => name === "Gus").totalWithHandicap;
  expect([board, gameAsRecorded(board, sides), seriesAsRecorded(seriesOf([board]), sides)].map(gus)).toEqual([
    90, 200, 200,
  ]);
});

// A phone with no signal has only the fixture to go by.
test.each([
  [{}],
  [{ blindScore: 125, blindHandicap: 60 }],
  [{ blindPercent: 7, rounding: "nearest", handicap: { basis: 205, percent: 85 } }],
  [{ blindFreeNights: 3 }],
  [{ newcomer: { games: 6, score: 150, handicap: 71 }, blindHandicap: 5 }],
  [{ handicap: { by: "difference", percent: 75 }, rounding: "nearest", blindScore: 125 }],
])("the running totals end as the league's, with a blind and a player who never bowled, under %j", (rules) => {
  const game = withdrawn(bowled(rules.newcomer ? "7 2b | 3 4" : "1 2b | 3 4", [5, 4], rules), 3);
  expect(runningTotals(game.league, scoreboardOf(game)).map(({ withHandicap }) => withHandicap)).toEqual(
    sidesAfter(game, rules).map(({ games }) => games[0].withHandicap),
  );
});
