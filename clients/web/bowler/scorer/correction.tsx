// Corrects a frame by bowling it again on the same keys.

import { useState } from "preact/hooks";
import { type Ball, judgeBall, type Outcome } from "../../../../domain/bowling/ball.ts";
import { nextRack, shotsOf } from "../../../../domain/bowling/frame.ts";
import { markBall } from "../../../../domain/bowling/notation.ts";
import { SCORINGS } from "../../../../domain/bowling/scoring.ts";
import { isMembersSeat } from "../../../../domain/bowling/series.ts";
import type { FramePlace, Outbox } from "../../../client/index.ts";
import { Button } from "../../shared/controls/button.tsx";
import { Dialog } from "../../shared/controls/dialog.tsx";
import { Form } from "../../shared/controls/form.tsx";
import { LoneFrame } from "../../shared/sheet/frame.tsx";
import { Pad } from "./pad.tsx";

export interface SeriesFrame extends FramePlace {
  /** The game's number. */
  readonly game: number;
}

interface CorrectionProps {
  readonly outbox: Outbox;
  readonly place: SeriesFrame;
  readonly onClose: () => void;
}

export function Correction({ outbox, place, onClose }: CorrectionProps) {
  // The player as the dialog opened, so that the outbox can tell if another phone has added a ball since.
  const players = () => outbox.state.games.find((game) => game.series.number === place.game)?.players ?? [];
  const [player] = useState(() => players()[place.player - 1]);
  const [entered, setEntered] = useState<readonly { outcome: Outcome; ball: Ball }[]>([]);
  const was = player?.frames[place.frame - 1]?.balls ?? [];
  const balls = entered.map(({ ball }) => ball);
  const scoring = SCORINGS[outbox.state.game.scoring];
  const rack = nextRack(balls, place.frame, scoring);
  const add = (outcome: Outcome) => {
    const ball = rack && judgeBall(outcome, rack, "");
    if (ball?.ok) setEntered([...entered, { outcome, ball: ball.value }]);
  };
  const back = () => setEntered(entered.slice(0, -1));
  const save = async () => {
    // A league's lineups may have renumbered the game since.
    const now = isMembersSeat(player?.seat) ? players().find(({ seat }) => seat === player?.seat) : player;
    if (!now) throw new Error(`${player?.name} is no longer in this game.`);
    await outbox.correct(
      { ...place, player: now.number },
      { bowls: entered.map(({ outcome }) => outcome) },
      was,
    );
    onClose();
  };
  // An earlier game has no keys, so a frame that was emptied there could not be bowled again.
  const mayEmpty = place.game === outbox.state.game.series.number;
  return (
    <Dialog title={`${player?.name}, frame ${place.frame}`} onClose={onClose}>
      <div class="comparison" role="status">
        <p>
          Was <LoneFrame number={place.frame} balls={was} />
        </p>
        <p>
          Now <LoneFrame number={place.frame} balls={shotsOf(balls, scoring).map(markBall)} />
        </p>
      </div>
      <Pad rack={rack} place={String(balls.length)} onBall={add} shortcuts={{ u: back }}>
        <Button kind="key" off={balls.length === 0} onPress={back}>
          Back
        </Button>
      </Pad>
      {balls.length > 0 && <Form action="Save frame" onSubmit={save} />}
      {balls.length === 0 && mayEmpty && <Form action="Empty the frame" kind="muted" onSubmit={save} />}
      {balls.length === 0 && !mayEmpty && <p class="prompt quiet">Enter the frame's balls again.</p>}
    </Dialog>
  );
}
