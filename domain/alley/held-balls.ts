// The balls that a lane's feed has not recorded, and what the desk may do with them: place them in a game, drop them,
// or let the feed go on with them.

import type { Outcome } from "../bowling/ball.ts";
import { decideBowls } from "../bowling/bowl.ts";
import type { BallPlace, BowlingEvent, GameState } from "../bowling/game.ts";
import type { Side } from "../bowling/sides.ts";
import { allow, type Ruling, refuse } from "../ruling.ts";

/** A feed that has more reports the rest once the desk has dealt with these. */
export const MAX_HELD_BALLS = 100;

// How many settled balls are kept. A feed that was offline must find out what became of every ball that it reported.
const REMEMBERED = 2 * MAX_HELD_BALLS;

/**
 * A ball that is `waiting` is recorded by the feed when its turn comes. One that is `held` stops the lane's later balls
 * until the desk acts. One that is `set-aside` stops nothing, as it is not from the party that has the lane.
 */
export const HELD_STATES = ["waiting", "held", "set-aside"] as const;

export interface HeldBall {
  /** The idempotency key with which the feed sends the ball. */
  readonly key: string;
  /** The ball as the pinsetter wrote it, such as `left 7 10`. */
  readonly text: string;
  readonly readAt: string;
  readonly state: (typeof HELD_STATES)[number];
  readonly reason: string;
  /** The game that the feed last knew to be on the lane when it read the ball, and the lane's side in that game. */
  readonly gameId?: string;
  readonly side?: Side;
  /** The numbers of those who were then in that game. */
  readonly players?: readonly number[];
  /** Where the ball had been recorded, if the service has since lost it. */
  readonly place?: BallPlace;
  /** The desk has told the feed to go on with this ball, and the feed has not answered yet. */
  readonly resumed?: true;
}

export interface GameAtVersion {
  readonly gameId: string;
  readonly gameVersion: number;
}

export interface SettledBall {
  readonly key: string;
  readonly outcome: "placed" | "dropped";
  /** Where the desk put it. Absent for a ball that the feed itself turned out to have recorded. */
  readonly place?: BallPlace & GameAtVersion;
}

export interface HeldBalls {
  /** Oldest first. */
  readonly balls: readonly HeldBall[];
  /** The latest balls that have left the list for good, oldest first. */
  readonly settled: readonly SettledBall[];
  /** The lane's game as the desk's last action left it. The feed goes on only if nobody has entered a ball since. */
  readonly leftAt?: GameAtVersion;
}

export const NO_HELD_BALLS: HeldBalls = { balls: [], settled: [] };

export interface PlacedBall extends BallPlace, Omit<Outcome, "simulate"> {
  readonly key: string;
}

/** What the desk decided. `place` needs `gameId` and `gameVersion`. */
export interface Settlement extends Partial<GameAtVersion> {
  readonly place?: readonly PlacedBall[];
  readonly drop?: readonly string[];
  /** The other held balls follow in order, so the feed records them as their turns come. */
  readonly resume?: boolean;
}

/**
 * Returns the list with the feed's `reported` balls in place of those that it had. It leaves out any that is settled,
 * or whose key is in `recorded`, the keys already bowled. A feed whose folder was restored reports such balls again.
 */
export function withReport(
  held: HeldBalls,
  reported: readonly HeldBall[],
  recorded: readonly string[],
): HeldBalls {
  const isIn = (settled: readonly SettledBall[], key: string): boolean =>
    settled.some((one) => one.key === key);
  const found = recorded.flatMap((key): SettledBall[] =>
    isIn(held.settled, key) ? [] : [{ key, outcome: "placed" }],
  );
  const settled = [...held.settled, ...found];
  return {
    ...held,
    balls: reported.filter(({ key }) => !isIn(settled, key)),
    settled: settled.slice(-REMEMBERED),
  };
}

/** Returns the keys of the balls that the settlement places or drops. */
export function keysIn({ place = [], drop = [] }: Settlement): string[] {
  return [...place.map(({ key }) => key), ...drop];
}

/** Returns the settlement, or a refusal if it names a ball twice or places balls in no game. */
export function judgeSettlement(asked: Settlement): Ruling<Settlement> {
  const keys = keysIn(asked);
  if (new Set(keys).size < keys.length) return refuse("invalid-request", "Name each ball only once.");
  if (asked.place?.length && (asked.gameId === undefined || asked.gameVersion === undefined))
    return refuse("invalid-request", "To place balls, give the gameId and the gameVersion that you looked at.");
  return allow(asked);
}

/**
 * Needs the settlement's placed balls to be in their game already. Returns the list with the placed and dropped balls
 * moved to `settled`. With `resume`, the others are marked `resumed`, unless they are set aside.
 */
export function withSettlement(held: HeldBalls, settlement: Settlement, leftAt?: GameAtVersion): HeldBalls {
  const { gameId = "", gameVersion = 0, place = [], drop = [], resume } = settlement;
  const settled: SettledBall[] = [
    ...held.settled,
    ...place.map(({ key, player, frame, ball }) => ({
      key,
      outcome: "placed" as const,
      place: { gameId, gameVersion: gameVersion + 1, player, frame, ball },
    })),
    ...drop.map((key) => ({ key, outcome: "dropped" as const })),
  ];
  const keys = keysIn(settlement);
  const balls = held.balls
    .filter(({ key }) => !keys.includes(key))
    .map((ball): HeldBall => ({ ...ball, resumed: (resume && ball.state !== "set-aside") || undefined }));
  return { balls, settled: settled.slice(-REMEMBERED), leftAt };
}

/**
 * Returns the game in free order and with nobody withdrawn. A held ball was bowled earlier, so it may be out of turn,
 * or belong to somebody who has since left.
 */
export function openToEveryone(game: GameState): GameState {
  return {
    ...game,
    order: "free",
    players: game.players.map((player) => ({ ...player, withdrawn: undefined })),
  };
}

/** Returns one event with all the balls, or a refusal if any is not the next ball of its player, or is impossible. */
export function decidePlacing(game: GameState, balls: readonly PlacedBall[]): Ruling<BowlingEvent> {
  return decideBowls(openToEveryone(game), balls);
}
