// The quiet lines above the keys: what Undo would do, which balls are waiting for others, and whom the phone scores for.

import type { OutboxState } from "../../../client/index.ts";
import type { Entry } from "./entry.ts";
import { MyPlayer } from "./my-player.tsx";
import type { Scorer } from "./scorer.ts";

export function Remarks({ scorer, entry, offline }: { scorer: Scorer; entry: Entry; offline: boolean }) {
  const { outbox, saved } = scorer;
  const { undone, undoable, ahead } = outbox.state;
  return (
    <>
      {entry.undo && undoable?.type === "next" && !undone && <p class="quiet">{undoInWords(outbox.state)}</p>}
      {ahead && !offline && <p class="ahead quiet">{ahead.detail}</p>}
      {(saved.seat || saved.me || saved.freed) && <MyPlayer scorer={scorer} skipWait={entry.skipWait} />}
    </>
  );
}

/** Says what Undo would do now, or returns undefined if there is nothing to undo. */
export function undoInWords({ undoable }: OutboxState): string | undefined {
  if (undoable?.type === "end") return "Undo reopens the game.";
  if (undoable?.type === "next") return `Undo goes back to game ${undoable.game - 1}.`;
  return undoable && `Undo takes back ${undoable.words}.`;
}
