// A button that keeps the keyboard's focus while it cannot be used.

import type { ComponentChildren } from "preact";

interface ButtonProps {
  readonly onPress: () => unknown;
  readonly kind?: string;
  readonly off?: boolean;
  readonly pressed?: boolean;
  /** Its name, where the text alone does not say enough. */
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
