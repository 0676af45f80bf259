// Runs an action that the user asked for, tracks whether it is busy, and shows why it failed.

import { useState } from "preact/hooks";
import { PinfallError } from "../../../client/index.ts";
import { useNetworkBack } from "../network.ts";

const STORAGE_FULL = "That was not saved, as this device's storage is full. Remove some recent games on Home.";

export interface Attempt {
  readonly busy: boolean;
  readonly failure?: Error;
  readonly run: (work: () => unknown) => Promise<void>;
}

/** An action that got no answer during an outage which has since ended. */
class Unconfirmed extends PinfallError {
  constructor(cause: PinfallError) {
    super(cause.code, "Back online. That may not have gone through. Try again.", {
      status: cause.status,
      cause,
    });
    this.key = cause.key;
  }
}

/**
 * A failure stays until the next attempt, or the action would look as if it had worked. But it stops blaming the
 * network once that is back.
 */
export function useAttempt(): Attempt {
  const [state, setState] = useState<Omit<Attempt, "run">>({ busy: false });
  const { failure } = state;
  useNetworkBack(blamesNetwork(failure) ? failure : undefined, (ended) =>
    setState((now) => (now.failure === ended ? { busy: false, failure: new Unconfirmed(ended) } : now)),
  );
  const run = async (work: () => unknown): Promise<void> => {
    setState({ busy: true });
    try {
      await work();
      setState({ busy: false });
    } catch (failure) {
      setState({ busy: false, failure: failure as Error });
    }
  };
  return { ...state, run };
}

/** Calls `retry` when the network is back, if `failure` is one that got no answer. */
export function useRetryAfterOutage(failure: unknown, retry: () => unknown): void {
  useNetworkBack(isUnanswered(failure) ? failure : undefined, retry);
}

export function Failure({ of }: { of?: Error }) {
  return of ? (
    <p class="failure" role="alert">
      {failureInWords(of)}
    </p>
  ) : null;
}

export function hasStatus(failure: unknown, ...statuses: number[]): boolean {
  return failure instanceof PinfallError && statuses.includes(failure.status ?? 0);
}

/**
 * True if Pinfall itself gave no verdict, so trying again may work. That includes a 403 from a Wi-Fi network's
 * filter.
 */
export function isUnanswered(failure: unknown): boolean {
  return failure instanceof PinfallError && (failure.retriable || failure.code === "gateway");
}

function blamesNetwork(failure?: Error): failure is PinfallError {
  return (
    isUnanswered(failure) && (failure as PinfallError).code !== "busy" && !(failure instanceof Unconfirmed)
  );
}

export function failureInWords(failure: Error): string {
  if (failure.name === "QuotaExceededError" || (failure as PinfallError).code === "storage")
    return STORAGE_FULL;
  if (!(failure instanceof PinfallError)) return failure.message;
  if (failure.code === "stale-version")
    return "Someone else has just changed the game. Check it and try again.";
  if (blamesNetwork(failure as Error)) return "No answer came, and this needs the network. Try again.";
  return failure.errors?.[0]?.detail ?? failure.message;
}
