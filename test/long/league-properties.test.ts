// What the service keeps of a league depends on its scores alone, and not on how or when they came.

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

/** Founds the league on `paper` and enters `entries` in turn. Gives every week, and two kinds of standings. */
async function sheetsAfter({ name, rules, teams, members, weeks, splitAfter }, entries) {
  const founding = { name, rules, teams: teams.map(unnumbered), members: members.map(unnumbered) };
  const { id, token } = (await api.create(founding, {}, "/v1/leagues")).body;
  const at = async (method, path, body) => {
    const answer = await api.send(method, `/v1/leagues/${id}${path}`, { body, token });
    expect(answer.status, answer.body.detail).toBe(200);
    // A team's version counts its entries, so it alone tells how they came.
    return JSON.parse(answer.text, (key, value) => (key === "version" ? undefined : value));
  };
  await at("PUT", "/schedule", { firstDate: "2026-09-01", weeks: weeks.at(-1).number, splitAfter });
  for (const week of weeks) await at("PUT", `/weeks/${week.number}`, unnumbered(week));
  for (const { week, team, ...scores } of entries) {
    await at("PUT", `/weeks/${week}/teams/${team}`, scores);
    // Anything that a read left behind would be out of date by the end.
    if (team === 1) await at("GET", "/standings");
  }
  const paths = ["/standings", "/standings?from=2", ...weeks.map(({ number }) => `/weeks/${number}`)];
  const [standings, ...others] = await Promise.all(paths.map((path) => at("GET", path)));
  return { standings, others };
}

/** A position round is fixed by its first score, so there order does matter. This gives it its pairings outright. */
function withFixedPairings(paper) {
  const weeks = paper.weeks.map(({ number, date }) => ({
    number,
    date,
    matches: naiveLeague(paper)
      .week(number)
      .map((sides) => ({ teams: sides.map(({ team }) => team) })),
  }));
  return { ...paper, weeks };
}

function expectNaivePlaces({ standings }, paper) {
  const { teams, members } = naiveLeague(paper).standings();
  const plain = ({ highs, ...row }) => row;
  expect(standings).toMatchObject({ teams: teams.map(plain), members: members.map(plain) });
}

test("the order in which scores are entered does not matter", async () => {
  const holds = async (paper, dice) => {
    const inOrder = await sheetsAfter(paper, paper.scores);
    expect(await sheetsAfter(paper, dice.shuffled(paper.scores))).toEqual(inOrder);
    expectNaivePlaces(inOrder, paper);
  };
  await fc.assert(fc.asyncProperty(busyLeague.map(withFixedPairings), randomDice, holds), RUNS);
});

test("a correction gives what entering it rightly would have", async () => {
  const holds = async (paper, { between, pick, shuffled }) => {
    const slips = shuffled(paper.scores).slice(0, 3);
    const mistaken = (scores) => {
      const lines = scores.lines.map((line) => ({
        ...line,
        handicap: pick(undefined, 25),
        games: line.member ? Array.from({ length: paper.rules.games }, () => ({ total: between(0, 300) })) : [],
      }));
      return { ...scores, lines, points: pick(undefined, 7) };
    };
    const withSlips = paper.scores.map((scores) => (slips.includes(scores) ? mistaken(scores) : scores));
    const corrected = await sheetsAfter(paper, [...withSlips, ...slips]);
    expect(corrected).toEqual(await sheetsAfter(paper, paper.scores));
    expectNaivePlaces(corrected, paper);
  };
  await fc.assert(fc.asyncProperty(busyLeague.map(withFixedPairings), randomDice, holds), RUNS);
});

test("position rounds that are entered in their turn have the naive reckoning's pairings", async () => {
  const hasPositionRound = ({ weeks }) => weeks.slice(1).some((week) => week.positionRound);
  const holds = async (paper) => expectNaivePlaces(await sheetsAfter(paper, paper.scores), paper);
  await fc.assert(fc.asyncProperty(busyLeague.filter(hasPositionRound), holds), RUNS);
});
