// An independent scorer of five-pin, candlepin and duckpin. It knocks down real pins, and shares no code with the domain.

const VALUES = { "five-pin": [2, 3, 5, 3, 2], candlepin: Array(10).fill(1), duckpin: Array(10).fill(1) };

/**
 * Bowls a whole game. `draws` has an entry for each ball: a `mask` of the pins that it would knock down, whether it is a
 * `foul`, and whether its pins are `named`. Returns the bowls to send, the ten running scores, and the total.
 */
export function naiveGame(name, draws) {
  const all = VALUES[name].map((_, index) => index + 1);
  const worth = (pins) => pins.reduce((sum, pin) => sum + VALUES[name][pin - 1], 0);
  const [bowls, falls, frames] = [[], [], []];
  for (let frame = 1; frame <= 10; frame++) {
    const first = falls.length;
    let [up, bonus] = [all, 0];
    for (let ball = 1; ball <= 3; ball++) {
      const { mask, foul, named } = draws[falls.length];
      const isVoid = foul && name !== "five-pin";
      const left = isVoid ? up : up.filter((pin) => !(mask & (1 << (pin - 1))));
      falls.push(worth(up) - worth(left));
      bowls.push(isVoid ? { foul } : { ...(named ? { standing: left } : { pins: falls.at(-1) }), foul });
      up = left.length > 0 ? left : all;
      if (left.length === 0 && frame < 10) {
        bonus = 3 - ball;
        break;
      }
    }
    frames.push([first, falls.length + bonus]);
  }
  let sum = 0;
  const scores = frames.map(([from, to]) => {
    for (const fall of falls.slice(from, to)) sum += fall;
    return sum;
  });
  const fouls = name === "five-pin" ? bowls.filter(({ foul }) => foul).length : 0;
  return { bowls, scores, total: Math.max(0, sum - 15 * fouls) };
}
