// Reads marks as people type them.

import { allow, foldRulings, type Refusal, type Ruling, refuse } from "../ruling.ts";
import type { Ball, Outcome } from "./ball.ts";
import { clearsRack, FRAMES, PINS, type Shot } from "./frame.ts";
import { extendLine, type Line, type NextBall, nextBall } from "./line.ts";
import { type Scoring, TRADITIONAL } from "./scoring.ts";

// The marks that stand for balls on a scoresheet.

export interface MarkedBall extends Ball {
  /** `X`, `/`, `-`, `F`, or the count. */
  readonly mark: string;
}

/** Guarantees `X` only for a rack's first ball and `/` only for its second, so 0 then 10 is `-` `/`. */
export function markBall(shot: Shot): MarkedBall {
  const { pins, standing, split, foul, simulated } = shot.ball;
  return { pins, mark: markOf(shot), standing, split, foul, simulated };
}

/** Writes a frame's marks together, with `S` before a split. Guarantees text that `readNotation` reads back. */
export function writeFrame(balls: readonly MarkedBall[]): string {
  return balls.map(({ mark, split }) => (split ? `S${mark}` : mark)).join("");
}

/** Guarantees a mark that reads back as the same count: a no-tap strike of nine is `9`, where a sheet has `X`. */
export function exactMark({ mark, pins }: MarkedBall): string {
  return mark === "X" && pins < PINS ? String(pins) : mark;
}

function markOf(shot: Shot): string {
  if (shot.ball.foul) return "F";
  if (clearsRack(shot)) return shot.rack.fresh ? "X" : "/";
  return shot.ball.pins === 0 ? "-" : String(shot.ball.pins);
}

const MAX_NOTATION_LENGTH = 200;

const LONG_DASH = /[—―]/g;
// Most marks need no mending, and a long file has millions.
const PLAIN = /^[\dXFS/|, -]*$/;
const MARK = /S\d|\S/gu;

/**
 * Guarantees a legal line, or a refusal that names the frame. Marks may be run together, or set apart by frame or
 * by ball. They continue the line `before`, if one is given.
 */
export function readNotation(text: string, scoring: Scoring = TRADITIONAL, before: Line = []): Ruling<Line> {
  if (text.length > MAX_NOTATION_LENGTH)
    return unreadable(`Marks take at most ${MAX_NOTATION_LENGTH} characters.`);
  return foldRulings(groupsOf(plainMarks(text)), before, (line, group, index) => {
    const next = nextBall(line, scoring);
    // People often set the tenth's balls apart, and no later frame could be mistaken for them.
    const gap = index > 0 && next && next.ball > 1 && next.frame < FRAMES;
    if (!gap) return readGroup(line, group, scoring);
    return unreadable(
      `Frame ${next.frame} has no second ball. Write both together, as in 7/ or 7-, and ten as X.`,
    );
  });
}

/** Reads one ball as a mark or a count, where 10 is ten. Guarantees an outcome, which is still to be judged. */
export function readBall(text: string, next: NextBall): Ruling<Outcome> {
  const mark = plainMarks(text).replace(LONG_DASH, "-").trim();
  return /^\d+$/.test(mark) ? allow({ pins: Number(mark) }) : readMark(mark, next);
}

function plainMarks(text: string): string {
  if (PLAIN.test(text)) return text;
  return text
    .replace(/[①-⑧]/g, "S$&")
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[‐‒–−G]/g, "-")
    .replace(/[×✕✖]/g, "X")
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "");
}

// Each group starts a frame. Separators between lone marks (`X 7 / 9 -`) only set the balls apart.
function groupsOf(text: string): string[] {
  const separator = /[|,;]/.test(text) ? /[|,;\n]/ : /\s/;
  const groups = text.split(separator).filter((group) => group.trim() !== "");
  const ballByBall = !text.includes("|") && groups.every((group) => /^\s*S?[^—―]\s*$/.test(group));
  return ballByBall ? [groups.join("")] : groups;
}

// A phone turns `--` into a long dash, but people also use one for a single miss. The frame decides which.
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
    const outcome = readMark(mark, next);
    const longer = outcome.ok ? extendLine(line, outcome.value, scoring) : outcome;
    return longer.ok ? longer : unreadable(longer.detail);
  });
}

function readMark(mark: string, { frame, rack }: NextBall): Ruling<Outcome> {
  if (mark === "X" && !rack.fresh) return unreadable(`Frame ${frame} has X on a second ball. A spare is /.`);
  if (mark === "/" && rack.fresh) return unreadable(`Frame ${frame} has / on a first ball. A strike is X.`);
  if (mark === "X") return allow({ pins: PINS });
  if (mark === "/") return allow({ pins: rack.pinsUp });
  if (mark === "-") return allow({ pins: 0 });
  if (mark === "F") return allow({ foul: true });
  if (/^S?\d$/.test(mark)) return allow({ pins: Number(mark.slice(-1)), split: mark.startsWith("S") });
  return unreadable(
    `Frame ${frame} has ${quoted(mark)}, which is no mark. Use X, /, -, F, 0 to 9, or S8 for a split.`,
  );
}

function quoted(mark: string): string {
  return /\p{C}/u.test(mark) ? "a control character" : `"${mark}"`;
}

/** The refusal of marks that make no game. Needs a `detail` that says where. */
export function unreadable(detail: string): Refusal {
  return refuse("unreadable-notation", detail);
}
