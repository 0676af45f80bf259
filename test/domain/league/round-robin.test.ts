// Checks the round robin week by week, for every number of teams that a league may have.

import { describe, expect, test } from "vitest";
import { MAX_TEAMS, MAX_WEEKS } from "../../../domain/league/league.ts";
import { roundRobin } from "../../../domain/league/round-robin.ts";

const from = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);
const inOrder = (numbers) => numbers.toSorted((a, b) => a - b);

// With 62 teams or more, a season ends before all have met. The limit of two nights on one pair then holds for
// this many weeks.
const USUAL_SEASON = 36;

/**
 * After each week, yields every team's counts so far: nights bowled, visits to each pair, starts on the left
 * less starts on the right (`lead`), and weeks on the same pair as the week before (`stays`).
 */
function* weekByWeek(teams, rounds) {
  const records = from(1, teams).map(() => ({
    nights: 0,
    visits: Array(Math.floor(teams / 2)).fill(0),
    lead: 0,
    stays: 0,
  }));
  for (const [index, round] of rounds.entries()) {
    for (const [pair, match] of round.filter(({ length }) => length === 2).entries())
      for (const team of match) {
        const record = records[team - 1];
        record.nights++;
        record.visits[pair]++;
        record.lead += team === match[0] ? 1 : -1;
        if (rounds[index - 1]?.[pair].includes(team)) record.stays++;
      }
    yield records;
  }
}

test.each(from(2, MAX_TEAMS))("%i teams meet in turn, and share the lanes and the left evenly", (teams) => {
  const rounds = roundRobin(teams, MAX_WEEKS);
  const isOdd = teams % 2 === 1;
  const cycle = isOdd ? teams : teams - 1;
  const shape = [...Array(Math.floor(teams / 2)).fill(2), ...(isOdd ? [1] : [])];
  expect(rounds).toHaveLength(MAX_WEEKS);
  expect(rounds[0].flat()).toEqual(from(1, teams));
  expect(new Set(rounds.map((round) => inOrder(round.flat()).join()))).toEqual(
    new Set([from(1, teams).join()]),
  );
  expect(new Set(rounds.map((round) => round.map(({ length }) => length).join()))).toEqual(
    new Set([shape.join()]),
  );

  const meetings = rounds.map((round) => round.map((match) => inOrder(match).join("-")).sort());
  const firstCycle = meetings.slice(0, cycle).flat();
  expect(new Set(firstCycle).size).toBe(firstCycle.length);
  expect(meetings.slice(cycle)).toEqual(meetings.slice(0, Math.max(0, MAX_WEEKS - cycle)));

  const worst = { inCycle: 0, overShare: 0, spread: 0, lead: 0, stays: 0 };
  const note = (what, figure) => Object.assign(worst, { [what]: Math.max(worst[what], figure) });
  let week = 0;
  for (const records of weekByWeek(teams, rounds)) {
    const most = Math.max(...records.map(({ visits }) => Math.max(...visits)));
    const nights = Math.max(...records.map((record) => record.nights));
    if (++week <= (teams > MAX_WEEKS + 1 ? USUAL_SEASON : cycle)) note("inCycle", most);
    note("overShare", most - Math.ceil(nights / Math.floor(teams / 2)));
    note("spread", Math.max(...records.map(({ visits }) => Math.max(...visits) - Math.min(...visits))));
    note("lead", Math.max(...records.map(({ lead }) => Math.abs(lead))));
    note("stays", records.reduce((sum, { stays }) => sum + stays, 0) / (teams * MAX_WEEKS));
  }
  expect(worst.inCycle).toBeOneOf(teams === 4 ? [3] : [1, 2]);
  expect(worst.overShare).toBeLessThanOrEqual(1);
  expect(worst.spread).toBeLessThanOrEqual(3);
  expect(worst.lead).toBeLessThanOrEqual(isOdd ? 2 : 1);
  // With one or two pairs, teams cannot always move: with four teams, two must stay on their pair every week.
  if (teams > 3) expect(worst.stays).toBeLessThanOrEqual(teams === 4 ? 1 / 2 : 1.1 / teams);
});

describe.each([2, 3, 4, 7, 10, 12, 63])("with %i teams", (teams) => {
  test("a longer season leaves the earlier weeks as they were", () => {
    const longest = roundRobin(teams, MAX_WEEKS);
    for (const weeks of [0, 1, 2, 5, 12, 33]) expect(roundRobin(teams, weeks)).toEqual(longest.slice(0, weeks));
  });
});
