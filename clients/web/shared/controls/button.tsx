// A button. It is switched off with `aria-disabled`, because `disabled` would take the keyboard's focus away
// from it.

import type { ComponentChildren } from "preact";

interface ButtonProps {
  readonly onPress: () => unknown;
  readonly kind?: string;
  readonly off?: boolean;
  readonly pressed?: boolean;
  /** The name that a screen reader says, where the visible text is not enough. */
  readonly label?: string;
  readonly children: ComponentChildren;
}

export function Button({ onPress, kind = "button", off, pressed, label, children }: ButtonProps) {
  return (
    <button
      type="button"
      class={kind}
      aria-disabled={off || undefined}
      aria-pressed={pressed}
      aria-label={label}
      onClick={() => off || onPress()}
    >
      {children}
    </button>
  );
}
