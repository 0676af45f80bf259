// The scorer's console: who is up and the keys, or the result and another game. Nothing in it waits for the network.

import { useState } from "preact/hooks";
import type { Turn } from "../../../../domain/bowling/turn.ts";
import type { OutboxState } from "../../../client/index.ts";
import { Failure, useAttempt } from "../../shared/controls/attempt.tsx";
import { Button } from "../../shared/controls/button.tsx";
import { useDevice } from "../../shared/device.ts";
import { waitingInWords } from "../../shared/words.ts";
import { type BowlerChoice, WhoIsUp } from "./bowler-choice.tsx";
import { Pad } from "./pad.tsx";
import { Result } from "./result.tsx";
import { isLatest, mayScoreFor, numberingOf, ownPlayer, type Scorer } from "./scorer.ts";

interface ConsoleProps {
  readonly scorer: Scorer;
  readonly choice: BowlerChoice;
  readonly offline: boolean;
}

export function Console({ scorer, choice: { turn, choose }, offline }: ConsoleProps) {
  const { outbox, saved, game } = scorer;
  const { undone, deleted } = outbox.state;
  const { outlastsTab } = useDevice();
  const { failure, run } = useAttempt();
  const [simulating, setSimulating] = useState(false);
  const undo = mayUndo(scorer) ? () => run(() => outbox.undo()) : undefined;
  const simulate = async ({ player, frame, ball }: Turn) => {
    if (simulating || saved.seat) return;
    setSimulating(true);
    await run(() => outbox.simulate({ player, frame, ball }));
    setSimulating(false);
  };
  const undoKey = (
    <Button kind="key" off={!undo} onPress={() => undo?.()}>
      Undo
    </Button>
  );
  const playing = turn && !deleted && isLatest(scorer);
  return (
    <section class="console" aria-label="Enter a ball">
      <div class="news">
        <p class="backlog" role="status">
          {offline && backlogInWords(outbox.state, outlastsTab)}
        </p>
        <p class="undone" role="status">
          {undone && !failure && `Undid ${undone.words}.`}
        </p>
        <Failure of={failure} />
        {saved.seat && (
          <p class="quiet">{`This device scores only for ${ownPlayer(scorer)?.name ?? "a player who has left"}.`}</p>
        )}
      </div>
      {playing && <WhoIsUp scorer={scorer} turn={turn} choose={choose} />}
      {playing ? (
        <Pad
          rack={mayScoreFor(scorer, turn.player) ? turn.rack : undefined}
          place={[numberingOf(game), turn.player, turn.frame, turn.ball].join()}
          onBall={(outcome) =>
            run(() => outbox.bowl({ ...outcome, player: turn.player, frame: turn.frame, ball: turn.ball }))
          }
          shortcuts={{ u: undo, s: () => simulate(turn) }}
        >
          {undoKey}
          {!saved.seat && (
            <Button kind="key" off={simulating} onPress={() => simulate(turn)}>
              Simulate
            </Button>
          )}
        </Pad>
      ) : (
        <Result scorer={scorer} shortcuts={{ u: undo }}>
          {undoKey}
        </Result>
      )}
    </section>
  );
}

// An earlier game's screen undoes only what was done there. A token for one player takes back only their ball.
function mayUndo(scorer: Scorer): boolean {
  const { undoable, deleted } = scorer.outbox.state;
  if (!undoable || deleted) return false;
  if (!isLatest(scorer) && undoable.game !== scorer.game.series.number) return false;
  return !scorer.saved.seat || (undoable.type === "ball" && mayScoreFor(scorer, undoable.player));
}

function backlogInWords(state: OutboxState, outlastsTab: boolean): string {
  const where = outlastsTab ? "saved on this device" : "kept until this tab closes";
  return `Offline. ${state.waiting > 0 ? waitingInWords(state) : "Keep scoring: balls are"} ${where}.`;
}
