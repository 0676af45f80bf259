// The frame around a screen: its title, its top bar, and what shows while there is nothing else.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { ADDRESSES } from "../addresses.ts";

interface ScreenProps {
  readonly title: string;
  readonly layout?: "narrow" | "wide" | "scorer";
  readonly tools?: ComponentChildren;
  readonly children: ComponentChildren;
}

export function Screen({ title, layout = "narrow", tools, children }: ScreenProps) {
  const main = useRef<HTMLElement>(null);
  useTitle(title);
  // No page load tells a screen reader that the screen has changed.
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
