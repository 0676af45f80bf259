// A game's scoresheet in three formats, which share their columns: plain text, CSV and an SVG picture.

import stringWidth from "string-width";
import { cellForName, csvOf } from "../csv.ts";
import { times } from "../times.ts";
import { boxesIn, FRAMES } from "./frame.ts";
import { type LegendEntry, legendOf } from "./legend.ts";
import { exactMark, isTenBox, type MarkedBall, writeFrame } from "./notation.ts";
import { hasBowled, type PlayerCard, type Scoreboard } from "./scoreboard.ts";
import type { ScoredFrame } from "./scorecard.ts";
import { type Scoring, scoringOf, TRADITIONAL } from "./scoring.ts";

const FRAME_NUMBERS: readonly number[] = Array.from({ length: FRAMES }, (_, index) => index + 1);

interface Column {
  readonly heading: string;
  readonly cellOf: (player: PlayerCard) => string;
}

const PENALTY: Column = { heading: "Fouls", cellOf: ({ penalty }) => (penalty ? `-${penalty}` : "") };
const TOTAL: Column = { heading: "Total", cellOf: (player) => onceBowled(player, player.total) };
const WITH_HANDICAP: readonly Column[] = [
  { heading: "Hdcp", cellOf: ({ handicap }) => String(handicap ?? "") },
  { heading: "Final", cellOf: (player) => onceBowled(player, player.totalWithHandicap) },
];

/** Returns the columns after the tenth frame. Those for a penalty or a handicap appear only if a player has one. */
function totalColumns(players: readonly PlayerCard[]): Column[] {
  return [
    ...(players.some(({ penalty }) => penalty) ? [PENALTY] : []),
    TOTAL,
    ...(players.some(({ handicap }) => handicap) ? WITH_HANDICAP : []),
  ];
}

function onceBowled(player: PlayerCard, score: number): string {
  return hasBowled(player) ? String(score) : "";
}

type TextRow = readonly string[];

const TOTAL_CHARACTERS = 5;

/**
 * Returns the scoresheet as plain text for a fixed-width font. All rows have the same display width, whatever
 * script the names are in. Scores that are not known yet are blank.
 */
export function textScoresheet(players: readonly PlayerCard[], scoring: Scoring = TRADITIONAL): string {
  const totals = totalColumns(players);
  const marksCell = scoring.ballsPerRack === 2 ? twoBallCell : threeBallCells(players, scoring);
  const width = marksCell({ balls: [], score: null }).length;
  const header = [
    "Name ",
    ...FRAME_NUMBERS.map((number) => ` ${number} `.padStart(Math.ceil(width / 2) + 1)),
    ...totals.map(({ heading }) => rightAligned(heading)),
  ];
  const rowsOf = (player: PlayerCard): TextRow[] => [
    [
      `${player.name} `,
      ...player.frames.map(marksCell),
      ...totals.map(({ cellOf }) => rightAligned(cellOf(player))),
    ],
    scoresRow(player, width),
  ];
  return `${aligned([header, ...players.flatMap(rowsOf)])}\n\n${textLegend(scoring)}\n`;
}

function aligned(rows: readonly TextRow[]): string {
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((widest, row) => Math.max(widest, stringWidth(row[column] ?? "")), 0),
  );
  return rows
    .map((row) => widths.map((width, column) => padded(row[column] ?? "", width)).join("|"))
    .join("\n");
}

// The cell starts with a space, which the `S` replaces if the first ball left a split.
function twoBallCell({ balls }: ScoredFrame): string {
  return balls[0]?.split ? writeFrame(balls) : ` ${writeFrame(balls)}`;
}

// Returns the function that writes a frame's three boxes, each as wide as the widest mark in its place on the sheet.
function threeBallCells(players: readonly PlayerCard[], scoring: Scoring): (frame: ScoredFrame) => string {
  const marksOf = ({ balls }: ScoredFrame): string[] =>
    balls.map((ball, box) => textMark({ ball, tenBox: (box === 2 && isTenBox(balls, scoring)) || undefined }));
  const marks = players.flatMap(({ frames }) => frames.map(marksOf));
  const widths = [0, 1, 2].map((box) => Math.max(1, ...marks.map((frame) => frame[box]?.length ?? 0)));
  return (frame) => widths.map((width, box) => (marksOf(frame)[box] ?? "").padStart(width)).join(" ");
}

function textMark({ ball, tenBox }: Omit<LegendEntry, "meaning">): string {
  return tenBox ? `[${ball.mark}]` : writeFrame([{ pins: 0, ...ball }]);
}

function textLegend(scoring: Scoring): string {
  const entries = legendOf(scoring).map(
    (entry) => `${entry.ball.split ? "S" : textMark(entry)} ${entry.meaning}`,
  );
  return [entries.slice(0, 5), entries.slice(5)].flatMap((row) => row.join("   ") || []).join("\n");
}

function scoresRow({ frames, withdrawn, totalOnly }: PlayerCard, width: number): TextRow {
  const scores = frames.map(({ score }, index) =>
    String(score ?? "").padStart(Math.max(width, index + 1 === FRAMES ? 4 : 3)),
  );
  if (withdrawn) return ["(withdrawn) ", ...scores];
  return [totalOnly ? "(total only) " : "", ...scores];
}

function padded(cell: string, width: number): string {
  return cell + " ".repeat(width - stringWidth(cell));
}

function rightAligned(total: string): string {
  return total.padStart(TOTAL_CHARACTERS);
}

const CSV_AFTER_BALLS = [
  "Total",
  "Handicap",
  "Total with handicap",
  ...FRAME_NUMBERS.map((frame) => `After frame ${frame}`),
  "Date",
  "Scoring",
  "Order",
  "Lineup",
  "Withdrawn",
];

/** With `playedOn` only the day is known, and `playedAt` is not shown. */
type DatedBoard = Scoreboard & { readonly playedAt: string; readonly playedOn?: string };

/**
 * Returns the scoresheet as CSV, with a row for each player and a column for each ball. A spreadsheet will not
 * run any cell as a formula, or turn marks into a date.
 */
export function csvScoresheet(game: DatedBoard): string {
  const scoring = scoringOf(game);
  const boxes = FRAME_NUMBERS.flatMap((frame) =>
    times(boxesIn(frame, scoring), (box) => ({ frame, ball: box + 1 })),
  );
  const extras = extraCsvColumns(game);
  const rows = game.players.map((player) => [
    String(player.number),
    cellForName(player.name),
    ...boxes.map(({ frame, ball }) => ballCell(player.frames[frame - 1]?.balls[ball - 1], scoring)),
    ...[TOTAL, ...WITH_HANDICAP].map(({ cellOf }) => cellOf(player)),
    ...player.frames.map(({ score }) => String(score ?? "")),
    game.playedOn ?? game.playedAt,
    game.scoring,
    game.order,
    // A name cannot contain a line break, so line breaks can safely separate the names of a lineup.
    (player.lineup ?? []).map(cellForName).join("\n"),
    player.withdrawn ? "yes" : "",
    ...extras.map(({ cellOf }) => cellOf(player)),
  ]);
  const balls = boxes.map(({ frame, ball }) => `Frame ${frame} ball ${ball}`);
  return csvOf([
    ["Player number", "Name", ...balls, ...CSV_AFTER_BALLS, ...extras.map(({ heading }) => heading)],
    ...rows,
  ]);
}

/** Returns the last columns, which only some games need. */
function extraCsvColumns(game: Scoreboard): Column[] {
  const columns: [unknown, Column][] = [
    [game.order === "pair", { heading: "Starts on", cellOf: ({ startsOn = "" }) => startsOn }],
    [
      game.players.some(({ bumpers }) => bumpers),
      { heading: "Bumpers", cellOf: ({ bumpers }) => (bumpers ? "yes" : "") },
    ],
    [scoringOf(game).foulPenalty, { heading: "Penalty", cellOf: ({ penalty }) => String(penalty ?? "") }],
  ];
  return columns.flatMap(([isNeeded, column]) => (isNeeded ? column : []));
}

// A miss is written as 0, because a spreadsheet takes a leading dash for the start of a formula.
function ballCell(ball: MarkedBall | undefined, scoring: Scoring): string {
  return ball ? writeFrame([{ ...ball, mark: ball.mark === "-" ? "0" : exactMark(ball, scoring) }]) : "";
}

type Attributes = Readonly<Record<string, string | number>>;

const MARGIN = 24;
const NAME_WIDTH = 220;
const BOX_SIZE = 30;
const ROW_HEIGHT = 66;
const HEADINGS_TOP = 72;
const ROWS_TOP = HEADINGS_TOP + BOX_SIZE;
const TOTAL_WIDTH = 70;
const INK = "#1b2233";
const RED = "#b3261e";
const GREY = "#566074";
const SVG_ATTRIBUTES = {
  xmlns: "http://www.w3.org/2000/svg",
  role: "img",
  "font-family": "Helvetica, Arial, sans-serif",
  "font-size": 16,
  "text-anchor": "middle",
  fill: INK,
};

/**
 * Returns the scoresheet as an SVG picture, to print or share. It has no script and no external reference, and
 * names are escaped so that they cannot add markup.
 */
export function svgScoresheet(game: DatedBoard): string {
  const scoring = scoringOf(game);
  const totals = totalColumns(game.players);
  const width = totalLeft(totals.length, scoring) + MARGIN;
  const height = ROWS_TOP + game.players.length * ROW_HEIGHT + 2 * MARGIN;
  const rows = game.players.map((player) =>
    playerRow(player, scoring, totals, game.winners.includes(player.number)),
  );
  const legend = label(svgLegend(scoring), MARGIN, height - 20, {
    "font-size": 13,
    "text-anchor": "start",
    fill: GREY,
  });
  const paper = tag("rect", { width, height, fill: "#fff" });
  const root = { ...SVG_ATTRIBUTES, viewBox: `0 0 ${width} ${height}`, width, height };
  return `${tag("svg", root, tag("title", {}, accessibleTitle(game)), paper, sheetHeading(game), headings(totals, scoring), ...rows, legend)}\n`;
}

function svgLegend(scoring: Scoring): string {
  const entries = legendOf(scoring).map((entry) => {
    if (entry.ball.split) return "a circled count is a split";
    return entry.tenBox ? `a boxed count ends a ${entry.meaning}` : `${textMark(entry)} ${entry.meaning}`;
  });
  return [...entries, "★ winner"].join(" · ");
}

function accessibleTitle({ players }: Scoreboard): string {
  return escaped(
    `Scoresheet: ${players.map(({ name, totalWithHandicap }) => `${name} ${totalWithHandicap}`).join(", ")}`,
  );
}

function sheetHeading({ playedAt, playedOn, scoring }: DatedBoard): string {
  const date = playedOn ?? `${playedAt.slice(0, 10)} ${playedAt.slice(11, 16)} UTC`;
  const when = `${date} · ${scoring} scoring`;
  const heading = label("Scoresheet", MARGIN, 40, {
    "text-anchor": "start",
    "font-size": 22,
    "font-weight": "bold",
  });
  return heading + label(when, MARGIN, 60, { "text-anchor": "start", "font-size": 13, fill: GREY });
}

function headings(totals: readonly Column[], scoring: Scoring): string {
  const heading = (text: string, left: number, width: number): string =>
    box(left, 0, width, BOX_SIZE, "#eef1f6") +
    label(text, left + width / 2, 20, { "font-size": 14, "font-weight": "bold" });
  return groupAt(HEADINGS_TOP, [
    heading("Name", MARGIN, NAME_WIDTH),
    ...FRAME_NUMBERS.map((number) =>
      heading(String(number), frameLeft(number, scoring), boxesIn(number, scoring) * BOX_SIZE),
    ),
    ...totals.map((column, index) => heading(column.heading, totalLeft(index, scoring), TOTAL_WIDTH)),
  ]);
}

function playerRow(player: PlayerCard, scoring: Scoring, totals: readonly Column[], won: boolean): string {
  const note = player.withdrawn
    ? "withdrawn"
    : (player.lineup?.join(", ") ?? (player.totalOnly ? "total only" : ""));
  return groupAt(ROWS_TOP + (player.number - 1) * ROW_HEIGHT, [
    box(MARGIN, 0, NAME_WIDTH, ROW_HEIGHT),
    nameLabel(won ? `★ ${player.name}` : player.name, note ? 30 : 40, 18, { "font-weight": "bold" }),
    nameLabel(note, 50, 12, { fill: GREY }),
    ...player.frames.map((frame, index) => frameCell(frame, index + 1, scoring)),
    ...totals.map(({ cellOf }, index) => totalCell(cellOf(player), totalLeft(index, scoring))),
  ]);
}

function frameCell({ balls, score }: ScoredFrame, number: number, scoring: Scoring): string {
  const left = frameLeft(number, scoring);
  const boxes = boxesIn(number, scoring);
  const corners = Array.from({ length: boxes - 1 }, (_, index) =>
    box(left + (index + 1) * BOX_SIZE, 0, BOX_SIZE, BOX_SIZE),
  );
  const marks = balls.map((ball, index) => mark(ball, left + (index + 0.5) * BOX_SIZE));
  const running = label(String(score ?? ""), left + (boxes * BOX_SIZE) / 2, 55, { "font-size": 18 });
  const tenBox = isTenBox(balls, scoring)
    ? box(left + 2 * BOX_SIZE + 4, 4, BOX_SIZE - 8, BOX_SIZE - 8, "#dfe4ee")
    : "";
  return [box(left, 0, boxes * BOX_SIZE, ROW_HEIGHT), ...corners, tenBox, ...marks, running].join("");
}

function mark(ball: MarkedBall, x: number): string {
  const circle = ball.split
    ? tag("circle", { cx: x, cy: BOX_SIZE / 2, r: 11, fill: "none", stroke: RED, "stroke-width": 1.5 })
    : "";
  // A foul whose pins count has an F too, which must show on a black-and-white print.
  const text = ball.split ? ball.mark : writeFrame([ball]);
  const style = {
    ...((ball.split || ball.foul) && { fill: RED }),
    ...(text.length > 2 && { "font-size": 13 }),
  };
  return circle + label(text, x, 21, style);
}

function totalCell(total: string, left: number): string {
  return (
    box(left, 0, TOTAL_WIDTH, ROW_HEIGHT) +
    label(total, left + TOTAL_WIDTH / 2, 41, { "font-size": 22, "font-weight": "bold" })
  );
}

// Draws text in the name column. There is no font here to measure with, so the width is estimated. Text that
// looks too long gets a smaller font, and `textLength` then makes it fit the cell exactly.
function nameLabel(text: string, y: number, size: number, style: Attributes): string {
  const room = NAME_WIDTH - 20;
  const fitting = Math.floor(room / (0.65 * stringWidth(text)));
  const squeezed = fitting < size && {
    "font-size": Math.max(fitting, 11),
    textLength: room,
    lengthAdjust: "spacingAndGlyphs",
  };
  return label(text, MARGIN + 10, y, { "text-anchor": "start", "font-size": size, ...style, ...squeezed });
}

function frameLeft(number: number, { ballsPerRack }: Scoring): number {
  return MARGIN + NAME_WIDTH + (number - 1) * ballsPerRack * BOX_SIZE;
}

function totalLeft(column: number, scoring: Scoring): number {
  return frameLeft(FRAMES, scoring) + boxesIn(FRAMES, scoring) * BOX_SIZE + column * TOTAL_WIDTH;
}

function groupAt(top: number, parts: readonly string[]): string {
  return tag("g", { transform: `translate(0 ${top})` }, ...parts);
}

function box(x: number, y: number, width: number, height: number, fill = "none"): string {
  return tag("rect", { x, y, width, height, fill, stroke: GREY });
}

function label(text: string, x: number, y: number, style: Attributes): string {
  return text && tag("text", { x, y, ...style }, escaped(text));
}

function tag(name: string, attributes: Attributes, ...children: readonly string[]): string {
  const written = Object.entries(attributes).map(([key, value]) => ` ${key}="${value}"`);
  return `<${name}${written.join("")}>${children.join("")}</${name}>`;
}

// Escapes text for XML. XML cannot hold U+FFFE or U+FFFF even when escaped, so those become U+FFFD.
function escaped(text: string): string {
  return text
    .replace(/[<>&]/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/[\ufffe\uffff]/g, "\ufffd");
}
