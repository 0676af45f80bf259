// A game's history for display: each event with its marks, and with what it replaced or cancelled.

import { shotsOf } from "./frame.ts";
import {
  type BallPlace,
  type BowlingEvent,
  evolve,
  type FramePlace,
  type GameChanges,
  type GameState,
  isAmendment,
  type Player,
  replay,
  type Setup,
  startGame,
} from "./game.ts";
import type { GameDate } from "./game-date.ts";
import type { Metadata } from "./metadata.ts";
import { type MarkedBall, markBall, writeFrame } from "./notation.ts";
import { type Profile, profileOf } from "./profile.ts";
import { SCORINGS } from "./scoring.ts";
import { hasBegun } from "./series.ts";
import { whoseTurn } from "./turn.ts";

export interface BowledBall extends BallPlace, MarkedBall {}

/** One accepted request in a game's history. Its `type` determines which of the optional fields it has. */
export interface HistoryEntry extends Partial<Profile>, GameDate {
  readonly version: number;
  readonly type: Exclude<BowlingEvent["type"], "placeholder">;
  /** Set if a later undo cancelled this request. */
  readonly undone?: true;
  /** For an undo: the version that it cancelled. */
  readonly undoes?: number;
  readonly bowls?: readonly BowledBall[];
  readonly player?: number;
  /** For a latecomer whose seat does not follow from their number, such as one who came back. */
  readonly seat?: number;
  readonly frame?: number;
  /** For a correction: the frame's new balls. */
  readonly balls?: readonly MarkedBall[];
  /** The balls that a correction replaced, or the one that a take-back removed. */
  readonly replaced?: readonly MarkedBall[];
  readonly notation?: string;
  /** The score of a player whose balls are not known. */
  readonly total?: number;
  readonly withdrawn?: boolean;
  /** For an `end`: the numbers of the players that it withdrew. */
  readonly players?: readonly number[];
  /** For a `next`: the id of the next game. */
  readonly gameId?: string;
  readonly maxGames?: number;
  readonly minutes?: number;
  /** The party's new name. */
  readonly party?: string;
  /** The lanes to which the game was moved. It is empty if the game was taken off its lanes. */
  readonly lanes?: readonly number[];
  readonly partyLeft?: boolean;
  readonly metadata?: Metadata;
}

type EntryDetails = Omit<HistoryEntry, "version" | "type">;

/**
 * Needs the events in the order in which they were decided. Returns an entry for each, with versions from 1,
 * but none for a placeholder.
 */
export function historyOf(setup: Setup, events: readonly BowlingEvent[]): HistoryEntry[] {
  const undoes = undoneBy(events);
  const undone = new Set(undoes.values());
  let game = startGame(setup);
  return events.flatMap((event, index) => {
    if (event.type === "placeholder") return [];
    const version = index + 1;
    const before = game;
    game = evolve(before, event);
    const undoFields = { undone: undone.has(version) || undefined, undoes: undoes.get(version) };
    return { version, type: event.type, ...undoFields, ...detailsOf(event, before, game) };
  });
}

// Returns a map from the version of each undo to the version that it cancelled.
function undoneBy(events: readonly BowlingEvent[]): Map<number, number | undefined> {
  const undoable: number[] = [];
  const undoes = new Map<number, number | undefined>();
  for (const [index, event] of events.entries()) {
    if (event.type === "undo") undoes.set(index + 1, undoable.pop());
    else if (event.type === "lineups") undoable.length = 0;
    else if (!isAmendment(event)) undoable.push(index + 1);
  }
  return undoes;
}

function detailsOf(
  event: Exclude<BowlingEvent, { type: "placeholder" }>,
  before: GameState,
  after: GameState,
): EntryDetails {
  if (event.type === "bowls") return { bowls: bowledIn(event, after) };
  if (event.type === "undo" || event.type === "lineups") return {};
  if (event.type === "player-added") return latecomerDetails(event.player, after);
  if (event.type === "player-changed") return { player: event.player, ...event.changes };
  // Anyone who can read the game can read its history, so the id of the regular or the account is left out.
  if (event.type === "regular-changed" || event.type === "account-changed") return { player: event.player };
  if (event.type === "end") return { players: event.players };
  if (event.type === "next") return { gameId: event.id };
  if (event.type === "next-undone") return { maxGames: event.maxGames };
  if (event.type === "game-changed") return settingsIn(event.changes);
  const { player, frame } = event;
  const replaced = markedBallsIn(before, event);
  if (event.type === "take-back") return { player, frame, replaced: replaced.slice(-1) };
  return { player, frame, balls: markedBallsIn(after, event), replaced };
}

function settingsIn({ party, ...changes }: GameChanges): EntryDetails {
  if (!party) return changes;
  return { ...changes, party: party.name, minutes: party.minutes, lanes: party.lanes, partyLeft: party.left };
}

function bowledIn({ deliveries }: Extract<BowlingEvent, { type: "bowls" }>, after: GameState): BowledBall[] {
  return deliveries.flatMap(({ player, frame }, index) => {
    const later = deliveries
      .slice(index + 1)
      .filter((other) => other.player === player && other.frame === frame);
    const balls = markedBallsIn(after, { player, frame });
    const number = balls.length - later.length;
    return balls.slice(number - 1, number).map((one) => ({ player, frame, ball: number, ...one }));
  });
}

function latecomerDetails(added: Player, after: GameState): EntryDetails {
  const player = after.players.length;
  const notation = added.line
    .map((_, index) => writeFrame(markedBallsIn(after, { player, frame: index + 1 })))
    .join(" ");
  return { player, seat: added.seat, ...profileOf(added), notation: notation || undefined, total: added.total };
}

function markedBallsIn({ players, scoring }: GameState, { player, frame }: FramePlace): MarkedBall[] {
  return shotsOf(players[player - 1]?.line[frame - 1] ?? [], SCORINGS[scoring]).map(markBall);
}

/** Returns whether the game was over at any point of these events, even if a later one reopened it. */
export function wasEverOver(setup: Setup, events: readonly BowlingEvent[]): boolean {
  let game = startGame(setup);
  for (const event of events) {
    if (!whoseTurn(game)) return true;
    game = evolve(game, event);
  }
  return !whoseTurn(game);
}

/** Returns whether the game had a ball at some point of these events, and has none at their end. */
export function wasEmptied(setup: Setup, events: readonly BowlingEvent[]): boolean {
  return (
    events.some(({ type }) => type === "bowls" || type === "correction") && !hasBegun(replay(setup, events))
  );
}
