// Says what the clerk has just done, beside a button that takes it back.

import { Undo2 } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { Button } from "../shared/controls/button.tsx";

interface UndoableProps {
  /** The button's name for a screen reader. @default "Undo" */
  readonly label?: string;
  readonly busy: boolean;
  readonly onUndo: () => unknown;
  readonly children: ComponentChildren;
}

export function Undoable({ label, busy, onUndo, children }: UndoableProps) {
  return (
    <p class="undoable">
      <span role="status">{children}</span>
      <Button icon={Undo2} label={label} off={busy} onPress={onUndo}>
        Undo
      </Button>
    </p>
  );
}
