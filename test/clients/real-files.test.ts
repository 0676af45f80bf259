// Files of games as real leagues and bowlers keep them. In these tables, " ; " is a line break.

import { describe, expect, test } from "vitest";
import { openGamesFile } from "../../clients/files/games/file.ts";
import { shortList } from "../../clients/files/messages.ts";
import { scoreboardOf } from "../../domain/bowling/scoreboard.ts";
import { csvScoresheet, textScoresheet } from "../../domain/bowling/scoresheet.ts";
import { scoreOf } from "../../domain/bowling/total-only.ts";
import { csvStandings } from "../../domain/league/standings.ts";
import { gameOf } from "../harness/rulings.ts";
import { workbookOf } from "../harness/workbook.ts";

const byPosition = (meanings) => meanings.map((meaning, index) => `column ${index + 1}=${meaning}`).join();

function open(content, answer?, choices = {}) {
  const bytes = typeof content === "string" ? Buffer.from(content.replaceAll(" ; ", "\n")) : content;
  const columns = !answer || answer.includes("=") ? answer : byPosition(answer.split(","));
  return openGamesFile(bytes, { columns, ...choices });
}

/** Returns the games as "Jo 2026-01-01 150+20 160+20, Al 140", with the lines of the warnings. */
async function read(content, answer?) {
  const { games, report, columns } = await open(content, answer);
  const words = [...games].flatMap(({ follows, date, scoring, players }) =>
    players.flatMap((player) => [
      ...(follows ? [] : [",", player.name, date]),
      [scoreOf(player, scoring), player.handicap].filter((figure) => figure !== undefined).join("+"),
    ]),
  );
  return {
    games: words.filter(Boolean).slice(1).join(" ").replaceAll(" ,", ","),
    warned: report.warnings.list().map((warning) => Number(/\d+/.exec(warning)[0])),
    faults: report.faults.list(),
    report,
    columns,
  };
}

// Besides reading the file, this gives its own table of meanings back as the answer, which must change nothing.
async function expectGames(content, games, warned = [], answer?) {
  const file = await read(content, answer);
  expect([file.games, file.warned, file.faults]).toEqual([games, warned, []]);
  if (!file.columns) return;
  const offered = file.columns.offered.map(([meaning]) => meaning);
  expect(offered).toEqual(expect.arrayContaining([...file.columns.meanings]));
  expect((await read(content, file.columns.meanings.join())).games).toBe(games);
}

const readsAs = (content, games, warned = []) => expectGames(content, games, warned);

describe("a file that proves its reading", () => {
  test.each([
    ["Name,1G,2G,Total ; Jo,124,139,263", "Jo 124 139"],
    ["Name,1st Game,Gm #2,Game three,Fourth game,Scr 5 ; Jo,150,160,170,180,190", "Jo 150 160 170 180 190"],
    ["First Name,Last Name,Game 1 ; Marta,Quill,156", "Marta Quill 156"],
    ["Surname,Forename,Score ; Quill,Marta,150", "Marta Quill 150"],
    ["Last,First,Team,Score ; Quill,Marta,Pals,150", "Marta Quill 150"],
    ["Name,Surname,Score ; Marta,Quill,150 ; Owen Birch,Birch,160", "Marta Quill 150, Owen Birch 160"],
    [
      "Marta ; Date,Score ; 2026-01-01,150 ; Owen ; Date,Score ; 2026-01-01,160",
      "Marta 2026-01-01 150, Owen 2026-01-01 160",
    ],
    ["2026-01-01 ; Name,G1 ; Jo,150 ; 2026-01-08 ; Name,G1 ; Jo,151", "Jo 2026-01-01 150, Jo 2026-01-08 151"],
    ["Date,Score,Notes ; 2026-01-01,150,average", "2026-01-01 150"],
    ["League,Date,Score ; Scratch,2026-01-01,150", "2026-01-01 150"],
    [
      "Date,G1,G2,Series,Total Pins,Average,High,Lane,Ball,Alley ; 2026-01-01,150,160,310,310,155,160,47,Phaze,Bowl Inn ; " +
        "2026-01-08,100,110,210,520,130,160,48,Zen,Star Lanes",
      "2026-01-01 150 160, 2026-01-08 100 110",
    ],
  ])("%s", (content, games) => readsAs(content, games));

  test.each([
    ["Gm1,Gm2,SS,HCP,HS ; 152,127,279,130,409 ; 118,164,282,126,408", "152+65 127+65, 118+63 164+63"],
    ["Gm1,Gm2,SS,HCP,HS ; 152,127,279,64,407", "152+64 127+64"],
    ["Name,G1,G2,G3,Total,Hdcp,Total ; Jo,150,160,170,480,135,615", "Jo 150+45 160+45 170+45"],
    ["Name,Avg,Hdcp,G1,G2,Scratch,Hdcp Total,Total ; Jo,150,44,150,160,310,88,398", "Jo 150+44 160+44"],
    ["Name,G1,G2,G3,Total Hdcp,Total ; Jo,150,160,170,99,579", "Jo 150+33 160+33 170+33"],
    ["Name,G1,G2,G3,Hdcp ; Jo,150,160,170,44", "Jo 150+44 160+44 170+44"],
    ["Name,G1,G2,G3,Hdcp,Total ; Jo,150,160,170,100,580", "Jo 150 160 170", [2]],
    ["Bowler,Game,Hdcp,Total ; Jo,150,40,190 ; Al,180,20,200", "Jo 150+40, Al 180+20"],
    ["Name,Netto,Hcp,Total ; Jo,150,20,170", "Jo 150+20"],
    ["Name,Score,Hdcp,Score ; Jo,170,20,150", "Jo 150+20"],
    ["Name,Hdcp,Total with handicap ; Jo,20,170", "Jo 150+20"],
    ["Name,Marks,Hdcp,Total ; Jo,XXXXXXXXXXXX,5,305 ; Al,,20,170", "Jo 300+5, Al 150+20", [3]],
    ["Name,Game 1,Game 2,Base,Game 1,Game 2 ; Jo,174,169,150,24,19", "Jo 174 169"],
    ["Name,G1,G2,Hdcp,G1,G2 ; Jo,150,160,20,170,180", "Jo 150+20 160+20"],
    ["Name,G1,G2,Hdcp,G1,G2 ; Jo,170,180,20,150,160", "Jo 150+20 160+20"],
  ])("the arithmetic of %s", readsAs);

  test.each([
    ["2026-09-15,203,176,188 ; 2026-09-22,164,191,215", "2026-09-15 203 176 188, 2026-09-22 164 191 215"],
    ["Jo 150 160 170 ; Al 120 130 99", "Jo 150 160 170, Al 120 130 99"],
    ["2026-09-15,203,176,188 ; 2026-09-22,absent,150,160", "2026-09-15 203 176 188, 2026-09-22 150 160", [2]],
    ["Sep 15 2026,Jo,203,176,188", "Jo Sep 15 2026 203 176 188"],
    ["2026-09-15,Nan,150", "Nan 2026-09-15 150"],
    ["Jo: X 9/ 8S1 7/ X 9- 7S/ 81 X 9/7 ; Al,10,9,1,8s,1,7,3,10,9,0,(7),3,8,1,10,9,1,7", "Jo 159, Al 159"],
  ])("with no headings: %s", readsAs);
});

describe("what nobody bowled is skipped, with a warning for its line", () => {
  const MISSED = "b130,130b,130 B,(130),A130,abs 130,BLIND,Vacant,absent,abs,DNB,x,sick".split(",");

  test.each(MISSED)("%s in place of a game", (cell) => readsAs(`Name,G1,G2 ; Jo,${cell},150`, "Jo 150", [2]));

  test.each([
    ["Name,G1,G2,Series ; Jo,b130,150,280 ; Al,b130,150,150", "Jo 150, Al 150", [2, 3]],
    ["Date,G1,G2 ; 2026-01-01,snowed in,, ; 2026-01-08,150,160", "2026-01-08 150 160", [2]],
    ["Gm1,Gm2,SS ; 152,128,280 ; 130,130,0", "152 128", [3]],
    ["Name,G1,G2,G3,Series ; Jo,150,160,170,480 ; Al,130,150,160,310", "Jo 150 160 170, Al 150 160", [3]],
    ["Name,Status,Score ; Jo,Blind,150 ; Al,,160 ; Cy (blind),,160 ; Vacant 2,,120", "Al 160", [2, 4, 5]],
    ["Name,Score,Blind ; Jo,150,Y ; Al,160,N", "Al 160", [2]],
    ["Name,Marks ; Jo,DNB ; Al,XXXXXXXXXXXX", "Al 300", [2]],
  ])("%s", readsAs);

  test.each(
    "Scratch,Handicap,Hdcp,Team total,With handicap,Total w/ hdcp,Points,Games won,High game,Pin Pals total,Sum".split(
      ",",
    ),
  )("a row called %s", (label) => readsAs(`Name,G1,G2 ; Jo,120,130 ; ${label},45,46`, "Jo 120 130", [3]));

  test.each(["Nan", "Max", "Blind Lemon", "Average Joes", "Total Chaos"])("but %s is a name", (name) =>
    readsAs(`Name,G1,G2 ; ${name},120,130`, `${name} 120 130`),
  );

  test.each([
    ["Date,G1,G2 ; 2026-01-13,152,127 ; Average per game:,135,146", "2026-01-13 152 127", [3]],
    [
      "Week,Date,G1,G2 ; 1,2026-01-13,152,127 ; Season average,,1,1 ; ,High game,1,1",
      "2026-01-13 152 127",
      [3, 4],
    ],
    ["Week,G1,G2 ; 1,150,160 ; Best,150,160 ; Through week 1,150,160", "150 160", [3, 4]],
    ["G1,G2 ; 150,160 ; 140,120 ; 290,280", "150 160, 140 120", [4]],
  ])("the footer of %s", readsAs);

  test.each([
    ["Name,G1,G2 ; Jo,120,130 ; Al,140,150 ; Pals,260,280", "Jo 120 130, Al 140 150", [4]],
    ["Name,G1,G2 ; Pals,260,280 ; Jo,120,130 ; Al,140,150", "Jo 120 130, Al 140 150", [2]],
    ["Name,G1,G2 ; Jo,100,110 ; Vacant,120,120 ; Handicap,30,30 ; Pals,250,260", "Jo 100 110", [3, 4, 5]],
    [
      "Name,Hdcp,G1,G2 ; Jo,11,120,130 ; Al,20,100,110 ; Pals,31,251,271",
      "Jo 120+11 130+11, Al 100+20 110+20",
      [4],
    ],
    [
      "Name,Score ; Jo,120 ; Al,140 ; Pals,260 ; Cy,100 ; Di,110 ; Splits,210",
      "Jo 120, Al 140, Cy 100, Di 110",
      [4, 7],
    ],
    ["Jo,120,130,110 ; Al,140,150,120 ; Pals,260,280,230", "Jo 120 130 110, Al 140 150 120", [3]],
  ])("the team's sums in %s", readsAs);

  test("one game that is the sum of two others may be chance, so it is kept with a warning", () =>
    readsAs("Name,Score ; Jo,90 ; Al,110 ; Cy,200", "Jo 90, Al 110, Cy 200", [4]));
});

describe("a date or a name that is written once", () => {
  test.each([
    [
      "Date,Name,G1,G2 ; 9/15/26,Jo,141,162 ; ,Al,190,171 ; 9/22/26,Jo,151,142 ; ,Al,180,181",
      "Jo 9/15/26 141 162, Al 9/15/26 190 171, Jo 9/22/26 151 142, Al 9/22/26 180 181",
    ],
    [
      "Name,Date,Score ; Jo,9/15/26,141 ; ,9/22/26,151 ; Al,9/15/26,190 ; ,9/22/26,180",
      "Jo 9/15/26 141, Jo 9/22/26 151, Al 9/15/26 190, Al 9/22/26 180",
    ],
    [
      "Date,Name,Game,Score ; 9/15/26,Jo,1,141 ; ,,2,151 ; ,Al,1,190 ; ,,2,180",
      "Jo 9/15/26 141, Jo 9/15/26 151, Al 9/15/26 190, Al 9/15/26 180",
    ],
    [
      "Date,Name,Score ; 9/15/26,Jo,141 ; ,,151 ; 9/22/26,Al,190 ; ,,180",
      "Jo 9/15/26 141, Jo 9/15/26 151, Al 9/22/26 190, Al 9/22/26 180",
    ],
    ["Date,Score ; 9/15/26,150 ; ,160 ; ,155", "9/15/26 150, 9/15/26 160, 9/15/26 155"],
    ['Date,Name,Score ; 9/15/26,Jo,150 ; """",ditto,160', "Jo 9/15/26 150, Jo 9/15/26 160"],
    ["Name,Marks ; Jo,XXXXXXXXXXXX ; ,XXXXXXXXXXX9 ; ,XXXXXXXXXXX8", "Jo 300, Jo 299, Jo 298"],
    [
      "Date,Name,Score ; 9/15/26,Jo,150 ; ,Al,160 ; 9/22/26,Vacant,120 ; ,Al,170",
      "Jo 9/15/26 150, Al 9/15/26 160, Al 9/22/26 170",
      [4],
    ],
  ])("is carried down in %s", readsAs);

  test("is not carried into the one blank of a file that dates every row", () =>
    readsAs(
      "Date,Name,Score ; 9/15/26,Jo,150 ; ,Al,160 ; 9/22/26,Jo,170",
      "Jo 9/15/26 150, Al 160, Jo 9/22/26 170",
      [3],
    ));

  test.each([
    [",510", 5],
    [",170", 5],
    [" ; ,200", 6],
    ["Average,171", 5],
  ])("is not carried into the footer %s", (footer, line) =>
    readsAs(`Date,Score ; 9/15/26,150 ; ,160 ; ,200 ; ${footer}`, "9/15/26 150, 9/15/26 160, 9/15/26 200", [
      line,
    ]),
  );

  test("is not carried into a team's sums", () =>
    readsAs(
      "Date,Name,Score ; 9/15/26,Jo,61 ; 9/15/26,Al,80 ; 9/15/26,,141 ; 9/15/26,Cy,66 ; 9/15/26,Di,50 ; 9/15/26,,116",
      "Jo 9/15/26 61, Al 9/15/26 80, Cy 9/15/26 66, Di 9/15/26 50",
      [4, 7],
    ));

  test("is not carried into a row that lacks the name too", () =>
    readsAs(
      "Date,Name,Score ; 9/15/26,Jo,150 ; ,Al,160 ; ,Cy,100 ; ,,177",
      "Jo 9/15/26 150, Al 9/15/26 160, Cy 9/15/26 100",
      [5],
    ));

  test.each([
    ["Mixed - Week 3 - 09/22/2026 ; Name,G1,G2 ; Jo,150,160", "Jo 09/22/2026 150 160"],
    ["Printed 09/22/2026 ; Name,G1,G2 ; Jo,150,160", "Jo 150 160"],
    ["09/15/2026 to 09/22/2026 ; Name,G1,G2 ; Jo,150,160", "Jo 150 160"],
    ["Mixed 09/22/2026 ; Name,G1,G2 ; Jo,150,160 ; Jo,170,180", "Jo 150 160, Jo 170 180"],
    ["Ann Lee 09/22/2026 ; Date,G1,G2 ; 9/29/26,150,160", "9/29/26 150 160"],
  ])("comes from the title only if it can be nothing but the night's: %s", (content, games) =>
    readsAs(content, games),
  );
});

describe("other habits of leagues and bowlers", () => {
  test.each([
    ["Name,Hdcp,G1,G2,Scratch Series ; Jo,40,190,200,310", "Jo 150+40 160+40"],
    [
      "Name,Hdcp,G1,G2,Total incl. Hdcp ; Jo,40,190,200,390 ; Al,20,310,200,510",
      "Jo 150+40 160+40, Al 290+20 180+20",
    ],
    ["When,1st,2nd,3rd,Tot ; 9/15/26,150,151,152,453", "9/15/26 150 151 152"],
    ["Name,G1,G2,Series ; Jo,279*,200,479", "Jo 279 200"],
    [
      "Name,Score ; Jo*,150 ; Al (S),151 ; Cy - sub,152 ; Di (pre-bowl),153 ; Ed (Jr),154 ; BYE,155",
      "Jo 150, Al 151, Cy 152, Di 153, Ed (Jr) 154",
      [7],
    ],
    [
      "Name,Score,Notes ; Jo,150,absent - used avg ; Al,160,blind draw ; Cy,170,Jo was absent",
      "Al 160, Cy 170",
      [2],
    ],
    [
      "Mixed 15 September 2026 ; ,Jo,Al,Total ; Game 1,141,190,331 ; Game 2,162,171,333 ; Total,303,361,664",
      "Jo 15 September 2026 141, Jo 15 September 2026 162, Al 15 September 2026 190, Al 15 September 2026 171",
      [5],
    ],
    [
      ",9/14/20,9/21/20 ; Game 1,150,160 ; Game 2,151,161",
      "9/14/20 150, 9/14/20 151, 9/21/20 160, 9/21/20 161",
    ],
  ])("%s", readsAs);

  test("a printed recap, with a gap where a bowler has no handicap", () =>
    readsAs(
      [
        "STAR LANES     MIXED     09/15/2026",
        "Name       Avg  Hdcp   -1-   -2-  Total",
        "Lee, Ann   150    45   141   162    303",
        "Bob Ray    220         190   171    361",
      ].join("\n"),
      "Lee, Ann 09/15/2026 141+45 162+45, Bob Ray 09/15/2026 190 171",
    ));

  test("games that may include the handicap get a question, whose answer can say so", async () => {
    const content = "Name,Hdcp,G1,G2,Total with handicap ; Jo,100,190,200,390";
    await expect(open(content)).rejects.toThrow(/may already include a handicap/);
    await expectGames(
      content,
      "Jo 90+100 100+100",
      [],
      "name,included handicap,game 1,game 2,total with handicap",
    );
  });

  test("games down the side, under labels that are not names or dates, are refused", () =>
    expect(open("Game 1,150,160,170 ; Game 2,151,161,171")).rejects.toThrow(/a row of its own/));

  test("a mistyped game is the fault, and a night of zeros was not bowled", async () => {
    const { faults, report } = await read("Name,G1,G2,Series ; Jo,1800,170,350 ; Al,0,0,0");
    expect([...faults, ...report.warnings.list()]).toEqual([
      expect.stringMatching(/^Line 2: 1800 is no game's total/),
      expect.stringMatching(/^Line 3: skipped as not bowled/),
    ]);
  });

  test("a list of names with commas has semicolons", () =>
    expect(shortList(["Lee, Ann", "Jo"])).toBe("Lee, Ann; Jo"));
});

describe("what is in doubt gets a question, whose answer gives the games", () => {
  const SIDE_BY_SIDE =
    "Marta,,,Owen, ; Date,Score,,Date,Score ; 2026-05-14,147,,2026-05-14,122 ; 2026-05-21,163,,2026-05-28,135";

  test.each([
    [
      SIDE_BY_SIDE,
      "date,total,ignore,?,?",
      "date,total",
      "Marta 2026-05-14 147, Marta 2026-05-21 163, Owen 2026-05-14 122, Owen 2026-05-28 135",
    ],
    [
      "Name,Score,Name,Score,Name,Score ; Jo,150,Al,160,Cy,170 ; Di,99,,,,",
      "name,total,?,?,?,?",
      "name,total,name,total",
      "Jo 150, Di 99, Al 160, Cy 170",
    ],
    ["Date,Jo,Al ; 2026-05-14,147,122", "date,?,?", "total,total", "Jo 2026-05-14 147, Al 2026-05-14 122"],
    [
      "Jo G1,Jo G2,Al G1,Al G2 ; 147,122,133,144",
      "?,?,?,?",
      "game 1,game 2,game 1,game 2",
      "Jo 147 122, Al 133 144",
    ],
    [
      ",2026-01-01,,2026-01-08, ; Name,G1,G2,G1,G2 ; Jo,147,122,133,144",
      "name,?,?,?,?",
      "game 1,game 2,game 1,game 2",
      "Jo 2026-01-01 147 122, Jo 2026-01-08 133 144",
    ],
    [
      ",Handicap,,Scratch, ; Name,G1,G2,G1,G2 ; Jo,170,180,150,160",
      "name,?,?,?,?",
      "ignore,ignore,game 1,game 2",
      "Jo 150 160",
    ],
    ["Name,Score,Bonus ; Jo,150,170", "name,total,?", "ignore", "Jo 150"],
    ["Name,Game,Total ; Jo,150,190", "name,?,total", "ignore", "Jo 190"],
    ["Vorname,Name,Score ; Marta,Quill,150", "?,name,total", "first name", "Marta Quill 150"],
    ["Team,Spieler,Score ; Pals,Jo,150", "?,?,total", "ignore,name", "Jo 150"],
    ["Datum,Name,Score ; 2026-01-01,Jo,150", "?,name,total", "date", "Jo 2026-01-01 150"],
    ["Name,Hdcp,Total ; Jo,20,170", "name,handicap,?", "total", "Jo 170+20"],
    ["Name,Hdcp,Total ; Jo,20,170", "name,handicap,?", "total with handicap", "Jo 150+20"],
    ["Name,Scratch,Handicap ; Jo,150,190", "name,total,?", "total with handicap", "Jo 150"],
    ["Name,G1,G2,Hdcp ; Jo,150,160,44", "name,game 1,game 2,?", "handicap", "Jo 150+44 160+44"],
    ["Name,G1,G2,Hdcp ; Jo,150,160,44", "name,game 1,game 2,?", "series handicap", "Jo 150+22 160+22"],
    ["Name,G1,G2,Total ; Jo,150,160,350", "name,game 1,game 2,?", "ignore", "Jo 150 160"],
    ["Jo,150,20 ; Al,160,30", "name,?,?", "total,handicap", "Jo 150+20, Al 160+30"],
    ["Pin Pals,Marta Quill,150", "name,?,?", "ignore,total", "Pin Pals 150"],
    ["9/15/26,203,176,188", "date,?,?,?", "game 1,game 2,game 3", "9/15/26 203 176 188"],
    [
      "Name,2026-01-06,2026-01-13 ; Jo,150,160",
      "name,?,?",
      "total,total",
      "Jo 2026-01-06 150, Jo 2026-01-13 160",
    ],
    ["Name,1/6,1/13 ; Jo,150,160", "name,?,?", "total,total", "Jo 150, Jo 160"],
    ["Name,Score,Week 2 ; Jo,150,160", "name,total,?", "total", "Jo 150, Jo 160"],
    ["Name,1,2,1,2 ; Jo,150,160,170,180", "name,?,?,?,?", "game 1,game 2,ignore,ignore", "Jo 150 160"],
    ["Jo 170 150 160 190", "name,?,?,?,?", "ignore,game 1,game 2,game 3", "Jo 150 160 190"],
    ["Jo,150,160,155 ; Al,120,130,125", "name,?,?,?", "game 1,game 2,ignore", "Jo 150 160, Al 120 130"],
  ])("%s", async (content, shown, answer, games) => {
    const { choice, table, message } = await open(content).catch((error) => error);
    expect([choice, table.meanings.map((meaning) => meaning ?? "?").join()]).toEqual(["columns", shown]);
    const onPage = answer.split(",");
    await expectGames(
      content,
      games,
      [],
      shown.replaceAll("?", () => onPage.shift()),
    );
    const inTerminal = answer.split(",");
    const flag = /--columns "(.*?)"/.exec(message)[1].replaceAll("?", () => inTerminal.shift());
    expect((await read(content, flag)).games).toBe(games);
  });

  test("an answer is followed under a title and headings that are not understood", () =>
    expectGames(
      "Mixed 09/15/2026 ; Spieler  Schnitt  Eins  Zwei ; Jo  150  141  162 ; Al  180  190  171",
      "Jo 09/15/2026 141 162, Al 09/15/2026 190 171",
      [],
      "name,ignore,game 1,game 2",
    ));

  test("beside one bowler's column, a heading such as Max is a bowler too", () =>
    expectGames("Marta,Max,Mark ; 147,122,99", "Marta 147, Max 122, Mark 99", [], "total,total,total"));

  test("the question has the headings and a few real rows, and none of the program's words", async () => {
    const { problem, table } = await open(SIDE_BY_SIDE).catch((error) => error);
    expect([table.headings.join(), table.rows[0].join()]).toEqual([
      "Date,Score,,Date,Score",
      "2026-05-14,147,,2026-05-14,122",
    ]);
    expect(problem).toMatch(/^The file has Date, Score more than once/);
    expect(problem).not.toMatch(/layout|header|cell|--/i);
  });

  test.each([
    ["ignore,ignore,ignore", /no column holds scores: you chose only to ignore/],
    ["name,total,ignore", /no column holds scores: Partner cannot be read as games, with Al/],
    ["name,name,total", /already has the meaning/],
  ])("the answer %s, which cannot be followed, is explained", (answer, problem) =>
    expect(open("Name,Partner,Score ; Jo,Al,150", answer)).rejects.toThrow(problem),
  );

  test("a workbook's blank form is passed over, and a sheet that needs a question is not", async () => {
    const headings = ["Nr", "Namn", "Serie 1", "Serie 2", "Summa"];
    const form = [[...headings, "Snitt"], ...[1, 2, 3].map((number) => [number, "", "", "", 0, 0])];
    const march = [headings, [1, "Marta", 166, 149, 315]];
    const workbook = workbookOf({
      Mall: form,
      Averages: [
        ["Name", "Average"],
        ["Marta", 157],
      ],
      Mars: march,
    });
    await expect(open(workbook)).rejects.toMatchObject({ options: headings.slice(1) });
    await expectGames(workbook, "Marta 166 149", [], "ignore,name,game 1,game 2,series");
    const both = workbookOf({
      Mars: march,
      April: [
        ["Name", "Score"],
        ["Marta", 150],
      ],
    });
    await expect(open(both)).rejects.toMatchObject({ choice: "sheet", options: ["Mars", "April"] });
  });
});

test.each([
  ["Name,G1,G2,Series ; Jo,150,160,310 ; Al,100,110,211", /^Line 3: Series is 211, but its games come to 210/],
  ["Name,Score,Hdcp,Total ; Jo,150,20,170 ; Al,100,30,131", /^Line 3: Total is 131, .* 100, and to 130 with/],
  [
    "Name,Game,Score,Series ; Jo,1,150, ; Jo,2,160,310 ; Al,1,100, ; Al,2,110,211",
    /^Line 5: Series is 211, .* 100, 110/,
  ],
])("in %s one sum is a fault, until its column is ignored", async (content, fault) => {
  const { faults, report } = await read(content);
  expect(faults).toEqual([expect.stringMatching(fault)]);
  const answer = report.table.meanings.map((meaning) => meaning ?? "ignore");
  expect([answer.at(-1), (await read(content, answer.join())).faults]).toEqual(["ignore", []]);
});

test("a second table with other headings is a fault", async () => {
  const { faults } = await read("Name,G1,G2 ; Jo,150,160 ; Name,Hdcp,G1 ; Al,51,161");
  expect(faults).toEqual([expect.stringMatching(/^Line 3: Its headings differ from line 1's/)]);
});

test.each([
  ["Name,Game,Score ; Jo,2,150 ; Jo,Game 1,160", [2, 1]],
  ["Name,Game,Marks ; Jo,2,X", [2]],
  ["Name,Game,Frame,Ball 1,Ball 2 ; Jo,3,1,9,0", [3]],
  ["Name,Game,Score ; Jo,10234,150", [undefined]],
  ["Name,Game id,Score ; Jo,2,150", [undefined]],
  ["Name,Game,Hdcp,Total ; Jo,150,20,170", [undefined]],
])("the games of %s are numbered %j", async (content, numbers) =>
  expect(Array.from((await open(content)).games, ({ gameNumber }) => gameNumber)).toEqual(numbers),
);

describe("Pinfall reads what it writes", () => {
  const notation = "X 7/ 9- X -8 8/ F6 X X";
  const playersWith = (tenth) => [
    { name: "Lee, Jo", notation: `${notation} ${tenth}`, handicap: 20 },
    { name: "Al", total: 150 },
    { name: "Mei", notation: "S81 X", handicap: 5 },
  ];

  test.each([
    ["traditional", "X81"],
    ["world", "X"],
  ])("a scoresheet in %s scoring, as text and as CSV", async (scoring, tenth) => {
    const board = scoreboardOf(gameOf(playersWith(tenth), [], { scoring }));
    const [jo, , mei] = board.players.map(({ total }) => total);
    await readsAs(textScoresheet(board.players), `Lee, Jo ${jo}+20, Al 150, Mei ${mei}+5`, [4, 6]);
    const csv = csvScoresheet({ ...board, playedAt: "", playedOn: "2026-01-01" });
    await readsAs(csv, `Lee, Jo 2026-01-01 ${jo}+20, Al 2026-01-01 150, Mei 2026-01-01 ${mei}+5`);
  });

  test("a scoresheet's players may have any names", async () => {
    const board = scoreboardOf(gameOf(["Total", "Blind", "Jo (S)*"].map((name) => ({ name, total: 150 }))));
    await readsAs(csvScoresheet({ ...board, playedAt: "" }), "Total 150, Blind 150, Jo (S)* 150", [2, 3, 4]);
  });

  test("standings are refused, because they have no games", async () => {
    const member = { member: 1, name: "Jo", team: 1, games: 1, pins: 150, average: 150, handicap: 45 };
    const standings = { teams: [{ team: 1, name: "Pals", place: 1, scratchPins: 150 }], members: [member] };
    await expect(open(csvStandings(standings as never))).rejects.toThrow(/seems to be a summary or standings/);
  });
});
