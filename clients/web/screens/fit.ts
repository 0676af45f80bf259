// Shrinks text until all of it shows. On a wall, nobody can scroll to the rest of a name.

import { useLayoutEffect, useRef } from "preact/hooks";

const SCALES = [1, 0.9, 0.8, 0.72, 0.64, 0.56, 0.5, 0.44, 0.38, 0.32];

/** Gives a ref for an element. Whatever matches `selector` in it gets a `--fit`, by which the stylesheet scales it. */
export function useFit(selector: string) {
  const wall = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const fitAll = () => wall.current?.querySelectorAll<HTMLElement>(selector).forEach(fit);
    fitAll();
    addEventListener("resize", fitAll);
    return () => removeEventListener("resize", fitAll);
  });
  return wall;
}

// A word is broken only if it is too long at every size.
function fit(text: HTMLElement): void {
  for (const wrap of ["normal", "anywhere"]) {
    text.style.overflowWrap = wrap;
    for (const scale of SCALES) {
      text.style.setProperty("--fit", String(scale));
      if (text.scrollWidth <= text.clientWidth && text.scrollHeight <= text.clientHeight + 1) return;
    }
  }
}
