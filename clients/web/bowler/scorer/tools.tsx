// The buttons in the scorer's top bar: Players, Share, and the menu of rare actions.

import { CalendarCog, CircleQuestionMark, Dices, OctagonX, Share2, Tv, Users } from "lucide-preact";
import type { Game } from "../../../client/index.ts";
import { ADDRESSES } from "../../shared/addresses.ts";
import { DialogButton } from "../../shared/controls/dialog.tsx";
import { confirmed, Menu } from "../../shared/controls/menu.tsx";
import { LoadingPart, partOnDemand } from "../../shared/on-demand.tsx";
import { Legend } from "../../shared/sheet/legend.tsx";
import { isOwner } from "../../shared/store.ts";
import { useWakeLock } from "../../shared/wake-lock.ts";
import { listed } from "../../shared/words.ts";
import { Roster } from "./roster.tsx";
import { isInCharge, isSimulation, isStored, numberingOf, type Scorer } from "./scorer.ts";
import { Share } from "./share.tsx";

const GameEditor = partOnDemand(async () => (await import("./game-editor.tsx")).GameEditor, LoadingPart);

interface ToolsProps {
  readonly scorer: Scorer;
  /** Absent if no ball can be simulated. */
  readonly simulate?: () => void;
}

export function Tools({ scorer, simulate }: ToolsProps) {
  useWakeLock(scorer.game.status === "playing");
  // Each key closes a dialog that would otherwise act on the wrong thing: the forms under Players identify players by
  // number, and the menu deletes or ends the game on screen.
  return (
    <>
      {isInCharge(scorer) && (
        <DialogButton key={numberingOf(scorer.game)} text="Players" icon={Users}>
          {(close) => <Roster scorer={scorer} onClose={close} />}
        </DialogButton>
      )}
      <DialogButton text="Share" icon={Share2}>
        {() => <Share scorer={scorer} />}
      </DialogButton>
      <GameMenu key={scorer.game.series.number} scorer={scorer} simulate={simulate} />
    </>
  );
}

function GameMenu({ scorer, simulate }: ToolsProps) {
  const { outbox, saved, game } = scorer;
  const isOnServer = isStored(game) && !outbox.state.gone.includes(game.id);
  const mayEnd = isInCharge(scorer) && game.status === "playing";
  return (
    <Menu
      actions={[
        { text: "What the marks mean", icon: CircleQuestionMark, dialog: () => <Legend game={game} /> },
        isOnServer && { text: "Overhead view", icon: Tv, address: ADDRESSES.overhead(game.id) },
        isOnServer &&
          isOwner(saved) && {
            text: "Edit game",
            title: `Edit game ${game.series.number}`,
            icon: CalendarCog,
            dialog: (close) => <GameEditor scorer={scorer} onClose={close} />,
          },
        simulate && !isSimulation(scorer) && { text: "Simulate a ball", icon: Dices, onPress: simulate },
        mayEnd &&
          confirmed({
            text: "End game",
            icon: OctagonX,
            warning: endingInWords(game),
            onConfirm: () => outbox.end(),
          }),
      ]}
    />
  );
}

function endingInWords({ players }: Game): string {
  const names = listed(players.filter(({ next }) => next).map(({ name }) => name));
  return `This stops the game before ${names} can finish. Every ball is kept, but an unfinished game counts in no average. Undo reopens it.`;
}
