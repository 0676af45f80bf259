// Modal dialogs. They use the browser's <dialog>, which traps the focus and closes on Escape.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "./button.tsx";
import { Form, type Submission } from "./form.tsx";

interface DialogProps {
  readonly title: string;
  readonly onClose: () => void;
  readonly children: ComponentChildren;
}

export function Dialog({ title, onClose, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => showModal(dialog.current), []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <div class="spread">
        <h2>{title}</h2>
        <Button onPress={onClose}>Close</Button>
      </div>
      {children}
    </dialog>
  );
}

// The dialog is closed before it is removed, which makes the browser return the focus to the button that opened
// it.
function showModal(dialog: HTMLDialogElement | null): () => void {
  dialog?.showModal();
  return () => dialog?.close();
}

interface DialogButtonProps {
  readonly text: string;
  /** The dialog's title, and the button's name for a screen reader. @default the button's text */
  readonly title?: string;
  readonly kind?: string;
  readonly children: (close: () => void) => ComponentChildren;
}

export function DialogButton({ text, title = text, kind, children }: DialogButtonProps) {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <>
      <Button kind={kind} label={title} onPress={() => setOpen(true)}>
        {text}
      </Button>
      {open && (
        <Dialog title={title} onClose={close}>
          {children(close)}
        </Dialog>
      )}
    </>
  );
}

interface ConfirmationProps {
  readonly text: string;
  readonly title?: string;
  readonly warning: string;
  readonly onConfirm: (submission: Submission) => Promise<unknown>;
}

/** A button that asks once more before it does something that cannot be undone. */
export function Confirmation({ text, title, warning, onConfirm }: ConfirmationProps) {
  return (
    <DialogButton text={text} title={title} kind="button danger">
      {(close) => (
        <Form
          action={`Yes, ${text.toLowerCase()}`}
          onSubmit={(_, submission) => onConfirm(submission).then(close)}
        >
          <p>{warning}</p>
        </Form>
      )}
    </DialogButton>
  );
}
