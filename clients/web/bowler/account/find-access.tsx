// Finds out whether the device's account, desk or leagues may score a game that the device has not saved, as after
// the browser has deleted the store. Like all on-demand code, it runs only once the backup has been restored.

import { useEffect } from "preact/hooks";
import { ADDRESSES } from "../../shared/addresses.ts";
import { Pending, useQuery } from "../../shared/cache.tsx";
import { hasStatus, isUnanswered } from "../../shared/controls/attempt.tsx";
import { LinkButton } from "../../shared/controls/button.tsx";
import { type Device, useDevice } from "../../shared/device.ts";
import { Notice } from "../../shared/screen.tsx";
import type { SavedGame } from "../../shared/store.ts";
import { accountAccess } from "./account.ts";

type Access = Omit<SavedGame, "id">;

interface FindAccessProps {
  readonly id: string;
  /** Called once the access has been saved. Without it nothing is asked, and the screen refuses at once. */
  readonly onFound?: () => void;
}

export function FindAccess({ id, onFound }: FindAccessProps) {
  const device = useDevice();
  const read = useQuery(
    onFound && { key: ["access", id], read: async () => ({ access: await accessTo(device, id) }) },
  );
  const access = read.answer?.access;
  useEffect(() => {
    if (!access) return;
    device.store.saveGame({ id, ...access });
    onFound?.();
  }, [access]);
  if (!onFound || (read.answer && !access)) return <Refusal id={id} />;
  return <Notice title="Opening the game…" action={read.failure && <Pending on={read} />} />;
}

function Refusal({ id }: { id: string }) {
  const action = (
    <LinkButton kind="button primary" address={ADDRESSES.watch(id)}>
      Watch it
    </LinkButton>
  );
  return (
    <Notice title="This device cannot score that game" action={action}>
      Ask whoever started it for a code.
    </Notice>
  );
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
