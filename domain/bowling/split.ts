// Which of ten-pin's leaves are splits, from where the pins stand on the deck.

import { type Pin, TRIANGLE } from "./variant.ts";

const HEAD_PIN = 1;

/**
 * Needs the pins left standing by a rack's first ball. True if the head pin is down and they form separate
 * groups.
 */
export function isSplit(standing: readonly number[]): boolean {
  if (standing.includes(HEAD_PIN)) return false;
  const spots = TRIANGLE.filter((_, index) => standing.includes(index + 1));
  const group = new Set(spots.slice(0, 1));
  for (const member of group) {
    for (const spot of spots) if (areLinked(member, spot)) group.add(spot);
  }
  return group.size < spots.length;
}

// Two pins are in one group if they are diagonal neighbours, or if one is directly behind the other (2-8 and
// 3-9).
function areLinked(one: Pin, other: Pin): boolean {
  const rows = Math.abs(one.row - other.row);
  const across = Math.abs(one.across - other.across);
  return (rows === 1 && across === 1) || (rows === 2 && across === 0);
}
