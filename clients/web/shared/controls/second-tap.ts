// Guards against double taps. Suppose that the first tap closes a dialog: the second would hit the key
// underneath. So a control that has just appeared ignores taps for a moment. A control that stays where it is
// takes every tap, however fast, because two strikes in a row are one key twice. If such a control changes its
// meaning, as Spare does when it becomes Strike, its owner calls `ignoreTaps`.

/** Longer than a double tap, and shorter than it takes to read something new and aim at it. */
const MOMENT_MS = 450;
const CONTROLS = "button, a, summary, label, input, select";

/** Guards every control under `page`, including those that are rendered later. */
export function guardSecondTaps(page: HTMLElement): void {
  let tap: { x: number; y: number; control?: Element } | undefined;
  const noteTap = ({ clientX: x, clientY: y }: PointerEvent) => {
    tap = { x, y, control: controlAt(x, y) };
  };
  const noteChanges = (changes: MutationRecord[]) => {
    for (const node of changes.flatMap(({ addedNodes }) => [...addedNodes]))
      if (node instanceof Element) ignoreTaps(node);
    // A different control can come under the finger with no element added, as when a dialog closes or a list's
    // row is removed.
    if (!tap?.control || isIgnoringTaps(tap.control) || controlAt(tap.x, tap.y) === tap.control) return;
    tap = undefined;
    ignoreTaps(page);
  };
  page.addEventListener("pointerup", noteTap, { capture: true });
  new MutationObserver(noteChanges).observe(page, { subtree: true, childList: true, attributes: true });
}

/**
 * The same guard for a keyboard: it ignores Enter or Space that is held down, or pressed again just after the
 * focus moved or the key changed its meaning.
 */
export function guardSecondPresses(page: HTMLElement): void {
  let last: KeyboardEvent | undefined;
  const notePress = (press: KeyboardEvent) => {
    const { key, target, repeat, timeStamp } = press;
    const onButton = target instanceof HTMLButtonElement;
    const pressesControl = key === "Enter" || (key === " " && onButton);
    const isAnother = last?.target !== target || (onButton && isIgnoringTaps(target));
    const strayed = last?.key === key && isAnother && timeStamp - last.timeStamp < MOMENT_MS;
    if (pressesControl && (repeat || strayed)) press.preventDefault();
    last = press;
  };
  page.addEventListener("keydown", notePress, { capture: true });
}

function controlAt(x: number, y: number): Element | undefined {
  return document.elementFromPoint(x, y)?.closest(CONTROLS) ?? undefined;
}

// A finger passes through such a control, so `controlAt` does not find it, although it is still in its place.
function isIgnoringTaps(control: Element): boolean {
  return getComputedStyle(control).pointerEvents === "none";
}

/** Makes an element, and all that is in it, ignore taps for a moment. */
export function ignoreTaps(element: Element): void {
  element.animate({ pointerEvents: ["none", "none"] }, MOMENT_MS);
}
