// Keeps watch on whether this device's link still opens its alley, for every screen that uses that link.

import { KeyRound } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Ability, may, whoMay } from "../../../domain/alley/staff.ts";
import { isPinfallsRefusal } from "../../client/errors.ts";
import { type Alley, type AlleyTicket, type Board, PinfallClient } from "../../client/index.ts";
import { ADDRESSES } from "./addresses.ts";
import { cacheOf, type Query, type QueryKey, type QueryResult, queryClientOf, useQuery } from "./cache.tsx";
import { hasStatus } from "./controls/attempt.tsx";
import { LinkButton } from "./controls/button.tsx";
import { type Device, DeviceContext, deviceOptions, useDevice, useStore } from "./device.ts";
import { type Followed, useFollowed } from "./live.tsx";
import { alleyDetailsKey, alleyKey } from "./queries.ts";
import { Notice } from "./screen.tsx";
import { adoptNextToken, type SavedAlley } from "./store.ts";

const SHUT_OUT_POLL_MS = 60_000;

export interface DeskAccess {
  readonly read: QueryResult<Alley>;
  /** Why the server no longer lets this device in, in words for the user. */
  readonly shutOut?: string;
  /** The server's live feed of every lane. */
  readonly board: Followed<Board>;
  /** For after a change. Reads the alley's lists again, and the alley and its board too if that is not live. */
  readonly refresh: () => void;
}

/**
 * Reads the saved alley, and reads it again whenever its board's watch says that the settings may have changed or a link
 * may have stopped. Without a socket, the watch says so at every fifth poll.
 */
export function useDeskAccess(saved: SavedAlley): DeskAccess {
  const device = useDevice();
  const read = useQuery(savedAlleyQuery(device, saved), { refreshOn: [saved.token] });
  const shutOut = whyShutOut(saved, read.failure);
  const boardId = shutOut ? undefined : read.answer?.boardId;
  const reread = () => void cacheOf(device).refresh(alleyDetailsKey(saved.id));
  const onAlleyChange = () => {
    reread();
    void cacheOf(device).refresh(pushedKey(saved.id));
  };
  const [restarts, setRestarts] = useState(0);
  const board = useFollowed<Board>(
    (onBoard, settings) =>
      boardId ? device.client.alleys.watchBoard(boardId, { ...settings, onBoard, onAlleyChange }) : undefined,
    [restarts],
    boardId,
  );
  useEffect(() => (shutOut ? repeatWhileShown(reread) : undefined), [shutOut]);
  // The board is gone when the alley has been deleted. Reading the alley then gets the 404 that tells the user so.
  useEffect(() => void (board.gone && reread()), [board.gone]);
  // The next person at this device must find nothing of the alley in the cache. Clearing it on unmount also covers a
  // desk that was closed from another tab.
  useLayoutEffect(() => () => cacheOf(device).forget(alleyKey(saved.id)), [device, saved.id]);
  // Reading the alley reads every lane's game, so that is left to the push that says when it is needed.
  const refresh = () => {
    if (board.connection === "live") return void cacheOf(device).refresh(pushedKey(saved.id));
    onAlleyChange();
    // Without a socket, the user's own change would not show until the next poll. Restarting the watch polls at once.
    setRestarts((count) => count + 1);
  };
  return { read, shutOut, board, refresh };
}

// A server that is restored from a backup may take the link again, and the desk then opens by itself.
function repeatWhileShown(reread: () => void): () => void {
  const timer = setInterval(() => document.hidden || reread(), SHUT_OUT_POLL_MS);
  return () => clearInterval(timer);
}

/**
 * The prefix of the lists that the `alley` push speaks for, such as the bookings and the staff. Those on show are read
 * again at each such push.
 */
export function pushedKey(id: string): QueryKey {
  return [...alleyKey(id), "pushed"];
}

export function staffKey(id: string): QueryKey {
  return [...pushedKey(id), "staff"];
}

export function savedAlleyQuery(device: Device, ticket: AlleyTicket): Query<Alley> {
  return { key: alleyDetailsKey(ticket.id), read: () => readAlley(device, ticket) };
}

// Reads the alley. Suppose that a request to replace the token reached the server, and its reply is lost or still on
// its way. The server then refuses the old token, so this tries the new one, and switches to it if it works.
// This never sends that request again: a replacement that did not arrive must not take effect hours later, and
// shut the other desks out without warning.
async function readAlley({ client, store }: Device, ticket: AlleyTicket): Promise<Alley> {
  try {
    return await client.alleys.get(ticket);
  } catch (failure) {
    const saved = store.alley.get();
    const newer = saved?.id === ticket.id ? (saved.nextToken ?? saved.token) : ticket.token;
    if (newer === ticket.token || !hasStatus(failure, 403)) throw failure;
    const alley = await client.alleys.get({ id: ticket.id, token: newer });
    adoptNextToken(store.alley, newer);
    return alley;
  }
}

/** Returns undefined unless `failure`, from reading the alley, shows that the saved link has stopped working. */
export function whyShutOut({ role, name }: SavedAlley, failure?: unknown): string | undefined {
  if (!isPinfallsRefusal(failure)) return undefined;
  if (failure.status === 404) return "This alley has been deleted.";
  if (!hasStatus(failure, 401, 403)) return undefined;
  return role
    ? `${name}'s link no longer opens the alley. Ask the owner or a manager for a new one.`
    : "The owner's link has been replaced, so the one on this device no longer opens the alley.";
}

/** Returns whether whoever is signed in at this device's desk may do something. */
export function useMay(): (ability: Ability) => boolean {
  const role = useStore().alley.get()?.role ?? "owner";
  return (ability) => may(role, ability);
}

/** Calls `onRefused` whenever the server refuses the token of a request that `children` make. */
export function RefusalWatch({
  onRefused,
  children,
}: {
  onRefused: () => unknown;
  children: ComponentChildren;
}) {
  const device = useDevice();
  const latest = useRef(onRefused);
  latest.current = onRefused;
  const watched = useMemo(() => reportingRefusals(device, () => latest.current()), [device]);
  return <DeviceContext.Provider value={watched}>{children}</DeviceContext.Provider>;
}

function reportingRefusals(device: Device, onRefused: () => unknown): Device {
  const reporting: typeof fetch = async (...request) => {
    const response = await fetch(...request);
    if (response.status === 403) onRefused();
    return response;
  };
  const client = new PinfallClient({ ...deviceOptions(device.store), fetch: reporting });
  return { ...device, client, queryClient: queryClientOf(device) };
}

/** Shows `children` for as long as the saved link opens the alley. */
export function DeskGuard({ saved, children }: { saved: SavedAlley; children: ComponentChildren }) {
  const { read, shutOut } = useDeskAccess(saved);
  if (shutOut) return <ShutOut reason={shutOut} />;
  return <RefusalWatch onRefused={read.refresh}>{children}</RefusalWatch>;
}

/** Shows nothing. It is for a screen that may have another way in, such as a league's own link. */
export function DeskWatch({ saved, onShutOut }: { saved: SavedAlley; onShutOut: () => unknown }) {
  const { shutOut } = useDeskAccess(saved);
  useEffect(() => void (shutOut && onShutOut()), [shutOut]);
  return null;
}

export function ShutOut({ reason }: { reason: string }) {
  const action = (
    <LinkButton kind="button primary" address={ADDRESSES.desk} replaces>
      Sign in again
    </LinkButton>
  );
  return (
    <Notice title="This desk is signed out" icon={KeyRound} action={action}>
      {reason}
    </Notice>
  );
}

/** For an address that the role of whoever is signed in does not allow. */
export function NotAllowed({ title, ability }: { title: string; ability: Ability }) {
  const action = (
    <LinkButton kind="button primary" address={ADDRESSES.desk} replaces>
      Go to the desk
    </LinkButton>
  );
  return (
    <Notice title={title} icon={KeyRound} action={action}>
      {whoMay(ability)}
    </Notice>
  );
}
