// Hooks that follow a game, a lane or a board as the server pushes changes, and the light that shows the
// connection.

import { useEffect, useState } from "preact/hooks";
import type { Game, WatchSettings } from "../../client/index.ts";
import { hasLostLane } from "../../words.ts";
import { useDevice, useOutboxes } from "./device.ts";
import { onNetworkChange } from "./network.ts";
import { NotFound, Notice } from "./screen.tsx";

const CONNECTIONS = {
  connecting: "Connecting",
  live: "Live",
  polling: "Delayed",
  offline: "Offline",
  sending: "Sending",
  refused: "Not sent",
  laneless: "No lane",
} as const;

export type Connection = keyof typeof CONNECTIONS;

export interface Watched {
  readonly game?: Game;
  readonly gone?: boolean;
  readonly connection: Connection;
}

const NOTHING_YET = { connection: "connecting" } as const;

/**
 * Shows the state of the connection. It never says "Live" while this device has changes to the game's series
 * that the server does not have, or once the party has lost its lanes.
 */
export function ConnectionLight({ game, connection }: { game?: Game; connection: Connection }) {
  const outboxes = useOutboxes();
  const { waiting, offline, conflict, held } = (game && outboxes.holding(game.id)?.state) ?? {};
  let light = connection === "live" && game && hasLostLane(game) ? "laneless" : connection;
  if (waiting) light = conflict || held?.count === waiting ? "refused" : "sending";
  if (offline || connection === "offline") light = "offline";
  return <span class={`connection ${light}`}>{CONNECTIONS[light]}</span>;
}

export function NoGame({ gone, connection }: Watched) {
  if (gone) return <NotFound title="No such game">It was deleted, or the link is incomplete.</NotFound>;
  if (connection === "offline")
    return <Notice title="Offline">The game will show when the network is back.</Notice>;
  return <Notice title="Finding the game…" />;
}

export interface Followed<State> {
  /** The latest state that was pushed. It stays on screen during an outage. */
  readonly state?: State;
  readonly gone?: boolean;
  readonly connection: Connection;
}

/**
 * `watch` starts watching and returns a function that stops. It is restarted when a value in `on` changes. It is
 * also restarted when `id` does, and what was known is then dropped.
 */
export function useFollowed<State>(
  watch: (onState: (state: State) => void, settings: WatchSettings) => (() => void) | undefined,
  on: readonly unknown[] = [],
  id?: string,
): Followed<State> {
  const [known, setKnown] = useState<{ id?: string; followed: Followed<State> }>({ id, followed: NOTHING_YET });
  const device = useDevice();
  useEffect(() => {
    const update = (changes: Partial<Followed<State>>) =>
      setKnown((was) => ({ id, followed: { ...(was.id === id ? was.followed : NOTHING_YET), ...changes } }));
    // What was known of the last id goes at once, as that id may come back before anything is heard of this one.
    if (known.id !== id) update({});
    return watch((state) => update({ state, gone: false }), {
      onGone: () => update({ gone: true }),
      onStatus: (connection) => update({ connection }),
      onRewind: () => device.queryClient?.invalidateQueries(),
      isHidden: () => document.hidden,
      checkOn: onNetworkChange,
    });
  }, [id, ...on]);
  return known.id === id ? known.followed : NOTHING_YET;
}
