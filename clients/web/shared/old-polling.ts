// Asks the service the same question again and again. Each answer is billed, so a hidden page asks nothing.

import { useEffect, useRef, useState } from "preact/hooks";
import type { Page } from "../../client/index.ts";
import { type Attempt, isUnanswered, useAttempt } from "./controls/attempt.tsx";

export interface Polled<Answer> {
  /** The last good one, which outlasts a failure. */
  readonly answer?: Answer;
  readonly failure?: Error;
  /** Asks now. */
  readonly refresh: () => Promise<void>;
}

interface Occasions {
  /** How soon to ask again when no answer came, in place of `everyMs`. */
  readonly retryMs?: number;
  /** It also asks whenever one of these changes. */
  readonly on?: readonly unknown[];
}

/** Without `everyMs` it asks once. */
export function usePolled<Answer>(
  ask: () => Promise<Answer>,
  everyMs?: number,
  { retryMs, on = [] }: Occasions = {},
): Polled<Answer> {
  const [known, setKnown] = useState<Omit<Polled<Answer>, "refresh">>({});
  const asked = useRef(0);
  const refresh = async () => {
    const number = ++asked.current;
    const news = await ask().then(
      (answer) => ({ answer, failure: undefined }),
      (failure: Error) => ({ failure }),
    );
    // A slow answer must not replace a later one.
    if (number === asked.current) setKnown((before) => ({ ...before, ...news }));
  };
  useEffect(() => void refresh(), on);
  const dueMs = (isUnanswered(known.failure) && retryMs) || everyMs;
  useEffect(() => (dueMs ? whenDue(dueMs, refresh) : undefined), [known, dueMs]);
  return { ...known, refresh };
}

function whenDue(ms: number, act: () => void): () => void {
  const actIfSeen = () => document.hidden || act();
  const timer = setTimeout(actIfSeen, ms);
  document.addEventListener("visibilitychange", actIfSeen);
  return () => {
    clearTimeout(timer);
    document.removeEventListener("visibilitychange", actIfSeen);
  };
}

export interface Paged<Item> extends Attempt {
  readonly items?: readonly Item[];
  readonly more?: () => void;
}

export function usePaged<Item>(list: (cursor?: string) => Promise<Page<Item>>): Paged<Item> {
  const attempt = useAttempt();
  const [known, setKnown] = useState<Page<Item>>();
  const more = () =>
    attempt.run(async () => {
      const { items, next } = await list(known?.next);
      setKnown({ items: [...(known?.items ?? []), ...items], next });
    });
  useEffect(() => void more(), []);
  return { ...attempt, items: known?.items, more: known?.next || attempt.failure ? more : undefined };
}
