// Reading a league's totals from a spreadsheet, and putting them on the teams' cards.

import { expect, test } from "vitest";
import { readLeagueScores } from "../../clients/files/league-scores/scores.ts";
import { withImported } from "../../clients/web/league/score-entry/imported-lines.ts";
import { decideSchedule, judgeLeague } from "../../domain/index.ts";
import { allowed } from "../../functions/problem.ts";
import { workbookOf } from "../harness/workbook.ts";

const FOUNDED = judgeLeague({
  name: "Doubles",
  rules: { teamSize: 2, games: 2 },
  teams: [{ name: "Splitters" }, { name: "Turkeys" }, { name: "Hams" }],
  members: [
    ...["Ann Lee", "Bo", "Cy", "Di", "Jo", "Ed"].map((name, at) => ({ name, team: Math.floor(at / 2) + 1 })),
    { name: "Zoë" },
    { name: "Jo" },
  ],
});
// The schedule includes both 3 February and 2 March, so the date 2/3/2032 is ambiguous.
const LEAGUE = allowed(decideSchedule(allowed(FOUNDED), { firstDate: "2032-02-03", weeks: 6 }));

const read = (file, sheet = undefined) => readLeagueScores(new Blob([file]), LEAGUE, 1, sheet);

/** Reads the file, and returns each team's night as "week team: line, line". */
async function teamsIn(file, sheet = undefined) {
  const game = ({ member, total, blind, vacant }) =>
    `${LEAGUE.members[member - 1]?.name.slice(0, 3) ?? ""}${blind ? "B" : vacant ? "V" : (total ?? "-")}`;
  return (await read(file, sheet)).teams.map(
    ({ week, team, lines }) =>
      `${week} ${team}: ${lines.map(({ games }) => games.map(game).join(" ")).join(", ")}`,
  );
}

test.each([
  ["plain headings", "Name,Game 1,Game 2\nAnn Lee,150,160\nBo,170,180"],
  ["no headings", "ann lee\t150\t160\r\nBO\t170\t180\r\n"],
  [
    "a title and sums",
    "Doubles\nBowler;Avg;1;2;Total\nLee, Ann;155;150;160;310\nBo;9;170;180;350\nTeam total;;320;340",
  ],
  ["two columns for a name", "Last name,First name,G2,G1\nLee,Ann,160,150\n,Bo,180,170\nNobody,,,"],
  ["a merged team", "Team,Player,Gm 1,Gm 2\n1 - splitters,Ann Lee,150.0,160\n,Bo,170,180\n,Splitters,320,340"],
  [
    "a date",
    "Date,Name,Game #1,Game #2\n3 Feb 2032,Ann Lee,150,160\n2032-02-03T20:00-08:00,Bo,170,180\nTotal,,320,340",
  ],
])("a file with %s", async (_, file) =>
  expect(await teamsIn(file)).toEqual(["1 1: Ann150 Ann160, Bo170 Bo180"]),
);

test.each([
  ["Bo,blind,b140", "BoB BoB"],
  ["Bo,140 abs,155", "BoB Bo155"],
  ["Bo (absent),140,140", "BoB BoB"],
  ["Blind - Bo,,", "BoB BoB"],
  ["Vacant,120,120", "V V"],
  ["VACANCY,,", "V V"],
  ["Bo,150,vac", "Bo150 V"],
  ["Bo,DNB,150", "- Bo150"],
  ["zoe (sub),99,98", "Zoë99 Zoë98"],
  ["Bo,150,\nZoe,-,99", "Bo150 Zoë99"],
])("%j is the line %s", async (rows, line) => {
  const [team] = await teamsIn(`Name,G1,G2\nAnn Lee,150,160\n${rows}\nCy,1,2\nDi,3,4`);
  expect(team).toBe(`1 1: Ann150 Ann160, ${line}`);
});

test.each([
  ["Week,Name,G1\nWeek 3,Bo,150\n2,Bo,160", ["2 1: Bo160 -", "3 1: Bo150 -"]],
  ["Date,Name,G1\n2/3/2032,Bo,150\n2/10/2032,Bo,160", ["1 1: Bo150 -", "2 1: Bo160 -"]],
  ["Date,Name,G1\n2/3/2032,Bo,150\n10/2/2032,Bo,160", ["2 1: Bo160 -", "5 1: Bo150 -"]],
  ["Doubles: week 4\nName,G1\nTurkeys\nZoe,150\nBo,160", ["4 2: Zoë150 -, Bo160 -"]],
  ["Team #,Name,G1\n3,Jo,150", ["1 3: Jo150 -"]],
])("%j says its weeks and teams", async (file, teams) => expect(await teamsIn(file)).toEqual(teams));

test.each([
  ["Name,G1\nAnn,150\nBoo,1", /Line 2: Nobody .* called Ann\..*\nLine 3: Nobody .* called Boo/],
  ["Name,G1\nJo,150", /2 members are called Jo/],
  ["Name,G1\nBo,150\nZoe,150\nCy,150", /Line 3: It is not clear which team Zoë is on/],
  ["Name,G1\nBlind,150", /needs the name of whoever was absent/],
  ["Name,G1\nBo,301", /301 is not a total/],
  ["Name,G1\nBo,0", /0 may mean no game/],
  ["Name,G1,G2,G3\nBo,1,2,3", /game 3, and the league bowls 2/],
  ["Name,G1,Game 1\nBo,150,190", /Two columns are headed as game 1/],
  ["Name,G1\nBo,150\nbo,160", /Line 3: Bo has two rows for Splitters in week 1/],
  ["Team,Name,G1\n1,Bo,150\n1,Cy,150\n1,Di,150", /3 rows for Splitters in week 1, and 2 places/],
  ["Team,Name,G1\nPins,Bo,150", /no team Pins/],
  ["Team,Name,G1\n1,Bo,150\n2,Cy,150\n,Zoe,150\n3,Ed,150", /not clear which team Zoë is on/],
  ["Week,Name,G1\n2,Bo,150\n3,Bo,150\n,Cy,150", /Line 4: This row has no week or date/],
  ["Week,Name,G1\n9,Bo,150", /no week 9/],
  ["Date,Name,G1\n2/3/2032,Bo,150", /may be week 5 or week 1/],
  ["Date,Name,G1\n2032-02-04,Bo,150", /does not bowl on 2032-02-04/],
  ["Bo,155,150,160", /No row has the headings/],
  ["Name,G1\n", /no scores/],
])("%j is refused", (file, message) => expect(read(file)).rejects.toThrow(message));

test("between a workbook's sheets the user chooses, and a sheet's name may give the week", async () => {
  const sheet = (total) => [
    ["Name", "Game 1"],
    ["Bo", total],
  ];
  const workbook = workbookOf({ Notes: [["Dues", "paid"]], "Week 2": sheet(150), "Week 3": sheet(160) });
  await expect(read(workbook)).rejects.toMatchObject({ options: ["Week 2", "Week 3"] });
  expect(await teamsIn(workbook, "Week 3")).toEqual(["3 1: Bo160 -"]);
});

async function imported(rows, card = {}) {
  const [totals] = (await read(`Name,G1,G2\nSplitters\n${rows}`)).teams;
  const { lines } = withImported({ league: LEAGUE, team: 1, ...card }, totals);
  return lines.map(({ member, games }) => [member, ...games.map(({ total }) => total)]);
}

test("a whole team takes the file's order, unless it has scores, and the lanes keep what they have", async () => {
  const rows = "Bo,170,180\nAnn Lee,150,160";
  expect(await imported(rows)).toEqual([
    [2, 170, 180],
    [1, 150, 160],
  ]);
  const bowled = {
    lines: [
      { member: 1, games: [{ total: 150 }] },
      { member: 2, games: [{ total: 171 }] },
    ],
  };
  expect(await imported(rows, { bowled })).toEqual([
    [1, undefined, 160],
    [2, 170, 180],
  ]);
});

test("a substitute who could be in either place is not put in", () =>
  expect(imported("Zoe,99,98")).rejects.toThrow(/whose place Zoë takes/));
