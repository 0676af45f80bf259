// Sends a request that must survive a lost reply. The request is saved first, with its idempotency key, so that a
// later try, even after a reload, sends the very same request and cannot take effect twice.

import { isPinfallsRefusal } from "../../client/errors.ts";
import { secretKey } from "../../client/keys.ts";
import { adoptNextToken, type SavedToken, type Slot } from "./store.ts";

interface SavedRequest<Request, Answer> {
  /** Where the request waits for its answer. If one is waiting there already, that one is sent. */
  readonly slot: Slot<Request>;
  /** What to send if none is waiting. */
  readonly request: Request;
  /** Sends it, and saves whatever must be kept of the answer. The slot is emptied only after that. */
  readonly send: (request: Request) => Promise<Answer>;
  /** True if a failure proves that no try took effect, so that the slot may be emptied. @default Pinfall refused it */
  readonly isFinal?: (failure: unknown) => boolean;
}

export async function sendSaved<Request, Answer>({
  slot,
  request,
  send,
  isFinal = isPinfallsRefusal,
}: SavedRequest<Request, Answer>): Promise<Answer> {
  const sending = slot.get() ?? request;
  slot.set(sending);
  const answer = await send(sending).catch((failure: unknown) => {
    if (isFinal(failure)) slot.set(undefined);
    throw failure;
  });
  slot.set(undefined);
  return answer;
}

/**
 * Replaces the saved token of an account, an alley or a league, and returns the new one. `send` asks the server to take
 * it. The new token is saved beside the old one first, so that a lost reply locks nobody out.
 */
export function replaceToken<Saved extends SavedToken>(
  owner: Slot<Saved>,
  send: (nextToken: string) => Promise<unknown>,
): Promise<string> {
  const setNext = (nextToken: string | undefined) => {
    const saved = owner.get();
    if (saved) owner.set({ ...saved, nextToken });
  };
  return sendSaved({
    slot: { get: () => owner.get()?.nextToken, set: setNext },
    request: secretKey() as string,
    send: async (nextToken) => {
      await send(nextToken);
      adoptNextToken(owner, nextToken);
      return nextToken;
    },
    // The server may refuse the old token precisely because an earlier try has replaced it.
    isFinal: () => false,
  });
}
