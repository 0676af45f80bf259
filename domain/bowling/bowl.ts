// Decides whether a game accepts a request's bowls, and which player and frame each ball goes to.

import type { Random } from "../chance.ts";
import { allow, foldRulings, type Ruling, refuse } from "../ruling.ts";
import { judgeBall, type Outcome } from "./ball.ts";
import { type BallPlace, type BowlingEvent, type Delivery, evolve, type GameState } from "./game.ts";
import type { Side } from "./sides.ts";
import { type Turn, turnOf, whoIsUpOn, whoseTurn } from "./turn.ts";

export const MAX_BATCH = 300;

export const NO_LANES = refuse(
  "invalid-request",
  "This game is not in pair order, so a bowl cannot name a lane.",
);

/**
 * An outcome, with optional fields that say which ball the sender believes it to be. In free order a bowl must
 * name its player. In pair order it must name its player or its lane.
 */
export interface Bowl extends Outcome, Partial<BallPlace> {
  /** Gives the ball to the player who is up on this lane of the pair. */
  readonly lane?: Side;
}

/**
 * Needs `random` if a ball is to be simulated. Returns one event with all the balls in order. If any bowl is
 * refused, it returns that refusal and no ball is accepted.
 */
export function decideBowls(game: GameState, bowls: readonly Bowl[], random?: Random): Ruling<BowlingEvent> {
  const deliveries: Delivery[] = [];
  const ruling = foldRulings(bowls, game, (now, bowl, index) => {
    const delivery = judgeDelivery(now, bowl, random);
    if (!delivery.ok)
      return bowls.length === 1 ? delivery : refuse(delivery.code, `Bowl ${index + 1}: ${delivery.detail}`);
    deliveries.push(delivery.value);
    return allow(evolve(now, { type: "bowls", deliveries: [delivery.value] }));
  });
  return ruling.ok ? allow({ type: "bowls", deliveries }) : ruling;
}

/** True unless `bowl` names a player, frame, ball or lane that differs from the one in `place`. */
export function isMeantFor(bowl: Bowl, place: BallPlace & Pick<Bowl, "lane">): boolean {
  const { player = place.player, frame = place.frame, ball = place.ball, lane = place.lane } = bowl;
  return player === place.player && frame === place.frame && ball === place.ball && lane === place.lane;
}

function judgeDelivery(game: GameState, bowl: Bowl, random?: Random): Ruling<Delivery> {
  const turn = judgeTurn(game, bowl);
  if (!turn.ok) return turn;
  const { player, name, frame, ball: number, rack, lane } = turn.value;
  const where = `${rack.scoring.words.frame} ${frame}`;
  if (!isMeantFor(bowl, turn.value)) {
    const up = lane ? `is up on the ${lane} lane` : "is up";
    return refuse(
      "wrong-turn",
      `${name} (player ${player}) ${up}, with ball ${number} of ${where}. Read the game again.`,
    );
  }
  const ball = judgeBall(bowl, rack, `for ${name} in ${where}`, random);
  return ball.ok ? allow({ player, frame, ball: ball.value }) : ball;
}

function judgeTurn(game: GameState, { player, lane }: Bowl): Ruling<Turn> {
  if (lane && game.order !== "pair") return NO_LANES;
  const up = whoseTurn(game);
  if (!up) return refuse("game-over", "The game is over, so it takes no more balls. Start a new one.");
  const named = game.players[(player ?? 0) - 1];
  if (named?.total !== undefined)
    return refuse(
      "wrong-turn",
      `Only ${named.name}'s total is known, so they take no balls. Correct the total instead.`,
    );
  if (game.order === "rotation") return allow(up);
  if (lane)
    return turnOrRefusal(whoIsUpOn(game, lane), `Nobody is due on the ${lane} lane. Bowl on the other.`);
  if (player !== undefined)
    return turnOrRefusal(
      turnOf(game, player),
      `Player ${player} has finished, has withdrawn, or is not in this game.`,
    );
  const needed = game.order === "pair" ? "its lane or its player" : "its player";
  return refuse("invalid-request", `This game is in ${game.order} order, so each bowl must name ${needed}.`);
}

function turnOrRefusal(turn: Turn | undefined, otherwise: string): Ruling<Turn> {
  return turn ? allow(turn) : refuse("wrong-turn", otherwise);
}
