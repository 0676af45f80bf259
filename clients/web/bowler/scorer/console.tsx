// The scorer's console: who is up and the pad while a ball is due, and otherwise the result and what to do next.

import { Dices, Undo2 } from "lucide-preact";
import { gameFromScoreboard } from "../../../../domain/bowling/preview.ts";
import { type Turn, whoIsUpOn } from "../../../../domain/bowling/turn.ts";
import type { Side } from "../../../../domain/index.ts";
import type { OutboxState } from "../../../client/index.ts";
import { counted } from "../../../words.ts";
import { Failure } from "../../shared/controls/attempt.tsx";
import { Button } from "../../shared/controls/button.tsx";
import { useDevice } from "../../shared/device.ts";
import { LoadingPart, partOnDemand, useCode } from "../../shared/on-demand.tsx";
import { ballDueInWords, bowlerUp, SIDE_TITLES, undoInWords, waitingInWords } from "../../shared/words.ts";
import type { Entry } from "./entry.ts";
import { Key, Pad } from "./pad.tsx";
import { isFreed, isSimulation, isStored, mayScoreFor, type Scorer } from "./scorer.ts";

const MyPlayer = partOnDemand(async () => (await import("./parts.offline.tsx")).MyPlayer);

interface ConsoleProps {
  readonly scorer: Scorer;
  readonly entry: Entry;
}

export function Console({ scorer, entry, offline }: ConsoleProps & { offline: boolean }) {
  const { outbox, saved } = scorer;
  const { undone, undoable, ahead } = outbox.state;
  const { outlastsTab } = useDevice();
  const { turn, failure } = entry;
  // The result is loaded before it is needed, so that it takes the pad's place with no empty moment between them.
  const { code: parts, missing } = useCode(() => import("./parts.offline.tsx"));
  const result = parts ? (
    <parts.GameResult scorer={scorer} undo={entry.undo} />
  ) : (
    <LoadingPart missing={missing} />
  );
  return (
    <section class="console" aria-label="Enter a ball">
      <div class="news">
        <p class="backlog" role="status">
          {offline && backlogInWords(outbox.state, outlastsTab, !saved.seat || mayScoreFor(scorer, turn?.player))}
        </p>
        <p class="undone" role="status">
          {!failure && undone?.sentence}
        </p>
        <Failure of={failure} />
        {entry.undo && undoable?.type === "next" && !undone && <p class="quiet">{undoInWords(outbox.state)}</p>}
        {ahead && !offline && <p class="ahead quiet">{ahead.detail}</p>}
        {(saved.seat || saved.me || saved.freed) && <MyPlayer scorer={scorer} skipWait={entry.skipWait} />}
      </div>
      <div class="keys">{turn ? <Keys scorer={scorer} entry={entry} turn={turn} /> : result}</div>
    </section>
  );
}

function backlogInWords(state: OutboxState, outlastsTab: boolean, mayScore: boolean): string {
  if (!mayScore && state.waiting === 0) return "Offline. The others' scores will show when the network is back.";
  const where = outlastsTab ? "saved on this device" : "kept until this tab closes";
  const unsent = state.games.filter((game) => !isStored(game));
  if (unsent.length > 0 && unsent.every(({ playedOn }) => playedOn))
    return `Offline. ${unsent.length} of ${counted(state.games.length, "game")} not sent yet: ${where}, to go when the network is back.`;
  return `Offline. ${state.waiting > 0 ? waitingInWords(state) : "Keep scoring: balls are"} ${where}.`;
}

function Keys({ scorer, entry, turn }: ConsoleProps & { turn: Turn }) {
  const { ballId, bowl, simulate, undo } = entry;
  const title = undo && undoInWords(scorer.outbox.state);
  return (
    <>
      <WhoIsUp scorer={scorer} entry={entry} turn={turn} />
      {simulate && isSimulation(scorer) && (
        <Key kind="simulate" icon={Dices} onPress={simulate}>
          Simulate
        </Key>
      )}
      <Pad
        rack={mayScoreFor(scorer, turn.player) ? turn.rack : undefined}
        ballId={ballId}
        onBall={bowl}
        undo={{ text: "Undo", icon: Undo2, title, onPress: undo }}
        shortcuts={{ s: simulate }}
      />
    </>
  );
}

function WhoIsUp({ scorer, entry: { choose }, turn }: ConsoleProps & { turn: Turn }) {
  const { game, saved } = scorer;
  const choosing = game.order !== "rotation" && !saved.seat;
  const bowlers = game.players.filter(({ next }) => next);
  const whyOff = isFreed(scorer) ? "Pick your name to score" : "Not your turn";
  const laneKey = ([side, title]: [string, string]) => {
    const due = side === turn.lane ? turn : whoIsUpOn(gameFromScoreboard(game), side as Side);
    return (
      <Button key={side} pressed={side === turn.lane} off={!due} onPress={() => due && choose(due.player)}>
        <small>{title}</small> <bdi>{due?.bowlerName ?? due?.name ?? "Nobody"}</bdi>
      </Button>
    );
  };
  return (
    <div class="turn">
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
        <p>{mayScoreFor(scorer, turn.player) ? ballDueInWords(turn) : whyOff}</p>
      </div>
    </div>
  );
}
