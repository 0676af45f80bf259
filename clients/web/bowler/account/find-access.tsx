// Finds out whether the device's account, desk or leagues may score a game that the device has not saved, as after
// the browser has deleted the store. Like all on-demand code, it runs only once the backup has been restored.

import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { Pending, useQuery } from "../../shared/cache.tsx";
import { hasStatus, isUnanswered } from "../../shared/controls/attempt.tsx";
import { type Device, useDevice } from "../../shared/device.ts";
import { Notice } from "../../shared/screen.tsx";
import type { SavedGame } from "../../shared/store.ts";
import { accountAccess } from "./account.ts";

type Access = Omit<SavedGame, "id">;

interface FindAccessProps {
  readonly id: string;
  /** Called once the access has been saved. */
  readonly onFound: () => void;
  /** Shown if nothing on this device may score the game. */
  readonly refusal: ComponentChildren;
}

export function FindAccess({ id, onFound, refusal }: FindAccessProps) {
  const device = useDevice();
  const read = useQuery({ key: ["access", id], read: async () => ({ access: await accessTo(device, id) }) });
  const access = read.answer?.access;
  useEffect(() => {
    if (!access) return;
    device.store.saveGame({ id, ...access });
    onFound();
  }, [access]);
  if (read.answer && !access) return <>{refusal}</>;
  return <Notice title="Opening the game…" action={read.failure && <Pending on={read} />} />;
}

// The desk and the league come first. They score for everyone, and an account that joined scores for one player.
async function accessTo(device: Device, id: string): Promise<Access | undefined> {
  for (const ask of [throughDesk, throughLeague, throughAccount]) {
    const access = await ask(device, id).catch((failure: unknown) => {
      if (isUnanswered(failure) || !hasStatus(failure, 401, 403, 404)) throw failure;
      return undefined;
    });
    if (access) return access;
  }
  return undefined;
}

// A game that is saved with no credential of its own is scored with the alley's token.
async function throughDesk({ client, store }: Device, id: string): Promise<Access | undefined> {
  const alley = store.alley.get();
  return alley && (await client.alleys.getGame(alley, id)) && {};
}

async function throughLeague({ client, store }: Device, id: string): Promise<Access | undefined> {
  if (store.leagues().length === 0) return undefined;
  const { league } = await client.getGame(id);
  return league && store.league(league.id).get() && { league: league.id };
}

async function throughAccount({ client, store }: Device, id: string): Promise<Access | undefined> {
  const account = store.account.get();
  if (!account) return undefined;
  const { game } = await client.me.getGame(id);
  return game && accountAccess(account, game);
}
