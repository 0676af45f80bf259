// The dialogs that correct a frame, or the score of a player who has only a total.

import { Delete } from "lucide-preact";
import { useState } from "preact/hooks";
import { type Ball, judgeBall, type Outcome } from "../../../../domain/bowling/ball.ts";
import { decideCorrection } from "../../../../domain/bowling/correction.ts";
import { nextRack, shotsOf } from "../../../../domain/bowling/frame.ts";
import { markBall, ordinalBall } from "../../../../domain/bowling/notation.ts";
import { previewChange } from "../../../../domain/bowling/preview.ts";
import { SCORINGS } from "../../../../domain/bowling/scoring.ts";
import { isMembersSeat } from "../../../../domain/bowling/series.ts";
import type { PlayerCard } from "../../../../domain/index.ts";
import type { FramePlace, Game, Outbox } from "../../../client/index.ts";
import { Dialog } from "../../shared/controls/dialog.tsx";
import { Form, numberIn } from "../../shared/controls/form.tsx";
import { ScoreField } from "../../shared/controls/score-field.tsx";
import { LoneFrame } from "../../shared/sheet/frame.tsx";
import { isOld } from "./old-game.ts";
import { Pad } from "./pad.tsx";

export interface SeriesFrame extends FramePlace {
  /** The game's number in its series. */
  readonly game: number;
}

export interface SeriesTotal {
  /** The game's number in its series. */
  readonly game: number;
  readonly player: PlayerCard;
}

interface CorrectionProps<Of> {
  readonly outbox: Outbox;
  readonly of: Of;
  readonly onClose: () => void;
}

/** Shows nothing while nothing is being corrected. */
export function Corrections({ outbox, of, onClose }: CorrectionProps<SeriesFrame | SeriesTotal | undefined>) {
  if (!of) return null;
  if ("frame" in of) return <FrameCorrection outbox={outbox} of={of} onClose={onClose} />;
  return <TotalCorrection outbox={outbox} of={of} onClose={onClose} />;
}

// Corrects a frame by having its balls entered again, on a pad of its own.
function FrameCorrection({ outbox, of: place, onClose }: CorrectionProps<SeriesFrame>) {
  const game = outbox.state.games.find(({ series }) => series.number === place.game);
  // Remember the player's frames as they were when the dialog opened. The outbox is given that version of the
  // frame, so it can tell if another phone has added a ball in the meantime.
  const [opened] = useState(game?.players[place.player - 1]);
  const was = opened?.frames[place.frame - 1]?.balls ?? [];
  // In a league's game, a change of lineup may have given the player another number while the dialog was open.
  const player = isMembersSeat(opened?.seat)
    ? game?.players.find(({ seat }) => seat === opened?.seat)
    : game?.players[place.player - 1];
  const { bowls, marks, rack, add, back } = useNewBalls(place.frame, outbox.state.game);
  const scoring = SCORINGS[outbox.state.game.scoring];
  const placeNow = player && { ...place, player: player.number };
  return (
    <Dialog title={`${(player ?? opened)?.name}, ${scoring.words.frame} ${place.frame}`} onClose={onClose}>
      <div class="correction">
        <div class="comparison" role="status">
          <p>
            Was <LoneFrame number={place.frame} scoring={scoring} balls={was} />
          </p>
          <p>
            Now <LoneFrame number={place.frame} scoring={scoring} balls={marks} />
          </p>
        </div>
        <Pad
          scoring={scoring}
          rack={rack}
          ballId={String(bowls.length)}
          onBall={add}
          undo={{ text: "Back", icon: Delete, onPress: back }}
        />
        {game && placeNow ? (
          <Saving
            effect={effectOf(game, placeNow, bowls, place.game === outbox.state.game.series.number)}
            frame={scoring.words.frame}
            entered={bowls.length}
            onSave={() => outbox.correct(placeNow, { bowls }, was).then(onClose)}
          />
        ) : (
          <p class="prompt" role="alert">{`${opened?.name} is no longer in this game.`}</p>
        )}
      </div>
    </Dialog>
  );
}

function useNewBalls(frame: number, game: Game) {
  const [entered, setEntered] = useState<readonly { outcome: Outcome; ball: Ball }[]>([]);
  const scoring = SCORINGS[game.scoring];
  const balls = entered.map(({ ball }) => ball);
  const rack = nextRack(balls, frame, scoring);
  const add = (outcome: Outcome) => {
    const ball = rack && judgeBall(outcome, rack, "");
    if (ball?.ok) setEntered([...entered, { outcome, ball: ball.value }]);
  };
  const back = entered.length > 0 ? () => setEntered(entered.slice(0, -1)) : undefined;
  const marks = shotsOf(balls, scoring).map(markBall);
  return { bowls: entered.map(({ outcome }) => outcome), marks, rack, add, back };
}

type Effect = "corrects" | "reopens" | "incomplete";

// A game that is left unfinished drops out of everybody's average. That is right only for the game on the lane now,
// where the missing ball is about to be bowled. A league's old game is no exception, though its match may go on.
function effectOf(game: Game, place: FramePlace, bowls: readonly Outcome[], isLatest: boolean): Effect {
  const after = previewChange(game, (state) => decideCorrection(state, place, { bowls }));
  if (!after.ok || (!isLatest && bowls.length === 0)) return "incomplete";
  if (after.value.status === "finished" || game.status === "playing") return "corrects";
  return isLatest && !isOld(game) ? "reopens" : "incomplete";
}

function Saving({
  effect,
  frame,
  entered,
  onSave,
}: {
  effect: Effect;
  frame: string;
  entered: number;
  onSave: () => unknown;
}) {
  const needed = ordinalBall(entered + 1);
  if (effect === "incomplete")
    return (
      <p class="prompt" role="status">
        {entered === 0 ? `Enter the ${frame}'s balls again.` : `The ${needed} is still needed.`}
      </p>
    );
  return (
    <Form
      key={entered > 0}
      action={entered > 0 ? `Save ${frame}` : `Empty the ${frame}`}
      kind={entered > 0 ? "" : "muted"}
      onSubmit={onSave}
    >
      {effect === "reopens" && <p class="hint">{`This reopens the game for the ${needed}.`}</p>}
    </Form>
  );
}

// Corrects the score of a player who has only a total, and no frames.
function TotalCorrection({ outbox, of: { game, player }, onClose }: CorrectionProps<SeriesTotal>) {
  const save = (fields: FormData) =>
    outbox.changePlayer(player.number, { total: numberIn(fields, "total") }, game).then(onClose);
  const { name } =
    outbox.state.games.find(({ series }) => series.number === game)?.players[player.number - 1] ?? player;
  return (
    <Dialog title={`${name}'s total`} onClose={onClose}>
      <Form action="Save total" kind="inline" onSubmit={save}>
        <ScoreField
          of={outbox.state.game}
          label={player.handicap ? "Total, without handicap" : "Total"}
          name="total"
          defaultValue={player.total}
          required
        />
      </Form>
    </Dialog>
  );
}
