// Seeded random games of a typical league bowler.

import { hash } from "node:crypto";
import type { PastBowl } from "../domain/bowling/ball.ts";

/** For pins 1 to 10, the probability that the pin is left standing by a first ball that is not a strike. */
const STANDING_ODDS = [0.12, 0.2, 0.16, 0.2, 0.12, 0.2, 0.22, 0.12, 0.12, 0.35];

export type Random = () => number;

/** Returns a random game of a typical league bowler, in which every ball lists the pins left standing. */
export function gameOfBalls(random: Random): PastBowl[] {
  const racks = Array.from({ length: 12 }, () => rackOfBalls(random));
  const tenth = racks.slice(9).flat();
  const hasFillBall = tenth.slice(0, 2).some((standing) => standing.length === 0);
  return [...racks.slice(0, 9).flat(), ...tenth.slice(0, hasFillBall ? 3 : 2)].map((standing) => ({
    standing,
  }));
}

function rackOfBalls(random: Random): number[][] {
  const leave =
    random() < 0.3 ? [] : STANDING_ODDS.flatMap((odds, index) => (random() < odds ? index + 1 : []));
  return leave.length === 0 ? [leave] : [leave, leave.filter(() => random() < 0.25)];
}

export function seeded(seed: string): Random {
  let draws = 0;
  return () => hash("sha256", `${seed} ${draws++}`, "buffer").readUInt32BE() / 2 ** 32;
}
