// A team's card for one night: its lines as the grid shows them, and each change that the secretary can make to them.

import type { League } from "../../../../domain/league/league.ts";
import { rosterLineup } from "../../../../domain/league/lineups.ts";
import {
  type GameScore,
  isGap,
  type LineScores,
  type Scores,
  type StandingGame,
  standingScores,
} from "../../../../domain/league/scores.ts";

export const NO_SCORES: Scores = { lines: [] };

/** What a card is made from. Unlike a request, `entered` may name the bowler of a game that has no score yet. */
export interface Card {
  readonly league: League;
  readonly team: number;
  readonly entered?: Scores;
  readonly bowled?: Scores;
}

export interface Box {
  /** Who bowled the game, or who will have when a score is typed. */
  readonly member?: number;
  readonly typed: GameScore;
  readonly fromLanes: GameScore;
  /** Whichever of those two counts. */
  readonly standing: StandingGame;
}

export interface Line extends Omit<LineScores, "games"> {
  readonly boxes: readonly Box[];
}

/** Both count from 0. */
export interface Spot {
  readonly place: number;
  readonly game: number;
}

/** A line for each place and a box for each game. A line that nobody has yet is the roster's. */
export function linesOf({ league, team, entered, bowled }: Card): Line[] {
  const standing = standingScores({ entered, bowled }).lines;
  const lanes = standingScores({ bowled }).lines;
  const taken = standing.map(({ member }) => member);
  const roster = rosterLineup(league, team).map(({ member }) => member);
  const displaced = roster.filter((member, place) => taken[place] && !taken.includes(member));
  return roster.map((regular, place) => {
    const { games = [], ...line } = standing[place] ?? {};
    const isOpen = !taken[place] && !games.some(({ vacant }) => vacant);
    const standIn = () => (regular && taken.includes(regular) ? displaced.shift() : regular);
    const member = isOpen ? standIn() : taken[place];
    return { ...line, member, boxes: boxesOf(league, member, games, entered?.lines[place], lanes[place]) };
  });
}

/** An empty `score` leaves the game to the lanes. A place that nobody holds is vacant in each game that others have. */
export function withScore(card: Card, { place, game }: Spot, score: GameScore): Scores {
  const lines = linesOf(card);
  const entered = withBoxes(card, place, (box, at) => (at === game ? typedInto(box, score) : box.typed));
  const isBowled = (all: readonly Line[]): boolean =>
    all.some(({ boxes }) => boxes[game]?.standing.member !== undefined);
  const isNow = isBowled(linesOf({ ...card, entered }));
  if (isNow === isBowled(lines)) return entered;
  const follow = (box: Box, at: number): GameScore =>
    at === game && !box.member && isGap(box.fromLanes) ? { vacant: isNow || undefined } : box.typed;
  return lines.reduce(
    (scores, { member }, other) =>
      member || other === place ? scores : withBoxes({ ...card, entered: scores }, other, follow),
    entered,
  );
}

/** Marks that game, and those after it that have no score, as whoever misses one game mostly misses the rest. */
export function withAbsence(card: Card, spot: Spot, absence: "blind" | "vacant"): Scores {
  const boxes = linesOf(card)[spot.place]?.boxes ?? [];
  const isMissed = ({ standing }: Box, game: number): boolean =>
    game === spot.game || (game > spot.game && standing.total === undefined);
  return boxes.reduce(
    (entered, box, game) =>
      isMissed(box, game) ? withScore({ ...card, entered }, { ...spot, game }, { [absence]: true }) : entered,
    card.entered ?? NO_SCORES,
  );
}

/** Gives `member` the line from that game on, with any totals that it has. Two of one team change places. */
export function withBowler(card: Card, { place, game }: Spot, member: number): Scores {
  const lines = linesOf(card);
  const other = game === 0 ? lines.findIndex((line) => line.member === member) : -1;
  const entered = handedOver(card, { place, game }, member);
  if (other < 0 || other === place) return entered;
  return handedOver({ ...card, entered }, { place: other, game }, lines[place]?.member);
}

/** Needs whether each game counts for its bowler's average. An average or a handicap left out is the rules' own. */
export function withRulings(
  card: Card,
  place: number,
  rulings: Pick<LineScores, "average" | "handicap">,
  counted: readonly boolean[],
): Scores {
  const ruled = (box: Box, game: number): GameScore => {
    const { total } = box.standing;
    if (total === undefined) return box.typed;
    return typedInto({ ...box, typed: { counted: counted[game] ? undefined : false } }, { total });
  };
  return withBoxes(card, place, ruled, { average: rulings.average, handicap: rulings.handicap });
}

/** The scores as the API takes them. Equal scores give equal JSON. */
export function requestOf(scores: Scores = NO_SCORES): Scores {
  const lines = scores.lines.map(({ member, average, handicap, games }) => {
    const given = games.slice(0, games.findLastIndex((game) => !isGap(game)) + 1);
    return { member, average, handicap, games: given.map((game) => briefly(game, member)) };
  });
  const saysSomething = ({ games, ...line }: LineScores): boolean =>
    games.length > 0 || Object.values(line).some((value) => value !== undefined);
  return { lines: lines.some(saysSomething) ? lines : [], points: scores.points };
}

/** True if they name a substitute for a game that has no score yet, which a request cannot. */
export function awaitsSubstitute({ lines }: Scores): boolean {
  return lines.some(({ member, games }) =>
    games.some((game) => isGap(game) && game.member && game.member !== member),
  );
}

export function isSame(one?: Scores, other?: Scores): boolean {
  return JSON.stringify(requestOf(one)) === JSON.stringify(requestOf(other));
}

/** True if the two look alike on the card, though one may name a bowler whom the other leaves to the roster. */
export function looksSame(card: Card, other?: Scores): boolean {
  const look = (entered?: Scores): string => {
    const lines = linesOf({ ...card, entered }).map(({ member, average, handicap, boxes }) => [
      [member, average, handicap],
      boxes.map((box) => [box.member, briefly(box.typed, box.member)]),
    ]);
    return JSON.stringify([entered?.points, lines]);
  };
  return look(card.entered) === look(other);
}

// A game with no score goes to whoever bowled the one before it.
function boxesOf(
  { rules }: League,
  first: number | undefined,
  games: readonly StandingGame[],
  entered?: LineScores,
  lanes?: LineScores,
): Box[] {
  let member = first;
  return Array.from({ length: rules.games }, (_, game) => {
    const typed = entered?.games[game] ?? {};
    member = games[game]?.member ?? typed.member ?? member;
    return { member, typed, fromLanes: lanes?.games[game] ?? {}, standing: games[game] ?? {} };
  });
}

// What the lanes have already is left to them, so that a later correction of its frames still reaches the league.
function typedInto({ member, typed, fromLanes }: Box, score: GameScore): GameScore {
  if (isGap(score)) return { member: isGap(fromLanes) ? member : undefined };
  const counted = score.total === undefined ? undefined : typed.counted;
  const game = briefly({ ...score, member, counted });
  return JSON.stringify(game) === JSON.stringify(briefly(fromLanes)) ? {} : game;
}

function handedOver(card: Card, { place, game }: Spot, member?: number): Scores {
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
  return { lines, points: card.entered?.points };
}

function briefly(game: GameScore, lineMember?: number): GameScore {
  if (isGap(game)) return {};
  return {
    total: game.total,
    blind: game.blind || undefined,
    vacant: game.vacant || undefined,
    member: game.vacant || game.member === lineMember ? undefined : game.member,
    counted: game.counted === false ? false : undefined,
  };
}
