// The scorer's console: who is up and the pad while a ball is due, and otherwise the result and what to do next.

import { Undo2 } from "lucide-preact";
import { nextRack } from "../../../../domain/bowling/frame.ts";
import type { Turn } from "../../../../domain/bowling/turn.ts";
import type { OutboxState } from "../../../client/index.ts";
import { counted } from "../../../words.ts";
import { Failure } from "../../shared/controls/attempt.tsx";
import { useDevice } from "../../shared/device.ts";
import { LoadingPart, partOnDemand, useCode } from "../../shared/on-demand.tsx";
import { ballDueInWords, bowlerUp, waitingInWords } from "../../shared/words.ts";
import type { Entry } from "./entry.ts";
import type { WhoBowlsProps } from "./extra-keys.tsx";
import { Pad } from "./pad.tsx";
import { isFreed, isSimulation, isStored, mayScoreFor, type Scorer } from "./scorer.ts";

const BowlerChoice = partOnDemand(async () => (await import("./parts.offline.tsx")).BowlerChoice, WhoIsUp);
const SimulateKey = partOnDemand(async () => (await import("./parts.offline.tsx")).SimulateKey);

interface ConsoleProps {
  readonly scorer: Scorer;
  readonly entry: Entry;
}

export function Console({ scorer, entry, offline }: ConsoleProps & { offline: boolean }) {
  const { outbox, saved } = scorer;
  const { undone } = outbox.state;
  const { outlastsTab } = useDevice();
  const { turn, failure } = entry;
  // The result is loaded before it is needed, so that it takes the pad's place with no empty moment between them.
  const { code: parts, missing } = useCode(() => import("./parts.offline.tsx"));
  return (
    <section class="console" aria-label="Enter a ball">
      <div class="news">
        <p class="backlog" role="status">
          {offline &&
            backlogInWords(outbox.state, outlastsTab, !saved.seat || mayScoreFor(scorer, turn?.player))}
        </p>
        <p class="undone" role="status">
          {!failure && undone?.sentence}
        </p>
        <Failure of={failure} />
        {parts && <parts.Remarks scorer={scorer} entry={entry} offline={offline} />}
      </div>
      <div class="keys">
        {turn && <Keys scorer={scorer} entry={entry} turn={turn} />}
        {parts ? (
          <parts.GameResult scorer={scorer} entry={entry} />
        ) : (
          !turn && <LoadingPart missing={missing} />
        )}
      </div>
    </section>
  );
}

function backlogInWords(state: OutboxState, outlastsTab: boolean, mayScore: boolean): string {
  if (!mayScore && state.waiting === 0)
    return "Offline. The others' scores will show when the network is back.";
  const where = outlastsTab ? "saved on this device" : "kept until this tab closes";
  const unsent = state.games.filter((game) => !isStored(game));
  if (unsent.length > 0 && unsent.every(({ playedOn }) => playedOn))
    return `Offline. ${unsent.length} of ${counted(state.games.length, "game")} not sent yet: ${where}, to go when the network is back.`;
  return `Offline. ${state.waiting > 0 ? waitingInWords(state) : "Keep scoring: balls are"} ${where}.`;
}

function Keys({ scorer, entry, turn }: ConsoleProps & { turn: Turn }) {
  const { game, saved } = scorer;
  const { ballId, bowl, simulate, undo } = entry;
  const mayScore = mayScoreFor(scorer, turn.player);
  const whyOff = isFreed(scorer) ? "Pick your name to score" : "Not your turn";
  const WhoBowls = game.order === "rotation" || saved.seat ? WhoIsUp : BowlerChoice;
  const balls = game.players[turn.player - 1]?.frames[turn.frame - 1]?.balls ?? [];
  return (
    <>
      <WhoBowls game={game} turn={turn} note={mayScore ? ballDueInWords(turn) : whyOff} choose={entry.choose} />
      {simulate && isSimulation(scorer) && <SimulateKey onPress={simulate} />}
      <Pad
        scoring={turn.rack.scoring}
        rack={mayScore ? turn.rack : undefined}
        ballId={ballId}
        onBall={bowl}
        endsFrame={(pins) => !nextRack([...balls, { pins }], turn.frame, turn.rack.scoring)}
        undo={{ text: "Undo", icon: Undo2, onPress: undo }}
        shortcuts={{ s: simulate }}
      />
    </>
  );
}

function WhoIsUp({ game, turn, note }: WhoBowlsProps) {
  return (
    <div class="who-is-up">
      <h2>{game.players.filter(({ number }) => number === turn.player).map(bowlerUp)}</h2>
      <p>{note}</p>
    </div>
  );
}
