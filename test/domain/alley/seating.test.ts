// Choosing lanes for a party, sharing a booked party among its lanes, and estimating waits.

import { expect, test } from "vitest";
import {
  bestLanes,
  expectedWaits,
  lanesNeeded,
  shareOut,
  unseatedShares,
} from "../../../domain/alley/seating.ts";

const span = (from, until) => ({ from: from * 60_000, until: until * 60_000 });
const hold = (lanes, from, until) => ({ lanes, ...span(from, until) });
const alley = (holds = [], more = {}) => ({ open: [1, 2, 3, 4], finished: [], holds, ...more });
const inBrief = (shares) =>
  shares.map(({ lanes, players, playersBefore }) => `${lanes}: ${playersBefore}+${players}`);

test.each([
  ["the lowest of equal lanes", alley(), 1, [1]],
  ["no closed lane", alley([], { open: [3, 4] }), 1, [3]],
  ["an empty lane before one whose game has just ended", alley([], { finished: [1, 2, 3] }), 1, [4]],
  ["the lane that stays free longest", alley([hold([1, 2, 4], 70, 99), hold([3], 90, 99)]), 1, [3]],
  ["a lane that leaves a free pair whole", alley([hold([3], 0, 30)]), 1, [4]],
  ["a lane whose booking starts just as the party ends", alley([hold([1], 60, 99)], { open: [1] }), 1, [1]],
  ["no lane whose booking starts a minute sooner", alley([hold([1], 59, 99)], { open: [1] }), 1, undefined],
  ["a real pair, and not lanes 2 and 3", alley([hold([1, 4], 0, 30)]), 2, undefined],
  ["no half of a pair at the end of the alley", alley([hold([1], 0, 30)], { open: [1, 2, 3] }), 2, undefined],
  ["three lanes side by side", alley(), 3, [1, 2, 3]],
])("for an hour, a party is given %s", (_, outlook, count, lanes) =>
  expect(bestLanes(outlook, count, span(0, 60))).toEqual(lanes),
);

test("each waiting party takes the first lanes that are free for long enough", () => {
  const outlook = alley([hold([1], -30, 10), hold([1], 40, 100), hold([2], -5, 25)], { open: [1, 2] });
  const one = (minutes) => ({ lanes: 1, minutes });
  const parties = [one(40), one(20), one(20), { lanes: 2, minutes: 40 }];
  expect(expectedWaits(outlook, parties, 0)).toEqual([25, 10, 65, 100]);
});

test("a party that the open lanes can never take has no wait, and holds nobody up", () => {
  const parties = [2, 1].map((lanes) => ({ lanes, minutes: 30 }));
  expect(expectedWaits(alley([], { open: [1] }), parties, 0)).toEqual([undefined, 0]);
});

test("more than six bowlers need a pair, if the alley has one", () =>
  expect([lanesNeeded(6, 24), lanesNeeded(7, 24), lanesNeeded(7, 1)]).toEqual([1, 2, 1]));

test.each([
  [[5], 4, ["5: 0+4"]],
  [[6, 5], 9, ["5,6: 0+9"]],
  [[2, 3], 9, ["2: 0+5", "3: 5+4"]],
  [[1, 2, 3], 10, ["1,2: 0+7", "3: 7+3"]],
  [[2, 3, 4, 5], 16, ["2: 0+4", "3,4: 4+8", "5: 12+4"]],
  [[1, 2, 3, 4], 1, ["1,2: 0+1", "3,4: 1+1"]],
])("lanes %j for %i bowlers are the games %j", (lanes, players, games) =>
  expect(inBrief(shareOut(lanes, players))).toEqual(games),
);

test.each([
  [[], ["1,2: 0+7", "3: 7+3"]],
  [[3], ["1,2: 0+7"]],
  [[1, 3], ["2: 4+3"]],
  [[1, 2, 3], []],
  [[7, 8, 9], []],
])("with lanes %j seated, ten bowlers on lanes 1 to 3 still need %j", (seatedLanes, games) =>
  expect(inBrief(unseatedShares({ lanes: [1, 2, 3], players: 10, seatedLanes }))).toEqual(games),
);
