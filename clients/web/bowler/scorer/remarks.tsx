// The quiet lines above the keys: what Undo would do, which balls are waiting or missing, and whom the phone scores for.

import { scoringOf } from "../../../../domain/bowling/scoring.ts";
import type { OutboxState } from "../../../client/index.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { PartyNews } from "../../shared/party.offline.tsx";
import type { Entry } from "./entry.ts";
import { accessibleGames, MyPlayer } from "./my-player.tsx";
import type { Scorer } from "./scorer.ts";

export function Remarks({ scorer, entry, offline }: { scorer: Scorer; entry: Entry; offline: boolean }) {
  const { outbox, saved } = scorer;
  const { undone, undoable, ahead } = outbox.state;
  return (
    <>
      {entry.undo && undoable?.type === "next" && !undone && <p class="quiet">{undoInWords(outbox.state)}</p>}
      {ahead && !offline && <p class="ahead quiet">{ahead.detail}</p>}
      <LeftUnfinished scorer={scorer} />
      <PartyNews game={scorer.game} />
      {(saved.seat || saved.me || saved.freed) && <MyPlayer scorer={scorer} skipWait={entry.skipWait} />}
    </>
  );
}

// Suppose that one phone undoes a game's last ball with no signal, while another starts the next game. Both changes
// are kept, and the earlier game then has no pad to be finished on.
function LeftUnfinished({ scorer: { outbox, game } }: { scorer: Scorer }) {
  const number = accessibleGames(outbox).find(({ status }) => status === "playing")?.series.number;
  // A game with a conflict stays at an old version until that is settled, and may in truth be finished.
  if (!number || number >= outbox.state.game.series.number || outbox.state.conflict) return null;
  return (
    <p class="earlier-game quiet" role="status">
      {`Game ${number} is unfinished, and counts in no average. `}
      {number === game.series.number ? (
        "Tap the unfinished frame to enter it again."
      ) : (
        <a href={ADDRESSES.correctNumbered(outbox.id, number)}>Finish it</a>
      )}
    </p>
  );
}

/** Says what Undo would do now, or returns undefined if there is nothing to undo or it would be refused. */
export function undoInWords({ undoable, game }: OutboxState): string | undefined {
  if (undoable?.overtaken) return undefined;
  const { words } = scoringOf(game);
  if (undoable?.type === "end") return `Undo reopens the ${words.game}.`;
  if (undoable?.type === "next") return `Undo goes back to ${words.game} ${undoable.game - 1}.`;
  return undoable && `Undo takes back ${undoable.words}.`;
}
