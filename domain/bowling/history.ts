// A game's events as people read them: with marks, and with what each of them replaced or cancelled.

import { shotsOf } from "./frame.ts";
import {
  type BallPlace,
  type BowlingEvent,
  evolve,
  type FramePlace,
  type GameState,
  isAmendment,
  type Player,
  type Setup,
  startGame,
} from "./game.ts";
import type { Metadata } from "./metadata.ts";
import { type MarkedBall, markBall, writeFrame } from "./notation.ts";
import { type Profile, profileOf } from "./profile.ts";
import { SCORINGS } from "./scoring.ts";

export interface BowledBall extends BallPlace, MarkedBall {}

/** One accepted request. Which of the optional fields it has depends on its `type`. */
export interface Happening extends Partial<Profile> {
  readonly version: number;
  readonly type: BowlingEvent["type"];
  /** A later undo cancelled it. */
  readonly undone?: true;
  /** For an undo: the version that it cancelled. */
  readonly undoes?: number;
  readonly bowls?: readonly BowledBall[];
  readonly player?: number;
  readonly frame?: number;
  /** For a correction: the frame's new balls. */
  readonly balls?: readonly MarkedBall[];
  /** The balls that a correction replaced, or the one that a take-back removed. */
  readonly replaced?: readonly MarkedBall[];
  readonly notation?: string;
  /** For a player of whom only the score is known. */
  readonly total?: number;
  readonly withdrawn?: boolean;
  /** For an end: the players whom it withdrew. */
  readonly players?: readonly number[];
  /** For a next: the game that follows. */
  readonly gameId?: string;
  readonly maxGames?: number;
  readonly metadata?: Metadata;
}

type Particulars = Omit<Happening, "version" | "type">;

/** Needs the events in the order decided. Guarantees one happening for each, with versions from 1. */
export function historyOf(setup: Setup, events: readonly BowlingEvent[]): Happening[] {
  const undoes = undoneBy(events);
  const undone = new Set(undoes.values());
  let game = startGame(setup);
  return events.map((event, index) => {
    const version = index + 1;
    const before = game;
    game = evolve(before, event);
    const standing = { undone: undone.has(version) || undefined, undoes: undoes.get(version) };
    return { version, type: event.type, ...standing, ...particularsOf(event, before, game) };
  });
}

// From each undo's version to the version that it cancelled.
function undoneBy(events: readonly BowlingEvent[]): Map<number, number | undefined> {
  const standing: number[] = [];
  const undoes = new Map<number, number | undefined>();
  for (const [index, event] of events.entries()) {
    if (event.type === "undo") undoes.set(index + 1, standing.pop());
    else if (event.type === "lineups") standing.length = 0;
    else if (!isAmendment(event)) standing.push(index + 1);
  }
  return undoes;
}

function particularsOf(event: BowlingEvent, before: GameState, after: GameState): Particulars {
  if (event.type === "bowls") return { bowls: bowledIn(event, after) };
  if (event.type === "undo" || event.type === "lineups") return {};
  if (event.type === "player-added") return latecomer(event.player, after);
  if (event.type === "player-changed") return { player: event.player, ...event.changes };
  // History is open to whoever can read the game, and a bowler's id is not.
  if (event.type === "regular-changed" || event.type === "account-changed") return { player: event.player };
  if (event.type === "end") return { players: event.players };
  if (event.type === "next") return { gameId: event.id };
  if (event.type === "game-changed") return event.changes;
  const { player, frame } = event;
  const replaced = marked(before, event);
  if (event.type === "take-back") return { player, frame, replaced: replaced.slice(-1) };
  return { player, frame, balls: marked(after, event), replaced };
}

function bowledIn({ deliveries }: Extract<BowlingEvent, { type: "bowls" }>, after: GameState): BowledBall[] {
  return deliveries.flatMap(({ player, frame }, index) => {
    const later = deliveries
      .slice(index + 1)
      .filter((other) => other.player === player && other.frame === frame);
    const balls = marked(after, { player, frame });
    const number = balls.length - later.length;
    return balls.slice(number - 1, number).map((one) => ({ player, frame, ball: number, ...one }));
  });
}

function latecomer(added: Player, after: GameState): Particulars {
  const player = after.players.length;
  const notation = added.line
    .map((_, index) => writeFrame(marked(after, { player, frame: index + 1 })))
    .join(" ");
  return { player, ...profileOf(added), notation: notation || undefined, total: added.total };
}

function marked({ players, scoring }: GameState, { player, frame }: FramePlace): MarkedBall[] {
  return shotsOf(players[player - 1]?.line[frame - 1] ?? [], SCORINGS[scoring]).map(markBall);
}
