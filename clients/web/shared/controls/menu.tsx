// Lists of things to do: one that stands on a screen, and the menu that holds a screen's rare and dangerous actions.

import { Ellipsis, type LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button, LinkButton } from "./button.tsx";
import { ConfirmationForm, type ConfirmationProps, Dialog } from "./dialog.tsx";

/** An action has one of `address`, `onPress` and `dialog`. */
export interface Action {
  readonly text: string;
  readonly icon: LucideIcon;
  /** Dangerous actions are red. A menu lists them last, each apart from its neighbours. */
  readonly danger?: boolean;
  readonly address?: string;
  readonly onPress?: () => unknown;
  /** The contents of the dialog that the action opens. The dialog closes if its action leaves the list. */
  readonly dialog?: (close: () => void) => ComponentChildren;
  /** The dialog's title. @default the action's text */
  readonly title?: string;
}

/** False and undefined are left out, so that an action can be written as `isOwner && { … }`. */
type Actions = readonly (Action | false | undefined)[];

/** Returns a dangerous action that asks once more. */
export function confirmed(confirmation: ConfirmationProps & { readonly icon: LucideIcon }): Action {
  const { text, title, icon } = confirmation;
  const dialog = (close: () => void) => <ConfirmationForm {...confirmation} onDone={close} />;
  return { text, title, icon, danger: true, dialog };
}

export function ActionList({ actions }: { actions: Actions }) {
  const { dialog, choose } = useChosenAction(actions);
  return (
    <>
      <ActionRows actions={actions} onChoose={choose} />
      {dialog}
    </>
  );
}

interface MenuProps {
  readonly actions: Actions;
  /** Names the menu of one row of a list, such as "Ann, Bob". Such a menu's button shows only its icon. */
  readonly of?: string;
  /** @default `of`, or else "More" */
  readonly title?: string;
}

/** A More button, which opens a list of `actions`. */
export function Menu({ actions, of, title = of ?? "More" }: MenuProps) {
  const [open, setOpen] = useState(false);
  const { dialog, choose } = useChosenAction(actions);
  const closeAndChoose = (action: Action) => {
    setOpen(false);
    choose(action);
  };
  if (!actions.some(Boolean)) return null;
  return (
    <>
      <Button kind="button more" icon={Ellipsis} label={of && `More for ${of}`} onPress={() => setOpen(true)}>
        {!of && "More"}
      </Button>
      {open && (
        <Dialog light title={title} onClose={() => setOpen(false)}>
          <ActionRows actions={actions} onChoose={closeAndChoose} />
        </Dialog>
      )}
      {dialog}
    </>
  );
}

// Only the action's text is remembered, so that its dialog is drawn from the screen's latest data.
function useChosenAction(actions: Actions) {
  const [text, setText] = useState<string>();
  const chosen = given(actions).find((action) => action.text === text);
  const close = () => setText(undefined);
  if (text && !chosen) close();
  const dialog = chosen?.dialog && (
    <Dialog title={chosen.title ?? chosen.text} onClose={close}>
      {chosen.dialog(close)}
    </Dialog>
  );
  return { dialog, choose: (action: Action) => (action.dialog ? setText(action.text) : action.onPress?.()) };
}

function ActionRows({ actions, onChoose }: { actions: Actions; onChoose: (action: Action) => void }) {
  const row = (action: Action) => (
    <li key={action.text} class={action.danger ? "danger" : undefined}>
      {action.address ? (
        <LinkButton kind="row" icon={action.icon} address={action.address} onPress={() => onChoose(action)}>
          {action.text}
        </LinkButton>
      ) : (
        <Button kind="row" icon={action.icon} onPress={() => onChoose(action)}>
          {action.text}
        </Button>
      )}
    </li>
  );
  const ordered = given(actions).sort((one, other) => Number(one.danger ?? 0) - Number(other.danger ?? 0));
  return <ul class="list">{ordered.map(row)}</ul>;
}

function given(actions: Actions): Action[] {
  return actions.flatMap((action) => action || []);
}
