// Buttons, and links that look like them.

import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { replaceScreen } from "../addresses.ts";

interface Look {
  /** The classes, such as "button primary" for a screen's one main action. @default "button" */
  readonly kind?: string;
  readonly icon?: LucideIcon;
  /** The name that a screen reader says, where the visible text is not enough. */
  readonly label?: string;
  readonly children?: ComponentChildren;
}

interface ButtonProps extends Look {
  readonly onPress: () => unknown;
  /** Sets `aria-disabled`, because `disabled` would take the keyboard's focus away from the button. */
  readonly off?: boolean;
  readonly pressed?: boolean;
}

export function Button({ onPress, kind = "button", icon: Icon, off, pressed, label, children }: ButtonProps) {
  return (
    <button
      type="button"
      class={kind}
      aria-disabled={off || undefined}
      aria-pressed={pressed}
      aria-label={label}
      onClick={() => off || onPress()}
    >
      {Icon && <Icon />}
      {children}
    </button>
  );
}

interface LinkButtonProps extends Look {
  readonly address: string;
  /** Takes this screen out of the browser's history, as a step that is done. */
  readonly replaces?: boolean;
  readonly onPress?: () => unknown;
}

export function LinkButton({
  address,
  replaces,
  onPress,
  kind = "button",
  icon: Icon,
  label,
  children,
}: LinkButtonProps) {
  const follow = (click: MouseEvent) => {
    onPress?.();
    if (!replaces) return;
    click.preventDefault();
    replaceScreen(address);
  };
  return (
    <a class={kind} href={address} aria-label={label} onClick={follow}>
      {Icon && <Icon />}
      {children}
    </a>
  );
}
