// A schedule changes in mid-season: nights off move its dates, and a new draw takes in new teams.

import { describe, expect, test } from "vitest";
import { drawRounds } from "../../../domain/league/draw.ts";
import { nightsOff } from "../../../domain/league/nights.ts";
import { decideNewTeam, decideTeamChange } from "../../../domain/league/roster.ts";
import { roundRobin } from "../../../domain/league/round-robin.ts";
import { decideSchedule, decideScheduleChange, decideWeek } from "../../../domain/league/schedule.ts";
import { given } from "../../harness/rulings.ts";
import { leagueOf } from "./leagues.ts";

const PLAN = { firstDate: "2026-09-01", weeks: 5, skipDates: ["2026-09-29"] };
const SEASON = given(decideSchedule(leagueOf({}, { teams: 4 }), PLAN));
const days = ({ schedule }) => schedule.map(({ date }) => date.slice(5)).join(" ");
const pairings = ({ schedule }) => schedule.map(({ matches }) => matches.map(({ teams }) => teams));
const dated = (number, date) => given(decideWeek(SEASON, number, { ...SEASON.schedule[number - 1], date }));
const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);

describe("a night off", () => {
  test.each([
    ["moves the later weeks past other nights off", SEASON, [1], "09-01 09-15 09-22 10-06 10-13"],
    ["moves them past a week that was bowled", SEASON, [1, 3], "09-01 09-22 09-15 10-06 10-13"],
    ["leaves an earlier week's make-up day", dated(1, "2026-09-19"), [], "09-19 09-15 09-22 10-06 10-13"],
    ["moves a later week that is on another day", dated(3, "2026-09-17"), [], "09-01 09-15 09-24 10-06 10-13"],
  ])("%s, and can be taken back", (_, league, bowled, expected) => {
    const snowed = given(decideScheduleChange(league, { skipDates: ["2026-09-08", "2026-09-29"] }, bowled));
    expect([days(snowed), pairings(snowed)]).toEqual([expected, pairings(league)]);
    if (bowled.length < 2) expect(given(decideScheduleChange(snowed, PLAN, bowled))).toEqual(league);
  });

  test("cannot be a night that was bowled, or another day of the week", () => {
    expect(decideScheduleChange(SEASON, { skipDates: ["2026-09-08"] }, [2]).code).toBe("has-scores");
    expect(decideScheduleChange(SEASON, { skipDates: ["2026-09-09"] }).detail).toMatch(/not a league night/);
  });

  test("is found between the weeks of a league that an earlier release stored", () => {
    expect(nightsOff({ ...SEASON, skipDates: undefined })).toEqual(["2026-09-29"]);
  });
});

test("a longer season, a position round and a split leave the other weeks' matches alone", () => {
  const longer = given(decideScheduleChange(SEASON, { weeks: 7, positionRounds: [7], splitAfter: [3] }));
  expect(longer).toEqual(
    given(decideSchedule(SEASON, { ...PLAN, weeks: 7, positionRounds: [7], splitAfter: [3] })),
  );
  expect(pairings(longer).slice(0, 5)).toEqual(pairings(SEASON));
});

test.each(["2025-09-15", "2027-09-15"])("week 3 cannot be on %s", (date) => {
  expect(decideWeek(SEASON, 3, { date, matches: [] }).detail).toMatch(/Check its year/);
});

describe("a new draw", () => {
  const joined = given(decideNewTeam(SEASON, { name: "Eels", fromWeek: 3 }));

  test.each([
    [{}, "09-01 09-08 09-15 09-22 10-06"],
    [{ ...PLAN, weeks: 6 }, "09-01 09-08 09-15 09-22 10-06 10-13"],
    [{ firstDate: "2026-09-22" }, "09-01 09-08 09-22 10-06 10-13"],
  ])("with %j keeps the earlier weeks, and has the new team in the rest", (plan, expected) => {
    const drawn = given(decideSchedule(joined, { ...plan, fromWeek: 3 }));
    expect([days(drawn), drawn.schedule.slice(0, 2)]).toEqual([expected, SEASON.schedule.slice(0, 2)]);
    for (const matches of pairings(drawn).slice(2)) expect(matches.flat().sort()).toEqual(upTo(5));
  });

  // The fewest repeats follow from counting. Take 6 teams that bowl 2 weeks and become 8. In the next 5 rounds the two
  // new teams can fill only 10 of the old teams' 30 places. That leaves 10 matches between old teams, and 9 are new.
  test.each([
    [6, 2, 8, 3, 0],
    [6, 2, 8, 5, 1],
    [7, 3, 8, 4, 0],
    [10, 4, 11, 7, 3],
    [12, 5, 14, 8, 4],
    [22, 8, 24, 15, 7],
  ])(
    "after %i teams bowl %i weeks and become %i, %i rounds have %i repeats",
    (before, weeks, teams, count, repeats) => {
      const earlier = roundRobin(before, weeks);
      const rounds = drawRounds(upTo(teams), count, earlier);
      for (const round of rounds) expect(round.flat().sort((a, b) => a - b)).toEqual(upTo(teams));
      const met = [...earlier, ...rounds]
        .flat()
        .filter(({ length }) => length === 2)
        .map((match) => [...match].sort().join());
      expect(met.length - new Set(met).size).toBe(repeats);
    },
  );

  test("has every team meet every other before the season's end, and no two a third time", () => {
    const earlier = roundRobin(10, 4);
    const met = Object.values(
      [...earlier, ...drawRounds(upTo(12), 11, earlier)].flat().reduce((counts, match) => {
        const key = [...match].sort().join();
        return Object.assign(counts, { [key]: (counts[key] ?? 0) + 1 });
      }, {}),
    );
    expect([met.length, Math.max(...met)]).toEqual([66, 2]);
  });
});

test("a team that leaves and comes back has its opponents, its lanes and its own byes again", () => {
  const odd = given(decideSchedule(leagueOf({}, { teams: 5 }), { ...PLAN, weeks: 10 }));
  const change = (league, left) => given(decideTeamChange(league, 2, { left, fromWeek: 2 }));
  const matchesOf = ({ schedule }) =>
    schedule.map(({ matches }) => matches.map(({ lanes, teams }) => [lanes, [...teams].sort()]));
  expect(matchesOf(change(change(odd, true), false))).toEqual(matchesOf(odd));
});
