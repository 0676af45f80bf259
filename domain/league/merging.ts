// Merges two people's changes to one team's scores, box by box.

import { times } from "../times.ts";
import type { LineupPlace } from "./fixture.ts";
import { type GameScore, isGap, type LineScores, type Scores } from "./scores.ts";

/** `mine` and `theirs` were each made by changing `base`. */
export interface Versions {
  readonly base: Scores;
  readonly mine: Scores;
  readonly theirs: Scores;
}

/** One thing on a team's card that can be changed by itself. `place` and `game` count from 0. */
export interface Spot {
  readonly about: "member" | "average" | "handicap" | "game" | "points" | "bowledOn";
  readonly place?: number;
  readonly game?: number;
}

export type SpotValue = number | string | GameScore | undefined;

/** A spot that both changed, to different values. Or a line's bowler, if one replaced them while the other scored them. */
export interface Conflict extends Spot {
  readonly mine: SpotValue;
  readonly theirs: SpotValue;
}

/** The answer to one conflict. An answer about a line's bowler also answers that line's other conflicts. */
export interface Settlement extends Spot {
  readonly keep: "mine" | "theirs";
}

export interface Merge {
  /** Both people's changes. Each conflict has my value. */
  readonly scores: Scores;
  readonly conflicts: readonly Conflict[];
  /**
   * The `base` for the next merge. It is `theirs`, except that each unsettled conflict keeps the old base's value, so
   * that the next merge reports it again.
   */
  readonly base: Scores;
}

type Choose = <Value extends SpotValue>(spot: Spot, valueIn: (scores: Scores) => Value) => Value;

const EMPTY_LINE: LineScores = { games: [] };

// No member has this number. As a line's bowler in `base`, it makes both people's bowlers count as changes.
const DISPUTED_BOWLER = 0;

/**
 * Needs the `lineup` that the team's card starts from, which gives the bowler of a line that names none. Returns
 * every change that only one of the two made, and the spots that both changed differently, less the `settled` one.
 */
export function mergeScores(given: Versions, lineup: readonly LineupPlace[], settled?: Settlement): Merge {
  const versions = comparable(given, lineup);
  const { base, mine, theirs } = versions;
  const conflicts: Conflict[] = [];
  const scores = assembled(versions, lineup, (spot, valueIn) => {
    const isTheirs = allDiffer([base, mine, theirs].map(valueIn))
      ? answers(settled, spot) && settled?.keep === "theirs"
      : isSame(valueIn(mine), valueIn(base));
    return valueIn(isTheirs ? theirs : mine);
  });
  const nextBase = assembled(versions, lineup, (spot, valueIn) => {
    if (answers(settled, spot) || !allDiffer([base, mine, theirs].map(valueIn))) return valueIn(theirs);
    conflicts.push({ ...spot, mine: valueIn(mine), theirs: valueIn(theirs) });
    return valueIn(base);
  });
  return { scores, conflicts, base: conflicts.length > 0 ? nextBase : given.theirs };
}

// Writes the three versions in one way, so that they differ only where somebody made a change.
function comparable(given: Versions, lineup: readonly LineupPlace[]): Versions {
  const places = Math.max(lineup.length, given.mine.lines.length, given.theirs.lines.length);
  const named = mapVersions(given, (scores) => withNames(scores, lineup, places));
  // Suppose that they put Bo ahead of Ann while I typed Ann's 150 on the first line. The 150 must follow Ann.
  const reordered = [named.theirs, named.mine].find((scores) => movesBowler(named.base, scores));
  const { base, mine, theirs } = reordered
    ? mapVersions(named, (scores) => inOrderOf(reordered, scores))
    : named;
  return withBowlersDisputed({
    base,
    mine: withoutAssumedAbsences(mine, { base, other: theirs }, lineup),
    theirs: withoutAssumedAbsences(theirs, { base, other: mine }, lineup),
  });
}

// Suppose that I typed Sam's 108 while they gave his line to Ann. Only they changed the bowler, but taking that change
// would make the 108 Ann's. So the line's bowler must be a conflict.
function withBowlersDisputed({ base, mine, theirs }: Versions): Versions {
  const lines = base.lines.map((line, place) => {
    const kept = [mine, theirs]
      .flatMap(({ lines }) => lines[place] ?? [])
      .filter(({ member }) => member === line.member);
    const isDisputed = kept.length === 1 && kept.some((each) => addsToBowler(line, each));
    return isDisputed ? { ...line, member: DISPUTED_BOWLER } : line;
  });
  return { base: { ...base, lines }, mine, theirs };
}

// True if `after` has a new score or override that belongs to the line's own bowler.
function addsToBowler(before: LineScores, after: LineScores): boolean {
  const isOwn = (score: GameScore): boolean => !isGap(score) && !score.vacant && score.member === undefined;
  return (
    after.games.some((score, game) => isOwn(score) && !isSame(score, before.games[game])) ||
    (["average", "handicap"] as const).some((about) => ![undefined, before[about]].includes(after[about]))
  );
}

function mapVersions({ base, mine, theirs }: Versions, change: (scores: Scores) => Scores): Versions {
  return { base: change(base), mine: change(mine), theirs: change(theirs) };
}

function withNames(scores: Scores, lineup: readonly LineupPlace[], places: number): Scores {
  const lines = times(places, (place) => {
    const line = scores.lines[place] ?? EMPTY_LINE;
    const expected = lineup[place]?.member;
    const isOpen = line.games.every(isGap) && placeOf(expected, scores) < 0;
    const member = line.member ?? (isOpen ? expected : undefined);
    return { ...line, member, games: line.games.map((game) => withoutDefaults(game, member)) };
  });
  return { ...scores, lines };
}

function withoutDefaults({ total, blind, vacant, member, counted }: GameScore, lineMember?: number): GameScore {
  return {
    total,
    blind: blind || undefined,
    vacant: vacant || undefined,
    member: member === lineMember ? undefined : member,
    counted: counted === false ? false : undefined,
  };
}

function movesBowler(before: Scores, after: Scores): boolean {
  return after.lines.some(({ member }, place) => ![-1, place].includes(placeOf(member, before)));
}

// A line whose bowler is not in `model` takes the first place that is left over.
function inOrderOf(model: Scores, scores: Scores): Scores {
  const moved = model.lines.map(({ member }, place) =>
    placeOf(member, model) === place ? scores.lines[placeOf(member, scores)] : undefined,
  );
  const others = scores.lines.filter((line) => !moved.includes(line));
  return { ...scores, lines: moved.map((line) => line ?? others.shift() ?? EMPTY_LINE) };
}

function placeOf(member: number | undefined, { lines }: Scores): number {
  return member === undefined ? -1 : lines.findIndex((line) => line.member === member);
}

// A card fills in the lineup's blinds and vacancies by itself. Nobody chose those, so they give way without a
// question if the other person gave that box a score, or that line another bowler.
function withoutAssumedAbsences(
  own: Scores,
  { base, other }: { base: Scores; other: Scores },
  lineup: readonly LineupPlace[],
): Scores {
  const lines = own.lines.map(({ member, games, ...overrides }, place) => {
    const isBlind = lineup.some((each) => each.blind && each.member === member);
    const isReplaced = ![member, base.lines[place]?.member].includes(other.lines[place]?.member);
    const givesWay = (score: GameScore, game: number): boolean =>
      Boolean(member === undefined ? score.vacant : isBlind && score.blind) &&
      isGap(gameIn(base, place, game)) &&
      (isReplaced || gameIn(other, place, game).total !== undefined);
    return { ...overrides, member, games: games.map((score, game) => (givesWay(score, game) ? {} : score)) };
  });
  return { ...own, lines };
}

function assembled(versions: Versions, lineup: readonly LineupPlace[], choose: Choose): Scores {
  const lines = versions.mine.lines.map((_, place) => {
    const line = assembledLine(versions, place, choose);
    // A line that says nothing stays unnamed, so that it follows a lineup that is saved later.
    return isSame(line, { member: lineup[place]?.member, games: [] }) ? EMPTY_LINE : line;
  });
  return {
    lines: lines.every((line) => line === EMPTY_LINE) ? [] : lines,
    points: choose({ about: "points" }, ({ points }) => points),
    bowledOn: choose({ about: "bowledOn" }, ({ bowledOn }) => bowledOn),
  };
}

function assembledLine({ base, mine, theirs }: Versions, place: number, choose: Choose): LineScores {
  const [member, average, handicap] = (["member", "average", "handicap"] as const).map((about) =>
    choose({ about, place }, ({ lines }) => lines[place]?.[about]),
  );
  const count = Math.max(...[base, mine, theirs].map(({ lines }) => lines[place]?.games.length ?? 0));
  const games = times(count, (game) =>
    choose({ about: "game", place, game }, (scores) => gameIn(scores, place, game)),
  );
  return {
    member,
    average,
    handicap,
    games: games.slice(0, games.findLastIndex((game) => !isSame(game, {})) + 1),
  };
}

function gameIn({ lines }: Scores, place: number, game: number): GameScore {
  return lines[place]?.games[game] ?? {};
}

function answers(settled: Settlement | undefined, { about, place, game }: Spot): boolean {
  if (!settled || settled.place !== place) return false;
  return settled.about === "member" || (about === settled.about && game === settled.game);
}

function allDiffer(values: readonly SpotValue[]): boolean {
  return new Set(values.map((value) => JSON.stringify(value))).size === values.length;
}

function isSame(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}
