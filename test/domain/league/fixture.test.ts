// A league's game on the lanes: the teams' running totals, and the scores that the league gets.

import { describe, expect, test } from "vitest";
import { decideBowls } from "../../../domain/bowling/bowl.ts";
import { decidePlayerChange } from "../../../domain/bowling/roster.ts";
import { scoreboardOf } from "../../../domain/bowling/scoreboard.ts";
import { runningTotals } from "../../../domain/league/fixture.ts";
import { scoresFromLanes } from "../../../domain/league/lane-scores.ts";
import { after, bowlOn } from "../../harness/rulings.ts";
import { matchOf, nightOf, wholeGame } from "./matches.ts";

const totalsOf = (game) => runningTotals(game.league, scoreboardOf(game));
const scoresOf = (game) => game.league.teams.map((team) => scoresFromLanes(team, scoreboardOf(game)));
const withdrawn = (game, player) => after(game, decidePlayerChange, player, { withdrawn: true });

describe("the running totals", () => {
  test("have each team's pins so far, with its blinds, its vacancies and its whole handicap", () => {
    expect(totalsOf(bowlOn(matchOf("1 2b | v 4"), wholeGame(1, 9).slice(0, 2)))).toEqual([
      {
        team: 1,
        name: "Ants",
        scratch: 179,
        handicap: 30,
        withHandicap: 209,
        lines: [
          { name: "Ann", player: 1, total: 9, handicap: 10 },
          { name: "Bob", blind: true, total: 170, handicap: 20 },
        ],
      },
      {
        team: 2,
        name: "Bees",
        scratch: 120,
        handicap: 120,
        withHandicap: 240,
        lines: [
          { vacant: true, total: 120, handicap: 80 },
          { name: "Di", player: 2, total: 0, handicap: 40 },
        ],
      },
    ]);
  });

  test("have a team's own handicap", () => {
    const game = matchOf(undefined, nightOf({ handicap: { by: "difference", percent: 100 } }));
    expect(totalsOf(game).map(({ withHandicap }) => withHandicap)).toEqual([0, 40]);
  });

  test("make a blind of whoever withdrew before their first ball, and of nobody who withdrew later", () => {
    const [{ lines }] = totalsOf(withdrawn(withdrawn(bowlOn(matchOf(), wholeGame(1, 9).slice(0, 2)), 1), 2));
    expect(lines).toEqual([
      { name: "Ann", player: 1, total: 9, handicap: 10 },
      { name: "Bob", player: 2, blind: true, total: 170, handicap: 20 },
    ]);
  });
});

describe("the league", () => {
  test("gets nothing, not even a blind, until somebody has finished", () => {
    expect(scoresOf(withdrawn(bowlOn(matchOf("1 2b | v 4"), [{ player: 1, pins: 7 }]), 2))).toEqual([[], []]);
  });

  test("gets each total as its player finishes, without handicap, and the blinds and vacancies with the first", () => {
    expect(scoresOf(bowlOn(matchOf("1 2b | v 4"), wholeGame(1, 9)))).toEqual([
      [
        { member: 1, total: 90 },
        { member: 2, blind: true },
      ],
      [{ vacant: true }, {}],
    ]);
  });

  test("gets a blind for a withdrawal before the first ball, and a gap for a later one", () => {
    const game = bowlOn(matchOf(), [...wholeGame(1, 9), ...wholeGame(4, 8), { player: 3, pins: 5 }]);
    expect(scoresOf([2, 3, 4].reduce(withdrawn, game))).toEqual([
      [
        { member: 1, total: 90 },
        { member: 2, blind: true },
      ],
      [{}, {}],
    ]);
  });

  test("keeps a game with a simulated ball out of the average", () => {
    const almost = bowlOn(matchOf("1 2b |"), wholeGame(1, 0).slice(1));
    const [[ann]] = scoresOf(after(almost, decideBowls, [{ player: 1, simulate: true }], () => 0));
    expect(ann).toMatchObject({ member: 1, counted: false });
  });
});

test("a team with too few bowlers is shown to forfeit, and one that is not bowling tonight is not", () => {
  const game = matchOf("1 2b |", nightOf({ legalLineup: 2 }));
  expect(totalsOf(game).map(({ forfeit }) => forfeit)).toEqual([true, undefined]);
});
