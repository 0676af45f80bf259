// What a screen on a wall needs, where nobody can touch or scroll it: it stays on, and shrinks its text to fit.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useTitle } from "../shared/screen.tsx";
import { useWakeLock } from "../shared/wake-lock.ts";

const SCALES = [1, 0.9, 0.8, 0.72, 0.64, 0.56, 0.5, 0.44, 0.38, 0.32];

interface WallProps {
  readonly title: string;
  /** How many players' lines must fit the display's height. */
  readonly lines: number;
  readonly children: ComponentChildren;
}

/** Fills the display, keeps it on, and shrinks long names to fit. */
export function Wall({ title, lines, children }: WallProps) {
  useTitle(title);
  useWakeLock();
  const wall = useShrinkToFit(".headline h1, .last-ball strong, .name");
  return (
    <main ref={wall} class="overhead" data-lines={lines} style={{ "--lines": lines }}>
      {children}
    </main>
  );
}

/**
 * Returns a ref for a container. After every render and resize, each element in it that matches `selector` gets the
 * largest `--fit` at which all of its text shows. The stylesheet multiplies the font size by `--fit`.
 */
function useShrinkToFit(selector: string) {
  const wall = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const fitAll = () => wall.current?.querySelectorAll<HTMLElement>(selector).forEach(fit);
    fitAll();
    // A sign can come and go by its own timer, which changes the headline's room with no render here.
    const resizes = new ResizeObserver(fitAll);
    for (const box of document.querySelectorAll(".overhead, .overhead .headline")) resizes.observe(box);
    return () => resizes.disconnect();
  });
  return wall;
}

// Tries every size with whole words first, so a word is broken only if it is too long even at the smallest size.
function fit(text: HTMLElement): void {
  for (const wrap of ["normal", "anywhere"]) {
    text.style.overflowWrap = wrap;
    for (const scale of SCALES) {
      text.style.setProperty("--fit", String(scale));
      if (text.scrollWidth <= text.clientWidth && text.scrollHeight <= text.clientHeight + 1) return;
    }
  }
}
