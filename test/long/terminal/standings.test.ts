// The `standings` command.

import { beforeAll, expect, test } from "vitest";
import { PinfallClient } from "../../../clients/client/index.ts";
import { pinfall } from "../../harness/child.ts";
import { useApi } from "../../harness/service.ts";

const api = useApi();
const singles = { id: "", link: "" };

beforeAll(async () => {
  const { leagues } = new PinfallClient({ url: api.url() });
  const league = await leagues.create({
    name: "Tuesday Singles",
    rules: { teamSize: 1, games: 1, handicap: { basis: 200, percent: 100 } },
    teams: [{ name: "=Splits" }, { name: "ボウリング" }],
    members: [
      { name: "Mei" },
      { name: "山田太郎", team: 2, enteringAverage: 180 },
      { name: "Zoë", team: 1, enteringAverage: 150 },
    ],
  });
  // Week 3 is still to come.
  const firstDate = new Date(Date.now() - 10 * 86_400_000).toISOString().slice(0, 10);
  await leagues.setSchedule(league, { firstDate, weeks: 3 });
  for (const [week, team, member, total] of [
    [1, 1, 3, 160],
    [1, 2, 2, 170],
    [2, 1, 3, 100],
    [2, 2, 2, 201],
  ])
    await leagues.setScores(league, { week, team }, { lines: [{ member, games: [{ total }] }] });
  Object.assign(singles, { id: league.id, league, link: `${api.url()}/#/leagues/${league.id}/weeks/1` });
});

test("a link is enough, and wide characters line up", async () => {
  const { code, stdout } = await pinfall(["standings", ` ${singles.link} `]);
  expect(code).toBe(0);
  expect(stdout.split("\n")).toEqual([
    "Tuesday Singles: after week 2",
    "",
    "Place  Team        Won  Lost  Pins  With handicap",
    "    1  ボウリング    2     2   371            421",
    "    2  =Splits       2     2   260            350",
    "",
    "Team          Bowler    Pins  Games  Average  Handicap",
    "=Splits       Zoë        260      2      130        70",
    "ボウリング    山田太郎   371      2      185        15",
    "(substitute)  Mei          0      0        -         -",
    "",
  ]);
});

test("--from and --to choose the weeks", async () => {
  const first = await pinfall(["standings", singles.id, "--url", api.url(), "--to", "1"]);
  expect(first.stdout).toMatch(/after week 1\n.* 1 {2}=Splits +2 +0 +160 +210\n/s);
  const second = await pinfall(["standings", singles.link, "--from", "2"]);
  expect(second.stdout).toMatch(/weeks 2 to 2\n.* 1 {2}ボウリング +2 +0 +201 +231\n/s);
});

test("--csv writes what the API serves, with names as text", async () => {
  const { stdout } = await pinfall(["standings", singles.link, "--csv", "--to", "1"]);
  const served = await fetch(`${api.url()}/v1/leagues/${singles.id}/standings?format=csv&to=1`);
  expect(stdout).toBe(`\ufeff${await served.text()}`);
  expect(stdout).toContain("team,1,'=Splits,,1,2,0,160,210,");
});

test.each([
  [["a", "--from", "0"], "from 1 to 60"],
  [["a", "--to", "last"], "from 0 to 60"],
  [["a", "--from", "3", "--to", "2"], "--from 3 is after --to 2."],
  [["http://127.0.0.1/#/games/a"], "Give a league's id"],
  [["unknown"], "league"],
])("%j is refused: %s", async (args, message) => {
  const { code, stdout, stderr } = await pinfall(["standings", ...args, "--url", api.url()]);
  expect([code, stdout]).toEqual([1, ""]);
  expect(stderr).toContain(message);
});

test("a score that is bowled ahead moves neither the heading nor its figures, and an earlier week keeps its rules and bowlers", async () => {
  const { leagues } = new PinfallClient({ url: api.url() });
  const { league, link } = singles;
  const before = await pinfall(["standings", link, "--to", "1"]);
  const soFar = await pinfall(["standings", link]);
  await leagues.setScores(league, { week: 3, team: 1 }, { lines: [{ member: 3, games: [{ total: 99 }] }] });
  await leagues.changeMember(league, 2, { left: true, fromWeek: 3 });
  await leagues.change(league, { rules: { teamSize: 1, games: 1 }, fromWeek: 3 });
  expect((await pinfall(["standings", link])).stdout).toBe(soFar.stdout);
  expect((await pinfall(["standings", link, "--to", "3"])).stdout).toMatch(
    /up to week 3\n.*\n\(left\) +山田太郎 +371 +2 +185\n$/s,
  );
  expect((await pinfall(["standings", link, "--to", "1"])).stdout).toBe(before.stdout);
});
