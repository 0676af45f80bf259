// Reading files of games.

import { build } from "esbuild";
import { expect, test } from "vitest";
import { openGamesFile } from "../../clients/files/games/file.ts";
import { readGamesFile } from "../../clients/files/games/import.ts";
import { startGame } from "../../domain/bowling/game.ts";
import { scoreboardOf } from "../../domain/bowling/scoreboard.ts";
import { csvScoresheet, textScoresheet } from "../../domain/bowling/scoresheet.ts";
import { gameOf, marksOf } from "../harness/rulings.ts";

const MARKS = "X 7/ 9- X -8 8/ F6 X X X81";
const FRAMES = MARKS.split(" ");
const BOXES = "10,,7,3,9,0,10,,0,8,8,2,F,6,10,,10,,10,8,1".split(",");
const SLASHED = ["10", "7 / 3", "9/0", "10", "0 / 8", "8 / 2", "F / 6", "10", "10", "10 / 8 / 1"];
const BALLS = SLASHED.map((frame) => frame.split(/ ?\/ ?/));
const upTo = (count, name) => Array.from({ length: count }, (_, index) => name(index + 1));
const BOX_HEADINGS = upTo(21, (box) => (box === 21 ? "f10_t3" : `f${Math.ceil(box / 2)}_t${2 - (box % 2)}`));
const table = (...rows) => rows.map((row) => `${row.flat()}\n`).join("");

const LAYOUTS = {
  "a game per line": `Zoë: ${MARKS} 167\n`,
  "a name without a colon": `Zoë ${MARKS}\n`,
  "frames without a header": table(["2026-12-25", "Zoë", FRAMES, 167]),
  "balls without a header": table(["Zoë", BOXES]),
  "a column of marks": table(["Name", "Marks", "Total"], ["Zoë", MARKS, 167]),
  "a column per frame": table(["Name", upTo(10, String), "Total"], ["Zoë", FRAMES, 167]),
  "a column per ball": table(["bowler", "game", "score", BOX_HEADINGS], ["Zoë", 1, 167, BOXES]),
  "columns in another order": table([BOX_HEADINGS.toReversed(), "bowler"], [BOXES.toReversed(), "Zoë"]),
  "zeros after strikes": table(
    ["Player", upTo(21, (ball) => `Roll ${ball}`)],
    ["Zoë", BOXES.map((box) => box || 0)],
  ),
  "balls straight on": table(["Player", upTo(21, (ball) => `Ball ${ball}`)], ["Zoë", BOXES.filter(Boolean)]),
  "merged headings": table(["Name", upTo(10, (frame) => `Frame ${frame},`), "", "Total"], ["Zoë", BOXES, 167]),
  "frames as 1F": table(["Name", upTo(10, (frame) => `${frame}F`)], ["Zoë", FRAMES]),
  "frames as counts with slashes": table(["Name", upTo(10, String), "Total"], ["Zoë", SLASHED, 167]),
  "slashes without a header": table(["Zoë", SLASHED]),
  "10 for a strike among marks": table(
    ["Name", upTo(10, String), "Total"],
    ["Zoë", FRAMES.map((frame) => frame.replace(/^X$/, "10")), 167],
  ),
  "marks under an unknown heading": table(["Name", "Line", "Score"], ["Zoë", MARKS, 167]),
  "a row per frame": table(
    ["Name", "Frame", "Ball 1", "Ball 2", "Ball 3"],
    ...BALLS.map((balls, index) => ["Zoë", index + 1, balls]),
  ),
  "a row per frame of marks": table(
    ["Name", "Frame", "Marks"],
    ...FRAMES.map((frame, index) => [index ? "" : "Zoë", index + 1, frame]),
  ),
  "a row per ball": table(
    ["Name", "Frame", "Ball", "Pins"],
    ...BALLS.flatMap((balls, frame) =>
      [...balls, 0].slice(0, Math.max(2, balls.length)).map((pins, ball) => ["Zoë", frame + 1, ball + 1, pins]),
    ),
  ),
  "a row per ball without a header": table(...BALLS.flat().map((pins) => ["Zoë", pins])),
};

const SAVED = {
  clean: (text) => text,
  semicolons: (text) => text.replaceAll(",", ";"),
  tabs: (text) => text.replaceAll(",", "\t"),
  "a BOM and CRLF": (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`,
  "lower case": (text) => text.toLowerCase().replace("zoë", "Zoë"),
  "a title and empty rows": (text) => `Tuesday league, winter 2026\n\n,,,\n${text.replaceAll("\n", "\n\n")}`,
  "Windows-1252": (text) => Buffer.from(text, "latin1"),
  "UTF-16": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
};

async function read(content, choices) {
  const { layout, games, report } = await openGamesFile(Buffer.from(content), choices);
  return { layout, games: [...games], errors: report.faults.list(), warnings: report.warnings.list() };
}
const totalsIn = async (content, choices) =>
  (await readGamesFile(Buffer.from(content), choices)).games.map(
    ({ follows, players: [{ name, score }] }) => `${follows ? "then" : name} ${score}`,
  );
const linesIn = ({ games }) =>
  games
    .flatMap((game) => scoreboardOf(startGame(game)).players)
    .map((card) => `${card.name}: ${marksOf(card)}`);

test.each(Object.keys(LAYOUTS).flatMap((layout) => Object.keys(SAVED).map((saved) => [layout, saved])))(
  "%s, saved with %s",
  async (layout, saved) => {
    const file = await read(SAVED[saved](LAYOUTS[layout]));
    expect([linesIn(file), file.errors, file.warnings.filter((warning) => !/title/.test(warning))]).toEqual([
      [`Zoë: ${MARKS}`],
      [],
      [],
    ]);
  },
);

test("a row of counts that has every number from 1 to 10 is a game, not a header", async () => {
  const counts = "1,2,3,4,5,0,6,0,7,0,8,0,9,0,10,,0,0,0,0,".split(",");
  for (const content of [table(["name", BOX_HEADINGS], ["A", counts]), table(["A", counts])]) {
    expect(linesIn(await read(content))).toEqual(["A: 12 34 5- 6- 7- 8- 9- X -- --"]);
  }
});

test("our own text sheet reads back", async () => {
  const { players } = scoreboardOf(
    gameOf([
      { name: "Zoë", notation: MARKS },
      { name: "Al", notation: "S81 X" },
    ]),
  );
  expect(linesIn(await read(textScoresheet(players)))).toEqual([`Zoë: ${MARKS}`, "Al: S81 X"]);
});

test("our own CSV keeps totals, even of 0, apart from a player who has not bowled", async () => {
  const board = scoreboardOf(gameOf([{ name: "Jo", total: 173 }, { name: "Al", total: 0 }, { name: "Mei" }]));
  const { games, warnings } = await read(csvScoresheet({ ...board, playedAt: "2026-01-01T12:00:00.000Z" }));
  expect([games.map(({ players }) => players.map(({ total }) => total)), warnings]).toEqual([
    [[173, 0, undefined]],
    [],
  ]);
});

test("what is wrong names its line, and its frame", async () => {
  const header = ["Name", upTo(10, String), "Total"];
  const file = await read(
    table(
      ["Title"],
      header,
      ["A", FRAMES, 170],
      [],
      ["B", Array(10).fill(""), 150],
      ["C", "X", "8", "5"],
      ["D", "X", "", "5"],
      ["E", "X", "X", "7?"],
      ["F", "XX"],
    ),
  );
  expect(file.warnings).toEqual([
    "Line 3: the recorded total is 170, but the marks score 167.",
    "Line 5: it has no balls, so only its total (150) is kept.",
  ]);
  expect(file.errors.map((error) => /^Line \d+: Frame \d+/.exec(error)[0])).toEqual([
    "Line 6: Frame 2",
    "Line 7: Frame 2",
    "Line 8: Frame 3",
    "Line 9: Frame 1",
  ]);
});

test.each([
  ["X 7? 9-\n", /^Line 1: Frame 2/m],
  ["Jennifer X 7? 9-\n", /^Line 1: Frame 2/m],
  [`${MARKS}\n\n7o 9-\n`, /^Line 3: Frame 1/m],
  [table(["name", BOX_HEADINGS], ["A", "", 5]), /^Line 2: Frame 1 has nothing for ball 1/m],
  ["Jo,6,4,10,8,0,10,8,2,7,3,91,10,8,0,8,1\n", /^Line 1: .*frame 7, so 91/m],
  ["Name,Score\nJo,150\nAl,about 150\n", /^Line 3: about 150 is no game's total/m],
  ["Name,Score\nJo,150\nAl,301\n", /^Line 3: 301 is no game's total/m],
  ["Name,Score\nJo,150\nAl,2,160\n", /^Line 3: 160 is beyond the last heading/m],
  ["Jo,150\nMei,160\nAl,150,20\n", /^Line 3: It should have one total/m],
  ["Name,Frame,Ball 1,Ball 2\nJo,1,9,0\nJo,3,9,0\nJo,4,9,0\n", /^Line 3: Frame 2 is due.*\nNothing/m],
  [`${MARKS}\n"Jo: ${MARKS}\n`, /^Line 2 has a quote that is never closed/],
  [`Jo,9\nJoe,0\n${"Jo,0\n".repeat(20)}`, /^Line 2: Joe bowls no further/m],
  ["\u0001\u0000", /not text/],
  ["PK\u0003\u0004\u0000", /damaged workbook/],
  ["", /^No games were found/],
])("%j is an error, never a title or a name", (content, error) =>
  expect(totalsIn(content)).rejects.toThrow(error),
);

test.each([
  ["Date,Bowler,Game,Score\n2026-02-17,Jo,1,173\n2026-02-17,Al,1,98\n", ["Jo 173", "Al 98"]],
  ["Name,Total,Handicap,Scratch\nJo,193,20,173\n", ["Jo 173"]],
  ["Score\n173\n1.2E+02\n９８\n99.0\n", ["Bowler 173", "Bowler 120", "Bowler 98", "Bowler 99"]],
  [
    "Bowler,Game 2,Game 1,G3,Series\nJo,156,172,-,328\nAl,,134,132,266\n",
    ["Jo 172", "then 156", "Al 134", "then 132"],
  ],
  ["Name,1,2,3,Total\nJo,100,90,80,270\n", ["Jo 100", "then 90", "then 80"]],
  ["Scores\nJo: 173\nG 98\nAl 100 110 210\n", ["Jo 173", "G 98", "Al 100", "then 110"]],
  [table(["Name", upTo(10, String), "Total"], ["Jo", Array(10).fill(10), 146]), ["Jo 146"]],
  [table(["Name", upTo(10, String), "Total"], ["Jo", upTo(10, (frame) => 15 * frame), 150]), ["Jo 150"]],
  [
    table(["Name", BOX_HEADINGS, "Total"], ["Jo", Array(21).fill(0), 150], ["Al", Array(21).fill(0), 0]),
    ["Jo 150", "Al 0"],
  ],
  [`Jo G\n${MARKS}\n${MARKS}\nAl\n${"X".repeat(12)}\n`, ["Jo G 167", "Jo G 167", "Al 300"]],
  [`Zoë Li,10\n${"ZOE\u0308\u00a0Li,10\n".repeat(11)}`, ["Zoë Li 300"]],
  [`My games\n${MARKS}\n`, ["Bowler 167"]],
  [
    table(...["S", "G", "X", "F", "Al"].map((name) => [name, BALLS.flat()]), BALLS.flat()),
    ["S", "G", "X", "F", "Al", "Bowler"].map((name) => `${name} 167`),
  ],
  [
    table(...BALLS.flatMap((balls) => [...balls.map((pins) => ["Jo", pins]), ["Al", 9], ["Al", 0]])),
    ["Jo 167", "Al 90"],
  ],
  [`Name,Marks\n"Ace" Lee, ${MARKS}\n "Lee, Jo", ${MARKS}\n`, ['"Ace" Lee 167', "Lee, Jo 167"]],
])("%j gives %j", async (content, totals) => expect(await totalsIn(content)).toEqual(totals));

test.each([
  ["a summary", "name,games,pinfall,frames\nJo,2,290,20\n", /summary/],
  ["a summary with small figures", "name,strikes,spares,splits\nJo,6,3,2\n", /strikes, spares, splits/],
  ["a table of scores", "score,count\n77,5\n78,4\n", /count.*--columns/],
  ["scores by frame", "Name,Frame,Score\nJo,1,19\nJo,2,28\n", /^No games/],
  [
    "pins per frame and no total",
    table(["Name", upTo(10, String)], ["Jo", 9, Array(9).fill(10)]),
    /balls cannot be known/,
  ],
  [
    "a missing frame",
    table(["Name", upTo(9, String), "Total"], ["Jo", FRAMES.slice(0, 9), 167]),
    /no column for frame 10/,
  ],
  ["averages in another language", "Spieler;Schnitt\nJo;150\n", /Spieler, Schnitt.*--columns/],
  ["prose", "Nothing to see here, move along.\n".repeat(5000), /^No games/],
])("%s is refused in one short message", async (_, content, message) => {
  const error = await totalsIn(content).catch((thrown) => thrown);
  expect(error.message).toMatch(message);
  expect(error.message.length).toBeLessThan(400);
});

test("unknown headings are named, until they are explained or a name is given", async () => {
  const content = table(
    ["Datum", "Spieler", "Bahn", upTo(10, String), "合計"],
    ["14.03.2026", "Jörg", 7, FRAMES, 167],
  );
  await expect(totalsIn(content)).rejects.toMatchObject({
    choice: "columns",
    options: ["Datum", "Spieler", "Bahn", "合計"],
  });
  expect(await totalsIn(content, { name: "Jo" })).toEqual(["Jo 167"]);
  expect(
    await readGamesFile(Buffer.from(content), { columns: "spieler = Name, Datum=date,合計=total" }),
  ).toMatchObject({
    layout:
      "Each row is one game, frame by frame. Scores come from 1 to 10, names from Spieler, and dates from Datum. " +
      "The scores are checked against 合計. Not used: Bahn.",
    games: [{ playedAt: "2026-03-14T12:00:00.000Z", players: [{ name: "Jörg" }] }],
  });
  await expect(totalsIn(content, { columns: "Spielr=name" })).rejects.toThrow(/no heading spielr/);
  await expect(totalsIn(content, { columns: "Spieler=who" })).rejects.toThrow(/cannot take Spieler=who/);
  expect(await totalsIn("Name,Score,Netto\nJo,190,170\n", { columns: "Netto=total" })).toEqual(["Jo 170"]);
});

test("footers, dashes, unfinished games and totals among balls are reported", async () => {
  const rows = [`Jo: ${MARKS}`, "---,---", "Al: X 7", "Mei, 150", "Team total: 317"];
  expect((await read(rows.join("\n"))).warnings).toEqual([
    "Line 2: skipped, as it has only dashes and no name.",
    "Line 3: the game is unfinished, as it ends before ball 2 of frame 2.",
    "Line 4: skipped, as it has a total (150) and no balls.",
    'Line 5: skipped, as "Team total:" marks a row of totals or averages.',
  ]);
  const series = await read(
    "Date,Name,G1,G2,Series\n2026-01-01,Jo,100,110,210\nAverage,,100,110,\n,,100,110,210\n",
  );
  expect([series.games.length, series.warnings]).toEqual([
    2,
    [
      'Line 3: skipped, as "Average" marks a row of totals or averages.',
      "Line 4: skipped, as it has no name, date or game.",
    ],
  ]);
});

test("a bad name or date in another player's row does not stop one player's import", async () => {
  const content = `Name,Date,Score\nJo,2026-01-01,150\n${"n".repeat(41)},soon,160\n`;
  expect(await totalsIn(content, { player: "jo" })).toEqual(["Jo 150"]);
});

test("Windows-1252 has its own quotes and dashes", async () => {
  const bytes = Buffer.from(`O\x92Brien: ${"9\x96 ".repeat(10)}`, "latin1");
  expect(await totalsIn(bytes)).toEqual(["O’Brien 90"]);
});

test.each(["Jörg,150", "Günther,150\n", "Score,Name\n150,José"])(
  "the short file %j keeps its accents",
  async (text) => {
    const files = [Buffer.from(text), Buffer.from(text, "latin1"), Buffer.from(`\ufeff${text}`, "utf16le")];
    for (const file of files)
      expect(await totalsIn(file)).toEqual([`${/Jörg|Günther|José/.exec(text)[0]} 150`]);
  },
);

test("a long file keeps its quoted line breaks and its line numbers, and its faults are cut short", async () => {
  const rows = `Jo,150,"a note,\n""quoted"""\r\n`.repeat(4000);
  const { games, errors } = await read(`Name,Score,Note\n${rows}${"Al,400\n".repeat(25)}`);
  expect([games.length, games.at(-1).line, errors.length, errors[0], errors.at(-1)]).toEqual([
    4000,
    8000,
    11,
    expect.stringMatching(/^Line 8002: /),
    "And 15 more.",
  ]);
});

test.each([
  [`${MARKS}\n${"n".repeat(50_001)}: X`, /^Line 2 is over 50,000 characters/],
  [`Name,Score\n${"n".repeat(40_000)},150`, /^Line 2: A name has at most 40/m],
  [`Date,Score\n2024${" ".repeat(40_000)}x,150`, /^Line 2: 2024 … is not a date/m],
  ["Jo,150\n".repeat(1_500_000), /larger than 10 MB/],
])("what is past a limit is refused (%#)", (content, message) =>
  expect(totalsIn(content)).rejects.toThrow(message),
);

test("a column of sides is read only in pair order, where it must name one", async () => {
  const rows = ["Name,Marks,Order,Starts on", "Ann,X,,lane 7", "Bob,X,pair,", "Cy,X,pair,lane 7"];
  const { games, errors } = await read(rows.join("\n"));
  expect(games.map(({ players }) => players[0].startsOn)).toEqual([undefined, undefined]);
  expect(errors).toEqual(["Line 4: A player starts on the left or the right."]);
});

test("importing and exporting bundle for a page, and exporting loads none of the reader", async () => {
  const entryPoints = ["clients/files/games/import.ts", "clients/files/games/export.ts"];
  const options = {
    entryPoints,
    bundle: true,
    platform: "browser",
    outdir: "unused",
    write: false,
    metafile: true,
  };
  const { outputs } = (await build(options)).metafile;
  const hasParser = (name) => /csv-parse/.test(Object.keys(outputs[`unused/${name}.js`].inputs).join());
  expect([hasParser("import"), hasParser("export")]).toEqual([true, false]);
});
