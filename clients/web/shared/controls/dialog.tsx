// Modal dialogs. They use the browser's <dialog>, which traps the focus and closes on Escape.

import { type LucideIcon, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "./button.tsx";
import { Form, type Submission } from "./form.tsx";

interface DialogProps {
  readonly title: string;
  readonly onClose: () => void;
  /** A tap outside closes it. This is only for a dialog in which nothing is typed. */
  readonly light?: boolean;
  readonly children: ComponentChildren;
}

export function Dialog({ title, onClose, light, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => showModal(dialog.current), []);
  return (
    <dialog ref={dialog} aria-label={title} closedby={light ? "any" : undefined} onClose={onClose}>
      <div class="spread">
        <h2>{title}</h2>
        <Button kind="button round" icon={X} label="Close" onPress={onClose} />
      </div>
      {children}
    </dialog>
  );
}

// The dialog is closed before it is removed, which makes the browser return the focus to the button that opened
// it.
function showModal(dialog: HTMLDialogElement | null): () => void {
  // The browser's Back closes the dialog that is in front, and stays on the screen.
  const closeOnBack = (event: NavigateEvent) => {
    if (event.navigationType !== "traverse" || !event.cancelable || dialog?.querySelector("dialog[open]"))
      return;
    event.preventDefault();
    dialog?.close();
  };
  dialog?.showModal();
  window.navigation?.addEventListener("navigate", closeOnBack);
  return () => {
    window.navigation?.removeEventListener("navigate", closeOnBack);
    dialog?.close();
  };
}

interface DialogButtonProps {
  readonly text: string;
  /** The dialog's title, and the button's name for a screen reader. @default the button's text */
  readonly title?: string;
  readonly kind?: string;
  readonly icon?: LucideIcon;
  readonly children: (close: () => void) => ComponentChildren;
}

export function DialogButton({ text, title = text, kind, icon, children }: DialogButtonProps) {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <>
      <Button kind={kind} icon={icon} label={title} onPress={() => setOpen(true)}>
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

export interface ConfirmationProps {
  readonly text: string;
  readonly title?: string;
  readonly icon?: LucideIcon;
  /** Says what will be lost. */
  readonly warning: string;
  readonly onConfirm: (submission: Submission) => Promise<unknown>;
}

/** A button that asks once more before it does something that cannot be undone. */
export function Confirmation(confirmation: ConfirmationProps) {
  const { text, title, icon } = confirmation;
  return (
    <DialogButton text={text} title={title} icon={icon} kind="button danger">
      {(close) => <ConfirmationForm {...confirmation} onDone={close} />}
    </DialogButton>
  );
}

export function ConfirmationForm({
  text,
  warning,
  onConfirm,
  onDone,
}: ConfirmationProps & { onDone: () => void }) {
  return (
    <Form
      action={`Yes, ${text.toLowerCase()}`}
      onSubmit={(_, submission) => onConfirm(submission).then(onDone)}
    >
      <p>{warning}</p>
    </Form>
  );
}
