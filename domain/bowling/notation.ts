// Bowling notation, such as `X 7/ 9-`: writes the marks for balls, and reads marks as people type them.

import { capitalised } from "../capitalised.ts";
import { allow, foldRulings, type Refusal, type Ruling, refuse } from "../ruling.ts";
import type { Ball, Outcome } from "./ball.ts";
import { ballAt, clearsRack, FRAMES, type Rack, type Shot } from "./frame.ts";
import { extendLine, type Line, type NextBall, nextBall } from "./line.ts";
import { type Scoring, TRADITIONAL } from "./scoring.ts";
import { type NamedLeave, valueOfPins } from "./variant.ts";

const MAX_NOTATION_LENGTH = 200;
const LONG_DASH = /[—―]/g;

// Text of only these characters needs no normalising. Skipping that step matters for a file with millions of
// marks.
const PLAIN = /^[\dXFS/|, -]*$/;
const AROUND_SPLIT = /^\dS\d$/;
const ORDINALS = ["first", "second", "third"];

export interface MarkedBall extends Ball {
  /**
   * `X` for a strike, `/` for a spare, `-` for a miss, `F` for a foul that scores nothing, the letter of a named
   * leave, or else the count. A third ball that clears its rack has its count.
   */
  readonly mark: string;
}

/** Returns the shot's ball with its mark. Only a rack's first ball can be `X`, so 0 and then 10 is `-` `/`. */
export function markBall(shot: Shot): MarkedBall {
  const { pins, standing, split, foul, simulated } = shot.ball;
  return { pins, mark: markOf(shot), standing, split, foul, simulated };
}

/**
 * Needs one frame's balls. Returns their marks run together, as `readNotation` reads them: with `S` before a split,
 * and `F` after a foul whose pins count.
 */
export function writeFrame(balls: readonly MarkedBall[]): string {
  return balls
    .map(({ mark, split, foul }) => `${split ? "S" : ""}${mark}${foul && mark !== "F" ? "F" : ""}`)
    .join("");
}

/** Needs one frame's balls. True if its third ball cleared the rack, in a game that has a name for that. */
export function isTenBox(balls: readonly MarkedBall[], { words, fullRack }: Scoring): boolean {
  const isOneRack = balls.length === 3 && balls.every(({ mark }) => mark !== "X" && mark !== "/");
  return words.tenBox !== undefined && isOneRack && balls.reduce((sum, { pins }) => sum + pins, 0) === fullRack;
}

/** Returns the named leave that a rack's first ball left, if the ball lists its standing pins. */
export function namedLeaveOf({ ball, rack }: Shot): NamedLeave | undefined {
  return rack.scoring.namedLeaves?.find(
    ({ standing }) => rack.fresh && standing.some((pins) => String(pins) === String(ball.standing)),
  );
}

/** Needs a ball's number, from 1 to 3. Returns such as "second ball". */
export function ordinalBall(ball: number): string {
  return `${ORDINALS[ball - 1]} ball`;
}

/**
 * Returns a mark that reads back as the same count. It differs from the ball's own mark only for a no-tap
 * strike of nine pins, which is `9` here and `X` on a scoresheet.
 */
export function exactMark({ mark, pins }: MarkedBall, { fullRack }: Scoring): string {
  return mark === "X" && pins < fullRack ? String(pins) : mark;
}

/**
 * Returns the legal line that `text` describes, or a refusal that names the frame at fault. Marks may be run
 * together, or separated by frame or by ball. If `before` is given, the marks continue that line.
 */
export function readNotation(text: string, scoring: Scoring = TRADITIONAL, before: Line = []): Ruling<Line> {
  if (text.length > MAX_NOTATION_LENGTH)
    return unreadable(`Marks take at most ${MAX_NOTATION_LENGTH} characters.`);
  return foldRulings(groupsOf(normaliseMarks(text, scoring), scoring), before, (line, group, index) => {
    const next = nextBall(line, scoring);
    // A separator in the middle of a frame means that a ball is missing. The tenth is exempt: people often
    // separate its balls, and there is no later frame that they could belong to.
    const gap = index > 0 && next && next.ball > 1 && next.frame < FRAMES;
    if (!gap) return readGroup(line, group, scoring);
    const advice =
      scoring.ballsPerRack === 2
        ? "both together, as in 7/ or 7-, and ten as X"
        : "its balls together, as in 7/ or 72-";
    return unreadable(`${frameNamed(next)} has no ${ordinalBall(next.ball)}. Write ${advice}.`);
  });
}

/**
 * Needs one ball as a mark or a count, where "10" is ten pins. Returns its outcome, which the caller must still
 * check with `judgeBall`, or a refusal if the text is not a mark for that ball.
 */
export function readBall(text: string, next: NextBall): Ruling<Outcome> {
  const mark = normaliseMarks(text, next.rack.scoring).replace(LONG_DASH, "-").trim();
  return /^\d+$/.test(mark) ? allow({ pins: Number(mark) }) : readMark(mark, next);
}

/**
 * Needs a `detail` that says where the fault is. Returns the refusal for marks that cannot be read as a game.
 */
export function unreadable(detail: string): Refusal {
  return refuse("unreadable-notation", detail);
}

function markOf(shot: Shot): string {
  const { ball, rack } = shot;
  if (ball.foul && !rack.scoring.foulPenalty) return "F";
  const mark = clearsRack(shot) ? clearingMarkAt(rack) : namedLeaveOf(shot)?.mark;
  return mark ?? (ball.pins === 0 ? "-" : String(ball.pins));
}

/** Returns the mark of a ball that clears the rack: `X` for its first, `/` for its second, and none for its third. */
export function clearingMarkAt(rack: Rack): string | undefined {
  return "X/"[ballAt(rack) - 1];
}

function normaliseMarks(text: string, { isSplit, words }: Scoring): string {
  if (PLAIN.test(text)) return text;
  // A circle is a split only in ten-pin. In five-pin an S is a ball of its own, so `(5)2` must not become `S52`.
  return text
    .replace(/[①-⑧]/g, "($&)")
    .normalize("NFKC")
    .toUpperCase()
    .replace(/\((\d)\)/g, isSplit ? "S$1" : "$&")
    .replace(/\[(\d+)]/g, words.tenBox ? "$1" : "$&")
    .replace(/[‐‒–−G]/g, "-")
    .replace(/[×✕✖]/g, "X")
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "");
}

// Splits the text into groups of marks, each of which starts a frame. If every group is a single mark, as in `X
// 7 / 9 -`, the separators are between balls and not frames, so the whole text is one group.
function groupsOf(text: string, scoring: Scoring): string[] {
  const separator = /[|,;]/.test(text) ? /[|,;\n]/ : /\s/;
  const groups = text.split(separator).filter((group) => group.trim() !== "");
  const ballByBall = !text.includes("|") && groups.every((group) => isOneMark(group.trim(), scoring));
  // In ten-pin, `8 S 1` and `8S1` must read alike. In the other games, `1 0` must not become `10`.
  return ballByBall ? [groups.join(scoring.isSplit ? "" : " ")] : groups;
}

function isOneMark(group: string, { isSplit, mark }: Scoring): boolean {
  return isSplit ? /^(S?[^—―]|\dS)$/.test(group) : group.match(mark)?.length === 1 && !/[—―]/.test(group);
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
  return foldRulings(marks.match(scoring.mark) ?? [], before, (line, mark) => {
    const next = nextBall(line, scoring);
    if (!next)
      return unreadable(
        `${capitalised(scoring.words.frame)} ${FRAMES} is over, so ${quoted(mark)} cannot follow it.`,
      );
    if (AROUND_SPLIT.test(mark)) return readAroundSplit(line, mark, next, scoring);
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

function readMark(mark: string, next: NextBall): Ruling<Outcome> {
  const { rack } = next;
  if (mark === "X" || mark === "/")
    return mark === clearingMarkAt(rack) ? allow({ pins: rack.pinsUp }) : misplaced(mark, next);
  if (mark === "-") return allow({ pins: 0 });
  if (mark === "F") return allow({ foul: true });
  if (rack.scoring.isSplit && /^(S?\d|\dS)$/.test(mark))
    return allow({ pins: Number(mark.replace("S", "")), split: mark.length > 1 });
  if (/^\d+$/.test(mark)) return allow({ pins: Number(mark) });
  if (!rack.scoring.foulPenalty || !mark.endsWith("F")) return readLetter(mark, next);
  const fall = readMark(mark.slice(0, -1), next);
  return fall.ok ? allow({ ...fall.value, foul: true }) : fall;
}

// A letter such as five-pin's C does not say on which side the pins stand, so only its value is known.
function readLetter(mark: string, next: NextBall): Ruling<Outcome> {
  const { scoring, fresh, pinsUp } = next.rack;
  const leave = scoring.namedLeaves?.find((each) => each.mark === mark);
  const [standing, mirrored] = leave?.standing ?? [];
  if (!standing)
    return unreadable(`${frameNamed(next)} has ${quoted(mark)}, which is no mark. Use ${marksOf(scoring)}.`);
  if (!fresh) return unreadable(`${frameNamed(next)} has ${mark} after a first ball. Write the ball's value.`);
  return allow(mirrored ? { pins: pinsUp - valueOfPins(standing, scoring) } : { standing });
}

function misplaced(mark: string, next: NextBall): Refusal {
  const ball = ballAt(next.rack);
  const advice = ["A strike is X", "A spare is /", "That is no strike or spare, so write its count"][ball - 1];
  return unreadable(`${frameNamed(next)} has ${mark} on a ${ordinalBall(ball)}. ${advice}.`);
}

function marksOf({ isSplit, namedLeaves }: Scoring): string {
  if (namedLeaves)
    return `X, /, -, a value, or ${namedLeaves.map(({ mark }) => mark).join(", ")}, with F after a foul`;
  return `X, /, -, F, ${isSplit ? "0 to 9, or S8 for a split" : "or a count"}`;
}

function frameNamed({ frame, rack }: NextBall): string {
  return `${capitalised(rack.scoring.words.frame)} ${frame}`;
}

function quoted(mark: string): string {
  return /\p{C}/u.test(mark) ? "a control character" : `"${mark}"`;
}
