// What only some games have above the pad: the choice of who bowls, and the key for a simulated ball.

import { Dices } from "lucide-preact";
import { gameFromScoreboard } from "../../../../domain/bowling/preview.ts";
import { type Turn, whoIsUpOn } from "../../../../domain/bowling/turn.ts";
import type { Side } from "../../../../domain/index.ts";
import type { Game } from "../../../client/index.ts";
import { Button } from "../../shared/controls/button.tsx";
import { bowlerUp, SIDE_TITLES } from "../../shared/words.ts";
import { Key } from "./pad.tsx";

export interface WhoBowlsProps {
  readonly game: Game;
  readonly turn: Turn;
  /** The words beside the bowler's name. */
  readonly note: string;
  readonly choose: (player: number) => void;
}

/** In free order the scorer picks a player. On a pair of lanes the scorer picks a lane or a player. */
export function BowlerChoice({ game, turn, note, choose }: WhoBowlsProps) {
  const laneKey = ([side, title]: [string, string]) => {
    const due = side === turn.lane ? turn : whoIsUpOn(gameFromScoreboard(game), side as Side);
    return (
      <Button key={side} pressed={side === turn.lane} off={!due} onPress={() => due && choose(due.player)}>
        <small>{title}</small> <bdi>{due?.bowlerName ?? due?.name ?? "Nobody"}</bdi>
      </Button>
    );
  };
  const options = game.players
    .filter(({ next }) => next)
    .map((card) => (
      <option key={card.number} value={card.number}>
        {bowlerUp(card)}
      </option>
    ));
  return (
    <div class="turn">
      {game.order === "pair" && <div class="lane-keys">{Object.entries(SIDE_TITLES).map(laneKey)}</div>}
      <div class="who-is-up">
        <select
          aria-label="Bowler"
          value={turn.player}
          onChange={(event) => choose(Number(event.currentTarget.value))}
        >
          {options}
        </select>
        <p>{note}</p>
      </div>
    </div>
  );
}

export function SimulateKey({ onPress }: { onPress: () => void }) {
  return (
    <Key kind="simulate" icon={Dices} onPress={onPress}>
      Simulate
    </Key>
  );
}
