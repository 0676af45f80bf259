// Lets a keyboard enter balls without moving the focus.

import { useLayoutEffect, useRef } from "preact/hooks";

export type Shortcuts = Readonly<Record<string, (() => unknown) | undefined>>;

/** Gives a ref for the element that they belong to. They are silent behind a dialog, and in a field. */
export function useShortcuts(shortcuts: Shortcuts) {
  const owner = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent) => {
      if (!isFor(owner.current, event)) return;
      const act = shortcuts[event.key.toLowerCase()];
      // In Firefox a stray "/" would open Quick Find, which takes the balls that are typed next.
      if (act || event.key === "/") event.preventDefault();
      act?.();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
  return owner;
}

function isFor(owner: Element | null, { ctrlKey, metaKey, altKey, repeat, target }: KeyboardEvent): boolean {
  const typing = target instanceof Element && target.matches("input, select");
  const inFront = document.querySelector("dialog[open]") === owner?.closest("dialog");
  return inFront && !(typing || ctrlKey || metaKey || altKey || repeat);
}
