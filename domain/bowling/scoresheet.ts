// The columns that every form of scoresheet has.

import stringWidth from "string-width";
import { cellForName, csvOf } from "../csv.ts";
import { FRAMES } from "./frame.ts";
import { exactMark, type MarkedBall, writeFrame } from "./notation.ts";
import type { PlayerCard, Scoreboard } from "./scoreboard.ts";
import type { ScoredFrame } from "./scorecard.ts";

export const FRAME_NUMBERS: readonly number[] = Array.from({ length: FRAMES }, (_, index) => index + 1);

/** How many balls a sheet has room for in frame `number`. */
export function boxesIn(number: number): number {
  return number === FRAMES ? 3 : 2;
}

/** Guarantees columns for handicaps only if somebody has one. */
export function totalHeadings(players: readonly PlayerCard[]): string[] {
  return players.some(({ handicap }) => handicap) ? ["Total", "Hdcp", "Final"] : ["Total"];
}

/** Guarantees the total, the handicap and their sum. The totals of a player who has not bowled are blank. */
export function shownTotals({ frames, total, totalOnly, handicap, totalWithHandicap }: PlayerCard): string[] {
  const shown = (score: number): string => (totalOnly || frames[0]?.balls.length ? String(score) : "");
  return [shown(total), String(handicap ?? ""), shown(totalWithHandicap)];
}

// The scoresheet as plain text, for a terminal or anything else with a fixed-width font.

type Row = readonly string[];

const TOTAL_CHARACTERS = 5;
const LEGEND = "X strike   / spare   - miss   F foul   S split";

/** Guarantees rows of one display width, whatever script the names are in. What is not known yet is blank. */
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
  return `${lines.join("\n")}\n\n${LEGEND}\n`;
}

function marksRow(player: PlayerCard): Row {
  const totals = shownTotals(player).map(rightAligned);
  return [`${player.name} `, ...player.frames.map(marksCell), ...totals];
}

// The space before a frame's marks is where the S of a split goes.
function marksCell({ balls }: ScoredFrame): string {
  return balls[0]?.split ? writeFrame(balls) : ` ${writeFrame(balls)}`;
}

function scoresRow({ frames, withdrawn, totalOnly }: PlayerCard): Row {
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

// The scoresheet as CSV: a row for each player and a column for each ball.

const BOXES = FRAME_NUMBERS.flatMap((frame) =>
  Array.from({ length: boxesIn(frame) }, (_, index) => ({ frame, ball: index + 1 })),
);

const HEADER = [
  "Player number",
  "Name",
  ...BOXES.map(({ frame, ball }) => `Frame ${frame} ball ${ball}`),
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

/** Guarantees cells that a spreadsheet neither runs nor takes for dates. */
export function csvScoresheet(game: Scoreboard & { readonly playedAt: string }): string {
  const onPair = game.order === "pair";
  const header = onPair ? [...HEADER, "Starts on"] : HEADER;
  const rows = game.players.map((player) => [
    String(player.number),
    cellForName(player.name),
    ...ballCells(player),
    ...shownTotals(player),
    ...player.frames.map(({ score }) => String(score ?? "")),
    game.playedAt,
    game.scoring,
    game.order,
    // No name has a line break in it, so that is what sets a lineup's names apart.
    (player.lineup ?? []).map(cellForName).join("\n"),
    player.withdrawn ? "yes" : "",
    ...(onPair ? [player.startsOn ?? ""] : []),
  ]);
  return csvOf([header, ...rows]);
}

function ballCells({ frames }: PlayerCard): string[] {
  return BOXES.map(({ frame, ball }) => ballCell(frames[frame - 1]?.balls[ball - 1]));
}

// A miss is 0, as a dash would start a formula.
function ballCell(ball?: MarkedBall): string {
  if (!ball) return "";
  return ball.mark === "-" ? "0" : writeFrame([{ ...ball, mark: exactMark(ball) }]);
}

// The scoresheet as an SVG picture, to print or to share.

type Attributes = Readonly<Record<string, string | number>>;

const MARGIN = 24;
const NAME_WIDTH = 220;
const BOX = 30;
const ROW = 66;
const HEADINGS_TOP = 72;
const ROWS_TOP = HEADINGS_TOP + BOX;
const TOTAL_WIDTH = 70;
const TOTALS_LEFT = frameLeft(FRAME_NUMBERS.length) + 3 * BOX;
const INK = "#1b2233";
const RED = "#b3261e";
const GREY = "#566074";
const SVG_LEGEND = "X strike · / spare · - miss · F foul · a circled count is a split · ★ winner";
const ROOT = {
  xmlns: "http://www.w3.org/2000/svg",
  role: "img",
  "font-family": "Helvetica, Arial, sans-serif",
  "font-size": 16,
  "text-anchor": "middle",
  fill: INK,
};

/** Guarantees a picture with no script and no outside reference, in which a name is only ever text. */
export function svgScoresheet(game: Scoreboard & { readonly playedAt: string }): string {
  const totals = totalHeadings(game.players);
  const width = TOTALS_LEFT + totals.length * TOTAL_WIDTH + MARGIN;
  const height = ROWS_TOP + game.players.length * ROW + 2 * MARGIN;
  const rows = game.players.map((player) =>
    playerRow(player, totals.length, game.winners.includes(player.number)),
  );
  const legend = label(SVG_LEGEND, MARGIN, height - 20, {
    "font-size": 13,
    "text-anchor": "start",
    fill: GREY,
  });
  const paper = tag("rect", { width, height, fill: "#fff" });
  const root = { ...ROOT, viewBox: `0 0 ${width} ${height}`, width, height };
  return `${tag("svg", root, tag("title", {}, summary(game)), paper, title(game), headings(totals), ...rows, legend)}\n`;
}

function summary({ players }: Scoreboard): string {
  return escaped(
    `Scoresheet: ${players.map(({ name, totalWithHandicap }) => `${name} ${totalWithHandicap}`).join(", ")}`,
  );
}

function title({ playedAt, scoring }: Scoreboard & { readonly playedAt: string }): string {
  const when = `${playedAt.slice(0, 10)} ${playedAt.slice(11, 16)} UTC · ${scoring} scoring`;
  const heading = label("Scoresheet", MARGIN, 40, {
    "text-anchor": "start",
    "font-size": 22,
    "font-weight": "bold",
  });
  return heading + label(when, MARGIN, 60, { "text-anchor": "start", "font-size": 13, fill: GREY });
}

function headings(totals: readonly string[]): string {
  const heading = (text: string, left: number, width: number): string =>
    box(left, 0, width, BOX, "#eef1f6") +
    label(text, left + width / 2, 20, { "font-size": 14, "font-weight": "bold" });
  return shifted(HEADINGS_TOP, [
    heading("Name", MARGIN, NAME_WIDTH),
    ...FRAME_NUMBERS.map((number) => heading(String(number), frameLeft(number), boxesIn(number) * BOX)),
    ...totals.map((text, index) => heading(text, TOTALS_LEFT + index * TOTAL_WIDTH, TOTAL_WIDTH)),
  ]);
}

function playerRow(player: PlayerCard, totalColumns: number, won: boolean): string {
  const note = player.withdrawn
    ? "withdrawn"
    : (player.lineup?.join(", ") ?? (player.totalOnly ? "total only" : ""));
  const totals = shownTotals(player).slice(0, totalColumns);
  return shifted(ROWS_TOP + (player.number - 1) * ROW, [
    box(MARGIN, 0, NAME_WIDTH, ROW),
    fitted(won ? `★ ${player.name}` : player.name, note ? 30 : 40, 18, { "font-weight": "bold" }),
    fitted(note, 50, 12, { fill: GREY }),
    ...player.frames.map((frame, index) => frameCell(frame, index + 1)),
    ...totals.map((total, index) => totalCell(total, TOTALS_LEFT + index * TOTAL_WIDTH)),
  ]);
}

function frameCell({ balls, score }: ScoredFrame, number: number): string {
  const left = frameLeft(number);
  const boxes = boxesIn(number);
  const corners = Array.from({ length: boxes - 1 }, (_, index) => box(left + (index + 1) * BOX, 0, BOX, BOX));
  const marks = balls.map((ball, index) => mark(ball, left + (index + 0.5) * BOX));
  const running = label(String(score ?? ""), left + (boxes * BOX) / 2, 55, { "font-size": 18 });
  return [box(left, 0, boxes * BOX, ROW), ...corners, ...marks, running].join("");
}

function mark(ball: MarkedBall, x: number): string {
  const circle = ball.split
    ? tag("circle", { cx: x, cy: BOX / 2, r: 11, fill: "none", stroke: RED, "stroke-width": 1.5 })
    : "";
  return circle + label(ball.mark, x, 21, ball.split || ball.foul ? { fill: RED } : {});
}

function totalCell(total: string, left: number): string {
  return (
    box(left, 0, TOTAL_WIDTH, ROW) +
    label(total, left + TOTAL_WIDTH / 2, 41, { "font-size": 22, "font-weight": "bold" })
  );
}

// Text cannot be measured here, so a long name gets a smaller font from an estimate, and is then held to its cell.
function fitted(text: string, y: number, size: number, style: Attributes): string {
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
  return MARGIN + NAME_WIDTH + (number - 1) * 2 * BOX;
}

function shifted(top: number, parts: readonly string[]): string {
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

// XML has no way to write U+FFFE or U+FFFF.
function escaped(text: string): string {
  return text
    .replace(/[<>&]/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/[\ufffe\uffff]/g, "\ufffd");
}
