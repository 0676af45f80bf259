// Works out, from a game's journal alone, when and on which lane each of its frames was bowled.

import { type Frame, nextRack } from "../bowling/frame.ts";
import {
  type BowlingEvent,
  evolve,
  type FramePlace,
  type GameLog,
  type GameState,
  startGame,
} from "../bowling/game.ts";
import { isLaneChange } from "../bowling/party.ts";
import { SCORINGS } from "../bowling/scoring.ts";
import { laneOf } from "../bowling/sides.ts";
import { turnOfFrame } from "../bowling/variant.ts";
import { DAY_MS } from "../calendar.ts";

/** A phone that was offline sends its balls late. Any later than this, and the party is playing on at home. */
const LATE_BALLS_MS = DAY_MS;

/** A frame that is taken back and entered again any later than this is being corrected, and not bowled again. */
const BOWLED_AGAIN_MS = 60 * 60 * 1000;

/** The lanes that a party is on, or was last on. */
export interface Stay {
  readonly lanes: readonly number[];
  /** When it left them, in epoch milliseconds. Absent while it is on them. */
  readonly until?: number;
}

export interface PartyLog extends GameLog {
  /** When each event was accepted, in epoch milliseconds. */
  readonly times: readonly number[];
  /** For a next game that began with no lane: where its party last bowled. */
  readonly earlier?: Stay;
}

export interface TimeAndLane {
  /** In epoch milliseconds. */
  readonly at: number;
  readonly lane: number;
}

export interface BowledFrames {
  /** One for each finished frame that the game now has, and that was bowled on a lane. */
  readonly frames: readonly TimeAndLane[];
  /**
   * The time and lane of every ball, even one since taken back. So this covers wherever an earlier version of the game
   * had a finished frame.
   */
  readonly balls: readonly TimeAndLane[];
}

/** One event, with the game before and after it. */
interface Step {
  readonly event: BowlingEvent;
  readonly at: number;
  readonly before: GameState;
  readonly game: GameState;
  readonly stay?: Stay;
}

interface Sightings {
  /** Where each frame's last ball was bowled. An undo brings back the very same `Frame`, and so its time and lane. */
  readonly ofFrame: Map<Frame, TimeAndLane>;
  /** Where each player's frame was last finished, by `keyOf`. It stays when the frame's balls are taken back. */
  readonly finished: Map<string, TimeAndLane>;
}

/**
 * Needs a time for each event. Returns the frames that were bowled on lanes. That leaves out frames that were given in
 * the set-up or when a latecomer was added, and those whose balls were all simulated. No correction changes a frame's
 * time or lane.
 */
export function bowledFramesOf(log: PartyLog): BowledFrames {
  const seen: Sightings = { ofFrame: new Map(), finished: new Map() };
  const steps = stepsOf(log);
  for (const step of steps) for (const place of placesChangedBy(step.event)) noteFrame(seen, step, place);
  const game = steps.at(-1)?.game ?? startGame(log.setup);
  const counts = (balls: Frame, index: number): boolean =>
    isFinished(game, balls, index + 1) && !balls.every(({ simulated }) => simulated);
  const frames = game.players.flatMap(({ line }) => line.filter(counts));
  return {
    frames: frames.flatMap((balls) => seen.ofFrame.get(balls) ?? []),
    balls: [...seen.ofFrame.values()],
  };
}

/** Returns the lanes that the game's party is on or was last on, or undefined if it has been on none. */
export function lastStayOf(log: PartyLog): Stay | undefined {
  return stepsOf(log).at(-1)?.stay ?? firstStayOf(log);
}

function stepsOf(log: PartyLog): Step[] {
  let game = startGame(log.setup);
  let stay = firstStayOf(log);
  return log.events.map((event, index) => {
    const before = game;
    const at = log.times[index] ?? 0;
    game = evolve(before, event);
    const lanes = lanesAfter(event, game);
    if (lanes) stay = lanes.length > 0 ? { lanes } : stay && { lanes: stay.lanes, until: stay.until ?? at };
    return { event, at, before, game, stay };
  });
}

function firstStayOf({ setup, earlier }: PartyLog): Stay | undefined {
  return setup.party?.lanes?.length ? { lanes: setup.party.lanes } : earlier;
}

/** Returns the lanes that the event leaves the game on, or undefined if it does not move the game. */
function lanesAfter(event: BowlingEvent, { party }: GameState): readonly number[] | undefined {
  // A game that has handed its lanes to its next game keeps their numbers, but is no longer on them.
  if (event.type === "next") return [];
  return event.type === "next-undone" || isLaneChange(event) ? party?.lanes : undefined;
}

function placesChangedBy(event: BowlingEvent): readonly FramePlace[] {
  if (event.type === "bowls") return event.deliveries;
  return event.type === "correction" || event.type === "take-back" ? [event] : [];
}

function noteFrame({ ofFrame, finished }: Sightings, step: Step, place: FramePlace): void {
  const balls = ballsIn(step.game, place);
  if (!balls || ofFrame.has(balls)) return;
  const sighting =
    step.event.type === "bowls"
      ? sightingOfBall(step, place, finished.get(keyOf(place)))
      : ofFrame.get(ballsIn(step.before, place) ?? []);
  if (!sighting) return;
  ofFrame.set(balls, sighting);
  if (isFinished(step.game, balls, place.frame)) finished.set(keyOf(place), sighting);
}

/** `earlier` is where the frame was finished before, if it has since been taken back or reopened by a correction. */
function sightingOfBall(
  { at, game, stay }: Step,
  place: FramePlace,
  earlier?: TimeAndLane,
): TimeAndLane | undefined {
  if (earlier && (stay?.until !== undefined || at - earlier.at > BOWLED_AGAIN_MS)) return earlier;
  if (!stay || at - (stay.until ?? at) > LATE_BALLS_MS) return undefined;
  // A ball that arrives after the party has left its lanes was bowled before it left, which may have been yesterday.
  return { at: stay.until ?? at, lane: laneFor(game, place, stay.lanes) };
}

// Outside pair order, nothing says which of its lanes a game's frame was bowled on, so each player takes them in turn.
function laneFor(
  { players, scoring }: GameState,
  { player, frame }: FramePlace,
  lanes: readonly number[],
): number {
  const side = laneOf(players[player - 1] ?? {}, frame, SCORINGS[scoring]);
  const turn = side ? Number(side === "right") : player + turnOfFrame(frame, SCORINGS[scoring]) - 2;
  return lanes.toSorted((one, other) => one - other)[turn % lanes.length] ?? 0;
}

function ballsIn({ players }: GameState, { player, frame }: FramePlace): Frame | undefined {
  return players[player - 1]?.line[frame - 1];
}

function isFinished({ scoring }: GameState, balls: Frame, frame: number): boolean {
  return !nextRack(balls, frame, SCORINGS[scoring]);
}

function keyOf({ player, frame }: FramePlace): string {
  return `${player} ${frame}`;
}
