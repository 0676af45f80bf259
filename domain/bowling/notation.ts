// Bowling notation, such as `X 7/ 9-`: writes the marks for balls, and reads marks as people type them.

import { allow, foldRulings, type Refusal, type Ruling, refuse } from "../ruling.ts";
import type { Ball, Outcome } from "./ball.ts";
import { clearsRack, FRAMES, PINS, type Shot } from "./frame.ts";
import { extendLine, type Line, type NextBall, nextBall } from "./line.ts";
import { type Scoring, TRADITIONAL } from "./scoring.ts";

const MAX_NOTATION_LENGTH = 200;
const LONG_DASH = /[—―]/g;

// Text of only these characters needs no normalising. Skipping that step matters for a file with millions of
// marks.
const PLAIN = /^[\dXFS/|, -]*$/;
// One mark, or two counts with an S between them, which `readAroundSplit` tells apart.
const MARK = /S\d|\dS\d?|\S/gu;

export interface MarkedBall extends Ball {
  /** `X` for a strike, `/` for a spare, `-` for a miss, `F` for a foul, or else the count. */
  readonly mark: string;
}

/** Returns the shot's ball with its mark. Only a rack's first ball can be `X`, so 0 and then 10 is `-` `/`. */
export function markBall(shot: Shot): MarkedBall {
  const { pins, standing, split, foul, simulated } = shot.ball;
  return { pins, mark: markOf(shot), standing, split, foul, simulated };
}

/**
 * Needs one frame's balls. Returns their marks run together, with `S` before a split, as `readNotation` reads
 * them.
 */
export function writeFrame(balls: readonly MarkedBall[]): string {
  return balls.map(({ mark, split }) => (split ? `S${mark}` : mark)).join("");
}

/**
 * Returns a mark that reads back as the same count. It differs from the ball's own mark only for a no-tap
 * strike of nine pins, which is `9` here and `X` on a scoresheet.
 */
export function exactMark({ mark, pins }: MarkedBall): string {
  return mark === "X" && pins < PINS ? String(pins) : mark;
}

/**
 * Returns the legal line that `text` describes, or a refusal that names the frame at fault. Marks may be run
 * together, or separated by frame or by ball. If `before` is given, the marks continue that line.
 */
export function readNotation(text: string, scoring: Scoring = TRADITIONAL, before: Line = []): Ruling<Line> {
  if (text.length > MAX_NOTATION_LENGTH)
    return unreadable(`Marks take at most ${MAX_NOTATION_LENGTH} characters.`);
  return foldRulings(groupsOf(normaliseMarks(text)), before, (line, group, index) => {
    const next = nextBall(line, scoring);
    // A separator in the middle of a frame means that a ball is missing. The tenth is exempt: people often
    // separate its balls, and there is no later frame that they could belong to.
    const gap = index > 0 && next && next.ball > 1 && next.frame < FRAMES;
    if (!gap) return readGroup(line, group, scoring);
    return unreadable(
      `Frame ${next.frame} has no second ball. Write both together, as in 7/ or 7-, and ten as X.`,
    );
  });
}

/**
 * Needs one ball as a mark or a count, where "10" is ten pins. Returns its outcome, which the caller must still
 * check with `judgeBall`, or a refusal if the text is not a mark for that ball.
 */
export function readBall(text: string, next: NextBall): Ruling<Outcome> {
  const mark = normaliseMarks(text).replace(LONG_DASH, "-").trim();
  return /^\d+$/.test(mark) ? allow({ pins: Number(mark) }) : readMark(mark, next);
}

/**
 * Needs a `detail` that says where the fault is. Returns the refusal for marks that cannot be read as a game.
 */
export function unreadable(detail: string): Refusal {
  return refuse("unreadable-notation", detail);
}

function markOf(shot: Shot): string {
  if (shot.ball.foul) return "F";
  if (clearsRack(shot)) return shot.rack.fresh ? "X" : "/";
  return shot.ball.pins === 0 ? "-" : String(shot.ball.pins);
}

function normaliseMarks(text: string): string {
  if (PLAIN.test(text)) return text;
  return text
    .replace(/[①-⑧]/g, "S$&")
    .normalize("NFKC")
    .toUpperCase()
    .replace(/\((\d)\)/g, "S$1")
    .replace(/[‐‒–−G]/g, "-")
    .replace(/[×✕✖]/g, "X")
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "");
}

// Splits the text into groups of marks, each of which starts a frame. If every group is a single mark, as in `X
// 7 / 9 -`, the separators are between balls and not frames, so the whole text is one group.
function groupsOf(text: string): string[] {
  const separator = /[|,;]/.test(text) ? /[|,;\n]/ : /\s/;
  const groups = text.split(separator).filter((group) => group.trim() !== "");
  const ballByBall = !text.includes("|") && groups.every((group) => /^\s*(S?[^—―]|\dS)\s*$/.test(group));
  return ballByBall ? [groups.join("")] : groups;
}

// A long dash is ambiguous: a phone's keyboard turns `--` into one, and people also type one for a single miss.
// This tries both readings and prefers the one that completes the frame.
function readGroup(line: Line, group: string, scoring: Scoring): Ruling<Line> {
  const asTwo = readMarks(line, group.replace(LONG_DASH, "--"), scoring);
  if (endsFrame(asTwo, scoring)) return asTwo;
  const asOne = readMarks(line, group.replace(LONG_DASH, "-"), scoring);
  return endsFrame(asOne, scoring) || !asTwo.ok ? asOne : asTwo;
}

function endsFrame(line: Ruling<Line>, scoring: Scoring): boolean {
  return line.ok && (nextBall(line.value, scoring)?.ball ?? 1) === 1;
}

function readMarks(before: Line, marks: string, scoring: Scoring): Ruling<Line> {
  return foldRulings(marks.match(MARK) ?? [], before, (line, mark) => {
    const next = nextBall(line, scoring);
    if (!next) return unreadable(`Frame ${FRAMES} is over, so ${quoted(mark)} cannot follow it.`);
    if (mark.length === 3) return readAroundSplit(line, mark, next, scoring);
    const outcome = readMark(mark, next);
    const longer = outcome.ok ? extendLine(line, outcome.value, scoring) : outcome;
    return longer.ok ? longer : unreadable(longer.detail);
  });
}

// Some people write a split's S before its count, and others after. Only a rack's first ball can leave a split,
// so in `8S1` the S belongs to the 8, and in `72S81` it belongs to the 8 too. A nine leaves no split, and in
// no-tap it ends the frame.
function readAroundSplit(line: Line, marks: string, { rack }: NextBall, scoring: Scoring): Ruling<Line> {
  const [first, , second] = marks;
  return readMarks(line, rack.fresh && first !== "9" ? `S${first} ${second}` : `${first} S${second}`, scoring);
}

function readMark(mark: string, { frame, rack }: NextBall): Ruling<Outcome> {
  if (mark === "X" && !rack.fresh) return unreadable(`Frame ${frame} has X on a second ball. A spare is /.`);
  if (mark === "/" && rack.fresh) return unreadable(`Frame ${frame} has / on a first ball. A strike is X.`);
  if (mark === "X") return allow({ pins: PINS });
  if (mark === "/") return allow({ pins: rack.pinsUp });
  if (mark === "-") return allow({ pins: 0 });
  if (mark === "F") return allow({ foul: true });
  if (/^(S?\d|\dS)$/.test(mark)) return allow({ pins: Number(mark.replace("S", "")), split: mark.length > 1 });
  return unreadable(
    `Frame ${frame} has ${quoted(mark)}, which is no mark. Use X, /, -, F, 0 to 9, or S8 for a split.`,
  );
}

function quoted(mark: string): string {
  return /\p{C}/u.test(mark) ? "a control character" : `"${mark}"`;
}
