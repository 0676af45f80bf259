// Reading a league's totals from a spreadsheet, and putting them on the teams' cards.

import { expect, test } from "vitest";
import { readLeagueScores } from "../../clients/files/league-scores/scores.ts";
import { textStandings } from "../../clients/terminal/standings.ts";
import { withImported } from "../../clients/web/league/score-entry/imported-lines.ts";
import { csvStandings, decideSchedule, judgeLeague, standingsOf } from "../../domain/index.ts";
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

const read = (file, choices = {}) => readLeagueScores(new Blob([file]), LEAGUE, 1, choices);

/** Reads the file, and returns each team's night as "week team: line, line". */
async function teamsIn(file, choices = {}) {
  const game = ({ member, total, blind, vacant }) =>
    `${LEAGUE.members[member - 1]?.name.slice(0, 3) ?? ""}${blind ? "B" : vacant ? "V" : (total ?? "-")}`;
  return (await read(file, choices)).teams.map(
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
  ["the number first in a game's heading", "Name,1G,2G,Total\nAnn Lee,150,160,310\nBo,170,180,350"],
  ["a surname beside a name", "Name,Surname,G1,G2\nAnn,Lee,150,160\nBo,,170,180"],
  ["the team's name over the names", "Splitters,1,2,Total\nAnn Lee,150,160,310\nBo,170,180,350\n,320,340,660"],
  ["a total with handicap", "Name,G1,G2,Hdcp,Total\nAnn Lee,150,160,40,390\nBo,170,180,0,350"],
  ["a series' handicap", "Name,Gm1,Gm2,SS,HCP,HS\nAnn Lee,150,160,310,80,390\nBo,170,180,350,41,391"],
  [
    "columns that the games explain",
    "Name,G1,G2,Schnitt,G1 Hcp,Lane\nAnn Lee,150,160,155,190,41\nBo,170,180,175,180,41",
  ],
  [
    "a team's sums and worded footers",
    "Bowler,G1,G2\nAnn Lee,150,160\nBo,170,180\nScratch,320,340\nHandicap,45,45\nSplitters total,365,385\n" +
      "Average per game:,160,170\nPoints,1,2\nThanks all,see you next week\nPrinted,3,2032",
  ],
  [
    "Pinfall's own results",
    "Splitters\n3 points\nBowler\tG1\tG2\tTotal\nAnn Lee avg\u00a0150 · hcp\u00a045\t150\t160\t310\n" +
      "Bo avg\u00a0200 · hcp\u00a00\t170\t180\t350\nScratch\t320\t340\t660\nTeam\t365\t385\t750\nTeam's points\t1\t1\t1",
  ],
  [
    "a row for each game",
    "Bowler name,Scratch,Game number,Team name\nAnn Lee,150,1,Splitters\nAnn Lee,160,2,Splitters\nBo,170,1,Splitters\nBo,180,2,Splitters\n",
  ],
  [
    "games in any order, one twice",
    "Game,Player,Score\n2,Ann Lee,160\nGame 1,Bo,170\n1,Ann Lee,150\n2,Bo,180\n1,Bo,170",
  ],
  [
    "scratch beside a score with handicap",
    "Name,Game #,Score,Hdcp,Scratch\nAnn Lee,1,190,40,150\nBo,1,175,5,170\nAnn Lee,2,200,40,160\nBo,2,185,5,180",
  ],
  [
    "scores headed Game",
    "Bowler,Game,Hdcp,Total\nAnn Lee,150,40,190\nAnn Lee,160,40,200\nBo,170,5,175\nBo,180,5,185",
  ],
  [
    "rows of games with a running series, totals and frames",
    "Name,Game,1,2,9,10,Score,Series\nAnn Lee,1,9,18,130,150,150,150\nAnn Lee,2,8,28,140,160,160,310\n" +
      "Ann Lee,Total,,,,,310,\nBo,1,20,40,150,170,170,170\nBo,2,9,39,160,180,180,350",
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
  ["Bo,absent,", "BoB BoB"],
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
  [
    "Date,Name,Game,Score\n2/10/2032 19:05,Bo,2,160\n2/3/2032 19:01,Bo,1,150\n2/10/2032 18:30,Bo,1,140",
    ["1 1: Bo150 -", "2 1: Bo140 Bo160"],
  ],
  ["Name,G1,G2,SS,Total\nBo,130,130,0,300\nCy,130,130,260,300", ["1 1: BoB BoB", "1 2: Cy130 Cy130"]],
  ["Name,Game,Score,Blind\nBo,1,140,Y\nBo,2,150,N", ["1 1: BoB Bo150"]],
  ["Name,G1,G2,\nBo,140,140,Absent\nCy,150,160,", ["1 1: BoB BoB", "1 2: Cy150 Cy160"]],
  ["Team,Name,Game,Score\n1,Vacant,1,120\n1,Vacant,1,120\n1,Vacant,2,120\n1,Vacant,2,120", ["1 1: V V, V V"]],
  [
    "Team,Name,Game,Score\n1,Zoe,2,99\n1,Ann Lee,1,150\n1,Ann Lee,2,160\n1,Bo,1,170",
    ["1 1: Bo170 Zoë99, Ann150 Ann160"],
  ],
  ["Turkeys,G1,G2\nZoe,99,98\nHams,G1,G2\nBo,150,160", ["1 2: Zoë99 Zoë98", "1 3: Bo150 Bo160"]],
])("%j says its weeks and teams", async (file, teams) => expect(await teamsIn(file)).toEqual(teams));

test.each([
  ["Name,G1\nAnn,150\nBoo,1", /Line 2: Nobody .* called Ann\..*\nLine 3: Nobody .* called Boo/],
  ["Name,G1\nJo,150", /2 members are called Jo/],
  ["Name,G1\nBo,150\nZoe,150\nCy,150", /Line 3: It is not clear which team Zoë is on/],
  ["Name,G1\nBlind,150", /needs the name of whoever was absent/],
  ["Name,G1\nBo,301", /301 is not a total/],
  ["Name,G1,G2\nBo,0,150", /0 may mean no game/],
  ["Name,G1,G2,G3\nBo,1,2,3", /game 3, and the league bowls 2/],
  ["Name,G1\nBo,150\nbo,160", /Line 3: Bo has two rows for Splitters in week 1/],
  ["Team,Name,G1\n1,Bo,150\n1,Cy,150\n1,Di,150", /3 rows for Splitters in week 1, and 2 places/],
  ["Team,Name,G1\nPins,Bo,150", /no team Pins/],
  ["Team,Name,G1\n1,Bo,150\n2,Cy,150\n,Zoe,150\n3,Ed,150", /not clear which team Zoë is on/],
  ["Week,Name,G1\n2,Bo,150\n3,Bo,150\n,Cy,150", /Line 4: This row has no week or date/],
  ["Week,Name,G1\n9,Bo,150", /no week 9/],
  ["Date,Name,G1\n2/3/2032,Bo,150", /may be week 5 or week 1/],
  ["Date,Name,G1\n2032-02-04,Bo,150", /does not bowl on 2032-02-04/],
  ["Dues,paid", /No row has the headings/],
  ["Name,G1,G2,Series\nBo,150,160,310\nCy,150,160,320", /^Line 3: The games come to 310, but “Series” has 320/],
  ["Name,G1,G2,Hcp,Total\nBo,150,160,20,350\nCy,150,160,20,352", /^Line 3: .* handicap does not explain/],
  ["Name,G1,G2,Hcp,Scratch\nBo,170,180,20,310", /seem to include the handicap/],
  ["Name,G1,G2,SS\nBo,140,160,160", /If a game was a blind, write B/],
  ["Name,G1,G2,Status\nBo,140,160,absent", /marked absent, but its scores differ/],
  ["Name,Game,Score\nBo,1,150\nBo,1,160", /^Line 3: Bo has two scores for game 1 in week 1/],
  ["Name,Game,Score\nBo,3,150", /game 3, and the league bowls 2/],
  ["Name,Game,Score\nBo,1,150\nBo,,160", /^Line 3: This row has no game's number/],
  ["Name,Game,Score,Series\nBo,1,150,310", /The games come to 150, but “Series” has 310/],
  ["Name,Score\nBo,250", /not clear which this is/],
  ["Bo,150,160\n".repeat(10_001), /over 10,000 rows/],
  ["Name,G1\n", /no scores/],
])("%j is refused", (file, message) => expect(read(file)).rejects.toThrow(message));

test("what is assumed, repeated or missing is said", async () => {
  const file = "Name,Game,Score,Total\nAnn Lee,1,150,190\nBo,1,170,175\nBo,1,170,175\nBo,2,180,185";
  expect((await read(file)).notes).toEqual([
    "Line 1: “Total” is taken to include a handicap.",
    "Line 2: A score is missing in game 2 for Splitters in week 1.",
    "Line 4: This repeats line 3, and is counted once.",
  ]);
});

// Each case has the file, the meanings that the question proposes, the answer, and the result.
test.each([
  [
    "Name,G1,G2,Base,G1,G2\nBo,150,160,200,190,200",
    "name,,,,,",
    "name,game 1,game 2,ignore,ignore,ignore",
    ["1 1: Bo150 Bo160"],
  ],
  ["Name,G1,Zweites\nBo,150,160", "name,game 1,", "name,game 1,game 2", ["1 1: Bo150 Bo160"]],
  ["Name,,G1\nAnn,Lee,150", "name,,game 1", "first name,last name,game 1", ["1 1: Ann150 -"]],
  [
    "Name,G1,G2,Total\nBo,150,160,4211",
    "name,game 1,game 2,",
    "name,game 1,game 2,ignore",
    ["1 1: Bo150 Bo160"],
  ],
  ["Name,Game,Handicap score\nBo,1,190", "name,game number,", "name,game number,score", ["1 1: Bo190 -"]],
  ["Name,G1,Game\nBo,150,160", "name,game 1,", "name,game 1,game 2", ["1 1: Bo150 Bo160"]],
  ["Bo,155,150,160", "name,,,", "name,ignore,game 1,game 2", ["1 1: Bo150 Bo160"]],
  ["Week 2\nWer,Erstes,Zweites\nBo,150,160", "name,,", "name,game 1,game 2", ["2 1: Bo150 Bo160"]],
  [
    "Name,Game,Hcp,Total\nBo,1,20,170",
    "name,game number,handicap,",
    "name,game number,handicap,score",
    ["1 1: Bo170 -"],
  ],
  [
    'Team,Player,Game,Hdcp,Total\n1,"LEE, ANN",Game 1,63,204\n1,Bo,Game 1,,226\n1,"LEE, ANN",Game 2,63,343\n1,Bo,Game 2,36,B',
    "team,name,game number,handicap,",
    "team,name,game number,handicap,total",
    ["1 1: Ann141 Ann280, Bo226 BoB"],
  ],
  [
    "Liga;Woche 1\nEfternamn;Förnamn;Första;Andra\nLee;Ann;150;160\nEfternamn;Förnamn;Första;Andra\n;Bo;170;180",
    ",name,,",
    "last name,first name,game 1,game 2",
    ["1 1: Ann150 Ann160, Bo170 Bo180"],
  ],
  [
    "Mannschaft;Nachname;Vorname;Spiel 1;Spiel 2;Summe\nSplitters;Lee;Ann;150;160;310",
    ",,,game 1,game 2,ignore",
    "team,last name,first name,game 1,game 2,series",
    ["1 1: Ann150 Ann160"],
  ],
  [
    "Week 3\nSplitters,,,,,Turkeys\nName,G1,G2,Total,,Name,G1,G2,Total\nBo,150,160,310,,Zoe,99,98,197\nTotal,150,160,310,,Cy,170,180,350",
    "name,game 1,game 2,series,ignore,name,game 1,game 2,series",
    "name,game 1,game 2,series,ignore,name,game 1,game 2,series",
    ["3 1: Bo150 Bo160", "3 2: Zoë99 Zoë98, Cy170 Cy180"],
  ],
])("%j gets a question", async (file, proposed, meanings, teams) => {
  expect((await read(file).catch((question) => question)).table?.meanings.join()).toBe(proposed);
  const columns = meanings.split(",").map((meaning, at) => `column ${at + 1}=${meaning}`);
  expect(await teamsIn(file, { columns: columns.join() })).toEqual(teams);
});

test.each([
  ["Bo,1,20,170", "ignore", /needs one “Total with handicap” and one “Handicap”/],
  ["Bo,1,200,170", "handicap", /^Line 2: 170 less 200 is not a total/],
])("the total in %s cannot give a scratch score", (row, third, message) => {
  const columns = `column 1=name,column 2=game number,column 3=${third},column 4=total`;
  return expect(read(`Name,Game,Hcp,Total\n${row}`, { columns })).rejects.toThrow(message);
});

test("Pinfall's own standings are not taken for a night's scores", async () => {
  const standings = standingsOf(LEAGUE, []);
  const members = standings.members.map((member) => ({ ...member, games: 1, pins: 150, highGame: 150 }));
  for (const write of [csvStandings, (each) => textStandings(LEAGUE, each)])
    await expect(read(write({ ...standings, members }))).rejects.toThrow(/Standings cannot be imported/);
});

test("between a workbook's sheets the user chooses, and a sheet's name may give the week", async () => {
  const sheet = (total) => [
    ["Name", "Game 1"],
    ["Bo", total],
  ];
  const workbook = workbookOf({
    Notes: [["Dues", "paid"]],
    Blank: sheet(0),
    "Week 2": sheet(150),
    "Week 3": sheet(160),
  });
  await expect(read(workbook)).rejects.toMatchObject({ options: ["Week 2", "Week 3"] });
  expect(await teamsIn(workbook, { sheet: "Week 3" })).toEqual(["3 1: Bo160 -"]);
});

async function imported(rows, card = {}) {
  const [totals] = (await read(`Name,G1,G2\nSplitters\n${rows}`)).teams;
  const { lines } = withImported({ league: LEAGUE, week: 1, team: 1, ...card }, totals);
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

test("a saved lineup keeps its order, and the day that the team bowled on stays", async () => {
  const [totals] = (await read("Name,G1,G2\nSplitters\nBo,170,180\nZoë,99,98")).teams;
  const card = { league: LEAGUE, week: 1, team: 1, lineup: [{ member: 7 }, { member: 2 }] };
  expect(withImported({ ...card, entered: { lines: [], bowledOn: "2032-02-01" } }, totals)).toMatchObject({
    lines: [{ member: 7 }, { member: 2 }],
    bowledOn: "2032-02-01",
  });
});

test("each row goes by the members, the teams and the rules of its own week", async () => {
  // From week 2 the league bowls one game, Bo is a Turkey, and the Jo of the Hams and Ed have left.
  const changes = { 2: { team: 2 }, 5: { left: true }, 6: { left: true } };
  const league = {
    ...LEAGUE,
    rules: { ...LEAGUE.rules, games: 1 },
    earlierRules: [{ toWeek: 1, rules: LEAGUE.rules }],
    members: LEAGUE.members.map((member) => ({
      ...member,
      ...changes[member.number],
      earlier: changes[member.number] && [{ toWeek: 1, team: member.team }],
    })),
  };
  const readRows = (rows) => readLeagueScores(new Blob([`Week,Team,Name,G1,G2\n${rows}`]), league, 2);
  const { teams, notes } = await readRows("1,Splitters,Ann Lee,150,160\n2,Hams,Jo,100,\n2,Hams,Ed,110,");
  expect(teams[1].lines).toEqual(
    [8, 6].map((member, at) => ({ member, games: [{ member, total: 100 + 10 * at }] })),
  );
  expect(notes).toContainEqual(expect.stringContaining("Ed was not in the league in week 2"));
  await expect(readRows("2,Turkeys,Bo,150,160")).rejects.toThrow("There is a game 2, and the league bowls 1.");
  const moved = await readLeagueScores(new Blob(["Week,Name,G1,G2\n1,Bo,150,160\n2,Bo,170,"]), league, 2);
  expect(moved.teams.map(({ week, team }) => [week, team])).toEqual([
    [1, 1],
    [2, 2],
  ]);
});

test("a score may be as high as the league's game allows", async () => {
  const fivePin = { ...LEAGUE, rules: { ...LEAGUE.rules, scoring: "five-pin" } };
  const file = "Name,Game 1,Game 2,Total\nAnn Lee,310,450,760\nBo,170,180,350\nTeam total,480,630,1110";
  const { teams } = await readLeagueScores(new Blob([file]), fivePin, 1, {});
  expect(teams[0].lines[0].games.map(({ total }) => total)).toEqual([310, 450]);
  await expect(read(file)).rejects.toThrow(/310/);
});
