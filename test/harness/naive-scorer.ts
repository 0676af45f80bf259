// An independent scorer to check the domain against. It is written the obvious way, and shares no code with the
// domain.

import fc from "fast-check";

/** Returns the ten running scores of a finished game. */
export function naiveScores(rolls) {
  const scores = [];
  let at = 0;
  let sum = 0;
  for (let frame = 1; frame <= 10; frame++) {
    if (rolls[at] === 10) {
      sum += 10 + rolls[at + 1] + rolls[at + 2];
      at += 1;
    } else if (rolls[at] + rolls[at + 1] === 10) {
      sum += 10 + rolls[at + 2];
      at += 2;
    } else {
      sum += rolls[at] + rolls[at + 1];
      at += 2;
    }
    scores.push(sum);
  }
  return scores;
}

/** Returns the number of pins standing for the next ball, or undefined when the game is over. */
export function naivePinsUp(rolls) {
  let at = 0;
  for (let frame = 1; frame <= 9; frame++) {
    if (at === rolls.length) return 10;
    if (rolls[at] === 10) at += 1;
    else if (at + 1 === rolls.length) return 10 - rolls[at];
    else at += 2;
  }
  const [a, b, c] = rolls.slice(at);
  if (a === undefined) return 10;
  if (b === undefined) return a === 10 ? 10 : 10 - a;
  if (c !== undefined) return undefined;
  if (a === 10) return b === 10 ? 10 : 10 - b;
  return a + b === 10 ? 10 : undefined;
}

/** Returns `rolls` continued to the end of the game. `choose(pinsUp, ballsSoFar)` picks each ball. */
export function naiveFinish(rolls, choose) {
  const game = [...rolls];
  while (naivePinsUp(game) !== undefined) game.push(choose(naivePinsUp(game), game.length));
  return game;
}

// A third of the balls knock down every standing pin, because strikes and spares are where scorers go wrong.
export const finishedGames = fc
  .array(fc.integer({ min: 0, max: 15 }), { minLength: 21, maxLength: 21 })
  .map((draws) =>
    naiveFinish([], (pinsUp, index) => (draws[index] > 10 ? pinsUp : draws[index] % (pinsUp + 1))),
  );

export const gamesInProgress = fc
  .tuple(finishedGames, fc.nat(21))
  .map(([rolls, length]) => rolls.slice(0, length));
