// Keyboard shortcuts for the pad and the result.

import { useLayoutEffect, useRef } from "preact/hooks";

/** Maps a keyboard key, in lower case, to its action. */
export type Shortcuts = Readonly<Record<string, (() => unknown) | undefined>>;

/**
 * Listens on the whole window, so that a keyboard can enter balls wherever the focus is. Returns a ref for the
 * element that the shortcuts belong to. They do nothing while a dialog covers that element, or while a field
 * has the focus.
 */
export function useShortcuts(shortcuts: Shortcuts) {
  const owner = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent) => {
      if (!isShortcutFor(owner.current, event)) return;
      const action = shortcuts[event.key.toLowerCase()];
      // In Firefox, an unhandled "/" opens Quick Find, which would swallow the balls that are typed next.
      if (action || event.key === "/") event.preventDefault();
      action?.();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
  return owner;
}

function isShortcutFor(
  owner: Element | null,
  { ctrlKey, metaKey, altKey, repeat, target }: KeyboardEvent,
): boolean {
  const typing = target instanceof Element && target.matches("input, select");
  const inFront = document.querySelector("dialog[open]") === owner?.closest("dialog");
  return inFront && !(typing || ctrlKey || metaKey || altKey || repeat);
}
