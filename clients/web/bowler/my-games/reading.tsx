// How My games reads from the server: it keeps its answers up to date, and saves them for when there is no signal.

import { RefreshCw } from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { Page, PinfallClient } from "../../../client/index.ts";
import {
  type PagedResult,
  type Query,
  type QueryKey,
  useCache,
  usePagedQuery,
  useQuery,
} from "../../shared/cache.tsx";
import { Failure, isUnanswered, useAttempt } from "../../shared/controls/attempt.tsx";
import { Button } from "../../shared/controls/button.tsx";
import { useDevice } from "../../shared/device.ts";
import type { DeviceStore } from "../../shared/store.ts";
import { timeInWords } from "../../shared/words.ts";
import { type AccountId, accountKey, refreshStatisticsLater, savedHistory } from "../account/account.ts";

export interface Reading<Answer> {
  /** The server's answer or, until that comes, the one that the device saved. */
  readonly answer?: Answer;
  readonly failure?: Error;
  /** True if `answer` came from the device. */
  readonly isSaved: boolean;
  /** When the device last saved this answer. */
  readonly savedAt?: string;
}

/**
 * Reads `query`, and saves its answer under `name`. An answer with no name is not saved. Filtered answers have
 * none, so that the saved copy stays small beside the unsent balls that share the device's storage.
 */
export function useReading<Answer>(account: AccountId, query: Query<Answer>, name?: string): Reading<Answer> {
  const { saved, save } = useSaved<Answer>(account, name);
  const { answer, failure } = useQuery({ key: query.key, read: (client) => query.read(client).then(save) });
  return { answer: answer ?? saved?.answer, failure, isSaved: !answer, savedAt: saved?.at };
}

/** Like `useReading`, for a list. It saves only the first page. `paged` is for the button that reads more. */
export function useListReading<Item>(
  account: AccountId,
  key: QueryKey,
  readPage: (client: PinfallClient, cursor?: string) => Promise<Page<Item>>,
  name?: string,
): Reading<readonly Item[]> & { readonly paged: PagedResult<Item> } {
  const { saved, save } = useSaved<Page<Item>>(account, name);
  const paged = usePagedQuery(key, (client, cursor) =>
    readPage(client, cursor).then((page) => (cursor ? page : save(page))),
  );
  const failure = paged.nextPageFailed ? undefined : paged.failure;
  return {
    answer: paged.items ?? saved?.answer.items,
    failure,
    isSaved: !paged.items,
    savedAt: saved?.at,
    paged: failure ? { busy: false } : paged,
  };
}

function useSaved<Answer>({ bowlerId }: AccountId, name?: string) {
  const { store } = useDevice();
  const saved = name ? answersOf(store, bowlerId)[name] : undefined;
  const save = (answer: Answer): Answer => {
    // An answer may arrive after its account has signed out.
    if (name && store.account.get()?.bowlerId === bowlerId) saveAnswer(store, bowlerId, name, answer);
    return answer;
  };
  return { saved: saved as { readonly at: string; readonly answer: Answer } | undefined, save };
}

function answersOf(store: DeviceStore, bowlerId: string) {
  const history = savedHistory(store).get();
  return history?.bowlerId === bowlerId ? history.answers : {};
}

function saveAnswer(store: DeviceStore, bowlerId: string, name: string, answer: unknown): void {
  const answers = { ...answersOf(store, bowlerId), [name]: { at: new Date().toISOString(), answer } };
  try {
    savedHistory(store).set({ bowlerId, answers });
  } catch {
    // The storage is full, and unsent balls need the room more.
    savedHistory(store).set(undefined);
  }
}

/** Reads all that is on screen again whenever the page is shown again, or the network comes back. */
export function useRefreshOnReturn(account: AccountId): void {
  const cache = useCache();
  useEffect(() => {
    const refresh = () => document.visibilityState === "hidden" || cache.refresh(accountKey(account));
    const leaving = new AbortController();
    for (const event of ["visibilitychange", "online"])
      addEventListener(event, refresh, { signal: leaving.signal });
    leaving.signal.addEventListener("abort", refreshStatisticsLater(cache, account));
    return () => leaving.abort();
  }, []);
}

/**
 * Returns the function to call after a change to the account's games. It drops the saved answers, which may hold a
 * game that has just been removed, and resolves when what is on screen has been read again.
 */
export function useRefreshAfterChange(account: AccountId): () => Promise<void> {
  const cache = useCache();
  const { store } = useDevice();
  return () => {
    savedHistory(store).set(undefined);
    refreshStatisticsLater(cache, account);
    return cache.refresh(accountKey(account));
  };
}

/** Says that an answer is on its way, is an old one or could not be had. Shows nothing for a fresh answer. */
export function ReadingState({ account, of }: { account: AccountId; of: Reading<unknown> }) {
  const cache = useCache();
  const { busy, run } = useAttempt();
  const { answer, failure, isSaved, savedAt } = of;
  if (!failure && !answer) return <p class="quiet">Loading…</p>;
  if (!failure && !isSaved) return null;
  // A read takes seconds to give up. If the browser knows that it is offline, an old answer is marked at once.
  if (!failure && navigator.onLine) return <p class="updating">Updating…</p>;
  const cause = !failure || isUnanswered(failure) ? "No connection." : "Pinfall could not update this.";
  return (
    <div class="spread out-of-date">
      {answer ? (
        <p role="status">{`${cause} This is as it was ${savedAt ? `on ${timeInWords(savedAt)}` : "earlier"}.`}</p>
      ) : (
        <Failure of={failure} />
      )}
      <Button icon={RefreshCw} off={busy} onPress={() => run(() => cache.refresh(accountKey(account)))}>
        Try again
      </Button>
    </div>
  );
}
