// Whose ball the keys enter. In free order the scorer picks a player, and on a pair a lane or any player.

import { useState } from "preact/hooks";
import { gameBehind } from "../../../../domain/bowling/preview.ts";
import { type Turn, turnOf, whoIsUpOn, whoseTurn } from "../../../../domain/bowling/turn.ts";
import type { Side } from "../../../../domain/index.ts";
import type { Game } from "../../../client/index.ts";
import { counted } from "../../../words.ts";
import { Button } from "../../shared/controls/button.tsx";
import { bowlerUp, SIDE_TITLES } from "../../shared/words.ts";
import { numberingOf, ownPlayer, type Scorer } from "./scorer.ts";

export interface BowlerChoice {
  /** Absent once the game is over. */
  readonly turn?: Turn;
  readonly choose: (player: number) => void;
}

export function useBowlerChoice(scorer: Scorer): BowlerChoice {
  const { game } = scorer;
  const [picked, setPicked] = useState<Turn & { numbering: string }>();
  const choose = (player: number) => {
    const turn = turnOf(gameBehind(game), player);
    setPicked(turn && { ...turn, numbering: numberingOf(game) });
  };
  return {
    turn: turnIn(game, picked?.numbering === numberingOf(game) ? picked : undefined, ownPlayer(scorer)?.number),
    choose,
  };
}

// A pick in free order lasts until that player finishes. On a pair it lasts a frame, and the keys then stay on its lane.
function turnIn(board: Game, picked?: Turn, own?: number): Turn | undefined {
  const game = gameBehind(board);
  if (game.order === "rotation") return whoseTurn(game);
  const turn = turnOf(game, own ?? picked?.player ?? 0);
  if (turn && (own || game.order === "free" || turn.frame === picked?.frame)) return turn;
  return whoIsUpOn(game, picked?.lane ?? "left") ?? whoseTurn(game);
}

export function WhoIsUp({
  scorer: { game, saved },
  turn,
  choose,
}: Required<BowlerChoice> & { scorer: Scorer }) {
  const choosing = game.order !== "rotation" && !saved.seat;
  const bowlers = game.players.filter(({ next }) => next);
  const laneKey = ([side, title]: [string, string]) => {
    const due = side === turn.lane ? turn : whoIsUpOn(gameBehind(game), side as Side);
    return (
      <Button key={side} pressed={side === turn.lane} off={!due} onPress={() => due && choose(due.player)}>
        <small>{title}</small> <bdi>{due?.bowlerName ?? due?.name ?? "Nobody"}</bdi>
      </Button>
    );
  };
  return (
    <>
      {choosing && game.order === "pair" && (
        <div class="lane-keys">{Object.entries(SIDE_TITLES).map(laneKey)}</div>
      )}
      <div class="who-is-up">
        {choosing ? (
          <select
            aria-label="Bowler"
            value={turn.player}
            onChange={(event) => choose(Number(event.currentTarget.value))}
          >
            {bowlers.map((card) => (
              <option key={card.number} value={card.number}>
                {bowlerUp(card)}
              </option>
            ))}
          </select>
        ) : (
          <h2>{bowlers.filter(({ number }) => number === turn.player).map(bowlerUp)}</h2>
        )}
        <p>{`Frame ${turn.frame} · Ball ${turn.ball} · ${counted(turn.rack.pinsUp, "pin")}`}</p>
      </div>
    </>
  );
}
