// A season's schedule, a change to one week of it, and the dates of its nights.

import { describe, expect, test } from "vitest";
import { decideSchedule, decideWeek, isDay, weekAfter, withWeek } from "../../../domain/league/schedule.ts";
import { given } from "../../harness/rulings.ts";
import { leagueOf, refusal } from "./leagues.ts";

const league = leagueOf({}, { teams: 5 });
const planned = (plan, of = league) => decideSchedule(of, { firstDate: "2026-12-15", weeks: 3, ...plan });
const scheduleOf = (plan, of) => given(planned(plan, of)).schedule;
const date = "2026-10-06";

describe("a season", () => {
  test("starts 1–2, 3–4 from its first lane, with the bye beyond the lanes that are bowled on", () => {
    expect(scheduleOf({ weeks: 1, firstLane: 7 })).toEqual([
      {
        number: 1,
        date: "2026-12-15",
        matches: [
          { lanes: [7, 8], teams: [1, 2] },
          { lanes: [9, 10], teams: [3, 4] },
          { lanes: [11, 12], teams: [5] },
        ],
      },
    ]);
  });

  test("is weekly, around the nights that are skipped", () => {
    const dates = scheduleOf({ skipDates: ["2026-12-22", "2026-12-29"] }).map((week) => week.date);
    expect(dates).toEqual(["2026-12-15", "2027-01-05", "2027-01-12"]);
  });

  test("ignores a holiday outside it, and refuses one within it that is no league night", () => {
    expect(scheduleOf({ skipDates: ["2026-11-26", "2027-01-01"] })).toEqual(scheduleOf());
    expect(planned({ skipDates: ["2026-12-25"] })).toEqual(
      refusal("invalid-request", "2026-12-25 is not a league night, so it cannot be skipped."),
    );
  });

  test("takes up its round robin again after a position round", () => {
    const [first, second] = scheduleOf().map(({ matches }) => matches);
    const weeks = scheduleOf({ positionRounds: [2, 2] });
    expect(weeks.map(({ matches }) => matches)).toEqual([first, [], second]);
    expect(weeks[1].positionRound).toBe(true);
  });

  test("keeps a position round that is fixed", () => {
    const matches = [{ lanes: [1, 2], teams: [5, 1] }];
    const fixed = withWeek(league, { number: 2, date, positionRound: true, matches });
    expect(scheduleOf({ positionRounds: [1, 2] }, fixed).slice(0, 2)).toMatchObject([
      { matches: [] },
      { matches },
    ]);
  });

  test("has each split once, in order", () => {
    expect(given(planned({ weeks: 12, splitAfter: [12, 2, 4, 2] })).splitAfter).toEqual([2, 4, 12]);
    expect(given(planned()).splitAfter).toEqual([]);
  });

  test.each([{ positionRounds: [4] }, { splitAfter: [4] }])("of three weeks cannot have %j", (plan) => {
    expect(planned(plan)).toEqual(refusal("invalid-request", "There is no week 4 in a season of 3."));
  });

  test("stays within the lanes that an alley can have", () => {
    expect(planned({ firstLane: 199 }, leagueOf()).ok).toBe(true);
    expect(planned({ firstLane: 200 }, leagueOf())).toEqual(
      refusal("invalid-request", "From lane 200, the matches would run past lane 200."),
    );
  });

  test("needs two teams", () => {
    expect(planned({}, leagueOf()).ok).toBe(true);
    expect(planned({}, leagueOf({}, { teams: 1, weeks: [] }))).toEqual(
      refusal("invalid-request", "A schedule needs two teams or more."),
    );
  });
});

describe("a week", () => {
  test("takes the place of the one with its number, and numbers may be skipped", () => {
    const later = given(decideWeek(league, 60, { date, matches: [] }));
    const { schedule } = given(decideWeek(later, 2, { date, matches: [{ teams: [5] }] }));
    expect(schedule.map(({ number }) => number)).toEqual([1, 2, 3, 60]);
    expect(schedule[1]).toEqual({ number: 2, date, matches: [{ lanes: [], teams: [5] }] });
  });

  test.each([0, 61])("cannot be number %i", (number) => {
    expect(decideWeek(league, number, { date, matches: [] })).toEqual(
      refusal("not-found", "Weeks are numbered 1 to 60."),
    );
  });

  test.each([
    [{}, "A week has either matches, or positionRound: true."],
    [{ matches: [], positionRound: true }, "A week has either matches, or positionRound: true."],
    [{ matches: [{ teams: [1, 6] }] }, "There is no team 6. The league has 5."],
    [{ matches: [{ teams: [1, 2] }, { teams: [2] }] }, "Team 2 is in the week twice."],
    [
      {
        matches: [
          { teams: [1], lanes: [1, 2] },
          { teams: [2], lanes: [2, 3] },
        ],
      },
      "Lane 2 is in the week twice.",
    ],
  ])("cannot be %j", (plan, detail) => {
    expect(decideWeek(league, 1, { date, ...plan })).toEqual(refusal("invalid-request", detail));
  });
});

const DAY_MS = 86_400_000;
const formatDate = (time) => new Date(time).toISOString().slice(0, 10);

test.each([1900, 2000, 2026, 2028, 2100, 9997])(
  "each day of %i is followed by the one that Date gives",
  (year) => {
    const days = Array.from({ length: 365 }, (_, day) => Date.UTC(year, 0, day + 1));
    expect(days.map(formatDate).filter((day) => !isDay(day))).toEqual([]);
    expect(days.map((day) => weekAfter(formatDate(day)))).toEqual(
      days.map((day) => formatDate(day + 7 * DAY_MS)),
    );
  },
);

test.each([
  ...["2026-02-29", "2100-02-29", "2026-04-31", "2026-01-32", "2026-01-00", "2026-00-10", "2026-13-01"],
  ...["1899-12-31", "9998-01-01", "2026-9-8", "12026-09-08", "2026-09-08T19:00", "09/08/2026", ""],
])("%j is not a day", (text) => expect(isDay(text)).toBe(false));
