// Keeps a form from making a second game or booking, when its first request got no answer and was then edited.

import { useRef } from "preact/hooks";
import type { ChangeOptions, PinfallError } from "../../client/index.ts";
import { uniqueKey } from "../../client/keys.ts";
import { isUnanswered } from "../shared/controls/attempt.tsx";

type Create = <Made>(send: (options: ChangeOptions) => Promise<Made>) => Promise<Made>;

/**
 * Every try has the same idempotency key until one is answered, so the service accepts only one of them. The clerk may
 * well choose another lane for the second, as the first try's own game or booking is now in the way.
 */
export function useSingleCreation(): Create {
  const key = useRef(uniqueKey());
  return (send) =>
    send({ key: key.current }).catch((failure: PinfallError) => {
      if (!isUnanswered(failure)) key.current = uniqueKey();
      if (failure.code !== "key-reused") throw failure;
      throw new Error("Your first try did arrive, so this one was not made. Close this, and look for it.");
    });
}
