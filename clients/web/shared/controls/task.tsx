// A dialog that belongs to the screen and not to the button that opened it. A push from the server may remove
// that button, as when a lane's game ends, and the dialog then stays open with whatever was typed.

import type { LucideIcon } from "lucide-preact";
import { type ComponentChildren, createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import { Failure } from "./attempt.tsx";
import { Button } from "./button.tsx";
import { Dialog } from "./dialog.tsx";

interface Task {
  readonly title: string;
  /** Captured when the button is pressed, so the dialog keeps acting on the game that the user saw then. */
  readonly draw: (close: () => void) => ComponentChildren;
}

export const TaskContext = createContext<(task: Task) => void>(() => undefined);

/** Returns the open dialog, if any, and the function that opens one. */
export function useTask(onBegin: () => void) {
  const [task, setTask] = useState<Task>();
  const begin = (asked: Task) => {
    setTask(asked);
    onBegin();
  };
  // A slow request may finish after its dialog was closed and another was opened. It must not close that other
  // one.
  const close = () => setTask((current) => (current === task ? undefined : current));
  const dialog = task && (
    <Dialog key={task} title={task.title} onClose={close}>
      {task.draw(close)}
    </Dialog>
  );
  return { dialog, begin };
}

/** Returns a function that shows a failure in a dialog, for an action whose button may be gone by the time it fails. */
export function useFailureDialog(title: string): (failure: Error) => void {
  const begin = useContext(TaskContext);
  return (failure) => begin({ title, draw: () => <Failure of={failure} /> });
}

interface TaskButtonProps {
  readonly text: string;
  /** The dialog's title, and the button's name for a screen reader. @default the button's text */
  readonly title?: string;
  readonly kind?: string;
  readonly icon?: LucideIcon;
  readonly children: Task["draw"];
}

export function TaskButton({ text, title = text, kind, icon, children }: TaskButtonProps) {
  const begin = useContext(TaskContext);
  return (
    <Button kind={kind} icon={icon} label={title} onPress={() => begin({ title, draw: children })}>
      {text}
    </Button>
  );
}
