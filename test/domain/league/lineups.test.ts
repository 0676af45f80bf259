// The teams' lineups before a match, in its first game and in the next.

import { describe, expect, test } from "vitest";
import { startGame } from "../../../domain/bowling/game.ts";
import { decideEnd, decideLatecomer, decidePlayerChange } from "../../../domain/bowling/roster.ts";
import { judgeNext } from "../../../domain/bowling/series.ts";
import { lineupsAfter, withSameTeams } from "../../../domain/league/fixture.ts";
import {
  judgeLineups,
  judgeMatchSetup,
  judgeNextInMatch,
  lineupsBefore,
  rosterLineup,
} from "../../../domain/league/lineups.ts";
import { after, given } from "../../harness/rulings.ts";
import { leagueOf, refusal } from "./leagues.ts";
import { lineupsOf, matchOf, namesIn, nightOf, setupOf } from "./matches.ts";

const night = nightOf();
const { league } = night;
const ROSTERS = lineupsOf("1 2 | 3 4");
const withdrawn = (game, ...players) =>
  players.reduce((now, player) => after(now, decidePlayerChange, player, { withdrawn: true }), game);
const handicapsIn = ({ players }) => players.map(({ handicap }) => handicap);

describe("before a match", () => {
  test("a team's lineup is its first members, and a vacancy for each place that is left", () => {
    const uneven = leagueOf({ teamSize: 2 }, { members: [{}, {}, { team: 1 }] });
    expect([rosterLineup(uneven, 1), rosterLineup(uneven, 2)]).toEqual(
      lineupsOf("1 2 | 4 v").map(({ lines }) => lines),
    );
  });

  test("a lineup that was given stands over the roster", () => {
    const [, bees] = lineupsOf("| 5 4b", 3);
    expect(lineupsBefore(league, 1, [1, 2])).toEqual(ROSTERS);
    expect(lineupsBefore(league, 1, [1, 2], [bees])).toEqual([ROSTERS[0], bees]);
  });

  test("a team that is not named keeps its lineup, and one without lines goes back to its roster", () => {
    const present = lineupsOf("5 v | 6 4b", 1);
    expect(given(judgeLineups(league, 1, present, [{ team: 2 }], 2))).toEqual([
      present[0],
      { ...ROSTERS[1], revision: 2 },
    ]);
  });

  test.each(["1 2 |", "1b v | v 4"])("the lineups may be %s", (text) => {
    expect(given(judgeLineups(league, 1, ROSTERS, lineupsOf(text), 1))).toEqual(lineupsOf(text, 1));
  });

  const withSecondLine = (place) => [{ team: 2, lines: [{ member: 3 }, place] }];
  test.each([
    [[{ team: 3 }], "Team 3 is not in this match."],
    [[{ team: 1 }, { team: 1 }], "A team is given two lineups."],
    [lineupsOf("1"), "A lineup has 2 lines, and team 1's has 1."],
    [lineupsOf("1 3b"), "Cy is in the match twice."],
    [lineupsOf("1 13"), "Line 2 of team 1 names member 13, who is not in the league."],
    [lineupsOf("1b v |"), "Nobody in these lineups bowls. Enter the blinds as scores."],
    [withSecondLine({ blind: true }), 'Line 2 of team 2 has either a member, or "vacant": true.'],
    [withSecondLine({ vacant: true, member: 4 }), 'Line 2 of team 2 has either a member, or "vacant": true.'],
    [withSecondLine({ vacant: true, blind: true }), 'Line 2 of team 2 has either a member, or "vacant": true.'],
  ])("lineups are refused: %$", (asked, detail) => {
    expect(judgeLineups(league, 1, ROSTERS, asked, 1)).toEqual(refusal("impossible-scores", detail));
  });
});

describe("the first game", () => {
  test("has those who really bowl, with the league's handicaps, and the first team on the left", () => {
    expect(setupOf("2b 1 | 5 v")).toMatchObject({
      order: "pair",
      maxGames: 3,
      players: [
        { name: "Ann", handicap: 10, startsOn: "left", regular: "ann", line: [] },
        { name: "Ed", handicap: 50, startsOn: "right" },
      ],
    });
  });

  test("knows its league, and what each place scores if nobody bowls in it", () => {
    expect(setupOf("2b 1 | 5 v").league).toEqual({
      id: "league",
      week: 1,
      teams: [
        {
          team: 1,
          name: "Ants",
          revision: 0,
          lines: [
            { member: 2, name: "Bob", handicap: 20, absent: 170 },
            { member: 1, player: 1, absent: 180 },
          ],
        },
        {
          team: 2,
          name: "Bees",
          revision: 0,
          lines: [
            { member: 5, player: 2, absent: 140 },
            { handicap: 80, absent: 120 },
          ],
        },
      ],
    });
  });

  test("shows no handicap in a scratch league, unless the secretary gave one, and shows one of 0 in any other", () => {
    const scratch = nightOf({ handicap: undefined }, { 1: [{ handicap: 5 }] });
    expect(handicapsIn(setupOf("1 2 |", scratch))).toEqual([5, undefined]);
    expect(handicapsIn(setupOf("1 2 |", nightOf({ handicap: { basis: 185, percent: 100 } })))).toEqual([0, 5]);
  });

  test("takes the secretary's overrulings for a line's own member, as far as a game can", () => {
    const entered = {
      1: [
        { member: 1, average: 100 },
        { member: 6, handicap: 1 },
      ],
      2: [{ handicap: -5 }, { handicap: 999 }],
    };
    expect(handicapsIn(setupOf(undefined, nightOf({}, entered)))).toEqual([100, 20, 0, 300]);
  });

  test("gives the difference of averages to the weaker team, if both bowl", () => {
    const byDifference = nightOf({ handicap: { by: "difference", percent: 50 } });
    const handicapsOf = (text) => setupOf(text, byDifference).league.teams.map(({ handicap }) => handicap);
    expect(handicapsOf("1 2 | 3 v")).toEqual([undefined, 40]);
    expect(handicapsOf("1 2 |")).toEqual([undefined, undefined]);
  });

  test("is refused if its names do not fit in a game", () => {
    const members = Array.from({ length: 16 }, (_, at) => ({ number: at + 1, name: "👨🏽‍👩‍👧‍👦".repeat(40) }));
    const large = { ...night, league: { ...league, members } };
    const lines = (first) => Array.from({ length: 8 }, (_, at) => first + at).join(" ");
    expect(judgeMatchSetup(large, lineupsOf(`${lines(1)} | ${lines(9)}`)).code).toBe("invalid-request");
  });
});

describe("the next game", () => {
  const nextAfter = (game, lineups = lineupsAfter(game), now = night) => {
    const next = given(judgeNext(after(game, decideEnd), { id: "first" }));
    return startGame(given(judgeNextInMatch(now, lineups, next)));
  };

  test("has the same lineups, unless later ones were given", () => {
    const game = matchOf("1 2b | v 4");
    const [ants, bees] = lineupsOf("1 2b | v 4");
    const [older] = lineupsOf("5 6", 0);
    const [, newer] = lineupsOf("| 3 4", 1);
    expect(lineupsAfter(game)).toEqual([ants, bees]);
    expect(lineupsAfter(game, [older, newer])).toEqual([ants, newer]);
  });

  test("makes a blind of whoever was withdrawn by hand, unless that is everybody", () => {
    expect(lineupsAfter(withdrawn(matchOf(), 2))).toEqual(lineupsOf("1 2b | 3 4"));
    expect(lineupsAfter(withdrawn(matchOf(), 1, 2, 3, 4))).toEqual(ROSTERS);
  });

  test("makes no blind of those whom the game's end cut short", () => {
    expect(lineupsAfter(after(withdrawn(matchOf(), 2), decideEnd))).toEqual(lineupsOf("1 2b | 3 4"));
  });

  test("has no lineups if it is no league's", () => expect(lineupsAfter({ players: [] })).toEqual([]));

  test.each([[[]], [[1]], [[2, 3]]])("can be told from the game before it, with %j withdrawn", (gone) => {
    const game = after(withdrawn(matchOf("1 2 | 3 4b"), ...gone), decideLatecomer, { name: "Guest" });
    const over = after(game, decideEnd);
    const next = given(judgeNext(over, { id: "first" }));
    expect(withSameTeams(over, next)).toEqual(given(judgeNextInMatch(night, lineupsAfter(over), next)));
    expect(withSameTeams({ ...over, league: undefined }, next)).toBe(next);
  });

  test("starts each team on the other lane", () => {
    expect(nextAfter(matchOf()).players.map(({ startsOn }) => startsOn)).toEqual([
      "right",
      "right",
      "left",
      "left",
    ]);
  });

  test("has the league's handicaps as they are now", () => {
    const overruled = nightOf({ handicap: { basis: 200, percent: 50 } }, { 2: [{ handicap: 7 }] });
    expect(handicapsIn(nextAfter(matchOf(), lineupsOf("5 2 | 3 4"), overruled))).toEqual([25, 10, 7, 20]);
  });

  test("gives a newcomer's own score to the team once the fixed ones have run out", () => {
    const rules = { newcomer: { games: 1, score: 150, handicap: 71 } };
    const game = matchOf("7 2 |", nightOf(rules));
    const next = nextAfter(game, undefined, nightOf(rules, { 1: [{ member: 7, games: [{ total: 99 }] }] }));
    expect([game, next].map(({ league }) => league.teams[0].lines[0])).toEqual([
      { member: 7, player: 1, absent: 110, handicap: 80, teamTotal: 150 },
      { member: 7, player: 1, absent: 110, provisional: true },
    ]);
  });

  test("gives a blind's handicap to whoever was withdrawn, even with no signal", () => {
    const fixed = nightOf({
      blindScore: 125,
      blindHandicap: 60,
      newcomer: { games: 6, score: 150, handicap: 71 },
    });
    const over = after(withdrawn(matchOf("7 2 | 3 4", fixed), 1), decideEnd);
    const next = given(judgeNext(over, { id: "first" }));
    const { league } = withSameTeams(over, next);
    expect(league.teams[0].lines[0]).toEqual({ member: 7, name: "Gus", absent: 125, handicap: 60 });
    expect(league).toEqual(given(judgeNextInMatch(fixed, lineupsAfter(over), next)).league);
  });

  test("keeps each member's seat under another number, and has its guests last", () => {
    const game = after(matchOf("1b 2 | 3 4"), decideLatecomer, { name: "Guest" });
    const next = nextAfter(game, ROSTERS);
    expect(namesIn(next)).toEqual(["Ann", "Bob", "Cy", "Di", "Guest"]);
    expect(next.players[1].seat).toBe(game.players[0].seat);
  });
});

test("the newest member can be put in a lineup", () => {
  expect(judgeLineups(league, 1, ROSTERS, lineupsOf("1 12"), 1).ok).toBe(true);
});
