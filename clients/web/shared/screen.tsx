// The frame around a screen, with its title and top bar, and the notice that stands in for a screen with
// nothing to show.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { ADDRESSES } from "./addresses.ts";

interface ScreenProps {
  readonly title: string;
  readonly layout?: "narrow" | "wide" | "scorer";
  readonly tools?: ComponentChildren;
  readonly children: ComponentChildren;
}

export function Screen({ title, layout = "narrow", tools, children }: ScreenProps) {
  const main = useRef<HTMLElement>(null);
  useTitle(title);
  // A change of screen loads no new page, so moving the focus is what tells a screen reader about it.
  useLayoutEffect(() => main.current?.focus({ preventScroll: true }), []);
  return (
    <div class={`screen ${layout}`}>
      <header class="top-bar">
        <a class="brand" href={ADDRESSES.home}>
          Pinfall
        </a>
        {tools}
      </header>
      <main ref={main} tabIndex={-1}>
        {children}
      </main>
    </div>
  );
}

export function Notice({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <Screen title={title}>
      <div class="notice">
        <h1>{title}</h1>
        <p>{children}</p>
      </div>
    </Screen>
  );
}

export function useTitle(title: string): void {
  useLayoutEffect(() => {
    document.title = `${title} · Pinfall`;
  }, [title]);
}
