// Runs an action that the user asked for, tracks whether it is busy, and shows why it failed.

import { useState } from "preact/hooks";
import { PinfallError } from "../../../client/index.ts";

const STORAGE_FULL = "That was not saved, as this device's storage is full. Remove some recent games on Home.";

export interface Attempt {
  readonly busy: boolean;
  readonly failure?: Error;
  readonly run: (work: () => unknown) => Promise<void>;
}

export function useAttempt(): Attempt {
  const [state, setState] = useState<Omit<Attempt, "run">>({ busy: false });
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

export function failureInWords(failure: Error): string {
  if (failure.name === "QuotaExceededError" || (failure as PinfallError).code === "storage")
    return STORAGE_FULL;
  if (!(failure instanceof PinfallError)) return failure.message;
  if (failure.code === "stale-version")
    return "Someone else has just changed the game. Check it and try again.";
  if (isUnanswered(failure) && failure.code !== "busy")
    return "No answer came, and this needs the network. Try again.";
  return failure.errors?.[0]?.detail ?? failure.message;
}
