// A league's results depend only on its scores, and not on the order in which they were entered or corrected.

import fc from "fast-check";
import { expect, test } from "vitest";
import { naiveLeague } from "../harness/naive-league.ts";
import { diceFrom, randomLeague } from "../harness/random-league.ts";
import { useApi } from "../harness/service.ts";

const api = useApi();
const RUNS = { numRuns: 6, endOnFailure: true };
const randomDice = fc.integer({ min: 1, max: 1_000_000 }).map(diceFrom);
const busyLeague = randomLeague.filter(({ weeks, scores }) => weeks.length > 1 && scores.length > 3);
const unnumbered = ({ number, ...rest }) => rest;

/**
 * Creates the league and enters `entries` in order. Returns the full standings, and as `others` the standings
 * from week 2 and every week.
 */
async function sheetsAfter({ name, rules, teams, members, weeks, splitAfter, changes }, entries) {
  const newLeague = { name, rules, teams: teams.map(unnumbered), members: members.map(unnumbered) };
  const { id, token } = (await api.create(newLeague, {}, "/v1/leagues")).body;
  const at = async (method, path, body) => {
    const answer = await api.send(method, `/v1/leagues/${id}${path}`, { body, token });
    expect(answer.status, answer.body.detail).toBe(200);
    // Leave out versions. A team's version counts its entries, so it is the one field that may depend on how
    // they were made.
    return JSON.parse(answer.text, (key, value) => (/^(version|leagueVersion)$/.test(key) ? undefined : value));
  };
  await at("PUT", "/schedule", { firstDate: "2026-09-01", weeks: weeks.at(-1).number, splitAfter });
  for (const week of weeks) await at("PUT", `/weeks/${week.number}`, unnumbered(week));
  for (const { member, ...change } of changes) await at("PATCH", member ? `/members/${member}` : "", change);
  for (const { week, team, ...scores } of entries) {
    await at("PUT", `/weeks/${week}/teams/${team}`, scores);
    // Read the standings partway, so that anything which a read cached would be stale by the end.
    if (team === 1) await at("GET", "/standings");
  }
  const paths = ["/standings", "/standings?from=2", ...weeks.map(({ number }) => `/weeks/${number}`)];
  const [standings, ...others] = await Promise.all(paths.map((path) => at("GET", path)));
  return { standings, others };
}

/**
 * A position round's pairings are fixed by its first score, so the order of entry does matter there. This
 * replaces each position round with explicit pairings.
 */
function withFixedPairings(season) {
  const weeks = season.weeks.map(({ number, date }) => ({
    number,
    date,
    matches: naiveLeague(season)
      .week(number)
      .map((sides) => ({ teams: sides.map(({ team }) => team) })),
  }));
  return { ...season, weeks };
}

function expectNaivePlaces({ standings }, season) {
  const { teams, members } = naiveLeague(season).standings();
  const plain = ({ highs, ...row }) => row;
  expect(standings).toMatchObject({ teams: teams.map(plain), members: members.map(plain) });
}

test("the order in which scores are entered does not matter", async () => {
  const holds = async (season, dice) => {
    const inOrder = await sheetsAfter(season, season.scores);
    expect(await sheetsAfter(season, dice.shuffled(season.scores))).toEqual(inOrder);
    expectNaivePlaces(inOrder, season);
  };
  await fc.assert(fc.asyncProperty(busyLeague.map(withFixedPairings), randomDice, holds), RUNS);
});

test("a correction gives what entering it rightly would have", async () => {
  const holds = async (season, { between, pick, shuffled }) => {
    const slips = shuffled(season.scores).slice(0, 3);
    const mistaken = (scores) => {
      const lines = scores.lines.map((line) => ({
        ...line,
        handicap: pick(undefined, 25),
        games: line.member
          ? Array.from({ length: season.rules.games }, () => ({ total: between(0, 300) }))
          : [],
      }));
      return { ...scores, lines, points: pick(undefined, 7) };
    };
    const withSlips = season.scores.map((scores) => (slips.includes(scores) ? mistaken(scores) : scores));
    const corrected = await sheetsAfter(season, [...withSlips, ...slips]);
    expect(corrected).toEqual(await sheetsAfter(season, season.scores));
    expectNaivePlaces(corrected, season);
  };
  await fc.assert(fc.asyncProperty(busyLeague.map(withFixedPairings), randomDice, holds), RUNS);
});

test("position rounds that are entered in their turn have the naive reckoning's pairings", async () => {
  const hasPositionRound = ({ weeks }) => weeks.slice(1).some((week) => week.positionRound);
  // A round's pairings stay once it has a score, even if a week that was bowled earlier is entered afterwards.
  const bowledInTurn = (season) => ({
    ...season,
    weeks: season.weeks.map((week) => ({ ...week, date: `2026-09-0${week.number}` })),
    scores: season.scores.map(({ bowledOn, ...scores }) => scores),
  });
  const holds = async (season) => expectNaivePlaces(await sheetsAfter(season, season.scores), season);
  await fc.assert(fc.asyncProperty(busyLeague.filter(hasPositionRound).map(bowledInTurn), holds), RUNS);
});
