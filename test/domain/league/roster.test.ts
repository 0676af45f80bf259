// Creating a league, and adding or changing its teams and members.

import { expect, test } from "vitest";
import {
  decideLeagueChange,
  decideMemberChange,
  decideNewMember,
  decideNewTeam,
  decideTeamChange,
  judgeLeague,
} from "../../../domain/league/roster.ts";
import { given } from "../../harness/rulings.ts";
import { leagueOf, refusal } from "./leagues.ts";

const league = leagueOf({ blindPenalty: 5 }, { members: [{ enteringAverage: 150, bowlerId: "ann" }] });
const founded = (fields) => judgeLeague({ name: "Mixed", rules: { teamSize: 1, games: 1 }, ...fields });
const named = (count, name = "A") => Array(count).fill({ name });

test("a league starts with no schedule, and may start with nobody", () => {
  expect(given(founded())).toMatchObject({
    name: "Mixed",
    teams: [],
    members: [],
    schedule: [],
    splitAfter: [],
  });
});

test("a new team or member takes the next number", () => {
  expect(given(decideNewTeam(league, { name: "Cats" })).teams).toEqual([
    ...league.teams,
    { number: 3, name: "Cats" },
  ]);
  expect(given(decideNewMember(league, { name: "Mo" })).members).toEqual([
    ...league.members,
    { number: 13, name: "Mo" },
  ]);
});

test("only what is given changes", () => {
  expect(given(decideLeagueChange(league, { name: "Monday" }))).toEqual({ ...league, name: "Monday" });
  expect(given(decideTeamChange(league, 2, { name: "Wasps" })).teams).toEqual([
    league.teams[0],
    { number: 2, name: "Wasps" },
  ]);
  const [ann, ...others] = league.members;
  expect(given(decideMemberChange(league, 1, { team: 2 })).members).toEqual([{ ...ann, team: 2 }, ...others]);
});

test("new rules replace all of the old", () => {
  const changed = given(decideLeagueChange(league, { rules: { teamSize: 1, games: 2 } }));
  expect(changed).toMatchObject({ name: league.name, rules: { games: 2, blindPenalty: 10 } });
});

test("rules that clash are refused, at the founding or later", () => {
  const rules = { teamSize: 1, games: 1, legalLineup: 2 };
  for (const ruling of [founded({ rules }), decideLeagueChange(league, { rules })])
    expect(ruling.detail).toMatch(/legal lineup of 2/);
});

test("a member whose team is cleared is a substitute", () => {
  const [ann] = given(decideMemberChange(league, 1, { clear: ["team", "bowlerId"] })).members;
  expect(ann).toEqual({ number: 1, name: "Ann", enteringAverage: 150 });
});

test.each([
  [{ team: 2, clear: ["team"] }, "team is both given and cleared."],
  [{ team: 3 }, "Bob is given team 3, and the league has 2."],
  [{ carriedIn: { pins: 601, games: 2 } }, "Bob cannot carry in 601 pins from 2 games."],
  [{ bowlerId: "ann" }, "Ann and Bob cannot be the same regular."],
])("a member cannot be given %j", (changes, detail) => {
  expect(decideMemberChange(league, 2, changes)).toEqual(refusal("invalid-request", detail));
});

test("a member may carry in perfect games", () => {
  expect(decideMemberChange(league, 2, { carriedIn: { pins: 600, games: 2 } }).ok).toBe(true);
});

test("a team or member that is not there cannot change", () => {
  expect(decideTeamChange(league, 3, {})).toEqual(
    refusal("not-found", "There is no team 3. The league has 2."),
  );
  expect(decideMemberChange(league, 13, {})).toEqual(
    refusal("not-found", "There is no member 13. The league has 12."),
  );
});

test("the league, its teams and its members all need names", () => {
  for (const fields of [{ name: "" }, { teams: named(1, "") }, { members: named(1, "") }])
    expect(founded(fields)).toMatchObject({ ok: false, code: "invalid-request" });
});

test("a league has room for 100 teams and 1,000 members with the longest plain names, and no more", () => {
  const name = "🎳".repeat(40);
  const full = given(founded({ teams: named(100, name), members: named(1000, name) }));
  const tooMany = refusal("invalid-request", "A league has at most 100 teams and 1000 members.");
  expect(decideNewTeam(full, { name })).toEqual(tooMany);
  expect(decideNewMember(full, { name })).toEqual(tooMany);
});

test("names that would not fit in storage together are refused", () => {
  expect(founded({ members: named(300, "👨‍👩‍👧‍👦".repeat(40)) })).toEqual(
    refusal("invalid-request", "A league's names may come to 200 KB. Shorten some."),
  );
});
