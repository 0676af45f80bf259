// The values of the secretary's forms: keeping them across a reload, and finding which of them the user
// changed.

import { useState } from "preact/hooks";
import { useStore } from "../../shared/device.ts";

interface SavedForm<Values> {
  readonly values: Values;
  readonly change: (changes: Partial<Values>) => void;
  readonly discard: () => void;
}

/** Keeps a long form's values in the browser tab's storage under `name`, so that they survive a reload. */
export function useSavedForm<Values extends object>(name: string, blank: Values): SavedForm<Values> {
  const slot = useStore().inTab<Partial<Values>>(`pinfall.draft.${name}`);
  const saved = (): Values => ({ ...blank, ...slot.get() });
  // Between `discard` and the moment that the form closes, the form must not go blank.
  const [submitted, setSubmitted] = useState<Values>();
  const discard = () => {
    setSubmitted(saved());
    slot.set(undefined);
  };
  return { values: submitted ?? saved(), change: (changes) => slot.set({ ...saved(), ...changes }), discard };
}

/**
 * Returns the fields of `after` that differ from `before`. A form sends only those, so that one that was left
 * open does not undo somebody else's change.
 */
export function changesBetween<Values extends object>(before: Values, after: Values): Partial<Values> {
  const isChanged = ([field, value]: [string, unknown]) => !isSame(value, Reflect.get(before, field));
  return Object.fromEntries(Object.entries(after).filter(isChanged)) as Partial<Values>;
}

export function isSame(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

/** A number as a field holds it. `numberOf` reads it back. */
export function textOf(number?: number): string {
  return String(number ?? "");
}

export function numberOf(text: string): number | undefined {
  return text === "" ? undefined : Number(text);
}
