// Games, rosters and league scores agree about when two names are one person's.

import { expect, test } from "vitest";
import { chosenGames, matchNames } from "../../clients/files/games/bowlers.ts";
import { readGamesFile } from "../../clients/files/games/import.ts";
import { readLeagueScores } from "../../clients/files/league-scores/scores.ts";
import { readRoster } from "../../clients/files/roster/roster.ts";
import { decideSchedule, judgeLeague } from "../../domain/index.ts";
import { allowed } from "../../functions/problem.ts";

const tableOf = (names) => `Name,Game 1\n${names.map((name) => `${name},150`).join("\n")}`;
const games = (names) => readGamesFile(Buffer.from(tableOf(names)));
const roster = (names) => readRoster(`Team,Name\n${names.map((name) => `Pals,${name}`).join("\n")}`, 2);

/** Matches a file with a game for each of `names` to an alley that has these `regulars`. */
async function plan(names, regulars, target = {}) {
  const items = regulars.map((name) => ({ id: `id of ${name}`, name }));
  const reading = await games(names);
  return matchNames(chosenGames(reading, { alley: {}, ...target }), reading.names, items, target);
}

/** Reads a score for each of `names`, in a league whose first team has these `members`. */
async function scores(names, members) {
  const league = judgeLeague({
    name: "Doubles",
    rules: { teamSize: 2, games: 1 },
    teams: [{ name: "Pals" }, { name: "Splits" }],
    members: members.map((name) => ({ name, team: 1 })),
  });
  const scheduled = allowed(decideSchedule(allowed(league), { firstDate: "2032-02-03", weeks: 1 }));
  const { teams, notes } = await readLeagueScores(new Blob([tableOf(names)]), scheduled, 1);
  return { bowlers: teams[0].lines.map(({ member }) => members[member - 1]), notes };
}

test.each([
  ["René", "Rene"],
  ["Søren", "Soren"],
  ["Jo-Ann", "Joann"],
])("%s and %s are two people", async (...names) => {
  expect((await games(names)).names).toEqual(names);
  expect([...(await plan(names, names)).regulars.values()]).toEqual(
    names.map((name) => ({ id: `id of ${name}`, name })),
  );
  expect(roster(names).members.map(({ name }) => name)).toEqual(names);
  expect(await scores(names, names)).toEqual({ bowlers: names, notes: [] });
});

test.each([
  ["Zoë Li", "ZOE\u0308  LI"],
  ["O'Brien", "o’brien"],
])("%s and %s are one person", async (name, other) => {
  expect((await games([name, other])).names).toEqual([name]);
  expect(await plan([other], [name])).toMatchObject({ games: [{}], warnings: [] });
  expect(() => roster([name, other])).toThrow(/is on line 2 too/);
  expect(await scores([other, "Al"], [name, "Al"])).toEqual({ bowlers: [name, "Al"], notes: [] });
});

test("a name that matches somebody only without its accent gets a message with both spellings", async () => {
  const warning = expect.stringMatching(/different people: Zoe and Zoë/);
  expect(await plan(["Zoe"], ["Zoë"])).toMatchObject({ games: [], warnings: [expect.any(String), warning] });
  expect(await plan(["Zoe"], ["Zoë"], { addRegulars: true })).toMatchObject({
    regulars: new Map([["zoe", { id: "zoe", name: "Zoe", isNew: true }]]),
    warnings: [warning],
  });
  await expect(plan(["Zoë", "Al"], [], { player: "Zoe" })).rejects.toThrow(/Nobody is called Zoe.*Zoë/);
  expect(await scores(["Zoe", "Al"], ["Zoë", "Al"])).toEqual({
    bowlers: ["Zoë", "Al"],
    notes: ["Line 2: Zoe is read as Zoë."],
  });
});

test("a name that is similar to two people's is given to neither", async () => {
  expect((await plan(["Zoe"], ["Zoë", "Zoé"])).games).toEqual([]);
  await expect(scores(["Zoe"], ["Zoë", "Zoé"])).rejects.toThrow(/2 members are called Zoe/);
});

test("a name with its surname first is the regular who has it last", async () => {
  const { regulars } = await plan(['"Park, Ann"'], ["Ann Park"]);
  expect([...regulars.values()]).toMatchObject([{ name: "Ann Park" }]);
});
