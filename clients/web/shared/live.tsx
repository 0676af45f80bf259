// Follows a game as it changes, and its series from game to game. Shows how good the line to it is.

import { useEffect, useState } from "preact/hooks";
import type { Game, PinfallClient, WatchSettings } from "../../client/index.ts";
import { Notice } from "./controls/screen.tsx";
import { useDevice, useOutboxes } from "./device.ts";

const CONNECTIONS = {
  connecting: "Connecting",
  live: "Live",
  polling: "Delayed",
  offline: "Offline",
  sending: "Sending",
  refused: "Not sent",
} as const;

export type Connection = keyof typeof CONNECTIONS;

export interface Watched {
  readonly game?: Game;
  readonly gone?: boolean;
  readonly connection: Connection;
}

type Learn = (news: Partial<Watched>) => void;

const NOTHING_YET: Watched = { connection: "connecting" };

/** With `follow`, the game is the latest of its series. Without an id it watches nothing. */
export function useWatchedGame(id: string | undefined, { follow = false } = {}): Watched {
  const { client } = useDevice();
  const [known, setKnown] = useState({ id, watched: NOTHING_YET });
  useEffect(() => {
    let watched = NOTHING_YET;
    const learn: Learn = (news) => {
      watched = { ...watched, ...news };
      setKnown({ id, watched });
    };
    if (id) return (follow ? watchSeries : watchGame)(client, id, learn);
  }, [client, id, follow]);
  return known.id === id ? known.watched : NOTHING_YET;
}

function watchGame(client: PinfallClient, id: string, learn: Learn): () => void {
  return client.watch(id, {
    onGame: (game) => learn({ game }),
    onGone: () => learn({ gone: true }),
    onStatus: (connection) => learn({ connection }),
  });
}

// A game still names its successor after that was deleted. The series then ends with the game before.
function watchSeries(client: PinfallClient, first: string, learn: Learn): () => void {
  let shown: Game | undefined;
  let deleted: string | undefined;
  const moveTo = (id: string) => {
    stop();
    stop = watchGame(client, id, hear);
  };
  const hear: Learn = (news) => {
    if (news.gone && shown?.series.next && !deleted) {
      deleted = shown.series.next;
      return moveTo(shown.id);
    }
    learn(news);
    shown = news.game ?? shown;
    if (news.game?.series.next && !deleted) moveTo(news.game.series.next);
  };
  let stop = watchGame(client, first, hear);
  return () => stop();
}

/** It never says Live while this device has something for the game's series that the server lacks. */
export function ConnectionLight({ game, connection }: { game?: Game; connection: Connection }) {
  const outboxes = useOutboxes();
  const { waiting, offline, conflict, held } = (game && outboxes.holding(game.id)?.state) ?? {};
  let light = connection;
  if (waiting) light = conflict || held?.count === waiting ? "refused" : "sending";
  if (offline || connection === "offline") light = "offline";
  return <span class={`connection ${light}`}>{CONNECTIONS[light]}</span>;
}

export function NoGame({ gone, connection }: Watched) {
  if (gone) return <Notice title="No such game">It was deleted, or the link is incomplete.</Notice>;
  if (connection === "offline")
    return <Notice title="Offline">The game will show when the network is back.</Notice>;
  return <Notice title="Finding the game…" />;
}

// Follows a lane or a board for as long as a screen shows it.

export interface Followed<State> {
  /** The latest, which outlasts an outage. */
  readonly state?: State;
  readonly gone?: boolean;
  readonly connection: Connection;
}

/** `watch` gives the function that stops it. It is called once, and again whenever something in `on` changes. */
export function useFollowed<State>(
  watch: (onState: (state: State) => void, settings: WatchSettings) => () => void,
  on: readonly unknown[] = [],
): Followed<State> {
  const [followed, setFollowed] = useState<Followed<State>>({ connection: "connecting" });
  useEffect(() => {
    const learn = (news: Partial<Followed<State>>) => setFollowed((known) => ({ ...known, ...news }));
    return watch((state) => learn({ state }), {
      onGone: () => learn({ gone: true }),
      onStatus: (connection) => learn({ connection }),
      isHidden: () => document.hidden,
    });
  }, on);
  return followed;
}
