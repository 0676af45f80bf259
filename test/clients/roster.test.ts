// Reading a league's roster, in the various forms that secretaries write it.

import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { readRosterSheets } from "../../clients/files/roster/file.ts";
import { readRoster } from "../../clients/files/roster/roster.ts";

/** Reads a roster, and returns it as "Team: bowler, bowler | Team: bowler | substitute". */
function read(text, teamSize = 2) {
  const { teams, members } = readRoster(text, teamSize);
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
  ["Subs:\nEd 140", "Ed 140"],
  [" \n", ""],
])("%j is %j", (text, roster) => expect(read(text)).toBe(roster));

test("in a singles league each bowler is a team", () => {
  expect(read("Ann 152\nBo\nSubs\nEd 140", 1)).toBe("Ann: Ann 152 | Bo: Bo | Ed 140");
});

test.each([
  ["Pals\nAnn,152\nBo\nCy,201\nDi,77", "Line 3, “Bo”: This could be a team or a bowler."],
  ["Ann\nBo\n\nCy\nDi", "Line 1, “Ann”: This could be a team or a bowler."],
  ["Pals\nAnn 152\nBo 98\n\nClub 300\nCy 201\nDi 77", "Line 5, “Club, 300”: This could be a team or a bowler."],
  ["Ann 152\nBo 98", "Line 1, “Ann, 152”: No team is named above this."],
  ["Lee,Ann,152\nRay,Bo,98", "It is not clear which column holds what."],
  ["Pals,Ann,152,61\nPals,Bo,98,109", "It is not clear which column holds what."],
  ["Team,Name,Avg,Book avg\nPals,Ann,152,150", "“Book avg” says the same as an earlier heading."],
  ["Team,Name\nPals,Lee, Ann", "Line 2, “Pals, Lee, Ann”: This has more columns than there are headings."],
  ["Team,Name,Avg\nPals,Ann,452", "Line 2, “Pals, Ann, 452”: An average is a number up to 300."],
  ["Team,Name,Avg\nPals,Ann,15o", "An average is a number up to 300."],
  ["Team,Name,Avg\nPals,,152", "There is an average, but no name."],
  ["Team,Who,Avg\nPals,Ann,152", "No heading says where the bowlers are."],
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
  const [{ name, text }] = await readRosterSheets(new Blob([workbook]));
  expect([name, read(text)]).toEqual(["Roster", 'Pals: Lee, Ann 152, "Bo" Ray 98 | Splits: Cy 201']);
});
