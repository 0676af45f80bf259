// The dialog in which the user does one thing. The desk holds it, so it outlasts the button that opened it.

import { type ComponentChildren, createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import { Button } from "./button.tsx";
import { Dialog } from "./dialog.tsx";

interface Task {
  readonly title: string;
  /** The function from the moment of the press, so it goes on naming the game that the user saw. */
  readonly draw: (close: () => void) => ComponentChildren;
}

export const TaskContext = createContext<(task: Task) => void>(() => undefined);

/** `warning` shows above the task, whatever that is. */
export function useTask(onBegin: () => void, warning?: string) {
  const [task, setTask] = useState<Task>();
  const begin = (asked: Task) => {
    setTask(asked);
    onBegin();
  };
  // A slow request may finish after its dialog was closed and another opened.
  const close = () => setTask((current) => (current === task ? undefined : current));
  const dialog = task && (
    <Dialog key={task} title={task.title} onClose={close}>
      {warning && <p class="failure">{warning}</p>}
      {task.draw(close)}
    </Dialog>
  );
  return { dialog, begin };
}

interface TaskButtonProps {
  readonly text: string;
  /** The dialog's title, and the button's name. @default its text */
  readonly title?: string;
  readonly kind?: string;
  readonly children: Task["draw"];
}

export function TaskButton({ text, title = text, kind, children }: TaskButtonProps) {
  const begin = useContext(TaskContext);
  return (
    <Button kind={kind} label={title} onPress={() => begin({ title, draw: children })}>
      {text}
    </Button>
  );
}
