// Keeps a form from making a second game or booking, if the clerk edits it and tries again after getting no answer.

import { useRef } from "preact/hooks";
import type { ChangeOptions, PinfallError } from "../../client/index.ts";
import { uniqueKey } from "../../client/keys.ts";
import { isUnanswered } from "../shared/controls/attempt.tsx";

type Create = <Made>(send: (options: ChangeOptions) => Promise<Made>) => Promise<Made>;

/**
 * Returns a function that sends every try with the same idempotency key, until one is answered. So the service accepts
 * only one of them. Without this, a first try that did arrive would make its lane look taken, and the clerk would
 * choose another lane and make a duplicate there.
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
