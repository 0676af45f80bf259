// Times the readers of rosters and league scores, on the largest files that they accept and on awkward ones. The
// page runs them on its own thread, so the longest step is how long the page would not respond.

import { readLeagueScores } from "../clients/files/league-scores/scores.ts";
import { readRoster } from "../clients/files/roster/roster.ts";
import { decideSchedule, judgeLeague } from "../domain/index.ts";
import { times } from "../domain/times.ts";
import { allowed } from "../functions/problem.ts";
import type { Figures } from "./rig.ts";

const TEAMS = 100;
const TEAM_SIZE = 8;
const GAMES = 8;
const BOWLERS = TEAMS * TEAM_SIZE;
const ACCENTS = "\u0301\u0316".repeat(12_000);

const lines = (count: number, lineAt: (line: number) => string): string => times(count, lineAt).join("\n");
const inLetters = (number: number): string =>
  String(number).replace(/\d/g, (digit) => "abcdefghij".charAt(Number(digit)));
const bowler = (index: number): string => `Bowler ${inLetters(index)}`;
const team = (index: number): string => `Side ${inLetters(Math.floor(index / TEAM_SIZE))}`;
const blocks = (title: (first: number) => string, line: (index: number) => string): string =>
  lines(BOWLERS, (index) => (index % TEAM_SIZE === 0 ? `\n${title(index)}\n` : "") + line(index));

const ROSTERS: Readonly<Record<string, () => string>> = {
  "100 teams in columns": () =>
    `Team,Name,Avg,Address\n${lines(BOWLERS, (index) => `${team(index)},${bowler(index)},150,"${"Elm St, ".repeat(24)}"`)}`,
  "100 teams in blocks": () =>
    blocks(
      (first) => `${team(first)},Hcp,Avg`,
      (index) => `${bowler(index)},45,150`,
    ),
  "100 teams typed": () => blocks(team, (index) => `Lee, ${inLetters(index)} 150`),
  "196 KB of spaces": () => lines(4, () => `a${" ".repeat(49_000)}b`),
  dashes: () => lines(130, () => `a${"-".repeat(1490)}b`),
  commas: () => lines(1900, () => `a${",".repeat(99)}`),
  digits: () => lines(4, () => `a ${"1".repeat(49_000)}`),
  brackets: () => lines(4, () => "(".repeat(49_000)),
  accents: () => lines(8, () => `a${ACCENTS}`),
  "quoted rows of uneven length": () => `"a",b;c|d\te\n${lines(2990, (line) => `"${bowler(line)}"`)}`,
  "3,000 titles": () => lines(3000, (line) => `${bowler(line)}:`),
  "3,000 names": () => lines(3000, bowler),
  "1,500 rows of headings": () => lines(1500, (line) => `${bowler(line)},${",".repeat(line % 90)}Avg\nAnn`),
};

const gameRow = (row: number): string =>
  `${team(row % BOWLERS)},${bowler(row % BOWLERS)},${1 + Math.floor(row / BOWLERS)},${100 + (row % 97)},20,${120 + (row % 97)}`;
const WIDE = "Week,Name,G1,G2,G3,Series\n";

const SCORES: Readonly<Record<string, () => string>> = {
  "100 teams, a row per game": () => `Team,Name,Game,Scratch,Hcp,Total\n${lines(BOWLERS * GAMES, gameRow)}`,
  "a season, a row per bowler": () =>
    WIDE + lines(6900, (row) => `${1 + Math.floor(row / BOWLERS)},${bowler(row % BOWLERS)},150,160,170,480`),
  "unknown names": () => WIDE + lines(6900, (row) => `1,${bowler(BOWLERS + row)},150,160,170,480`),
  "vacancies with no team": () => WIDE + lines(6900, () => "1,Vacant,150,160,170,480"),
  "quoted rows of uneven length": () =>
    `Title\n${WIDE}${lines(6900, (row) => `1,"${bowler(row)}",150,160,170`)}`,
  "200 dates that are none": () => `Date,Name,G1\n${lines(200, (row) => `${row} Foo 2032,${bowler(row)},150`)}`,
  "rows of headings": () => lines(3400, (row) => `Name,${",".repeat(row % 90)}G1\n${bowler(row)},150`),
  spaces: () => WIDE + lines(330, (row) => `1,${row}${" ".repeat(1490)}b,150`),
  commas: () => WIDE + lines(10, () => ",".repeat(49_000)),
  accents: () => WIDE + lines(10, (row) => `1,${row}${ACCENTS},150`),
  "past the limit": () => "\n".repeat(10_000_000),
};

export async function leagueFiles(): Promise<Figures> {
  const founded = judgeLeague({
    name: "Largest",
    rules: { teamSize: TEAM_SIZE, games: GAMES },
    teams: times(TEAMS, (index) => ({ name: team(index * TEAM_SIZE) })),
    members: times(BOWLERS, (index) => ({ name: bowler(index), team: 1 + Math.floor(index / TEAM_SIZE) })),
  });
  const league = allowed(decideSchedule(allowed(founded), { firstDate: "2032-02-03", weeks: 20 }));
  const figures: Figures = {};
  for (const [kind, make] of Object.entries(ROSTERS))
    figures[`roster, ${kind}`] = await timed(make(), async (text) => readRoster(text, TEAM_SIZE));
  for (const [kind, make] of Object.entries(SCORES))
    figures[`league scores, ${kind}`] = await timed(make(), (text) =>
      readLeagueScores(new Blob([text]), league, 1),
    );
  return figures;
}

async function timed(
  text: string,
  read: (text: string) => Promise<{ teams: readonly unknown[] }>,
): Promise<string> {
  const marks = [performance.now()];
  const timer = setInterval(() => marks.push(performance.now()));
  const outcome = await read(text).then(
    ({ teams }) => `${teams.length} teams`,
    (error: Error) => error.message.replace(/\s+/g, " ").slice(0, 50),
  );
  clearInterval(timer);
  const steps = marks.map((mark, index) => (marks[index + 1] ?? performance.now()) - mark);
  const [whole, longest] = [steps.reduce((sum, step) => sum + step), Math.max(...steps)].map(Math.round);
  return `${whole} ms for ${Math.round(text.length / 1000)} KB, longest step ${longest} ms. ${outcome}`;
}
