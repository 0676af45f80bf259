// Draws a Lucide icon. The build puts this in place of the library's own code, whose options and theming the page does
// not use and would cost 1 KB of the first load.

import type { IconNode } from "lucide-preact";
import { type FunctionComponent, h } from "preact";

const SVG = {
  viewBox: "0 0 24 24",
  width: 24,
  height: 24,
  fill: "none",
  stroke: "currentColor",
  "stroke-width": 2,
  "stroke-linecap": "round",
  "stroke-linejoin": "round",
  "aria-hidden": true,
} as const;

/** The library's icons pass an object, and the page's own icons a name and their shapes. */
export default function createLucideIcon(
  icon: string | { readonly node: IconNode },
  shapes: IconNode = [],
): FunctionComponent<{ class?: string }> {
  const drawn = typeof icon === "string" ? shapes : icon.node;
  return (props) =>
    h(
      "svg",
      { ...SVG, ...props, class: `lucide ${props.class ?? ""}` },
      drawn.map(([tag, attributes]) => h(tag, attributes)),
    );
}
