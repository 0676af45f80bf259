// The frame around a screen: its top bar with the way back, and the tab bar. Also the notice that stands in for a
// screen with nothing to show.

import { ChevronLeft, createLucideIcon, History, type LucideIcon, Trophy } from "lucide-preact";
import { type ComponentChildren, createContext } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import { ADDRESSES } from "./addresses.ts";
import { LinkButton } from "./controls/button.tsx";

/** A screen that a link leads to, and the word or two that name it. */
export interface Destination {
  readonly text: string;
  readonly address: string;
  /** Going there takes this screen out of the browser's history. */
  readonly replaces?: boolean;
}

const BowlingBall = createLucideIcon("bowling-ball", [
  ["circle", { cx: "12", cy: "12", r: "10" }],
  ["path", { d: "M12 7h.01M16 9h.01M12.5 12h.01", "stroke-width": "3" }],
]);

export const TABS = {
  play: { text: "Play", address: ADDRESSES.home, icon: BowlingBall },
  games: { text: "My games", address: ADDRESSES.account, icon: History },
  leagues: { text: "Leagues", address: ADDRESSES.myLeagues, icon: Trophy },
} as const;

export const DESK: Destination = { text: "Desk", address: ADDRESSES.desk };

/** Where a screen stands in the app. routes.tsx gives each address one, so even a screen that fails has a way out. */
export interface Place {
  /** The tab that the screen is under. Without one there is no tab bar. */
  readonly tab?: Destination;
  /** Absent only for a tab's own screen. */
  readonly back?: Destination;
}

export const PlaceContext = createContext<Place>({ back: TABS.play });

interface ScreenProps {
  readonly title: string;
  readonly layout?: "narrow" | "wide" | "scorer";
  /** Replaces the way back that the screen's address gives it. */
  readonly back?: Destination;
  /** What goes at the right of the top bar: a few buttons with icons, and a `Menu` for the rest. */
  readonly tools?: ComponentChildren;
  readonly children: ComponentChildren;
}

export function Screen({ title, layout = "narrow", back, tools, children }: ScreenProps) {
  const place = useContext(PlaceContext);
  const main = useRef<HTMLElement>(null);
  useTitle(title);
  // A change of screen loads no new page, so moving the focus is what tells a screen reader about it.
  useLayoutEffect(() => main.current?.focus({ preventScroll: true }), []);
  return (
    <div class={`screen ${layout}`}>
      <header class="top-bar">
        <WayBack to={back ?? place.back} />
        {tools}
      </header>
      <main ref={main} tabIndex={-1}>
        {children}
      </main>
      {place.tab && <TabBar current={place.tab} />}
    </div>
  );
}

function WayBack({ to }: { to?: Destination }) {
  if (!to) return <span class="brand">Pinfall</span>;
  return (
    <LinkButton
      kind="back"
      icon={ChevronLeft}
      address={to.address}
      replaces={to.replaces}
      label={`Back to ${to.text}`}
    >
      <bdi>{to.text}</bdi>
    </LinkButton>
  );
}

function TabBar({ current }: { current: Destination }) {
  const tabs = Object.values(TABS).map(({ text, address, icon: Icon }) => (
    <a key={text} href={address} aria-current={address === current.address ? "page" : undefined}>
      <Icon />
      {text}
    </a>
  ));
  return (
    <nav class="tab-bar" aria-label="Pinfall">
      {tabs}
    </nav>
  );
}

interface NoticeProps {
  readonly title: string;
  readonly icon?: LucideIcon;
  readonly children?: ComponentChildren;
  /** The way out, as a button or a link. */
  readonly action?: ComponentChildren;
}

/** A notice that what was asked for does not exist, with a button to the first screen. */
export function NotFound({ title, children }: Pick<NoticeProps, "title" | "children">) {
  const action = (
    <LinkButton kind="button primary" address={ADDRESSES.home}>
      Go to the first screen
    </LinkButton>
  );
  return (
    <Notice title={title} icon={BowlingBall} action={action}>
      {children}
    </Notice>
  );
}

/** A whole screen that only says something, such as "No such game" or "Saved". */
export function Notice({ title, icon: Icon, children, action }: NoticeProps) {
  return (
    <Screen title={title}>
      <div class="notice">
        {Icon && <Icon />}
        <h1>{title}</h1>
        <p>{children}</p>
        {action}
      </div>
    </Screen>
  );
}

export function useTitle(title: string): void {
  useLayoutEffect(() => {
    document.title = `${title} · Pinfall`;
  }, [title]);
}
