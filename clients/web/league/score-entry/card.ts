// A team's card for one night, and each change that the secretary can make to it. A card has a line for each
// place in the lineup, and a line has a box for each game. A change returns the team's new `entered` scores.

import type { LineupPlace } from "../../../../domain/league/fixture.ts";
import type { League } from "../../../../domain/league/league.ts";
import { rosterLineup } from "../../../../domain/league/lineups.ts";
import { rulesIn } from "../../../../domain/league/past.ts";
import {
  type GameScore,
  gamesIn,
  isGap,
  type LineScores,
  type Scores,
  type StandingGame,
  standingScores,
} from "../../../../domain/league/scores.ts";

export const NO_SCORES: Scores = { lines: [] };

/**
 * `entered` is what the secretary typed, and `bowled` is what came from the lanes. Here `entered` may name the
 * bowler of a game that has no score yet, which a request to the API cannot.
 */
export interface Card {
  readonly league: League;
  readonly week: number;
  readonly team: number;
  /** The lineup that was saved under Lanes, if there is one. */
  readonly lineup?: readonly LineupPlace[];
  readonly entered?: Scores;
  readonly bowled?: Scores;
}

export interface Box {
  /** The member who bowled the game, or who will be credited with it when a score is typed. */
  readonly member?: number;
  readonly typed: GameScore;
  readonly fromLanes: GameScore;
  /** The score that counts: `typed` if it has one, and otherwise `fromLanes`. */
  readonly standing: StandingGame;
  /** True if the lineup has the box's member as a blind. */
  readonly expectsBlind: boolean;
}

export interface CardLine extends Omit<LineScores, "games"> {
  readonly boxes: readonly Box[];
}

/** A place in the lineup and a game of the night. Both count from 0. */
export interface BoxPosition {
  readonly place: number;
  readonly game: number;
}

/** Returns the lineup that the card starts from: the saved one, or else that week's roster in bowling order. */
export function startingLineup({ league, week, team, lineup }: Card): readonly LineupPlace[] {
  return lineup?.length === rulesIn(league, week).teamSize ? lineup : rosterLineup(league, team, week);
}

/**
 * Returns a line for each place, with a box for each game. A place whose scores name no bowler, and no vacancy,
 * goes to the member whom the starting lineup has in that place. If that member's scores are in another place,
 * the open place goes instead to a member of the lineup whose own place was taken.
 */
export function linesOf(card: Card): CardLine[] {
  const standing = standingScores(card).lines;
  const taken = standing.map(({ member }) => member);
  const starters = startingLineup(card).map(({ member }) => member);
  const displaced = starters.filter((member, place) => taken[place] && !taken.includes(member));
  return starters.map((starter, place) => {
    const { games = [], ...line } = standing[place] ?? {};
    const isOpen = !taken[place] && !games.some(({ vacant }) => vacant);
    const standIn = () => (starter && taken.includes(starter) ? displaced.shift() : starter);
    const member = isOpen ? standIn() : taken[place];
    return { ...line, member, boxes: boxesOf(card, place, member, games) };
  });
}

/**
 * Sets one box. An empty `score` clears the box, so that any total from the lanes counts again. The lineup's
 * blinds, and places that have no bowler, change too: they are marked in this game when the team gets its first
 * score in the game, and are cleared when the team loses its last.
 */
export function withScore(card: Card, { place, game }: BoxPosition, score: GameScore): Scores {
  const lines = linesOf(card);
  const entered = withBoxes(card, place, (box, at) => (at === game ? typedInto(box, score) : box.typed));
  const isBegun = hasBegun(linesOf({ ...card, entered }), game);
  if (isBegun === hasBegun(lines, game)) return entered;
  const follow = (box: Box, at: number): GameScore =>
    at === game ? typedInto(box, isBegun ? { [box.member ? "blind" : "vacant"]: true } : {}) : box.typed;
  const isAbsent = (box?: Box) => box && (!box.member || box.expectsBlind) && isGap(box.fromLanes);
  return lines.reduce(
    (scores, { boxes }, other) =>
      other !== place && isAbsent(boxes[game])
        ? withBoxes({ ...card, entered: scores }, other, follow)
        : scores,
    entered,
  );
}

/** True if the game has a score other than the blinds and vacancies that the card fills in by itself. */
function hasBegun(lines: readonly CardLine[], game: number): boolean {
  return lines.some(
    ({ boxes: { [game]: box } }) => box?.standing.member && !(box.standing.blind && box.expectsBlind),
  );
}

/**
 * Marks the game as a blind or a vacancy, and also the later games that have no total, because whoever misses
 * one game usually misses the rest.
 */
export function withAbsence(card: Card, position: BoxPosition, absence: "blind" | "vacant"): Scores {
  const boxes = linesOf(card)[position.place]?.boxes ?? [];
  const isMissed = ({ standing }: Box, game: number): boolean =>
    game === position.game || (game > position.game && standing.total === undefined);
  return boxes.reduce(
    (entered, box, game) =>
      isMissed(box, game)
        ? withScore({ ...card, entered }, { ...position, game }, { [absence]: true })
        : entered,
    card.entered ?? NO_SCORES,
  );
}

/**
 * Gives the line to `member` from `game` on. The totals in those boxes stay, and are credited to `member`. If
 * the game is the first and `member` already has another line, the two bowlers swap places.
 */
export function withBowler(card: Card, { place, game }: BoxPosition, member: number): Scores {
  const lines = linesOf(card);
  const other = game === 0 ? lines.findIndex((line) => line.member === member) : -1;
  const entered = withLineGivenTo(card, { place, game }, member);
  if (other < 0 || other === place) return entered;
  return withLineGivenTo({ ...card, entered }, { place: other, game }, lines[place]?.member);
}

/**
 * Overrides a line's average and handicap for this week. One that is left out goes by the league's rules.
 * `counted` says for each game whether it counts towards its bowler's average.
 */
export function withOverrides(
  card: Card,
  place: number,
  overrides: Pick<LineScores, "average" | "handicap">,
  counted: readonly boolean[],
): Scores {
  const overridden = (box: Box, game: number): GameScore => {
    const { total } = box.standing;
    if (total === undefined) return box.typed;
    return typedInto({ ...box, typed: { counted: counted[game] ? undefined : false } }, { total });
  };
  return withBoxes(card, place, overridden, { average: overrides.average, handicap: overrides.handicap });
}

/**
 * Returns the scores as the API takes them. Equal scores give equal JSON, so the results can be compared as
 * text.
 */
export function requestOf(scores: Scores = NO_SCORES): Scores {
  const lines = scores.lines.map(({ member, average, handicap, games }) => {
    const given = games.slice(0, games.findLastIndex((game) => !isGap(game)) + 1);
    return { member, average, handicap, games: given.map((game) => normalized(game, member)) };
  });
  const hasContent = ({ games, ...line }: LineScores): boolean =>
    games.length > 0 || Object.values(line).some((value) => value !== undefined);
  return { lines: lines.some(hasContent) ? lines : [], points: scores.points, bowledOn: scores.bowledOn };
}

/**
 * True if the scores name a substitute for a game that has no score yet. A request to the API cannot name a
 * bowler for such a game, so the device must keep these scores even after they are saved.
 */
export function awaitsSubstitute({ lines }: Scores): boolean {
  return lines.some(({ member, games }) =>
    games.some((game) => isGap(game) && game.member && game.member !== member),
  );
}

export function isSameScores(one?: Scores, other?: Scores): boolean {
  return JSON.stringify(requestOf(one)) === JSON.stringify(requestOf(other));
}

/**
 * True if the card would look the same with `other` as its entered scores. This is looser than `isSameScores`:
 * it makes no difference whether the scores name a line's bowler, or leave the lineup to supply the same
 * bowler.
 */
export function looksSame(card: Card, other?: Scores): boolean {
  const look = (entered?: Scores): string => {
    const lines = linesOf({ ...card, entered }).map(({ member, average, handicap, boxes }) => [
      [member, average, handicap],
      boxes.map((box) => [box.member, normalized(box.typed, box.member)]),
    ]);
    return JSON.stringify([entered?.points, entered?.bowledOn, lines]);
  };
  return look(card.entered) === look(other);
}

// Returns a line's boxes. A game that names no bowler goes to the bowler of the game before it, or to `first`
// if it is the first game.
function boxesOf(card: Card, place: number, first: number | undefined, games: readonly StandingGame[]): Box[] {
  const { league, week, lineup = [], entered, bowled } = card;
  const lanes = standingScores({ bowled }).lines[place]?.games ?? [];
  let member = first;
  return Array.from({ length: rulesIn(league, week).games }, (_, game) => {
    const typed = entered?.lines[place]?.games[game] ?? {};
    // A lineup that was saved during a match is for the games after those that were bowled on the lanes.
    const comesIn = games[game - 1]?.onLanes && game === gamesIn(bowled) ? lineup[place]?.member : undefined;
    member = games[game]?.member ?? typed.member ?? comesIn ?? member;
    const expectsBlind = lineup.some((each) => each.blind && each.member === member);
    return { member, typed, fromLanes: lanes[game] ?? {}, standing: games[game] ?? {}, expectsBlind };
  });
}

// Returns what to store when `score` is typed in a box. A score equal to the lanes' own is not stored, so that
// a later correction of the game's frames still reaches the league.
function typedInto({ member, typed, fromLanes }: Box, score: GameScore): GameScore {
  if (isGap(score)) return { member: isGap(fromLanes) ? member : undefined };
  const counted = score.total === undefined ? undefined : typed.counted;
  const game = normalized({ ...score, member, counted });
  return JSON.stringify(game) === JSON.stringify(normalized(fromLanes)) ? {} : game;
}

function withLineGivenTo(card: Card, { place, game }: BoxPosition, member?: number): Scores {
  const handed = (box: Box, at: number): GameScore => {
    const { total, blind } = box.standing;
    if (at < game) return box.typed;
    if (!member) return isGap(box.standing) ? {} : { vacant: true };
    return typedInto({ ...box, member }, { total, blind: blind && box.member === member });
  };
  const isNew = game === 0 && linesOf(card)[place]?.member !== member;
  return withBoxes(card, place, handed, isNew ? { member, average: undefined, handicap: undefined } : {});
}

function withBoxes(
  card: Card,
  place: number,
  gameOf: (box: Box, game: number) => GameScore,
  heading: Omit<LineScores, "games"> = {},
): Scores {
  const lines = linesOf(card).map(({ boxes, ...line }, at) =>
    at === place
      ? { ...line, ...heading, games: boxes.map(gameOf) }
      : (card.entered?.lines[at] ?? { games: [] }),
  );
  return { ...card.entered, lines };
}

/**
 * Returns the game without the fields that have their default values. `member` is left out if it is
 * `lineMember`.
 */
function normalized(game: GameScore, lineMember?: number): GameScore {
  if (isGap(game)) return {};
  return {
    total: game.total,
    blind: game.blind || undefined,
    vacant: game.vacant || undefined,
    member: game.vacant || game.member === lineMember ? undefined : game.member,
    counted: game.counted === false ? false : undefined,
  };
}
