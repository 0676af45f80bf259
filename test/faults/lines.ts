// Steps that the party and league scenarios share: bowling a player's whole line, trying a change, and
// comparing results.

import { naivePinsUp, naiveScores } from "../harness/naive-scorer.ts";

/** Bowls a player's whole line, one ball a request, and returns the rolls that were acknowledged. */
export async function bowlLine({ client, random, countEvent }, ticket, player, kind) {
  const rolls = [];
  for (let pinsUp = 10; pinsUp !== undefined; pinsUp = naivePinsUp(rolls)) {
    const pins = Math.min(pinsUp, random(13));
    await client.bowl(ticket, { player, pins });
    rolls.push(pins);
    countEvent(`${kind}: changes acknowledged`);
  }
  return rolls;
}

export const totalOf = (rolls) => naiveScores(rolls)[9];

export const rollsOn = ({ frames }) => frames.flatMap(({ balls }) => balls.map(({ pins }) => pins));

/** Returns undefined if the change is refused with one of `codes`. Any other failure ends the run. */
export async function attempt({ countEvent }, kind, change, ...codes) {
  try {
    const answer = await change;
    countEvent(`${kind}: changes acknowledged`);
    return answer ?? true;
  } catch (error) {
    if (!codes.includes(error.code)) throw error;
    countEvent(`${kind}: changes refused`);
    return undefined;
  }
}

/** Returns a list with one message if the two values differ, and otherwise an empty list. */
export function differs(what, found, expected) {
  const [is, wanted] = [found, expected].map((value) => JSON.stringify(value));
  return is === wanted ? [] : [`${what} is ${is}, not ${wanted}`];
}
