// Sets the wall sheet in the largest type that fits one page. The stylesheet gives it the same width on a screen as on
// paper, so what is measured here is what prints.

import { useLayoutEffect, useRef } from "preact/hooks";

type Range = readonly [least: number, most: number];

/**
 * The first that fits is taken. `columns` is the most that the bowlers may have. A long name wraps, and is cut short
 * only if that saves a second page. Then small type shows more of it.
 */
const LAYOUTS: readonly { names: "whole" | "cut"; columns: number; points: Range }[] = [
  { names: "whole", columns: 4, points: [6, 15] },
  { names: "whole", columns: 3, points: [6, 15] },
  { names: "whole", columns: 5, points: [6, 15] },
  { names: "cut", columns: 4, points: [6, 6.5] },
  { names: "cut", columns: 5, points: [6, 6.5] },
];
const LINE_HEIGHTS: Range = [1.12, 1.9];
const HALVINGS = 7;

/** Gives a ref for the sheet, whose `min-height` is one page. It is fitted again when `content` changes. */
export function usePageFit(content: unknown) {
  const paper = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const sheet = paper.current;
    if (!sheet) return;
    fit(sheet);
    const shrink = () => shrinkPreview(sheet);
    shrink();
    addEventListener("resize", shrink);
    return () => removeEventListener("resize", shrink);
  }, [content]);
  return paper;
}

function fit(sheet: HTMLElement): void {
  sheet.style.setProperty("--leading", String(LINE_HEIGHTS[0]));
  for (const { names, columns, points } of LAYOUTS) {
    sheet.dataset.names = names;
    sheet.style.setProperty("--columns", String(columns));
    if (enlarge(sheet, "--points", points)) return void enlarge(sheet, "--leading", LINE_HEIGHTS);
  }
  // The stylesheet's own settings are those for several pages.
  sheet.dataset.names = "whole";
  for (const property of ["--points", "--leading", "--columns"]) sheet.style.removeProperty(property);
}

/** Leaves `property` as large as fits. False if even the least does not. */
function enlarge(sheet: HTMLElement, property: string, [least, most]: Range): boolean {
  const pageHeight = Math.ceil(Number.parseFloat(getComputedStyle(sheet).minHeight));
  const fitsAt = (value: number): boolean => {
    sheet.style.setProperty(property, String(value));
    return sheet.offsetHeight <= pageHeight && sheet.scrollWidth <= sheet.clientWidth;
  };
  if (!fitsAt(least)) return false;
  let best = least;
  for (let halving = 1; halving <= HALVINGS; halving++) {
    const larger = best + (most - least) / 2 ** halving;
    if (fitsAt(larger)) best = larger;
  }
  return fitsAt(best);
}

// A narrow screen shows the whole page, smaller. Scaling leaves the layout as it is.
function shrinkPreview(sheet: HTMLElement): void {
  const scale = Math.min(1, (sheet.parentElement?.clientWidth ?? 0) / sheet.offsetWidth);
  sheet.style.setProperty("--scale", String(scale));
  sheet.style.setProperty("--unused", `${sheet.offsetHeight * (1 - scale)}px`);
}
