// Replaces the alley's token, and finds out which token works when a replacement got no answer.

import type { Alley } from "../../client/index.ts";
import { secretKey } from "../../client/keys.ts";
import { hasStatus, isUnanswered } from "../shared/controls/attempt.tsx";
import type { Device } from "../shared/device.ts";
import type { SavedAlley } from "../shared/store.ts";

const IN_DOUBT =
  "No answer came, so the token may be unchanged. The desk will not try again by itself, and will tell you if it was replaced.";

/** The new token is saved before it is sent, so that a lost reply locks nobody out. */
export async function replaceToken({ client, store }: Device, saved: SavedAlley): Promise<void> {
  // An earlier try may still arrive, so every try sends the same token.
  const nextToken = store.alley.get()?.nextToken ?? (secretKey() as string);
  store.alley.set({ ...saved, nextToken });
  await client.alleys.replaceToken(saved, nextToken).catch((failure: unknown) => {
    throw isUnanswered(failure) ? new Error(IN_DOUBT) : failure;
  });
  store.alley.set({ id: saved.id, token: nextToken });
}

/** It only reads: a replacement that never arrived stays undone. `onReplaced` tells of one that did arrive. */
export async function readAlley(device: Device, saved: SavedAlley, onReplaced: () => void): Promise<Alley> {
  const { client, store } = device;
  return client.alleys.get(saved).catch(async (failure: unknown) => {
    const { id, nextToken } = store.alley.get() ?? saved;
    if (!nextToken || !hasStatus(failure, 403)) throw failure;
    const alley = await client.alleys.get({ id, token: nextToken });
    // The desk may have been closed meanwhile.
    if (store.alley.get()?.nextToken === nextToken) store.alley.set({ id, token: nextToken });
    onReplaced();
    return alley;
  });
}
