// Keeps a second tap, or a second Enter, off whatever took the place of the control that the first one pressed.
// A control that stays where it is takes every tap, however fast: two strikes in a row are one key twice.

/** Longer than a double tap, and shorter than it takes to read something new and aim at it. */
const MOMENT_MS = 450;
const CONTROLS = "button, a, summary, label, input, select";

/** Guards every control under `page`, those still to be drawn included. */
export function guardSecondTaps(page: HTMLElement): void {
  let tap: { x: number; y: number; control?: Element } | undefined;
  const noteTap = ({ clientX: x, clientY: y }: PointerEvent) => {
    tap = { x, y, control: controlAt(x, y) };
  };
  const noteChanges = (changes: MutationRecord[]) => {
    for (const node of changes.flatMap(({ addedNodes }) => [...addedNodes]))
      if (node instanceof Element) ignoreTaps(node);
    // Nothing is added when a dialog closes over the keys, or when a list closes up over a removed row.
    if (!tap?.control || controlAt(tap.x, tap.y) === tap.control) return;
    tap = undefined;
    ignoreTaps(page);
  };
  page.addEventListener("pointerup", noteTap, { capture: true });
  new MutationObserver(noteChanges).observe(page, { subtree: true, childList: true, attributes: true });
}

/** A keyboard aims with the focus, so there the danger is a key that is held, or pressed again after the focus moved. */
export function guardSecondPresses(page: HTMLElement): void {
  let last: KeyboardEvent | undefined;
  const notePress = (press: KeyboardEvent) => {
    const { key, target, repeat, timeStamp } = press;
    const pressesControl = key === "Enter" || (key === " " && target instanceof HTMLButtonElement);
    const strayed = last?.key === key && last.target !== target && timeStamp - last.timeStamp < MOMENT_MS;
    if (pressesControl && (repeat || strayed)) press.preventDefault();
    last = press;
  };
  page.addEventListener("keydown", notePress, { capture: true });
}

function controlAt(x: number, y: number): Element | undefined {
  return document.elementFromPoint(x, y)?.closest(CONTROLS) ?? undefined;
}

function ignoreTaps(element: Element): void {
  element.animate({ pointerEvents: ["none", "none"] }, MOMENT_MS);
}
