// Fits the weekly sheet to one printed page, if its type can stay large enough to read.

import { useLayoutEffect, useRef } from "preact/hooks";

type Range = readonly [least: number, most: number];

const POINTS: Range = [6, 15];
const LINE_HEIGHTS: Range = [1.12, 1.9];
/** The most columns that the bowlers' tables may take. More columns are shorter, but make more names wrap. */
const COLUMNS = [2, 3, 4];
const HALVINGS = 7;

/**
 * Returns a ref for the sheet, and sets the sheet in the largest type that fits one page, again whenever
 * `content` changes. The stylesheet makes the sheet's `min-height` one page, and gives it the same width on
 * screen as on paper, so what is measured here is what prints.
 */
export function usePageFit(content: readonly unknown[]) {
  const paper = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const sheet = paper.current;
    if (!sheet) return;
    fit(sheet);
    const shrink = () => shrinkPreview(sheet);
    shrink();
    addEventListener("resize", shrink);
    return () => removeEventListener("resize", shrink);
  }, content);
  return paper;
}

function fit(sheet: HTMLElement): void {
  const { style } = sheet;
  style.setProperty("--leading", String(LINE_HEIGHTS[0]));
  const sizes = COLUMNS.map((columns) => {
    style.setProperty("--columns", String(columns));
    return enlarge(sheet, "--points", POINTS);
  });
  const points = Math.max(...sizes);
  // If nothing fits one page, go back to the stylesheet's own settings, which are meant for several pages.
  for (const property of ["--points", "--leading", "--columns"]) style.removeProperty(property);
  if (points === 0) return;
  style.setProperty("--columns", String(COLUMNS[sizes.indexOf(points)]));
  style.setProperty("--points", String(points));
  enlarge(sheet, "--leading", LINE_HEIGHTS);
}

/**
 * Sets the CSS `property` to the largest value at which the sheet fits, by binary search. Returns that value, or 0
 * if even the least value does not fit.
 */
function enlarge(sheet: HTMLElement, property: string, [least, most]: Range): number {
  const pageHeight = Math.ceil(Number.parseFloat(getComputedStyle(sheet).minHeight));
  const fitsAt = (value: number): boolean => {
    sheet.style.setProperty(property, String(value));
    return sheet.offsetHeight <= pageHeight && sheet.scrollWidth <= sheet.clientWidth;
  };
  if (!fitsAt(least)) return 0;
  let best = least;
  for (let halving = 1; halving <= HALVINGS; halving++) {
    const larger = best + (most - least) / 2 ** halving;
    if (fitsAt(larger)) best = larger;
  }
  return fitsAt(best) ? best : 0;
}

// Scales the preview down, so that a narrow screen shows the page's whole width. Scaling does not change the
// layout.
function shrinkPreview(sheet: HTMLElement): void {
  const scale = Math.min(1, (sheet.parentElement?.clientWidth ?? 0) / sheet.offsetWidth);
  sheet.style.setProperty("--scale", String(scale));
  sheet.style.setProperty("--unused", `${sheet.offsetHeight * (1 - scale)}px`);
}
