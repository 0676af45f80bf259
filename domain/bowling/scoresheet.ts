// A game's scoresheet in three formats, which share their columns: plain text, CSV and an SVG picture.

import stringWidth from "string-width";
import { cellForName, csvOf } from "../csv.ts";
import { FRAMES } from "./frame.ts";
import { exactMark, type MarkedBall, writeFrame } from "./notation.ts";
import type { PlayerCard, Scoreboard } from "./scoreboard.ts";
import type { ScoredFrame } from "./scorecard.ts";

const FRAME_NUMBERS: readonly number[] = Array.from({ length: FRAMES }, (_, index) => index + 1);

/** Returns how many balls a scoresheet has boxes for in frame `number`. */
export function boxesIn(number: number): number {
  return number === FRAMES ? 3 : 2;
}

/**
 * Returns the headings of the columns after the tenth frame. Those for handicaps appear only if a player has
 * one.
 */
function totalHeadings(players: readonly PlayerCard[]): string[] {
  return players.some(({ handicap }) => handicap) ? ["Total", "Hdcp", "Final"] : ["Total"];
}

/**
 * Returns the cells for the total, the handicap and their sum. Both totals are blank until the player has
 * bowled.
 */
function shownTotals({ frames, total, totalOnly, handicap, totalWithHandicap }: PlayerCard): string[] {
  const shown = (score: number): string => (totalOnly || frames[0]?.balls.length ? String(score) : "");
  return [shown(total), String(handicap ?? ""), shown(totalWithHandicap)];
}

type TextRow = readonly string[];

const TOTAL_CHARACTERS = 5;
const TEXT_LEGEND = "X strike   / spare   - miss   F foul   S split";

/**
 * Returns the scoresheet as plain text for a fixed-width font. All rows have the same display width, whatever
 * script the names are in. Scores that are not known yet are blank.
 */
export function textScoresheet(players: readonly PlayerCard[]): string {
  const header = [
    "Name ",
    ...FRAME_NUMBERS.map((number) => ` ${number} `),
    ...totalHeadings(players).map(rightAligned),
  ];
  const rows = [header, ...players.flatMap((player) => [marksRow(player), scoresRow(player)])];
  const widths = header.map((_, column) =>
    rows.reduce((widest, row) => Math.max(widest, stringWidth(row[column] ?? "")), 0),
  );
  const lines = rows.map((row) => widths.map((width, column) => padded(row[column] ?? "", width)).join("|"));
  return `${lines.join("\n")}\n\n${TEXT_LEGEND}\n`;
}

function marksRow(player: PlayerCard): TextRow {
  const totals = shownTotals(player).map(rightAligned);
  return [`${player.name} `, ...player.frames.map(marksCell), ...totals];
}

// The cell starts with a space, which the `S` replaces if the first ball left a split.
function marksCell({ balls }: ScoredFrame): string {
  return balls[0]?.split ? writeFrame(balls) : ` ${writeFrame(balls)}`;
}

function scoresRow({ frames, withdrawn, totalOnly }: PlayerCard): TextRow {
  const scores = frames.map(({ score }, index) => String(score ?? "").padStart(index + 1 === FRAMES ? 4 : 3));
  if (withdrawn) return ["(withdrawn) ", ...scores];
  return [totalOnly ? "(total only) " : "", ...scores];
}

function padded(cell: string, width: number): string {
  return cell + " ".repeat(width - stringWidth(cell));
}

function rightAligned(total: string): string {
  return total.padStart(TOTAL_CHARACTERS);
}

const CSV_BALL_COLUMNS = FRAME_NUMBERS.flatMap((frame) =>
  Array.from({ length: boxesIn(frame) }, (_, index) => ({ frame, ball: index + 1 })),
);

const CSV_HEADER = [
  "Player number",
  "Name",
  ...CSV_BALL_COLUMNS.map(({ frame, ball }) => `Frame ${frame} ball ${ball}`),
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
  const onPair = game.order === "pair";
  const hasBumpers = game.players.some(({ bumpers }) => bumpers);
  const header = [...CSV_HEADER, ...(onPair ? ["Starts on"] : []), ...(hasBumpers ? ["Bumpers"] : [])];
  const rows = game.players.map((player) => [
    String(player.number),
    cellForName(player.name),
    ...ballCells(player),
    ...shownTotals(player),
    ...player.frames.map(({ score }) => String(score ?? "")),
    game.playedOn ?? game.playedAt,
    game.scoring,
    game.order,
    // A name cannot contain a line break, so line breaks can safely separate the names of a lineup.
    (player.lineup ?? []).map(cellForName).join("\n"),
    player.withdrawn ? "yes" : "",
    ...(onPair ? [player.startsOn ?? ""] : []),
    ...(hasBumpers ? [player.bumpers ? "yes" : ""] : []),
  ]);
  return csvOf([header, ...rows]);
}

function ballCells({ frames }: PlayerCard): string[] {
  return CSV_BALL_COLUMNS.map(({ frame, ball }) => ballCell(frames[frame - 1]?.balls[ball - 1]));
}

// A miss is written as 0, because a spreadsheet takes a leading dash for the start of a formula.
function ballCell(ball?: MarkedBall): string {
  if (!ball) return "";
  return ball.mark === "-" ? "0" : writeFrame([{ ...ball, mark: exactMark(ball) }]);
}

type Attributes = Readonly<Record<string, string | number>>;

const MARGIN = 24;
const NAME_WIDTH = 220;
const BOX_SIZE = 30;
const ROW_HEIGHT = 66;
const HEADINGS_TOP = 72;
const ROWS_TOP = HEADINGS_TOP + BOX_SIZE;
const TOTAL_WIDTH = 70;
const TOTALS_LEFT = frameLeft(FRAME_NUMBERS.length) + 3 * BOX_SIZE;
const INK = "#1b2233";
const RED = "#b3261e";
const GREY = "#566074";
const SVG_LEGEND = "X strike · / spare · - miss · F foul · a circled count is a split · ★ winner";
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
  const totals = totalHeadings(game.players);
  const width = TOTALS_LEFT + totals.length * TOTAL_WIDTH + MARGIN;
  const height = ROWS_TOP + game.players.length * ROW_HEIGHT + 2 * MARGIN;
  const rows = game.players.map((player) =>
    playerRow(player, totals.length, game.winners.includes(player.number)),
  );
  const legend = label(SVG_LEGEND, MARGIN, height - 20, {
    "font-size": 13,
    "text-anchor": "start",
    fill: GREY,
  });
  const paper = tag("rect", { width, height, fill: "#fff" });
  const root = { ...SVG_ATTRIBUTES, viewBox: `0 0 ${width} ${height}`, width, height };
  return `${tag("svg", root, tag("title", {}, accessibleTitle(game)), paper, sheetHeading(game), headings(totals), ...rows, legend)}\n`;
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

function headings(totals: readonly string[]): string {
  const heading = (text: string, left: number, width: number): string =>
    box(left, 0, width, BOX_SIZE, "#eef1f6") +
    label(text, left + width / 2, 20, { "font-size": 14, "font-weight": "bold" });
  return groupAt(HEADINGS_TOP, [
    heading("Name", MARGIN, NAME_WIDTH),
    ...FRAME_NUMBERS.map((number) => heading(String(number), frameLeft(number), boxesIn(number) * BOX_SIZE)),
    ...totals.map((text, index) => heading(text, TOTALS_LEFT + index * TOTAL_WIDTH, TOTAL_WIDTH)),
  ]);
}

function playerRow(player: PlayerCard, totalColumns: number, won: boolean): string {
  const note = player.withdrawn
    ? "withdrawn"
    : (player.lineup?.join(", ") ?? (player.totalOnly ? "total only" : ""));
  const totals = shownTotals(player).slice(0, totalColumns);
  return groupAt(ROWS_TOP + (player.number - 1) * ROW_HEIGHT, [
    box(MARGIN, 0, NAME_WIDTH, ROW_HEIGHT),
    nameLabel(won ? `★ ${player.name}` : player.name, note ? 30 : 40, 18, { "font-weight": "bold" }),
    nameLabel(note, 50, 12, { fill: GREY }),
    ...player.frames.map((frame, index) => frameCell(frame, index + 1)),
    ...totals.map((total, index) => totalCell(total, TOTALS_LEFT + index * TOTAL_WIDTH)),
  ]);
}

function frameCell({ balls, score }: ScoredFrame, number: number): string {
  const left = frameLeft(number);
  const boxes = boxesIn(number);
  const corners = Array.from({ length: boxes - 1 }, (_, index) =>
    box(left + (index + 1) * BOX_SIZE, 0, BOX_SIZE, BOX_SIZE),
  );
  const marks = balls.map((ball, index) => mark(ball, left + (index + 0.5) * BOX_SIZE));
  const running = label(String(score ?? ""), left + (boxes * BOX_SIZE) / 2, 55, { "font-size": 18 });
  return [box(left, 0, boxes * BOX_SIZE, ROW_HEIGHT), ...corners, ...marks, running].join("");
}

function mark(ball: MarkedBall, x: number): string {
  const circle = ball.split
    ? tag("circle", { cx: x, cy: BOX_SIZE / 2, r: 11, fill: "none", stroke: RED, "stroke-width": 1.5 })
    : "";
  return circle + label(ball.mark, x, 21, ball.split || ball.foul ? { fill: RED } : {});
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

function frameLeft(number: number): number {
  return MARGIN + NAME_WIDTH + (number - 1) * 2 * BOX_SIZE;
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
