// Reading a league's roster, in the various forms that secretaries write it.

import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { readRosterSheets } from "../../clients/files/roster/file.ts";
import { readRoster } from "../../clients/files/roster/roster.ts";
import { textStandings } from "../../clients/terminal/standings.ts";
import { csvStandings, judgeLeague, standingsOf } from "../../domain/index.ts";
import { allowed } from "../../functions/problem.ts";
import { workbookOf } from "../harness/workbook.ts";

/** Reads a roster, and returns it as "Team: bowler, bowler | Team: bowler | substitute". */
function read(text, teamSize = 2, columns = undefined) {
  const { teams, members } = readRoster(text, teamSize, columns);
  const on = (number) =>
    members
      .filter(({ team }) => team === number)
      .map(({ name, enteringAverage }) => [name, enteringAverage].join(" ").trim());
  return [...teams.map(({ name }, at) => `${name}: ${on(at + 1).join(", ")}`), ...on(undefined)].join(" | ");
}

const ROSTER = "Pin Pals: Ann Lee 152, Bo Ray 98 | Splits: Cy Orr 201, Di Fox | Ed Poe 140";

test.each([
  [
    "headings",
    "Team,Name,Average\nPin Pals,Ann Lee,152\nPin Pals,Bo Ray,98\nSplits,Cy Orr,201\nSplits,Di Fox,\n,Ed Poe,140",
  ],
  [
    "another order, and untidy",
    "AVG ; Bowler ; Team name\r\n152,7;Ann  Lee;Pin Pals\r\nbk98;Bo Ray;pin pals\r\n\r\n201;Cy Orr;Splits\r\nn/a;Di Fox;Splits\r\n140;Ed Poe;Subs",
  ],
  [
    "a title, split names and a column of substitutes",
    "Monday Mixed\nFirst\tLast\tTeam\tBook avg\tSub?\tPhone\nAnn\tLee\tPin Pals\t152\tno\t555\nBo\tRay\tPin Pals\t98\nCy\tOrr\tSplits\t201\nDi\tFox\tSplits\t0\nEd\tPoe\tSplits\t140\tyes",
  ],
  [
    "teams' numbers",
    "Team #,Team,Name,Avg\n2,Splits,Cy Orr,201\n2,Splits,Di Fox,\n1,Pin Pals,Ann Lee,152\n1,Pin Pals,Bo Ray,98\n0,,Ed Poe,140",
  ],
  [
    "merged cells",
    "Team,Name,Avg\nPin Pals,Ann Lee,152\n,Bo Ray,98\n,Total,250\nSplits,Cy Orr,201\n,Di Fox\n,Vacant,120\nSubs,Ed Poe,140",
  ],
  [
    "no headings",
    "Pin Pals\tAnn Lee\t152\nPin Pals\tBo Ray\t98\nSplits\tCy Orr\t201\nSplits\tDi Fox\nSub\tEd Poe\t140",
  ],
  [
    "no headings, and the team last",
    "Ann Lee,152,Pin Pals\nBo Ray,98,Pin Pals\nCy Orr,201,Splits\nDi Fox,,Splits\nEd Poe,140",
  ],
  [
    "teams above, parted by empty lines",
    "Monday Mixed\n\nPin Pals\nAnn Lee 152\nBo Ray - 98\n\nSplits\nCy Orr (201)\nDi Fox\n\nSubs\nEd Poe 140",
  ],
  [
    "teams above, with colons",
    "Pin Pals:\n1. Ann Lee 152\n2. Bo Ray 98\nSplits:\n1. Cy Orr 201\n2. Di Fox\nEd Poe (sub) 140",
  ],
  [
    "numbered teams above",
    "Team 2 - Splits\nCy Orr,201\nDi Fox\nTeam 1: Pin Pals\nAnn Lee,152\nBo Ray,98\nEd Poe,140,sub",
  ],
  [
    "teams above headings of their own",
    "Pin Pals\nName,Avg\nAnn Lee,152\nBo Ray,98\n\nSplits\nName,Avg\nCy Orr,201\nDi Fox,\n\nSubstitutes\nName,Avg\nEd Poe,140",
  ],
  [
    "teams above, a column to the left",
    "Pin Pals\n\tAnn Lee\t152\n\tBo Ray\t98\nSplits\n\tCy Orr\t201\n\tDi Fox\nSubs\n\tEd Poe\t140",
  ],
  [
    "German headings",
    "Mannschaft;Nachname;Vorname;Schnitt\nPin Pals;Lee;Ann;152,7\nPin Pals;Ray;Bo;98\nSplits;Orr;Cy;201\nSplits;Fox;Di;\n;Poe;Ed;140",
  ],
  ["a team on each line", "Pin Pals: Ann Lee 152, Bo Ray 98\nSplits: Cy Orr 201, Di Fox\nSubs: Ed Poe 140"],
  [
    "a team on each line, untidily",
    "Monday Mixed\n\nTeam 2: Splits: Cy Orr (201) and Di Fox\nTeam 1: Pin Pals: Ann Lee (C), 152, Bo Ray: 98, Ed Poe 140 (sub)",
  ],
  [
    "a team on some lines",
    "Pin Pals - Ann Lee 152; Bo Ray 98\nTeam 2: Splits\nCy Orr, 201\nDi Fox\nSubs:\nEd Poe 140",
  ],
  [
    "remarks in a typed list",
    "Pin Pals:\nAnn Lee (C) 152 555-1234\nBo Ray 98, bo@example.com\nSplits:\nCy Orr 201, captain\nDi Fox (555) 123-4567\nEd Poe (sub) 140",
  ],
  [
    "remarks under headings",
    "Team,Name,Avg\nPin Pals,Ann Lee (captain),152\nPin Pals,Bo Ray 555.123.4567,98\nSplits,Cy Orr - Capt.,201\nSplits,Di Fox [c],\nSplits,Ed Poe (sub) 555-1234,140",
  ],
])("a roster is read with %s", (_, text) => expect(read(text)).toBe(ROSTER));

test.each([
  ["Pals\nAnn,152\nBo,98\nSplits\nCy,201\nDi,77", "Pals: Ann 152, Bo 98 | Splits: Cy 201, Di 77"],
  ["Pals\nAnn\nBo\n\nSplits\nCy\nDi", "Pals: Ann, Bo | Splits: Cy, Di"],
  ["Club 300:\nAnn 152\nLucky 13:", "Club 300: Ann 152 | Lucky 13: "],
  ["2,Cy,201\n2,Di,77\n1,Ann,152\n1,Bo,98", "Team 1: Ann 152, Bo 98 | Team 2: Cy 201, Di 77"],
  ["Pals\tLee, Ann\nPals\tRay, Bo", "Pals: Lee, Ann, Ray, Bo"],
  ["Monday Mixed\n\nPlayers,Ann,152\nPlayers,Bo,98\nPlayers,Cy,77", "Players: Ann 152, Bo 98, Cy 77"],
  ["Team,Name\nPlayers,Ann", "Players: Ann"],
  ["Pals\nAnn 152\n\nPlayers\nBo 98", "Pals: Ann 152 | Players: Bo 98"],
  ["Pals:\n-----\nAnn 152\n=====\nTotal 152", "Pals: Ann 152"],
  [
    "The Pins\nAnn 152\nBo 98\nHigh Average\nCy 201\nDi 77",
    "The Pins: Ann 152, Bo 98 | High Average: Cy 201, Di 77",
  ],
  ["Pals:\nMax Best 152\nLow 98", "Pals: Max Best 152, Low 98"],
  ["Monday\nName,Avg\nPals:\nAnn,152\nBo\nName,Avg\nOwls:\nDi,77", "Pals: Ann 152, Bo | Owls: Di 77"],
  [
    "Pals,Avg\nAnn,152\nBo,98\nPals,250\nCy,Avg\nDi,77\nEd,88\nCy,120\nTeam,285",
    "Pals: Ann 152, Bo 98 | Cy: Di 77, Ed 88, Cy 120",
  ],
  ["Pals\nName,Book\nAnn,152\nBlind,120\nSubs,Book\nEd,140", "Pals: Ann 152 | Ed 140"],
  ["Subs:\nEd 140", "Ed 140"],
  ["Équipe;Nom;Prénom\nPals;Lee;Ann", "Pals: Ann Lee"],
  ["Pals: Ann, Bo\nOwls: Cy & Di", "Pals: Ann, Bo | Owls: Cy, Di"],
  ["League: Monday, Mixed\nPals:\tAnn\t152\tBo\t98", "Pals: Ann 152, Bo 98"],
  ["Pals:\nAnn 152, Bo 98", "Pals: Ann 152, Bo 98"],
  ["Pals: Lee, Ann 152, Ray, Bo 98", "Pals: Lee, Ann 152, Ray, Bo 98"],
  ["Club 300: Al Fox, Jr. 152, Bo 98.", "Club 300: Al Fox, Jr. 152, Bo 98"],
  ["Team 1: Ann and Bo\nAnn: 152\nBo: 98", "Ann and Bo: Ann 152, Bo 98"],
  ["Juniors (C):\nCaptain Kirk 152\nAnn (B) 98", "Juniors (C): Captain Kirk 152, Ann (B) 98"],
  [" \n", ""],
])("%j is %j", (text, roster) => expect(read(text)).toBe(roster));

test.each([
  "555-1234",
  "(212) 555-1234",
  "212 555 1234",
  "1-212-555-1234",
  "+1 212 555 1234",
  "2125551234",
  "tel. 07700 900123",
  "06 12 34 56 78",
  "+33 6 12 34 56 78",
  "+44 7700 900 123",
  "0171/1234567",
  "(555-1234)",
  "<ann@example.com>",
  "(Captain)",
])("%s is no part of a name or an average", (remark) => {
  for (const bowler of [`Ann ${remark} 152`, `Ann 152 ${remark}`, `Ann, 152, ${remark}`])
    for (const text of [`Pals:\n${bowler}`, `Pals: ${bowler}`]) expect(read(text), text).toBe("Pals: Ann 152");
  expect(read(`Pals:\nAnn - ${remark}`)).toBe("Pals: Ann");
});

const BLOCKS = "Pin Pals: Marta Quill 170, Owen Birch 150 | Gutter Gang: Tess Vale 130, Hugo Marsh 190";

test.each([
  [
    "no heading over the names",
    "Pin Pals\n,Hcp,Avg\nMarta Quill,27,170\nOwen Birch,45,150\n\nGutter Gang\n,Hcp,Avg\nTess Vale,63,130\nHugo Marsh,9,190\n",
  ],
  [
    "the team's name over the names",
    "Monday Mixed\nPin Pals,Avg,Hcp\nMarta Quill,170,27\nOwen Birch,150,45\nGutter Gang,Avg,Hcp\nTess Vale,130,63\nHugo Marsh,190,9",
  ],
  [
    "numbered titles out of order, and totals",
    "Team 4 - Gutter Gang,Avg\nTess Vale,130\nHugo Marsh,190\nTeam average,160\nTeam 3 - Pin Pals,Avg\nMarta Quill,170\nOwen Birch,150\nPin Pals total,320",
  ],
  [
    "first and last names, and sums with no label",
    "Pin Pals\nFirst,Last,Hcp,Avg\nMarta,Quill,27,170\nOwen,Birch,45,150\n,,72,320\nGutter Gang\nFirst,Last,Hcp,Avg\nTess,Vale,63,130\nHugo,Marsh,9,190\n,,72,320",
  ],
  [
    "numbered bowlers, and lanes beside the titles",
    "Team 1,Pin Pals,Lane 5\n#,Name,Avg\n1,Marta Quill,170\n2,Owen Birch,150\n3,,\nTeam 2,Gutter Gang,Lane 6\n#,Name,Avg\n1,Tess Vale,130\n2,Hugo Marsh,190\n3,,\nPrinted 3 Feb 2032",
  ],
  [
    "the team's name to the left of the headings",
    "Pin Pals,Name,Avg\n,Marta Quill,170\n,Owen Birch,150\nGutter Gang,Name,Avg\n,Tess Vale,130\n,Hugo Marsh,190",
  ],
  [
    "columns that change places",
    "Pin Pals\nName,Hcp,Avg\nMarta Quill,27,170\nOwen Birch,45,150\nGutter Gang\nName,Avg,Hcp\nTess Vale,130,63\nHugo Marsh,190,9",
  ],
  [
    "one row of headings, and titles to the left",
    "No,Name,Surname,Avg,Total\n1 - Pin Pals\n1,Marta,Quill,170,510\n2,Owen,Birch,150,450\n2 - Gutter Gang\n1,Tess,Vale,130,390\n2,Hugo,Marsh,190,570",
  ],
  [
    "labelled titles and no headings",
    "Team:,Pin Pals\nMarta Quill,170\nOwen Birch,150\nAverage per bowler:,160\nTeam:,Gutter Gang\nTess Vale,130\nHugo Marsh,190\n* = book average",
  ],
])("a roster in blocks is read with %s", (_, text) => expect(read(text)).toBe(BLOCKS));

test.each([
  ["Pals:\nLee, Ann 150", "Pals: Lee, Ann 150"],
  ["Pals\nLee, Ann 150\nRay, Bo 98", "Pals: Lee, Ann 150, Ray, Bo 98"],
  [
    "Pals\nLee, Ann 150\nLee, Bo 98\nOwls\nLee, Cy 77\nDi Fox 88",
    "Pals: Lee, Ann 150, Lee, Bo 98 | Owls: Lee, Cy 77, Di Fox 88",
  ],
  ["Pals:\nLee, Ann\nBo Ray, 98", "Pals: Lee, Ann, Bo Ray 98"],
  ["Pals:\nLee, B 150\nRay, E 98", "Pals: Lee, B 150, Ray, E 98"],
  ["Pals:\nLee, Ann\nRay, Bo", "Pals: Lee, Ann, Ray, Bo"],
  ["Pals:\nLee, Ann, 150\nRay, Bo 98\nCy Orr, 77", "Pals: Lee, Ann 150, Ray, Bo 98, Cy Orr 77"],
  ["Pals:\nLee, Ann\t150\nRay, Bo\t98", "Pals: Lee, Ann 150, Ray, Bo 98"],
  [
    "Pals:\nO'Neil Jr., Pat 150\nAl Fox, Sr. 98\nOrr, Cy, III 77",
    "Pals: O'Neil Jr., Pat 150, Al Fox, Sr. 98, Orr, Cy, III 77",
  ],
  ['Pals:\n1. van der Berg, Mary Jo - 150\n"Ray, Bo" 98', "Pals: van der Berg, Mary Jo 150, Ray, Bo 98"],
  ["Pals:\nLee, Ann 150\nRay, Bo (sub) 98\nSubs:\nOrr, Cy", "Pals: Lee, Ann 150 | Ray, Bo 98 | Orr, Cy"],
  ["Monday\nPals, Ann 150\nPals, Bo 98\nOwls, Cy 77\nOwls, Di 88", "Pals: Ann 150, Bo 98 | Owls: Cy 77, Di 88"],
])("a comma in %j gives %j", (text, roster) => expect(read(text)).toBe(roster));

const answer = (meanings) =>
  meanings
    .split(",")
    .map((meaning, at) => `column ${at + 1}=${meaning}`)
    .join();

function questionAbout(text, columns = undefined) {
  try {
    return readRoster(text, 2, columns);
  } catch (error) {
    return error;
  }
}

// Each case has the roster, the meanings that the question proposes, the answer, and the result.
test.each([
  ["Team,Name,Avg,Book avg\nPals,Ann,152,150", "team,name,,", "team,name,ignore,average", "Pals: Ann 150"],
  [
    "Liga\nLag;Efternamn;Förnamn;Snitt\nPals;Lee;Ann;\nPals;Ray;Bo;98,5\nLag;Efternamn;Förnamn;Snitt\nOwls;Orr;Cy;201",
    ",,,",
    "team,last name,first name,average",
    "Pals: Ann Lee, Bo Ray 98 | Owls: Cy Orr 201",
  ],
  ["Team,Kuka,Keskiarvo\nPals,Ann,152", "team,,", "team,name,average", "Pals: Ann 152"],
  ["Pals;Snitt\nAnn;152\nOwls;Snitt\nCy;201", "name,", "name,average", "Pals: Ann 152 | Owls: Cy 201"],
  ["Team,Who,Avg\nPals,Ann,152", "team,,average", "team,name,average", "Pals: Ann 152"],
  ["Team,Name,Snitt\nPals,Ann,152", "team,name,", "team,name,average", "Pals: Ann 152"],
  [
    "Team,Name,,Avg\nPals,Ann,Lee,152",
    "team,name,,average",
    "team,first name,last name,average",
    "Pals: Ann Lee 152",
  ],
  ["Pals,Ann,152,61\nPals,Bo,98,109", "team,name,,", "team,name,average,ignore", "Pals: Ann 152, Bo 98"],
  ["Pals:\nAnn,202,0\nBo,210,0\nCy,205,0", ",average,", "name,average,ignore", "Pals: Ann 202, Bo 210, Cy 205"],
  [
    "Pals\nLee, Ann 150\nLee, Bo 98",
    ",,average",
    "last name,first name,average",
    "Pals: Ann Lee 150, Bo Lee 98",
  ],
  [
    "Pals:\nAnn,Lee,150\nBo,Lee,98",
    ",,average",
    "first name,last name,average",
    "Pals: Ann Lee 150, Bo Lee 98",
  ],
  ["Pals:\nAnn, Bo\nOwls:\nCy, Di", ",", "name,ignore", "Pals: Ann | Owls: Cy"],
  [
    "Pals,,,Owls\nName,Avg,,Name,Avg\nAnn,152,,Cy,201\nBo,98,,Di,\n\nElks\nName,Avg\nEd,140",
    "name,average,ignore,name,average",
    "name,average,ignore,name,average",
    "Pals: Ann 152, Bo 98 | Owls: Cy 201, Di | Elks: Ed 140",
  ],
  [
    "Pals,Avg,Owls,Avg\nAnn,152,Cy,201\nBo,98,Di,77\nTotal,250,Ed,140",
    ",,,",
    "name,average,name,average",
    "Pals: Ann 152, Bo 98 | Owls: Cy 201, Di 77, Ed 140",
  ],
  [
    "Pals,,Owls\nAnn,152,Cy,201\nBo,98,Di,77",
    ",,,",
    "name,average,name,average",
    "Pals: Ann 152, Bo 98 | Owls: Cy 201, Di 77",
  ],
  [
    "Team,Bowler 1,Bowler 2,Avg 1,Avg 2\nPals,Ann,Bo,152,98\nOwls,Cy,,201,",
    "team,name,name,average,average",
    "team,name,name,average,average",
    "Pals: Ann 152, Bo 98 | Owls: Cy 201",
  ],
])("%j gets a question", (text, proposed, meanings, roster) => {
  expect(questionAbout(text).table?.meanings.join()).toBe(proposed);
  expect(read(text, 2, answer(meanings))).toBe(roster);
});

test.each([
  ["team,ignore,average,ignore", "Choose the column that has the bowlers' names."],
  ["team,name,average,average", "Only one column can be “Average”."],
])("the answer %s is asked for again", (meanings, problem) =>
  expect(questionAbout("Team,Name,Avg,Avg\nPals,Ann,152,150", answer(meanings)).problem).toBe(problem),
);

test("what Pinfall writes about a league gives its bowlers, teams and averages", () => {
  const league = allowed(
    judgeLeague({
      name: "Monday, Mixed",
      rules: { teamSize: 2, games: 2 },
      teams: [{ name: "=Pals" }, { name: "Split, Happens" }],
      members: [
        { name: "Lee, Ann", team: 1, enteringAverage: 152 },
        { name: "+Bo", team: 1, enteringAverage: 98 },
        { name: "Ed", enteringAverage: 140 },
        { name: "Cy", team: 2, enteringAverage: 201 },
      ],
    }),
  );
  const standings = standingsOf(league, []);
  const byPlace = { ...standings, teams: standings.teams.toReversed() };
  const bowlersTab =
    "=Pals\tPins\tGms\tAvg\tHcp\nLee, Ann\t0\t0\t152\t43\n+Bo\t0\t0\t98\t91\nSplit, Happens\tPins\tGms\tAvg\tHcp\n" +
    "Cy\t0\t0\t201\t0\nSubstitutes\tPins\tGms\tAvg\tHcp\nEd\t0\t0\t140\t54";
  for (const text of [csvStandings(byPlace), textStandings(league, byPlace), bowlersTab])
    expect(read(text)).toBe("=Pals: Lee, Ann 152, +Bo 98 | Split, Happens: Cy 201 | Ed 140");
});

test("the standings' stand-in for a new bowler does not become an entering average", () => {
  const members = [
    { name: "Ann (C)", team: 1, enteringAverage: 152 },
    { name: "Bo", team: 1 },
  ];
  const standingsWith = (rules) =>
    standingsOf(allowed(judgeLeague({ name: "Monday", rules, teams: [{ name: "Pals" }], members })), []);
  expect(read(csvStandings(standingsWith({ teamSize: 2 })))).toBe("Pals: Ann (C) 152, Bo");
  const standings = standingsWith({ teamSize: 2, unknownAverage: 111 });
  const [ann, bo] = standings.members;
  const text = csvStandings({ ...standings, members: [{ ...ann, games: 3 }, bo] });
  expect(read(text)).toBe("Pals: Ann (C) 152, Bo");
  expect(readRoster(text, 2).notes).toEqual([expect.stringContaining("left empty: Bo (111).")]);
});

test("a workbook's blank template comes after the sheet that has bowlers", async () => {
  const headings = ["No", "Team", "Name", "Avg"];
  const workbook = workbookOf({
    Blank: [headings, [1, "", "", 0]],
    Winter: [headings, [1, "Pals", "Ann", 152]],
  });
  const sheets = await readRosterSheets(new Blob([workbook]), 2);
  expect(sheets.map(({ name }) => name)).toEqual(["Winter", "Blank"]);
});

test.each([
  [Buffer.from("d0cf11e0a1b11ae10000", "hex"), /Excel 97-2003 .* save it as \.xlsx/],
  ["%PDF-1.7\nAnn 150", /cannot read a PDF or a photo/],
  [Buffer.from("ffd8ffe00010", "hex"), /cannot read a PDF or a photo/],
])("a file that cannot be opened is named for what it is (%#)", (bytes, message) =>
  expect(readRosterSheets(new Blob([bytes]), 2)).rejects.toThrow(message),
);

test("in a singles league each bowler is a team", () => {
  expect(read("Ann 152\nBo\nSubs\nEd 140", 1)).toBe("Ann: Ann 152 | Bo: Bo | Ed 140");
});

test.each([
  ["Pals\nAnn,152\nBo\nCy,201\nDi,77", "Line 3, “Bo”: This could be a team or a bowler."],
  ["Ann\nBo\n\nCy\nDi", "Line 1, “Ann”: This could be a team or a bowler."],
  ["Pals\nAnn 152\nBo 98\n\nClub 300\nCy 201\nDi 77", "Line 5, “Club, 300”: This could be a team or a bowler."],
  ["Ann 152\nBo 98", "Line 1, “Ann, 152”: No team is named above this."],
  ["Team,Name\nPals,Lee, Ann", "Line 2, “Pals, Lee, Ann”: This has more columns than there are headings."],
  ["Team,Name,Avg\nPals,Ann,452", "Line 2, “Pals, Ann, 452”: An average is a number up to 300 in ten-pin."],
  ["Team,Name,Avg\nPals,Ann,15o", "An average is a number, such as 150."],
  ["Pals,Ann,unknown\nPals,Bo,98\nPals,Cy,77", "Line 1, “Pals, Ann, unknown”: An average is a number"],
  [
    "Pals: Ann 152, Bo 98\nOwls: Cy 452, Di 77",
    "Line 2, “Cy, 452”: An average is a number up to 300 in ten-pin.",
  ],
  ["Team,Name,Avg\nPals,,152", "There is an average, but no name."],
  ["Team,Avg\nPals,152", "No heading says where the bowlers are."],
  ["#\tTeam\tWon\tLost\tPins\n1\tPals\t4\t0\t1200", "No heading says where the bowlers are."],
  [
    "Pals\nName,Avg\nAnn,152\n\nOwls\nLane five\nName,Avg\nBo,98",
    "Line 5, “Owls”: This could be a team or a bowler.",
  ],
  ["Team Spirit\nAnn 152\n\nPals\nBo 98", "Line 4, “Pals”: This could be a team or a bowler."],
  ["Team  Name  Hcp  Avg\nPals  Ann        152", "This does not have one entry under each heading."],
  ["Pals:\nAnn 152\n".repeat(1501), "too long for a roster"],
  ["Team,Name,Sub\nPals,Ann,maybe", "Write yes or no"],
  ["Team,Name\nPals,Ann\nSplits,ANN", "Line 3, “Splits, ANN”: ANN is on line 2 too."],
  [`Pals:\n${"n".repeat(41)}`, "A name has at most 40 characters."],
])("%j is refused", (text, message) => expect(() => read(text)).toThrow(message));

test("what is left out or assumed is said", () => {
  expect(readRoster("Monday Mixed\nTeam,Name,Phone\nPals,Ann,5\nPals,Bo,6\n,Ed,7", 2).notes).toEqual([
    "“Monday Mixed” is above the headings, and is left out.",
    "These columns are left out: Phone.",
    "Bowlers with no team are substitutes.",
  ]);
});

test("a workbook becomes text with its empty rows", async () => {
  const rows = [["Pals"], ["Lee, Ann", "152"], ['"Bo" Ray', "98"], [], ["Splits"], ["Cy", "201"]];
  const cell = (text, at, row) => `<c r="${"AB"[at]}${row}" t="inlineStr"><is><t>${text}</t></is></c>`;
  const xml = rows.map(
    (cells, row) => `<row r="${row + 1}">${cells.map((text, at) => cell(text, at, row + 1)).join("")}</row>`,
  );
  const relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const workbook = zipSync({
    "xl/workbook.xml": strToU8(
      `<workbook xmlns:r="${relations}"><sheets><sheet name="Roster" r:id="a"/></sheets></workbook>`,
    ),
    "xl/_rels/workbook.xml.rels": strToU8(
      `<Relationships><Relationship Id="a" Type="${relations}/worksheet" Target="worksheets/sheet1.xml"/></Relationships>`,
    ),
    "xl/worksheets/sheet1.xml": strToU8(`<worksheet><sheetData>${xml.join("")}</sheetData></worksheet>`),
  });
  const [{ name, text }] = await readRosterSheets(new Blob([workbook]), 2);
  expect([name, read(text)]).toEqual(["Roster", 'Pals: Lee, Ann 152, "Bo" Ray 98 | Splits: Cy 201']);
});

test("an average may be as high as the league's game allows", () => {
  const text = "Team,Name,Avg\nPals,Ann,305\nPals,Bo,240";
  expect(
    readRoster(text, 2, undefined, "five-pin").members.map(({ enteringAverage }) => enteringAverage),
  ).toEqual([305, 240]);
  expect(() => readRoster(text, 2, undefined, "candlepin")).toThrow(
    "Line 2, “Pals, Ann, 305”: An average is a number up to 300 in candlepin.",
  );
});
